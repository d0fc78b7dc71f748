/* The three ways to drive. */
#include "tests/game/rig.h"

static void a_wanted_velocity_holds_until_changed(amble_mode mode) {
    AT_EACH_RATE(r) {
        stand(&r, mode, NULL);
        walk(r.who, 3, -4);
        run_for(&r.f, 1);
        CHECK_VEC(state_of(r.who).wanted_velocity, xyz(3, -4, 0), 0);
        CHECK_VEC(state_of(r.who).velocity, xyz(3, -4, 0), EXACT);
        walk(r.who, 0, 0);
        run_for(&r.f, 0.2);
        CHECK_VEC(travel(&r), xyz(3, -4, 0), EXACT);
    }
}

static void a_walkers_velocity_is_levelled_at_its_speed(amble_mode mode) {
    AT_EACH_RATE(r) {
        stand(&r, mode, NULL);
        CHECK_OK(amble_character_move(WHO(r), xyz(3, 0, 4)));
        run_for(&r.f, 1);
        CHECK_VEC(travel(&r), xyz(5, 0, 0), EXACT);
    }
}

static void forward_follows_the_facing_and_is_clamped(amble_mode mode) {
    AT_EACH_RATE(r) {
        amble_settings settings = amble_default_settings(1);
        settings.move_speed = 2;
        stand(&r, mode, &settings);
        CHECK_OK(amble_character_drive(WHO(r), 7, 0));
        run_for(&r.f, 0.5);
        CHECK_VEC(travel(&r), xyz(1, 0, 0), EXACT);
        CHECK_OK(amble_character_set_facing(WHO(r), xyz(0, 5, 9)));
        CHECK_OK(amble_character_drive(WHO(r), -0.5, 0));
        run_for(&r.f, 1);
        CHECK_VEC(travel(&r), xyz(1, -1, 0), EXACT);
    }
}

static void a_positive_turn_is_to_the_left_and_clamped(amble_mode mode) {
    AT_EACH_RATE(r) {
        amble_settings settings = amble_default_settings(1);
        settings.turn_speed = 60;
        stand(&r, mode, &settings);
        CHECK_OK(amble_character_drive(WHO(r), 0, 3));
        run_for(&r.f, 1);
        amble_state state = state_of(r.who);
        CHECK_VEC(state.facing, xyz(cos_deg(60), sin_deg(60), 0), EXACT);
        CHECK_VEC(turned(state.rotation, xyz(1, 0, 0)), state.facing, EXACT);
        CHECK_VEC(travel(&r), xyz(0, 0, 0), 0);
    }
}

static void forward_and_turn_draw_a_circle(amble_mode mode) {
    AT_EACH_RATE(r) {
        stand(&r, mode, NULL);
        CHECK_OK(amble_character_drive(WHO(r), 1, -0.5));
        const double radius = 4 / to_radians(90), chord_error = 5e-4;
        run_for(&r.f, 1);
        CHECK_VEC(travel(&r), xyz(radius, -radius, 0), chord_error);
        run_for(&r.f, 3);
        CHECK_VEC(travel(&r), xyz(0, 0, 0), EXACT);
    }
}

static void a_displacement_is_covered_in_its_time_whatever_the_limits(amble_mode mode) {
    SWEEP(seconds, 0.001, 0.137, 0.5) AT_EACH_RATE(r) {
        amble_settings settings = amble_default_settings(1);
        settings.acceleration = settings.braking = settings.top_speed = 1;
        stand(&r, mode, &settings);
        CHECK_OK(amble_character_displace(WHO(r), xyz(1.2, 0.5, 3), seconds));
        run_for(&r.f, 0.1);
        CHECK_VEC(travel(&r), times(xyz(1.2, 0.5, 0), fmin(0.1 / seconds, 1)), EXACT);
        run_for(&r.f, 0.6);
        CHECK_VEC(travel(&r), xyz(1.2, 0.5, 0), EXACT);
        CHECK_VEC(state_of(r.who).velocity, xyz(0, 0, 0), 0);
    }
}

