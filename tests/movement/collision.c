/* Sliding, corners, seams, tunnelling and overlaps. */
#include "tests/support/fixture.h"

static void add_sheet(const fixture *f, amble_vec3 centre, amble_vec3 across, amble_vec3 along) {
    const amble_vec3 corners[] = {times(plus(across, along), -1), minus(across, along), plus(across, along),
                                  minus(along, across)};
    add_static(f, mesh_shape(f, corners, 4, (const uint32_t[]){0, 1, 2, 0, 2, 3}, 2), centre, no_turn());
}

static void a_wall_keeps_the_speed_along_it(amble_mode mode) {
    SWEEP(mesh, 0, 1) SWEEP(heading, 0, 5, 45, 85) SWEEP(speed, 1, 15) SWEEP(rate, 30, 240) {
        set_case("mesh %g, heading %g, %g m/s, %g Hz", mesh, heading, speed, rate);
        fixture f = open_on_floor(rate, mesh != 0);
        for (int i = -1; i < 16; i++) add_block(&f, xyz(nose() + 0.05, i, 0), xyz(1, i + 1, 3));
        actor who = spawn_settled(&f, mode, xyz(0, 0, 0), NULL);
        walk(who, speed * cos_deg(heading), speed * sin_deg(heading));
        run_for(&f, 1);
        CHECK_VEC(feet_of(who), xyz(0.05, speed * sin_deg(heading), 0), 2 * TOUCH);
        CHECK_VEC(state_of(who).velocity, xyz(0, speed * sin_deg(heading), 0), 1e-3 * speed);
        close_fixture(&f);
    }
}

static void a_corner_holds_without_jitter(amble_mode mode) {
    SWEEP(opening, 10, 45, 90, 150) SWEEP(speed, 2, 20) SWEEP(rate, 30, 240) SWEEP(aim, 0, 4) {
        set_case("opening %g, %g m/s, %g Hz, aim %g", opening, speed, rate, aim);
        fixture f = open_on_floor(rate, false);
        SWEEP(side, -1, 1) {
            amble_vec3 half = xyz(-5 * cos_deg(opening / 2), 5 * side * sin_deg(opening / 2), 0);
            add_sheet(&f, half, half, xyz(0, 0, 4));
        }
        double stop =
            -extent_along(xyz(sin_deg(opening / 2), cos_deg(opening / 2), 0)) / sin_deg(opening / 2);
        actor who = spawn_settled(&f, mode, xyz(stop - 1, 0.05, 0), NULL);
        walk(who, speed * cos_deg(aim), speed * sin_deg(aim));
        run_for(&f, 1.5);
        amble_vec3 rest = feet_of(who);
        CHECK_VEC(rest, xyz(stop, 0, 0), TOUCH / sin_deg(opening / 2));
        EACH_TICK(&f, 0.5) CHECK_VEC(feet_of(who), rest, 1e-4);
        CHECK_VEC(state_of(who).velocity, xyz(0, 0, 0), 1e-2);
        walk(who, -1, 0);
        run_for(&f, 1);
        CHECK_NEAR(feet_of(who).x, rest.x - 1, TOUCH);
        close_fixture(&f);
    }
}

static void a_gap_just_too_narrow_or_low_is_shut(amble_mode mode) {
    SWEEP(mesh, 0, 1)
    SWEEP(low, 0, 1) SWEEP(spare, -0.05, -0.002, 0.01) SWEEP(speed, 1, 8, 60) SWEEP(depth, 0.01, 1) {
        set_case("mesh %g, low %g, spare %g, %g m/s, depth %g", mesh, low, spare, speed, depth);
        fixture f = open_on_floor(60, mesh != 0);
        if (low != 0) {
            add_block(&f, xyz(0, -5, tallness() + spare), xyz(depth, 5, 4));
        } else {
            add_block(&f, xyz(0, RADIUS + spare / 2, 0), xyz(depth, 5, 4));
            add_block(&f, xyz(0, -5, 0), xyz(depth, -RADIUS - spare / 2, 4));
        }
        /* Nothing guides a flat front into a gap. */
        actor who = spawn_settled(&f, mode, xyz(-0.77, subject_shape() == AMBLE_BOX ? 0 : 0.03, 0), NULL);
        walk(who, speed, 0);
        EACH_TICK(&f, 0.5 + 2.5 / speed) CHECK_NEAR(feet_of(who).z, 0, TOUCH);
        CHECK_EQUAL(feet_of(who).x > 0, spare > 0);
        close_fixture(&f);
    }
}

