/* From one way of moving to another: slopes, ladders and pools, at any speed and heading. */
#include "tests/game/rig.h"

static void a_jump_on_a_slope_clears_it_and_lands_at_any_heading(amble_mode mode) {
    SWEEP(degrees, 10, 25, 40) SWEEP(heading, 0, 50, 120, 180) SWEEP(delay, 0, 0.03) AT_EACH_RATE(r) {
        add_slope(&r.f, degrees);
        enter(&r, mode, feet_on_slope(degrees, 0), NULL);
        walk(r.who, 7 * cos_deg(heading), 7 * sin_deg(heading));
        run_for(&r.f, 0.1 + delay);
        jump(&r, 4);
        double clearance = 0;
        EACH_TICK(&r.f, 2.5) {
            const amble_state state = state_of(r.who);
            clearance = fmax(clearance, state.position.z - feet_on_slope(degrees, state.position.x).z);
            CHECK_RANGE(hypot(state.velocity.x, state.velocity.y), 0, 7 + EXACT);
        }
        CHECK_RANGE(clearance, 0.18, INFINITY);
        CHECK_EQUAL(drain_events(r.f.world, AMBLE_EVENT_LANDED, NULL), 1);
        CHECK(is_grounded(r.who));
    }
}

static void a_bump_does_not_raise_a_jump(amble_mode mode) {
    AT_EACH_RATE(r) {
        stand(&r, mode, NULL);
        add_prism(&r.f, (const double[][2]){{1, 0}, {1.8, 0}, {1.4, 0.3}}, 3);
        walk(r.who, 6, 0);
        while (feet_of(r.who).z < 0.02) run_tick(&r.f);
        r.start = feet_of(r.who);
        jump(&r, 5);
        CHECK_RANGE(peak_in(&r, 1), 1.2, 25 / (2 * GRAVITY) + 0.1);
    }
}

/* A wall 4 m high at x = 1, with a ladder that reaches a little above it, and perhaps a wall beside that. */
static void add_ladder(const rig *r, bool side_wall) {
    const amble_surface ladder = medium_surface(AMBLE_LADDER);
    add_floor(&r->f);
    add_block(&r->f, xyz(1, -50, 0), xyz(99, 50, 4));
    add_volume(&r->f, xyz(0.8, -0.4, 0), xyz(1, 0.4, 4.5), &ladder);
    if (side_wall) add_block(&r->f, xyz(-9, 0.4, 0), xyz(99, 1, 9));
}

static void a_ladder_is_climbed_off_square_and_left_without_a_throw(amble_mode mode) {
    SWEEP(speed, 2, 7, 30) SWEEP(heading, -35, 0, 20) SWEEP(side_wall, 0, 1) AT_EACH_RATE(r) {
        add_ladder(&r, side_wall != 0);
        enter(&r, mode, xyz(1 - RADIUS - SKIN, 0, 0), NULL);
        walk(r.who, speed * cos_deg(heading), speed * sin_deg(heading));
        CHECK_RANGE(peak_in(&r, 0.6 + 5 / speed), 3.99, 4.3);
        CHECK(is_grounded(r.who) && feet_of(r.who).z > 4);
    }
}

static void a_ladder_is_caught_from_above_at_any_speed(amble_mode mode) {
    SWEEP(speed, 2, 6, 25) SWEEP(acceleration, 40, AMBLE_UNLIMITED) SWEEP(side_wall, 0, 1) AT_EACH_RATE(r) {
        amble_settings settings = amble_default_settings(1);
        settings.acceleration = settings.braking = acceleration;
        settings.climb_speed = 1.5;
        add_ladder(&r, side_wall != 0);
        enter(&r, mode, xyz(1.5 + speed * speed / 80, 0.09, 4), &settings);
        set_case("%g m/s, %g m/s^2, side wall %g, %g Hz", speed, acceleration, side_wall, 1 / r.f.tick);
        walk(r.who, -speed, side_wall * speed / 10);
        for (int tick = 0; tick < ticks_in(&r.f, 3) && feet_of(r.who).z > 3; tick++) run_tick(&r.f);
        CHECK_EQUAL(state_of(r.who).locomotion, AMBLE_CLIMBING);
        CHECK_RANGE(feet_of(r.who).x, 0.5, 1 - RADIUS);
        CHECK_NEAR(state_of(r.who).velocity.z, -1.5, 0.01);
    }
}

