#include "amble/moves/slide.h"

#include "tests/moves/twins.h"

static const double friction = 0.3, end_speed = 1, steering = 4, crouched = 1;
/* A slide ends on a substep, which is this far at its end speed. */
static const double substep = 1e-3;

static amble_slide_def slide_def(void) {
    AMBLE_SIZED(amble_slide_def, def);
    CHECK_OK(amble_slide_def_init(&def, 1));
    return def;
}

static void give_slide(actor who) {
    const amble_slide_def def = slide_def();
    CHECK_OK(amble_slide_add(who.world, who.id, &def));
}

static void crouch(actor who, double height) {
    CHECK_OK(amble_character_crouch(who.world, who.id, height, AMBLE_ANCHOR_FEET));
}

static bool is_sliding(actor who) {
    bool active = false;
    CHECK_OK(amble_character_get_movement(who.world, who.id, AMBLE_SLIDE, &active, NULL, 0));
    return active;
}

static double speed_of(const rig *r) { return norm(state_of(r->who).velocity); }

/* Runs up to speed, then crouches and lets go of the input. */
static void slide_off(rig *r, double x, double y) {
    give_slide(r->who);
    walk(r->who, x, y);
    run_for(&r->f, 0.1);
    crouch(r->who, crouched);
    walk(r->who, 0, 0);
    r->start = feet_of(r->who);
}

static double sliding_distance(double speed, double slowing) {
    return (speed * speed - end_speed * end_speed) / (2 * slowing);
}

static void friction_ends_a_slide_on_level_ground(amble_mode mode) {
    AT_EACH_RATE(r) {
        stand(&r, mode, NULL);
        slide_off(&r, 6, 0);
        run_for(&r.f, 2.2);
        CHECK_VEC(travel(&r), xyz(sliding_distance(6, friction * GRAVITY), 0, 0), substep);
        CHECK(!is_sliding(r.who));
        CHECK_EQUAL(stats_of(r.f.world).resting_characters, 1);
    }
}

static void a_slope_pulls_a_slide(amble_mode mode) {
    SWEEP(way, -1, 1) AT_EACH_RATE(r) {
        add_slope(&r.f, 30);
        enter(&r, mode, feet_on_slope(30, 0), NULL);
        slide_off(&r, 10 * way, 0);
        run_for(&r.f, 1);
        const double gain = GRAVITY * (-way * sin_deg(30) - friction * cos_deg(30));
        CHECK_VEC(travel(&r), times(xyz(cos_deg(30), 0, sin_deg(30)), way * (10 + gain / 2)), substep);
    }
}

static void a_slide_across_a_slope_curves_down_it(amble_mode mode) {
    AT_EACH_RATE(r) {
        add_slope(&r.f, 30);
        enter(&r, mode, feet_on_slope(30, 0), NULL);
        slide_off(&r, 0, 5);
        amble_slide_def def = slide_def();
        def.friction = 0;
        CHECK_OK(amble_slide_add(WHO(r), &def));
        run_for(&r.f, 1);
        const double down = GRAVITY * sin_deg(30) / 2;
        CHECK_VEC(travel(&r), xyz(-down * cos_deg(30), 5, -down * sin_deg(30)), 0.003);
    }
}

/* With input square to the start, the sine of the turn is tanh(steering * time / speed). */
static void input_turns_a_slide_and_adds_no_speed(amble_mode mode) {
    AT_EACH_RATE(r) {
        stand(&r, mode, NULL);
        slide_off(&r, 6, 0);
        amble_slide_def def = slide_def();
        def.friction = 0;
        CHECK_OK(amble_slide_add(WHO(r), &def));
        walk(r.who, 0, 9);
        run_for(&r.f, 1);
        CHECK_NEAR(speed_of(&r), 6, 0.001);
        CHECK_NEAR(travel(&r).y, 36 / steering * log(cosh(steering / 6)), 0.002);
    }
}

static void held_input_starts_no_second_slide_until_it_stands(amble_mode mode) {
    AT_EACH_RATE(r) {
        stand(&r, mode, NULL);
        slide_off(&r, 4, 0);
        walk(r.who, 4, 0);
        run_for(&r.f, 1.1);
        EACH_TICK(&r.f, 0.5) CHECK_NEAR(speed_of(&r), 4, EXACT);
        for (int i = 0; i < 2; i++) {
            crouch(r.who, 0);
            run_for(&r.f, 0.1);
            CHECK(!is_sliding(r.who));
            CHECK_NEAR(speed_of(&r), 4, EXACT);
            crouch(r.who, crouched);
            run_for(&r.f, 0.2);
            CHECK(is_sliding(r.who));
        }
    }
}

static void a_crouched_walk_is_no_slide(amble_mode mode) {
    AT_EACH_RATE(r) {
        stand(&r, mode, NULL);
        slide_off(&r, 2.9, 0);
        run_for(&r.f, 0.5);
        CHECK_VEC(travel(&r), xyz(0, 0, 0), EXACT);
    }
}

static void a_crouched_landing_slides(amble_mode mode) {
    AT_EACH_RATE(r) {
        stand(&r, mode, NULL);
        slide_off(&r, 0, 0);
        CHECK_OK(amble_character_launch(WHO(r), xyz(6, 0, 3)));
        run_until_grounded(&r, true);
        r.start = feet_of(r.who);
        run_for(&r.f, 2);
        CHECK_NEAR(travel(&r).x, sliding_distance(6, friction * GRAVITY), substep);
    }
}

