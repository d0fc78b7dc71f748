/* Jumps: by speed and by height, released, forgiven, repeated and disabled. */
#include "tests/game/rig.h"

static double height_of(double speed) { return speed * speed / (2 * GRAVITY); }

static int jumps_made(const rig *r) { return drain_events(r->f.world, AMBLE_EVENT_JUMPED, NULL); }

/* Runs until the first tick without ground. */
static void walk_off_a_ledge(rig *r, amble_mode mode, const amble_settings *settings) {
    add_block(&r->f, xyz(-5, -5, -1), xyz(0.5, 5, 0));
    enter(r, mode, xyz(0, 0, 0), settings);
    walk(r->who, 4, 0);
    run_until_grounded(r, false);
}

static void a_jump_by_speed_is_a_parabola(amble_mode mode) {
    AT_EACH_RATE(r) {
        stand(&r, mode, NULL);
        jump(&r, 5);
        run_for(&r.f, 0.7);
        CHECK_NEAR(travel(&r).z, 5 * 0.7 - GRAVITY * 0.7 * 0.7 / 2, EXACT);
        CHECK_RANGE(0.7 + run_until_grounded(&r, true), 10 / GRAVITY - 1e-3, 10 / GRAVITY + r.f.tick);
    }
}

static void a_jump_may_have_a_direction(amble_mode mode) {
    AT_EACH_RATE(r) {
        stand(&r, mode, NULL);
        const amble_vec3 direction = xyz(0, 6, 8);
        CHECK_OK(amble_character_jump(WHO(r), 5, &direction));
        run_for(&r.f, 0.5);
        CHECK_VEC(travel(&r), xyz(0, 1.5, 2 - GRAVITY / 8), EXACT);
    }
}

static void a_jump_by_height_peaks_there_in_any_gravity(amble_mode mode) {
    SWEEP(strength, 3, GRAVITY, 25) AT_EACH_RATE(r) {
        stand(&r, mode, NULL);
        const amble_vec3 gravity = xyz(0, 0, -strength);
        CHECK_OK(amble_character_set_gravity(WHO(r), &gravity));
        CHECK_OK(amble_character_jump_to_height(WHO(r), 1.3));
        CHECK_NEAR(peak_in(&r, 1), 1.3, peak_error(&r) * strength / GRAVITY);
    }
}

static void releasing_early_lowers_the_jump_once(amble_mode mode) {
    SWEEP(held, 0, 0.1, 0.3) AT_EACH_RATE(r) {
        stand(&r, mode, NULL);
        jump(&r, 6);
        run_for(&r.f, held);
        CHECK_OK(amble_character_release_jump(WHO(r)));
        CHECK_OK(amble_character_release_jump(WHO(r)));
        double speed = 6 - GRAVITY * held;
        CHECK_NEAR(peak_in(&r, 0.6), height_of(6) - height_of(speed) + height_of(speed / 2), peak_error(&r));
    }
}

static void releasing_changes_neither_a_fall_nor_a_launch_nor_the_next_jump(amble_mode mode) {
    AT_EACH_RATE(r) {
        stand(&r, mode, NULL);
        CHECK_OK(amble_character_release_jump(WHO(r)));
        jump(&r, 3);
        run_for(&r.f, 0.4);
        CHECK_OK(amble_character_release_jump(WHO(r)));
        run_for(&r.f, 0.1);
        CHECK_NEAR(travel(&r).z, 1.5 - GRAVITY / 8, EXACT);
        run_until_grounded(&r, true);
        r.start = feet_of(r.who);
        CHECK_OK(amble_character_launch(WHO(r), xyz(0, 0, 4)));
        run_for(&r.f, 0.1);
        CHECK_OK(amble_character_release_jump(WHO(r)));
        CHECK_NEAR(peak_in(&r, 0.5), height_of(4), peak_error(&r));
    }
}

static void releasing_keeps_a_lifts_speed(amble_mode mode) {
    AT_EACH_RATE(r) {
        add_mover(&r.f, xyz(0, 0, -0.5), xyz(4, 4, 1), xyz(0, 0, 2));
        enter(&r, mode, xyz(0, 0, 0), NULL);
        jump(&r, 6);
        run_for(&r.f, 0.1);
        CHECK_OK(amble_character_release_jump(WHO(r)));
        run_for(&r.f, 0.1);
        CHECK_NEAR(state_of(r.who).velocity.z, (2 + 6 - GRAVITY * 0.1 - 2) / 2 + 2 - GRAVITY * 0.1, 1e-3);
    }
}

