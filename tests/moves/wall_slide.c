#include "amble/moves/glide.h"
#include "tests/moves/walls.h"

static const double speed = 2;

static void start_on_wall(rig *r, amble_mode mode) {
    drop(r, mode, xyz(AT_WALL, 0, 0), NULL);
    give_wall_slide(r->who);
    walk(r->who, 3, 0);
}

static void a_fall_speeds_up_to_the_limit_and_no_further(amble_mode mode) {
    SWEEP(mesh, 0, 1) AT_EACH_RATE(r) {
        r.f.mesh_blocks = mesh != 0;
        add_wall(&r.f, 30);
        start_on_wall(&r, mode);
        run_for(&r.f, 1);
        CHECK_NEAR(travel(&r).z, -speed + speed * speed / (2 * GRAVITY), EXACT);
        CHECK_VEC(state_of(r.who).velocity, xyz(0, 0, -speed), EXACT);
    }
}

static void only_input_into_the_wall_slows_the_fall(amble_mode mode) {
    AT_EACH_RATE(r) {
        add_wall(&r.f, 30);
        start_on_wall(&r, mode);
        walk(r.who, 0, 3);
        run_for(&r.f, 1);
        CHECK_NEAR(state_of(r.who).velocity.z, -GRAVITY, EXACT);
        walk(r.who, 1, 3);
        run_tick(&r.f);
        CHECK_VEC(state_of(r.who).velocity, xyz(0, 3, -speed), EXACT);
        walk(r.who, 0, 0);
        run_for(&r.f, 0.2);
        CHECK_NEAR(state_of(r.who).velocity.z, -speed - 0.2 * GRAVITY, EXACT);
    }
}

static void a_jump_up_a_wall_is_as_high_as_any(amble_mode mode) {
    AT_EACH_RATE(r) {
        add_wall(&r.f, 30);
        add_floor(&r.f);
        enter(&r, mode, xyz(AT_WALL, 0, 0), NULL);
        give_wall_slide(r.who);
        walk(r.who, 3, 0);
        jump(&r, 5);
        CHECK_NEAR(peak_in(&r, 2), 25 / (2 * GRAVITY), peak_error(&r));
        CHECK(is_grounded(r.who));
    }
}

static void the_limit_is_relative_to_a_lift(amble_mode mode) {
    SWEEP(lift, -3, 3) AT_EACH_RATE(r) {
        add_moving_wall(&r.f, 30, xyz(0, 0, lift));
        start_on_wall(&r, mode);
        run_for(&r.f, 1);
        CHECK_NEAR(state_of(r.who).velocity.z, lift - speed, 0.01);
    }
}

static void a_heavy_body_is_a_wall_and_a_light_one_is_not(amble_mode mode) {
    SWEEP(mass, 100, 20000) AT_EACH_RATE(r) {
        add_block(&r.f, xyz(-9, -9, -5), xyz(9, 9, -4));
        add_crate(&r.f, xyz(3, 0, -1), xyz(6, 6, 6), mass);
        start_on_wall(&r, mode);
        run_for(&r.f, 0.5);
        CHECK_NEAR(state_of(r.who).velocity.z, mass > 10 * MASS ? -speed : -0.5 * GRAVITY, 0.05);
    }
}

static void the_slower_of_a_slide_and_a_glide_sets_the_fall(amble_mode mode) {
    SWEEP(sink, 1, 4) AT_EACH_RATE(r) {
        AMBLE_SIZED(amble_glide_def, glide);
        CHECK_OK(amble_glide_def_init(&glide, 1));
        glide.fall_speed = sink;
        add_wall(&r.f, 30);
        start_on_wall(&r, mode);
        CHECK_OK(amble_glide_add(WHO(r), &glide));
        CHECK_OK(amble_glide_set(WHO(r), true));
        run_for(&r.f, 1);
        CHECK_NEAR(state_of(r.who).velocity.z, -fmin(sink, speed), EXACT);
    }
}

static void cue_slide(actor who, double time, double tick) {
    if (is_due(time, tick, 0)) walk(who, 3, 0.5);
    if (is_due(time, tick, 0.1)) queue_jump(who, 6);
}

static void a_wall_slide_obeys_the_laws(amble_mode mode) {
    const block blocks[] = {{{-9, -9, -1}, {9, 9, 0}}, {{0, -9, 0}, {1, 9, 5}}};
    const play slide = {blocks, COUNT_OF(blocks), {-1, 0, 0}, 1.9, give_wall_slide, cue_slide};
    check_same_on_a_ship(&slide, mode, 0.01);
    check_replays(&slide, mode);
}

static void bad_values_are_refused_by_name(void) {
    rig r = {.f = open_fixture(60, NULL)};
    stand(&r, AMBLE_KINEMATIC, NULL);
    CHECK_DEF_REFUSED(r.who, wall_slide);
    CHECK_FIELD_REFUSED(r.who, wall_slide, speed);
    close_fixture(&r.f);
}

int main(int argc, char **argv) {
    const test_case tests[] = {IN_BOTH_MODES(a_fall_speeds_up_to_the_limit_and_no_further),
                               IN_BOTH_MODES(only_input_into_the_wall_slows_the_fall),
                               IN_BOTH_MODES(a_jump_up_a_wall_is_as_high_as_any),
                               IN_BOTH_MODES(the_limit_is_relative_to_a_lift),
                               IN_BOTH_MODES(a_heavy_body_is_a_wall_and_a_light_one_is_not),
                               IN_BOTH_MODES(the_slower_of_a_slide_and_a_glide_sets_the_fall),
                               IN_BOTH_MODES(a_wall_slide_obeys_the_laws),
                               ONCE(bad_values_are_refused_by_name),
                               END_OF_TESTS};
    return run_suite("wall_slide", (const test_case *const[]){tests, NULL}, argc, argv);
}
