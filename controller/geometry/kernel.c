/* Loops without branches, which compilers vectorise, built once for each instruction set. */
#include "controller/geometry/kernel.h"

#include <math.h>

#if defined(__GNUC__)
#define LANE_FUNCTION static inline __attribute__((always_inline))
#else
#define LANE_FUNCTION static inline
#endif

typedef struct triple {
    float x, y, z;
} triple;

/* Each coordinate of each corner, lane by lane. */
typedef struct corner_lanes {
    int32_t cells[9][AMB_LANES];
} corner_lanes;

static const float tiny = 1e-30F; /* keeps a division finite */

LANE_FUNCTION float least(float a, float b) { return a < b ? a : b; }
LANE_FUNCTION float most(float a, float b) { return a > b ? a : b; }
LANE_FUNCTION float saturate(float t) { return least(most(t, 0), 1); }
LANE_FUNCTION float inner(triple a, triple b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
LANE_FUNCTION triple triple_of(const float parts[3]) { return (triple){parts[0], parts[1], parts[2]}; }
LANE_FUNCTION triple minus(triple a, triple b) { return (triple){a.x - b.x, a.y - b.y, a.z - b.z}; }
LANE_FUNCTION triple advance(triple a, triple b, float t) {
    return (triple){a.x + b.x * t, a.y + b.y * t, a.z + b.z * t};
}

/* The point of a triangle that is nearest to the origin. */
LANE_FUNCTION triple nearest_to_origin(triple corner, triple first, triple second) {
    float aa = inner(first, first), ab = inner(first, second), bb = inner(second, second);
    float ar = inner(first, corner), br = inner(second, corner);
    float cc = (aa - ab) + (bb - ab), cr = (br - ar) - (aa - ab); /* of the edge from first to second */
    float on_first = saturate(-ar / (aa + tiny)), on_second = saturate(-br / (bb + tiny));
    float on_third = saturate(-cr / (cc + tiny));
    /* Squared distances, less the corner's. */
    float to_first = on_first * (on_first * aa + 2 * ar), to_second = on_second * (on_second * bb + 2 * br);
    float to_third = aa + 2 * ar + on_third * (on_third * cc + 2 * cr);
    float u = to_first < to_second ? on_first : 0, v = to_first < to_second ? 0 : on_second;
    bool third = to_third < least(to_first, to_second);
    u = third ? 1 - on_third : u;
    v = third ? on_third : v;
    float per_area = 1 / most(aa * bb - ab * ab, tiny);
    float face_u = (ab * br - bb * ar) * per_area, face_v = (ab * ar - aa * br) * per_area;
    bool inside = least(least(face_u, face_v), 1 - face_u - face_v) > 0;
    return advance(advance(corner, first, inside ? face_u : u), second, inside ? face_v : v);
}

LANE_FUNCTION triple corner_in(const corner_lanes *lanes, int corner, int lane, float cell, triple from) {
    const int32_t(*cells)[AMB_LANES] = lanes->cells + corner + corner + corner;
    return (triple){(float)cells[0][lane] * cell - from.x, (float)cells[1][lane] * cell - from.y,
                    (float)cells[2][lane] * cell - from.z};
}

/* Shapes are no nearer than they are apart along any one direction, so a poor choice of it costs only time.
 * The choice: each corner slides along the segment as near to its start as it can, and the way to the
 * triangle that they then make is taken. That is exact for floors, ceilings and most of a wall. */
LANE_FUNCTION void measure(const corner_lanes *restrict lanes, const amb_kernel_query *restrict query,
                           amb_clearances *restrict clearances) {
    const triple from = triple_of(query->from), span = triple_of(query->span), move = triple_of(query->move);
    const float cell = query->cell, per_span = 1 / (inner(span, span) + tiny);
    const triple back = {-span.x * per_span, -span.y * per_span, -span.z * per_span};
    for (int i = 0; i < AMB_LANES; i++) {
        triple a = corner_in(lanes, 0, i, cell, from), b = corner_in(lanes, 1, i, cell, from),
               c = corner_in(lanes, 2, i, cell, from);
        triple slid = advance(a, span, most(least(inner(a, back), 0), -1));
        triple way =
            nearest_to_origin(slid, minus(advance(b, span, most(least(inner(b, back), 0), -1)), slid),
                              minus(advance(c, span, most(least(inner(c, back), 0), -1)), slid));
        float per_length = 1 / sqrtf(inner(way, way) + tiny);
        float ahead = least(least(inner(way, a), inner(way, b)), inner(way, c));
        clearances->gap[i] = (ahead - most(inner(way, span), 0)) * per_length;
        clearances->approach[i] = most(inner(way, move), 0) * per_length;
    }
}

static uint32_t portable_screen(const amb_coarse_boxes *restrict boxes, const amb_coarse_box *restrict box) {
    const uint64_t gathers_low_bits = 0x0102040810204080U; /* of eight bytes, into the highest */
    uint8_t meets[AMB_SCREEN_LANES];
    for (int i = 0; i < AMB_SCREEN_LANES; i++)
        meets[i] = (boxes->low[0][i] <= box->high[0]) & (boxes->high[0][i] >= box->low[0]) &
                   (boxes->low[1][i] <= box->high[1]) & (boxes->high[1][i] >= box->low[1]) &
                   (boxes->low[2][i] <= box->high[2]) & (boxes->high[2][i] >= box->low[2]);
    uint32_t lanes = 0;
    for (int first = 0; first < AMB_SCREEN_LANES; first += 8) {
        const uint8_t *some = meets + first;
        uint64_t bytes = some[0] | (uint64_t)some[1] << 8 | (uint64_t)some[2] << 16 |
                         (uint64_t)some[3] << 24 | (uint64_t)some[4] << 32 | (uint64_t)some[5] << 40 |
                         (uint64_t)some[6] << 48 | (uint64_t)some[7] << 56;
        lanes |= (uint32_t)(bytes * gathers_low_bits >> 56) << first;
    }
    return lanes;
}

static unsigned portable_measure(const amb_packed_triangle *const triangles[AMB_LANES],
                                 const amb_kernel_query *query, amb_clearances *clearances) {
    corner_lanes lanes;
    for (int i = 0; i < AMB_LANES; i++)
        for (int part = 0; part < 9; part++) lanes.cells[part][i] = triangles[i]->corners[part / 3][part % 3];
    measure(&lanes, query, clearances);
    unsigned passed = 0;
    for (unsigned i = 0; i < AMB_LANES; i++)
        passed |= (unsigned)!(clearances->gap[i] - clearances->approach[i] > query->reach) << i;
    return passed;
}

amb_kernels amb_portable_kernels(void) { return (amb_kernels){portable_screen, portable_measure}; }

#if defined(__GNUC__) && (defined(__x86_64__) || defined(__i386__))

#include <immintrin.h>

#define AVX2 __attribute__((target("avx2")))

AVX2 static uint32_t avx2_screen(const amb_coarse_boxes *boxes, const amb_coarse_box *box) {
    __m256i apart = _mm256_setzero_si256();
    for (int axis = 0; axis < 3; axis++) {
        __m256i low = _mm256_loadu_si256((const void *)boxes->low[axis]),
                high = _mm256_loadu_si256((const void *)boxes->high[axis]);
        apart = _mm256_or_si256(apart, _mm256_cmpgt_epi8(low, _mm256_set1_epi8(box->high[axis])));
        apart = _mm256_or_si256(apart, _mm256_cmpgt_epi8(_mm256_set1_epi8(box->low[axis]), high));
    }
    return ~(uint32_t)_mm256_movemask_epi8(apart);
}

/* Turns four words of each triangle into four rows of lanes. */
AVX2 LANE_FUNCTION void transpose(const amb_packed_triangle *const triangles[AMB_LANES], int quarter,
                                  __m256i rows[4]) {
    __m256i words[4];
    for (int i = 0; i < 4; i++) {
        const __m128i *near = (const void *)triangles[i], *far = (const void *)triangles[i + 4];
        words[i] = _mm256_inserti128_si256(_mm256_castsi128_si256(_mm_loadu_si128(near + quarter)),
                                           _mm_loadu_si128(far + quarter), 1);
    }
    __m256i early = _mm256_unpacklo_epi32(words[0], words[1]),
            late = _mm256_unpacklo_epi32(words[2], words[3]);
    rows[0] = _mm256_unpacklo_epi64(early, late);
    rows[1] = _mm256_unpackhi_epi64(early, late);
    early = _mm256_unpackhi_epi32(words[0], words[1]);
    late = _mm256_unpackhi_epi32(words[2], words[3]);
    rows[2] = _mm256_unpacklo_epi64(early, late);
    rows[3] = _mm256_unpackhi_epi64(early, late);
}

_Static_assert(sizeof(amb_packed_triangle) == 3 * sizeof(__m128i), "a triangle is read as three vectors");

AVX2 static unsigned avx2_measure(const amb_packed_triangle *const triangles[AMB_LANES],
                                  const amb_kernel_query *query, amb_clearances *clearances) {
    __m256i rows[12];
    transpose(triangles, 0, rows);
    transpose(triangles, 1, rows + 4);
    transpose(triangles, 2, rows + 8);
    corner_lanes lanes;
    for (int part = 0; part < 9; part++) _mm256_storeu_si256((void *)lanes.cells[part], rows[part]);
    measure(&lanes, query, clearances);
    __m256 closest = _mm256_sub_ps(_mm256_loadu_ps(clearances->gap), _mm256_loadu_ps(clearances->approach));
    return (unsigned)_mm256_movemask_ps(_mm256_cmp_ps(closest, _mm256_set1_ps(query->reach), _CMP_NGT_UQ));
}

amb_kernels amb_fastest_kernels(void) {
    return __builtin_cpu_supports("avx2") ? (amb_kernels){avx2_screen, avx2_measure} : amb_portable_kernels();
}

#else

amb_kernels amb_fastest_kernels(void) { return amb_portable_kernels(); }

#endif
