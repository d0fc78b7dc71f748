/* Walkers beside a drop. */
#include "tests/going/outing.h"

static outing o;

static void check_it_crosses(double limit) {
    send_all(&o);
    CHECK_EQUAL(run_outing(&o, limit), 1);
    CHECK_VEC(feet_of(o.walkers[0]), o.goals[0], 0.1);
    close_outing(&o);
}

/* The survey finds places where the character hangs on by its rim, on both sides of the beam. */
static void it_keeps_to_a_narrow_beam_with_two_bends(amble_mode mode) {
    SWEEP(shape, AMBLE_CAPSULE, AMBLE_CYLINDER, AMBLE_BOX) SWEEP(half, 0.075, 0.2) SWEEP(y, 0, 0.2) {
        set_case("shape %g, %g m wide, at %g", shape, 2 * half, y);
        open_outing(&o, 60, mode, AMBLE_PRESET_DEFAULT);
        o.settings.shape = (uint32_t)shape;
        add_block(&o.f, xyz(-8, -2, -1), xyz(-4, 2, 0));
        add_block(&o.f, xyz(-4, y - half, -1), xyz(half, y + half, 0));
        add_block(&o.f, xyz(-half, y, -1), xyz(half, 6 + half, 0));
        add_block(&o.f, xyz(0, 6 - half, -1), xyz(5, 6 + half, 0));
        add_block(&o.f, xyz(5, 4, -1), xyz(9, 8, 0));
        add_walker(&o, xyz(-6, 0, 0), xyz(7, 6, 0));
        survey_outing(&o, 10, 0);
        check_it_crosses(30);
    }
}

static void the_berth_of_a_corner_does_not_swing_a_walk_off_its_ledge(void) {
    SWEEP(rate, 20, 60) SWEEP(brink, 2.95, 3, 3.1) {
        set_case("%g Hz, brink at %g", rate, brink);
        open_outing(&o, rate, AMBLE_KINEMATIC, AMBLE_PRESET_DEFAULT);
        o.settings.radius = 0.7;
        add_block(&o.f, xyz(-7.5, -6, -1), xyz(-4.5, 6, 0));
        add_block(&o.f, xyz(4.5, -6, -1), xyz(7.5, 6, 0));
        add_block(&o.f, xyz(-5, 0, -1), xyz(5, brink, 0));
        add_wall(&o, -5.5, 0, 5.5, 1.9);
        add_walker(&o, xyz(-6.7, -2.32, 0), xyz(6.7, -2.32, 0));
        survey_outing(&o, 8, 0);
        check_it_crosses(15);
    }
}

static void it_jumps_a_gap_at_a_low_tick_rate(amble_mode mode) {
    SWEEP(rate, 15, 20) SWEEP(speed, 4, 7, 10) {
        set_case("%g Hz, %g m/s", rate, speed);
        open_outing(&o, rate, mode, AMBLE_PRESET_DEFAULT);
        o.settings.move_speed = speed;
        add_block(&o.f, xyz(-4, -1, -1), xyz(0, 1, 0));
        add_block(&o.f, xyz(0.6 * speed, -1, -1), xyz(12, 1, 0));
        add_walker(&o, xyz(-3, 0, 0), xyz(11, 0, 0));
        survey_outing(&o, 13, 1.15);
        send_all(&o);
        CHECK_EQUAL(run_outing(&o, 10), 1);
        CHECK_EQUAL(trip_of(&o, 0).detours, 0);
        close_outing(&o);
    }
}

/* Their ways cross over the gap, and each is as far from there as the other. */
static void two_take_turns_to_jump_a_gap(amble_mode mode) {
    SWEEP(rate, 30, 60) {
        set_case("%g Hz", rate);
        open_outing(&o, rate, mode, AMBLE_PRESET_DEFAULT);
        add_block(&o.f, xyz(-5, -0.7, -1), xyz(-1.25, 0.7, 0));
        add_block(&o.f, xyz(1.25, -0.7, -1), xyz(5, 0.7, 0));
        add_block(&o.f, xyz(-0.7, -5, -1), xyz(0.7, -1.25, 0));
        add_block(&o.f, xyz(-0.7, 1.25, -1), xyz(0.7, 5, 0));
        add_walker(&o, xyz(-4, 0, 0), xyz(4, 0, 0));
        add_walker(&o, xyz(0, -4, 0), xyz(0, 4, 0));
        survey_outing(&o, 6, 1.15);
        send_all(&o);
        CHECK_EQUAL(run_outing(&o, 10), 2);
        CHECK_EQUAL(o.touching_ticks, 0);
        close_outing(&o);
    }
}

const test_case brink_tests[] = {IN_BOTH_MODES(it_keeps_to_a_narrow_beam_with_two_bends),
                                 ONCE(the_berth_of_a_corner_does_not_swing_a_walk_off_its_ledge),
                                 IN_BOTH_MODES(it_jumps_a_gap_at_a_low_tick_rate),
                                 IN_BOTH_MODES(two_take_turns_to_jump_a_gap), END_OF_TESTS};
