/* Held input, heading, jumps, teleports, resets and crouching. */
#include "tests/support/fixture.h"

static void input_holds_until_changed(amble_mode mode) {
    fixture f = open_on_floor(60, false);
    actor who = spawn_settled(&f, mode, xyz(0, 0, 0), NULL);
    CHECK_OK(amble_character_move(f.world, who.id, xyz(0, 3, 4)));
    run_for(&f, 2);
    CHECK_VEC(state_of(who).wanted_velocity, xyz(0, 5, 0), 1e-9);
    CHECK_VEC(feet_of(who), xyz(0, 10, 0), TOUCH);
    close_fixture(&f);
}

static void driving_and_turning_traces_a_circle(amble_mode mode) {
    SWEEP(rate, 30, 240) {
        set_case("%g Hz", rate);
        fixture f = open_on_floor(rate, false);
        actor who = spawn_settled(&f, mode, xyz(0, 0, 0), NULL);
        CHECK_OK(amble_character_drive(f.world, who.id, 7, 0.5));
        run_for(&f, 1);
        double radius = 4 / (HALF_TURN / 2);
        amble_state state = state_of(who);
        CHECK_VEC(state.position, xyz(radius, radius, 0), TOUCH);
        CHECK_VEC(state.facing, xyz(0, 1, 0), 1e-6);
        CHECK_VEC(turned(state.rotation, xyz(1, 0, 0)), state.facing, 1e-9);
        CHECK_VEC(turned(state.rotation, xyz(0, 0, 1)), state.up, 1e-9);
        close_fixture(&f);
    }
}

static void a_jump_is_a_parabola_and_is_never_clamped(amble_mode mode) {
    SWEEP(speed, 1, 6) SWEEP(rate, 30, 240) {
        set_case("%g m/s, %g Hz", speed, rate);
        fixture f = open_on_floor(rate, false);
        actor who = spawn_settled(&f, mode, xyz(0, 0, 0), NULL);
        queue_jump(who, speed);
        CHECK(is_grounded(who));
        double flight = 2 * speed / GRAVITY, time = 0;
        EACH_TICK(&f, flight + 0.2) {
            time += f.tick;
            CHECK_NEAR(feet_of(who).z, fmax(speed * time - GRAVITY * time * time / 2, 0), TOUCH);
            if (fabs(time - flight) > 0.01) CHECK_EQUAL(is_grounded(who), time > flight);
            /* With no ground, this one must lapse. */
            if (time == f.tick) queue_jump(who, 20);
        }
        close_fixture(&f);
    }
}

static void a_jump_can_be_aimed(amble_mode mode) {
    fixture f = open_on_floor(60, false);
    actor who = spawn_settled(&f, mode, xyz(0, 0, 0), NULL);
    CHECK_OK(amble_character_jump(f.world, who.id, 10, &(amble_vec3){0, 30, 40}));
    run_for(&f, 1);
    CHECK_VEC(feet_of(who), xyz(0, 6, 8 - GRAVITY / 2), TOUCH);
    close_fixture(&f);
}

static void a_jump_leaves_a_ramp_that_is_run_up(amble_mode mode) {
    SWEEP(speed, -6, 2, 6) {
        set_case("%g m/s", speed);
        fixture f = open_fixture(60, NULL);
        add_slope(&f, 30);
        actor who = spawn_settled(&f, mode, feet_on_slope(30, 0), NULL);
        walk(who, speed, 0);
        run_for(&f, 0.5);
        queue_jump(who, 5);
        EACH_TICK(&f, 0.25) CHECK(!is_grounded(who));
        close_fixture(&f);
    }
}

static void a_teleport_keeps_velocity_and_input(amble_mode mode) {
    fixture f = open_on_floor(60, false);
    add_block(&f, xyz(5, -9, 0), xyz(6, 9, 30));
    actor who = spawn(f.world, mode, xyz(0, 0, 20), NULL);
    walk(who, 1, 0);
    run_for(&f, 1);
    CHECK_OK(amble_character_teleport(f.world, who.id, xyz(10, 0, 20)));
    CHECK_VEC(feet_of(who), xyz(10, 0, 20), 1e-9);
    run_for(&f, 1);
    CHECK_VEC(feet_of(who), xyz(11, 0, 20 - 1.5 * GRAVITY), 1e-3);
    close_fixture(&f);
}

static void a_teleport_off_the_ground_is_not_clamped_back(amble_mode mode) {
    fixture f = open_on_floor(60, false);
    actor who = spawn_settled(&f, mode, xyz(0, 0, 0), NULL);
    CHECK_OK(amble_character_teleport(f.world, who.id, xyz(0, 0, 0.3)));
    run_for(&f, 0.1);
    CHECK_NEAR(feet_of(who).z, 0.3 - GRAVITY * 0.01 / 2, 1e-3);
    close_fixture(&f);
}

