/* Walks the nearby pieces that may lie within a reach of a segment. */
#ifndef AMBLE_QUERY_SEARCH_H
#define AMBLE_QUERY_SEARCH_H

#include "controller/query/probe.h"
#include "controller/query/triangle_search.h"

/* A solid or a triangle; with neither, the separation plane that `source` names. */
typedef struct amb_piece {
    const amb_solid *solid;
    const amb_triangle *triangle;
    int32_t source;
} amb_piece;

typedef struct amb_search {
    const amb_probe *probe;
    amb_aabb bounds;
    size_t next_solid;
    bool has_triangles; /* still */
    int next_separation;
    amb_triangle_search among;
} amb_search;

/* Returns false where the probe does not cover the search. */
static inline bool amb_search_begin(amb_search *search, amb_probe *probe, amb_aabb bounds) {
    if (!amb_probe_covers(probe, &bounds)) return false;
    search->probe = probe;
    search->bounds = bounds;
    search->next_solid = 0;
    search->next_separation = 0;
    search->has_triangles = probe->nearby->triangles.packed.count > 0;
    if (!search->has_triangles) return true;
    search->among.triangles = &probe->nearby->triangles;
    search->among.kernels = &probe->environment->kernels;
    amb_triangle_search_begin(&search->among, &search->bounds);
    return true;
}

static inline bool amb_search_near_form(amb_search *search, amb_probe *probe, vec position, vec move,
                                        double range) {
    const double reach = range + probe->tolerance.skin;
    if (!amb_search_begin(search, probe, box_swept(amb_form_bounds(&probe->form, position, reach), move)))
        return false;
    const amb_segment axis = amb_form_axis(&probe->form, position);
    if (search->has_triangles)
        amb_triangle_search_near(&search->among, &axis, move, amb_form_girth(&probe->form) + reach);
    return true;
}

/* For what the capsule may come within `range` of, as it moves from `position`. */
static inline bool amb_search_near(amb_search *search, amb_probe *probe, vec position, vec move,
                                   double range) {
    if (probe->has_form) return amb_search_near_form(search, probe, position, move, range);
    const amb_aabb start = box_around(position, add(position, probe->span), probe->radius + range);
    if (!amb_search_begin(search, probe, box_swept(start, move))) return false;
    if (search->has_triangles)
        amb_triangle_search_near(&search->among, &(amb_segment){position, probe->span}, move,
                                 probe->radius + range);
    return true;
}

static inline bool amb_is_wanted(const amb_probe *probe, int32_t source) {
    if (probe->only_source != AMB_NO_SOURCE) return source == probe->only_source;
    if (source == probe->skipped_source) return false;
    const uint32_t skipped = probe->skipped_flags | AMB_OBJECT_SENSOR;
    if (source < 0) return !(skipped & AMB_OBJECT_CHARACTER);
    return !(probe->nearby->flags & skipped) ||
           !(amb_flags_met(probe, &probe->nearby->sources.items[source].object) & skipped);
}

/* Only this share of a move is still of interest. */
static inline bool amb_search_next(amb_search *search, double share, amb_piece *piece) {
    const amb_probe *probe = search->probe;
    while (search->next_solid < probe->nearby->solids.count) {
        const amb_solid *solid = &probe->nearby->solids.items[search->next_solid++];
        if (widest_gap(&solid->bounds, &search->bounds) > 0 || !amb_is_wanted(probe, solid->source)) continue;
        *piece = solid->kind == AMB_TRIANGLE ? (amb_piece){NULL, &solid->shape.triangle, solid->source}
                                             : (amb_piece){solid, NULL, solid->source};
        return true;
    }
    while (search->has_triangles) {
        const amb_triangle *triangle = amb_triangle_search_next(&search->among, share);
        search->has_triangles = triangle != NULL;
        if (!triangle || !amb_is_wanted(probe, triangle->source)) continue;
        *piece = (amb_piece){NULL, triangle, triangle->source};
        return true;
    }
    while (search->next_separation < probe->separation_count) {
        *piece = (amb_piece){NULL, NULL, -1 - search->next_separation++};
        if (amb_is_wanted(probe, piece->source)) return true;
    }
    return false;
}

/* Adds the piece's contacts within `range`. Returns whether the engine's own test answered. */
bool amb_piece_contacts(const amb_probe *probe, const amb_piece *piece, vec position, double range,
                        amb_contacts *contacts);

/* Replaces `hit` if the piece is nearer. Its gap is a share of the ray. */
void amb_piece_ray(const amb_probe *probe, const amb_piece *piece, const amb_segment *ray, amb_contact *hit);

/* The share of a move that the backend's own sweep finds free of the piece, or 0 if it has none. */
double amb_piece_head_start(const amb_probe *probe, const amb_piece *piece, vec position, vec move);

#endif
