/* Flying, swimming and climbing. */
#include "tests/game/rig.h"

static void a_flyer_moves_freely_and_slides_along_what_it_meets(amble_mode mode) {
    AT_EACH_RATE(r) {
        stand(&r, mode, NULL);
        add_block(&r.f, xyz(-20, -20, tallness() + 2.2), xyz(20, 20, 5));
        CHECK_OK(amble_character_set_locomotion(WHO(r), AMBLE_FLYING));
        CHECK_OK(amble_character_move(WHO(r), xyz(1, 2, 2)));
        run_for(&r.f, 1);
        CHECK_VEC(travel(&r), xyz(1, 2, 2), EXACT);
        run_for(&r.f, 1);
        walk(r.who, 0, 0);
        run_for(&r.f, 0.5);
        CHECK_VEC(feet_of(r.who), xyz(2, 4, 2.2 - SKIN), 1e-3);
        CHECK(!state_of(r.who).gravity_on && !state_of(r.who).can_jump);
    }
}

static void a_flyers_rise_goes_on_when_it_walks_again(amble_mode mode) {
    AT_EACH_RATE(r) {
        stand(&r, mode, NULL);
        CHECK_OK(amble_character_set_locomotion(WHO(r), AMBLE_FLYING));
        CHECK_OK(amble_character_move(WHO(r), xyz(0, 0, 3)));
        run_for(&r.f, 0.5);
        CHECK_OK(amble_character_set_locomotion(WHO(r), AMBLE_WALKING));
        CHECK_NEAR(peak_in(&r, 1.5), 1.5 + 9 / (2 * GRAVITY), peak_error(&r));
        CHECK(is_grounded(r.who));
    }
}

static void a_launch_fades_in_flight(amble_mode mode) {
    AT_EACH_RATE(r) {
        drop(&r, mode, xyz(0, 0, 0), NULL);
        CHECK_OK(amble_character_set_locomotion(WHO(r), AMBLE_FLYING));
        CHECK_OK(amble_character_launch(WHO(r), xyz(3, 0, 4)));
        run_for(&r.f, 1);
        CHECK_VEC(travel(&r), times(xyz(0.6, 0, 0.8), 25.0 / (2 * 10)), 0.01);
    }
}

/* Its surface is at z = 0. */
static void add_sea(const rig *r, double buoyancy, amble_vec3 current) {
    amble_surface water = medium_surface(AMBLE_WATER);
    water.buoyancy = buoyancy;
    water.velocity = current;
    add_volume(&r->f, xyz(-50, -50, -50), xyz(50, 50, 0), &water);
}

static void a_swimmer_floats_where_lift_equals_weight(amble_mode mode) {
    SWEEP(buoyancy, 1.1, 1.3, 2.5) AT_EACH_RATE(r) {
        add_sea(&r, buoyancy, xyz(0, 0, 0));
        drop(&r, mode, xyz(0, 0, 0.5), NULL);
        run_for(&r.f, is_lying() ? 30 : 12);
        CHECK_NEAR(state_of(r.who).submerged, 1 / buoyancy, 3e-3);
        CHECK_NEAR(feet_of(r.who).z, -tallness() / buoyancy, 5e-3);
    }
}

static void under_water_speed_settles_by_the_drag(amble_mode mode) {
    SWEEP(buoyancy, 0.5, 1.3) AT_EACH_RATE(r) {
        add_sea(&r, buoyancy, xyz(2, 0, 0));
        drop(&r, mode, xyz(0, 0, -20), NULL);
        run_for(&r.f, 1);
        const amble_vec3 settled = xyz(2, 0, GRAVITY * (buoyancy - 1) / 3);
        CHECK_VEC(state_of(r.who).velocity, times(settled, 1 - exp(-3)), EXACT);
        CHECK_VEC(travel(&r), times(settled, 1 - (1 - exp(-3)) / 3), EXACT);
        CHECK_EQUAL(state_of(r.who).locomotion, AMBLE_SWIMMING);
    }
}

static void a_swimmer_steers_in_three_dimensions(amble_mode mode) {
    AT_EACH_RATE(r) {
        add_sea(&r, 1, xyz(0, 0, 0));
        enter(&r, mode, xyz(0, 0, -10), NULL);
        CHECK_OK(amble_character_move(WHO(r), xyz(1, 0, -2)));
        run_for(&r.f, 1);
        CHECK_VEC(travel(&r), xyz(1, 0, -2), EXACT);
    }
}

