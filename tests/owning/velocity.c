/* amble_character_set_velocity. */
#include "tests/moves/twins.h"

static void set_velocity(actor who, amble_vec3 velocity) {
    CHECK_OK(amble_character_set_velocity(who.world, who.id, velocity));
}

static void a_set_velocity_replaces_every_part_and_is_not_braked(amble_mode mode) {
    AT_EACH_RATE(r) {
        stand(&r, mode, NULL);
        walk(r.who, 0, 3);
        CHECK_OK(amble_character_launch(WHO(r), xyz(-9, 9, 0)));
        run_for(&r.f, 0.1);
        CHECK_OK(amble_character_launch(WHO(r), xyz(0, 5, 5)));
        r.start = feet_of(r.who);
        set_velocity(r.who, xyz(10, 0, 0));
        CHECK_VEC(state_of(r.who).velocity, xyz(10, 0, 0), 0);
        run_for(&r.f, 2);
        CHECK_VEC(travel(&r), xyz(20, 0, 0), EXACT);
        CHECK_VEC(state_of(r.who).own_velocity, xyz(10, 0, 0), EXACT);
        walk(r.who, 0, 0);
        run_tick(&r.f);
        CHECK_VEC(travel(&r), xyz(20, 0, 0), EXACT);
    }
}

static void a_throw_is_a_parabola_that_lands_and_goes_on(amble_mode mode) {
    AT_EACH_RATE(r) {
        stand(&r, mode, NULL);
        set_velocity(r.who, xyz(3, -4, 5));
        run_for(&r.f, 0.5);
        CHECK_VEC(travel(&r), xyz(1.5, -2, 2.5 - GRAVITY / 8), EXACT);
        CHECK_EQUAL(drain_events(r.f.world, AMBLE_EVENT_LEFT_GROUND, NULL), 1);
        for (int tick = ticks_in(&r.f, 1.5); tick > 0; tick--) {
            run_tick(&r.f);
            CHECK_NEAR(state_of(r.who).velocity.x, 3, EXACT);
        }
        CHECK_VEC(travel(&r), xyz(6, -8, 0), TOUCH);
    }
}

static rig on_a_slope_that_moves(amble_mode mode, double degrees, double drift) {
    rig r = {.f = open_fixture(60, NULL)};
    amble_body_def def = body_def(AMBLE_BODY_KINEMATIC, box_shape(&r.f, xyz(200, 200, 0.02)), xyz(0, 0, 0));
    def.rotation = turn_about(xyz(0, 1, 0), -degrees);
    r.floor = add_body(&r.f, &def);
    enter(&r, mode, xyz(0, 0, 0.1), NULL);
    CHECK_OK(amble_sim_set_velocity(r.f.sim, r.floor, &(amble_vec3){drift, drift / 2, drift / 4}, NULL));
    run_for(&r.f, 0.1);
    return r;
}

/* The second adds a little each time, so that it cannot be known for the velocity that it has. */
static void reading_the_velocity_and_setting_it_changes_nothing(amble_mode mode) {
    SWEEP(degrees, 0, 30, -30) SWEEP(drift, 0, 8) SWEEP(jump, 0, 4) SWEEP(nudge, 0, 1e-9) {
        set_case("%g degrees, drift %g, jump %g, nudge %g", degrees, drift, jump, nudge);
        rig twins[2];
        for (rig *r = twins; r < twins + 2; r++) {
            *r = on_a_slope_that_moves(mode, degrees, drift);
            walk(r->who, 5, 3);
            run_for(&r->f, 0.1);
            if (jump > 0) queue_jump(r->who, jump);
            run_for(&r->f, 0.1);
            const amble_vec3 velocity = state_of(r->who).velocity;
            set_velocity(r->who, velocity);
            run_tick(&r->f);
            CHECK_VEC(state_of(r->who).velocity, plus(velocity, xyz(0, 0, jump > 0 ? -GRAVITY / 60 : 0)),
                      1e-3);
        }
        for (int tick = 0; tick < 120; tick++) {
            set_velocity(twins[1].who, plus(state_of(twins[1].who).velocity, xyz(nudge, 0, 0)));
            for (int i = 0; i < 2; i++) run_tick(&twins[i].f);
            if (!CHECK_VEC(feet_of(twins[1].who), feet_of(twins[0].who), nudge > 0 ? 1e-3 : 0)) break;
        }
        for (int i = 0; i < 2; i++) close_fixture(&twins[i].f);
    }
}

