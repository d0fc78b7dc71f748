#include "controller/geometry/shapes.h"

/* A triangle thinner than this share of its length is only its edges. */
static const double sliver = 1e-9;
/* Rays hit this share of a triangle beyond its edges, so that none slips between neighbours. */
static const double ray_overlap = 1e-9;

static void edge_vectors(const vec corners[3], vec edges[3]) {
    edges[0] = sub(corners[1], corners[0]);
    edges[1] = sub(corners[2], corners[1]);
    edges[2] = sub(corners[0], corners[2]);
}

bool amb_nearest_on_triangle(const amb_segment *axis, const vec corners[3], double reach,
                             amb_nearest *nearest) {
    vec edges[3];
    edge_vectors(corners, edges);
    vec normal = cross(edges[0], edges[1]);
    double area_squared = dot(normal, normal);
    bool has_face = area_squared > square(sliver * (dot(edges[0], edges[0]) + dot(edges[1], edges[1])));
    bool may_be_nearest[3] = {true, true, true};
    if (has_face) {
        normal = scale(normal, 1 / sqrt(area_squared));
        double start = dot(normal, sub(axis->from, corners[0])), tilt = dot(normal, axis->span);
        double end = start + tilt;
        if (lesser(start, end) > reach || greater(start, end) < -reach) return false;
        bool crosses = start * end < 0;
        bool level = square(tilt) < square(AMB_TIE) * dot(axis->span, axis->span);
        double t = crosses ? -start / tilt : level || fabs(end) < fabs(start);
        bool inside = true;
        for (int i = 0; i < 3; i++) {
            vec inward = cross(normal, edges[i]);
            double first = dot(inward, sub(axis->from, corners[i])), change = dot(inward, axis->span);
            inside = inside && first + change * t >= 0;
            may_be_nearest[i] = lesser(first, first + change) < 0;
            /* Wholly outside one edge, the segment is at least that far off, and its height besides. */
            double outside = lesser(greater(first, first + change), 0);
            if (square(outside) > (square(reach) - square(start + tilt * t)) * dot(edges[i], edges[i]))
                return false;
        }
        if (inside) {
            double height = start + tilt * t;
            vec point = along(along(axis->from, axis->span, t), normal, -height);
            *nearest = crosses ? (amb_nearest){point, normal, lesser(start, end), true, true}
                               : (amb_nearest){point, start + end < 0 ? negate(normal) : normal, fabs(height),
                                               true, false};
            return true;
        }
    } else {
        normal = any_perpendicular(unit_or(axis->span, (vec){0, 0, 1}));
    }
    amb_pair best = {.score = INFINITY};
    for (int i = 0; i < 3; i++) {
        if (!may_be_nearest[i]) continue;
        amb_pair pair = amb_closest_pair(axis, corners[i], edges[i]);
        if (pair.score < best.score) best = pair;
    }
    if (!(best.score <= square(reach))) return false;
    amb_nearest_from_pair(&best, normal, nearest);
    return true;
}

double amb_triangle_above(const vec corners[3], vec point, vec normal, vec up) {
    vec edges[3], uphill = flatten(up, normal);
    edge_vectors(corners, edges);
    vec area = cross(edges[0], edges[1]);
    double run = INFINITY;
    for (int i = 0; i < 3; i++) {
        vec outward = cross(edges[i], area);
        double leaving = dot(outward, uphill);
        if (leaving > 0) run = lesser(run, dot(outward, sub(corners[i], point)) / leaving);
    }
    return run < INFINITY ? greater(run, 0) * dot(uphill, up) : 0;
}

bool amb_ray_to_triangle(const amb_segment *ray, const vec corners[3], double margin, amb_ray_hit *hit) {
    vec edges[3];
    edge_vectors(corners, edges);
    vec area = cross(edges[0], edges[1]), normal = unit_or(area, AMB_ZERO);
    double height = dot(normal, sub(ray->from, corners[0]));
    if (height < 0) normal = negate(normal);
    double gap = fabs(height) - margin, approach = -dot(normal, ray->span);
    if (gap < 0 || gap >= approach * hit->share) return false;
    vec point = along(ray->from, ray->span, gap / approach);
    for (int i = 0; i < 3; i++)
        if (dot(area, cross(edges[i], sub(point, corners[i]))) < -ray_overlap * dot(area, area)) return false;
    *hit = (amb_ray_hit){gap / approach, normal};
    return true;
}
