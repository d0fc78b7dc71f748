/* Walls, steps, slopes, ledges and seams. */
#include "tests/shapes/shaped.h"

static void a_wall_stops_it_at_its_own_surface(amble_mode mode) {
    EACH_SHAPE(shape) SWEEP(mesh, 0, 1) SWEEP(heading, 0, 30, 90) SWEEP(speed, 2, 60) {
        set_case("shape %g, mesh %g, heading %g, %g m/s", shape, mesh, heading, speed);
        const amble_settings settings = shaped(shape);
        rig r = shaped_rig(mode, &settings, 60, mesh != 0, xyz(0, 0, 0));
        add_block(&r.f, xyz(2, -90, 0), xyz(2.01, 90, 3));
        face(r.who, heading);
        walk(r.who, speed, speed / 2);
        EACH_TICK(&r.f, 2) CHECK(is_grounded(r.who));
        CHECK_VEC(feet_of(r.who), xyz(2 - reach_of(shape, heading) - SKIN, speed, SKIN), 0.001);
        close_fixture(&r.f);
    }
}

static void the_step_limit_is_exact(amble_mode mode) {
    EACH_SHAPE(shape)
    SWEEP(mesh, 0, 1)
    SWEEP(limit, 0.03, STEP_HEIGHT)
    SWEEP(over, 0, 0.003) SWEEP(speed, 0.7, 9) SWEEP(heading, 0, 50) SWEEP(rate, 30, 240) {
        set_case("shape %g, mesh %g, limit %g + %g, %g m/s, heading %g, %g Hz", shape, mesh, limit, over,
                 speed, heading, rate);
        amble_settings settings = shaped(shape);
        settings.step_height = limit;
        rig r = shaped_rig(mode, &settings, rate, mesh != 0, xyz(-0.83, 0, 0));
        add_block(&r.f, xyz(0, -20, 0), xyz(20, 20, limit + over));
        face(r.who, heading);
        walk(r.who, speed * cos_deg(heading), speed * sin_deg(heading));
        EACH_TICK(&r.f, 2 / (speed * cos_deg(heading))) if (!CHECK(is_grounded(r.who))) break;
        CHECK_NEAR(feet_of(r.who).z, over > 0 ? 0 : limit, TOUCH);
        if (over == 0) CHECK_RANGE(feet_of(r.who).x, 0.95, 1.4);
        close_fixture(&r.f);
    }
}

static void stairs_are_walked_up_and_down_at_full_pace(amble_mode mode) {
    EACH_SHAPE(shape) SWEEP(mesh, 0, 1) SWEEP(heading, 0, 35) SWEEP(rate, 30, 240) {
        set_case("shape %g, mesh %g, heading %g, %g Hz", shape, mesh, heading, rate);
        const amble_settings settings = shaped(shape);
        rig r = shaped_rig(mode, &settings, rate, mesh != 0, xyz(-1, 0, 0));
        for (int i = 0; i < 8; i++)
            add_block(&r.f, xyz(0.28 * i, -9, 0.18 * i), xyz(6 - 0.28 * i, 9, 0.18 * (i + 1)));
        face(r.who, heading);
        walk(r.who, 4, 0);
        double top = 0;
        EACH_TICK(&r.f, 2) {
            if (!CHECK(is_grounded(r.who))) break;
            top = fmax(top, feet_of(r.who).z);
        }
        CHECK_NEAR(top, 8 * 0.18, TOUCH);
        CHECK_VEC(feet_of(r.who), xyz(7, 0, 0), 0.02);
        close_fixture(&r.f);
    }
}

static void the_slope_limit_is_exact(amble_mode mode) {
    EACH_SHAPE(shape) SWEEP(degrees, 44.5, 45.5) SWEEP(heading, 0, 40) SWEEP(rate, 30, 240) {
        set_case("shape %g, %g degrees, heading %g, %g Hz", shape, degrees, heading, rate);
        const amble_settings settings = shaped(shape);
        rig r = {.f = open_on_floor(rate, false)};
        add_slope(&r.f, degrees);
        enter(&r, mode, xyz(-1, 0, 0), &settings);
        face(r.who, heading);
        walk(r.who, 2, 0);
        run_for(&r.f, 1);
        const amble_vec3 before = feet_of(r.who);
        EACH_TICK(&r.f, 1) if (!CHECK(is_grounded(r.who))) break;
        CHECK_VEC(minus(feet_of(r.who), before),
                  times(xyz(cos_deg(degrees), 0, sin_deg(degrees)), degrees < 45 ? 2 : 0), 0.002);
        walk(r.who, 0, 0);
        run_tick(&r.f);
        r.start = feet_of(r.who);
        run_for(&r.f, 1);
        CHECK_VEC(travel(&r), xyz(0, 0, 0), 1e-9);
        close_fixture(&r.f);
    }
}

