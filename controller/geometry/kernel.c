/* One loop without branches, which compilers vectorise, built once for each instruction set. */
#include "controller/geometry/kernel.h"

#if defined(__GNUC__)
#define LANE_FUNCTION static inline __attribute__((always_inline))
#else
#define LANE_FUNCTION static inline
#endif

typedef struct triple {
    float x, y, z;
} triple;

static const float tiny = 1e-30F; /* keeps a division finite */

LANE_FUNCTION float least(float a, float b) { return a < b ? a : b; }
LANE_FUNCTION float saturate(float t) { return least(t > 0 ? t : 0, 1); }
LANE_FUNCTION float inner(triple a, triple b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
LANE_FUNCTION triple minus(triple a, triple b) { return (triple){a.x - b.x, a.y - b.y, a.z - b.z}; }
LANE_FUNCTION triple lane(const float values[3][AMB_LANES], int i) {
    return (triple){values[0][i], values[1][i], values[2][i]};
}
LANE_FUNCTION triple advance(triple a, triple b, float t) {
    return (triple){a.x + b.x * t, a.y + b.y * t, a.z + b.z * t};
}
LANE_FUNCTION triple outer(triple a, triple b) {
    return (triple){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

/* From the segment at `start` to an edge that begins at the origin. */
LANE_FUNCTION float to_edge(triple start, triple span, float aa, float inverse_aa, triple edge) {
    float ab = inner(span, edge), bb = inner(edge, edge), ar = inner(span, start), br = inner(edge, start);
    float skew = aa * bb - ab * ab;
    float t = saturate((ab * br - ar * bb) / (skew > tiny ? skew : tiny));
    float u = saturate((br + ab * t) / (bb + tiny));
    triple offset = advance(advance(start, span, saturate((ab * u - ar) * inverse_aa)), edge, -u);
    return inner(offset, offset);
}

LANE_FUNCTION void measure(const amb_triangle_block *restrict block, const float *restrict from,
                           const float *restrict direction, float *restrict squared_distances) {
    const triple origin = {from[0], from[1], from[2]}, span = {direction[0], direction[1], direction[2]};
    const float aa = inner(span, span), inverse_aa = 1 / (aa + tiny);
    for (int i = 0; i < AMB_LANES; i++) {
        triple start = minus(origin, lane(block->corner, i));
        triple first = lane(block->first_edge, i), second = lane(block->second_edge, i);
        float to_edges = least(
            least(to_edge(start, span, aa, inverse_aa, first), to_edge(start, span, aa, inverse_aa, second)),
            to_edge(minus(start, first), span, aa, inverse_aa, minus(second, first)));
        triple normal = outer(first, second);
        float area_squared = inner(normal, normal), tilt = inner(normal, span);
        triple closest = advance(start, span, saturate(-inner(normal, start) / (tilt == 0 ? tiny : tilt)));
        triple turned = outer(normal, closest);
        float u = inner(turned, second), v = -inner(turned, first), height = inner(normal, closest);
        float inside = least(least(u, v), area_squared - u - v);
        float to_face = height * (height / (area_squared + tiny));
        squared_distances[i] = least(to_edges, inside > 0 ? to_face : to_edges);
    }
}

LANE_FUNCTION float most(float a, float b) { return a > b ? a : b; }

/* How far the triangle's extent along one axis lies outside the segment's. */
LANE_FUNCTION float apart(const amb_triangle_block *block, const amb_screening *segment, int axis, int i) {
    float corner = block->corner[axis][i], first = block->first_edge[axis][i],
          second = block->second_edge[axis][i];
    return most(corner + least(least(first, second), 0) - segment->high[axis],
                segment->low[axis] - corner - most(most(first, second), 0));
}

/* A lane is ruled out where its excess is above 0. */
LANE_FUNCTION void screen(const amb_triangle_block *restrict block, const amb_screening *restrict segment,
                          float *restrict excess) {
    /* A triangle thinner than this sine squared has too uncertain a plane to be ruled out by it. */
    const float thin = 1e-3F;
    const triple origin = {segment->from[0], segment->from[1], segment->from[2]};
    const triple span = {segment->span[0], segment->span[1], segment->span[2]};

    for (int i = 0; i < AMB_LANES; i++) {
        triple first = lane(block->first_edge, i), second = lane(block->second_edge, i),
               normal = outer(first, second);
        float start = inner(normal, minus(origin, lane(block->corner, i))), end = start + inner(normal, span);
        float height = most(most(least(start, end), -most(start, end)), 0),
              area_squared = inner(normal, normal);
        float above = least(height * height - segment->limit_squared * area_squared,
                            area_squared - thin * inner(first, first) * inner(second, second));
        float outside =
            most(most(apart(block, segment, 0, i), apart(block, segment, 1, i)), apart(block, segment, 2, i));
        excess[i] = most(above, outside);
    }
}

static unsigned portable_screen(const amb_triangle_block *block, const amb_screening *segment) {
    float excess[AMB_LANES];
    unsigned lanes = 0;
    screen(block, segment, excess);
    for (unsigned i = 0; i < AMB_LANES; i++) lanes |= (unsigned)!(excess[i] > 0) << i;
    return lanes;
}

void amb_portable_kernel(const amb_triangle_block *block, const float from[3], const float span[3],
                         float squared_distances[AMB_LANES]) {
    measure(block, from, span, squared_distances);
}

#if defined(__GNUC__) && (defined(__x86_64__) || defined(__i386__))

#include <immintrin.h>

__attribute__((target("avx2"))) static void avx2_kernel(const amb_triangle_block *block, const float from[3],
                                                        const float span[3],
                                                        float squared_distances[AMB_LANES]) {
    measure(block, from, span, squared_distances);
}

__attribute__((target("avx2"))) static unsigned avx2_screen(const amb_triangle_block *block,
                                                            const amb_screening *segment) {
    float excess[AMB_LANES];
    screen(block, segment, excess);
    return (unsigned)_mm256_movemask_ps(
        _mm256_cmp_ps(_mm256_loadu_ps(excess), _mm256_setzero_ps(), _CMP_NGT_UQ));
}

amb_screen *amb_screen_for(amb_kernel *kernel) {
    return kernel == avx2_kernel ? avx2_screen : portable_screen;
}

amb_kernel *amb_fastest_kernel(void) {
    return __builtin_cpu_supports("avx2") ? avx2_kernel : amb_portable_kernel;
}

#else

amb_screen *amb_screen_for(amb_kernel *kernel) {
    (void)kernel;
    return portable_screen;
}

amb_kernel *amb_fastest_kernel(void) { return amb_portable_kernel; }

#endif