static void seams_between_tiles_are_not_felt(amble_mode mode) {
    SWEEP(mesh, 0, 1) SWEEP(heading, 0, 33, 45) SWEEP(speed, 1, 9) {
        set_case("mesh %g, heading %g, %g m/s", mesh, heading, speed);
        fixture f = open_fixture(60, NULL);
        f.mesh_blocks = mesh != 0;
        for (int x = -1; x < 4; x++)
            for (int y = -1; y < 3; y++) add_block(&f, xyz(x, y, -1), xyz(x + 1, y + 1, 0));
        actor who = spawn_settled(&f, mode, xyz(0, 0, 0), NULL);
        amble_vec3 velocity = xyz(speed * cos_deg(heading), speed * sin_deg(heading), 0), last = feet_of(who);
        walk(who, velocity.x, velocity.y);
        EACH_TICK(&f, 3 / speed) {
            amble_state state = state_of(who);
            CHECK_VEC(minus(state.position, last), times(velocity, f.tick), 2e-4);
            CHECK_VEC(state.velocity, velocity, 1e-3 * speed);
            CHECK_VEC(state.ground.normal, xyz(0, 0, 1), 1e-3);
            CHECK(!state.ground.on_edge);
            last = state.position;
        }
        close_fixture(&f);
    }
}

static void nothing_tunnels_through_a_sheet(amble_mode mode) {
    SWEEP(speed, 10, 300, 1e4, 1e7) SWEEP(rate, 10, 60) SWEEP(front, -1, 1) SWEEP(airborne, 0, 1) {
        set_case("%g m/s, %g Hz, front %g, airborne %g", speed, rate, front, airborne);
        fixture f = open_fixture(rate, NULL);
        add_sheet(&f, xyz(0, 0, 0), xyz(50 * front, 0, 0), xyz(0, 50, 0));
        add_sheet(&f, xyz(5, 0, 0), xyz(0, 50 * front, 0), xyz(0, 0, 50));
        actor who = spawn_settled(&f, mode, xyz(0, 0, 6 * airborne), NULL);
        if (airborne != 0) CHECK_OK(amble_character_launch(f.world, who.id, xyz(0, 0, -speed)));
        walk(who, speed, 0);
        run_for(&f, 1);
        CHECK_VEC(feet_of(who), xyz(5 - nose(), 0, 0), 2 * TOUCH);
        close_fixture(&f);
    }
}

static void a_thin_post_stops_a_fast_walker(amble_mode mode) {
    SWEEP(speed, 5, 50, 500) SWEEP(start, -3, -3.04, -3.11) {
        set_case("%g m/s from %g", speed, start);
        fixture f = open_on_floor(60, false);
        add_block(&f, xyz(0, -0.001, 0), xyz(0.002, 0.001, 3));
        actor who = spawn_settled(&f, mode, xyz(start, 0, 0), NULL);
        walk(who, speed, 0);
        run_for(&f, 1);
        CHECK_VEC(feet_of(who), xyz(-nose(), 0, 0), 2 * TOUCH);
        close_fixture(&f);
    }
}

