/* Walkers among each other. */
#include "tests/going/outing.h"

static outing o;

/* Some may still be on their way back from giving way. */
static void check_all_are_at_their_goals(void) {
    for (int left = ticks_in(&o.f, 10); left > 0; left--) run_outing_tick(&o);
    for (int i = 0; i < o.count; i++) CHECK_VEC(feet_of(o.walkers[i]), o.goals[i], RADIUS / 2);
    for (int i = 0; i < o.count; i++) CHECK_VEC(state_of(o.walkers[i]).velocity, xyz(0, 0, 0), 1e-3);
}

static void two_dozen_swap_across_a_circle(amble_mode mode) {
    SWEEP(preset, AMBLE_PRESET_DEFAULT, AMBLE_PRESET_PEDESTRIAN) SWEEP(seed, 0, 1) {
        set_case("preset %g, seed %g", preset, seed);
        open_outing(&o, 60, mode, (amble_preset)preset);
        o.seed = (uint64_t)seed;
        stage_circle(&o, 24, 6);
        send_all(&o);
        CHECK_EQUAL(run_outing(&o, 20), 24);
        CHECK_RANGE(o.nearest_gap, -0.03, 1);
        close_outing(&o);
    }
}

/* Exactly alike, they meet as an arch in which each is held by those beside it. */
static void a_tight_ring_unlocks_and_comes_to_rest(void) {
    SWEEP(radius, 2.8, 3) SWEEP(preset, AMBLE_PRESET_DEFAULT, AMBLE_PRESET_PEDESTRIAN) {
        set_case("radius %g, preset %g", radius, preset);
        open_outing(&o, 60, AMBLE_KINEMATIC, (amble_preset)preset);
        stage_circle(&o, 24, radius);
        send_all(&o);
        CHECK_EQUAL(run_outing(&o, 40), 24);
        while (o.seconds < 40) run_outing_tick(&o); /* the time that they saved is theirs to settle in */
        check_all_are_at_their_goals();
        close_outing(&o);
    }
}

static void twenty_cross_a_door_from_both_sides(amble_mode mode) {
    SWEEP(preset, AMBLE_PRESET_DEFAULT, AMBLE_PRESET_PEDESTRIAN) {
        set_case("preset %g", preset);
        open_outing(&o, 60, mode, (amble_preset)preset);
        o.seed = mode;
        stage_door(&o, 20, 1.2, 0.2);
        send_all(&o);
        CHECK_EQUAL(run_outing(&o, 60), 20);
        check_all_are_at_their_goals();
        close_outing(&o);
    }
}

static void thirty_among_tables_arrive(amble_mode mode) {
    open_outing(&o, 60, mode, AMBLE_PRESET_PEDESTRIAN);
    o.seed = mode;
    stage_tables(&o, 30);
    send_all(&o);
    CHECK_EQUAL(run_outing(&o, 45), 30);
    check_all_are_at_their_goals();
    close_outing(&o);
}

static void thirty_cross_a_hall_against_each_other(void) {
    SWEEP(preset, AMBLE_PRESET_SHOOTER, AMBLE_PRESET_PEDESTRIAN) {
        set_case("preset %g", preset);
        open_outing(&o, 60, AMBLE_KINEMATIC, (amble_preset)preset);
        stage_hall(&o, 30);
        send_all(&o);
        CHECK_EQUAL(run_outing(&o, preset == AMBLE_PRESET_SHOOTER ? 20 : 50), 30);
        check_all_are_at_their_goals();
        close_outing(&o);
    }
}

static void two_pass_head_on_without_touching(amble_mode mode) {
    SWEEP(rate, 20, 60, 240)
    SWEEP(preset, AMBLE_PRESET_DEFAULT, AMBLE_PRESET_SHOOTER, AMBLE_PRESET_PEDESTRIAN) {
        set_case("%g Hz, preset %g", rate, preset);
        open_outing(&o, rate, mode, (amble_preset)preset);
        stage_circle(&o, 2, 5);
        send_all(&o);
        CHECK_EQUAL(run_outing(&o, 1.5 + 10 / o.settings.move_speed), 2);
        CHECK_RANGE(o.nearest_gap, 0.01, 0.6);
        close_outing(&o);
    }
}

