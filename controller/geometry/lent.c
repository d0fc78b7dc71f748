/* A shape that the host lends is known only by its support function. */
#include "controller/geometry/form.h"

static vec furthest_point(const amb_convex *convex, vec direction) {
    const vec local = direction_to_local(&convex->pose, direction);
    return point_to_world(&convex->pose, convex->support(convex->shape, local));
}

/* From one side of the core to the other. */
static vec chord_along(const amb_convex *convex, vec direction) {
    return sub(furthest_point(convex, direction), furthest_point(convex, negate(direction)));
}

static vec longer(vec a, vec b) { return dot(a, a) >= dot(b, b) ? a : b; }

/* The width square to a long chord and to the longest that crosses it. A flat shape's is 0 however it lies.
 */
static double thickness_of(const amb_convex *convex) {
    const vec longest =
        longer(longer(chord_along(convex, (vec){1, 0, 0}), chord_along(convex, (vec){0, 1, 0})),
               chord_along(convex, (vec){0, 0, 1}));
    const vec lengthwise = unit_or(longest, (vec){1, 0, 0}), side = any_perpendicular(lengthwise);
    const vec across = longer(flatten(chord_along(convex, side), lengthwise),
                              flatten(chord_along(convex, cross(lengthwise, side)), lengthwise));
    const vec normal = cross(lengthwise, unit_or(across, side));
    return dot(normal, chord_along(convex, normal));
}

amb_lent_shape amb_measure_lent_shape(amb_convex convex, double *core_thickness) {
    const vec x = {1, 0, 0}, y = {0, 1, 0}, z = {0, 0, 1};
    const vec high = {furthest_point(&convex, x).x, furthest_point(&convex, y).y,
                      furthest_point(&convex, z).z},
              low = {furthest_point(&convex, negate(x)).x, furthest_point(&convex, negate(y)).y,
                     furthest_point(&convex, negate(z)).z};
    convex.pose.origin = sub(convex.pose.origin, mix(low, high, 0.5));
    *core_thickness = thickness_of(&convex);
    const vec core_half = scale(sub(high, low), 0.5), half = add(core_half, splat(convex.margin));
    return (amb_lent_shape){
        convex, core_half, half,
        lesser(lesser(half.x, half.y), lesser(2 * half.z, *core_thickness + 2 * convex.margin))};
}

/* A core that is flat along an axis stays so. */
static double stretch_for(double half, double core_half, double margin) {
    return core_half > AMB_POSE_ROUNDING * margin ? greater(half - margin, 0) / core_half : 1;
}

vec amb_lent_support(const amb_lent_shape *lent, double height, vec direction) {
    const double margin = lent->convex.margin;
    const vec stretch = {stretch_for(lent->half.x, lent->core_half.x, margin),
                         stretch_for(lent->half.y, lent->core_half.y, margin),
                         stretch_for(height / 2, lent->core_half.z, margin)};
    const vec toward = unit_or(stretched(direction, stretch), direction);
    return stretched(furthest_point(&lent->convex, toward), stretch);
}

double amb_lent_height(const amb_lent_shape *lent, double wanted) {
    const double margin = lent->convex.margin;
    return lent->core_half.z > AMB_POSE_ROUNDING * margin ? greater(wanted, 2 * margin) : 2 * lent->half.z;
}
