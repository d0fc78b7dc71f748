#include "controller/geometry/shapes.h"

static void edge_vectors(const vec corners[3], vec edges[3]) {
    edges[0] = sub(corners[1], corners[0]);
    edges[1] = sub(corners[2], corners[1]);
    edges[2] = sub(corners[0], corners[2]);
}

static void try_edge(vec point, vec from, vec edge, amb_pair *best) {
    vec offset = sub(point, from);
    double share = clamp(dot(offset, edge) / dot(edge, edge), 0, 1);
    offset = along(offset, edge, -share);
    double score = dot(offset, offset);
    if (score < best->score) *best = (amb_pair){along(from, edge, share), offset, score};
}

typedef enum finding { FOUND, OUT_OF_REACH, UNDECIDED } finding;

static finding nearest_to_point(vec point, const vec corners[3], double reach, amb_nearest *nearest) {
    vec first = sub(corners[1], corners[0]), second = sub(corners[2], corners[0]),
        offset = sub(point, corners[0]);
    double aa = dot(first, first), ab = dot(first, second), bb = dot(second, second);
    double ar = dot(first, offset), br = dot(second, offset);
    double area_squared = aa * bb - ab * ab, u = bb * ar - ab * br, v = aa * br - ab * ar;
    if (!(area_squared > square(AMB_BLUNT_SINE) * aa * bb)) return UNDECIDED;
    if (u >= 0 && v >= 0 && u + v <= area_squared) {
        vec normal = unit_or(cross(first, second), AMB_ZERO);
        double height = dot(normal, offset);
        *nearest = (amb_nearest){along(point, normal, -height), height < 0 ? negate(normal) : normal,
                                 fabs(height), true, false};
        return is_zero(normal) ? UNDECIDED : fabs(height) <= reach ? FOUND : OUT_OF_REACH;
    }
    amb_pair best = {.score = INFINITY};
    if (v < 0) try_edge(point, corners[0], first, &best);
    if (u + v > area_squared) try_edge(point, corners[1], sub(corners[2], corners[1]), &best);
    if (u < 0) try_edge(point, corners[0], second, &best);
    if (!(best.score <= square(reach))) return OUT_OF_REACH;
    amb_nearest_from_pair(&best, AMB_ZERO, nearest);
    return is_zero(nearest->normal) ? UNDECIDED : FOUND;
}

static bool nearest_to_segment(const amb_segment *axis, const vec corners[3], double reach,
                               amb_nearest *nearest) {
    vec edges[3];
    edge_vectors(corners, edges);
    vec normal = cross(edges[0], edges[1]);
    double area_squared = dot(normal, normal);
    bool has_face = area_squared > square(AMB_SLIVER * (dot(edges[0], edges[0]) + dot(edges[1], edges[1])));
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

bool amb_nearest_on_triangle(const amb_segment *axis, const vec corners[3], double reach,
                             amb_nearest *nearest) {
    /* Most triangles lie wholly below the segment, which then is as good as its lower end. */
    double top = greater(greater(dot(corners[0], axis->span), dot(corners[1], axis->span)),
                         dot(corners[2], axis->span));
    finding found = top <= dot(axis->from, axis->span) ? nearest_to_point(axis->from, corners, reach, nearest)
                                                       : UNDECIDED;
    return found == UNDECIDED ? nearest_to_segment(axis, corners, reach, nearest) : found == FOUND;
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
    /* Heights are times the area's length, which most rays miss without. */
    vec area = cross(edges[0], edges[1]);
    double area_squared = dot(area, area), height = dot(area, sub(ray->from, corners[0]));
    double side = height < 0 ? -1 : 1, approach = -side * dot(area, ray->span);
    double gap = fabs(height) - (margin > 0 ? margin * sqrt(area_squared) : 0);
    if (gap < 0 || gap >= approach * hit->share || area_squared <= AMB_TINY) return false;
    vec point = along(ray->from, ray->span, gap / approach);
    for (int i = 0; i < 3; i++)
        if (dot(area, cross(edges[i], sub(point, corners[i]))) < -AMB_RAY_OVERLAP * area_squared)
            return false;
    *hit = (amb_ray_hit){gap / approach, scale(area, side / sqrt(area_squared))};
    return true;
}
