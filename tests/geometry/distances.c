/* Exact distances from the capsule's axis. */

#include "tests/geometry/reference.h"

/* Ties are broken by a millionth of the axis, which may move an answer by a few times that. */
static const double exact = 1e-5;
static const double clear = 1e-3; /* nearer than this, a normal is not well defined */
static const double far_reach = 100;

/* The point is on the shape, the axis is `distance` along the normal from it, and no corner is in front. */
static void check_witness(const amb_nearest *nearest, const amb_segment *axis, distance_function *distance,
                          const void *shape, const vec *corners, int corner_count) {
    CHECK_NEAR(norm(nearest->normal), 1, exact);
    if (nearest->distance < clear) return;
    CHECK_NEAR(distance(shape, nearest->point), 0, exact);
    CHECK_NEAR(distance_to_segment(axis, plus(nearest->point, times(nearest->normal, nearest->distance))), 0,
               exact);
    for (int i = 0; i < corner_count; i++)
        CHECK_RANGE(inner(nearest->normal, minus(corners[i], nearest->point)), -INFINITY,
                    exact / nearest->distance);
}

static void distance_to_a_segment(void) {
    uint64_t seed = 1;
    for (int round = 0; round < 4000; round++) {
        set_case("round %d", round);
        amb_segment axis = random_segment(&seed, round), other = random_segment(&seed, round);
        amb_nearest nearest;
        amb_nearest_on_segment(&axis, &other, &nearest);
        CHECK_NEAR(nearest.distance, least_distance(&axis, distance_to_segment, &other), exact);
        check_witness(&nearest, &axis, distance_to_segment, &other, (vec[]){other.from, point_at(&other, 1)},
                      2);
    }
}

static void distance_to_a_plane(void) {
    uint64_t seed = 2;
    for (int round = 0; round < 1000; round++) {
        set_case("round %d", round);
        amb_segment axis = random_segment(&seed, round);
        amb_plane plane = {round % 2 ? unit(random_vec(&seed, 1)) : xyz(0, 0, 1), 0.25};
        amb_nearest nearest;
        amb_nearest_on_plane(&axis, plane, &nearest);
        double lower_end = fmin(inner(plane.normal, axis.from), inner(plane.normal, point_at(&axis, 1)));
        CHECK_NEAR(nearest.distance, lower_end - plane.offset, exact);
        CHECK_NEAR(inner(plane.normal, nearest.point), plane.offset, exact);
        CHECK_VEC(nearest.normal, plane.normal, 0);
    }
}

static void distance_to_a_triangle(void) {
    uint64_t seed = 3;
    int pierced = 0;
    for (int round = 0; round < 8000; round++) {
        set_case("round %d", round);
        vec corners[3];
        random_triangle(&seed, round, corners);
        amb_segment axis = random_segment(&seed, round);
        double expected = least_distance(&axis, distance_to_triangle, corners);
        amb_nearest nearest, unused;
        if (!CHECK(amb_nearest_on_triangle(&axis, corners, expected + clear, &nearest))) continue;
        CHECK_NEAR(fmax(nearest.distance, 0), expected, exact);
        check_witness(&nearest, &axis, distance_to_triangle, corners, corners, 3);
        if (expected > 2 * clear) CHECK(!amb_nearest_on_triangle(&axis, corners, expected - clear, &unused));
        if (!nearest.pierced) continue;
        pierced++;
        vec front = unit(outer(minus(corners[1], corners[0]), minus(corners[2], corners[0])));
        CHECK_VEC(nearest.normal, front, exact);
        CHECK_NEAR(nearest.distance + inner(front, corners[0]),
                   fmin(inner(front, axis.from), inner(front, point_at(&axis, 1))), exact);
    }
    CHECK(pierced > 50);
}