/* At a depth of 0.3 the axis lies exactly in the wall's face. */
static void an_overlap_is_left_along_the_normal_with_no_speed(amble_mode mode) {
    SWEEP(hull, 0, 1) SWEEP(depth, 0.01, 0.29, 0.3, 0.5, 1) {
        set_case("hull %g, depth %g", hull, depth);
        fixture f = open_on_floor(60, false);
        if (hull != 0)
            add_prism(&f, (const double[][2]){{0, -9}, {9, -9}, {9, 9}, {0, 9}}, 4);
        else
            add_block(&f, xyz(0, -20, -9), xyz(9, 20, 9));
        actor who = spawn(f.world, mode, xyz(depth - nose(), 0, 0), NULL);
        EACH_TICK(&f, 0.5) CHECK_VEC(state_of(who).velocity, xyz(0, 0, 0), 1e-6);
        CHECK_VEC(feet_of(who), xyz(-nose(), 0, 0), TOUCH);
        close_fixture(&f);
    }
}

static void a_sunken_capsule_rises_and_does_not_hop(amble_mode mode) {
    SWEEP(mesh, 0, 1) SWEEP(depth, 0.05, tallness() / 6, 0.39 * tallness()) {
        set_case("mesh %g, depth %g", mesh, depth);
        fixture f = open_fixture(60, NULL);
        f.mesh_blocks = mesh != 0;
        add_block(&f, xyz(-9, -9, -9), xyz(9, 9, 0));
        actor who = spawn(f.world, mode, xyz(1, 1.1, -depth), NULL);
        EACH_TICK(&f, 0.5) CHECK_RANGE(feet_of(who).z, -depth, TOUCH);
        CHECK_VEC(feet_of(who), xyz(1, 1.1, 0), TOUCH);
        CHECK(is_grounded(who));
        close_fixture(&f);
    }
}

static void a_pierced_triangle_pushes_to_the_side_of_the_shoulders(amble_mode mode) {
    SWEEP(front, -1, 1) SWEEP(feet, -0.5, -1.3, -1.4) {
        set_case("front %g, feet %g", front, feet);
        fixture f = open_fixture(60, NULL);
        CHECK_OK(amble_sim_set_gravity(f.sim, xyz(0, 0, 0)));
        add_sheet(&f, xyz(0, 0, 0), xyz(9 * front, 0, 0), xyz(0, 9, 0));
        actor who = spawn_settled(&f, mode, xyz(3, 0, feet), NULL);
        CHECK_VEC(feet_of(who), xyz(3, 0, feet > -1.35 ? 0 : -HEIGHT), TOUCH);
        close_fixture(&f);
    }
}

static void a_pierced_triangle_pushes_to_the_side_the_character_was_on(amble_mode mode) {
    fixture f = open_on_floor(60, false);
    actor who = spawn_settled(&f, mode, xyz(3, 0, 0), NULL);
    add_sheet(&f, xyz(0, 0, 0.5), xyz(-9, 0, 0), xyz(0, 9, 0));
    run_for(&f, 0.25);
    CHECK_VEC(feet_of(who), xyz(3, 0, 0.5), TOUCH);
    close_fixture(&f);
}

static void a_ceiling_ends_a_jump(amble_mode mode) {
    fixture f = open_on_floor(60, false);
    amble_object ceiling = add_block(&f, xyz(-9, -9, tallness() + 0.3), xyz(9, 9, 3));
    actor who = spawn_settled(&f, mode, xyz(0, 0, 0), NULL);
    walk(who, 2, 0);
    queue_jump(who, 8);
    /* 0.04 s up, then 0.25 s for a drop of 0.3 m from rest. */
    EACH_TICK(&f, 20.0 / 60) CHECK_RANGE(feet_of(who).z, 0, 0.3);
    CHECK(is_grounded(who));
    CHECK_NEAR(feet_of(who).x, 2 * 20.0 / 60, TOUCH);
    amble_event hit;
    CHECK_EQUAL(drain_events(f.world, AMBLE_EVENT_HIT_HEAD, &hit), 1);
    CHECK_EQUAL(hit.object, ceiling);
    CHECK_NEAR(hit.value, sqrt(64 - 2 * GRAVITY * 0.3), GRAVITY * f.tick);
    close_fixture(&f);
}

