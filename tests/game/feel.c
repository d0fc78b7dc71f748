/* Acceleration, braking, air control, speed limits, launches and presets. */
#include "tests/game/rig.h"

static amble_settings paced(double acceleration, double braking) {
    amble_settings settings = amble_default_settings(1);
    settings.acceleration = acceleration;
    settings.braking = braking;
    return settings;
}

static void acceleration_and_braking_cover_v_squared_over_2a(amble_mode mode) {
    AT_EACH_RATE(r) {
        amble_settings settings = paced(7, 11);
        stand(&r, mode, &settings);
        walk(r.who, 4, 0);
        run_for(&r.f, 0.3);
        CHECK_NEAR(travel(&r).x, 7 * 0.3 * 0.3 / 2, EXACT);
        run_for(&r.f, 0.7);
        CHECK_NEAR(travel(&r).x, 4 - 16.0 / (2 * 7), EXACT);
        walk(r.who, 0, 0);
        run_for(&r.f, 0.5);
        CHECK_NEAR(travel(&r).x, 4 - 16.0 / (2 * 7) + 16.0 / (2 * 11), EXACT);
    }
}

static void turning_back_brakes_and_then_accelerates(amble_mode mode) {
    SWEEP(braking, 23, AMBLE_UNLIMITED) SWEEP(back, 3.9, 4, 4.1) AT_EACH_RATE(r) {
        amble_settings settings = paced(7, braking);
        stand(&r, mode, &settings);
        walk(r.who, 4, 0);
        run_for(&r.f, 0.6);
        r.start = feet_of(r.who);
        walk(r.who, -back, 0);
        run_for(&r.f, 1);
        CHECK_NEAR(travel(&r).x, 16 / (2 * braking) - back * (1 - 4 / braking) + back * back / (2 * 7),
                   EXACT);
    }
}

static void a_corner_is_taken_within_the_limit(amble_mode mode) {
    AT_EACH_RATE(r) {
        amble_settings settings = paced(10, 10);
        stand(&r, mode, &settings);
        walk(r.who, 4, 0);
        run_for(&r.f, 0.5);
        r.start = feet_of(r.who);
        walk(r.who, 0, 3);
        run_for(&r.f, 1);
        const double turning = 5.0 / 10;
        CHECK_VEC(travel(&r), xyz(4 * turning / 2, 3 * (1 - turning / 2), 0), EXACT);
    }
}

static void speed_lost_at_a_wall_must_be_gained_again(amble_mode mode) {
    AT_EACH_RATE(r) {
        amble_settings settings = paced(4, 4);
        stand(&r, mode, &settings);
        amble_object wall = add_block(&r.f, xyz(1, -5, 0), xyz(2, 5, 3));
        walk(r.who, 4, 0);
        run_for(&r.f, 1.5);
        r.start = feet_of(r.who);
        CHECK_OK(amble_sim_destroy_body(r.f.sim, wall));
        run_for(&r.f, 0.5);
        CHECK_NEAR(travel(&r).x, 4 * 0.5 * 0.5 / 2, 1e-3);
    }
}

static void air_control_is_a_share_of_the_wanted_speed(amble_mode mode) {
    SWEEP(share, 0, 0.25, 1) AT_EACH_RATE(r) {
        amble_settings settings = amble_default_settings(1);
        settings.air_control = share;
        stand(&r, mode, &settings);
        jump(&r, 5);
        walk(r.who, 4, 0);
        run_for(&r.f, 0.5);
        CHECK_NEAR(travel(&r).x, 4 * share * 0.5, EXACT);
    }
}

