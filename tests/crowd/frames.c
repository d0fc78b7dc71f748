/* Only relative motion matters, among characters too. */
#include "tests/crowd/throng.h"

enum { walkers = 7 };

/* Walkers cross a deck through its middle, where one stands. Their ends are relative to the deck. */
static void cross_deck(amble_mode mode, double rate, amble_vec3 velocity, amble_vec3 *ends) {
    fixture f = open_fixture(rate, NULL);
    amble_object deck = add_mover(&f, xyz(0, 0, -0.5), xyz(20, 20, 1), xyz(0, 0, 0));
    throng all = {0};
    for (int i = 0; i < walkers; i++)
        join(&all, &f, mode, times(xyz(cos_deg(57 * i), sin_deg(57 * i), 0), i ? 1.2 + 0.1 * i : 0), NULL);
    run_for(&f, 0.2);
    CHECK_OK(amble_sim_set_velocity(f.sim, deck, &velocity, NULL));
    run_for(&f, 0.2);
    for (int i = 1; i < walkers; i++)
        walk(all.members[i], -2 * cos_deg(57 * i + 9), -2 * sin_deg(57 * i + 9));
    EACH_TICK(&f, 1.5) CHECK_RANGE(least_gap(&all), -1e-3, INFINITY);
    for (int i = 0; i < walkers; i++) ends[i] = minus(feet_of(all.members[i]), times(velocity, 1.7));
    close_fixture(&f);
}

static void a_crowd_on_a_moving_deck_walks_as_at_rest(amble_mode mode) {
    SWEEP(rate, 30, 120) {
        amble_vec3 still[walkers], moving[walkers];
        cross_deck(mode, rate, xyz(0, 0, 0), still);
        SWEEP(speed, 1, 15) {
            set_case("%g Hz, %g m/s", rate, speed);
            cross_deck(mode, rate, times(xyz(0.8, -0.6, 0.2), speed), moving);
            for (int i = 0; i < walkers; i++) CHECK_VEC(moving[i], still[i], TOUCH);
        }
    }
}

const test_case frame_tests[] = {
    IN_BOTH_MODES(a_crowd_on_a_moving_deck_walks_as_at_rest),
    END_OF_TESTS,
};
