#include "demo/draw/props.h"

#include "demo/base/vector.h"

#include <stdlib.h>

static const double PLANE_REACH_METRES = 500;
/* As a share of the radius. A tube of no length would have no normals. */
static const double THINNEST_TUBE = 0.01;
/* Directions within this sine of each other are parallel, as they are to the controller. */
static const double PARALLEL_SINE = 1e-6;
static const Pose AT_ORIGIN = {{0, 0, 0}, {0, 0, 0, 1}};
static const Colour WHITE = {1, 1, 1, true};
static const Colour VISOR = {0.1F, 0.12F, 0.16F, true};
static const Colour BODY_COLOURS[] = {[AMBLE_BODY_STATIC] = {0.72F, 0.74F, 0.77F, true},
                                      [AMBLE_BODY_KINEMATIC] = {0.95F, 0.72F, 0.25F, true},
                                      [AMBLE_BODY_DYNAMIC] = {0.78F, 0.58F, 0.38F, true}};
static const Colour SENSOR_COLOUR = {0.2F, 0.6F, 0.9F, true};
static const Colour MODE_COLOURS[] = {
    [AMBLE_KINEMATIC] = {0.2F, 0.47F, 0.95F, true}, [AMBLE_DYNAMIC] = {0.96F, 0.4F, 0.16F, true}};

static Colour body_colour(const SceneBody *body) {
    if (body->colour.given) return body->colour;
    return body->def.sensor ? SENSOR_COLOUR : BODY_COLOURS[body->def.type];
}

static float body_opacity(const SceneBody *body) {
    if (body->surface.medium == AMBLE_WATER) return 0.6F;
    return body->def.sensor ? 0.15F : 1;
}

static bool is_still(const SceneBody *body) {
    return body->def.type == AMBLE_BODY_STATIC && !body->def.sensor &&
           vec_length(body->surface.velocity) == 0;
}

static Span add_span(Props *props, const SceneShape *shape, Pose pose, Colour colour, double metre) {
    const size_t first = props->vertices.count;
    add_shape(&props->vertices, shape, pose, colour, PLANE_REACH_METRES * metre);
    return (Span){first, props->vertices.count - first};
}

void props_open(Props *props, const Stage *stage) {
    const Scene *scene = stage->scene;
    const double metre = scene->units_per_metre;
    *props = (Props){0};
    for (size_t i = 0; i < scene->bodies.count; i++) {
        const SceneBody *body = &scene->bodies.items[i];
        const Pose pose = {body->def.position, body->def.rotation};
        if (is_still(body))
            props->still.count += add_span(props, &body->shape, pose, body_colour(body), metre).count;
    }
    for (size_t i = 0; i < scene->bodies.count; i++) {
        const SceneBody *body = &scene->bodies.items[i];
        const Pose pose = {body->def.position, body->def.rotation};
        if (is_still(body)) continue;
        const Prop prop = {i, add_span(props, &body->shape, AT_ORIGIN, body_colour(body), metre), pose, pose};
        LIST_ADD(props->props, prop);
    }
    const SceneShape ball = {.def = {.type = AMBLE_SHAPE_SPHERE, .radius = 1}};
    const SceneShape tube = {.def = {.type = AMBLE_SHAPE_CYLINDER, .radius = 1, .height = 2}};
    const SceneShape cube = {.def = {.type = AMBLE_SHAPE_BOX, .extents = {2, 2, 2}}};
    props->cube = add_span(props, &cube, AT_ORIGIN, WHITE, metre);
    props->ball = add_span(props, &ball, AT_ORIGIN, WHITE, metre);
    props->tube = add_span(props, &tube, AT_ORIGIN, WHITE, metre);
}

void props_close(Props *props) {
    free(props->vertices.items);
    free(props->props.items);
    free(props->pieces.items);
}

void props_follow(Props *props, const Stage *stage) {
    for (size_t i = 0; i < props->props.count; i++) {
        Prop *prop = &props->props.items[i];
        amble_body_state state;
        prop->before = prop->now;
        if (stage_body(stage, prop->body, &state)) prop->now = (Pose){state.position, state.rotation};
    }
}

static mat4s placed(amble_vec3 position, versors rotation) {
    return glms_mat4_mul(glms_translate_make(to_floats(position)), glms_quat_mat4(rotation));
}

static void arrange_prop(Props *props, const Stage *stage, const Prop *prop, double blend) {
    const SceneBody *body = &stage->scene->bodies.items[prop->body];
    const double seconds = ((double)stage->tick + blend) / stage->scene->rate;
    const versors before = to_versor(prop->before.rotation);
    versors now = to_versor(prop->now.rotation);
    if (glms_quat_dot(before, now) < 0) glm_vec4_negate(now.raw); /* the short way round */
    const Piece piece = {.model = placed(vec_mix(prop->before.position, prop->now.position, blend),
                                         glms_quat_normalize(glms_quat_lerp(before, now, (float)blend))),
                         .tint = {{1, 1, 1, body_opacity(body)}},
                         .grid_shift = to_floats(vec_scale(body->surface.velocity, seconds)),
                         .has_grid = true,
                         .span = prop->span};
    LIST_ADD(props->pieces, piece);
}

