/* The calls that fit a character into a host: corrections, origins, parents, and leaving a world. */
#include "tests/game/rig.h"

static void a_correction_lands_on_its_target_and_keeps_velocity_and_ground(amble_mode mode) {
    SWEEP(degrees, 0, 30) SWEEP(shift, -0.25, 0.25) AT_EACH_RATE(r) {
        add_slope(&r.f, degrees);
        enter(&r, mode, xyz(0, 0, 0.05), NULL);
        walk(r.who, 0, 2);
        run_for(&r.f, 0.5);
        const amble_vec3 offset = xyz(shift, 0.1, shift * tan_deg(degrees));
        CHECK_OK(amble_character_correct(WHO(r), offset));
        CHECK_VEC(travel(&r), plus(xyz(0, 1, 0), offset), 1e-3);
        CHECK_VEC(state_of(r.who).velocity, xyz(0, 2, 0), EXACT);
        CHECK(is_grounded(r.who));
        run_for(&r.f, 0.5);
        CHECK_VEC(travel(&r), plus(xyz(0, 2, 0), offset), 1e-3);
        CHECK_EQUAL(stats_of(r.f.world).events_queued, 0);
    }
}

static void a_correction_stops_at_a_wall_and_leaves_a_jump_on_its_course(amble_mode mode) {
    AT_EACH_RATE(r) {
        stand(&r, mode, NULL);
        add_block(&r.f, xyz(0.5, -5, 0), xyz(0.55, 5, 5));
        jump(&r, 5);
        run_for(&r.f, 0.2);
        CHECK_OK(amble_character_correct(WHO(r), xyz(2, 0, 0.1)));
        run_for(&r.f, 0.3);
        CHECK_VEC(travel(&r), xyz(0.5 - nose() - SKIN, 0, 0.1 + 2.5 - GRAVITY / 8), 1e-3);
    }
}

static void a_correction_changes_the_platform_that_carries(amble_mode mode) {
    AT_EACH_RATE(r) {
        add_mover(&r.f, xyz(-2, 0, -0.5), xyz(4, 20, 1), xyz(0, 3, 0));
        add_mover(&r.f, xyz(2, 0, -0.5), xyz(4, 20, 1), xyz(0, -1, 0));
        enter(&r, mode, xyz(-0.5, 0, 0), NULL);
        CHECK_OK(amble_character_correct(WHO(r), xyz(0.1, 0, 0)));
        run_for(&r.f, 0.5);
        CHECK_OK(amble_character_correct(WHO(r), xyz(0.9, 0, 0)));
        run_for(&r.f, 0.5);
        CHECK_VEC(travel(&r), xyz(1, 1.5 - 0.5, 0), 1e-3);
    }
}

static void shifting_the_origin_disturbs_neither_a_rider_nor_a_jump(amble_mode mode) {
    SWEEP(jumps, 0, 1) AT_EACH_RATE(r) {
        const amble_vec3 offset = xyz(-64, 32, 8);
        amble_object platform = add_mover(&r.f, xyz(0, 0, -0.5), xyz(9, 9, 1), xyz(2, 0, 0));
        enter(&r, mode, xyz(0, 0, 0), NULL);
        walk(r.who, 0, 1);
        if (jumps) jump(&r, 3);
        run_for(&r.f, 0.3);
        CHECK_OK(amble_sim_set_pose(r.f.sim, platform, plus(body_state(&r.f, platform).position, offset),
                                    no_turn()));
        CHECK_OK(amble_world_shift_origin(r.f.world, offset));
        EACH_TICK(&r.f, 0.7) CHECK_NEAR(state_of(r.who).velocity.x, 2, 0.01);
        CHECK_VEC(travel(&r), plus(xyz(2, 1, 0), offset), jumps ? 2 * r.f.tick : 5e-3);
        CHECK_EQUAL(drain_events(r.f.world, AMBLE_EVENT_LANDED, NULL), jumps);
    }
}

