#include "amble/moves/quake.h"

#include "tests/moves/twins.h"

static const double friction = 4, stop_speed = 2.5, acceleration = 10, air_speed = 0.75, run = 8;

static amble_quake_def quake_def(void) {
    AMBLE_SIZED(amble_quake_def, def);
    CHECK_OK(amble_quake_def_init(&def, 1));
    return def;
}

static void give_quake(actor who) {
    const amble_quake_def def = quake_def();
    AMBLE_SIZED(amble_settings, settings);
    CHECK_OK(amble_quake_settings(&settings, 1));
    apply_settings(who, &settings);
    CHECK_OK(amble_quake_add(who.world, who.id, &def));
}

static amble_vec3 velocity_of(const rig *r) { return state_of(r->who).velocity; }
static double level_speed(const rig *r) { return hypot(velocity_of(r).x, velocity_of(r).y); }

/* Sets the velocity, and goes back to steering. */
static void throw_at(const rig *r, amble_vec3 velocity) {
    CHECK_OK(amble_character_set_velocity(WHO(*r), velocity));
    walk(r->who, 0, 0);
}

static void a_run_starts_against_friction(amble_mode mode) {
    const double push = acceleration * run, steady = push - friction * stop_speed;
    const double first = stop_speed / steady, settled = push / friction,
                 second = log((settled - stop_speed) / (settled - run)) / friction;
    AT_EACH_RATE(r) {
        stand(&r, mode, NULL);
        give_quake(r.who);
        walk(r.who, run, 0);
        run_for(&r.f, 1);
        CHECK_NEAR(travel(&r).x,
                   stop_speed * first / 2 + settled * second - (run - stop_speed) / friction +
                       run * (1 - first - second),
                   0.003);
        CHECK_VEC(velocity_of(&r), xyz(run, 0, 0), EXACT);
    }
}

static void friction_stops_a_run(amble_mode mode) {
    AT_EACH_RATE(r) {
        stand(&r, mode, NULL);
        give_quake(r.who);
        throw_at(&r, xyz(0, run, 0));
        run_for(&r.f, 1);
        CHECK_VEC(travel(&r), xyz(0, (run - stop_speed / 2) / friction, 0), 0.002);
        CHECK_EQUAL(stats_of(r.f.world).resting_characters, 1);
    }
}

static void input_in_the_air_adds_only_the_air_speed(amble_mode mode) {
    AT_EACH_RATE(r) {
        drop(&r, mode, xyz(0, 0, 0), NULL);
        give_quake(r.who);
        throw_at(&r, xyz(10, 0, 0));
        walk(r.who, 0, run);
        run_for(&r.f, 1);
        CHECK_VEC(velocity_of(&r), xyz(10, air_speed, -GRAVITY), EXACT);
        CHECK_NEAR(travel(&r).y, air_speed - air_speed * air_speed / (2 * acceleration * run), EXACT);
    }
}

/* The velocity along the input stays at the limit, so that across it gains the limit for each radian. */
static void turning_while_strafing_gains_speed(amble_mode mode) {
    const double turn = 2;
    AT_EACH_RATE(r) {
        drop(&r, mode, xyz(0, 0, 0), NULL);
        give_quake(r.who);
        throw_at(&r, xyz(run, 0, 0));
        walk(r.who, 0, run);
        run_for(&r.f, 0.1);
        for (int i = 1; i <= ticks_in(&r.f, 1); i++) {
            walk(r.who, -run * sin(turn * i * r.f.tick), run * cos(turn * i * r.f.tick));
            run_tick(&r.f);
        }
        CHECK_NEAR(level_speed(&r), hypot(run + air_speed * turn, air_speed), 0.02);
    }
}

static void bunny_hops_keep_their_speed(amble_mode mode) {
    AT_EACH_RATE(r) {
        stand(&r, mode, NULL);
        give_quake(r.who);
        throw_at(&r, xyz(15, 0, 0));
        walk(r.who, run, 0);
        jump(&r, 3);
        EACH_TICK(&r.f, 3) {
            if (velocity_of(&r).z < -2) jump(&r, 3); /* early, into the buffer */
            CHECK_NEAR(level_speed(&r), 15, EXACT);
        }
        CHECK_NEAR(travel(&r).x, 45, 0.001);
        CHECK_EQUAL(drain_events(r.f.world, AMBLE_EVENT_JUMPED, NULL), 5);
    }
}

static void start_surfing(rig *r, amble_mode mode, amble_vec3 velocity) {
    add_slope(&r->f, 60);
    drop(r, mode, plus(feet_on_slope(60, 0), xyz(0, 0, 2 * SKIN)), NULL);
    give_quake(r->who);
    throw_at(r, velocity);
}

static void a_surfer_holds_a_level_line(amble_mode mode) {
    AT_EACH_RATE(r) {
        start_surfing(&r, mode, xyz(0, 12, 0));
        walk(r.who, run, 0);
        run_for(&r.f, 1.5);
        CHECK_VEC(travel(&r), xyz(0, 18, 0), 0.01);
        CHECK_EQUAL(state_of(r.who).ground.state, AMBLE_STEEP);
    }
}

