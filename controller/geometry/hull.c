#include "controller/geometry/shapes.h"

static bool lies_on_face(const amb_hull *hull, int face, vec point, double tolerance) {
    for (int i = 0; i < hull->face_count; i++)
        if (i != face && dot(hull->faces[i].normal, point) - hull->faces[i].offset > tolerance) return false;
    return true;
}

/* The shares of a segment that lie behind every face. Returns the face that it enters by, or -1. */
static int clip(const amb_segment *segment, const amb_plane *faces, int count, double margin, double *enter,
                double *leave) {
    int entry = -1;
    *enter = 0;
    for (int i = 0; i < count && *enter <= *leave; i++) {
        double gap = dot(faces[i].normal, segment->from) - faces[i].offset - margin;
        double approach = -dot(faces[i].normal, segment->span);
        if (gap > 0 && approach <= 0) {
            *leave = -1;
        } else if (approach > 0 && gap >= *enter * approach) {
            *enter = gap / approach;
            entry = i;
        } else if (approach < 0) {
            *leave = lesser(*leave, gap / approach);
        }
    }
    return entry;
}

static bool passes_through(const amb_segment *axis, const amb_hull *hull) {
    double enter, leave = 1;
    clip(axis, hull->faces, hull->face_count, 0, &enter, &leave);
    return enter <= leave;
}

bool amb_nearest_on_hull(const amb_segment *axis, const amb_hull *hull, double reach, amb_nearest *nearest) {
    bool seen[AMB_MAX_HULL_FEATURES];
    int best_face = 0;
    double separation = -INFINITY, nearest_other = -INFINITY, best_most = -INFINITY;
    for (int i = 0; i < hull->face_count; i++) {
        double start = dot(hull->faces[i].normal, axis->from) - hull->faces[i].offset;
        double end = start + dot(hull->faces[i].normal, axis->span), least = lesser(start, end);
        if (least > reach) return false;
        double most = greater(start, end);
        seen[i] = most >= 0;
        nearest_other = greater(nearest_other, least > separation ? best_most : most);
        if (least > separation) {
            separation = least;
            best_most = most;
            best_face = i;
        }
    }
    amb_nearest_on_plane(axis, hull->faces[best_face], nearest);
    /* Further behind every other face than it is in front of this one, the segment must be over this one. */
    if (separation >= 0 ? nearest_other <= -separation ||
                              lies_on_face(hull, best_face, nearest->point, AMB_FACE_OVERLAP * reach)
                        : passes_through(axis, hull))
        return true;
    amb_pair best = {.score = INFINITY};
    for (int i = 0; i < hull->edge_count; i++) {
        const amb_edge *edge = &hull->edges[i];
        if (!seen[edge->face[0]] && !seen[edge->face[1]]) continue;
        vec from = hull->vertices[edge->vertex[0]];
        amb_pair pair = amb_closest_pair(axis, from, sub(hull->vertices[edge->vertex[1]], from));
        if (pair.score < best.score) best = pair;
    }
    if (!(best.score <= square(reach))) return false;
    amb_nearest_from_pair(&best, hull->faces[best_face].normal, nearest);
    return true;
}

bool amb_ray_to_faces(const amb_segment *ray, const amb_plane *faces, int count, double margin,
                      amb_ray_hit *hit) {
    double enter, leave = hit->share;
    int entry = clip(ray, faces, count, margin, &enter, &leave);
    if (entry < 0 || enter > leave || enter >= hit->share) return false;
    *hit = (amb_ray_hit){enter, faces[entry].normal};
    return true;
}
