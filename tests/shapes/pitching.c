/* A lying capsule that pitches with the ground. */
#include "tests/shapes/shaped.h"

static amble_settings pitching(void) {
    amble_settings settings = shaped(AMBLE_LYING_CAPSULE);
    settings.pitch_with_ground = true;
    return settings;
}

static void it_lies_along_a_slope_whichever_way_it_faces(amble_mode mode) {
    SWEEP(rate, 30, 240) SWEEP(degrees, 10, 40) SWEEP(heading, 0, 60, 180) {
        set_case("%g Hz, %g degrees, heading %g", rate, degrees, heading);
        fixture f = open_fixture(rate, NULL);
        add_slope(&f, degrees);
        const amble_settings settings = pitching();
        const actor who = spawn(f.world, mode, xyz(0, 0, 0.6), &settings);
        face(who, heading);
        run_for(&f, 1.5);
        const amble_state rested = state_of(who);
        const double gradient = tan_deg(degrees) * cos_deg(heading),
                     across = tan_deg(degrees) * sin_deg(heading);
        CHECK_NEAR(tan_deg(rested.pitch), gradient, 1e-3);
        /* Only the slope across it lifts its lowest point. */
        const double lift =
            RADIUS * (sqrt(1 + gradient * gradient + across * across) - sqrt(1 + gradient * gradient));
        CHECK_NEAR(rested.position.z, rested.position.x * tan_deg(degrees) + lift, TOUCH);
        run_for(&f, 1);
        CHECK_VEC(feet_of(who), rested.position, 0);
        close_fixture(&f);
    }
}

static void it_keeps_the_ground_over_a_hill_and_stairs(amble_mode mode) {
    const double hill[][2] = {{1, 0}, {7, 0}, {5, 1}, {3, 1}};
    SWEEP(rate, 30, 60, 240) SWEEP(mesh, 0, 1) SWEEP(speed, 1, 4) {
        set_case("%g Hz, mesh %g, %g m/s", rate, mesh, speed);
        const amble_settings settings = pitching();
        rig r = shaped_rig(mode, &settings, rate, mesh != 0, xyz(0, 0, 0));
        add_prism(&r.f, hill, COUNT_OF(hill));
        for (int i = 0; i < 6; i++)
            add_block(&r.f, xyz(9 + 0.3 * i, -5, 0), xyz(14 - 0.3 * i, 5, 0.17 * (i + 1)));
        walk(r.who, speed, 0);
        double highest = 0, lowest = 0;
        EACH_TICK(&r.f, 18 / speed) {
            if (!CHECK(is_grounded(r.who))) break;
            highest = fmax(highest, state_of(r.who).pitch);
            lowest = fmin(lowest, state_of(r.who).pitch);
        }
        CHECK(feet_of(r.who).x > 16);
        CHECK_RANGE(highest, 26, 45);
        CHECK_RANGE(lowest, -45, -26);
        CHECK_NEAR(state_of(r.who).pitch, 0, 1e-3);
        close_fixture(&r.f);
    }
}

static void pitching_does_not_raise_the_step_limit(amble_mode mode) {
    SWEEP(over, -0.005, 0.005) SWEEP(lower_step, 0, 0.3) {
        set_case("%g m over, after %g m", over, lower_step);
        const amble_settings settings = pitching();
        rig r = shaped_rig(mode, &settings, 60, false, xyz(0, 0, 0));
        add_block(&r.f, xyz(1.5, -5, -1), xyz(20, 5, lower_step));
        add_block(&r.f, xyz(2.2, -5, -1), xyz(20, 5, lower_step + STEP_HEIGHT + over));
        walk(r.who, 2, 0);
        run_for(&r.f, 3);
        CHECK((feet_of(r.who).x > 3) == (over < 0));
        close_fixture(&r.f);
    }
}

static void it_rests_beside_a_drop_of_any_depth(amble_mode mode) {
    SWEEP(limit, 10, 45) SWEEP(depth, 0.3, 0.5, 0.65, 0.9) SWEEP(inset, -0.15, 0.05, 0.25) {
        set_case("slopes to %g, %g m deep, %g m in", limit, depth, inset);
        amble_settings settings = pitching();
        settings.slope_limit = limit;
        rig r = {.f = open_on_floor(60, false)};
        add_block(&r.f, xyz(0, -5, 0), xyz(9, 5, depth));
        enter(&r, mode, xyz(inset, 0, depth), &settings);
        run_for(&r.f, 1.5);
        const amble_state rested = state_of(r.who);
        EACH_TICK(&r.f, 0.2) CHECK_VEC(feet_of(r.who), rested.position, 0);
        if (depth > STEP_HEIGHT && inset > 0) CHECK_NEAR(rested.pitch, 0, 1e-3);
        close_fixture(&r.f);
    }
}