static void a_flat_base_stands_level_while_any_of_it_is_on_a_ledge(amble_mode mode) {
    EACH_FLAT_SHAPE(shape) SWEEP(mesh, 0, 1) SWEEP(heading, 0, 25) SWEEP(over, -0.005, 0.005) {
        set_case("shape %g, mesh %g, heading %g, over by %g", shape, mesh, heading, over);
        const amble_settings settings = shaped(shape);
        rig r = {.f = open_on_floor(60, mesh != 0)};
        add_block(&r.f, xyz(-9, -9, 0), xyz(0, 9, 2));
        enter(&r, mode, xyz(-1, 0, 2), &settings);
        face(r.who, heading);
        CHECK_OK(amble_character_displace(WHO(r), xyz(1 + reach_of(shape, heading) + over, 0, 0), 1));
        EACH_TICK(&r.f, 2) if (over < 0 && !CHECK_NEAR(feet_of(r.who).z, 2 + SKIN, 2e-4)) break;
        CHECK(is_grounded(r.who));
        CHECK_NEAR(feet_of(r.who).z, over < 0 ? 2 : 0, TOUCH);
        close_fixture(&r.f);
    }
}

/* A square of 12 m in small cells, tilted about y. */
static void add_grid(const fixture *f, double degrees, amble_vec3 centre) {
    enum { cells = 40, side = cells + 1 };
    static amble_vec3 points[side * side];
    static uint32_t indices[6 * cells * cells];
    uint32_t *next = indices;
    for (uint32_t row = 0; row < side; row++) {
        for (uint32_t column = 0; column < side; column++) {
            const uint32_t at = row * side + column,
                           cell[] = {at, at + 1, at + side + 1, at, at + side + 1, at + side};
            points[at] = xyz(0.3 * column - 6, 0.3 * row - 6, 0);
            for (size_t i = 0; row < cells && column < cells && i < COUNT_OF(cell); i++) *next++ = cell[i];
        }
    }
    add_static(f, mesh_shape(f, points, COUNT_OF(points), indices, COUNT_OF(indices) / 3), centre,
               turn_about(xyz(0, 1, 0), -degrees));
}

static void one_that_stays_on_ledges_slides_along_them(amble_mode mode) {
    EACH_SHAPE(shape) SWEEP(mesh, 0, 1) SWEEP(heading, 0, 25) SWEEP(speed, 0.5, 4) {
        set_case("shape %g, mesh %g, heading %g, %g m/s", shape, mesh, heading, speed);
        amble_settings settings = shaped(shape);
        settings.stay_on_ledges = true;
        rig r = {.f = open_on_floor(60, mesh != 0)};
        add_block(&r.f, xyz(-9, -9, 0), xyz(0, 9, 2));
        enter(&r, mode, xyz(0, 0, 2), &settings);
        face(r.who, heading);
        walk(r.who, speed, speed / 2);
        EACH_TICK(&r.f, 3) if (!CHECK(is_grounded(r.who))) break;
        CHECK_NEAR(feet_of(r.who).y, 1.5 * speed, 0.02);
        CHECK_NEAR(feet_of(r.who).z, 2, TOUCH);
        close_fixture(&r.f);
    }
}

static void another_character_does_not_turn_a_flat_base_off_a_ledge(amble_mode mode) {
    EACH_FLAT_SHAPE(shape) {
        set_case("shape %g", shape);
        const amble_settings settings = shaped(shape);
        rig r = {.f = open_on_floor(60, false)};
        add_block(&r.f, xyz(-9, -9, 0), xyz(0, 9, 2));
        spawn_settled(&r.f, mode, xyz(-0.2, 0, 2), NULL);
        enter(&r, mode, xyz(0.2, -2, 2), &settings);
        face(r.who, 90);
        walk(r.who, 0, 1.5);
        EACH_TICK(&r.f, 3) if (!CHECK(is_grounded(r.who))) break;
        close_fixture(&r.f);
    }
}

