/* Distances by plain search, sharing nothing with the controller. */
#include "tests/property/clutter.h"

static double to_edge(amble_vec3 point, amble_vec3 from, amble_vec3 to) {
    amble_vec3 span = minus(to, from);
    return apart(
        point,
        plus(from, times(span, fmin(fmax(inner(minus(point, from), span) / inner(span, span), 0), 1))));
}

static double to_triangle(const amble_vec3 corners[3], amble_vec3 point) {
    amble_vec3 normal = unit(outer(minus(corners[1], corners[0]), minus(corners[2], corners[0])));
    double nearest = INFINITY;
    bool over_face = true;
    for (int i = 0; i < 3; i++) {
        amble_vec3 from = corners[i], to = corners[(i + 1) % 3];
        nearest = fmin(nearest, to_edge(point, from, to));
        over_face = over_face && inner(normal, outer(minus(to, from), minus(point, from))) > 0;
    }
    return over_face ? fabs(inner(normal, minus(point, corners[0]))) : nearest;
}

static double to_thing(const thing *it, amble_vec3 point) {
    if (it->kind == TRIANGLE) return to_triangle(it->corners, point);
    amble_quat back = {-it->rotation.x, -it->rotation.y, -it->rotation.z, it->rotation.w};
    amble_vec3 local = turned(back, minus(point, it->centre)), half = times(it->size, 0.5);
    if (it->kind == BALL) return norm(local) - half.x;
    if (it->kind == DRUM) local = xyz(hypot(local.x, local.y), 0, local.z);
    /* Bullet rounds the edges of boxes and cylinders, and grows hulls. */
    double rounding = it->kind == HULL ? 0 : fmin(0.04, fmin(half.x, fmin(half.y, half.z)) / 10);
    amble_vec3 outside =
        xyz(fmax(fabs(local.x) - half.x + rounding, 0), fmax(fabs(local.y) - half.y + rounding, 0),
            fmax(fabs(local.z) - half.z + rounding, 0));
    return norm(outside) - (it->kind == HULL ? HULL_MARGIN : rounding);
}

double clearance(const room *drawn, amble_vec3 from, amble_vec3 to, double reach) {
    amble_vec3 span = minus(to, from);
    for (const thing *it = drawn->things; it < drawn->things + drawn->thing_count; it++) {
        if (!is_fixed(it) || to_thing(it, plus(from, times(span, 0.5))) - norm(span) / 2 >= reach) continue;
        double low = 0, high = 1;
        for (int i = 0; i < 28; i++) { /* the distance is convex along the segment */
            double first = low + (high - low) / 3, second = high - (high - low) / 3;
            if (to_thing(it, plus(from, times(span, first))) < to_thing(it, plus(from, times(span, second))))
                high = second;
            else
                low = first;
        }
        reach = fmin(reach, to_thing(it, plus(from, times(span, low))));
    }
    return reach;
}