static void a_game_that_slows_its_walker_on_a_ramp_keeps_the_ground(amble_mode mode) {
    rig r = on_a_slope_that_moves(mode, 30, 0);
    set_velocity(r.who, xyz(4, 0, 0));
    EACH_TICK(&r.f, 1) {
        const amble_vec3 velocity = state_of(r.who).velocity;
        CHECK(is_grounded(r.who));
        set_velocity(r.who, xyz(0.9 * velocity.x, 0, velocity.z));
    }
    close_fixture(&r.f);
}

static void a_wall_takes_what_goes_into_it(amble_mode mode) {
    SWEEP(rise, 0, 8) AT_EACH_RATE(r) {
        add_block(&r.f, xyz(1, -50, 0), xyz(2, 2, 9));
        stand(&r, mode, NULL);
        set_velocity(r.who, xyz(4, 3, rise));
        run_for(&r.f, 2);
        CHECK_VEC(state_of(r.who).velocity, xyz(0, 3, 0), EXACT);
    }
}

static void momentum_slides_up_a_steep_face(amble_mode mode) {
    AT_EACH_RATE(r) {
        add_slope(&r.f, 60);
        drop(&r, mode, plus(feet_on_slope(60, 0), xyz(0, 0, 0.004)), NULL);
        set_velocity(r.who, xyz(10, 0, 0));
        const double speed = 10 * cos_deg(60);
        CHECK_NEAR(peak_in(&r, 1), speed * speed / (2 * GRAVITY), 0.02);
    }
}

static void coasting_into_a_crate_adds_no_momentum(amble_mode mode) {
    rig r = {.f = open_fixture(120, NULL)};
    stand(&r, mode, NULL);
    amble_body_def def = body_def(AMBLE_BODY_DYNAMIC, box_shape(&r.f, xyz(1, 1, 1)), xyz(2, 0, 0.5));
    def.mass = 70;
    def.friction = 0;
    const amble_object crate = add_body(&r.f, &def);
    set_velocity(r.who, xyz(3, 0, 0));
    EACH_TICK(&r.f, 3) CHECK_RANGE(state_of(r.who).velocity.x + body_state(&r.f, crate).velocity.x, 0, 3.1);
    CHECK_RANGE(body_state(&r.f, crate).velocity.x, 0.01, 3);
    close_fixture(&r.f);
}

static void other_input_steers_from_the_velocity_that_was_set(amble_mode mode) {
    SWEEP(rise, 0, 9) AT_EACH_RATE(r) {
        amble_settings settings = amble_default_settings(1);
        settings.braking = 10;
        stand(&r, mode, &settings);
        set_velocity(r.who, xyz(6, 0, rise));
        run_for(&r.f, 0.1);
        walk(r.who, 0, 0);
        run_for(&r.f, 1);
        CHECK_NEAR(travel(&r).x, 0.6 + 36.0 / 20, EXACT);
    }
}

static void a_velocity_set_in_the_air_keeps_the_base(amble_mode mode) {
    rig r = on_a_slope_that_moves(mode, 0, 8);
    jump(&r, 9);
    EACH_TICK(&r.f, 0.2) set_velocity(r.who, plus(state_of(r.who).base_velocity, xyz(-2, 0, 1)));
    CHECK_VEC(state_of(r.who).velocity, xyz(8 - 2, 4, 2 + 1), 1e-3);
    walk(r.who, 0, 0);
    run_for(&r.f, 0.1);
    CHECK_VEC(state_of(r.who).velocity, xyz(8, 4, 2 + 1 - GRAVITY / 10), 1e-3);
    close_fixture(&r.f);
}

static void a_blow_that_the_state_does_not_show_yet_is_not_lost(amble_mode mode) {
    SWEEP(coasting, 0, 1) SWEEP(by_impulse, 0, mode == AMBLE_DYNAMIC) AT_EACH_RATE(r) {
        stand(&r, mode, NULL);
        if (coasting) set_velocity(r.who, xyz(0, 0, 0));
        if (by_impulse)
            CHECK_OK(
                amble_sim_apply_impulse(r.f.sim, state_of(r.who).body, xyz(0, 5 * MASS, 5 * MASS), NULL));
        if (!by_impulse) CHECK_OK(amble_character_launch(WHO(r), xyz(0, 5, 5)));
        set_velocity(r.who, plus(state_of(r.who).velocity, xyz(coasting, 0, 0)));
        run_for(&r.f, 0.5);
        CHECK_VEC(travel(&r), xyz(coasting / 2, 2.5, 2.5 - GRAVITY / 8), EXACT);
    }
}