static void the_air_has_its_own_acceleration_and_braking(amble_mode mode) {
    AT_EACH_RATE(r) {
        amble_settings settings = amble_default_settings(1);
        settings.air_acceleration = 5;
        settings.air_braking = 2;
        stand(&r, mode, &settings);
        jump(&r, 6);
        walk(r.who, 4, 0);
        run_for(&r.f, 0.4);
        walk(r.who, 0, 0);
        run_for(&r.f, 0.5);
        CHECK_NEAR(travel(&r).x, 5 * 0.4 * 0.4 / 2 + 2 * 0.5 - 2 * 0.5 * 0.5 / 2, EXACT);
    }
}

static void without_air_braking_a_jump_keeps_its_momentum(amble_mode mode) {
    AT_EACH_RATE(r) {
        amble_settings settings = amble_default_settings(1);
        settings.air_braking = 0;
        stand(&r, mode, &settings);
        walk(r.who, 4, 0);
        run_for(&r.f, 0.1);
        jump(&r, 5);
        walk(r.who, 0, 0);
        run_for(&r.f, 1.5);
        CHECK_NEAR(travel(&r).x, 0.4 + 4 * 2 * 5 / GRAVITY, 4 * r.f.tick);
        CHECK_VEC(state_of(r.who).velocity, xyz(0, 0, 0), 0);
    }
}

static void without_air_braking_a_gentler_input_still_steers(amble_mode mode) {
    AT_EACH_RATE(r) {
        amble_settings settings = amble_default_settings(1);
        settings.air_braking = 0;
        settings.air_acceleration = 10;
        stand(&r, mode, &settings);
        walk(r.who, 4, 0);
        run_for(&r.f, 0.1);
        jump(&r, 5);
        walk(r.who, 0, 3);
        run_for(&r.f, 0.6);
        CHECK_VEC(state_of(r.who).velocity, xyz(0, 3, 5 - GRAVITY * 0.6), EXACT);
    }
}

static void steering_can_end_at_the_top_of_a_jump(amble_mode mode) {
    AT_EACH_RATE(r) {
        amble_settings settings = amble_default_settings(1);
        settings.steer_only_rising = true;
        stand(&r, mode, &settings);
        jump(&r, 5);
        run_for(&r.f, 0.2);
        walk(r.who, 2, 0);
        run_for(&r.f, 0.4);
        walk(r.who, 0, 2);
        run_for(&r.f, 0.3);
        CHECK_VEC(travel(&r), xyz(2 * 0.7, 0, 5 * 0.9 - GRAVITY * 0.9 * 0.9 / 2), EXACT);
    }
}

static void top_speed_caps_the_input_but_not_a_launch(amble_mode mode) {
    AT_EACH_RATE(r) {
        amble_settings settings = amble_default_settings(1);
        settings.top_speed = 2.5;
        stand(&r, mode, &settings);
        walk(r.who, 30, 40);
        run_for(&r.f, 1);
        CHECK_VEC(travel(&r), xyz(1.5, 2, 0), EXACT);
        CHECK_OK(amble_character_launch(WHO(r), xyz(9, 0, 5)));
        run_for(&r.f, 0.1);
        CHECK_NEAR(state_of(r.who).velocity.x, 10.5, EXACT);
    }
}

static void a_fall_levels_off_at_terminal_speed(amble_mode mode) {
    AT_EACH_RATE(r) {
        amble_settings settings = amble_default_settings(1);
        settings.terminal_speed = 6;
        drop(&r, mode, xyz(0, 0, 0), &settings);
        run_for(&r.f, 1);
        CHECK_NEAR(travel(&r).z, -(6 - 36 / (2 * GRAVITY)), EXACT);
        CHECK_OK(amble_character_launch(WHO(r), xyz(0, 0, -30)));
        run_for(&r.f, 1);
        CHECK_NEAR(travel(&r).z, -(12 - 36 / (2 * GRAVITY)), EXACT);
        CHECK_NEAR(state_of(r.who).velocity.z, -6, EXACT);
    }
}

/* The fade stops the last part of a tick's slide. */
static double fade_error(const rig *r) { return 10 * r->f.tick * r->f.tick / 2 + EXACT; }