static void seams_are_not_felt(amble_mode mode) {
    EACH_SHAPE(shape) SWEEP(degrees, 0, 30) SWEEP(heading, 0, 20) SWEEP(rate, 30, 240) {
        set_case("shape %g, %g degrees, heading %g, %g Hz", shape, degrees, heading, rate);
        const amble_settings settings = shaped(shape);
        rig r = {.f = open_fixture(rate, NULL)};
        add_grid(&r.f, degrees, xyz(0, 0, 0));
        add_grid(&r.f, 90, xyz(1.5, 0, 0));
        drop(&r, mode, xyz(-1, -4, 0.3), &settings);
        face(r.who, heading);
        run_for(&r.f, 0.6);
        walk(r.who, 3 * cos_deg(45), 3 * sin_deg(45));
        EACH_TICK(&r.f, 3)
        if (!CHECK(is_grounded(r.who)) ||
            !CHECK_RANGE(state_of(r.who).velocity.y, 3 * sin_deg(45) * 0.92, 3 * sin_deg(45) * 1.02))
            break;
        CHECK_NEAR(feet_of(r.who).x, 1.5 - reach_of(shape, heading) - SKIN, 0.001);
        close_fixture(&r.f);
    }
}

static void a_steep_mesh_is_slid_down(amble_mode mode) {
    EACH_SHAPE(shape) SWEEP(heading, 0, 20) SWEEP(rate, 30, 240) {
        set_case("shape %g, heading %g, %g Hz", shape, heading, rate);
        const amble_settings settings = shaped(shape);
        rig r = {.f = open_fixture(rate, NULL)};
        add_grid(&r.f, 55, xyz(0, 0, 0));
        drop(&r, mode, xyz(1, 0, 2.5), &settings);
        face(r.who, heading);
        walk(r.who, 2, 0.5);
        EACH_TICK(&r.f, 1) if (!CHECK(!is_grounded(r.who))) break;
        CHECK_RANGE(feet_of(r.who).z, -3, 0);
        close_fixture(&r.f);
    }
}

static void a_jump_meets_a_ceiling_with_its_top(amble_mode mode) {
    EACH_SHAPE(shape) SWEEP(mesh, 0, 1) {
        set_case("shape %g, mesh %g", shape, mesh);
        const amble_settings settings = shaped(shape);
        rig r = shaped_rig(mode, &settings, 240, mesh != 0, xyz(0, 0, 0));
        const double height = shape == AMBLE_LYING_CAPSULE ? 2 * RADIUS : HEIGHT;
        add_block(&r.f, xyz(0.25, -9, 2.2), xyz(9, 9, 3));
        jump(&r, 8);
        CHECK_NEAR(peak_in(&r, 2), 2.2 - height - 2 * SKIN, 0.001);
        CHECK_VEC(travel(&r), xyz(0, 0, 0), 2e-4);
        close_fixture(&r.f);
    }
}

const test_case walking_tests[] = {IN_BOTH_MODES(a_wall_stops_it_at_its_own_surface),
                                   IN_BOTH_MODES(the_step_limit_is_exact),
                                   IN_BOTH_MODES(stairs_are_walked_up_and_down_at_full_pace),
                                   IN_BOTH_MODES(the_slope_limit_is_exact),
                                   IN_BOTH_MODES(a_flat_base_stands_level_while_any_of_it_is_on_a_ledge),
                                   IN_BOTH_MODES(one_that_stays_on_ledges_slides_along_them),
                                   IN_BOTH_MODES(another_character_does_not_turn_a_flat_base_off_a_ledge),
                                   IN_BOTH_MODES(seams_are_not_felt),
                                   IN_BOTH_MODES(a_steep_mesh_is_slid_down),
                                   IN_BOTH_MODES(a_jump_meets_a_ceiling_with_its_top),
                                   END_OF_TESTS};
