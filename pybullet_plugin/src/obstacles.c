/* The bodies that walkers steer round, as the upright cylinders that the navigator takes. */
#include "session.h"

enum { MOST_IN_A_ROW = 16 };

/* Covers a part's bounds with a row of cylinders along their longest level side. */
static void add_row(session *s, part *p, amble_vec3 up) {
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
                             .velocity = velocity_at(&p->object, at),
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
            add_row(s, p, up);
    }
    amble_navigator_set_obstacles(s->navigator, s->obstacles.items, s->obstacles.count);
}
