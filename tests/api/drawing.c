/* Debug drawing, with its lines sorted by where they lie. */
#include "tests/support/fixture.h"

typedef struct tally {
    amble_vec3 feet, edge;
    int lines, on_capsule, on_zone_rim, at_top, normals, probes;
} tally;

static double from_axis(amble_vec3 feet, amble_vec3 point) {
    return apart(point, plus(feet, xyz(0, 0, fmin(fmax(point.z - feet.z, RADIUS), HEIGHT - RADIUS))));
}

static void sort_line(void *user, amble_vec3 from, amble_vec3 to, amble_vec3 colour) {
    const double exact = 1e-4;
    tally *seen = user;
    seen->lines++;
    CHECK_VEC(colour, xyz(0.5, 0.5, 0.5), sqrt(0.75) + exact);
    if (fabs(from_axis(seen->feet, from) - RADIUS) < exact &&
        fabs(from_axis(seen->feet, to) - RADIUS) < exact) {
        double rim = seen->feet.z + RADIUS * (1 - cos_deg(45));
        seen->on_capsule++;
        seen->on_zone_rim += fabs(from.z - rim) < exact && fabs(to.z - rim) < exact;
        seen->at_top += fabs(to.z - seen->feet.z - HEIGHT) < exact;
        return;
    }
    seen->normals += apart(from, seen->edge) < TOUCH;
    seen->probes +=
        from.x > seen->edge.x + TOUCH && from.z > seen->edge.z && to.z < seen->edge.z && from.x == to.x;
}

static tally draw(actor who, amble_vec3 edge) {
    tally seen = {.feet = feet_of(who), .edge = edge};
    CHECK_OK(amble_world_debug_draw(who.world, sort_line, &seen));
    return seen;
}

static void a_climber_shows_its_capsule_zone_normals_and_probe(amble_mode mode) {
    fixture f = open_on_floor(60, false);
    const amble_vec3 edge = {0, 0, 0.35};
    add_block(&f, xyz(0, -5, 0), xyz(5, 5, edge.z));
    actor who = spawn_settled(&f, mode, xyz(-1.26, 0, 0), NULL);
    tally standing = draw(who, edge);
    CHECK(standing.on_capsule > 40 && standing.on_zone_rim >= 8 && standing.at_top > 0);
    CHECK(standing.normals == 0 && standing.probes == 0);
    walk(who, 1, 0);
    run_for(&f, 1);
    tally climbing = draw(who, edge);
    CHECK_EQUAL(climbing.on_capsule, standing.on_capsule);
    CHECK_EQUAL(climbing.normals, 3); /* the contact's, and both faces' */
    CHECK_EQUAL(climbing.probes, 1);
    CHECK_OK(amble_character_set_enabled(f.world, who.id, false));
    CHECK_EQUAL(draw(who, edge).lines, 0);
    CHECK_REFUSED(amble_world_debug_draw(f.world, NULL, NULL), AMBLE_INVALID_ARGUMENT, "draw");
    close_fixture(&f);
}

const test_case drawing_tests[] = {
    IN_BOTH_MODES(a_climber_shows_its_capsule_zone_normals_and_probe),
    END_OF_TESTS,
};
