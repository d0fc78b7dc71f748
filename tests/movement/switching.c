/* One mover serves both modes, so a switch shows in nothing. */
#include "tests/support/fixture.h"

static amble_mode other_than(amble_mode mode) {
    return mode == AMBLE_DYNAMIC ? AMBLE_KINEMATIC : AMBLE_DYNAMIC;
}

static fixture open_course(void) {
    fixture f = open_on_floor(60, false);
    add_prism(&f, (const double[][2]){{1, 0}, {5, 0}, {3, 1}}, 3);
    for (int i = 0; i < 4; i++) add_block(&f, xyz(6 + 0.3 * i, -20, 0), xyz(9, 20, 0.3 * (i + 1)));
    add_mover(&f, xyz(12, 0, 0.1), xyz(3, 30, 0.2), xyz(0, -1, 0));
    add_block(&f, xyz(16, -20, 0), xyz(17, 20, 4));
    return f;
}

static void switching_keeps_the_trace_of_one_mode(amble_mode mode) {
    SWEEP(period, 1, 7, 1000) {
        set_case("every %g ticks", period);
        fixture steady = open_course(), toggled = open_course();
        actor expected = spawn(steady.world, mode, xyz(0, 0, 1), NULL),
              who = spawn(toggled.world, mode, xyz(0, 0, 1), NULL);
        walk(expected, 3, 0.5);
        walk(who, 3, 0.5);
        for (int tick = 0; tick < 420; tick++) {
            amble_state before = state_of(who);
            if (tick % (int)period == 0) {
                CHECK_OK(amble_character_set_mode(who.world, who.id, other_than(before.mode)));
                CHECK_EQUAL(state_of(who).mode, other_than(before.mode));
            }
            CHECK_VEC(feet_of(who), before.position, 0);
            CHECK_VEC(state_of(who).velocity, before.velocity, 0);
            CHECK_EQUAL(state_of(who).ground.state, before.ground.state);
            if (tick % 130 == 129) {
                queue_jump(expected, 4);
                queue_jump(who, 4);
            }
            run_tick(&steady);
            run_tick(&toggled);
            CHECK_VEC(feet_of(who), feet_of(expected), 1e-3);
            CHECK_VEC(state_of(who).velocity, state_of(expected).velocity, 1e-3);
            CHECK_EQUAL(state_of(who).ground.state, state_of(expected).ground.state);
        }
        CHECK_NEAR(feet_of(who).x, 16 - nose(), TOUCH);
        close_fixture(&steady);
        close_fixture(&toggled);
    }
}

static void an_impulse_counts_if_the_mode_was_dynamic_when_it_came(amble_mode mode) {
    fixture f = open_fixture(60, NULL);
    actor who = spawn_settled(&f, mode, xyz(0, 0, 0), NULL);
    CHECK_OK(amble_sim_apply_impulse(f.sim, state_of(who).body, xyz(3 * MASS, 0, 0), NULL));
    CHECK_OK(amble_character_set_mode(f.world, who.id, other_than(mode)));
    run_for(&f, 1);
    CHECK_NEAR(feet_of(who).x, mode == AMBLE_DYNAMIC ? 3 : 0, 1e-3);
    close_fixture(&f);
}

const test_case switching_tests[] = {
    IN_BOTH_MODES(switching_keeps_the_trace_of_one_mode),
    IN_BOTH_MODES(an_impulse_counts_if_the_mode_was_dynamic_when_it_came),
    END_OF_TESTS,
};
