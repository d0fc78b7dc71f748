#include "demo/draw/props.h"

#include "demo/base/vector.h"
#include "demo/draw/characters.h"

#include <stdlib.h>

enum { MOST_FIGURES = 200 }; /* in a larger crowd only the subject is animated */

static const double PLANE_REACH_METRES = 500;
static const Pose AT_ORIGIN = {{0, 0, 0}, {0, 0, 0, 1}};
static const Colour WHITE = {1, 1, 1, true};
static const Colour BODY_COLOURS[] = {[AMBLE_BODY_STATIC] = {0.72F, 0.74F, 0.77F, true},
                                      [AMBLE_BODY_KINEMATIC] = {0.95F, 0.72F, 0.25F, true},
                                      [AMBLE_BODY_DYNAMIC] = {0.78F, 0.58F, 0.38F, true}};
static const Colour SENSOR_COLOUR = {0.2F, 0.6F, 0.9F, true};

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

static Span add_coarse_span(Props *props, double height) {
    const size_t first = props->vertices.count;
    add_coarse_capsule(&props->vertices, 1, height, WHITE);
    return (Span){first, props->vertices.count - first};
}

void props_open(Props *props, const Stage *stage, size_t subject) {
    const Scene *scene = stage->scene;
    const double metre = scene->units_per_metre;
    *props = (Props){.subject = subject};
    props->figures = ARENA_ARRAY(&props->arena, Figure, scene->characters.count);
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
    props->knob = add_coarse_span(props, 2);
    props->limb = add_coarse_span(props, LIMB_RADII);
    props_follow(props, stage); /* or the first frame would show capsules */
}

void props_close(Props *props) {
    free(props->vertices.items);
    free(props->props.items);
    free(props->pieces.items);
    arena_free(&props->arena);
}

void props_follow(Props *props, const Stage *stage) {
    for (size_t i = 0; i < props->props.count; i++) {
        Prop *prop = &props->props.items[i];
        amble_body_state state;
        prop->before = prop->now;
        if (stage_body(stage, prop->body, &state)) prop->now = (Pose){state.position, state.rotation};
    }
    const size_t count = stage->scene->characters.count;
    for (size_t i = 0; i < count; i++) {
        if (count <= MOST_FIGURES || i == props->subject) {
            figure_follow(&props->figures[i], stage->world, stage->characters[i].id, 1 / stage->scene->rate);
        } else {
            props->figures[i].is_posed = false;
        }
    }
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
                         .role = PIECE_LEVEL,
                         .span = prop->span};
    LIST_ADD(props->pieces, piece);
}

void props_arrange(Props *props, const Stage *stage, double blend, const View *view, bool hides_subject) {
    props->pieces.count = 0;
    for (size_t i = 0; i < stage->scene->characters.count; i++) {
        const size_t first = props->pieces.count;
        arrange_character(props, stage, i, blend, view);
        for (size_t piece = first; i == props->subject && piece < props->pieces.count; piece++)
            props->pieces.items[piece].role = hides_subject ? PIECE_SHADOW : PIECE_SUBJECT;
    }
    for (size_t i = 0; i < props->props.count; i++) {
        if (stage->bodies[props->props.items[i].body])
            arrange_prop(props, stage, &props->props.items[i], blend);
    }
    const Piece still = {
        .model = glms_mat4_identity(), .tint = glms_vec4_one(), .role = PIECE_LEVEL, .span = props->still};
    LIST_ADD(props->pieces, still);
}
