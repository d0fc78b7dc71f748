/* Fits the shape that a body was made with to the shape that its character has now. */
#include "session.h"

/* Bullet divides by a shape's scale, so a capsule's cylinder keeps this share of the radius. */
#define LEAST_LENGTH 1e-6
/* A shape's own axis is one of the body's to within this. */
#define SQUARE_COSINE 0.9999

amble_result body_shape_read(session *s, int body, const rb_dynamics *dynamics, body_shape *shape) {
    const amble_result unfit =
        amb_fail(AMBLE_UNSUPPORTED, "a character's body must be a multibody with one capsule, cylinder or "
                                    "box at its centre");
    if (dynamics->body_type != RB_MULTI_BODY || dynamics->margin == 0) return unfit;
    const rb_shapes shapes = robotics_read_shapes(&s->api, body, RB_BASE);
    if (shapes.count != 1) return unfit;
    const rb_shape *only = shapes.items;
    const amb_pose frame = frame_of(only->frame, only->frame + 3);
    const double *sizes = only->dimensions;
    shape->type = only->type;
    shape->lies = only->type == RB_CAPSULE && fabs(frame.z.x) > SQUARE_COSINE;
    shape->size =
        only->type == RB_BOX ? from_array(sizes) : (amble_vec3){2 * sizes[1], 2 * sizes[1], sizes[0]};
    const bool is_upright = frame.x.x > SQUARE_COSINE && frame.z.z > SQUARE_COSINE;
    if ((only->type != RB_CAPSULE && only->type != RB_CYLINDER && only->type != RB_BOX) ||
        !is_zero(frame.origin) || !(is_upright || shape->lies))
        return unfit;
    AMB_REQUIRE(shape->size.x > 0 && shape->size.y > 0 && shape->size.z > 0,
                "the sizes of the body's shape must be above 0");
    return amb_ok();
}

static amble_vec3 largest_within(int type, const amb_body_state *state) {
    amb_pose axes;
    amble_vec3 size = amb_body_box(state, &axes);
    if (type == RB_CAPSULE) {
        const double across = lesser(size.x, lesser(size.y, size.z));
        return (amble_vec3){across, across, greater(greater(size.x, size.z) - across, LEAST_LENGTH * across)};
    }
    /* As a cube fits in a sphere, and a square in a circle. */
    if (state->shape == AMBLE_CAPSULE || state->shape == AMBLE_LYING_CAPSULE)
        size = sub(size, splat(2 * state->radius * (1 - 1 / sqrt(3))));
    if (type == RB_BOX && state->shape == AMBLE_CYLINDER) size.x = size.y = size.y / sqrt(2);
    if (type == RB_CYLINDER) size.x = size.y = lesser(size.x, size.y);
    return size;
}

amble_vec3 body_shape_scaling(const body_shape *shape, const amb_body_state *state) {
    const amble_vec3 size = largest_within(shape->type, state);
    return (amble_vec3){size.x / shape->size.x, size.y / shape->size.y, size.z / shape->size.z};
}

amble_quat body_shape_rotation(const body_shape *shape, const amb_body_state *state) {
    amb_pose axes;
    const amble_vec3 size = amb_body_box(state, &axes), ahead = state->pitch == 0 ? state->facing : axes.x,
                     up = axes.z;
    if (shape->type != RB_CAPSULE || size.x == size.z || shape->lies == (size.x > size.z))
        return rotation_from_axes(ahead, up);
    /* An upright body lies down head first, and a lying one rears up. */
    return shape->lies ? rotation_from_axes(up, negate(ahead)) : rotation_from_axes(negate(up), ahead);
}