static void a_flier_coasts_and_a_swimmer_is_dragged(amble_mode mode) {
    AT_EACH_RATE(r) {
        amble_surface water = medium_surface(AMBLE_WATER);
        water.buoyancy = 1;
        add_volume(&r.f, xyz(-50, -50, -90), xyz(50, 50, -10), &water);
        stand(&r, mode, NULL);
        const actor swimmer = spawn_settled(&r.f, mode, xyz(0, 0, -50), NULL);
        CHECK_OK(amble_character_set_locomotion(WHO(r), AMBLE_FLYING));
        set_velocity(r.who, xyz(1, 2, 3));
        set_velocity(swimmer, xyz(1, 2, 3));
        run_for(&r.f, 1);
        CHECK_VEC(travel(&r), xyz(1, 2, 3), EXACT);
        CHECK_VEC(state_of(swimmer).velocity, times(xyz(1, 2, 3), exp(-water.drag)), EXACT);
    }
}

static void the_parts_are_reported(amble_mode mode) {
    rig r = on_a_slope_that_moves(mode, 0, 8);
    walk(r.who, 2, 0);
    CHECK_OK(amble_character_launch(WHO(r), xyz(0, 5, 0)));
    jump(&r, 3);
    run_for(&r.f, 0.1);
    const amble_state state = state_of(r.who);
    CHECK_VEC(state.own_velocity, xyz(2, 0, 3 - GRAVITY / 10), 1e-3);
    CHECK_VEC(state.knockback, xyz(0, 5, 0), EXACT);
    CHECK_VEC(state.base_velocity, xyz(8, 4, 2), 1e-3);
    CHECK_REFUSED(amble_character_set_velocity(WHO(r), xyz(0, NAN, 0)), AMBLE_INVALID_ARGUMENT, "velocity");
    close_fixture(&r.f);
}

static void change_nothing(actor who) { (void)who; }

static void cue_thrusts(actor who, double time, double tick) {
    const amble_vec3 velocity = state_of(who).velocity;
    if (time < 1.2)
        set_velocity(who, plus(velocity, xyz(-6 * tick, -2 * tick, is_due(time, tick, 0.5) ? 4 : 0)));
    if (is_due(time, tick, 1.6)) walk(who, 1, 0);
}

static void a_set_velocity_obeys_the_laws(amble_mode mode) {
    const block blocks[] = {{{-9, -9, -1}, {9, 9, 0}}, {{-4, -9, 0}, {-3, 9, 5}}};
    const play thrusts = {blocks, COUNT_OF(blocks), {0, 0, 0}, 2, change_nothing, cue_thrusts};
    check_same_on_a_ship(&thrusts, mode, 0.02);
    check_replays(&thrusts, mode);
}

const test_case velocity_tests[] = {
    IN_BOTH_MODES(a_set_velocity_replaces_every_part_and_is_not_braked),
    IN_BOTH_MODES(a_throw_is_a_parabola_that_lands_and_goes_on),
    IN_BOTH_MODES(reading_the_velocity_and_setting_it_changes_nothing),
    IN_BOTH_MODES(a_game_that_slows_its_walker_on_a_ramp_keeps_the_ground),
    IN_BOTH_MODES(a_wall_takes_what_goes_into_it),
    IN_BOTH_MODES(momentum_slides_up_a_steep_face),
    IN_BOTH_MODES(coasting_into_a_crate_adds_no_momentum),
    IN_BOTH_MODES(other_input_steers_from_the_velocity_that_was_set),
    IN_BOTH_MODES(a_velocity_set_in_the_air_keeps_the_base),
    IN_BOTH_MODES(a_blow_that_the_state_does_not_show_yet_is_not_lost),
    IN_BOTH_MODES(a_flier_coasts_and_a_swimmer_is_dragged),
    IN_BOTH_MODES(the_parts_are_reported),
    IN_BOTH_MODES(a_set_velocity_obeys_the_laws),
    END_OF_TESTS,
};