static void a_ladder_on_a_ship_is_climbed(amble_mode mode) {
    AT_EACH_RATE(r) {
        const amble_surface surface = medium_surface(AMBLE_LADDER);
        const amble_vec3 velocity = xyz(-4, 8, 0);
        add_mover(&r.f, xyz(0, 0, -0.5), xyz(20, 20, 1), velocity);
        add_mover(&r.f, xyz(11, 0, 2), xyz(20, 20, 4), velocity);
        CHECK_OK(amble_world_set_surface(
            r.f.world, add_mover(&r.f, xyz(0.9, 0, 2.25), xyz(0.2, 0.8, 4.5), velocity), NULL, &surface));
        enter(&r, mode, times(velocity, r.f.tick), NULL);
        walk(r.who, 2, 0);
        run_for(&r.f, 3.5);
        CHECK(is_grounded(r.who));
        CHECK_NEAR(feet_of(r.who).z, 4 + SKIN, 1e-3);
    }
}

static void a_jump_gets_out_of_a_pool_if_it_would_from_the_surface(amble_mode mode) {
    SWEEP(bank, 0, 0.3, 1.1, 1.4) AT_EACH_RATE(r) {
        const amble_surface water = medium_surface(AMBLE_WATER);
        add_volume(&r.f, xyz(-9, -9, -9), xyz(1, 9, 0), &water);
        add_block(&r.f, xyz(1, -9, -9), xyz(20, 9, bank));
        enter(&r, mode, xyz(0, 0, -tallness() / water.buoyancy), NULL);
        walk(r.who, 1.5, 0);
        run_for(&r.f, 1);
        CHECK_OK(amble_character_jump_to_height(WHO(r), 1.2));
        CHECK_RANGE(r.start.z + peak_in(&r, 2), -1, bank + 0.3);
        CHECK_EQUAL(is_grounded(r.who), bank < 1.2);
    }
}

static void a_flood_floats_a_resting_character(amble_mode mode) {
    AT_EACH_RATE(r) {
        const amble_surface water = medium_surface(AMBLE_WATER);
        stand(&r, mode, NULL);
        run_for(&r.f, 1);
        CHECK_EQUAL(stats_of(r.f.world).resting_characters, 1);
        add_volume(&r.f, xyz(-9, -9, 0), xyz(9, 9, 4), &water);
        run_for(&r.f, 9);
        CHECK_NEAR(feet_of(r.who).z, 4 - tallness() / water.buoyancy, 0.02);
    }
}

static void an_edge_that_is_first_met_too_steeply_is_no_landing_at_any_rate(amble_mode mode) {
    AT_EACH_RATE(r) {
        const amble_shape_id knob = round_shape(&r.f, AMBLE_SHAPE_SPHERE, 0.05, 0);
        add_static(&r.f, knob, xyz(0, 0, 0), no_turn());
        const amble_vec3 centre = times(xyz(-sin_deg(49), 0, cos_deg(49)), RADIUS + 0.05 + 0.008);
        drop(&r, mode, minus(centre, xyz(toe(), 0, RADIUS)), NULL);
        walk(r.who, 3, 0);
        EACH_TICK(&r.f, 0.1) CHECK(!is_grounded(r.who));
    }
}

static void a_fall_onto_the_corner_of_a_step_is_not_thrown_back(amble_mode mode) {
    for (int phase = 0; phase < 20; phase++) SWEEP(height, 1, 1.02, 1.04, 1.06, 1.08, 1.1) {
            set_case("phase %d, from %g m", phase, height);
            rig r = {.f = open_on_floor(30, false)};
            add_block(&r.f, xyz(-1.5, 0, 0), xyz(-0.53, 2, 0.3));
            add_block(&r.f, xyz(0, -5, 0), xyz(1, 5, 3));
            drop(&r, mode, xyz(-RADIUS - SKIN, -1.15 + 0.01 * phase, height), NULL);
            walk(r.who, 1.5, 2.2);
            double last = feet_of(r.who).y;
            EACH_TICK(&r.f, 0.7) {
                CHECK_RANGE(feet_of(r.who).y, last - TOUCH, INFINITY);
                last = feet_of(r.who).y;
            }
            close_fixture(&r.f);
        }
}

const test_case transition_tests[] = {
    IN_BOTH_MODES(a_fall_onto_the_corner_of_a_step_is_not_thrown_back),
    IN_BOTH_MODES_FOR(ROUND_FEET, an_edge_that_is_first_met_too_steeply_is_no_landing_at_any_rate),
    IN_BOTH_MODES(a_jump_on_a_slope_clears_it_and_lands_at_any_heading),
    IN_BOTH_MODES(a_bump_does_not_raise_a_jump),
    IN_BOTH_MODES(a_ladder_is_climbed_off_square_and_left_without_a_throw),
    IN_BOTH_MODES(a_ladder_is_caught_from_above_at_any_speed),
    IN_BOTH_MODES(a_ladder_on_a_ship_is_climbed),
    IN_BOTH_MODES_FOR(UPRIGHT_SHAPES, a_jump_gets_out_of_a_pool_if_it_would_from_the_surface),
    IN_BOTH_MODES(a_flood_floats_a_resting_character),
    END_OF_TESTS};
