/* What happens partway through a tick comes out the same at any rate. */
#include "tests/support/fixture.h"

static const double finest_rate = 960;

/* Plays a scene, and returns where the feet end. `phase` moves its event through the tick. */
typedef amble_vec3 scene(double rate, amble_mode mode, double phase);

static void check_at_each_rate(scene *play, amble_mode mode, double tolerance_at_60_hz) {
    SWEEP(phase, 0, 0.2, 0.4, 0.6, 0.8) {
        const amble_vec3 expected = play(finest_rate, mode, phase);
        SWEEP(rate, 30, 60, 120) {
            set_case("phase %g, %g Hz", phase, rate);
            CHECK_VEC(play(rate, mode, phase), expected, tolerance_at_60_hz * fmax(60 / rate, 1));
        }
    }
}

static amble_vec3 end_after(fixture *f, actor who, double seconds) {
    run_for(f, seconds);
    const amble_vec3 feet = feet_of(who);
    close_fixture(f);
    return feet;
}

static amble_vec3 jump_at_a_ceiling(double rate, amble_mode mode, double phase) {
    fixture f = open_on_floor(rate, false);
    add_block(&f, xyz(-9, -9, tallness() + 0.6 + 0.1 * phase), xyz(9, 9, 4));
    const actor who = spawn_settled(&f, mode, xyz(0, 0, 0), NULL);
    queue_jump(who, 5);
    return end_after(&f, who, 0.4);
}

static void a_fall_begins_when_the_head_meets_a_ceiling(amble_mode mode) {
    check_at_each_rate(jump_at_a_ceiling, mode, 0.004);
}

static amble_vec3 run_off_a_ledge(double rate, amble_mode mode, double phase) {
    fixture f = open_on_floor(rate, false);
    add_block(&f, xyz(-9, -9, 0), xyz(0.2 + 0.15 * phase, 9, 3));
    const actor who = spawn_settled(&f, mode, xyz(0, 0, 3), NULL);
    walk(who, 4, 0);
    return end_after(&f, who, 0.4);
}

static void a_fall_begins_where_the_foot_leaves_a_ledge(amble_mode mode) {
    check_at_each_rate(run_off_a_ledge, mode, 0.008);
}

static amble_vec3 run_round_a_corner(double rate, amble_mode mode, double phase) {
    fixture f = open_on_floor(rate, false);
    add_block(&f, xyz(0.5 + 0.15 * phase, -9, 0), xyz(9, -0.1, 3));
    const actor who = spawn_settled(&f, mode, xyz(0, 0, 0), NULL);
    walk(who, 4, 0);
    return end_after(&f, who, 0.4);
}

static void a_corner_costs_the_same_time(amble_mode mode) {
    check_at_each_rate(run_round_a_corner, mode, 0.01);
}

static amble_vec3 jump_at_a_ledge(double rate, amble_mode mode, double phase) {
    fixture f = open_on_floor(rate, false);
    add_block(&f, xyz(RADIUS + 0.05, -9, 0), xyz(9, 9, 0.65 + 0.1 * phase));
    const actor who = spawn_settled(&f, mode, xyz(0, 0, 0), NULL);
    queue_jump(who, 4);
    walk(who, 5, 0);
    return end_after(&f, who, 0.4);
}

static void a_jump_clears_a_ledge_at_the_same_time(amble_mode mode) {
    check_at_each_rate(jump_at_a_ledge, mode, 0.012);
}

static amble_vec3 run_up_a_narrow_step(double rate, amble_mode mode, double phase) {
    fixture f = open_on_floor(rate, false);
    add_block(&f, xyz(0.5 + 0.15 * phase, 0.045, 0), xyz(9, 9, 0.3));
    add_block(&f, xyz(0.615 + 0.15 * phase, -9, 0), xyz(9, 0.16, 0.7));
    const actor who = spawn_settled(&f, mode, xyz(0, 0, 0), NULL);
    walk(who, 5, 0);
    return end_after(&f, who, 0.4);
}

static void two_steps_cost_the_same_time(amble_mode mode) {
    check_at_each_rate(run_up_a_narrow_step, mode, 0.012);
}

/* Single-precision poses leave faces that should be parallel askew by about this much. */
static void a_slot_that_is_askew_by_rounding_costs_no_time(amble_mode mode) {
    SWEEP(degrees, -0.003, 0.003) SWEEP(drop, 0.1, 0.2, 0.3, 0.5) {
        set_case("%g degrees, from %g m", degrees, drop);
        fixture f = open_on_floor(30, false);
        add_static(&f, box_shape(&f, xyz(1, 20, 6)), xyz(0.5 + RADIUS + TOUCH, 0, 3),
                   turn_about(xyz(0, 1, 1), degrees));
        add_block(&f, xyz(-9, -9, 0), xyz(-0.75 * RADIUS, 9, 0.3));
        const actor who = spawn(f.world, mode, xyz(0, 0, 0.3 + drop), NULL);
        walk(who, 3, 3);
        CHECK_NEAR(end_after(&f, who, 0.5).y, 1.5, 0.002);
    }
}

const test_case rate_tests[] = {IN_BOTH_MODES(a_fall_begins_when_the_head_meets_a_ceiling),
                                IN_BOTH_MODES(a_fall_begins_where_the_foot_leaves_a_ledge),
                                IN_BOTH_MODES(a_corner_costs_the_same_time),
                                IN_BOTH_MODES(a_jump_clears_a_ledge_at_the_same_time),
                                IN_BOTH_MODES(two_steps_cost_the_same_time),
                                IN_BOTH_MODES(a_slot_that_is_askew_by_rounding_costs_no_time),
                                END_OF_TESTS};