static void a_reset_clears_input_a_queued_jump_and_velocity(amble_mode mode) {
    fixture f = open_on_floor(60, false);
    actor who = spawn_settled(&f, mode, xyz(0, 0, 0), NULL);
    CHECK_OK(amble_character_drive(f.world, who.id, 1, 1));
    CHECK_OK(amble_character_launch(f.world, who.id, xyz(0, 9, 0)));
    run_for(&f, 0.2);
    queue_jump(who, 5);
    amble_state before = state_of(who);
    CHECK_OK(amble_sim_apply_impulse(f.sim, before.body, xyz(500, 0, 0), NULL));
    CHECK_OK(amble_character_reset(f.world, who.id));
    CHECK_VEC(state_of(who).velocity, xyz(0, 0, 0), 0);
    EACH_TICK(&f, 0.5) CHECK_VEC(feet_of(who), before.position, 1e-6);
    CHECK_VEC(state_of(who).facing, before.facing, 0);
    close_fixture(&f);
}

static bool fits(actor who, double height) {
    bool answer = false;
    CHECK_OK(amble_character_fits(who.world, who.id, NULL, height, &answer));
    return answer;
}

static void standing_up_waits_for_room(amble_mode mode) {
    SWEEP(mesh, 0, 1) {
        set_case("mesh %g", mesh);
        fixture f = open_on_floor(60, mesh != 0);
        add_block(&f, xyz(1, -5, 1.2), xyz(3, 5, 1.3));
        actor who = spawn_settled(&f, mode, xyz(0, 0, 0), NULL);
        amble_vec3 start = feet_of(who);
        CHECK_OK(amble_character_resize(f.world, who.id, 1, AMBLE_ANCHOR_HEAD_IN_AIR));
        CHECK_NEAR(state_of(who).height, 1, 0);
        CHECK_VEC(feet_of(who), start, 1e-9);
        CHECK(fits(who, HEIGHT));
        walk(who, 2, 0);
        run_for(&f, 1);
        CHECK(fits(who, 1.19) && !fits(who, 1.21) && !fits(who, HEIGHT));
        CHECK_OK(amble_character_resize(f.world, who.id, HEIGHT, AMBLE_ANCHOR_FEET));
        EACH_TICK(&f, 1) {
            amble_state state = state_of(who);
            CHECK_NEAR(state.position.z, 0, TOUCH);
            if (fabs(state.position.x - 3.32) > 0.04)
                CHECK_NEAR(state.height, state.position.x < 3.3 ? 1 : HEIGHT, 0);
        }
        CHECK_NEAR(feet_of(who).x, 4, TOUCH);
        CHECK_NEAR(body_state(&f, state_of(who).body).position.z, HEIGHT / 2, TOUCH);
        close_fixture(&f);
    }
}

static void crouching_in_the_air_keeps_the_chosen_end(amble_mode mode) {
    SWEEP(keeps_head, 0, 1) {
        set_case("keeps head %g", keeps_head);
        amble_anchor anchor = keeps_head != 0 ? AMBLE_ANCHOR_HEAD_IN_AIR : AMBLE_ANCHOR_FEET;
        fixture f = open_fixture(60, NULL);
        actor who = spawn(f.world, mode, xyz(0, 0, 0), NULL);
        run_for(&f, 0.5);
        CHECK_OK(amble_character_resize(f.world, who.id, 1, anchor));
        run_for(&f, 0.5);
        CHECK_NEAR(feet_of(who).z, -GRAVITY / 2 + 0.8 * keeps_head, 1e-3);
        CHECK_OK(amble_character_resize(f.world, who.id, HEIGHT, anchor));
        run_for(&f, 1);
        CHECK_NEAR(state_of(who).height, HEIGHT, 0);
        CHECK_NEAR(feet_of(who).z, -2 * GRAVITY, 1e-3);
        close_fixture(&f);
    }
}

const test_case input_tests[] = {
    IN_BOTH_MODES(input_holds_until_changed),
    IN_BOTH_MODES(driving_and_turning_traces_a_circle),
    IN_BOTH_MODES(a_jump_is_a_parabola_and_is_never_clamped),
    IN_BOTH_MODES(a_jump_can_be_aimed),
    IN_BOTH_MODES(a_jump_leaves_a_ramp_that_is_run_up),
    IN_BOTH_MODES(a_teleport_keeps_velocity_and_input),
    IN_BOTH_MODES(a_teleport_off_the_ground_is_not_clamped_back),
    IN_BOTH_MODES(a_reset_clears_input_a_queued_jump_and_velocity),
    IN_BOTH_MODES_FOR(UPRIGHT_SHAPES, standing_up_waits_for_room),
    IN_BOTH_MODES_FOR(UPRIGHT_SHAPES, crouching_in_the_air_keeps_the_chosen_end),
    END_OF_TESTS,
};
