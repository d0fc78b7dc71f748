/* The answer lies on each plane that the answer so far violates, so every violation drops a dimension. */
#include "controller/geometry/planes.h"

static double shortfall(const amb_plane *face, vec point) { return face->offset - dot(face->normal, point); }

/* On the crease of planes `first` and `second`, with all the planes before `second`. */
static bool project_on_crease(const amb_plane *faces, int first, int second, vec on_first, double tolerance,
                              vec *nearest) {
    vec line = cross(faces[first].normal, faces[second].normal);
    double sine_squared = dot(line, line);
    if (sine_squared < square(AMB_PARALLEL_SINE)) return false;
    vec point =
        along(on_first, cross(line, faces[first].normal), shortfall(&faces[second], on_first) / sine_squared);
    line = scale(line, 1 / sqrt(sine_squared));
    double low = -INFINITY, high = INFINITY;
    for (int i = 0; i < second; i++) {
        double missing = shortfall(&faces[i], point) - tolerance, rate = dot(faces[i].normal, line);
        if (rate > AMB_PARALLEL_SINE)
            low = greater(low, missing / rate);
        else if (rate < -AMB_PARALLEL_SINE)
            high = lesser(high, missing / rate);
        else if (missing > 0)
            return false;
    }
    *nearest = along(point, line, clamp(0, low, high));
    return low <= high;
}

bool amb_project(const amb_planes *planes, vec wanted, vec *nearest) {
    const amb_plane *faces = planes->faces;
    double size = fabs(wanted.x) + fabs(wanted.y) + fabs(wanted.z);
    for (int i = 0; i < planes->count; i++) size = greater(size, faces[i].offset);
    double tolerance = AMB_PLANE_ROUNDING * size;
    vec point = wanted;
    for (int i = 0; i < planes->count; i++) {
        if (shortfall(&faces[i], point) <= tolerance) continue;
        vec on_plane = along(wanted, faces[i].normal, shortfall(&faces[i], wanted));
        point = on_plane;
        for (int j = 0; j < i; j++)
            if (shortfall(&faces[j], point) > tolerance &&
                !project_on_crease(faces, i, j, on_plane, tolerance, &point))
                return false;
    }
    *nearest = point;
    return true;
}

vec amb_slide(const amb_planes *planes, vec wanted, double allowance) {
    vec result;
    if (planes->count == 0) return wanted;
    if (amb_project(planes, wanted, &result) && length(result) <= length(wanted) + allowance) return result;
    amb_planes relaxed;
    relaxed.count = 0;
    for (int i = 0; i < planes->count; i++)
        amb_add_plane(&relaxed, planes->faces[i].normal, lesser(planes->faces[i].offset, 0));
    return amb_project(&relaxed, wanted, &result) ? result : AMB_ZERO;
}

void amb_restrict_planes(const amb_planes *planes, vec normal, amb_planes *restricted) {
    restricted->count = 0;
    for (const amb_plane *face = planes->faces; face < planes->faces + planes->count; face++) {
        const vec within = flatten(face->normal, normal);
        const double size = length(within);
        if (size > AMB_NO_TILT) amb_add_plane(restricted, scale(within, 1 / size), face->offset / size);
    }
}
