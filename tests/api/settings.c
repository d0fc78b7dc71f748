/* Defaults, live settings and units. */
#include "tests/support/fixture.h"

static double *number_at(amble_settings *settings, const amble_setting_info *info) {
    return (double *)(void *)((char *)settings + info->offset);
}

static void defaults_are_as_documented_and_scale_with_the_units(void) {
    SWEEP(metre, 1, 100) {
        amble_settings settings = amble_default_settings(metre);
        CHECK_OK(amble_settings_check(&settings));
        CHECK_NEAR(settings.radius, RADIUS * metre, 1e-9);
        CHECK_NEAR(settings.height, HEIGHT * metre, 1e-9);
        CHECK_NEAR(settings.step_height, STEP_HEIGHT * metre, 1e-9);
        CHECK_NEAR(settings.min_tread, 0.1 * metre, 1e-9);
        CHECK_NEAR(settings.push_force, PUSH_FORCE * metre, 1e-9);
        CHECK_NEAR(settings.mass, MASS, 0);
        CHECK_NEAR(settings.slope_limit, 45, 0);
        CHECK_NEAR(settings.acceleration, AMBLE_UNLIMITED, 0);
        CHECK_NEAR(settings.air_braking, AMBLE_SAME_AS_GROUND, 0);
    }
}

static void each_bad_setting_is_named_and_none_is_applied(amble_mode mode) {
    fixture f = open_on_floor(60, false);
    actor who = spawn_settled(&f, mode, xyz(0, 0, 0), NULL);
    size_t index = 0;
    for (const amble_setting_info *info; (info = amble_setting_at(index)); index++) {
        if (info->type != AMBLE_SETTING_DOUBLE) continue;
        SWEEP(bad, NAN, INFINITY, nextafter(info->low, -INFINITY), nextafter(info->high, INFINITY)) {
            set_case("%s = %g", info->name, bad);
            amble_settings settings = amble_default_settings(1);
            settings.radius = 0.5;
            settings.keep_static_contacts = true;
            *number_at(&settings, info) = bad;
            CHECK_REFUSED(amble_settings_check(&settings), AMBLE_INVALID_ARGUMENT, info->name);
            CHECK_REFUSED(amble_character_set_settings(f.world, who.id, &settings), AMBLE_INVALID_ARGUMENT,
                          info->name);
            settings = settings_of(who);
            CHECK(settings.radius == RADIUS && !settings.keep_static_contacts);
        }
    }
    CHECK(index > 30);
    close_fixture(&f);
}

static void settings_take_effect_while_running(amble_mode mode) {
    fixture f = open_on_floor(60, false);
    add_block(&f, xyz(1, -9, 0), xyz(9, 9, 0.6));
    actor who = spawn_settled(&f, mode, xyz(0, 0, 0), NULL);
    walk(who, 2, 0);
    run_for(&f, 1);
    amble_settings settings = settings_of(who);
    settings.radius = 0.5;
    settings.mass = 90;
    apply_settings(who, &settings);
    run_for(&f, 0.25);
    CHECK_VEC(feet_of(who), xyz(0.5, 0, 0), TOUCH);
    CHECK_NEAR(body_state(&f, state_of(who).body).mass, mode == AMBLE_DYNAMIC ? 90 : 0, 1e-3);
    settings.step_height = 0.6;
    apply_settings(who, &settings);
    run_for(&f, 1);
    CHECK_VEC(feet_of(who), xyz(2.5, 0, 0.6), 2 * TOUCH);
    close_fixture(&f);
}

/* In metres: over a kerb, up to a step that is too high, with a jump on the way. */
static void trace_in_units(amble_mode mode, double metre, amble_vec3 *trace, int count) {
    amble_world_def def = amble_default_world_def();
    def.units_per_metre = metre;
    fixture f = open_fixture(60, &def);
    f.mesh_blocks = true;
    CHECK_OK(amble_sim_set_gravity(f.sim, xyz(0, 0, -GRAVITY * metre)));
    const amble_vec3 corners[][2] = {
        {{-9, -9, -1}, {9, 9, 0}}, {{1, -9, 0}, {9, 9, 0.39}}, {{5, -9, 0}, {9, 9, 0.8}}};
    for (size_t i = 0; i < COUNT_OF(corners); i++)
        add_block(&f, times(corners[i][0], metre), times(corners[i][1], metre));
    actor who = spawn(f.world, mode, xyz(0, 0, 0.2 * metre), NULL);
    walk(who, 2.9 * metre, 0.5 * metre);
    for (int tick = 0; tick < count; tick++) {
        if (tick == 40) queue_jump(who, 3 * metre);
        run_tick(&f);
        trace[tick] = times(feet_of(who), 1 / metre);
    }
    close_fixture(&f);
}

static void other_units_give_the_same_walk(amble_mode mode) {
    enum { ticks = 150 };
    amble_vec3 expected[ticks], trace[ticks];
    trace_in_units(mode, 1, expected, ticks);
    CHECK_VEC(expected[ticks - 1], xyz(5 - RADIUS, 1.25, 0.39), TOUCH);
    SWEEP(metre, 0.01, 70, 1000) {
        set_case("%g units a metre", metre);
        trace_in_units(mode, metre, trace, ticks);
        for (int tick = 0; tick < ticks; tick++) CHECK_VEC(trace[tick], expected[tick], 1e-3);
    }
}

static void the_state_hands_back_the_definition(amble_mode mode) {
    fixture f = open_fixture(60, NULL);
    amble_character_def def = amble_default_character_def();
    def.mode = mode;
    def.position = xyz(1, 2, 3);
    def.up = xyz(0, 2, 0);
    def.up_follows_gravity = false;
    def.facing = xyz(0, 5, -5);
    def.user = &f;
    amble_state state = state_of(spawn_from(f.world, &def));
    CHECK(state.mode == mode && state.user == &f && state.enabled);
    CHECK_VEC(state.position, def.position, 1e-12);
    CHECK_VEC(state.up, xyz(0, 1, 0), 1e-12);
    CHECK_VEC(state.facing, xyz(0, 0, -1), 1e-12);
    CHECK_VEC(turned(state.rotation, xyz(1, 0, 0)), state.facing, 1e-12);
    CHECK_VEC(turned(state.rotation, xyz(0, 0, 1)), state.up, 1e-12);
    close_fixture(&f);
}

const test_case settings_tests[] = {
    ONCE(defaults_are_as_documented_and_scale_with_the_units),
    IN_BOTH_MODES(each_bad_setting_is_named_and_none_is_applied),
    IN_BOTH_MODES(settings_take_effect_while_running),
    IN_BOTH_MODES(other_units_give_the_same_walk),
    IN_BOTH_MODES(the_state_hands_back_the_definition),
    END_OF_TESTS,
};