static void it_comes_to_rest_wherever_it_stops_among_blocks(amble_mode mode) {
    for (int trial = 0; trial < 12; trial++) {
        set_case("trial %d", trial);
        uint64_t seed = 100 * (uint64_t)mode + (uint64_t)trial;
        amble_settings settings = pitching();
        settings.length = 1.8;
        rig r = {.f = open_on_floor(30, false)};
        for (int i = 0; i < 30; i++) {
            const amble_vec3 extents = plus(xyz(1, 1, 0.8), random_vec(&seed, 0.6)),
                             at = random_vec(&seed, 4);
            const amble_quat turn = i % 2 ? no_turn() : random_turn(&seed);
            add_static(&r.f, box_shape(&r.f, extents), xyz(at.x, at.y, 0), turn);
        }
        enter(&r, mode, xyz(0, 0, 1.3), &settings);
        for (int leg = 0; leg < 10; leg++) {
            const double heading = random_in(&seed, 0, 360);
            face(r.who, heading);
            walk(r.who, 2 * cos_deg(heading), 2 * sin_deg(heading));
            run_for(&r.f, 0.5);
            walk(r.who, 0, 0);
            run_for(&r.f, 1.5);
            const double pitch = state_of(r.who).pitch;
            EACH_TICK(&r.f, 0.2) if (!CHECK_NEAR(state_of(r.who).pitch, pitch, 0)) break;
        }
        close_fixture(&r.f);
    }
}

static void it_keeps_the_ground_in_a_run_down_steep_stairs(amble_mode mode) {
    SWEEP(rate, 30, 60, 240) SWEEP(rise, 0.17, 0.28) {
        set_case("%g Hz, steps of %g m", rate, rise);
        amble_settings settings = pitching();
        settings.length = 1.8;
        rig r = {.f = open_on_floor(rate, false)};
        for (int i = 0; i < 8; i++) add_block(&r.f, xyz(2 + 0.3 * i, -5, 0), xyz(9, 5, rise * (i + 1)));
        enter(&r, mode, xyz(6, 0, 8 * rise), &settings);
        walk(r.who, -6, 0);
        EACH_TICK(&r.f, 1.2) if (!CHECK(is_grounded(r.who))) break;
        CHECK_NEAR(feet_of(r.who).z, 0, TOUCH);
        close_fixture(&r.f);
    }
}

static void a_blob_holds_the_pitch(amble_mode mode) {
    fixture f = open_fixture(60, NULL);
    add_slope(&f, 35);
    const amble_settings settings = pitching();
    const actor who = spawn(f.world, mode, xyz(0, 0, 0.25), &settings);
    CHECK_OK(amble_character_drive(who.world, who.id, 0.5, 0.2));
    run_for(&f, 0.2);
    unsigned char blob[AMBLE_MAX_BLOB_SIZE];
    size_t size;
    CHECK_OK(amble_character_save(who.world, who.id, blob, sizeof blob, &size));
    const double pitch = state_of(who).pitch;
    CHECK(pitch > 1);
    run_for(&f, 1);
    const amble_state first = state_of(who);
    CHECK_OK(amble_character_restore(who.world, who.id, blob, size));
    CHECK_NEAR(state_of(who).pitch, pitch, 0);
    run_for(&f, 1);
    CHECK_VEC(feet_of(who), first.position, 0);
    close_fixture(&f);
}

const test_case pitching_tests[] = {IN_BOTH_MODES(it_lies_along_a_slope_whichever_way_it_faces),
                                    IN_BOTH_MODES(it_keeps_the_ground_over_a_hill_and_stairs),
                                    IN_BOTH_MODES(pitching_does_not_raise_the_step_limit),
                                    IN_BOTH_MODES(it_rests_beside_a_drop_of_any_depth),
                                    IN_BOTH_MODES(it_keeps_the_ground_in_a_run_down_steep_stairs),
                                    IN_BOTH_MODES(it_comes_to_rest_wherever_it_stops_among_blocks),
                                    IN_BOTH_MODES(a_blob_holds_the_pitch),
                                    END_OF_TESTS};
