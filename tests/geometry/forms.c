/* Forms against every kind of piece. A parting plane bounds a distance from below and a point on the piece
 * bounds it from above, so where the two agree they prove the answer without a second search. */
#include "controller/geometry/form.h"
#include "tests/geometry/reference.h"

enum { rounds = 4000, samples_along_edge = 8, directions_tried = 40 };

static const double exact = 1e-5, clear = 2e-3, far = 100;

/* The hull of some corners, each with a disc about it that is square to `axis`. */
typedef struct body {
    vec corners[MAX_CORNERS], axis;
    double radii[MAX_CORNERS];
    int count;
} body;

typedef struct placed {
    amb_form form;
    vec position;
} placed;

static placed random_form(uint64_t *seed, int round, amble_character_shape shape, vec up) {
    const vec size = plus(absolute(random_point(seed, round, 1)), xyz(0.25, 0.25, 0.25));
    const amb_figure figure = {.shape = shape,
                               .length = shape >= AMBLE_BOX ? 2 * size.x : 0,
                               .facing = square_to(round % 4 ? random_vec(seed, 1) : xyz(1, 0, 0), up)};
    return (placed){amb_make_form(&figure, NULL, size.y, 2 * size.y + size.z, up),
                    random_point(seed, round, 2)};
}

static vec random_up(uint64_t *seed, int round) {
    return round % 4 == 3 ? unit(random_vec(seed, 1)) : xyz(0, 0, 1);
}

static placed random_flat_form(uint64_t *seed, int round) {
    return random_form(seed, round, round / 4 % 2 ? AMBLE_BOX : AMBLE_CYLINDER, random_up(seed, round));
}

static body body_of_corners(const vec *corners, int count) {
    body made = {.count = count};
    for (int i = 0; i < count; i++) made.corners[i] = corners[i];
    return made;
}

static body body_of_form(const placed *mover) {
    const amb_form *form = &mover->form;
    const bool round = form->shape == AMBLE_CYLINDER;
    body made = {.axis = form->pose.z, .count = round ? 2 : 8};
    for (int i = 0; i < made.count; i++) {
        const vec local = xyz(round ? 0 : form->half.x * (i & 4 ? 1 : -1),
                              round ? 0 : form->half.y * (i & 2 ? 1 : -1), form->half.z * (i & 1 ? 1 : -1));
        made.corners[i] = plus(mover->position, point_to_world(&form->pose, local));
        made.radii[i] = round ? form->half.y : 0;
    }
    return made;
}

static double furthest_of(const body *solid, vec direction) {
    double most = -INFINITY;
    for (int i = 0; i < solid->count; i++)
        most = fmax(most, inner(direction, solid->corners[i]) +
                              solid->radii[i] * norm(outer(direction, solid->axis)));
    return most;
}

static double gap_between(const body *mover, const body *piece, vec normal) {
    return -furthest_of(mover, negate(normal)) - furthest_of(piece, normal);
}

static double distance_to_form(const void *shape, vec point) {
    const placed *mover = shape;
    const vec local = point_to_local(&mover->form.pose, minus(point, mover->position)),
              half = mover->form.half;
    const vec out = mover->form.shape == AMBLE_CYLINDER
                        ? xyz(hypot(local.x, local.y) - half.y, 0, fabs(local.z) - half.z)
                        : minus(absolute(local), half);
    return norm(highest(out, xyz(0, 0, 0)));
}

static void check_parting(const placed *mover, const body *piece, const amb_nearest *nearest) {
    const body own = body_of_form(mover);
    CHECK_NEAR(norm(nearest->normal), 1, exact);
    CHECK_NEAR(gap_between(&own, piece, nearest->normal), nearest->distance, exact);
    if (nearest->distance > 0) {
        CHECK_NEAR(distance_to_form(mover, nearest->point), nearest->distance, clear);
        return;
    }
    /* No axis of the form is a shorter way out, and no direction at all parts the two. */
    const vec axes[] = {mover->form.pose.x, mover->form.pose.y, mover->form.pose.z};
    for (int i = 0; i < 6; i++)
        CHECK(gap_between(&own, piece, i < 3 ? axes[i] : negate(axes[i - 3])) <= nearest->distance + exact);
    uint64_t seed = 7;
    for (int i = 0; i < directions_tried; i++)
        CHECK(gap_between(&own, piece, unit(random_vec(&seed, 1))) <= exact);
}

static void check_highest(const placed *mover, const body *piece, const amb_nearest *nearest) {
    if (nearest->distance <= 0) return;
    for (int pair = 0; pair < piece->count * piece->count; pair++) {
        for (int i = 0; i < samples_along_edge; i++) {
            const vec point = mix(piece->corners[pair / piece->count], piece->corners[pair % piece->count],
                                  (double)i / samples_along_edge);
            if (distance_to_form(mover, point) < nearest->distance + exact * exact)
                CHECK(inner(minus(point, nearest->point), mover->form.pose.z) < clear);
        }
    }
}

