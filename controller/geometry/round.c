/* Planes, spheres and capsules. */
#include "controller/geometry/shapes.h"

void amb_nearest_on_plane(const amb_segment *axis, amb_plane plane, amb_nearest *nearest) {
    double tilt = dot(plane.normal, axis->span);
    bool far_end = tilt <= 0 || square(tilt) < square(AMB_TIE) * dot(axis->span, axis->span);
    vec end = far_end ? add(axis->from, axis->span) : axis->from;
    double distance = dot(plane.normal, end) - plane.offset;
    *nearest = (amb_nearest){along(end, plane.normal, -distance), plane.normal, distance, true, false};
}

void amb_nearest_on_segment(const amb_segment *axis, const amb_segment *other, amb_nearest *nearest) {
    amb_pair pair = amb_closest_pair(axis, other->from, other->span);
    amb_nearest_from_pair(&pair, AMB_ZERO, nearest);
    if (is_zero(nearest->normal))
        nearest->normal =
            unit_or(cross(axis->span, other->span), any_perpendicular(unit_or(axis->span, (vec){0, 0, 1})));
}

/* Where a point that moves from `offset` by `span` first comes within `radius` of the origin, or -1. */
static double entry_share(vec offset, vec span, double radius) {
    double a = dot(span, span), b = dot(offset, span), c = dot(offset, offset) - square(radius);
    double discriminant = b * b - a * c;
    return c > 0 && b < 0 && discriminant >= 0 ? c / (sqrt(discriminant) - b) : -1;
}

static vec offset_from_core(vec point, const amb_segment *core) {
    vec r = sub(point, core->from);
    return along(r, core->span, -clamp(dot(r, core->span) / (dot(core->span, core->span) + AMB_TINY), 0, 1));
}

bool amb_ray_to_capsule(const amb_segment *ray, const amb_segment *core, double radius, amb_ray_hit *hit) {
    if (length(offset_from_core(ray->from, core)) <= radius) return false;
    vec r = sub(ray->from, core->from), direction = unit_or(core->span, AMB_ZERO);
    double shares[3] = {entry_share(r, ray->span, radius), entry_share(sub(r, core->span), ray->span, radius),
                        entry_share(flatten(r, direction), flatten(ray->span, direction), radius)};
    double height = dot(along(r, ray->span, shares[2]), direction);
    if (height < 0 || height > length(core->span)) shares[2] = -1;
    bool found = false;
    for (int i = 0; i < 3; i++) {
        if (shares[i] < 0 || shares[i] >= hit->share) continue;
        hit->share = shares[i];
        found = true;
    }
    if (found)
        hit->normal = unit_or(offset_from_core(along(ray->from, ray->span, hit->share), core), direction);
    return found;
}
