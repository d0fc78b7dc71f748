/* Distances by plain search, sharing nothing with the controller. */
#include "tests/property/clutter.h"

enum { search_steps = 24 };

static double positive(double value) { return value > 0 ? value : 0; }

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

static double to_cone(amble_vec3 half, amble_vec3 point) {
    const amble_vec3 section[3] = {{-half.x, 0, -half.z}, {half.x, 0, -half.z}, {0, 0, half.z}};
    return to_triangle(section, xyz(sqrt(point.x * point.x + point.y * point.y), 0, point.z)) - HULL_MARGIN;
}

/* The point is in the thing's own axes. */
static double to_thing(const thing *it, amble_vec3 point) {
    const amble_vec3 half = times(it->size, 0.5);
    if (it->kind == TRIANGLE) return to_triangle(it->corners, point);
    if (it->kind == BALL) return norm(point) - half.x;
    if (it->kind == CONE) return to_cone(half, point);
    if (it->kind == DRUM) point = xyz(sqrt(point.x * point.x + point.y * point.y), 0, point.z);
    /* Bullet rounds the edges of boxes and cylinders, and grows hulls. */
    const double rounding =
        it->kind == HULL || it->kind == MESH ? 0 : fmin(0.04, fmin(half.x, fmin(half.y, half.z)) / 10);
    const amble_vec3 outside =
        xyz(positive(fabs(point.x) - half.x + rounding), positive(fabs(point.y) - half.y + rounding),
            positive(fabs(point.z) - half.z + rounding));
    return norm(outside) - (it->kind == HULL ? HULL_MARGIN : rounding);
}

/* A golden-section search, as the distance is convex along the segment. It stops once `reach` is out of the
 * question. */
static double least_along(const thing *it, amble_vec3 from, amble_vec3 span, double reach) {
    const double length = norm(span), golden = 0.6180339887498949;
    double outer_end = 0, inner_end = 1, best = golden, least = to_thing(it, plus(from, times(span, best)));
    for (int i = 0; i < search_steps && least - fabs(outer_end - inner_end) * length < reach; i++) {
        const double next = inner_end + golden * (outer_end - inner_end),
                     distance = to_thing(it, plus(from, times(span, next)));
        if (distance < least) {
            inner_end = best;
            best = next;
            least = distance;
        } else {
            outer_end = inner_end;
            inner_end = next;
        }
    }
    return least;
}

double distance_to(const thing *it, amble_vec3 from, amble_vec3 to, double reach) {
    const amble_vec3 middle = minus(times(plus(from, to), 0.5), it->centre);
    const double far = reach + apart(from, to) / 2 + HULL_MARGIN, bound = far + norm(it->size) / 2;
    if (inner(middle, middle) >= bound * bound) return reach;
    const amble_quat back = {-it->rotation.x, -it->rotation.y, -it->rotation.z, it->rotation.w};
    if (to_thing(it, turned(back, middle)) >= far) return reach;
    return fmin(reach,
                least_along(it, turned(back, minus(from, it->centre)), turned(back, minus(to, from)), reach));
}

double clearance(const room *drawn, bool (*counts)(const thing *), amble_vec3 from, amble_vec3 to,
                 double reach) {
    for (const thing *it = drawn->things; it < drawn->things + drawn->thing_count; it++)
        if (counts(it)) reach = distance_to(it, from, to, reach);
    return reach;
}