static void a_displacement_stops_at_a_wall_and_is_not_made_up_later(amble_mode mode) {
    AT_EACH_RATE(r) {
        stand(&r, mode, NULL);
        amble_object wall = add_block(&r.f, xyz(1, -5, 0), xyz(2, 5, 3));
        CHECK_OK(amble_character_displace(WHO(r), xyz(3, 0, 0), 0.3));
        run_for(&r.f, 0.3);
        CHECK_OK(amble_sim_destroy_body(r.f.sim, wall));
        run_for(&r.f, 0.3);
        CHECK_NEAR(travel(&r).x, 1 - RADIUS - SKIN, 1e-3);
    }
}

static void each_way_replaces_the_others(amble_mode mode) {
    AT_EACH_RATE(r) {
        stand(&r, mode, NULL);
        CHECK_OK(amble_character_drive(WHO(r), 1, 1));
        CHECK_OK(amble_character_displace(WHO(r), xyz(0, 10, 0), 1));
        run_for(&r.f, 0.1);
        walk(r.who, -1, 0);
        run_for(&r.f, 1);
        CHECK_VEC(travel(&r), xyz(-1, 1, 0), EXACT);
        CHECK_VEC(state_of(r.who).facing, xyz(1, 0, 0), 0);
    }
}

static void bad_input_is_refused_and_the_old_input_holds(void) {
    rig r = {.f = open_fixture(60, NULL)};
    stand(&r, AMBLE_KINEMATIC, NULL);
    walk(r.who, 1, 0);
    const amble_vec3 none = xyz(0, 0, 0), bad = xyz(0, NAN, 0);
    const amble_code invalid = AMBLE_INVALID_ARGUMENT;
    CHECK_REFUSED(amble_character_move(WHO(r), bad), invalid, "velocity");
    CHECK_REFUSED(amble_character_drive(WHO(r), NAN, 0), invalid, "forward");
    CHECK_REFUSED(amble_character_drive(WHO(r), 0, INFINITY), invalid, "turn");
    CHECK_REFUSED(amble_character_displace(WHO(r), bad, 1), invalid, "displacement");
    CHECK_REFUSED(amble_character_displace(WHO(r), xyz(1, 0, 0), 0), invalid, "seconds");
    CHECK_REFUSED(amble_character_set_facing(WHO(r), none), invalid, "facing");
    CHECK_REFUSED(amble_character_jump(WHO(r), -1, NULL), invalid, "speed");
    CHECK_REFUSED(amble_character_jump(WHO(r), 1, &none), invalid, "direction");
    CHECK_REFUSED(amble_character_jump_to_height(WHO(r), NAN), invalid, "height");
    CHECK_REFUSED(amble_character_launch(WHO(r), bad), invalid, "velocity");
    CHECK_REFUSED(amble_character_set_locomotion(WHO(r), AMBLE_SWIMMING), invalid, "locomotion");
    run_for(&r.f, 1);
    CHECK_VEC(travel(&r), xyz(1, 0, 0), EXACT);
    close_fixture(&r.f);
}

const test_case driving_tests[] = {IN_BOTH_MODES(a_wanted_velocity_holds_until_changed),
                                   IN_BOTH_MODES(a_walkers_velocity_is_levelled_at_its_speed),
                                   IN_BOTH_MODES(forward_follows_the_facing_and_is_clamped),
                                   IN_BOTH_MODES(a_positive_turn_is_to_the_left_and_clamped),
                                   IN_BOTH_MODES(forward_and_turn_draw_a_circle),
                                   IN_BOTH_MODES(a_displacement_is_covered_in_its_time_whatever_the_limits),
                                   IN_BOTH_MODES(a_displacement_stops_at_a_wall_and_is_not_made_up_later),
                                   IN_BOTH_MODES(each_way_replaces_the_others),
                                   ONCE(bad_input_is_refused_and_the_old_input_holds),
                                   END_OF_TESTS};
