/* Cylinders, cones, and shapes that are known by a support function. */
#include "controller/geometry/convex.h"
#include "tests/geometry/reference.h"

static const double exact = 1e-5, clear = 1e-3;
static const amb_pose unmoved = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}};

static amb_frustum random_frustum(uint64_t *seed, int round) {
    vec axis = round % 2 ? unit(random_vec(seed, 1)) : round % 4 ? xyz(1, 0, 0) : xyz(0, 0, 1);
    vec size = plus(absolute(random_point(seed, round, 1)), xyz(0.25, 0.25, 0));
    return (amb_frustum){random_point(seed, round, 1), axis, size.x, size.y, round % 3 ? size.y : 0};
}

/* To the outline's edges, in the plane through the point and the axis; zero inside. */
static double distance_to_frustum(const void *shape, vec point) {
    const amb_frustum *frustum = shape;
    vec offset = minus(point, frustum->base);
    vec flat = xyz(norm(outer(offset, frustum->axis)), inner(offset, frustum->axis), 0);
    const vec outline[4] = {{0, 0, 0},
                            {frustum->base_radius, 0, 0},
                            {frustum->top_radius, frustum->height, 0},
                            {0, frustum->height, 0}};
    double share = flat.y / frustum->height, nearest = INFINITY;
    if (share >= 0 && share <= 1 && flat.x <= mix(outline[1], outline[2], share).x) return 0;
    for (int i = 0; i < 3; i++)
        nearest =
            fmin(nearest,
                 distance_to_segment(&(amb_segment){outline[i], minus(outline[i + 1], outline[i])}, flat));
    return nearest;
}

static vec furthest_on_frustum(const void *shape, vec direction) {
    const amb_frustum *frustum = shape;
    vec outward = square_to(direction, frustum->axis),
        low = along(frustum->base, outward, frustum->base_radius);
    vec high = along(along(frustum->base, frustum->axis, frustum->height), outward, frustum->top_radius);
    return inner(direction, minus(high, low)) > 0 ? high : low;
}

static vec in_single_precision(vec a) { return xyz((float)a.x, (float)a.y, (float)a.z); }

static vec roughly_furthest_on_frustum(const void *shape, vec direction) {
    return in_single_precision(furthest_on_frustum(shape, in_single_precision(direction)));
}

static vec furthest_corner(const void *shape, vec direction) {
    const polytope *solid = shape;
    vec best = solid->corners[0];
    for (int i = 1; i < solid->corner_count; i++)
        if (inner(direction, minus(solid->corners[i], best)) > 0) best = solid->corners[i];
    return best;
}

/* Apart or not, the distance is the gap between the two along the normal. */
static void check_answer(const amb_nearest *nearest, const amb_segment *axis, const amb_convex *convex,
                         distance_function *distance) {
    double expected = least_distance(axis, distance, convex->shape);
    vec normal = nearest->normal;
    CHECK_NEAR(norm(normal), 1, exact);
    CHECK_NEAR(fmax(nearest->distance, 0), fmax(expected, 0), expected > clear ? exact : clear);
    CHECK_NEAR(fmin(inner(normal, axis->from), inner(normal, point_at(axis, 1))) -
                   inner(normal, convex->support(convex->shape, normal)),
               nearest->distance, clear + (expected > clear ? exact / expected : 0));
    if (expected > clear) CHECK_NEAR(distance(convex->shape, nearest->point), 0, clear);
}

static void distance_to_a_cylinder_or_a_cone(void) {
    uint64_t seed = 41;
    for (int round = 0; round < 6000; round++) {
        set_case("round %d", round);
        const amb_frustum frustum = random_frustum(&seed, round);
        const amb_segment axis = random_segment(&seed, round);
        amb_convex convex = {furthest_on_frustum, &frustum, unmoved, 0};
        amb_nearest nearest;
        if (CHECK(amb_nearest_on_frustum(&axis, &frustum, 100, &nearest)))
            check_answer(&nearest, &axis, &convex, distance_to_frustum);
        set_case("round %d, by a noisy support function", round);
        convex.support = roughly_furthest_on_frustum;
        if (CHECK(amb_nearest_on_convex(&axis, &convex, 100, &nearest)))
            check_answer(&nearest, &axis, &convex, distance_to_frustum);
        if (nearest.distance > 2 * clear)
            CHECK(!amb_nearest_on_convex(&axis, &convex, nearest.distance - clear, &nearest));
    }
}

