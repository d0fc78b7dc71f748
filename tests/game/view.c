/* The interpolated pose and the smoothed eye. */
#include "tests/game/rig.h"

#define EYE_HEIGHT (tallness() - 0.12)
#define EYE_SMOOTHING 0.08

static amble_view view_of(const rig *r, double blend) {
    AMBLE_SIZED(amble_view, view);
    CHECK_OK(amble_character_get_view(WHO(*r), blend, &view));
    return view;
}

static void frames_of_any_length_show_steady_motion(amble_mode mode) {
    AT_EACH_RATE(r) {
        stand(&r, mode, NULL);
        walk(r.who, 3, 0);
        uint64_t seed = 1;
        for (double time = 0, blend = 0; time < 1;) {
            double frame = random_in(&seed, 0.002, 0.03);
            CHECK_OK(amble_sim_advance(r.f.sim, frame, r.f.tick, 100, &blend));
            time += frame;
            CHECK_NEAR(view_of(&r, blend).position.x, 3 * fmax(time - r.f.tick, 0), EXACT);
        }
    }
}

static void the_heading_is_interpolated(amble_mode mode) {
    AT_EACH_RATE(r) {
        stand(&r, mode, NULL);
        CHECK_OK(amble_character_drive(WHO(r), 0, 1));
        run_for(&r.f, 0.3);
        double degrees = 180 * (0.3 - r.f.tick / 2);
        amble_view view = view_of(&r, 0.5);
        CHECK_VEC(view.facing, xyz(cos_deg(degrees), sin_deg(degrees), 0), EXACT);
        CHECK_VEC(turned(view.rotation, xyz(1, 0, 0)), view.facing, EXACT);
    }
}

static void nothing_is_smeared_after_a_teleport_a_stop_or_disabling(amble_mode mode) {
    AT_EACH_RATE(r) {
        stand(&r, mode, NULL);
        walk(r.who, 3, 0);
        run_for(&r.f, 0.1);
        CHECK_OK(amble_character_teleport(WHO(r), xyz(20, 0, SKIN)));
        CHECK_VEC(view_of(&r, 0.3).position, xyz(20, 0, SKIN), EXACT);
        run_for(&r.f, 0.1);
        CHECK_OK(amble_character_set_enabled(WHO(r), false));
        CHECK_VEC(view_of(&r, 0.3).position, feet_of(r.who), 0);
        CHECK_OK(amble_character_set_enabled(WHO(r), true));
        walk(r.who, 0, 0);
        run_for(&r.f, 0.5);
        CHECK_VEC(view_of(&r, 0.3).position, feet_of(r.who), 0);
    }
}

/* A first-order lag behind a rise of h never moves faster than h over its time constant. */
static void the_eye_glides_over_a_step_and_the_feet_do_not_notice(amble_mode mode) {
    SWEEP(way, 1, -1) AT_EACH_RATE(r) {
        const double step = 0.35;
        amble_settings plain = amble_default_settings(1);
        plain.eye_smoothing = 0;
        add_floor(&r.f);
        add_block(&r.f, xyz(0, -5, 0), xyz(10, 5, step));
        actor twin = spawn(r.f.world, mode, xyz(-way, 2, way < 0 ? step : 0), &plain);
        enter(&r, mode, xyz(-way, 0, way < 0 ? step : 0), NULL);
        walk(r.who, 6 * way, 0);
        walk(twin, 6 * way, 0);
        EACH_TICK(&r.f, 1.2) {
            double speed = (view_of(&r, 1).eye.z - view_of(&r, 0).eye.z) / r.f.tick;
            CHECK_RANGE(way * speed, -1e-3, step / EYE_SMOOTHING);
            CHECK_NEAR(feet_of(r.who).z, feet_of(twin).z, subject_shape() == AMBLE_CYLINDER ? 1e-5 : 1e-9);
        }
        CHECK_NEAR(view_of(&r, 1).eye.z, feet_of(r.who).z + EYE_HEIGHT, EXACT);
    }
}