/* One of the solids that a character is drawn from. Its frame is at the feet, with x ahead and z up. */
typedef struct Part {
    Span span;
    amble_vec3 centre, size;
    bool lies; /* its own z is turned onto x, after sizing */
} Part;

enum { MAX_PARTS = 3 };

static size_t list_parts(const Props *props, const amble_state *state, double r, Part parts[MAX_PARTS]) {
    const double h = state->height, half_length = state->length / 2;
    if (state->shape == AMBLE_CYLINDER || state->shape == AMBLE_BOX) {
        const bool is_box = state->shape == AMBLE_BOX;
        parts[0] = (Part){
            is_box ? props->cube : props->tube, {0, 0, h / 2}, {is_box ? half_length : r, r, h / 2}, false};
        return 1;
    }
    const bool lies = state->shape == AMBLE_LYING_CAPSULE;
    const double end = lies ? half_length - r : 0, half_tube = lies ? end : h / 2 - r;
    parts[0] = (Part){props->ball, {-end, 0, r}, {r, r, r}, false};
    parts[1] = (Part){props->tube, {0, 0, h / 2}, {r, r, fmax(half_tube, r * THINNEST_TUBE)}, lies};
    parts[2] = (Part){props->ball, {end, 0, h - r}, {r, r, r}, false};
    return MAX_PARTS;
}

/* It shows the heading, which is `ahead` in the shape's own frame. */
static Part visor_of(const Props *props, const amble_state *state, double r, amble_vec3 ahead) {
    const double half_length = state->length / 2;
    const double front = state->shape == AMBLE_BOX ? 1 / fmax(fabs(ahead.x) / half_length, fabs(ahead.y) / r)
                         : state->shape == AMBLE_LYING_CAPSULE ? half_length
                                                               : r;
    const double level = fmax(state->height - r, state->height / 2);
    return (Part){props->ball, {front - 0.5 * r, 0, level}, {0.62 * r, 0.76 * r, 0.4 * r}, false};
}

/* The angle from the heading to the world's x, along which a square box has its length. If x is up, to y. */
static float turn_to_square(const amble_view *view) {
    const amble_vec3 left = vec_cross(view->up, view->facing);
    const bool x_is_up = hypot(left.x, view->facing.x) <= PARALLEL_SINE;
    return (float)(x_is_up ? atan2(left.y, view->facing.y) : atan2(left.x, view->facing.x));
}

static void arrange_part(Props *props, mat4s pose, Part part, Colour colour, bool unseen) {
    mat4s frame = glms_translate(pose, to_floats(part.centre));
    if (part.lies) frame = glms_rotate_y(frame, GLM_PI_2f);
    const Piece piece = {.model = glms_scale(frame, to_floats(part.size)),
                         .tint = {{colour.red, colour.green, colour.blue, 1}},
                         .only_shadow = unseen,
                         .span = part.span};
    LIST_ADD(props->pieces, piece);
}

static void arrange_character(Props *props, const Stage *stage, size_t index, double blend, bool unseen) {
    const amble_state state = stage_character(stage, index);
    if (!state.enabled) return;
    AMBLE_SIZED(amble_view, view);
    AMBLE_SIZED(amble_settings, settings);
    amble_character_get_view(stage->world, stage->characters[index].id, blend, &view);
    amble_character_get_settings(stage->world, stage->characters[index].id, &settings);
    const Colour own = stage->scene->characters.items[index].colour;
    const Colour skin = own.given ? own : MODE_COLOURS[state.mode];
    const mat4s pose = placed(view.position, to_versor(view.rotation));
    const float turn = state.shape == AMBLE_BOX && settings.square_to_world ? turn_to_square(&view) : 0;
    Part parts[MAX_PARTS];
    const size_t count = list_parts(props, &state, settings.radius, parts);
    for (size_t i = 0; i < count; i++) arrange_part(props, glms_rotate_z(pose, turn), parts[i], skin, unseen);
    const amble_vec3 ahead = {cosf(turn), -sinf(turn), 0};
    arrange_part(props, pose, visor_of(props, &state, settings.radius, ahead), VISOR, unseen);
}

void props_arrange(Props *props, const Stage *stage, double blend, size_t unseen) {
    props->pieces.count = 0;
    for (size_t i = 0; i < stage->scene->characters.count; i++)
        arrange_character(props, stage, i, blend, i == unseen);
    for (size_t i = 0; i < props->props.count; i++) {
        if (stage->bodies[props->props.items[i].body])
            arrange_prop(props, stage, &props->props.items[i], blend);
    }
    const Piece still = {
        .model = glms_mat4_identity(), .tint = glms_vec4_one(), .has_grid = true, .span = props->still};
    LIST_ADD(props->pieces, still);
}
