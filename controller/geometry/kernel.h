/* Vector kernels that choose which triangles get the exact test. They may pass one that is too far off, and
 * never hold back one that is near, so no result depends on them. */
#ifndef AMBLE_GEOMETRY_KERNEL_H
#define AMBLE_GEOMETRY_KERNEL_H

#include <stdbool.h>
#include <stdint.h>

enum { AMB_LANES = 8, AMB_SCREEN_LANES = 32 };

/* Its corners are counted in cells of a grid. */
typedef struct amb_packed_triangle {
    int32_t corners[3][3];
    int32_t part, index; /* of its sub-shape */
    int32_t mesh;
} amb_packed_triangle;

/* On a coarse grid, of 256 cells a side. */
typedef struct amb_coarse_box {
    int8_t low[3], high[3];
} amb_coarse_box;

typedef struct amb_coarse_boxes {
    int8_t low[3][AMB_SCREEN_LANES], high[3][AMB_SCREEN_LANES];
} amb_coarse_boxes;

/* A segment that may move, from the grid's origin. */
typedef struct amb_kernel_query {
    float from[3], span[3], move[3];
    float cell; /* its length */
    float reach;
} amb_kernel_query;

/* After any share of the move, the segment is at least gap - share * approach from the triangle. */
typedef struct amb_clearances {
    float gap[AMB_LANES], approach[AMB_LANES];
} amb_clearances;

/* Each returns a bit for each lane that passes. */
typedef struct amb_kernels {
    /* Passes the boxes that meet `box`. */
    uint32_t (*screen)(const amb_coarse_boxes *boxes, const amb_coarse_box *box);
    /* Passes the triangles that may come within reach. */
    unsigned (*measure)(const amb_packed_triangle *const triangles[AMB_LANES], const amb_kernel_query *query,
                        amb_clearances *clearances);
} amb_kernels;

amb_kernels amb_portable_kernels(void);

/* Those for AVX2 where the processor has it, else the portable ones. Both give the same bits. */
amb_kernels amb_fastest_kernels(void);

/* The lowest lane of a mask that is not 0. */
static inline unsigned amb_first_lane(uint32_t lanes) {
#if defined(__GNUC__)
    return (unsigned)__builtin_ctz(lanes);
#else
    unsigned lane = 0;
    while (!(lanes >> lane & 1U)) lane++;
    return lane;
#endif
}

#endif
