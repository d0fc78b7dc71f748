/* Riding platforms and belts, and leaving them. */
#include "tests/support/fixture.h"

typedef struct ride {
    fixture f;
    amble_object platform;
    actor who;
} ride;

/* A still platform 8 m square, with its top at the origin. */
static ride open_ride(double rate, amble_mode mode, amble_vec3 feet, const amble_settings *settings) {
    ride r = {.f = open_fixture(rate, NULL)};
    r.platform = add_mover(&r.f, xyz(0, 0, -0.25), xyz(8, 8, 0.5), xyz(0, 0, 0));
    r.who = spawn_settled(&r.f, mode, feet, settings);
    return r;
}

static void set_motion(const ride *r, amble_vec3 velocity, double spin) {
    CHECK_OK(amble_sim_set_velocity(r->f.sim, r->platform, &velocity, &(amble_vec3){0, 0, spin}));
}

static amble_vec3 feet_on_platform(const ride *r) {
    amble_body_state platform = body_state(&r->f, r->platform);
    platform.rotation.w *= -1;
    return plus(turned(platform.rotation, minus(feet_of(r->who), platform.position)), xyz(0, 0, -0.25));
}

static void a_rider_has_no_lag_through_starts_and_reversals(amble_mode mode) {
    const amble_vec3 directions[] = {{1, 0, 0}, {0, 0, 1}, {0.48, -0.64, -0.6}};
    for (size_t i = 0; i < COUNT_OF(directions); i++) {
        SWEEP(speed, 0.1, 4, 60) SWEEP(substeps, 1, 2, 7) {
            set_case("direction %zu, %g m/s, %g substeps", i, speed, substeps);
            ride r = open_ride(30, mode, xyz(1, 2, 0), NULL);
            SWEEP(sign, 1, -1, 0, 1) {
                amble_vec3 velocity = times(directions[i], sign * speed);
                set_motion(&r, velocity, 0);
                for (int frame = 0; frame < 12; frame++) {
                    CHECK_OK(amble_sim_step(r.f.sim, r.f.tick, (uint32_t)substeps));
                    amble_state state = state_of(r.who);
                    CHECK(state.ground.state == AMBLE_WALKABLE && state.ground.object == r.platform &&
                          !state.crushed);
                    CHECK_VEC(feet_on_platform(&r), xyz(1, 2, 0), TOUCH);
                    CHECK_VEC(state.ground.velocity, velocity, 0.01);
                    CHECK_VEC(state.velocity, velocity, 0.01);
                }
            }
            close_fixture(&r.f);
        }
    }
}

static void a_turntable_turns_the_heading_and_never_drifts(amble_mode mode) {
    SWEEP(spin, 20, -400) SWEEP(substeps, 1, 3) SWEEP(turns, 0, 1) {
        set_case("%g degrees a second, %g substeps, turn_with_platform %g", spin, substeps, turns);
        amble_settings settings = amble_default_settings(1);
        settings.turn_with_platform = turns != 0;
        ride r = open_ride(60, mode, xyz(3, 0, 0), &settings);
        set_motion(&r, xyz(0, 0, 0), spin);
        for (int frame = 0; frame < 600; frame++)
            CHECK_OK(amble_sim_step(r.f.sim, r.f.tick, (uint32_t)substeps));
        CHECK_VEC(feet_on_platform(&r), xyz(3, 0, 0), TOUCH);
        amble_state state = state_of(r.who);
        CHECK_VEC(state.facing, xyz(cos_deg(10 * spin * turns), sin_deg(10 * spin * turns), 0), 0.01);
        CHECK_NEAR(norm(state.velocity), 3 * fabs(to_radians(spin)), 0.03);
        close_fixture(&r.f);
    }
}

static void walking_is_relative_to_the_platform(amble_mode mode) {
    SWEEP(lift, -5, 0, 5) {
        set_case("lift %g", lift);
        ride r = open_ride(60, mode, xyz(0, 0, 0), NULL);
        set_motion(&r, xyz(7, 0, lift), 0);
        walk(r.who, -2, 3);
        EACH_TICK(&r.f, 1) CHECK(is_grounded(r.who));
        CHECK_VEC(feet_on_platform(&r), xyz(-2, 3, 0), TOUCH);
        CHECK_VEC(state_of(r.who).velocity, xyz(5, 3, lift), 0.01);
        close_fixture(&r.f);
    }
}