static void a_jump_keeps_a_slides_speed(amble_mode mode) {
    AT_EACH_RATE(r) {
        stand(&r, mode, NULL);
        slide_off(&r, 6, 0);
        run_for(&r.f, 0.2);
        jump(&r, 4);
        run_for(&r.f, 0.7);
        CHECK_NEAR(state_of(r.who).velocity.x, 6 - friction * GRAVITY * 0.2, EXACT);
    }
}

static void ice_lowers_the_friction_and_a_belt_carries(amble_mode mode) {
    AT_EACH_RATE(r) {
        stand(&r, mode, NULL);
        slide_off(&r, 6, 0);
        amble_surface surface = amble_default_surface();
        surface.slipperiness = 10.0 / 11; /* a grip of 1 m/s^2 */
        surface.velocity = xyz(0, 2, 0);
        CHECK_OK(amble_world_set_surface(r.f.world, r.floor, NULL, &surface));
        run_for(&r.f, 0.1);
        const double speed = state_of(r.who).velocity.x;
        run_for(&r.f, 1);
        CHECK_VEC(state_of(r.who).velocity, xyz(speed - 1, 2, 0), EXACT);
    }
}

static void a_wall_a_reset_and_a_set_velocity_end_a_slide(amble_mode mode) {
    SWEEP(ending, 0, 1, 2) AT_EACH_RATE(r) {
        if (ending == 0) add_block(&r.f, xyz(2, -5, 0), xyz(3, 5, 3));
        stand(&r, mode, NULL);
        slide_off(&r, 6, 0);
        run_for(&r.f, 0.1);
        if (ending == 1) CHECK_OK(amble_character_reset(WHO(r)));
        if (ending == 2) CHECK_OK(amble_character_set_velocity(WHO(r), xyz(0, 5, 0)));
        run_for(&r.f, 0.3);
        CHECK(!is_sliding(r.who));
        CHECK_VEC(state_of(r.who).velocity, xyz(0, ending == 2 ? 5 : 0, 0), EXACT);
    }
}

static void cue_slides(actor who, double time, double tick) {
    if (is_due(time, tick, 0)) walk(who, 6, 0);
    if (is_due(time, tick, 0.1)) crouch(who, crouched);
    if (is_due(time, tick, 0.3)) walk(who, 0, 2);
    if (is_due(time, tick, 0.5)) queue_jump(who, 2);
}

static void a_slide_obeys_the_laws(amble_mode mode) {
    const block blocks[] = {{{-9, -9, -1}, {19, 19, 0}}};
    const play slides = {blocks, COUNT_OF(blocks), {0, 0, 0}, 2.4, give_slide, cue_slides};
    check_same_on_a_ship(&slides, mode, 0.01);
    check_replays(&slides, mode);
}

static void bad_values_are_refused_by_name(void) {
    rig r = {.f = open_fixture(60, NULL)};
    stand(&r, AMBLE_KINEMATIC, NULL);
    CHECK_REFUSED(amble_slide_add(WHO(r), NULL), AMBLE_INVALID_ARGUMENT, "def");
    SWEEP(bad, -1, NAN, INFINITY) {
        amble_slide_def defs[] = {slide_def(), slide_def(), slide_def(), slide_def()};
        defs[0].start_speed = defs[1].end_speed = defs[2].friction = defs[3].steering = bad;
        const char *names[] = {"start_speed", "end_speed", "friction", "steering"};
        for (size_t i = 0; i < COUNT_OF(defs); i++)
            CHECK_REFUSED(amble_slide_add(WHO(r), &defs[i]), AMBLE_INVALID_ARGUMENT, names[i]);
        CHECK_REFUSED(amble_slide_def_init(&defs[0], bad), AMBLE_INVALID_ARGUMENT, "units_per_metre");
    }
    amble_slide_def def = slide_def();
    def.end_speed = def.start_speed;
    CHECK_REFUSED(amble_slide_add(WHO(r), &def), AMBLE_INVALID_ARGUMENT, "end_speed");
    close_fixture(&r.f);
}

int main(int argc, char **argv) {
    const test_case tests[] = {IN_BOTH_MODES(friction_ends_a_slide_on_level_ground),
                               IN_BOTH_MODES(a_slope_pulls_a_slide),
                               IN_BOTH_MODES(a_slide_across_a_slope_curves_down_it),
                               IN_BOTH_MODES(input_turns_a_slide_and_adds_no_speed),
                               IN_BOTH_MODES(held_input_starts_no_second_slide_until_it_stands),
                               IN_BOTH_MODES(a_crouched_walk_is_no_slide),
                               IN_BOTH_MODES(a_crouched_landing_slides),
                               IN_BOTH_MODES(a_jump_keeps_a_slides_speed),
                               IN_BOTH_MODES(ice_lowers_the_friction_and_a_belt_carries),
                               IN_BOTH_MODES(a_wall_a_reset_and_a_set_velocity_end_a_slide),
                               IN_BOTH_MODES(a_slide_obeys_the_laws),
                               ONCE(bad_values_are_refused_by_name),
                               END_OF_TESTS};
    return run_suite("slide", (const test_case *const[]){tests, NULL}, argc, argv);
}
