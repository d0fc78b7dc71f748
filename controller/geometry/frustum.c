/* Cylinders and cones. A point's distance is that of the outline, in the plane through it and the axis. */
#include "controller/geometry/convex.h"

enum { max_root_steps = 96 };

/* Outside the frustum, `distance` is exact. Inside, it is minus the depth under the nearest face. */
static amb_nearest frustum_from_point(const amb_frustum *frustum, vec point) {
    vec offset = sub(point, frustum->base), radial = flatten(offset, frustum->axis);
    double level = dot(offset, frustum->axis), out = length(radial);
    vec outward = out > AMB_TIE * fabs(level) ? scale(radial, 1 / out) : any_perpendicular(frustum->axis);
    double taper = frustum->top_radius - frustum->base_radius,
           side = sqrt(square(taper) + square(frustum->height));
    /* The side's normal in that plane; with no side at all, any will do. */
    double side_out = side > 0 ? frustum->height / side : 1, side_up = side > 0 ? -taper / side : 0;
    double past_side = (out - frustum->base_radius) * side_out + level * side_up;
    double up_side = level * side_out - (out - frustum->base_radius) * side_up;
    bool top = level > frustum->height / 2;
    double past_cap = top ? level - frustum->height : -level;
    bool inside = past_side <= 0 && past_cap <= 0;
    amb_nearest found = {.flat = inside ? past_cap > past_side
                                        : past_cap > 0 &&
                                              out <= (top ? frustum->top_radius : frustum->base_radius)};
    if (found.flat) {
        found.normal = top ? frustum->axis : negate(frustum->axis);
        found.distance = past_cap;
    } else if (inside || (up_side > 0 && up_side < side)) {
        found.normal = along(scale(outward, side_out), frustum->axis, side_up);
        found.distance = past_side;
    } else {
        vec from_rim = up_side > 0 ? along(scale(outward, out - frustum->top_radius), frustum->axis,
                                           level - frustum->height)
                                   : along(scale(outward, out - frustum->base_radius), frustum->axis, level);
        found.normal = unit_or(from_rim, outward);
        found.distance = length(from_rim);
    }
    found.point = along(point, found.normal, -found.distance);
    return found;
}

/* Half the derivative of the squared distance along the segment, which never falls. */
static double frustum_rate(const amb_segment *axis, const amb_frustum *frustum, double t,
                           amb_nearest *found) {
    *found = frustum_from_point(frustum, along(axis->from, axis->span, t));
    return greater(found->distance, 0) * dot(found->normal, axis->span) -
           AMB_TIE * dot(axis->span, axis->span);
}

/* A segment's distance from a circle has no short closed form, so this finds where the rate is zero. Returns
 * false where the segment enters the frustum. */
static bool frustum_from_segment(const amb_segment *axis, const amb_frustum *frustum, amb_nearest *found) {
    const double squared = dot(axis->span, axis->span), inside = AMB_INSIDE_SHARE * sqrt(squared);
    double low = 0, high = 1, last = 0, last_rate = frustum_rate(axis, frustum, 0, found);
    if (last_rate >= 0) return found->distance > inside;
    double t = 1, rate = frustum_rate(axis, frustum, 1, found);
    if (rate <= 0) return found->distance > inside;
    for (int step = 1; step <= max_root_steps && found->distance > inside; step++) {
        if (fabs(rate) <= AMB_CONVERGED * squared) break;
        double next = rate != last_rate ? t - rate * (t - last) / (rate - last_rate) : -1;
        /* Secants alone would crawl along a side that is parallel to the segment. */
        if (step % 3 == 0 || !(next > low && next < high)) next = (low + high) / 2;
        last = t;
        last_rate = rate;
        t = next;
        rate = frustum_rate(axis, frustum, t, found);
        if (rate < 0)
            low = t;
        else
            high = t;
    }
    return found->distance > inside;
}

/* In a frame at the base, with z along the axis. */
static vec frustum_support(const void *shape, vec direction) {
    const amb_frustum *frustum = shape;
    vec outward = unit_or(make_vec(direction.x, direction.y, 0), AMB_ZERO);
    vec low = scale(outward, frustum->base_radius),
        high = add(scale(outward, frustum->top_radius), make_vec(0, 0, frustum->height));
    return dot(direction, high) > dot(direction, low) ? high : low;
}

amb_convex amb_frustum_as_convex(const amb_frustum *frustum, vec toward) {
    const vec x = square_to(sub(toward, frustum->base), frustum->axis);
    return (amb_convex){
        frustum_support, frustum, {frustum->base, x, cross(frustum->axis, x), frustum->axis}, 0};
}

bool amb_nearest_on_frustum(const amb_segment *axis, const amb_frustum *frustum, double reach,
                            amb_nearest *nearest) {
    if (frustum_from_segment(axis, frustum, nearest)) return nearest->distance <= reach;
    const amb_convex convex = amb_frustum_as_convex(frustum, axis->from);
    return amb_nearest_on_convex(axis, &convex, reach, nearest);
}

static amb_plane frustum_facing(const void *shape, vec point) {
    amb_nearest found = frustum_from_point(shape, point);
    return (amb_plane){found.normal, dot(found.normal, found.point)};
}

bool amb_ray_to_frustum(const amb_segment *ray, const amb_frustum *frustum, double margin, amb_ray_hit *hit) {
    /* About its own base, or far from the origin rounding would keep the ray from arriving. */
    const amb_segment local = {sub(ray->from, frustum->base), ray->span};
    amb_frustum solid = *frustum;
    solid.base = AMB_ZERO;
    if (solid.base_radius == solid.top_radius) {
        solid = (amb_frustum){scale(solid.axis, -margin), solid.axis, solid.height + 2 * margin,
                              solid.base_radius + margin, solid.top_radius + margin};
        margin = 0;
    }
    return amb_ray_by_planes(&local, frustum_facing, &solid, margin,
                             solid.height + solid.base_radius + margin, hit);
}

amb_aabb amb_frustum_bounds(const amb_frustum *frustum, double margin) {
    vec axis = frustum->axis, top = along(frustum->base, axis, frustum->height);
    vec disc = make_vec(sqrt(square(axis.y) + square(axis.z)), sqrt(square(axis.x) + square(axis.z)),
                        sqrt(square(axis.x) + square(axis.y)));
    /* The margin counts both ways at once, as rays see a cylinder's rim as sharp. */
    vec low = along(scale(disc, frustum->base_radius + margin), absolute(axis), margin),
        high = along(scale(disc, frustum->top_radius + margin), absolute(axis), margin);
    return box_union(make_box(sub(frustum->base, low), add(frustum->base, low)),
                     make_box(sub(top, high), add(top, high)));
}
