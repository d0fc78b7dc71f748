/* Turning, and changing shape. */
#include "tests/shapes/shaped.h"

static double heading_of(actor who) {
    return atan2(state_of(who).facing.y, state_of(who).facing.x) / to_radians(1);
}

static void a_turn_stops_at_a_wall_and_goes_on_when_there_is_room(amble_mode mode) {
    SWEEP(shape, AMBLE_BOX, AMBLE_LYING_CAPSULE) SWEEP(driven, 0, 1) SWEEP(rate, 30, 240) {
        set_case("shape %g, driven %g, %g Hz", shape, driven, rate);
        const amble_settings settings = shaped(shape);
        rig r = shaped_rig(mode, &settings, rate, false, xyz(0, 0, 0));
        add_block(&r.f, xyz(-9, reach_of(shape, 90 - 20) + SKIN, 0), xyz(9, 2, 3));
        if (driven) CHECK_OK(amble_character_drive(WHO(r), 0, 1));
        if (!driven) face(r.who, 120);
        run_for(&r.f, 1);
        CHECK_NEAR(heading_of(r.who), 20, 0.1);
        CHECK_VEC(travel(&r), xyz(0, 0, 0), 2e-4);
        walk(r.who, 0, -2);
        run_for(&r.f, 0.5);
        CHECK_NEAR(heading_of(r.who), driven ? 20 : 120, 0.1);
        close_fixture(&r.f);
    }
}

static void a_slope_does_not_stop_a_turn(amble_mode mode) {
    SWEEP(shape, AMBLE_BOX, AMBLE_LYING_CAPSULE) AT_EACH_RATE(r) {
        const amble_settings settings = shaped(shape);
        add_slope(&r.f, 35);
        drop(&r, mode, xyz(0, 0, 0.6), &settings);
        run_for(&r.f, 0.5);
        r.start = feet_of(r.who);
        CHECK_OK(amble_character_drive(WHO(r), 0, 1));
        EACH_TICK(&r.f, 1) if (!CHECK(is_grounded(r.who))) break;
        CHECK_VEC(state_of(r.who).facing, xyz(-1, 0, 0), 1e-4);
        CHECK_VEC(travel(&r), xyz(0, 0, 0), 0.001);
    }
}

static void a_box_may_stay_square_to_the_world(amble_mode mode) {
    amble_settings settings = shaped(AMBLE_BOX);
    settings.square_to_world = true;
    rig r = shaped_rig(mode, &settings, 60, false, xyz(0, 0, 0));
    add_block(&r.f, xyz(-9, 0.5, 0), xyz(9, 2, 3));
    face(r.who, 90);
    CHECK_OK(amble_character_drive(WHO(r), 1, 0));
    run_for(&r.f, 1);
    CHECK_NEAR(heading_of(r.who), 90, 1e-9);
    CHECK_NEAR(feet_of(r.who).y, 0.5 - RADIUS, TOUCH);
    close_fixture(&r.f);
}

static void going_prone_and_standing_up_wait_for_room(amble_mode mode) {
    rig r = shaped_rig(mode, NULL, 60, false, xyz(0, 0, 0));
    add_block(&r.f, xyz(-1, -9, 0), xyz(-0.5, 9, 3));
    add_block(&r.f, xyz(2, -9, 0.7), xyz(4, 9, 3));
    amble_settings prone = amble_default_settings(1), upright = prone;
    prone.shape = AMBLE_LYING_CAPSULE;
    apply_settings(r.who, &prone);
    run_for(&r.f, 0.5);
    const saved waiting = save(r.who);
    CHECK(state_of(r.who).shape == AMBLE_CAPSULE && state_of(r.who).height == HEIGHT);
    CHECK_VEC(travel(&r), xyz(0, 0, 0), 0);
    walk(r.who, 3, 0);
    run_for(&r.f, 1);
    const amble_state lying = state_of(r.who);
    CHECK(lying.shape == AMBLE_LYING_CAPSULE && lying.height == 2 * RADIUS && lying.length == HEIGHT);
    CHECK_NEAR(lying.position.x, 3, 1e-3);
    apply_settings(r.who, &upright);
    run_for(&r.f, 0.4);
    CHECK_EQUAL(state_of(r.who).shape, AMBLE_LYING_CAPSULE);
    run_for(&r.f, 0.1);
    CHECK(state_of(r.who).shape == AMBLE_CAPSULE && state_of(r.who).height == HEIGHT);
    restore(r.who, &waiting);
    CHECK(state_of(r.who).shape == AMBLE_CAPSULE && settings_of(r.who).shape == AMBLE_LYING_CAPSULE);
    close_fixture(&r.f);
}

