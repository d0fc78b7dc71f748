/* The vector kernels that choose triangles. */
#include "controller/geometry/kernel.h"
#include "tests/geometry/reference.h"

#include <string.h>

static const double cell = 1.0 / (1 << 22), single_precision = 1e-5;

/* Rounds the corners to the grid, too. */
static amb_packed_triangle pack(vec corners[3]) {
    amb_packed_triangle packed = {0};
    for (int i = 0; i < 3; i++) {
        double *parts[3] = {&corners[i].x, &corners[i].y, &corners[i].z};
        for (int axis = 0; axis < 3; axis++) {
            packed.corners[i][axis] = (int32_t)lround(*parts[axis] / cell);
            *parts[axis] = packed.corners[i][axis] * cell;
        }
    }
    return packed;
}

static amb_kernel_query query_for(const amb_segment *axis, vec move, double reach) {
    return (amb_kernel_query){{(float)axis->from.x, (float)axis->from.y, (float)axis->from.z},
                              {(float)axis->span.x, (float)axis->span.y, (float)axis->span.z},
                              {(float)move.x, (float)move.y, (float)move.z},
                              (float)cell,
                              (float)reach};
}

/* By both kernels, which must agree bit for bit. */
static unsigned measure(vec corners[AMB_LANES][3], amb_kernel_query query, amb_clearances *clearances) {
    amb_packed_triangle packed[AMB_LANES];
    const amb_packed_triangle *lanes[AMB_LANES];
    for (int lane = 0; lane < AMB_LANES; lane++) {
        packed[lane] = pack(corners[lane]);
        lanes[lane] = &packed[lane];
    }
    amb_clearances fastest;
    unsigned passed = amb_portable_kernels().measure(lanes, &query, clearances);
    CHECK_EQUAL(amb_fastest_kernels().measure(lanes, &query, &fastest), passed);
    uint32_t bits[2][2 * AMB_LANES];
    memcpy(bits[0], clearances, sizeof bits[0]);
    memcpy(bits[1], &fastest, sizeof bits[1]);
    for (int i = 0; i < 2 * AMB_LANES; i++) CHECK_EQUAL(bits[1][i], bits[0][i]);
    return passed;
}

static void no_triangle_is_nearer_than_its_clearance(void) {
    const double reach = 0.5;
    uint64_t seed = 6;
    int beyond_reach = 0, held_back = 0;
    for (int round = 0; round < 500; round++) {
        set_case("round %d", round);
        vec corners[AMB_LANES][3];
        for (int lane = 0; lane < AMB_LANES; lane++) random_triangle(&seed, round + 2 * lane, corners[lane]);
        const amb_segment axis = random_segment(&seed, round);
        const vec move = round % 3 ? random_vec(&seed, 0.5) : xyz(0, 0, 0);
        amb_clearances clearances;
        unsigned passed = measure(corners, query_for(&axis, move, reach), &clearances);
        for (int lane = 0; lane < AMB_LANES; lane++) {
            double least = INFINITY;
            SWEEP(share, 0, 0.5, 1) {
                const amb_segment moved = {plus(axis.from, times(move, share)), axis.span};
                double distance = least_distance(&moved, distance_to_triangle, corners[lane]);
                CHECK_RANGE(clearances.gap[lane] - share * clearances.approach[lane], -INFINITY,
                            distance + single_precision);
                least = fmin(least, distance);
            }
            if (least < reach - single_precision) CHECK(passed >> lane & 1U);
            beyond_reach += least > reach;
            held_back += !(passed >> lane & 1U);
        }
    }
    CHECK_RANGE(held_back, beyond_reach / 2.0, beyond_reach);
}

static void clearance_is_the_distance_for_triangles_underfoot(void) {
    uint64_t seed = 7;
    for (int round = 0; round < 300; round++) {
        set_case("round %d", round);
        vec corners[AMB_LANES][3];
        for (int lane = 0; lane < AMB_LANES; lane++)
            for (int i = 0; i < 3; i++)
                corners[lane][i] =
                    plus(random_vec(&seed, 0.2), xyz(cos_deg(120 * i) + lane / 4.0, sin_deg(120 * i), -0.5));
        const amb_segment axis = {random_vec(&seed, 0.2), {0, 0, 1.2}};
        amb_clearances clearances;
        measure(corners, query_for(&axis, xyz(0, 0, 0), 1), &clearances);
        for (int lane = 0; lane < AMB_LANES; lane++)
            CHECK_NEAR(clearances.gap[lane], least_distance(&axis, distance_to_triangle, corners[lane]),
                       1e-4);
    }
}

/* Few values, so that boxes often just touch, and the extremes among them. */
static void draw_range(uint64_t *seed, int8_t *low, int8_t *high) {
    const int8_t values[] = {INT8_MIN, -1, 0, 1, 90, INT8_MAX};
    int first = (int)random_in(seed, 0, 5.99);
    *low = values[first];
    *high = values[(int)random_in(seed, first, 5.99)];
}

static void screens_pass_exactly_the_boxes_that_meet(void) {
    uint64_t seed = 8;
    for (int round = 0; round < 500; round++) {
        set_case("round %d", round);
        amb_coarse_boxes boxes;
        amb_coarse_box box;
        uint32_t expected = UINT32_MAX;
        for (int axis = 0; axis < 3; axis++) {
            draw_range(&seed, &box.low[axis], &box.high[axis]);
            for (int lane = 0; lane < AMB_SCREEN_LANES; lane++) {
                draw_range(&seed, &boxes.low[axis][lane], &boxes.high[axis][lane]);
                if (boxes.low[axis][lane] > box.high[axis] || boxes.high[axis][lane] < box.low[axis])
                    expected &= ~(1U << lane);
            }
        }
        CHECK_EQUAL(amb_portable_kernels().screen(&boxes, &box), expected);
        CHECK_EQUAL(amb_fastest_kernels().screen(&boxes, &box), expected);
    }
}

const test_case kernel_tests[] = {
    ONCE(no_triangle_is_nearer_than_its_clearance),
    ONCE(clearance_is_the_distance_for_triangles_underfoot),
    ONCE(screens_pass_exactly_the_boxes_that_meet),
    END_OF_TESTS,
};