static void distance_to_corners(void) {
    uint64_t seed = 42;
    for (int round = 0; round < 1500; round++) {
        set_case("round %d", round);
        const amb_oriented_box box = random_box(&seed, round);
        const polytope solid = round % 4 == 3 ? random_polytope(&seed) : polytope_of_box(&box);
        const amb_segment axis = random_segment(&seed, round);
        const amb_convex convex = {furthest_corner, &solid, unmoved, 0};
        amb_nearest nearest;
        if (CHECK(amb_nearest_on_convex(&axis, &convex, 100, &nearest)))
            check_answer(&nearest, &axis, &convex, distance_to_polytope);
    }
}

static void distance_between_two_discs(void) {
    const amb_frustum disc = {{0, 0, 0}, {0, 0, 1}, 0.5, 2, 2};
    SWEEP(gap, -0.2, 0, 0.01, 3) SWEEP(upward, 0, 1) {
        set_case("gap %g, upward %g", gap, upward);
        amb_convex shape = {furthest_on_frustum, &disc, unmoved, 0}, mover = shape;
        vec way = upward != 0 ? xyz(0, 0, 1) : xyz(0.6, 0.8, 0);
        mover.pose.origin = upward != 0 ? xyz(1, 0.3, 0.5 + gap) : times(way, 4 + gap);
        amb_nearest nearest;
        CHECK(amb_nearest_between(&mover, &shape, 100, &nearest));
        CHECK_NEAR(nearest.distance, gap, clear);
        CHECK_VEC(nearest.normal, way, 0.02);
    }
}

static void axis_beside_a_drum_finds_its_top_edge(void) {
    const amb_segment axis = {{-1.5, 0, 0.25}, {0, 0, 1.5}};
    const amb_frustum drum = {{0, 0, -1}, {0, 0, 1}, 1.5, 1, 1};
    const amb_convex convex = {roughly_furthest_on_frustum, &drum, unmoved, 0};
    amb_nearest nearest;
    if (CHECK(amb_nearest_on_frustum(&axis, &drum, 1, &nearest)))
        CHECK_VEC(nearest.point, xyz(-1, 0, 0.5), exact);
    if (CHECK(amb_nearest_on_convex(&axis, &convex, 1, &nearest)))
        CHECK_VEC(nearest.point, xyz(-1, 0, 0.5), clear);
}

static void check_ray(bool met, const amb_ray_hit *hit, const amb_segment *ray, const amb_frustum *frustum,
                      double margin) {
    double least = least_distance(ray, distance_to_frustum, frustum),
           start = distance_to_frustum(frustum, ray->from);
    if (fabs(start - margin) < clear && margin > 0) return;
    if (start <= margin || least > margin + clear) CHECK(!met || start < clear);
    if (start > margin + clear && least < margin - clear) CHECK(met);
    if (!met) return;
    vec point = point_at(ray, hit->share);
    CHECK_NEAR(distance_to_frustum(frustum, point), margin, exact);
    CHECK_NEAR(inner(hit->normal, minus(point, furthest_on_frustum(frustum, hit->normal))), margin, exact);
    CHECK(inner(hit->normal, ray->span) < 0);
}

static void rays_meet_cylinders_and_cones(void) {
    uint64_t seed = 43;
    int hits = 0;
    for (int round = 0; round < 6000; round++) {
        set_case("round %d", round);
        const amb_frustum frustum = random_frustum(&seed, round);
        const amb_segment ray = random_segment(&seed, round);
        const amb_convex convex = {roughly_furthest_on_frustum, &frustum, unmoved, round % 5 ? 0.04 : 0};
        amb_ray_hit hit = {.share = 1};
        bool met = amb_cast_at_convex(&convex, ray.from, point_at(&ray, 1), &hit.share, &hit.normal);
        check_ray(met, &hit, &ray, &frustum, convex.margin);
        hits += met;
        hit.share = 1;
        met = amb_ray_to_frustum(&ray, &frustum, convex.margin, &hit);
        if (frustum.top_radius == 0 || convex.margin == 0)
            check_ray(met, &hit, &ray, &frustum, convex.margin);
    }
    CHECK(hits > 200);
}

const test_case convex_tests[] = {
    ONCE(distance_to_a_cylinder_or_a_cone), ONCE(distance_to_corners),
    ONCE(distance_between_two_discs),       ONCE(axis_beside_a_drum_finds_its_top_edge),
    ONCE(rays_meet_cylinders_and_cones),    END_OF_TESTS,
};