static void one_backs_out_of_a_corridor_for_another(void) {
    open_outing(&o, 60, AMBLE_KINEMATIC, AMBLE_PRESET_PEDESTRIAN);
    stage_door(&o, 2, 0.9, 4);
    send_all(&o);
    CHECK_EQUAL(run_outing(&o, 30), 2);
    close_outing(&o);
}

static void one_who_has_arrived_in_a_door_steps_aside_and_goes_back(void) {
    open_outing(&o, 60, AMBLE_KINEMATIC, AMBLE_PRESET_PEDESTRIAN);
    stage_door(&o, 2, 1, 0.2);
    o.goals[0] = xyz(0, 0, 0);
    send_walker(&o, 0);
    CHECK_EQUAL(run_outing(&o, 10), 1);
    o.goals[1] = xyz(-4, 0, 0);
    send_walker(&o, 1);
    CHECK_EQUAL(run_outing(&o, 20), 2);
    check_all_are_at_their_goals();
    close_outing(&o);
}

static void one_who_has_given_up_makes_room_on_anothers_goal(void) {
    open_outing(&o, 60, AMBLE_KINEMATIC, AMBLE_PRESET_DEFAULT);
    stage_door(&o, 2, 1, 0.2);
    o.goals[0] = xyz(99, 0, 0);
    o.goals[1] = feet_of(o.walkers[0]);
    send_all(&o);
    CHECK_EQUAL(run_outing(&o, 6), 1);
    CHECK_VEC(feet_of(o.walkers[1]), o.goals[1], 0.1);
    close_outing(&o);
}

static void many_sent_to_one_place_gather_round_it(void) {
    open_outing(&o, 60, AMBLE_KINEMATIC, AMBLE_PRESET_PEDESTRIAN);
    stage_circle(&o, 16, 5);
    for (int i = 0; i < o.count; i++) o.goals[i] = xyz(1, 0, 0);
    send_all(&o);
    CHECK_EQUAL(run_outing(&o, 20), 16);
    for (int i = 0; i < o.count; i++) CHECK_VEC(feet_of(o.walkers[i]), o.goals[i], 2.5);
    close_outing(&o);
}

static void nobody_is_crowded_off_a_bridge(amble_mode mode) {
    open_outing(&o, 60, mode, AMBLE_PRESET_DEFAULT);
    add_block(&o.f, xyz(-8, -4, -1), xyz(-3, 4, 0));
    add_block(&o.f, xyz(3, -4, -1), xyz(8, 4, 0));
    add_block(&o.f, xyz(-3, -0.7, -1), xyz(3, 0.7, 0));
    for (int i = 0; i < 8; i++) {
        const int row = i / 2;
        const double x = i % 2 ? 6 : -6;
        add_walker(&o, xyz(x, row - 1.5, 0), xyz(-x, row - 1.5, 0));
    }
    survey_outing(&o, 9, 0);
    send_all(&o);
    CHECK_EQUAL(run_outing(&o, 40), 8);
    close_outing(&o);
}

static void a_walker_goes_round_one_that_the_host_drives(void) {
    open_outing(&o, 60, AMBLE_KINEMATIC, AMBLE_PRESET_PEDESTRIAN);
    stage_circle(&o, 2, 5);
    walk(o.walkers[1], 1, 0);
    send_walker(&o, 0);
    CHECK_EQUAL(run_outing(&o, 10), 1);
    CHECK_EQUAL(o.touching_ticks, 0);
    CHECK_NEAR(feet_of(o.walkers[1]).y, 0, 1e-6);
    close_outing(&o);
}

const test_case crowd_tests[] = {IN_BOTH_MODES(two_dozen_swap_across_a_circle),
                                 ONCE(a_tight_ring_unlocks_and_comes_to_rest),
                                 IN_BOTH_MODES(twenty_cross_a_door_from_both_sides),
                                 IN_BOTH_MODES(thirty_among_tables_arrive),
                                 ONCE(thirty_cross_a_hall_against_each_other),
                                 IN_BOTH_MODES(two_pass_head_on_without_touching),
                                 ONCE(one_backs_out_of_a_corridor_for_another),
                                 ONCE(one_who_has_arrived_in_a_door_steps_aside_and_goes_back),
                                 ONCE(one_who_has_given_up_makes_room_on_anothers_goal),
                                 ONCE(many_sent_to_one_place_gather_round_it),
                                 IN_BOTH_MODES(nobody_is_crowded_off_a_bridge),
                                 ONCE(a_walker_goes_round_one_that_the_host_drives),
                                 END_OF_TESTS};
