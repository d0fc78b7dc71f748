#include "amble/moves/dash.h"

#include "tests/moves/twins.h"

static const double speed = 12, seconds = 0.23;

static amble_dash_def dash_def(void) {
    AMBLE_SIZED(amble_dash_def, def);
    CHECK_OK(amble_dash_def_init(&def, 1));
    def.seconds = seconds;
    return def;
}

static void give_dash(actor who) {
    const amble_dash_def def = dash_def();
    CHECK_OK(amble_dash_add(who.world, who.id, &def));
}

static void a_dash_covers_its_speed_times_its_time(amble_mode mode) {
    AT_EACH_RATE(r) {
        stand(&r, mode, NULL);
        give_dash(r.who);
        CHECK_OK(amble_dash_start(WHO(r), xyz(0, 3, 4)));
        run_for(&r.f, 0.1);
        CHECK_VEC(state_of(r.who).velocity, xyz(0, speed, 0), EXACT);
        run_for(&r.f, 0.4);
        CHECK_VEC(travel(&r), xyz(0, speed * seconds, 0), EXACT);
        run_for(&r.f, 0.3);
        CHECK_EQUAL(stats_of(r.f.world).resting_characters, 1);
    }
}

static void one_dash_in_the_air_holds_off_the_fall(amble_mode mode) {
    AT_EACH_RATE(r) {
        drop(&r, mode, xyz(0, 0, 0), NULL);
        give_dash(r.who);
        run_for(&r.f, 0.5);
        const amble_vec3 start = feet_of(r.who);
        const double time = 2 * ticks_in(&r.f, 0.5) * r.f.tick;
        for (int i = 0; i < 2; i++) {
            CHECK_OK(amble_dash_start(WHO(r), xyz(0, 0, 0)));
            run_for(&r.f, 0.5);
        }
        CHECK_VEC(minus(feet_of(r.who), start),
                  xyz(speed * seconds, 0, -GRAVITY / 2 * pow(time - seconds, 2)), EXACT);
    }
}

static void a_dash_waits_for_its_cooldown(amble_mode mode) {
    AT_EACH_RATE(r) {
        stand(&r, mode, NULL);
        amble_dash_def def = dash_def();
        def.cooldown = 1;
        CHECK_OK(amble_dash_add(WHO(r), &def));
        for (int i = 0; i < 4; i++) { /* those at 0.5 s and 1 s come too soon */
            CHECK_OK(amble_dash_start(WHO(r), xyz(1, 0, 0)));
            run_for(&r.f, 0.5);
        }
        CHECK_NEAR(travel(&r).x, 2 * speed * seconds, EXACT);
    }
}

static void a_dash_climbs_a_step_and_stops_at_a_wall(amble_mode mode) {
    AT_EACH_RATE(r) {
        add_block(&r.f, xyz(1, -5, 0), xyz(9, 5, 0.3));
        add_block(&r.f, xyz(2, -5, 0), xyz(2.01, 5, 3));
        stand(&r, mode, NULL);
        give_dash(r.who);
        CHECK_OK(amble_dash_start(WHO(r), xyz(1, 0, 0)));
        run_for(&r.f, 0.5);
        CHECK_VEC(feet_of(r.who), xyz(2 - RADIUS, 0, 0.3), TOUCH);
    }
}

static void a_jump_ends_a_dash(amble_mode mode) {
    AT_EACH_RATE(r) {
        stand(&r, mode, NULL);
        give_dash(r.who);
        CHECK_OK(amble_dash_start(WHO(r), xyz(1, 0, 0)));
        run_for(&r.f, 0.1);
        jump(&r, 4);
        CHECK_NEAR(peak_in(&r, 0.6), 16 / (2 * GRAVITY), peak_error(&r));
        CHECK_NEAR(state_of(r.who).velocity.x, speed, EXACT);
    }
}

static void a_dash_crosses_a_gap(amble_mode mode) {
    AT_EACH_RATE(r) {
        add_block(&r.f, xyz(-9, -5, -9), xyz(0.5, 5, 0));
        add_block(&r.f, xyz(2, -5, -9), xyz(9, 5, 0));
        enter(&r, mode, xyz(0, 0, 0), NULL);
        give_dash(r.who);
        CHECK_OK(amble_dash_start(WHO(r), xyz(1, 0, 0)));
        EACH_TICK(&r.f, 0.5) CHECK_RANGE(travel(&r).z, -0.02, TOUCH);
        CHECK_VEC(travel(&r), xyz(speed * seconds, 0, 0), 0.02);
    }
}

static void a_jump_or_a_launch_rises_as_ever_in_a_dash(amble_mode mode) {
    SWEEP(launched, 0, 1) AT_EACH_RATE(r) {
        stand(&r, mode, NULL);
        give_dash(r.who);
        CHECK_OK(amble_dash_start(WHO(r), xyz(1, 0, 0)));
        if (launched) run_tick(&r.f);
        CHECK_OK(launched ? amble_character_launch(WHO(r), xyz(0, 0, 5))
                          : amble_character_jump(WHO(r), 5, NULL));
        CHECK_NEAR(peak_in(&r, 1), 25 / (2 * GRAVITY), peak_error(&r));
    }
}