static void any_shape_is_taken_on_a_slope(amble_mode mode) {
    rig r = {.f = open_fixture(60, NULL)};
    add_slope(&r.f, 40);
    enter(&r, mode, feet_on_slope(40, 0), NULL);
    SWEEP(shape, AMBLE_BOX, AMBLE_LYING_CAPSULE, AMBLE_CYLINDER, AMBLE_CAPSULE) {
        const amble_settings settings = shaped(shape);
        apply_settings(r.who, &settings);
        EACH_TICK(&r.f, 0.1) CHECK(is_grounded(r.who) && state_of(r.who).shape == shape);
    }
    CHECK_VEC(travel(&r), xyz(0, 0, 0), 0.001);
    close_fixture(&r.f);
}

static void a_turn_and_a_change_of_shape_wait_for_another_character(amble_mode mode) {
    SWEEP(shape, AMBLE_BOX, AMBLE_LYING_CAPSULE) SWEEP(turns, 0, 1) {
        set_case("shape %g, turns %g", shape, turns);
        const amble_settings settings = shaped(shape);
        rig r = shaped_rig(mode, turns != 0 ? &settings : NULL, 60, false, xyz(0, 0, 0));
        const amble_vec3 spot = xyz(0, 2 * RADIUS + 0.1, SKIN);
        const actor other = spawn_settled(&r.f, mode, spot, NULL);
        face(r.who, 90);
        apply_settings(r.who, &settings);
        run_for(&r.f, 0.5);
        CHECK_VEC(feet_of(other), spot, EXACT);
        CHECK_VEC(travel(&r), xyz(0, 0, 0), EXACT);
        CHECK(state_of(r.who).shape == AMBLE_CAPSULE || state_of(r.who).facing.y < sin_deg(60));
        walk(other, 0, 1);
        run_for(&r.f, 0.5);
        CHECK_EQUAL(state_of(r.who).shape, shape);
        CHECK_VEC(state_of(r.who).facing, xyz(0, 1, 0), EXACT);
        close_fixture(&r.f);
    }
}

static void bad_shapes_are_refused_by_name(void) {
    amble_settings bad[] = {shaped(AMBLE_LENT_SHAPE + 1), shaped(AMBLE_BOX), shaped(AMBLE_LYING_CAPSULE),
                            shaped(AMBLE_CYLINDER)};
    bad[1].length = 0.2;
    bad[2].length = 0.5;
    bad[3].height = 0.2;
    const char *const causes[] = {"shape", "length", "length", "height"};
    for (size_t i = 0; i < COUNT_OF(bad); i++)
        CHECK_REFUSED(amble_settings_check(&bad[i]), AMBLE_INVALID_ARGUMENT, causes[i]);
}

const test_case changing_tests[] = {IN_BOTH_MODES(a_turn_stops_at_a_wall_and_goes_on_when_there_is_room),
                                    IN_BOTH_MODES(a_slope_does_not_stop_a_turn),
                                    IN_BOTH_MODES(a_box_may_stay_square_to_the_world),
                                    IN_BOTH_MODES(going_prone_and_standing_up_wait_for_room),
                                    IN_BOTH_MODES(any_shape_is_taken_on_a_slope),
                                    IN_BOTH_MODES(a_turn_and_a_change_of_shape_wait_for_another_character),
                                    ONCE(bad_shapes_are_refused_by_name),
                                    END_OF_TESTS};