static void a_jump_comes_down_on_the_same_spot(amble_mode mode) {
    SWEEP(lift, -6, 0, 6) SWEEP(rate, 30, 240) {
        set_case("lift %g, %g Hz", lift, rate);
        ride r = open_ride(rate, mode, xyz(0, 0, 0), NULL);
        set_motion(&r, xyz(5, 0, lift), 0);
        run_for(&r.f, 0.2);
        queue_jump(r.who, 4);
        run_for(&r.f, 0.4);
        CHECK_VEC(feet_on_platform(&r), xyz(0, 0, 4 * 0.4 - GRAVITY * 0.08), 0.01);
        run_for(&r.f, 0.8);
        CHECK(is_grounded(r.who));
        CHECK_VEC(feet_on_platform(&r), xyz(0, 0, 0), 0.01);
        close_fixture(&r.f);
    }
}

static void momentum_is_inherited_by_its_setting(amble_mode mode) {
    SWEEP(share, 0, 0.5, 1) SWEEP(jumps, 0, 1) {
        set_case("share %g, jumps %g", share, jumps);
        amble_settings settings = amble_default_settings(1);
        settings.inherit_momentum = share;
        ride r = open_ride(60, mode, xyz(0, 3.5, 0), &settings);
        set_motion(&r, xyz(6, 0, 0), 0);
        run_for(&r.f, 0.2);
        walk(r.who, 0, 3);
        if (jumps != 0) queue_jump(r.who, 4);
        run_for(&r.f, 0.7);
        CHECK_EQUAL(state_of(r.who).ground.state, AMBLE_AIR);
        CHECK_NEAR(state_of(r.who).velocity.x, 6 * share, 0.01);
        close_fixture(&r.f);
    }
}

static void a_teleported_platform_gives_no_speed(amble_mode mode) {
    SWEEP(distance, 1, 500) SWEEP(brings, 0, 1) SWEEP(substeps, 1, 3) {
        set_case("%g m, brings riders %g, %g substeps", distance, brings, substeps);
        ride r = open_ride(60, mode, xyz(0, 0, 0), NULL);
        CHECK_OK(amble_world_object_teleported(r.f.world, r.platform, brings != 0));
        CHECK_OK(amble_sim_set_pose(r.f.sim, r.platform, xyz(distance, 0, -0.25), no_turn()));
        for (int frame = 0; frame < 5; frame++) {
            CHECK_OK(amble_sim_step(r.f.sim, r.f.tick, (uint32_t)substeps));
            CHECK_NEAR(feet_of(r.who).x, distance * brings, TOUCH);
            CHECK_NEAR(state_of(r.who).velocity.x, 0, 1e-6);
        }
        CHECK_EQUAL(is_grounded(r.who), brings != 0 || distance < 4);
        close_fixture(&r.f);
    }
}

static void an_unannounced_leap_carries_nobody(amble_mode mode) {
    ride r = open_ride(60, mode, xyz(0, 0, 0), NULL);
    CHECK_OK(amble_sim_set_pose(r.f.sim, r.platform, xyz(50, 0, -0.25), no_turn()));
    run_for(&r.f, 1);
    CHECK_VEC(feet_of(r.who), xyz(0, 0, -GRAVITY / 2), GRAVITY * r.f.tick + TOUCH);
    close_fixture(&r.f);
}

static void a_wall_wipes_a_rider_off(amble_mode mode) {
    ride r = open_ride(60, mode, xyz(0, 0, 0), NULL);
    add_block(&r.f, xyz(1, -9, 0.1), xyz(1.01, 9, 3));
    set_motion(&r, xyz(3, 1, 0), 0);
    run_for(&r.f, 1);
    CHECK_VEC(feet_of(r.who), xyz(1 - nose(), 1, 0), TOUCH);
    CHECK_VEC(state_of(r.who).velocity, xyz(0, 1, 0), 0.01);
    CHECK(!state_of(r.who).crushed);
    close_fixture(&r.f);
}

