/* What is ground, and what the report says of it. */
#include "tests/support/fixture.h"

static const amble_vec3 up = {0, 0, 1};
static const double normal_error = 1e-3;

/* The point is on a plane through the origin, and under the uphill end of the foot if the plane slopes. */
static void check_touches(const amble_state *state, amble_vec3 normal) {
    const amble_vec3 offset = minus(state->ground.point, state->position);
    CHECK_NEAR(inner(state->ground.point, normal), 0, TOUCH);
    CHECK_NEAR(offset.x, -roundness() * normal.x + (normal.x < 0 ? toe() : 0),
               TOUCH + (normal.x < 0 ? 0 : toe()));
    CHECK_NEAR(offset.y, 0, TOUCH);
}

static void report_on_a_slope(amble_mode mode) {
    SWEEP(mesh, 0, 1) SWEEP(degrees, 0, 20, 44) {
        set_case("mesh %g, %g degrees", mesh, degrees);
        fixture f = open_fixture(60, NULL);
        f.mesh_blocks = mesh != 0;
        amble_object slope = add_slope(&f, degrees);
        actor who = spawn_settled(&f, mode, plus(feet_on_slope(degrees, 1), xyz(0, 0, 0.05)), NULL);
        CHECK_VEC(feet_of(who), feet_on_slope(degrees, 1), TOUCH);
        amble_vec3 normal = xyz(-sin_deg(degrees), 0, cos_deg(degrees));
        walk(who, 2, 2);
        EACH_TICK(&f, 0.5) {
            amble_state state = state_of(who);
            amble_ground ground = state.ground;
            CHECK(ground.state == AMBLE_WALKABLE && ground.found && !ground.on_edge);
            CHECK(!state.gravity_on && state.can_jump);
            CHECK_EQUAL(ground.object, slope);
            CHECK_NEAR(ground.distance, 0, 0);
            CHECK_NEAR(ground.overhang, 0, 0);
            check_touches(&state, normal);
            CHECK_VEC(ground.normal, normal, normal_error);
            CHECK_VEC(ground.near_normal, normal, normal_error);
            CHECK_VEC(ground.far_normal, normal, normal_error);
            CHECK_VEC(ground.velocity, xyz(0, 0, 0), 0);
        }
        close_fixture(&f);
    }
}

static void report_in_the_air_reaches_the_ground_range(amble_mode mode) {
    SWEEP(range, 0.5, 2) {
        set_case("range %g", range);
        fixture f = open_fixture(60, NULL);
        amble_object floor = add_floor(&f);
        amble_settings settings = amble_default_settings(1);
        settings.ground_range = range;
        actor who = spawn(f.world, mode, xyz(1, 2, 3), &settings);
        EACH_TICK(&f, 0.75) {
            amble_state state = state_of(who);
            CHECK(state.ground.state == AMBLE_AIR && state.gravity_on && !state.can_jump);
            if (fabs(state.position.z - range) < TOUCH) continue;
            CHECK_EQUAL(state.ground.found, state.position.z < range);
            CHECK_EQUAL(state.ground.object, state.ground.found ? floor : 0);
            CHECK_NEAR(state.ground.distance, state.ground.found ? state.position.z : 0, TOUCH);
            CHECK_VEC(state.ground.point, state.ground.found ? xyz(1, 2, 0) : xyz(0, 0, 0),
                      TOUCH + (is_lying() ? toe() : 0));
        }
        close_fixture(&f);
    }
}

/* The ground zone's rim is 0.3 sin 45 = 0.212 from the axis. */
static void a_ledge_holds_only_within_the_ground_zone(amble_mode mode) {
    SWEEP(mesh, 0, 1) SWEEP(overhang, 0.05, 0.15, 0.205, 0.225, 0.29) {
        set_case("mesh %g, overhang %g", mesh, overhang);
        fixture f = open_on_floor(60, mesh != 0);
        amble_object ledge = add_block(&f, xyz(-5, -5, 0), xyz(0, 5, 2));
        double rise = sqrt(RADIUS * RADIUS - overhang * overhang);
        amble_vec3 resting = xyz(toe() + overhang, 0, 2 + rise - RADIUS);
        actor who = spawn(f.world, mode, plus(resting, xyz(0, 0, 0.01)), NULL);
        run_for(&f, 2);
        amble_ground ground = state_of(who).ground;
        CHECK_EQUAL(ground.state, AMBLE_WALKABLE);
        if (overhang < RADIUS * sin_deg(45)) {
            CHECK_VEC(feet_of(who), resting, TOUCH);
            CHECK(ground.on_edge && ground.object == ledge);
            CHECK_VEC(ground.point, xyz(0, 0, 2), TOUCH);
            CHECK_VEC(ground.normal, unit(xyz(overhang, 0, rise)), 0.01);
            CHECK_VEC(ground.near_normal, xyz(1, 0, 0), normal_error);
            CHECK_VEC(ground.far_normal, up, normal_error);
            CHECK_NEAR(ground.overhang, is_lying() ? 0 : overhang, TOUCH);
        } else {
            CHECK_NEAR(feet_of(who).z, 0, TOUCH);
        }
        close_fixture(&f);
    }
}

