/* Nobody stays on a head. */
#include "tests/crowd/throng.h"

static void one_dropped_dead_centre_slips_off_and_moves_nobody(amble_mode mode) {
    SWEEP(rate, 30, 240) SWEEP(drop, 1.9, 6) SWEEP(walls, 0, 1, 2) SWEEP(radius, 0.1, 0.3) {
        set_case("%g Hz, from %g m, %g walls, radius %g", rate, drop, walls, radius);
        fixture f = open_on_floor(rate, false);
        if (walls > 0) add_block(&f, xyz(-1, -9, 0), xyz(-0.003 - nose(), 9, 9));
        if (walls > 1) add_block(&f, xyz(-9, -1, 0), xyz(9, -0.303, 9));
        amble_settings settings = amble_default_settings(1);
        settings.radius = radius;
        actor below = spawn(f.world, mode, xyz(0, 0, 0), NULL),
              above = spawn(f.world, mode, xyz(0, 0, drop), &settings);
        run_for(&f, is_flat_based() ? 3 : 2.5);
        CHECK_NEAR(feet_of(above).z, 0, TOUCH);
        CHECK_VEC(feet_of(below), xyz(0, 0, 0), walls > 1 ? 0.4 : TOUCH);
        close_fixture(&f);
    }
}

static void one_dropped_among_heads_gets_down_between_them(amble_mode mode) {
    SWEEP(rate, 30, 240) SWEEP(count, 2, 3, 4) {
        set_case("%g Hz, %g heads", rate, count);
        fixture f = open_on_floor(rate, false);
        throng all = {0};
        amble_vec3 spots[4] = {{0}};
        for (int i = 0; i < count; i++) {
            spots[i] =
                times(xyz(cos_deg(360 * i / count), sin_deg(360 * i / count), 0), is_lying() ? 0.6 : 0.45);
            join(&all, &f, mode, spots[i], NULL);
        }
        actor above = join(&all, &f, mode, xyz(0, 0, 2.2), NULL);
        EACH_TICK(&f, 2) CHECK(!is_grounded(above) || feet_of(above).z < TOUCH);
        CHECK_NEAR(feet_of(above).z, 0, TOUCH);
        CHECK_RANGE(least_gap(&all), -1e-3, INFINITY);
        for (int i = 0; i < count; i++) CHECK_VEC(feet_of(all.members[i]), spots[i], nose());
        close_fixture(&f);
    }
}

static void one_dropped_on_a_packed_crowd_gets_down(amble_mode mode) {
    for (uint64_t trial = 0; trial < 4; trial++) {
        set_case("trial %d", (int)trial);
        uint64_t seed = trial + 100 * (uint64_t)mode;
        fixture f = open_on_floor(random_rate(&seed), false);
        throng all = {0};
        amble_vec3 spots[MAX_THRONG];
        for (int row = -3; row <= 3; row++)
            for (int column = -3; column <= 3; column++) {
                const int i = all.count;
                spots[i] = xyz((2 * nose() + 0.01) * (column + 0.5 * (row & 1)),
                               (subject_shape() >= AMBLE_BOX ? 0.61 : 0.53) * row, 0);
                join(&all, &f, mode, spots[i], NULL);
            }
        actor above = spawn(f.world, mode, plus(xyz(0, 0, 3), random_vec(&seed, 0.5)), NULL);
        run_for(&f, 3 * nose() / RADIUS);
        CHECK_NEAR(feet_of(above).z, 0, TOUCH);
        for (int i = 0; i < all.count; i++) CHECK_VEC(feet_of(all.members[i]), spots[i], 2 * nose());
        close_fixture(&f);
    }
}

const test_case head_tests[] = {
    IN_BOTH_MODES(one_dropped_dead_centre_slips_off_and_moves_nobody),
    IN_BOTH_MODES(one_dropped_among_heads_gets_down_between_them),
    IN_BOTH_MODES(one_dropped_on_a_packed_crowd_gets_down),
    END_OF_TESTS,
};