static void no_clip_passes_through_everything_and_moves_nothing(amble_mode mode) {
    AT_EACH_RATE(r) {
        stand(&r, mode, NULL);
        add_block(&r.f, xyz(2, -5, 0), xyz(3, 5, 5));
        amble_object crate = add_crate(&r.f, xyz(1, 0, 0.4), xyz(0.8, 0.8, 0.8), 5);
        actor other = spawn_settled(&r.f, mode, xyz(4, 0, 0), NULL);
        CHECK_OK(amble_character_set_locomotion(WHO(r), AMBLE_NO_CLIP));
        CHECK_OK(amble_character_move(WHO(r), xyz(6, 0, -0.2)));
        run_for(&r.f, 1);
        CHECK_VEC(travel(&r), xyz(6, 0, -0.2), EXACT);
        CHECK_VEC(body_state(&r.f, crate).position, xyz(1, 0, 0.4), 0.01);
        CHECK_VEC(feet_of(other), xyz(4, 0, SKIN), 1e-3);
        walk(r.who, 0, 0);
        CHECK_OK(amble_character_set_locomotion(WHO(r), AMBLE_WALKING));
        CHECK_NEAR(peak_in(&r, 0.3), 0, 1e-3);
        CHECK(is_grounded(r.who));
    }
}

static void the_hosts_origin_turns_with_the_character(amble_mode mode) {
    rig r = {.f = open_fixture(60, NULL)};
    amble_settings settings = amble_default_settings(1);
    settings.origin_forward = 0.1;
    settings.origin_left = 0.2;
    settings.origin_up = 0.9;
    stand(&r, mode, &settings);
    CHECK_VEC(state_of(r.who).origin, xyz(0.1, 0.2, 0.9 + SKIN), 1e-3);
    CHECK_OK(amble_character_set_facing(WHO(r), xyz(0, 1, 0)));
    /* A shape that is not round turns in a tick, if it has room. */
    if (subject_shape() >= AMBLE_BOX) run_tick(&r.f);
    CHECK_OK(amble_character_teleport_origin(WHO(r), xyz(5, 5, 2)));
    CHECK_VEC(state_of(r.who).origin, xyz(5, 5, 2), 1e-12);
    CHECK_VEC(feet_of(r.who), xyz(5.2, 4.9, 1.1), 1e-12);
    close_fixture(&r.f);
}

static void a_parent_velocity_adds_to_all_else_and_stops_at_walls(amble_mode mode) {
    AT_EACH_RATE(r) {
        stand(&r, mode, NULL);
        add_block(&r.f, xyz(-9, 5, 0), xyz(9, 6, 5));
        CHECK_OK(amble_character_set_parent_velocity(WHO(r), xyz(0, 3, 0)));
        walk(r.who, 1, 0);
        run_for(&r.f, 0.5);
        CHECK_VEC(state_of(r.who).velocity, xyz(1, 3, 0), EXACT);
        jump(&r, 3);
        run_for(&r.f, 1);
        CHECK_VEC(travel(&r), xyz(1.5, 4.5, 0), 1e-3);
        run_for(&r.f, 0.5);
        CHECK_VEC(travel(&r), xyz(2, 5 - RADIUS - SKIN, 0), 1e-3);
    }
}

static void a_disabled_character_is_absent_and_then_goes_on(amble_mode mode) {
    AT_EACH_RATE(r) {
        stand(&r, mode, NULL);
        actor other = spawn(r.f.world, mode, xyz(0.4, -2, 0), NULL);
        walk(r.who, 2, 0);
        jump(&r, 5);
        run_for(&r.f, 0.2);
        CHECK_OK(amble_character_set_enabled(WHO(r), false));
        CHECK_REFUSED(amble_character_step(WHO(r), r.f.tick), AMBLE_UNSUPPORTED, "disabled");
        walk(other, 0, 4);
        run_for(&r.f, 1);
        CHECK_VEC(feet_of(other), xyz(0.4, 2, SKIN), 1e-3);
        CHECK_OK(amble_character_set_enabled(WHO(r), true));
        run_for(&r.f, 0.3);
        CHECK_VEC(travel(&r), xyz(1, 0, 2.5 - GRAVITY / 8), EXACT);
    }
}