static void a_surfer_trades_speed_for_height(amble_mode mode) {
    AT_EACH_RATE(r) {
        start_surfing(&r, mode, xyz(10 * cos_deg(60), 5, 10 * sin_deg(60)));
        CHECK_NEAR(peak_in(&r, 1.5), 100 / (2 * GRAVITY), 0.01);
        CHECK_NEAR(travel(&r).y, 7.5, 0.001);
    }
}

static void steep_ground_is_not_climbed(amble_mode mode) {
    SWEEP(degrees, 50, 70) AT_EACH_RATE(r) {
        add_slope(&r.f, degrees);
        add_floor(&r.f);
        enter(&r, mode, xyz(-0.5, 0, 0), NULL);
        give_quake(r.who);
        walk(r.who, run, 0);
        double peak = 0;
        EACH_TICK(&r.f, 6) {
            jump(&r, 4);
            peak = fmax(peak, travel(&r).z);
        }
        CHECK_RANGE(peak, 0.5, (16 + run * run) / (2 * GRAVITY));
    }
}

static void other_input_is_left_alone(amble_mode mode) {
    AT_EACH_RATE(r) {
        stand(&r, mode, NULL);
        give_quake(r.who);
        CHECK_OK(amble_character_set_velocity(WHO(r), xyz(3, 0, 0)));
        run_for(&r.f, 1);
        walk(r.who, run, 0);
        jump(&r, 9);
        r.start = feet_of(r.who);
        run_for(&r.f, 0.5);
        CHECK_NEAR(travel(&r).x, 1.5, EXACT);
        CHECK_OK(amble_character_displace(WHO(r), xyz(0, 1, 0), 0.2));
        run_for(&r.f, 0.5);
        CHECK_NEAR(travel(&r).x, 1.5, EXACT);
        CHECK_NEAR(travel(&r).y, 1, EXACT);
    }
}

static void ice_keeps_its_grip(amble_mode mode) {
    AT_EACH_RATE(r) {
        amble_surface ice = amble_default_surface();
        ice.slipperiness = 10.0 / 11; /* a grip of 1 m/s^2 */
        CHECK_OK(amble_world_set_surface(r.f.world, add_floor(&r.f), NULL, &ice));
        enter(&r, mode, xyz(0, 0, 0), NULL);
        give_quake(r.who);
        walk(r.who, run, 0);
        run_for(&r.f, 1);
        CHECK_NEAR(travel(&r).x, 0.5, EXACT);
    }
}

static void cue_hops(actor who, double time, double tick) {
    const double heading = time < 0.3 ? 0 : 1.2 + time;
    walk(who, run * cos(heading), run * sin(heading));
    if (is_due(time, tick, 0.2) || is_due(time, tick, 0.7)) queue_jump(who, 3);
}

static void quake_obeys_the_laws(amble_mode mode) {
    const block blocks[] = {{{-19, -19, -1}, {19, 19, 0}}, {{5, -19, 0}, {6, 19, 5}}};
    const play hops = {blocks, COUNT_OF(blocks), {0, 0, 0}, 1.8, give_quake, cue_hops};
    check_same_on_a_ship(&hops, mode, 0.01);
    check_replays(&hops, mode);
}

static void bad_values_are_refused_by_name(void) {
    rig r = {.f = open_fixture(60, NULL)};
    stand(&r, AMBLE_KINEMATIC, NULL);
    CHECK_REFUSED(amble_quake_add(WHO(r), NULL), AMBLE_INVALID_ARGUMENT, "def");
    CHECK_REFUSED(amble_quake_settings(NULL, 1), AMBLE_INVALID_ARGUMENT, "settings");
    SWEEP(bad, -1, NAN, INFINITY) {
        amble_quake_def defs[] = {quake_def(), quake_def(), quake_def(), quake_def(), quake_def()};
        defs[0].friction = defs[1].stop_speed = defs[2].acceleration = defs[3].air_acceleration =
            defs[4].air_speed = bad;
        const char *names[] = {"friction", "stop_speed", "acceleration", "air_acceleration", "air_speed"};
        for (size_t i = 0; i < COUNT_OF(defs); i++)
            CHECK_REFUSED(amble_quake_add(WHO(r), &defs[i]), AMBLE_INVALID_ARGUMENT, names[i]);
        CHECK_REFUSED(amble_quake_def_init(&defs[0], bad), AMBLE_INVALID_ARGUMENT, "units_per_metre");
    }
    close_fixture(&r.f);
}

int main(int argc, char **argv) {
    const test_case tests[] = {IN_BOTH_MODES(a_run_starts_against_friction),
                               IN_BOTH_MODES(friction_stops_a_run),
                               IN_BOTH_MODES(input_in_the_air_adds_only_the_air_speed),
                               IN_BOTH_MODES(turning_while_strafing_gains_speed),
                               IN_BOTH_MODES(bunny_hops_keep_their_speed),
                               IN_BOTH_MODES(a_surfer_holds_a_level_line),
                               IN_BOTH_MODES(a_surfer_trades_speed_for_height),
                               IN_BOTH_MODES(steep_ground_is_not_climbed),
                               IN_BOTH_MODES(other_input_is_left_alone),
                               IN_BOTH_MODES(ice_keeps_its_grip),
                               IN_BOTH_MODES(quake_obeys_the_laws),
                               ONCE(bad_values_are_refused_by_name),
                               END_OF_TESTS};
    return run_suite("quake", (const test_case *const[]){tests, NULL}, argc, argv);
}
