#include "amble/moves/glide.h"

#include "tests/moves/twins.h"

static const double fall_speed = 2, fall_braking = 20, speed = 6, acceleration = 8;

static amble_glide_def glide_def(void) {
    AMBLE_SIZED(amble_glide_def, def);
    CHECK_OK(amble_glide_def_init(&def, 1));
    return def;
}

static void give_glider(actor who) {
    const amble_glide_def def = glide_def();
    CHECK_OK(amble_glide_add(who.world, who.id, &def));
}

static void open_glider(actor who) {
    give_glider(who);
    CHECK_OK(amble_glide_set(who.world, who.id, true));
}

/* The way covered while a speed changes at a rate to another, and then holds. */
static double covered(double from, double to, double rate, double seconds) {
    return to * seconds + (from - to) * fabs(from - to) / (2 * rate);
}

static void a_glider_gathers_speed_the_way_that_it_faces(amble_mode mode) {
    AT_EACH_RATE(r) {
        drop(&r, mode, xyz(0, 0, 0), NULL);
        open_glider(r.who);
        CHECK_OK(amble_character_set_facing(WHO(r), xyz(0, 1, 0)));
        run_for(&r.f, 2);
        CHECK_VEC(travel(&r), xyz(0, covered(0, speed, acceleration, 2), -covered(0, fall_speed, GRAVITY, 2)),
                  EXACT);
        CHECK_VEC(state_of(r.who).velocity, xyz(0, speed, -fall_speed), EXACT);
    }
}

static void a_glider_eases_a_fast_fall_and_closing_resumes_it(amble_mode mode) {
    AT_EACH_RATE(r) {
        drop(&r, mode, xyz(0, 0, 0), NULL);
        run_for(&r.f, 1);
        open_glider(r.who);
        run_for(&r.f, 1);
        CHECK_NEAR(travel(&r).z, -GRAVITY / 2 - covered(GRAVITY, fall_speed, fall_braking, 1), EXACT);
        CHECK_OK(amble_glide_set(WHO(r), false));
        run_for(&r.f, 1);
        CHECK_NEAR(state_of(r.who).velocity.z, -fall_speed - GRAVITY, EXACT);
    }
}

static void input_turns_a_glider_and_a_launch_is_steered_too(amble_mode mode) {
    AT_EACH_RATE(r) {
        drop(&r, mode, xyz(0, 0, 0), NULL);
        CHECK_OK(amble_character_launch(WHO(r), xyz(8, 0, 0)));
        open_glider(r.who);
        walk(r.who, 0, 1);
        run_for(&r.f, 2);
        const double turn = hypot(8, speed) / acceleration;
        CHECK_NEAR(travel(&r).x, 8 * turn / 2, EXACT);
        CHECK_NEAR(travel(&r).y, speed * (2 - turn / 2), EXACT);
    }
}

static void an_open_glider_leaves_walking_and_a_jumps_height_alone(amble_mode mode) {
    AT_EACH_RATE(r) {
        stand(&r, mode, NULL);
        open_glider(r.who);
        jump(&r, 4);
        CHECK_NEAR(peak_in(&r, 0.5), 16 / (2 * GRAVITY), peak_error(&r));
        run_until_grounded(&r, true);
        amble_event landing = {0};
        CHECK_EQUAL(drain_events(r.f.world, AMBLE_EVENT_LANDED, &landing), 1);
        CHECK_NEAR(landing.value, fall_speed, GRAVITY * r.f.tick);
        run_for(&r.f, 0.8);
        CHECK_EQUAL(stats_of(r.f.world).resting_characters, 1);
    }
}

static void a_glider_follows_up_and_a_plane(amble_mode mode) {
    AT_EACH_RATE(r) {
        CHECK_OK(amble_sim_set_gravity(r.f.sim, xyz(0, -GRAVITY, 0)));
        drop(&r, mode, xyz(0, 0, 0), NULL);
        run_tick(&r.f);
        CHECK_OK(amble_character_set_plane_normal(WHO(r), &(amble_vec3){0, 0, 1}));
        open_glider(r.who);
        walk(r.who, -1, 0);
        run_for(&r.f, 1);
        CHECK_VEC(state_of(r.who).velocity, xyz(-speed, -fall_speed, 0), EXACT);
    }
}

static void water_ends_a_glide(amble_mode mode) {
    AT_EACH_RATE(r) {
        const amble_surface water = medium_surface(AMBLE_WATER);
        add_volume(&r.f, xyz(-50, -50, -20), xyz(50, 50, 0), &water);
        drop(&r, mode, xyz(0, 0, 1), NULL);
        open_glider(r.who);
        run_for(&r.f, 8);
        CHECK_EQUAL(state_of(r.who).locomotion, AMBLE_SWIMMING);
        CHECK_VEC(state_of(r.who).velocity, xyz(0, 0, 0), 0.01);
    }
}

static void cue_glide(actor who, double time, double tick) {
    if (is_due(time, tick, 0)) queue_jump(who, 6);
    if (is_due(time, tick, 0.7)) CHECK_OK(amble_glide_set(who.world, who.id, true));
    if (is_due(time, tick, 1)) walk(who, 1, 1);
}

static void a_glide_obeys_the_laws(amble_mode mode) {
    const block blocks[] = {{{-9, -9, -1}, {9, 9, 0}}, {{2, -9, 0}, {3, 9, 5}}};
    const play glide = {blocks, COUNT_OF(blocks), {0, 0, 0}, 2, give_glider, cue_glide};
    check_same_on_a_ship(&glide, mode, 0.01);
    check_replays(&glide, mode);
}

static void bad_values_are_refused_by_name(void) {
    rig r = {.f = open_fixture(60, NULL)};
    stand(&r, AMBLE_KINEMATIC, NULL);
    CHECK_REFUSED(amble_glide_set(WHO(r), true), AMBLE_NOT_FOUND, "movement mode");
    CHECK_REFUSED(amble_glide_add(WHO(r), NULL), AMBLE_INVALID_ARGUMENT, "def");
    SWEEP(bad, -1, NAN, INFINITY) {
        amble_glide_def defs[] = {glide_def(), glide_def(), glide_def(), glide_def()};
        defs[0].fall_speed = defs[1].fall_braking = defs[2].speed = defs[3].acceleration = bad;
        const char *names[] = {"fall_speed", "fall_braking", "speed", "acceleration"};
        for (size_t i = 0; i < COUNT_OF(defs); i++)
            CHECK_REFUSED(amble_glide_add(WHO(r), &defs[i]), AMBLE_INVALID_ARGUMENT, names[i]);
        CHECK_REFUSED(amble_glide_def_init(&defs[0], bad), AMBLE_INVALID_ARGUMENT, "units_per_metre");
    }
    close_fixture(&r.f);
}

int main(int argc, char **argv) {
    const test_case tests[] = {IN_BOTH_MODES(a_glider_gathers_speed_the_way_that_it_faces),
                               IN_BOTH_MODES(a_glider_eases_a_fast_fall_and_closing_resumes_it),
                               IN_BOTH_MODES(input_turns_a_glider_and_a_launch_is_steered_too),
                               IN_BOTH_MODES(an_open_glider_leaves_walking_and_a_jumps_height_alone),
                               IN_BOTH_MODES(a_glider_follows_up_and_a_plane),
                               IN_BOTH_MODES(water_ends_a_glide),
                               IN_BOTH_MODES(a_glide_obeys_the_laws),
                               ONCE(bad_values_are_refused_by_name),
                               END_OF_TESTS};
    return run_suite("glide", (const test_case *const[]){tests, NULL}, argc, argv);
}
