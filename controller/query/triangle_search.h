/* Picks out the packed triangles that may lie near a segment. */
#ifndef AMBLE_QUERY_TRIANGLE_SEARCH_H
#define AMBLE_QUERY_TRIANGLE_SEARCH_H

#include "controller/query/triangles.h"

typedef struct amb_triangle_search {
    const amb_triangles *triangles;
    const amb_kernels *kernels;
    amb_coarse_box box;
    bool measures;
    amb_kernel_query query;
    size_t next_boxes;
    uint32_t screened; /* of the last boxes, those still to batch */
    unsigned passed;   /* of the batch, those still to give */
    const amb_packed_triangle *batch[AMB_LANES];
    amb_clearances clearances;
    amb_triangle unpacked; /* the last that was given */
} amb_triangle_search;

/* For those within `bounds`. The caller has set the first two fields. */
void amb_triangle_search_begin(amb_triangle_search *search, const amb_aabb *bounds);

/* Narrows it to those that may come within `reach` of a segment as that moves. */
void amb_triangle_search_near(amb_triangle_search *search, const amb_segment *segment, vec move,
                              double reach);

/* In the order that they were added, or null. Only this share of the move is still of interest. */
const amb_triangle *amb_triangle_search_next(amb_triangle_search *search, double share);

#endif