static void the_edge_of_a_step_is_ground_outside_the_zone(amble_mode mode) {
    SWEEP(mesh, 0, 1) SWEEP(height, 0.15, 0.28, 0.39) {
        set_case("mesh %g, height %g", mesh, height);
        fixture f = open_on_floor(60, mesh != 0);
        amble_object step = add_block(&f, xyz(0, -5, 0), xyz(5, 5, height));
        actor who = spawn_settled(&f, mode, xyz(-0.5 - toe(), 0, 0), NULL);
        walk(who, 0.5, 0);
        int outside_zone = 0;
        EACH_TICK(&f, 1.5) {
            amble_state state = state_of(who);
            CHECK_EQUAL(state.ground.state, AMBLE_WALKABLE);
            if (state.position.z < 2 * TOUCH || state.position.x > -0.02 - toe()) continue;
            outside_zone += state.ground.normal.z < cos_deg(45);
            CHECK(state.ground.on_edge && state.ground.object == step);
            CHECK_VEC(state.ground.point, xyz(0, 0, height), TOUCH);
            CHECK_VEC(state.ground.near_normal, xyz(-1, 0, 0), normal_error);
            CHECK_VEC(state.ground.far_normal, up, normal_error);
        }
        CHECK(outside_zone > 0);
        close_fixture(&f);
    }
}

static void a_crest_reports_both_its_slopes(amble_mode mode) {
    SWEEP(mesh, 0, 1) {
        set_case("mesh %g", mesh);
        fixture f = open_on_floor(60, mesh != 0);
        add_prism(&f, (const double[][2]){{-2, 0}, {4, 0}, {0, 1}}, 3);
        amble_ground ground = state_of(spawn_settled(&f, mode, xyz(-0.05 - toe(), 0, 1.02), NULL)).ground;
        CHECK(ground.state == AMBLE_WALKABLE && ground.on_edge);
        CHECK_VEC(ground.point, xyz(0, 0, 1), TOUCH);
        CHECK_VEC(ground.near_normal, unit(xyz(-1, 0, 2)), normal_error);
        CHECK_VEC(ground.far_normal, unit(xyz(1, 0, 4)), normal_error);
        close_fixture(&f);
    }
}

static void a_leaning_wall_does_not_hide_the_floor(amble_mode mode) {
    SWEEP(mesh, 0, 1) SWEEP(degrees, 60, 85, 89, 95, 120) {
        set_case("mesh %g, %g degrees", mesh, degrees);
        fixture f = open_fixture(60, NULL);
        f.mesh_blocks = mesh != 0;
        amble_object floor = add_floor(&f);
        add_prism(&f, (const double[][2]){{2, 0}, {8, 0}, {2 + 4 / tan_deg(degrees), 4}}, 3);
        actor who = spawn_settled(&f, mode, xyz(0, 0, 0), NULL);
        walk(who, 4, 1);
        EACH_TICK(&f, 2) {
            amble_state state = state_of(who);
            CHECK(state.ground.state == AMBLE_WALKABLE && state.ground.object == floor);
            CHECK_VEC(state.ground.normal, up, normal_error);
            CHECK_NEAR(state.position.z, 0, TOUCH);
        }
        const double reach = extent_along(xyz(sin_deg(degrees), 0, -cos_deg(degrees)));
        CHECK_VEC(feet_of(who), xyz(2 - reach / sin_deg(degrees), 2, 0), 2 * TOUCH);
        close_fixture(&f);
    }
}

static void two_steep_faces_hold_the_capsule_up(amble_mode mode) {
    SWEEP(mesh, 0, 1) SWEEP(degrees, 50, 65, 80) {
        set_case("mesh %g, %g degrees", mesh, degrees);
        fixture f = open_fixture(60, NULL);
        f.mesh_blocks = mesh != 0;
        double run = 6 / tan_deg(degrees);
        add_prism(&f, (const double[][2]){{0, 0}, {run, 0}, {run, 6}}, 3);
        add_prism(&f, (const double[][2]){{-run, 0}, {0, 0}, {-run, 6}}, 3);
        actor who = spawn(f.world, mode, xyz(0.2, 0, 3.5), NULL);
        run_for(&f, 2);
        CHECK_VEC(feet_of(who), feet_on_slope(degrees, 0), TOUCH / cos_deg(degrees));
        walk(who, 0, 2);
        EACH_TICK(&f, 1) CHECK(is_grounded(who) && state_of(who).can_jump);
        CHECK_NEAR(feet_of(who).y, 2, 0.01);
        close_fixture(&f);
    }
}

