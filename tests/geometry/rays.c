/* Rays, against a bisection on the reference's distance. */
#include "tests/geometry/reference.h"

static const double exact = 1e-6;
static const double grazing = 1e-4; /* a ray this near to missing or starting inside may go either way */

static amb_segment ray_toward_the_middle(uint64_t *seed) {
    vec from = random_vec(seed, 2.5);
    return (amb_segment){from, times(minus(random_vec(seed, 1), from), random_in(seed, 0.5, 2))};
}

/* The surface is where `distance` equals `radius`. Returns whether the ray should hit it. */
static bool check_ray(bool found, const amb_ray_hit *hit, const amb_segment *ray, distance_function *distance,
                      const void *shape, double radius) {
    double outside = 0, inside = nearest_share(ray, distance, shape);
    double start = distance(shape, ray->from) - radius,
           deepest = distance(shape, point_at(ray, inside)) - radius;
    if (fabs(start) < grazing || fabs(deepest) < grazing) return false;
    if (!CHECK_EQUAL(found, start > 0 && deepest < 0) || !found) return false;
    for (int i = 0; i < 40; i++) {
        double middle = (outside + inside) / 2;
        *(distance(shape, point_at(ray, middle)) > radius ? &outside : &inside) = middle;
    }
    CHECK_NEAR(hit->share, inside, exact);
    CHECK_NEAR(distance(shape, plus(point_at(ray, hit->share), hit->normal)), radius + 1, exact);
    return true;
}

static void ray_to_a_capsule(void) {
    uint64_t seed = 11;
    int hits = 0;
    for (int round = 0; round < 3000; round++) {
        set_case("round %d", round);
        amb_segment core = random_segment(&seed, round), ray = ray_toward_the_middle(&seed);
        double radius = random_in(&seed, 0.05, 1.5);
        amb_ray_hit hit = {.share = 1};
        bool found = amb_ray_to_capsule(&ray, &core, radius, &hit);
        hits += check_ray(found, &hit, &ray, distance_to_segment, &core, radius);
    }
    CHECK(hits > 300);
}

static void ray_to_a_box_sees_its_margin_as_sharp(void) {
    uint64_t seed = 12;
    int hits = 0;
    for (int round = 0; round < 600; round++) {
        set_case("round %d", round);
        amb_oriented_box box = random_box(&seed, round), grown = box;
        double margin = round % 3 * 0.04;
        grown.half = plus(box.half, xyz(margin, margin, margin));
        polytope solid = polytope_of_box(&grown);
        amb_segment ray = ray_toward_the_middle(&seed);
        amb_ray_hit hit = {.share = 1};
        bool found = amb_ray_to_box(&ray, &box, margin, &hit);
        hits += check_ray(found, &hit, &ray, distance_to_polytope, &solid, 0);
    }
    CHECK(hits > 200);
}

static void ray_to_a_hull(void) {
    uint64_t seed = 13;
    int hits = 0;
    for (int round = 0; round < 1000; round++) {
        set_case("round %d", round);
        polytope solid = random_polytope(&seed);
        amb_segment ray = ray_toward_the_middle(&seed);
        amb_ray_hit hit = {.share = 1};
        bool found = amb_ray_to_faces(&ray, solid.faces, solid.face_count, 0, &hit);
        hits += check_ray(found, &hit, &ray, distance_to_polytope, &solid, 0);
        hit.share *= 0.99;
        if (found) CHECK(!amb_ray_to_faces(&ray, solid.faces, solid.face_count, 0, &hit));
    }
    CHECK(hits > 100);
}

static void ray_to_a_triangle_from_either_side(void) {
    uint64_t seed = 14;
    int hits = 0;
    for (int round = 0; round < 3000; round++) {
        set_case("round %d", round);
        vec corners[3];
        for (int i = 0; i < 3; i++) corners[i] = random_vec(&seed, 2);
        amb_segment ray = ray_toward_the_middle(&seed);
        double share = nearest_share(&ray, distance_to_triangle, corners);
        double miss = distance_to_triangle(corners, point_at(&ray, share));
        if (miss > exact / 100 && miss < grazing) continue;
        amb_ray_hit hit = {.share = 1};
        if (!CHECK_EQUAL(amb_ray_to_triangle(&ray, corners, 0, &hit), miss < grazing) || miss >= grazing)
            continue;
        hits++;
        CHECK_NEAR(hit.share, share, exact);
        CHECK_NEAR(distance_to_triangle(corners, plus(point_at(&ray, share), hit.normal)), 1, exact);
        CHECK(inner(hit.normal, ray.span) < 0);
    }
    CHECK(hits > 100);
}

static void no_ray_slips_between_two_triangles(void) {
    uint64_t seed = 15;
    for (int round = 0; round < 2000; round++) {
        set_case("round %d", round);
        vec a = random_vec(&seed, 2), b = random_vec(&seed, 2), side = random_vec(&seed, 2);
        vec seam = plus(a, times(minus(b, a), random_in(&seed, 0.01, 0.99))), away = random_vec(&seed, 1);
        const vec left[3] = {a, b, plus(a, side)}, right[3] = {b, a, minus(a, side)};
        amb_segment ray = {plus(seam, away), times(away, -2)};
        amb_ray_hit hit = {.share = 1};
        CHECK(amb_ray_to_triangle(&ray, left, 0, &hit) || amb_ray_to_triangle(&ray, right, 0, &hit));
    }
}

static void no_ray_slips_between_two_boxes(void) {
    const amb_segment down_the_seam = {{1, 0, 2}, {0, 0, -2}};
    amb_ray_hit hit = {.share = 1};
    SWEEP(x, 0, 2) {
        const amb_oriented_box tile = {{{x, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}}, {1, 1, 1}};
        amb_ray_to_box(&down_the_seam, &tile, 0, &hit);
    }
    CHECK_NEAR(hit.share, 0.5, exact);
    CHECK_VEC(hit.normal, xyz(0, 0, 1), 0);
}

const test_case ray_tests[] = {
    ONCE(ray_to_a_capsule),
    ONCE(ray_to_a_box_sees_its_margin_as_sharp),
    ONCE(ray_to_a_hull),
    ONCE(ray_to_a_triangle_from_either_side),
    ONCE(no_ray_slips_between_two_triangles),
    ONCE(no_ray_slips_between_two_boxes),
    END_OF_TESTS,
};