static void swimming_up_ends_in_treading_water(amble_mode mode) {
    AT_EACH_RATE(r) {
        add_sea(&r, 1.3, xyz(0, 0, 0));
        enter(&r, mode, xyz(0, 0, -2), NULL);
        CHECK_OK(amble_character_move(WHO(r), xyz(0, 0, 2)));
        run_for(&r.f, 3);
        EACH_TICK(&r.f, 1) {
            CHECK_EQUAL(state_of(r.who).locomotion, AMBLE_SWIMMING);
            CHECK_RANGE(state_of(r.who).submerged, 0.6, 0.7);
            CHECK_NEAR(state_of(r.who).velocity.z, 0, 0.05);
        }
    }
}

static void what_sinks_walks_on_the_bottom_and_can_swim_up(amble_mode mode) {
    SWEEP(buoyancy, 0.2, 0.8) AT_EACH_RATE(r) {
        add_sea(&r, buoyancy, xyz(0, 0, 0));
        add_block(&r.f, xyz(-50, -50, -6), xyz(50, 50, -5));
        drop(&r, mode, xyz(0, 0, -4.5), NULL);
        run_for(&r.f, 2);
        walk(r.who, 1, 0);
        EACH_TICK(&r.f, 0.5) CHECK(is_grounded(r.who));
        CHECK_OK(amble_character_move(WHO(r), xyz(0, 0, 4)));
        run_for(&r.f, 0.2);
        CHECK_EQUAL(state_of(r.who).locomotion, AMBLE_SWIMMING);
        CHECK_RANGE(feet_of(r.who).z, -4.4, -4.2);
    }
}

static void a_walker_wades_in_from_a_beach_and_out_again(amble_mode mode) {
    AT_EACH_RATE(r) {
        add_sea(&r, 1.3, xyz(0, 0, 0));
        add_slope(&r.f, 15);
        enter(&r, mode, xyz(1, 0, 0.3), NULL);
        walk(r.who, -3, 0);
        run_for(&r.f, 4);
        CHECK_EQUAL(state_of(r.who).locomotion, AMBLE_SWIMMING);
        CHECK_NEAR(feet_of(r.who).z, -tallness() / 1.3, 0.1);
        walk(r.who, 3, 0);
        run_for(&r.f, 4.5);
        CHECK(is_grounded(r.who) && state_of(r.who).submerged == 0);
        CHECK_EQUAL(drain_events(r.f.world, AMBLE_EVENT_LEFT_GROUND, NULL), 1);
    }
}

static void a_swimmer_jumps_out_onto_a_bank(amble_mode mode) {
    AT_EACH_RATE(r) {
        add_sea(&r, 1.3, xyz(0, 0, 0));
        add_block(&r.f, xyz(0.5, -5, -5), xyz(10, 5, 0.2));
        enter(&r, mode, xyz(0, 0, -tallness() / 1.3), NULL);
        walk(r.who, 1, 0);
        jump(&r, 6.5);
        run_for(&r.f, 1.5);
        CHECK(is_grounded(r.who));
        CHECK_NEAR(feet_of(r.who).z, 0.2 + SKIN, 1e-3);
    }
}

static void a_swimmer_that_leans_on_a_steep_bank_goes_on_swimming(amble_mode mode) {
    SWEEP(degrees, 55, 85) AT_EACH_RATE(r) {
        add_sea(&r, 1.3, xyz(0, 0, 0));
        add_slope(&r.f, degrees);
        drop(&r, mode, xyz(-1.6, 0, 0), NULL);
        CHECK_OK(amble_character_teleport(WHO(r), xyz(-1.6, 0, -state_of(r.who).height / 1.3)));
        walk(r.who, state_of(r.who).height / 2, 0); /* any faster rides up the bank and out of the water */
        run_tick(&r.f);
        EACH_TICK(&r.f, 5)
        if (!CHECK_EQUAL(state_of(r.who).locomotion, AMBLE_SWIMMING) || !CHECK(state_of(r.who).can_jump))
            break;
        CHECK(state_of(r.who).contact_count > 0);
    }
}

/* A wall 4 m high at x = 1, with a ladder that reaches a little above it. */
static void add_tower(const rig *r) {
    const amble_surface ladder = medium_surface(AMBLE_LADDER);
    add_block(&r->f, xyz(1, -5, 0), xyz(10, 5, 4));
    add_volume(&r->f, xyz(0.8, -0.4, 0), xyz(1, 0.4, 4.5), &ladder);
}

static void climb_part_way(rig *r, amble_mode mode) {
    add_tower(r);
    stand(r, mode, NULL);
    walk(r->who, 2, 0);
    run_for(&r->f, 1);
    r->start = feet_of(r->who);
}