static void coyote_time_lasts_as_long_as_it_is_set(amble_mode mode) {
    SWEEP(coyote, 0, 0.2) SWEEP(late, 0, 0.1, 0.2) AT_EACH_RATE(r) {
        amble_settings settings = amble_default_settings(1);
        settings.coyote_time = coyote;
        walk_off_a_ledge(&r, mode, &settings);
        run_for(&r.f, late);
        CHECK(state_of(r.who).can_jump == (late < coyote));
        r.start = feet_of(r.who);
        jump(&r, 4);
        CHECK_NEAR(peak_in(&r, 0.5), late < coyote ? height_of(4) : 0, peak_error(&r));
    }
}

static void coyote_time_gives_no_second_jump(amble_mode mode) {
    AT_EACH_RATE(r) {
        amble_settings settings = amble_default_settings(1);
        settings.coyote_time = 1;
        walk_off_a_ledge(&r, mode, &settings);
        EACH_TICK(&r.f, 0.2) jump(&r, 4);
        CHECK_EQUAL(jumps_made(&r), 1);
        walk(r.who, 0, 0);
        CHECK_OK(amble_character_teleport(WHO(r), xyz(-2, 0, 0)));
        run_until_grounded(&r, true);
        EACH_TICK(&r.f, 0.2) jump(&r, 4);
        CHECK_EQUAL(jumps_made(&r), 1);
    }
}

static void a_buffered_jump_waits_for_the_landing(amble_mode mode) {
    const double landing = 0.55, pressed = 0.4;
    SWEEP(buffer, 0, 0.1, 0.2) AT_EACH_RATE(r) {
        amble_settings settings = amble_default_settings(1);
        settings.jump_buffer = buffer;
        add_floor(&r.f);
        drop(&r, mode, xyz(0, 0, GRAVITY * landing * landing / 2), &settings);
        run_for(&r.f, pressed);
        jump(&r, 3);
        run_for(&r.f, 1.5);
        CHECK_EQUAL(jumps_made(&r), pressed + buffer > landing);
    }
}

static void air_jumps_are_counted_between_landings(amble_mode mode) {
    AT_EACH_RATE(r) {
        amble_settings settings = amble_default_settings(1);
        settings.air_jumps = 2;
        stand(&r, mode, &settings);
        for (int round = 0; round < 2; round++) {
            for (int press = 0; press < 4; press++) {
                CHECK(state_of(r.who).can_jump == (press < 3));
                jump(&r, 4);
                run_for(&r.f, 0.2);
            }
            CHECK_NEAR(peak_in(&r, 0.1), 2 * (0.8 - GRAVITY * 0.02) + height_of(4), peak_error(&r));
            run_until_grounded(&r, true);
            r.start = feet_of(r.who);
            CHECK_EQUAL(jumps_made(&r), 3);
        }
    }
}

static void a_coyote_jump_uses_no_air_jump(amble_mode mode) {
    AT_EACH_RATE(r) {
        amble_settings settings = amble_default_settings(1);
        settings.coyote_time = 0.2;
        settings.air_jumps = 1;
        walk_off_a_ledge(&r, mode, &settings);
        EACH_TICK(&r.f, 0.3) jump(&r, 4);
        CHECK_EQUAL(jumps_made(&r), 2);
    }
}

static void disabled_jumping_leaves_launches_working(amble_mode mode) {
    AT_EACH_RATE(r) {
        amble_settings settings = amble_default_settings(1);
        settings.jumping_enabled = false;
        settings.air_jumps = 1;
        stand(&r, mode, &settings);
        jump(&r, 5);
        CHECK_NEAR(peak_in(&r, 0.2), 0, 0);
        CHECK_OK(amble_character_launch(WHO(r), xyz(0, 0, 3)));
        CHECK_NEAR(peak_in(&r, 0.5), height_of(3), peak_error(&r));
    }
}

const test_case jumping_tests[] = {
    IN_BOTH_MODES(a_jump_by_speed_is_a_parabola),
    IN_BOTH_MODES(a_jump_may_have_a_direction),
    IN_BOTH_MODES(a_jump_by_height_peaks_there_in_any_gravity),
    IN_BOTH_MODES(releasing_early_lowers_the_jump_once),
    IN_BOTH_MODES(releasing_changes_neither_a_fall_nor_a_launch_nor_the_next_jump),
    IN_BOTH_MODES(releasing_keeps_a_lifts_speed),
    IN_BOTH_MODES(coyote_time_lasts_as_long_as_it_is_set),
    IN_BOTH_MODES(coyote_time_gives_no_second_jump),
    IN_BOTH_MODES(a_buffered_jump_waits_for_the_landing),
    IN_BOTH_MODES(air_jumps_are_counted_between_landings),
    IN_BOTH_MODES(a_coyote_jump_uses_no_air_jump),
    IN_BOTH_MODES(disabled_jumping_leaves_launches_working),
    END_OF_TESTS};