static void report_names_the_child_and_the_triangle(amble_mode mode) {
    fixture f = open_fixture(60, NULL);
    const amble_vec3 square[] = {{0, -2, 0}, {4, -2, 0}, {4, 2, 0}, {0, 2, 0}};
    const amble_shape_child children[] = {
        {box_shape(&f, xyz(4, 4, 1)), xyz(-2, 0, -0.5), no_turn()},
        {mesh_shape(&f, square, 4, (const uint32_t[]){0, 1, 2, 0, 2, 3}, 2), xyz(0, 0, 0), no_turn()}};
    amble_shape_def def = amble_default_shape_def(AMBLE_SHAPE_COMPOUND);
    def.children = children;
    def.child_count = COUNT_OF(children);
    add_static(&f, make_shape(&f, &def), xyz(0, 0, 0), no_turn());
    actor who = spawn_settled(&f, mode, xyz(-3, 0, 0), NULL);
    walk(who, 2, 0);
    const amble_sub_shape expected[] = {{0, -1, -1}, {1, 0, 1}, {1, 0, 0}};
    for (size_t i = 0; i < COUNT_OF(expected); i++) {
        run_for(&f, 1);
        amble_sub_shape found = state_of(who).ground.sub_shape;
        CHECK_EQUAL(found.child, expected[i].child);
        CHECK_EQUAL(found.part, expected[i].part);
        CHECK_EQUAL(found.triangle, expected[i].triangle);
    }
    close_fixture(&f);
}

static void a_flat_foot_is_still_on_a_tilted_drum(amble_mode mode) {
    uint64_t seed = 7;
    for (int round = 0; round < 60; round++) {
        set_case("round %d", round);
        fixture f = open_on_floor(60, false);
        amble_vec3 spot = plus(random_vec(&seed, 0.5), xyz(0, 0, 1.6));
        add_static(&f, round_shape(&f, AMBLE_SHAPE_CYLINDER, 0.35, 1.3), xyz(0, 0, 0.25), random_turn(&seed));
        amble_settings settings = amble_default_settings(1);
        settings.flat_foot = true;
        actor who = spawn(f.world, mode, spot, &settings);
        run_for(&f, 2);
        amble_vec3 rest = feet_of(who);
        EACH_TICK(&f, 0.25) CHECK_VEC(feet_of(who), rest, 1e-9);
        close_fixture(&f);
    }
}

/* A round foot first dips round the edge, and a flat base goes on level. Neither dives. */
static void a_run_off_a_ledge_begins_a_free_fall(amble_mode mode) {
    SWEEP(rate, 30, 240) SWEEP(speed, 2, 8) SWEEP(edge, 0.7, 0.73, 0.76) {
        set_case("%g Hz, %g m/s, edge at %g", rate, speed, edge);
        fixture f = open_on_floor(rate, false);
        add_block(&f, xyz(-9, -9, 0), xyz(edge, 9, 3));
        const actor who = spawn_settled(&f, mode, xyz(0, 0, 3), NULL);
        walk(who, speed, 0);
        for (int left = ticks_in(&f, 2); left > 0 && is_grounded(who); left--) run_tick(&f);
        CHECK(!is_grounded(who));
        CHECK_RANGE(state_of(who).velocity.z, -1.01 * GRAVITY / rate, 0);
        close_fixture(&f);
    }
}

const test_case ground_tests[] = {
    IN_BOTH_MODES(report_on_a_slope),
    IN_BOTH_MODES(report_in_the_air_reaches_the_ground_range),
    IN_BOTH_MODES_FOR(ROUND_FEET, a_ledge_holds_only_within_the_ground_zone),
    IN_BOTH_MODES_FOR(ROUND_FEET, the_edge_of_a_step_is_ground_outside_the_zone),
    IN_BOTH_MODES_FOR(ROUND_FEET, a_crest_reports_both_its_slopes),
    IN_BOTH_MODES(a_leaning_wall_does_not_hide_the_floor),
    IN_BOTH_MODES(two_steep_faces_hold_the_capsule_up),
    IN_BOTH_MODES(report_names_the_child_and_the_triangle),
    IN_BOTH_MODES(a_flat_foot_is_still_on_a_tilted_drum),
    IN_BOTH_MODES(a_run_off_a_ledge_begins_a_free_fall),
    END_OF_TESTS,
};