static void a_ladder_turns_toward_and_away_into_up_and_down(amble_mode mode) {
    AT_EACH_RATE(r) {
        climb_part_way(&r, mode);
        CHECK_NEAR(r.start.z, 2 - (1 - nose()), 2 * r.f.tick + 0.01);
        CHECK_EQUAL(state_of(r.who).locomotion, AMBLE_CLIMBING);
        run_for(&r.f, 0.5);
        walk(r.who, 0, 0);
        run_for(&r.f, 0.5);
        CHECK_VEC(travel(&r), xyz(0, 0, 1), 1e-3);
        walk(r.who, -2, 0);
        run_for(&r.f, 0.5);
        CHECK_VEC(travel(&r), xyz(0, 0, 0), 1e-3);
        run_for(&r.f, 1.5);
        CHECK(is_grounded(r.who) && feet_of(r.who).x < -0.5);
    }
}

static void a_climber_gets_over_the_top(amble_mode mode) {
    SWEEP(acceleration, 3, 40, AMBLE_UNLIMITED) AT_EACH_RATE(r) {
        climb_part_way(&r, mode);
        amble_settings settings = settings_of(r.who);
        settings.acceleration = acceleration;
        apply_settings(r.who, &settings);
        CHECK_RANGE(r.start.z + peak_in(&r, 3), 4, 4 + 2 * 2 / (2 * GRAVITY) + 2 * SKIN);
        CHECK(is_grounded(r.who));
        CHECK_NEAR(feet_of(r.who).z, 4 + SKIN, 1e-3);
    }
}

static void a_ladder_is_taken_from_the_top(amble_mode mode) {
    SWEEP(speed, 0.5, 2, 4) AT_EACH_RATE(r) {
        add_tower(&r);
        add_floor(&r.f);
        enter(&r, mode, xyz(1.5, 0, 4), NULL);
        walk(r.who, -speed, 0);
        run_for(&r.f, 2.5 / speed);
        CHECK_EQUAL(state_of(r.who).locomotion, AMBLE_CLIMBING);
        CHECK_NEAR(state_of(r.who).velocity.z, -speed, 0.01);
    }
}

static void a_climber_falls_off_the_side_or_jumps_off(amble_mode mode) {
    SWEEP(jumps, 0, 1) AT_EACH_RATE(r) {
        climb_part_way(&r, mode);
        walk(r.who, jumps ? -2 : 0, jumps ? 0 : 2);
        if (jumps) jump(&r, 3);
        run_for(&r.f, 0.5);
        CHECK_EQUAL(state_of(r.who).locomotion, AMBLE_WALKING);
        if (jumps) CHECK_VEC(travel(&r), xyz(-1, 0, 1.5 - GRAVITY / 8), 1e-3);
        run_until_grounded(&r, true);
    }
}

static void a_ladder_is_walked_past(amble_mode mode) {
    AT_EACH_RATE(r) {
        add_tower(&r);
        add_floor(&r.f);
        enter(&r, mode, xyz(1 - RADIUS - SKIN, -2, 0), NULL);
        walk(r.who, 0, 4);
        EACH_TICK(&r.f, 1) CHECK(is_grounded(r.who));
        CHECK_VEC(travel(&r), xyz(0, 4, 0), 1e-3);
    }
}

const test_case media_tests[] = {IN_BOTH_MODES(a_flyer_moves_freely_and_slides_along_what_it_meets),
                                 IN_BOTH_MODES(a_flyers_rise_goes_on_when_it_walks_again),
                                 IN_BOTH_MODES(a_launch_fades_in_flight),
                                 IN_BOTH_MODES(a_swimmer_floats_where_lift_equals_weight),
                                 IN_BOTH_MODES(under_water_speed_settles_by_the_drag),
                                 IN_BOTH_MODES(a_swimmer_steers_in_three_dimensions),
                                 IN_BOTH_MODES(swimming_up_ends_in_treading_water),
                                 IN_BOTH_MODES(what_sinks_walks_on_the_bottom_and_can_swim_up),
                                 IN_BOTH_MODES(a_walker_wades_in_from_a_beach_and_out_again),
                                 IN_BOTH_MODES(a_swimmer_jumps_out_onto_a_bank),
                                 IN_BOTH_MODES(a_swimmer_that_leans_on_a_steep_bank_goes_on_swimming),
                                 IN_BOTH_MODES(a_ladder_turns_toward_and_away_into_up_and_down),
                                 IN_BOTH_MODES(a_climber_gets_over_the_top),
                                 IN_BOTH_MODES(a_ladder_is_taken_from_the_top),
                                 IN_BOTH_MODES(a_climber_falls_off_the_side_or_jumps_off),
                                 IN_BOTH_MODES(a_ladder_is_walked_past),
                                 END_OF_TESTS};