static void check_piece(const placed *mover, const body *piece, const amb_nearest *nearest,
                        double point_off_piece) {
    check_parting(mover, piece, nearest);
    check_highest(mover, piece, nearest);
    if (nearest->distance > 0) CHECK(point_off_piece < clear);
}

static void forms_against_triangles(void) {
    uint64_t seed = 61;
    for (int round = 0; round < 4 * rounds; round++) {
        set_case("round %d", round);
        const placed mover = random_flat_form(&seed, round);
        vec corners[3];
        random_triangle(&seed, round, corners);
        const body piece = body_of_corners(corners, 3);
        amb_nearest nearest, limited;
        if (!CHECK(amb_form_to_triangle(&mover.form, mover.position, corners, far, &nearest))) continue;
        check_piece(&mover, &piece, &nearest, distance_to_triangle(corners, nearest.point));
        if (nearest.distance <= clear) continue;
        CHECK(amb_form_to_triangle(&mover.form, mover.position, corners, nearest.distance + clear, &limited));
        CHECK(
            !amb_form_to_triangle(&mover.form, mover.position, corners, nearest.distance - clear, &limited));
    }
}

static void forms_against_boxes(void) {
    uint64_t seed = 62;
    for (int round = 0; round < rounds; round++) {
        set_case("round %d", round);
        const placed mover = random_flat_form(&seed, round);
        const amb_oriented_box box = random_box(&seed, round);
        const polytope solid = polytope_of_box(&box);
        const body piece = body_of_corners(solid.corners, solid.corner_count);
        amb_nearest nearest;
        if (CHECK(amb_form_to_box(&mover.form, mover.position, &box, far, &nearest)))
            check_piece(&mover, &piece, &nearest, distance_to_polytope(&solid, nearest.point));
    }
}

static void forms_against_hulls(void) {
    uint64_t seed = 63;
    for (int round = 0; round < rounds; round++) {
        set_case("round %d", round);
        const placed mover = random_flat_form(&seed, round);
        const polytope solid = random_polytope(&seed);
        const amb_hull hull = hull_of(&solid);
        const body piece = body_of_corners(solid.corners, solid.corner_count);
        amb_nearest nearest;
        if (CHECK(amb_form_to_hull(&mover.form, mover.position, &hull, far, &nearest)))
            check_piece(&mover, &piece, &nearest, distance_to_polytope(&solid, nearest.point));
    }
}

static void forms_against_capsules(void) {
    uint64_t seed = 64;
    for (int round = 0; round < rounds; round++) {
        set_case("round %d", round);
        const placed mover = random_flat_form(&seed, round);
        const amb_segment core = random_segment(&seed, round);
        const amb_convex convex = amb_segment_as_convex(&core);
        const body piece = {.corners = {core.from, point_at(&core, 1)}, .count = 2};
        amb_nearest nearest;
        if (CHECK(amb_form_to_convex(&mover.form, mover.position, &convex, far, &nearest)))
            check_piece(&mover, &piece, &nearest, distance_to_segment(&core, nearest.point));
    }
}

static void forms_against_frusta(void) {
    uint64_t seed = 65;
    for (int round = 0; round < rounds; round++) {
        set_case("round %d", round);
        const placed mover = random_flat_form(&seed, round);
        const vec size = plus(absolute(random_point(&seed, round, 1)), xyz(0.25, 0.25, 0));
        const amb_frustum frustum = {random_point(&seed, round, 1), random_up(&seed, round), size.x, size.y,
                                     round % 3 ? size.y : 0};
        const amb_convex convex = amb_frustum_as_convex(&frustum, mover.position);
        const body piece = {{frustum.base, along(frustum.base, frustum.axis, frustum.height)},
                            frustum.axis,
                            {frustum.base_radius, frustum.top_radius},
                            2};
        amb_nearest nearest;
        if (CHECK(amb_form_to_convex(&mover.form, mover.position, &convex, far, &nearest)))
            check_parting(&mover, &piece, &nearest);
    }
}

static void forms_against_each_other(void) {
    static const amble_character_shape shapes[] = {AMBLE_CAPSULE, AMBLE_CYLINDER, AMBLE_BOX,
                                                   AMBLE_LYING_CAPSULE};
    uint64_t seed = 66;
    for (int round = 0; round < 2 * rounds; round++) {
        set_case("round %d", round);
        const vec up = random_up(&seed, round);
        const placed mover = random_form(&seed, round, shapes[round / 4 % 4], up),
                     other = random_form(&seed, round, shapes[round / 16 % 4], up);
        const body piece = body_of_form(&other);
        amb_nearest nearest;
        amb_form_to_form(&mover.form, mover.position, &other.form, other.position, &nearest);
        check_parting(&mover, &piece, &nearest);
        if (nearest.distance > 0) CHECK(distance_to_form(&other, nearest.point) < clear);
    }
}

const test_case form_tests[] = {
    ONCE(forms_against_triangles),
    ONCE(forms_against_boxes),
    ONCE(forms_against_hulls),
    ONCE(forms_against_capsules),
    ONCE(forms_against_frusta),
    ONCE(forms_against_each_other),
    END_OF_TESTS,
};