static void far_from_the_origin_a_walk_is_as_exact(amble_mode mode) {
    SWEEP(far, 1e3, 1e5) {
        set_case("at %g", far);
        fixture f = open_fixture(60, NULL);
        add_block(&f, xyz(far - 8, far - 8, -1), xyz(far + 8, far + 8, 0));
        add_block(&f, xyz(far + 1, far - 8, 0), xyz(far + 8, far + 8, 0.25));
        actor who = spawn_settled(&f, mode, xyz(far, far, 0), NULL);
        walk(who, 0.5, 0.01);
        EACH_TICK(&f, 4) CHECK(is_grounded(who));
        CHECK_VEC(feet_of(who), xyz(far + 2, far + 0.04, 0.25), 0.01);
        close_fixture(&f);
    }
}

static void recovery_does_not_depend_on_winding(amble_mode mode) {
    SWEEP(front, -1, 1) SWEEP(queries, 0, 1) SWEEP(level, -1.2, -0.7, -0.4, 1.55, 1.65) {
        set_case("front %g, bullet_queries %g, feet at %g", front, queries, level);
        amble_world_def def = amble_default_world_def();
        def.bullet_queries = queries != 0;
        fixture f = open_fixture(60, &def);
        add_sheet(&f, xyz(0, 0, 0), xyz(9 * front, 0, 0), xyz(0, 9, 0));
        add_sheet(&f, xyz(0, 0, 3), xyz(9 * front, 0, 0), xyz(0, 9, 0));
        actor who = spawn(f.world, mode, xyz(1, 3, level), NULL);
        run_for(&f, 1);
        CHECK_VEC(feet_of(who), xyz(1, 3, 0), TOUCH);
        close_fixture(&f);
    }
}

static void a_landing_against_a_wall_reports_no_speed_into_it(amble_mode mode) {
    for (int i = 0; i < 50; i++) {
        set_case("drop %d", i);
        fixture f = open_on_floor(240, false);
        add_block(&f, xyz(nose() + 0.002, -5, 0), xyz(1, 5, 3));
        const actor who = spawn(f.world, mode, xyz(0, 0, 0.02 + 0.0003 * i), NULL);
        walk(who, 3, 0);
        EACH_TICK(&f, 0.15) CHECK_NEAR(state_of(who).velocity.x, 0, 0.1);
        CHECK(is_grounded(who));
        close_fixture(&f);
    }
}

const test_case collision_tests[] = {
    IN_BOTH_MODES(a_landing_against_a_wall_reports_no_speed_into_it),
    IN_BOTH_MODES(a_wall_keeps_the_speed_along_it),
    IN_BOTH_MODES(a_corner_holds_without_jitter),
    IN_BOTH_MODES(a_gap_just_too_narrow_or_low_is_shut),
    IN_BOTH_MODES(seams_between_tiles_are_not_felt),
    IN_BOTH_MODES(nothing_tunnels_through_a_sheet),
    IN_BOTH_MODES(a_thin_post_stops_a_fast_walker),
    IN_BOTH_MODES(an_overlap_is_left_along_the_normal_with_no_speed),
    IN_BOTH_MODES(a_sunken_capsule_rises_and_does_not_hop),
    IN_BOTH_MODES_FOR(UPRIGHT_SHAPES, a_pierced_triangle_pushes_to_the_side_of_the_shoulders),
    IN_BOTH_MODES_FOR(UPRIGHT_SHAPES, a_pierced_triangle_pushes_to_the_side_the_character_was_on),
    IN_BOTH_MODES(a_ceiling_ends_a_jump),
    IN_BOTH_MODES(far_from_the_origin_a_walk_is_as_exact),
    IN_BOTH_MODES_FOR(UPRIGHT_SHAPES, recovery_does_not_depend_on_winding),
    END_OF_TESTS,
};
