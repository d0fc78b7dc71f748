/* The bodies that walkers steer round, as the upright cylinders that the navigator takes. */
#include "commands.h"

/* A body that is placed less often than this jumps, and is not driven; s. */
#define LONGEST_PERIOD 0.5

enum { MOST_IN_A_ROW = 16, TRACK_WIDTH = 9 };

static void follow(const session *s, track *t, const amb_object *base) {
    const double waited = LONGEST_PERIOD - t->fresh_for + s->step_seconds;
    const amble_vec3 shift = sub(base->pose.origin, t->position);
    t->position = base->pose.origin;
    /* Placing a body zeroes its velocity. */
    if (is_zero(base->velocity) && !is_zero(shift)) {
        const bool is_driven = t->fresh_for > 0 && length(shift) < FASTEST_BODY * s->units_per_metre * waited;
        *t = (track){t->position, is_driven ? scale(shift, 1 / waited) : AMB_ZERO, LONGEST_PERIOD, waited};
        return;
    }
    t->fresh_for = greater(t->fresh_for - s->step_seconds, 0);
    if (waited > 2 * t->period || t->fresh_for == 0) t->velocity = AMB_ZERO;
}

void obstacles_track(session *s) {
    for (size_t id = 0; id < s->bodies.count; id++) {
        const part *base = s->bodies.items[id].avoided ? scenery_part(s, object_of((int)id, RB_BASE)) : NULL;
        if (base && is_sane_vec(base->object.pose.origin))
            follow(s, &s->bodies.items[id].track, &base->object);
    }
}

/* Covers a part's bounds with a row of cylinders along their longest level side. */
static void add_row(session *s, part *p, amble_vec3 up, amble_vec3 driven) {
    const amb_aabb bounds = scenery_bounds(s, p);
    const amble_vec3 half = scale(sub(bounds.high, bounds.low), 0.5),
                     centre = mix(bounds.low, bounds.high, 0.5);
    const amble_vec3 sides[] = {{half.x, 0, 0}, {0, half.y, 0}, {0, 0, half.z}};
    amble_vec3 longest = AMB_ZERO;
    for (int i = 0; i < 3; i++)
        if (length(flatten(sides[i], up)) > length(longest)) longest = flatten(sides[i], up);
    const double width = dot(half, absolute(cross(up, unit_or(longest, up))));
    /* A link with no collision shape has bounds of next to no size. */
    if (!is_sane_vec(half) || width < AMB_TOUCH_METRES * s->units_per_metre) return;
    const int count = (int)clamp(round(length(longest) / width), 1, MOST_IN_A_ROW);
    if (!RESERVE(s->obstacles, s->obstacles.count + (size_t)count)) return;
    for (int i = 0; i < count; i++) {
        const amble_vec3 at = along(centre, longest, (2.0 * i + 1) / count - 1);
        s->obstacles.items[s->obstacles.count++] =
            (amble_obstacle){.size = sizeof(amble_obstacle),
                             .position = at,
                             .velocity = add(velocity_at(&p->object, at), driven),
                             .radius = hypot(width, length(longest) / count),
                             .height = 2 * dot(half, absolute(up))};
    }
}

void obstacles_update(session *s) {
    const amble_vec3 up = unit_or(negate(s->gravity), (amble_vec3){0, 0, 1});
    s->obstacles.count = 0;
    for (size_t id = 0; id < s->bodies.count; id++) {
        if (!s->bodies.items[id].avoided || s->bodies.items[id].wearer) continue;
        part *p = NULL;
        for (int link = RB_BASE; link < PARTS_PER_BODY - 1 && (p = scenery_part(s, object_of((int)id, link)));
             link++)
            add_row(s, p, up, s->bodies.items[id].track.velocity);
    }
    amble_navigator_set_obstacles(s->navigator, s->obstacles.items, s->obstacles.count);
}

static amble_result avoid(session *s, const double *row) {
    int first = RB_BASE, last = RB_BASE;
    for (size_t i = 0; i < s->request.count; i++) {
        AMB_TRY(links_named(s, row[i], RB_BASE, &first, &last));
        if (!scenery_slot(s, (int)row[i])) return amb_no_memory();
    }
    for (size_t id = 0; id < s->bodies.count; id++) s->bodies.items[id].avoided = false;
    for (size_t i = 0; i < s->request.count; i++) s->bodies.items[(int)row[i]].avoided = true;
    for (size_t id = 0; id < s->bodies.count; id++)
        if (!s->bodies.items[id].avoided) s->bodies.items[id].track = (track){0};
    return amb_ok();
}

static amble_result list_avoided(session *s, const double *row) {
    (void)row;
    for (size_t id = 0; id < s->bodies.count; id++)
        if (s->bodies.items[id].avoided) AMB_TRY(REPLY(s, (double)id));
    return amb_ok();
}

static amble_result get_obstacles(session *s, const double *row) {
    (void)row;
    for (size_t id = 0; id < s->bodies.count; id++) {
        const track *t = &s->bodies.items[id].track;
        if (s->bodies.items[id].avoided)
            AMB_TRY(REPLY(s, (double)id, XYZ(t->position), XYZ(t->velocity), t->fresh_for, t->period));
    }
    return amb_ok();
}

static amble_result set_obstacles(session *s, const double *row) {
    const double *end = row + s->request.count;
    AMB_REQUIRE(s->request.count % TRACK_WIDTH == 0, "these are not saved obstacles");
    for (const double *t = row; t < end; t += TRACK_WIDTH) {
        AMB_REQUIRE(is_whole(t[0], 0, MAX_BODY_ID) && is_sane_vec(from_array(t + 1)) &&
                        is_sane_vec(from_array(t + 4)) && t[7] >= 0 && t[7] <= LONGEST_PERIOD &&
                        is_sane(t[8]),
                    "these are not saved obstacles");
        if (!scenery_slot(s, (int)t[0])) return amb_no_memory();
    }
    for (scenery *body = s->bodies.items; body < s->bodies.items + s->bodies.count; body++) {
        body->avoided = false;
        body->track = (track){0};
    }
    for (const double *t = row; t < end; t += TRACK_WIDTH) {
        s->bodies.items[(int)t[0]].avoided = true;
        s->bodies.items[(int)t[0]].track = (track){from_array(t + 1), from_array(t + 4), t[7], t[8]};
    }
    return amb_ok();
}

const command obstacle_commands[] = {{"avoid", avoid, 0, OPEN_END, NULL},
                                     {"avoided", list_avoided, 0, ONE_ROW, NULL},
                                     {"obstacles", get_obstacles, 0, ONE_ROW, NULL},
                                     {"set_obstacles", set_obstacles, 0, OPEN_END, NULL},
                                     {0}};