/* In an overlap, moving the axis by the depth along the normal must free it. */
static void check_solid(const amb_nearest *nearest, const amb_segment *axis, const polytope *solid,
                        double expected) {
    CHECK_NEAR(fmax(nearest->distance, 0), fmax(expected, 0), 10 * exact);
    check_witness(nearest, axis, distance_to_polytope, solid, solid->corners, solid->corner_count);
    if (expected > -clear) return;
    amb_segment freed = {plus(axis->from, times(nearest->normal, -nearest->distance)), axis->span};
    CHECK_RANGE(nearest->distance, -INFINITY, expected + exact);
    CHECK_RANGE(least_distance(&freed, distance_to_polytope, solid), -exact, INFINITY);
}

static void distance_to_a_box(void) {
    uint64_t seed = 4;
    int aligned = 0;
    for (int round = 0; round < 1500; round++) {
        set_case("round %d", round);
        amb_oriented_box box = random_box(&seed, round);
        polytope solid = polytope_of_box(&box);
        amb_hull hull = hull_of(&solid);
        amb_segment axis = random_segment(&seed, round);
        double expected = least_distance(&axis, distance_to_polytope, &solid),
               reach = fmax(expected, 0) + clear;
        amb_nearest nearest;
        if (CHECK(amb_nearest_on_box(&axis, &box, reach, &nearest)))
            check_solid(&nearest, &axis, &solid, expected);
        if (expected > 2 * clear) CHECK(!amb_nearest_on_box(&axis, &box, expected - clear, &nearest));
        set_case("round %d, as aligned", round);
        amb_nearest sooner;
        if (box.pose.x.x == 1 && CHECK(amb_nearest_on_box(&axis, &box, reach, &nearest)) &&
            CHECK(amb_nearest_on_aligned_box(&axis, &box, reach, &sooner))) {
            CHECK_VEC(sooner.point, nearest.point, 0);
            CHECK_VEC(sooner.normal, nearest.normal, 0);
            CHECK(sooner.distance == nearest.distance && sooner.flat == nearest.flat);
            aligned++;
        }
        set_case("round %d, as a hull", round);
        if (CHECK(amb_nearest_on_hull(&axis, &hull, reach, &nearest)))
            check_solid(&nearest, &axis, &solid, expected);
    }
    CHECK(aligned >= 750);
}

static void distance_to_a_hull(void) {
    uint64_t seed = 5;
    for (int round = 0; round < 1500; round++) {
        set_case("round %d", round);
        polytope solid = random_polytope(&seed);
        amb_hull hull = hull_of(&solid);
        amb_segment axis = random_segment(&seed, round);
        double expected = least_distance(&axis, distance_to_polytope, &solid);
        amb_nearest nearest;
        if (CHECK(amb_nearest_on_hull(&axis, &hull, fmax(expected, 0) + clear, &nearest)))
            check_solid(&nearest, &axis, &solid, expected);
        if (expected > 2 * clear) CHECK(!amb_nearest_on_hull(&axis, &hull, expected - clear, &nearest));
    }
}

static void axis_beside_a_step_finds_its_top_edge(void) {
    const amb_segment axis = {{-1.5, 0, 0.25}, {0, 0, 1.5}};
    const amb_oriented_box step = {{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}}, {1, 1, 0.5}};
    const vec riser[3] = {{-1, -1, 0.5}, {-1, 1, 0.5}, {-1, 0, -1}};
    polytope solid = polytope_of_box(&step);
    amb_hull hull = hull_of(&solid);
    amb_nearest nearest;
    if (CHECK(amb_nearest_on_box(&axis, &step, far_reach, &nearest)))
        CHECK_VEC(nearest.point, xyz(-1, 0, 0.5), exact);
    if (CHECK(amb_nearest_on_hull(&axis, &hull, 1, &nearest)))
        CHECK_VEC(nearest.point, xyz(-1, 0, 0.5), exact);
    if (CHECK(amb_nearest_on_triangle(&axis, riser, far_reach, &nearest)))
        CHECK_VEC(nearest.point, xyz(-1, 0, 0.5), exact);
}

const test_case distance_tests[] = {
    ONCE(distance_to_a_segment),
    ONCE(distance_to_a_plane),
    ONCE(distance_to_a_triangle),
    ONCE(distance_to_a_box),
    ONCE(distance_to_a_hull),
    ONCE(axis_beside_a_step_finds_its_top_edge),
    END_OF_TESTS,
};