static void a_launch_flies_a_parabola_and_then_slides(amble_mode mode) {
    AT_EACH_RATE(r) {
        stand(&r, mode, NULL);
        CHECK_OK(amble_character_launch(WHO(r), xyz(3, 0, 5)));
        run_for(&r.f, 0.5);
        CHECK_VEC(travel(&r), xyz(1.5, 0, 2.5 - GRAVITY / 8), EXACT);
        run_for(&r.f, 1.5);
        CHECK_NEAR(travel(&r).x, 3 * 2 * 5 / GRAVITY + 9.0 / (2 * 10), 3 * r.f.tick);
    }
}

static void a_knock_back_adds_to_walking_in_any_direction(amble_mode mode) {
    SWEEP(walking, -4, 0, 4) AT_EACH_RATE(r) {
        stand(&r, mode, NULL);
        walk(r.who, walking, 0);
        run_for(&r.f, 0.1);
        CHECK_OK(amble_character_launch(WHO(r), xyz(-5.5, 0, 0)));
        EACH_TICK(&r.f, 0.9) CHECK(is_grounded(r.who));
        CHECK_NEAR(travel(&r).x, walking - 5.5 * 5.5 / (2 * 10), fade_error(&r));
    }
}

static void running_onto_a_rope_swings_like_a_pendulum(void) {
    AT_EACH_RATE(r) {
        const double rope = 5, speed = 4;
        amble_settings settings = amble_default_settings(1);
        settings.air_braking = 0;
        drop(&r, AMBLE_DYNAMIC, xyz(0, 0, 0), &settings);
        amble_body_def link = body_def(AMBLE_BODY_DYNAMIC, box_shape(&r.f, xyz(0.1, 0.1, rope)),
                                       xyz(0, 0, HEIGHT / 2 + rope / 2));
        link.mass = 10;
        link.can_sleep = false;
        amble_joint_def joint = amble_default_joint_def();
        amble_joint_id id = 0;
        joint.a = add_body(&r.f, &link);
        joint.pivot = xyz(0, 0, HEIGHT / 2 + rope);
        CHECK_OK(amble_sim_create_joint(r.f.sim, &joint, &id));
        joint.b = state_of(r.who).body;
        joint.pivot = xyz(0, 0, HEIGHT / 2);
        CHECK_OK(amble_sim_create_joint(r.f.sim, &joint, &id));
        walk(r.who, speed, 0);
        run_tick(&r.f);
        walk(r.who, 0, 0);
        double least = 0, most = 0;
        EACH_TICK(&r.f, 4) {
            least = fmin(least, travel(&r).x);
            most = fmax(most, travel(&r).x);
        }
        /* The link takes a little of the momentum, and the solver a little of the energy. */
        const double rise = speed * speed / (2 * GRAVITY), reach = sqrt(rise * (2 * rope - rise));
        CHECK_RANGE(most, 0.9 * reach, 1.02 * reach);
        CHECK_RANGE(-least, 0.85 * reach, 1.02 * reach);
    }
}

static void ice_limits_braking_by_its_slipperiness(amble_mode mode) {
    AT_EACH_RATE(r) {
        stand(&r, mode, NULL);
        walk(r.who, 2, 0);
        run_for(&r.f, 0.1);
        amble_surface ice = amble_default_surface();
        ice.slipperiness = 0.8;
        CHECK_OK(amble_world_set_surface(r.f.world, r.floor, NULL, &ice));
        run_for(&r.f, 0.1);
        walk(r.who, 0, 0);
        run_for(&r.f, 1);
        CHECK_NEAR(travel(&r).x, 0.4 + 4 / (2 * 2.5), EXACT);
    }
}

