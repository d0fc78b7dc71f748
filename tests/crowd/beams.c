/* Walkers that meet on a narrow way do not turn each other off it. */
#include "tests/crowd/throng.h"

static void three_meeting_three_on_a_beam_stay_on_it(amble_mode mode) {
    SWEEP(rate, 30, 60, 240) SWEEP(speed, 1.4, 4) SWEEP(stagger, 0.001, 0.03, 0.1) {
        set_case("%g Hz, %g m/s, staggered by %g", rate, speed, stagger);
        fixture f = open_fixture(rate, NULL);
        add_block(&f, xyz(-30, -0.25, -1), xyz(30, 0.25, 0));
        throng all = {0};
        SWEEP(side, -1, 1) SWEEP(place, 1, 2, 3) {
            const amble_vec3 start = xyz(side * place, side * stagger * (place == 2 ? -1 : 1), 0);
            walk(join(&all, &f, mode, start, NULL), -side * speed, 0);
        }
        run_for(&f, 5);
        for (int i = 0; i < all.count; i++) {
            CHECK(is_grounded(all.members[i]));
            CHECK_RANGE(feet_of(all.members[i]).z, -RADIUS, TOUCH);
        }
        close_fixture(&f);
    }
}

const test_case beam_tests[] = {
    IN_BOTH_MODES(three_meeting_three_on_a_beam_stay_on_it),
    END_OF_TESTS,
};