static void a_platform_does_not_drag_a_character_that_was_disabled(amble_mode mode) {
    AT_EACH_RATE(r) {
        add_mover(&r.f, xyz(0, 0, -0.5), xyz(20, 20, 1), xyz(2, 0, 0));
        enter(&r, mode, xyz(0, 0, 0), NULL);
        CHECK_OK(amble_character_set_enabled(WHO(r), false));
        run_for(&r.f, 0.5);
        CHECK_OK(amble_character_set_enabled(WHO(r), true));
        run_for(&r.f, 0.5);
        CHECK_RANGE(travel(&r).x, 1 - 2 * r.f.tick - 1e-3, 1 + 1e-3);
    }
}

static void a_transfer_keeps_state_settings_and_input(amble_mode mode) {
    SWEEP(jumps, 0, 1) AT_EACH_RATE(r) {
        amble_settings settings = amble_default_settings(1);
        settings.acceleration = 4;
        stand(&r, mode, &settings);
        fixture first = r.f;
        const actor old = r.who;
        walk(r.who, 4, 0);
        if (jumps) jump(&r, 5);
        run_for(&r.f, 0.2);
        r.f = open_fixture(1 / first.tick, NULL);
        add_floor(&r.f);
        r.who.world = r.f.world;
        CHECK_OK(amble_character_transfer(old.world, old.id, r.who.world, &r.who.id));
        CHECK_REFUSED(amble_character_reset(old.world, old.id), AMBLE_STALE_ID, "id");
        close_fixture(&first);
        CHECK(is_grounded(r.who) == !jumps);
        run_for(&r.f, 0.3);
        CHECK_VEC(travel(&r), xyz(0.5, 0, jumps * (2.5 - GRAVITY / 8)), EXACT);
        CHECK_EQUAL(state_of(r.who).mode, mode);
    }
}

static void a_transfer_that_cannot_work_leaves_the_character(void) {
    rig r = {.f = open_fixture(60, NULL)};
    stand(&r, AMBLE_DYNAMIC, NULL);
    amble_world_def defs[2] = {amble_default_world_def(), amble_default_world_def()};
    defs[0].units_per_metre = 100;
    defs[1].manual_step = true;
    fixture scaled = open_fixture(60, &defs[0]), manual = open_fixture(60, &defs[1]);
    amble_character_id id = 0;
    CHECK_REFUSED(amble_character_transfer(WHO(r), r.f.world, &id), AMBLE_INVALID_ARGUMENT, "to");
    CHECK_REFUSED(amble_character_transfer(WHO(r), scaled.world, &id), AMBLE_INVALID_ARGUMENT, "units");
    CHECK_REFUSED(amble_character_transfer(WHO(r), manual.world, &id), AMBLE_UNSUPPORTED, "dynamic");
    CHECK_EQUAL(stats_of(manual.world).characters, 0);
    walk(r.who, 1, 0);
    run_for(&r.f, 1);
    CHECK_VEC(travel(&r), xyz(1, 0, 0), EXACT);
    close_fixture(&manual);
    close_fixture(&scaled);
    close_fixture(&r.f);
}

const test_case hosting_tests[] = {
    IN_BOTH_MODES(a_correction_lands_on_its_target_and_keeps_velocity_and_ground),
    IN_BOTH_MODES(a_correction_stops_at_a_wall_and_leaves_a_jump_on_its_course),
    IN_BOTH_MODES(a_correction_changes_the_platform_that_carries),
    IN_BOTH_MODES(shifting_the_origin_disturbs_neither_a_rider_nor_a_jump),
    IN_BOTH_MODES(no_clip_passes_through_everything_and_moves_nothing),
    IN_BOTH_MODES(the_hosts_origin_turns_with_the_character),
    IN_BOTH_MODES(a_parent_velocity_adds_to_all_else_and_stops_at_walls),
    IN_BOTH_MODES(a_disabled_character_is_absent_and_then_goes_on),
    IN_BOTH_MODES(a_platform_does_not_drag_a_character_that_was_disabled),
    IN_BOTH_MODES(a_transfer_keeps_state_settings_and_input),
    ONCE(a_transfer_that_cannot_work_leaves_the_character),
    END_OF_TESTS};