static void the_eye_rises_steadily_up_a_flight_of_stairs(amble_mode mode) {
    SWEEP(flat, 0, 1) AT_EACH_RATE(r) {
        amble_settings settings = amble_default_settings(1);
        settings.flat_foot = flat != 0;
        stand(&r, mode, &settings);
        for (int i = 0; i < 16; i++) add_block(&r.f, xyz(0.5 + 0.3 * i, -2, 0), xyz(6, 2, 0.18 * (i + 1)));
        walk(r.who, 3, 0);
        run_for(&r.f, 0.6);
        const double mean = 3 * 0.18 / 0.3;
        EACH_TICK(&r.f, 0.6)
        CHECK_RANGE((view_of(&r, 1).eye.z - view_of(&r, 0).eye.z) / r.f.tick, 0.4 * mean, 1.8 * mean);
    }
}

static void the_eye_does_not_lag_on_a_ramp_a_lift_or_a_jump(amble_mode mode) {
    SWEEP(lifted, 0, 1) AT_EACH_RATE(r) {
        if (lifted)
            add_mover(&r.f, xyz(0, 0, -0.5), xyz(20, 20, 1), xyz(0, 0, 2));
        else
            add_slope(&r.f, 30);
        enter(&r, mode, xyz(0, 0, 0.05), NULL);
        walk(r.who, 2, 0);
        run_for(&r.f, 0.3);
        CHECK_NEAR(view_of(&r, 1).eye.z, feet_of(r.who).z + EYE_HEIGHT, EXACT);
        jump(&r, 4);
        EACH_TICK(&r.f, 1) CHECK_NEAR(view_of(&r, 1).eye.z, feet_of(r.who).z + EYE_HEIGHT, EXACT);
    }
}

static void the_eye_follows_a_crouch_with_its_time_constant(amble_mode mode) {
    AT_EACH_RATE(r) {
        stand(&r, mode, NULL);
        SWEEP(height, 1, HEIGHT) {
            double change = height - state_of(r.who).height;
            CHECK_OK(amble_character_resize(WHO(r), height, AMBLE_ANCHOR_FEET));
            run_for(&r.f, 0.1);
            CHECK_NEAR(view_of(&r, 1).eye.z - r.start.z, height - 0.12 - change * exp(-0.1 / EYE_SMOOTHING),
                       EXACT);
            run_for(&r.f, 1);
        }
    }
}

static void tucking_in_the_air_leaves_the_eye_on_its_path(amble_mode mode) {
    AT_EACH_RATE(r) {
        drop(&r, mode, xyz(0, 0, 0), NULL);
        double time = 0;
        SWEEP(height, HEIGHT, 1, HEIGHT) {
            CHECK_OK(amble_character_resize(WHO(r), height, AMBLE_ANCHOR_HEAD_IN_AIR));
            EACH_TICK(&r.f, 0.2) {
                time += r.f.tick;
                CHECK_NEAR(view_of(&r, 1).eye.z, EYE_HEIGHT - GRAVITY * time * time / 2, EXACT);
            }
            CHECK_NEAR(state_of(r.who).height, height, 0);
        }
    }
}

const test_case view_tests[] = {
    IN_BOTH_MODES(frames_of_any_length_show_steady_motion),
    IN_BOTH_MODES(the_heading_is_interpolated),
    IN_BOTH_MODES(nothing_is_smeared_after_a_teleport_a_stop_or_disabling),
    IN_BOTH_MODES(the_eye_glides_over_a_step_and_the_feet_do_not_notice),
    IN_BOTH_MODES(the_eye_rises_steadily_up_a_flight_of_stairs),
    IN_BOTH_MODES(the_eye_does_not_lag_on_a_ramp_a_lift_or_a_jump),
    IN_BOTH_MODES_FOR(UPRIGHT_SHAPES, the_eye_follows_a_crouch_with_its_time_constant),
    IN_BOTH_MODES_FOR(UPRIGHT_SHAPES, tucking_in_the_air_leaves_the_eye_on_its_path),
    END_OF_TESTS};