static void an_icy_slope_pulls_by_what_the_grip_cannot_hold(amble_mode mode) {
    SWEEP(slipperiness, 0.5, 0.9, 1) AT_EACH_RATE(r) {
        amble_surface ice = amble_default_surface();
        ice.slipperiness = slipperiness;
        CHECK_OK(amble_world_set_surface(r.f.world, add_slope(&r.f, 20), NULL, &ice));
        drop(&r, mode, xyz(0, 0, RADIUS / cos_deg(20) - RADIUS), NULL);
        run_for(&r.f, 0.1);
        r.start = feet_of(r.who);
        run_for(&r.f, 0.9);
        double pull = fmax(GRAVITY * sin_deg(20) - 10 * (1 - slipperiness) / slipperiness, 0);
        CHECK_NEAR(norm(travel(&r)), pull * (1 - 0.1 * 0.1) / 2, EXACT);
    }
}

static void presets_are_valid_in_any_units(void) {
    for (amble_preset preset = AMBLE_PRESET_DEFAULT; preset <= AMBLE_PRESET_PEDESTRIAN; preset++) {
        AMBLE_SIZED(amble_settings, metres);
        amble_settings inches = metres;
        CHECK_OK(amble_settings_init(&metres, preset, 1));
        CHECK_OK(amble_settings_init(&inches, preset, 40));
        CHECK_OK(amble_settings_check(&inches));
        CHECK_NEAR(inches.move_speed, 40 * metres.move_speed, 0);
        CHECK_NEAR(inches.coyote_time, metres.coyote_time, 0);
    }
}

static void each_preset_reaches_its_own_speed(amble_mode mode) {
    const double speeds[] = {4, 7, 6, 1.4}, accelerations[] = {INFINITY, 60, 40, 3};
    for (amble_preset preset = AMBLE_PRESET_DEFAULT; preset <= AMBLE_PRESET_PEDESTRIAN; preset++) {
        AT_EACH_RATE(r) {
            AMBLE_SIZED(amble_settings, settings);
            CHECK_OK(amble_settings_init(&settings, preset, 1));
            stand(&r, mode, &settings);
            CHECK_OK(amble_character_drive(WHO(r), 1, 0));
            run_for(&r.f, 1);
            CHECK_NEAR(travel(&r).x, speeds[preset] * (1 - speeds[preset] / (2 * accelerations[preset])),
                       EXACT);
            CHECK(state_of(r.who).can_jump == (preset != AMBLE_PRESET_PEDESTRIAN));
        }
    }
}

const test_case feel_tests[] = {IN_BOTH_MODES(acceleration_and_braking_cover_v_squared_over_2a),
                                IN_BOTH_MODES(turning_back_brakes_and_then_accelerates),
                                IN_BOTH_MODES(a_corner_is_taken_within_the_limit),
                                IN_BOTH_MODES(speed_lost_at_a_wall_must_be_gained_again),
                                IN_BOTH_MODES(air_control_is_a_share_of_the_wanted_speed),
                                IN_BOTH_MODES(the_air_has_its_own_acceleration_and_braking),
                                IN_BOTH_MODES(without_air_braking_a_jump_keeps_its_momentum),
                                IN_BOTH_MODES(without_air_braking_a_gentler_input_still_steers),
                                IN_BOTH_MODES(steering_can_end_at_the_top_of_a_jump),
                                IN_BOTH_MODES(top_speed_caps_the_input_but_not_a_launch),
                                IN_BOTH_MODES(a_fall_levels_off_at_terminal_speed),
                                IN_BOTH_MODES(a_launch_flies_a_parabola_and_then_slides),
                                IN_BOTH_MODES(a_knock_back_adds_to_walking_in_any_direction),
                                ONCE(running_onto_a_rope_swings_like_a_pendulum),
                                IN_BOTH_MODES(ice_limits_braking_by_its_slipperiness),
                                IN_BOTH_MODES(an_icy_slope_pulls_by_what_the_grip_cannot_hold),
                                ONCE(presets_are_valid_in_any_units),
                                IN_BOTH_MODES(each_preset_reaches_its_own_speed),
                                END_OF_TESTS};
