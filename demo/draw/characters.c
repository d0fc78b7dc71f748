#include "demo/draw/characters.h"

/* As a share of the radius. A tube of no length would have no normals. */
static const double THINNEST_TUBE = 0.01;
/* Directions within this sine of each other are parallel, as they are to the controller. */
static const double PARALLEL_SINE = 1e-6;
static const Colour VISOR = {0.1F, 0.12F, 0.16F, true};
static const Colour MODE_COLOURS[] = {
    [AMBLE_KINEMATIC] = {0.2F, 0.47F, 0.95F, true}, [AMBLE_DYNAMIC] = {0.96F, 0.4F, 0.16F, true}};
static const Colour PALE = {0.95F, 0.94F, 0.9F, true};
static const float TROUSER_SHADE = 0.55F;

static void add_piece(Props *props, Span span, mat4s model, Colour colour) {
    const Piece piece = {.model = model, .tint = {{colour.red, colour.green, colour.blue, 1}}, .span = span};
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

static void arrange_part(Props *props, mat4s pose, Part part, Colour colour) {
    mat4s frame = glms_translate(pose, to_floats(part.centre));
    if (part.lies) frame = glms_rotate_y(frame, GLM_PI_2f);
    add_piece(props, part.span, glms_scale(frame, to_floats(part.size)), colour);
}

void arrange_shape(Props *props, const amble_state *state, const amble_settings *settings,
                   const amble_view *view, Colour colour) {
    const mat4s pose = placed(view->position, to_versor(view->rotation));
    const float turn = state->shape == AMBLE_BOX && settings->square_to_world ? turn_to_square(view) : 0;
    Part parts[MAX_PARTS];
    const size_t count = list_parts(props, state, settings->radius, parts);
    for (size_t i = 0; i < count; i++) arrange_part(props, glms_rotate_z(pose, turn), parts[i], colour);
    const amble_vec3 ahead = {cosf(turn), -sinf(turn), 0};
    arrange_part(props, pose, visor_of(props, state, settings->radius, ahead), VISOR);
}

typedef enum Paint { PAINT_SHIRT, PAINT_TROUSERS, PAINT_PALE, PAINT_DARK } Paint;

/* A solid between two joints. Sizes are a person's, in metres. */
typedef struct Bone {
    Joint from, to;
    double start, end;   /* as shares of the way between them */
    double width, depth; /* half of each: from side to side, and from front to back */
    Paint paint;
    bool is_round; /* an ellipsoid, rather than a capsule */
} Bone;

static const Bone TRUNK[] = {{JOINT_PELVIS, JOINT_NECK, -0.2, 0.35, 0.165, 0.115, PAINT_TROUSERS, true},
                             {JOINT_PELVIS, JOINT_NECK, 0.02, 1.04, 0.18, 0.125, PAINT_SHIRT, false},
                             {JOINT_NECK, JOINT_HEAD, 0.15, 1.76, 0.125, 0.13, PAINT_PALE, true},
                             {JOINT_HEAD, JOINT_FACE, -0.1, 1.15, 0.105, 0.055, PAINT_DARK, true}};
static const Bone LIMBS[] = {{JOINT_SHOULDER, JOINT_ELBOW, -0.25, 1.15, 0.06, 0.06, PAINT_SHIRT, false},
                             {JOINT_ELBOW, JOINT_HAND, -0.15, 0.95, 0.048, 0.048, PAINT_SHIRT, false},
                             {JOINT_ELBOW, JOINT_HAND, 0.8, 1.2, 0.052, 0.052, PAINT_PALE, true},
                             {JOINT_HIP, JOINT_KNEE, -0.12, 1.14, 0.082, 0.085, PAINT_TROUSERS, false},
                             {JOINT_KNEE, JOINT_ANKLE, -0.12, 1.08, 0.062, 0.065, PAINT_TROUSERS, false},
                             {JOINT_HEEL, JOINT_TOE, 0, 1, 0.06, 0.045, PAINT_PALE, false}};

static vec4s column(amble_vec3 v, double length, float w) {
    return glms_vec4(to_floats(vec_scale(v, length)), w);
}

static void arrange_bone(Props *props, const amble_vec3 *joints, double size, const Bone *bone, int side,
                         const Colour *paints) {
    const amble_vec3 from = joints[bone->from + side], to = joints[bone->to + side];
    const amble_vec3 along = vec_unit_or(vec_sub(to, from), vec(0, 0, 1));
    const amble_vec3 across = vec_level(vec_sub(joints[JOINT_HIP + LEFT], joints[JOINT_HIP + RIGHT]), along);
    const double length = vec_distance(from, to) * (bone->end - bone->start);
    const mat4s model = {.col = {column(vec_cross(across, along), bone->depth * size, 0),
                                 column(across, bone->width * size, 0),
                                 column(along, length / (bone->is_round ? 2 : LIMB_RADII), 0),
                                 column(vec_mix(from, to, (bone->start + bone->end) / 2), 1, 1)}};
    add_piece(props, bone->is_round ? props->knob : props->limb, model, paints[bone->paint]);
}

static void arrange_figure(Props *props, const Figure *figure, double blend, Colour shirt) {
    const Skeleton skeleton = figure_skeleton(figure, blend);
    const Colour trousers = {shirt.red * TROUSER_SHADE, shirt.green * TROUSER_SHADE,
                             shirt.blue * TROUSER_SHADE, true};
    const Colour paints[] = {
        [PAINT_SHIRT] = shirt, [PAINT_TROUSERS] = trousers, [PAINT_PALE] = PALE, [PAINT_DARK] = VISOR};
    for (size_t i = 0; i < COUNT_OF(TRUNK); i++)
        arrange_bone(props, skeleton.joints, figure->size, &TRUNK[i], 0, paints);
    for (size_t i = 0; i < SIDES * COUNT_OF(LIMBS); i++)
        arrange_bone(props, skeleton.joints, figure->size, &LIMBS[i / SIDES], (int)(i % SIDES), paints);
}

/* Beyond the shadows, one that is not on the screen has no effect on the picture. */
static bool matters(const View *view, const amble_state *state) {
    const amble_vec3 middle = vec_along(state->position, state->up, state->height / 2);
    float x = 0;
    float y = 0;
    return vec_distance(middle, view->focus) < view->reach || view_project(view, middle, &x, &y);
}

void arrange_character(Props *props, const Stage *stage, size_t index, double blend, const View *view) {
    const amble_state state = stage_character(stage, index);
    if (!state.enabled || !matters(view, &state)) return;
    const Colour own = stage->scene->characters.items[index].colour;
    const Colour colour = own.given ? own : MODE_COLOURS[state.mode];
    if (props->figures[index].is_posed) {
        arrange_figure(props, &props->figures[index], blend, colour);
        return;
    }
    AMBLE_SIZED(amble_view, pose);
    AMBLE_SIZED(amble_settings, settings);
    amble_character_get_view(stage->world, stage->characters[index].id, blend, &pose);
    amble_character_get_settings(stage->world, stage->characters[index].id, &settings);
    arrange_shape(props, &state, &settings, &pose, colour);
}
