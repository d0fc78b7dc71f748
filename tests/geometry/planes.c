/* Projection onto half-spaces, against trying every face, crease and corner. */
#include "controller/geometry/planes.h"
#include "tests/geometry/reference.h"

static const double exact = 1e-6;

static double worst_violation(const amb_planes *planes, vec point) {
    double worst = 0;
    for (int i = 0; i < planes->count; i++)
        worst = fmax(worst, planes->faces[i].offset - inner(planes->faces[i].normal, point));
    return worst;
}

static void consider(const amb_planes *planes, vec wanted, vec candidate, double *least) {
    if (worst_violation(planes, candidate) < exact / 1000) *least = fmin(*least, apart(candidate, wanted));
}

/* By Cramer's rule. */
static void consider_corner(const amb_planes *planes, vec wanted, amb_plane a, amb_plane b, amb_plane c,
                            double *least) {
    double volume = inner(a.normal, outer(b.normal, c.normal));
    if (fabs(volume) < exact * exact) return;
    vec sum =
        plus(plus(times(outer(b.normal, c.normal), a.offset), times(outer(c.normal, a.normal), b.offset)),
             times(outer(a.normal, b.normal), c.offset));
    consider(planes, wanted, times(sum, 1 / volume), least);
}

/* Infinite where no point satisfies them all. */
static double least_correction(const amb_planes *planes, vec wanted) {
    const amb_plane *faces = planes->faces;
    double least = INFINITY;
    consider(planes, wanted, wanted, &least);
    for (int i = 0; i < planes->count; i++) {
        consider(planes, wanted,
                 plus(wanted, times(faces[i].normal, faces[i].offset - inner(faces[i].normal, wanted))),
                 &least);
        for (int j = 0; j < i; j++) {
            vec crease = outer(faces[i].normal, faces[j].normal);
            consider_corner(planes, wanted, faces[i], faces[j], (amb_plane){crease, inner(crease, wanted)},
                            &least);
            for (int k = 0; k < j; k++) consider_corner(planes, wanted, faces[i], faces[j], faces[k], &least);
        }
    }
    return least;
}

static amb_planes random_planes(uint64_t *seed, int round) {
    amb_planes planes = {0};
    for (int left = 1 + round % 7; left > 0; left--) {
        vec direction = random_point(seed, round, 0.7);
        double offset = random_point(seed, round, 1).x - 0.5;
        if (norm(direction) > 0) amb_add_plane(&planes, unit(direction), offset);
    }
    return planes;
}

static void projection_is_the_nearest_allowed_point(void) {
    uint64_t seed = 21;
    int impossible = 0;
    for (int round = 0; round < 20000; round++) {
        set_case("round %d", round);
        amb_planes planes = random_planes(&seed, round);
        vec wanted = random_point(&seed, round, 2), nearest;
        double expected = least_correction(&planes, wanted);
        impossible += isinf(expected) != 0;
        if (!CHECK_EQUAL(amb_project(&planes, wanted, &nearest), !isinf(expected)) || isinf(expected))
            continue;
        CHECK_NEAR(apart(nearest, wanted), expected, exact * (1 + expected));
        CHECK_NEAR(worst_violation(&planes, nearest), 0, exact);
    }
    CHECK(impossible > 100);
}

static void sliding_never_goes_deeper_or_further_than_allowed(void) {
    const double allowance = 0.1;
    uint64_t seed = 22;
    for (int round = 0; round < 20000; round++) {
        set_case("round %d", round);
        amb_planes planes = random_planes(&seed, round);
        vec wanted = random_point(&seed, round, 2), slid = amb_slide(&planes, wanted, allowance);
        CHECK_RANGE(norm(slid), 0, norm(wanted) + allowance + exact);
        for (int i = 0; i < planes.count; i++) planes.faces[i].offset = fmin(planes.faces[i].offset, 0);
        CHECK_NEAR(worst_violation(&planes, slid), 0, exact);
    }
}

const test_case plane_tests[] = {
    ONCE(projection_is_the_nearest_allowed_point),
    ONCE(sliding_never_goes_deeper_or_further_than_allowed),
    END_OF_TESTS,
};
