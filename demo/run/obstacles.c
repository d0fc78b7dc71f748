/* The bodies that walkers must steer round, because no survey has them where they are. */
#include "demo/run/going.h"

#include "demo/base/vector.h"

enum { MOST_IN_A_ROW = 16 };
/* What is over this many metres across both ways is a place to be in or on, such as a ship. */
static const double WIDEST_METRES = 5;
/* A loose body of up to this many kilograms may be walked into. */
static const double HEAVIEST_PUSHABLE = 200;
static const double RADIANS_IN_DEGREE = 0.017453292519943295;

/* A box becomes a row of cylinders along its longest side, as seen from above. */
static void add_row(Stage *stage, Extent extent, amble_vec3 position, amble_quat rotation,
                    const amble_body_state *body) {
    const amble_vec3 up = stage->scene->up, half = vec_scale(vec_sub(extent.high, extent.low), 0.5);
    const amble_vec3 centre = vec_add(position, vec_rotate(rotation, vec_mix(extent.low, extent.high, 0.5)));
    amble_vec3 sides[] = {vec(half.x, 0, 0), vec(0, half.y, 0), vec(0, 0, half.z)}, longest = {0, 0, 0};
    double height = 0, width = 0;
    for (size_t i = 0; i < COUNT_OF(sides); i++) {
        sides[i] = vec_rotate(rotation, sides[i]);
        height += 2 * fabs(vec_dot(sides[i], up));
        sides[i] = vec_along(sides[i], up, -vec_dot(sides[i], up));
        if (vec_length(sides[i]) > vec_length(longest)) longest = sides[i];
    }
    const amble_vec3 across = vec_cross(up, vec_unit_or(longest, up));
    for (size_t i = 0; i < COUNT_OF(sides); i++) width += fabs(vec_dot(sides[i], across));
    if (height == 0 || width == 0 || 2 * width > WIDEST_METRES * stage->scene->units_per_metre) return;

    const int count = (int)fmin(round(vec_length(longest) / width), MOST_IN_A_ROW);
    for (int i = 0; i < count; i++) {
        const amble_vec3 at = vec_along(centre, longest, (2.0 * i + 1) / count - 1);
        const amble_vec3 turning =
            vec_cross(vec_scale(body->spin, RADIANS_IN_DEGREE), vec_sub(at, body->position));
        const double depth = vec_length(longest) / count;
        const amble_obstacle obstacle = {.size = sizeof obstacle,
                                         .position = at,
                                         .velocity = vec_add(body->velocity, turning),
                                         .radius = sqrt(width * width + depth * depth),
                                         .height = height,
                                         .pushable = body->type == AMBLE_BODY_DYNAMIC &&
                                                     body->mass <= HEAVIEST_PUSHABLE};
        LIST_ADD(stage->going->obstacles, obstacle);
    }
}

static void add_body(Stage *stage, const Mover *mover, const amble_body_state *body) {
    const SceneShape *shape = &stage->scene->bodies.items[mover->body].shape;
    if (shape->part_count == 0) add_row(stage, mover->extent, body->position, body->rotation, body);
    for (size_t i = 0; i < shape->part_count; i++) {
        const ScenePart *part = &shape->parts[i];
        add_row(stage, shape_extent(&part->shape),
                vec_add(body->position, vec_rotate(body->rotation, part->position)),
                quat_after(body->rotation, part->rotation), body);
    }
}

amble_result update_obstacles(Stage *stage) {
    Going *going = stage->going;
    const Chart *newest = going->charts.count ? going->charts.items[going->charts.count - 1] : NULL;
    going->obstacles.count = 0;
    for (size_t i = 0; i < going->movers.count; i++) {
        const Mover *mover = &going->movers.items[i];
        amble_body_state body;
        if (stage->scene->bodies.items[mover->body].def.sensor || !stage_body(stage, mover->body, &body))
            continue;
        const bool is_stray =
            body.type == AMBLE_BODY_DYNAMIC && !(newest && is_as_charted(stage, newest, mover->body, &body));
        if (is_stray || is_moving(stage, &body)) add_body(stage, mover, &body);
    }
    return amble_navigator_set_obstacles(going->navigator, going->obstacles.items, going->obstacles.count);
}
