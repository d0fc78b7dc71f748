/* Distances from a segment to eight triangles at once, in single precision. They only choose which
 * triangles get the exact test. */
#ifndef AMBLE_KERNEL_H
#define AMBLE_KERNEL_H

#include <stdbool.h>

enum { AMB_LANES = 8 };

typedef struct amb_triangle_block {
    float low[3], high[3];
    float corner[3][AMB_LANES];
    float first_edge[3][AMB_LANES], second_edge[3][AMB_LANES]; /* both from that corner */
} amb_triangle_block;

typedef void amb_kernel(const amb_triangle_block *block, const float from[3], const float span[3],
                        float squared_distances[AMB_LANES]);

amb_kernel amb_portable_kernel;

/* The AVX2 kernel where the processor has it, else the portable one. Both give the same bits. */
amb_kernel *amb_fastest_kernel(void);

/* The lowest lane of a mask that is not 0. */
static inline unsigned amb_first_lane(unsigned lanes) {
#if defined(__GNUC__)
    return (unsigned)__builtin_ctz(lanes);
#else
    unsigned lane = 0;
    while (!(lanes >> lane & 1U)) lane++;
    return lane;
#endif
}

typedef struct amb_screening {
    float from[3], span[3];
    float low[3], high[3]; /* of the segment, grown by the limit */
    float limit_squared;

} amb_screening;

/* A cheaper, looser test, by each triangle's bounds and plane. Returns a bit for each lane that passes. */
typedef unsigned amb_screen(const amb_triangle_block *block, const amb_screening *segment);

/* The screen for the same instruction set as a kernel. */
amb_screen *amb_screen_for(amb_kernel *kernel);

#endif