static void a_lift_picks_a_character_up_and_sets_it_down(amble_mode mode) {
    fixture f = open_on_floor(60, false);
    amble_object lift = add_mover(&f, xyz(0, 0, -0.6), xyz(2, 2, 0.2), xyz(0, 0, 2));
    actor who = spawn(f.world, mode, xyz(0, 0, 0), NULL);
    SWEEP(speed, 2, -2) {
        CHECK_OK(amble_sim_set_velocity(f.sim, lift, &(amble_vec3){0, 0, speed}, NULL));
        EACH_TICK(&f, 1) {
            CHECK_VEC(feet_of(who), xyz(0, 0, fmax(body_state(&f, lift).position.z + 0.1, 0)), TOUCH);
            CHECK(is_grounded(who) && !state_of(who).crushed);
        }
    }
    close_fixture(&f);
}

static void a_belt_carries_in_its_own_axes_and_throws_off_its_end(amble_mode mode) {
    fixture f = open_fixture(60, NULL);
    amble_object belt =
        add_static(&f, box_shape(&f, xyz(8, 8, 1)), xyz(0, 0, -0.5), turn_about(xyz(0, 0, 1), 90));
    actor who = spawn_settled(&f, mode, xyz(0, 0, 0), NULL);
    amble_surface surface = amble_default_surface();
    surface.velocity = xyz(2, 0, 0);
    CHECK_OK(amble_world_set_surface(f.world, belt, NULL, &surface));
    walk(who, 1, 0);
    run_for(&f, 1);
    CHECK_VEC(feet_of(who), xyz(1, 2, 0), 2 * f.tick + TOUCH);
    CHECK_VEC(state_of(who).ground.velocity, xyz(0, 2, 0), 1e-3);
    CHECK_VEC(state_of(who).velocity, xyz(1, 2, 0), 1e-3);
    run_for(&f, 2);
    CHECK_EQUAL(state_of(who).ground.state, AMBLE_AIR);
    CHECK_RANGE(state_of(who).velocity.y, 2 - 1e-3, 2.3);
    close_fixture(&f);
}

static void walls_that_move_the_same_way_are_no_squeeze(amble_mode mode) {
    SWEEP(rate, 20, 60) {
        set_case("%g Hz", rate);
        fixture f = open_on_floor(rate, false);
        const actor who = spawn_settled(&f, mode, xyz(0, 0, 0), NULL);
        add_mover(&f, xyz(-nose() - 0.51, 0, 2.1), xyz(1, 9, 4), xyz(5, 0, 0));
        add_mover(&f, xyz(nose() + 0.62, 0, 2.1), xyz(1, 9, 4), xyz(4.9, 0, 0));
        double pushed = -0.01;
        EACH_TICK(&f, 0.9) {
            pushed += 5 * f.tick;
            CHECK_NEAR(feet_of(who).x, pushed, TOUCH);
            CHECK(!state_of(who).crushed);
        }
        close_fixture(&f);
    }
}

const test_case platform_tests[] = {
    IN_BOTH_MODES(a_rider_has_no_lag_through_starts_and_reversals),
    IN_BOTH_MODES(a_turntable_turns_the_heading_and_never_drifts),
    IN_BOTH_MODES(walking_is_relative_to_the_platform),
    IN_BOTH_MODES(a_jump_comes_down_on_the_same_spot),
    IN_BOTH_MODES(momentum_is_inherited_by_its_setting),
    IN_BOTH_MODES(a_teleported_platform_gives_no_speed),
    IN_BOTH_MODES(an_unannounced_leap_carries_nobody),
    IN_BOTH_MODES(a_wall_wipes_a_rider_off),
    IN_BOTH_MODES(a_lift_picks_a_character_up_and_sets_it_down),
    IN_BOTH_MODES(a_belt_carries_in_its_own_axes_and_throws_off_its_end),
    IN_BOTH_MODES(walls_that_move_the_same_way_are_no_squeeze),
    END_OF_TESTS,
};