static void a_teleport_a_reset_or_a_set_velocity_ends_a_dash(amble_mode mode) {
    SWEEP(way, 0, 1, 2) AT_EACH_RATE(r) {
        stand(&r, mode, NULL);
        give_dash(r.who);
        CHECK_OK(amble_dash_start(WHO(r), xyz(1, 0, 0)));
        run_for(&r.f, 0.1);
        r.start = feet_of(r.who);
        CHECK_OK(way == 0   ? amble_character_teleport(WHO(r), r.start)
                 : way == 1 ? amble_character_reset(WHO(r))
                            : amble_character_set_velocity(WHO(r), xyz(0, 2, 0)));
        run_for(&r.f, 0.5);
        CHECK_VEC(travel(&r), xyz(0, way == 2, 0), EXACT);
    }
}

static void a_character_that_coasts_goes_on_after_a_dash(amble_mode mode) {
    AT_EACH_RATE(r) {
        stand(&r, mode, NULL);
        give_dash(r.who);
        CHECK_OK(amble_character_set_velocity(WHO(r), xyz(3, 0, 0)));
        CHECK_OK(amble_dash_start(WHO(r), xyz(1, 0, 0)));
        run_for(&r.f, 1);
        CHECK_NEAR(travel(&r).x, speed * seconds + 3 * (1 - seconds), EXACT);
    }
}

static void cue_dashes(actor who, double time, double tick) {
    if (is_due(time, tick, 0)) walk(who, 0, 1);
    if (is_due(time, tick, 0.1) || is_due(time, tick, 0.7))
        CHECK_OK(amble_dash_start(who.world, who.id, xyz(1, 0.2, 0)));
    if (is_due(time, tick, 0.5)) queue_jump(who, 4);
}

static void a_dash_obeys_the_laws(amble_mode mode) {
    const block blocks[] = {{{-9, -9, -1}, {9, 9, 0}}, {{5, -9, 0}, {6, 9, 5}}};
    const play dashes = {blocks, COUNT_OF(blocks), {0, 0, 0}, 1.6, give_dash, cue_dashes};
    check_same_on_a_ship(&dashes, mode, 0.01);
    check_replays(&dashes, mode);
}

static void bad_values_are_refused_by_name(void) {
    rig r = {.f = open_fixture(60, NULL)};
    stand(&r, AMBLE_KINEMATIC, NULL);
    CHECK_REFUSED(amble_dash_start(WHO(r), xyz(1, 0, 0)), AMBLE_NOT_FOUND, "movement mode");
    CHECK_REFUSED(amble_dash_add(WHO(r), NULL), AMBLE_INVALID_ARGUMENT, "def");
    CHECK_REFUSED(amble_dash_add(WHO(r), &(amble_dash_def){0}), AMBLE_INVALID_ARGUMENT, "size");
    SWEEP(bad, -1, NAN, INFINITY) {
        amble_dash_def defs[] = {dash_def(), dash_def(), dash_def()};
        defs[0].speed = defs[1].seconds = defs[2].cooldown = bad;
        CHECK_REFUSED(amble_dash_add(WHO(r), &defs[0]), AMBLE_INVALID_ARGUMENT, "speed");
        CHECK_REFUSED(amble_dash_add(WHO(r), &defs[1]), AMBLE_INVALID_ARGUMENT, "seconds");
        CHECK_REFUSED(amble_dash_add(WHO(r), &defs[2]), AMBLE_INVALID_ARGUMENT, "cooldown");
        CHECK_REFUSED(amble_dash_def_init(&defs[0], bad), AMBLE_INVALID_ARGUMENT, "units_per_metre");
    }
    CHECK_REFUSED(amble_dash_start(WHO(r), xyz(NAN, 0, 0)), AMBLE_INVALID_ARGUMENT, "direction");
    close_fixture(&r.f);
}

int main(int argc, char **argv) {
    const test_case tests[] = {IN_BOTH_MODES(a_dash_covers_its_speed_times_its_time),
                               IN_BOTH_MODES(one_dash_in_the_air_holds_off_the_fall),
                               IN_BOTH_MODES(a_dash_waits_for_its_cooldown),
                               IN_BOTH_MODES(a_dash_climbs_a_step_and_stops_at_a_wall),
                               IN_BOTH_MODES(a_jump_ends_a_dash),
                               IN_BOTH_MODES(a_dash_crosses_a_gap),
                               IN_BOTH_MODES(a_jump_or_a_launch_rises_as_ever_in_a_dash),
                               IN_BOTH_MODES(a_teleport_a_reset_or_a_set_velocity_ends_a_dash),
                               IN_BOTH_MODES(a_character_that_coasts_goes_on_after_a_dash),
                               IN_BOTH_MODES(a_dash_obeys_the_laws),
                               ONCE(bad_values_are_refused_by_name),
                               END_OF_TESTS};
    return run_suite("dash", (const test_case *const[]){tests, NULL}, argc, argv);
}
