/* Characters that may be stood on. */
#include "tests/crowd/throng.h"

static amble_settings bearing(double shape) {
    amble_settings settings = shaped(shape);
    settings.standable = true;
    return settings;
}

static double top_of(actor who) { return feet_of(who).z + state_of(who).height; }
static bool stands_on(actor rider, actor bearer) {
    return is_grounded(rider) && state_of(rider).ground.object == state_of(bearer).body;
}
static amble_vec3 offset_of(actor rider, actor bearer) { return minus(feet_of(rider), feet_of(bearer)); }

/* From the bottom up, each a little off centre. The top one has the lowest id. */
static void build_stack(const fixture *f, amble_mode mode, double shape, int count, actor *stack) {
    const amble_settings settings = bearing(shape);
    const double height = shape == AMBLE_LYING_CAPSULE ? 2 * RADIUS : HEIGHT;
    for (int i = count; i-- > 0;)
        stack[i] = spawn(f->world, mode, xyz(0.1 * (i % 2), 0, (height + 0.02) * i), &settings);
    run_for(f, 0.5);
    for (int i = 1; i < count; i++) CHECK(stands_on(stack[i], stack[i - 1]));
    drain_events(f->world, AMBLE_EVENT_LANDED, NULL);
}

/* For this long, nobody leaves its place on the one below. */
static void check_stack_holds(const fixture *f, const actor *stack, int count, double seconds) {
    amble_vec3 places[MAX_THRONG];
    for (int i = 1; i < count; i++)
        places[i] = minus(feet_of(stack[i]), xyz(feet_of(stack[i - 1]).x, feet_of(stack[i - 1]).y, 0));
    EACH_TICK(f, seconds) for (int i = 1; i < count; i++) {
        const amble_vec3 offset = offset_of(stack[i], stack[i - 1]);
        CHECK(stands_on(stack[i], stack[i - 1]) && !state_of(stack[i]).crushed);
        CHECK_VEC(xyz(offset.x, offset.y, places[i].z), places[i], 1e-3);
        CHECK_NEAR(feet_of(stack[i]).z, top_of(stack[i - 1]), 0.015);
    }
}

static void crouch_to(actor who, double height) {
    CHECK_OK(amble_character_crouch(who.world, who.id, height, AMBLE_ANCHOR_FEET));
}

static void one_lands_rests_and_jumps_on_another(amble_mode mode) {
    SWEEP(rate, 30, 240) EACH_SHAPE(lower) EACH_SHAPE(upper) {
        set_case("%g Hz, shape %g on %g", rate, upper, lower);
        fixture f = open_on_floor(rate, false);
        const amble_settings below = bearing(lower), above = shaped(upper);
        actor bearer = spawn_settled(&f, mode, xyz(0, 0, 0), &below),
              rider = spawn(f.world, mode, xyz(0.1, 0.05, top_of(bearer) + 2), &above);
        const amble_vec3 spot = feet_of(bearer);
        run_for(&f, 0.8);
        amble_event landing;
        CHECK_EQUAL(drain_events(f.world, AMBLE_EVENT_LANDED, &landing), 1);
        CHECK_EQUAL(landing.object, state_of(bearer).body);
        CHECK_NEAR(landing.value, sqrt(4 * GRAVITY), 0.1);
        const amble_vec3 rest = feet_of(rider);
        CHECK_VEC(rest, xyz(0.1, 0.05, top_of(bearer)), 0.015);
        EACH_TICK(&f, 0.3) {
            CHECK(stands_on(rider, bearer));
            CHECK_VEC(feet_of(rider), rest, 0);
            CHECK_VEC(state_of(rider).velocity, xyz(0, 0, 0), 0);
        }
        CHECK_EQUAL(drain_events(f.world, AMBLE_EVENT_CONTACT_ENDED, NULL), 0);
        CHECK_EQUAL(state_of(bearer).contact_count, 2);
        queue_jump(rider, 3);
        double highest = 0;
        EACH_TICK(&f, 0.8) highest = fmax(highest, feet_of(rider).z - rest.z);
        CHECK_NEAR(highest, 4.5 / GRAVITY, 0.01);
        CHECK(stands_on(rider, bearer));
        CHECK_VEC(feet_of(bearer), spot, 0);
        close_fixture(&f);
    }
}

static void a_stack_rides_a_walk_stairs_a_jump_and_a_crouch(amble_mode mode) {
    SWEEP(rate, 30, 240) EACH_SHAPE(shape) {
        set_case("%g Hz, shape %g", rate, shape);
        fixture f = open_on_floor(rate, false);
        for (int i = 1; i <= 3; i++) add_block(&f, xyz(1 + 0.5 * i, -9, 0), xyz(9, 9, 0.2 * i));
        add_block(&f, xyz(7, -9, 0), xyz(8, 9, 1.1));
        actor stack[4];
        build_stack(&f, mode, shape, 4, stack);
        walk(stack[0], 4, 0);
        check_stack_holds(&f, stack, 4, 1);
        CHECK_RANGE(feet_of(stack[0]).x, 3.9, 4.01);
        CHECK_VEC(state_of(stack[3]).velocity, xyz(4, 0, 0), 1e-6);
        check_stack_holds(&f, stack, 4, 1); /* into the wall */
        CHECK_VEC(state_of(stack[3]).velocity, xyz(0, 0, 0), 1e-3);
        walk(stack[0], 0, 0);
        queue_jump(stack[0], 4);
        check_stack_holds(&f, stack, 4, 0.4);
        CHECK_NEAR(feet_of(stack[0]).z, 0.6 + 8 / GRAVITY, 0.01);
        check_stack_holds(&f, stack, 4, 0.6);
        SWEEP(height, 0.6, 0) {
            for (int i = 0; i < 2; i++) crouch_to(stack[i], height);
            check_stack_holds(&f, stack, 4, 0.1);
            CHECK_NEAR(state_of(stack[0]).height, height > 0 || shape == AMBLE_LYING_CAPSULE ? 0.6 : HEIGHT,
                       0);
            CHECK_VEC(state_of(stack[3]).velocity, xyz(0, 0, 0), 0);
        }
        close_fixture(&f);
    }
}

static void a_rider_turns_with_its_bearer(amble_mode mode) {
    SWEEP(rate, 30, 240) EACH_SHAPE(shape) {
        set_case("%g Hz, shape %g", rate, shape);
        fixture f = open_on_floor(rate, false);
        actor stack[2];
        build_stack(&f, mode, shape, 2, stack);
        CHECK_OK(amble_character_drive(f.world, stack[0].id, 0.5, 1));
        run_for(&f, 0.5);
        const amble_vec3 offset = offset_of(stack[1], stack[0]);
        CHECK(stands_on(stack[1], stack[0]));
        CHECK_VEC(xyz(offset.x, offset.y, 0), xyz(0, 0.1, 0), 1e-3);
        CHECK_VEC(state_of(stack[1]).facing, xyz(0, 1, 0), 1e-3);
        close_fixture(&f);
    }
}

static void a_stack_rides_a_platform_and_a_jump_comes_down_on_it(amble_mode mode) {
    SWEEP(rate, 30, 240) SWEEP(speed, 0, 2, -15) {
        set_case("%g Hz, %g m/s", rate, speed);
        fixture f = open_fixture(rate, NULL);
        const amble_object deck = add_mover(&f, xyz(0, 0, -0.5), xyz(20, 20, 1), xyz(0, 0, 0));
        const amble_vec3 velocity = times(xyz(0.8, -0.6, 0.3), speed);
        actor stack[3];
        build_stack(&f, mode, AMBLE_CAPSULE, 3, stack);
        CHECK_OK(amble_sim_set_velocity(f.sim, deck, &velocity, NULL));
        walk(stack[0], 0, 3);
        check_stack_holds(&f, stack, 3, 0.5);
        CHECK_VEC(state_of(stack[2]).ground.velocity, plus(velocity, xyz(0, 3, 0)), 0.01);
        const amble_vec3 offset = offset_of(stack[2], stack[0]);
        queue_jump(stack[2], 4);
        EACH_TICK(&f, 1) CHECK_VEC(state_of(stack[0]).own_velocity, xyz(0, 3, 0), 0.01);
        CHECK(stands_on(stack[2], stack[1]));
        CHECK_VEC(offset_of(stack[2], stack[0]), offset, 0.01);
        close_fixture(&f);
    }
}

static void a_rider_falls_when_its_bearer_goes(amble_mode mode) {
    enum { destroyed, disabled, teleported, unstandable, intangible, walked_off, ways };
    SWEEP(rate, 30, 240) for (int way = 0; way < ways; way++) {
        set_case("%g Hz, way %d", rate, way);
        fixture f = open_on_floor(rate, false);
        actor stack[2];
        build_stack(&f, mode, AMBLE_CAPSULE, 2, stack);
        const amble_settings plain = shaped(AMBLE_CAPSULE);
        if (way == destroyed) CHECK_OK(amble_character_destroy(f.world, stack[0].id));
        if (way == disabled) CHECK_OK(amble_character_set_enabled(f.world, stack[0].id, false));
        if (way == teleported) CHECK_OK(amble_character_teleport(f.world, stack[0].id, xyz(20, 0, 0)));
        if (way == unstandable) apply_settings(stack[0], &plain);
        if (way == intangible) CHECK_OK(amble_character_set_locomotion(f.world, stack[0].id, AMBLE_NO_CLIP));
        if (way == walked_off) walk(stack[1], 0.5, 0);
        run_for(&f, 2);
        CHECK(is_grounded(stack[1]));
        CHECK_VEC(feet_of(stack[1]), xyz(0.1, 0, 0), way == unstandable || way == walked_off ? 2 : TOUCH);
        CHECK_NEAR(feet_of(stack[1]).z, 0, TOUCH);
        close_fixture(&f);
    }
}

static void a_lintel_or_a_taller_character_sweeps_a_rider_off(amble_mode mode) {
    SWEEP(rate, 30, 240) SWEEP(lintel, 0, 1) {
        set_case("%g Hz, lintel %g", rate, lintel);
        fixture f = open_on_floor(rate, false);
        actor stack[2];
        build_stack(&f, mode, AMBLE_CYLINDER, 2, stack);
        actor flyer = spawn(f.world, mode, xyz(2.3, 9 * lintel, 2), NULL);
        CHECK_OK(amble_character_set_locomotion(f.world, flyer.id, AMBLE_FLYING));
        if (lintel != 0) add_block(&f, xyz(2, -9, 2), xyz(2.01, 5, 5));
        walk(stack[0], 2, 0);
        EACH_TICK(&f, 2.5) {
            CHECK(feet_of(stack[1]).z < 0.5 || feet_of(stack[1]).x < 2 - RADIUS + TOUCH);
            CHECK_NEAR(feet_of(flyer).x, 2.3, TOUCH);
        }
        CHECK_NEAR(feet_of(stack[1]).z, 0, TOUCH);
        CHECK_NEAR(feet_of(stack[0]).x, 5, 0.05);
        close_fixture(&f);
    }
}

static void a_bearer_does_not_lift_its_riders_into_a_ceiling(amble_mode mode) {
    SWEEP(rate, 30, 240) SWEEP(shape, AMBLE_CAPSULE, AMBLE_BOX) {
        set_case("%g Hz, shape %g", rate, shape);
        fixture f = open_on_floor(rate, true);
        actor stack[3];
        build_stack(&f, mode, shape, 3, stack);
        crouch_to(stack[0], 1);
        run_tick(&f);
        add_block(&f, xyz(-2, -9, 5), xyz(2, 9, 5.01));
        crouch_to(stack[0], 0);
        queue_jump(stack[0], 6);
        double highest = 0;
        for (int tick = 0; tick < ticks_in(&f, 1); tick++) {
            check_stack_holds(&f, stack, 3, f.tick);
            highest = fmax(highest, top_of(stack[2]));
        }
        CHECK_RANGE(highest, 4.98, 5);
        CHECK_NEAR(state_of(stack[0]).height, 1, 0);
        walk(stack[0], 3, 0);
        check_stack_holds(&f, stack, 3, 1.2);
        CHECK_NEAR(state_of(stack[0]).height, HEIGHT, 0);
        close_fixture(&f);
    }
}

static void a_low_bearer_is_a_step_and_a_row_of_them_a_floor(amble_mode mode) {
    SWEEP(rate, 30, 240) {
        set_case("%g Hz", rate);
        fixture f = open_on_floor(rate, false);
        amble_settings low = bearing(AMBLE_BOX), walking = bearing(AMBLE_CAPSULE);
        low.height = 0.35;
        walking.pushes_characters = true;
        throng row = {0};
        while (row.count < 4) join(&row, &f, mode, xyz(1 + 0.65 * row.count, 0, 0), &low);
        actor walker = spawn_settled(&f, mode, xyz(0, 0, 0), &walking);
        walk(walker, 2, 0);
        EACH_TICK(&f, 2) {
            CHECK(is_grounded(walker));
            if (fabs(feet_of(walker).x - 2) < 1) CHECK_NEAR(feet_of(walker).z, 0.35, 0.01);
        }
        CHECK_VEC(feet_of(walker), xyz(4, 0, 0), 0.05);
        for (int i = 0; i < row.count; i++)
            CHECK_VEC(feet_of(row.members[i]), xyz(1 + 0.65 * i, 0, 0), TOUCH);
        close_fixture(&f);
    }
}

static void a_crouch_under_one_foot_gives_no_speed(amble_mode mode) {
    SWEEP(rate, 30, 240) for (int side = 0; side < 2; side++) {
        set_case("%g Hz, side %d", rate, side);
        fixture f = open_on_floor(rate, false);
        const amble_settings settings = bearing(AMBLE_BOX);
        const actor bearers[] = {spawn(f.world, mode, xyz(-0.31, 0, 0), &settings),
                                 spawn(f.world, mode, xyz(0.31, 0, 0), &settings)};
        actor rider = spawn_settled(&f, mode, xyz(0, 0, HEIGHT + 0.02), &settings);
        crouch_to(bearers[side], HEIGHT - 0.1);
        EACH_TICK(&f, 0.2) CHECK_VEC(state_of(rider).velocity, xyz(0, 0, 0), 0);
        CHECK(stands_on(rider, bearers[1 - side]));
        CHECK_VEC(feet_of(rider), xyz(0, 0, top_of(bearers[1 - side])), TOUCH);
        close_fixture(&f);
    }
}

static void a_stack_is_restored_in_a_world_with_other_ids(amble_mode mode) {
    static snapshot saved;
    fixture from = open_on_floor(60, false), to = open_on_floor(60, false);
    const amble_settings settings = bearing(AMBLE_CAPSULE);
    throng old = {.count = 3}, copies = {0};
    build_stack(&from, mode, AMBLE_CAPSULE, old.count, old.members);
    walk(old.members[0], 2, 1);
    run_for(&from, 0.2);
    while (copies.count < old.count) join(&copies, &to, mode, xyz(9, copies.count, 0), &settings);
    save_all(&old, &saved);
    restore_all(&copies, &saved);
    CHECK(stands_on(copies.members[1], copies.members[0]) && stands_on(copies.members[2], copies.members[1]));
    run_for(&from, 0.5);
    run_for(&to, 0.5);
    for (int i = 0; i < old.count; i++) CHECK_VEC(feet_of(copies.members[i]), feet_of(old.members[i]), 0);
    close_fixture(&from);
    close_fixture(&to);
}

static void a_stack_is_pushed_and_shoved_as_one(amble_mode mode) {
    SWEEP(rate, 30, 240) SWEEP(by_wall, 0, 1) {
        set_case("%g Hz, by a wall %g", rate, by_wall);
        fixture f = open_on_floor(rate, false);
        actor stack[3];
        build_stack(&f, mode, AMBLE_CAPSULE, 3, stack);
        amble_settings settings = shaped(AMBLE_CAPSULE);
        settings.pushes_characters = by_wall == 0;
        actor pusher = spawn(f.world, mode, xyz(-1, 0, 0), &settings);
        if (by_wall != 0)
            add_mover(&f, xyz(-2, 0, 0.52), xyz(0.2, 9, 1), xyz(4, 0, 0));
        else
            walk(pusher, 4, 0);
        check_stack_holds(&f, stack, 3, 1.1);
        CHECK_NEAR(feet_of(stack[0]).x, by_wall != 0 ? 3.4 : 1, 0.02);
        close_fixture(&f);
    }
}

static void a_forecast_lands_on_a_bearer_and_rides_it(amble_mode mode) {
    fixture f = open_on_floor(60, false);
    actor stack[2];
    build_stack(&f, mode, AMBLE_CAPSULE, 2, stack);
    walk(stack[0], 2, 0);
    run_for(&f, 0.1);
    AMBLE_SIZED(amble_simulation, simulation);
    AMBLE_SIZED(amble_forecast, forecast);
    simulation.seconds = 1;
    simulation.jump_speed = 3;
    CHECK_OK(amble_character_simulate(f.world, stack[1].id, &simulation, NULL, 0, &forecast));
    queue_jump(stack[1], 3);
    run_for(&f, 1);
    CHECK_EQUAL(forecast.landing_object, state_of(stack[0]).body);
    CHECK_VEC(forecast.position, feet_of(stack[1]), TOUCH);
    close_fixture(&f);
}

static void characters_that_are_stepped_alone_ride_too(void) {
    fixture f = open_on_floor(60, false);
    const amble_settings settings = bearing(AMBLE_CAPSULE);
    const actor bearer = spawn(f.world, AMBLE_KINEMATIC, xyz(0, 0, 0), &settings),
                rider = spawn(f.world, AMBLE_KINEMATIC, xyz(0.1, 0, 2), NULL);
    for (int tick = 0; tick < 90; tick++) {
        if (tick == 30) walk(bearer, 2, 0);
        CHECK_OK(amble_character_step(f.world, bearer.id, f.tick));
        CHECK_OK(amble_character_step(f.world, rider.id, f.tick));
    }
    CHECK(stands_on(rider, bearer));
    CHECK_VEC(feet_of(rider), xyz(2.1, 0, HEIGHT), 0.01);
    close_fixture(&f);
}

const test_case standing_tests[] = {
    IN_BOTH_MODES(one_lands_rests_and_jumps_on_another),
    IN_BOTH_MODES(a_stack_rides_a_walk_stairs_a_jump_and_a_crouch),
    IN_BOTH_MODES(a_rider_turns_with_its_bearer),
    IN_BOTH_MODES(a_stack_rides_a_platform_and_a_jump_comes_down_on_it),
    IN_BOTH_MODES(a_rider_falls_when_its_bearer_goes),
    IN_BOTH_MODES(a_lintel_or_a_taller_character_sweeps_a_rider_off),
    IN_BOTH_MODES(a_bearer_does_not_lift_its_riders_into_a_ceiling),
    IN_BOTH_MODES(a_low_bearer_is_a_step_and_a_row_of_them_a_floor),
    IN_BOTH_MODES(a_crouch_under_one_foot_gives_no_speed),
    IN_BOTH_MODES(a_stack_is_restored_in_a_world_with_other_ids),
    IN_BOTH_MODES(a_stack_is_pushed_and_shoved_as_one),
    IN_BOTH_MODES(a_forecast_lands_on_a_bearer_and_rides_it),
    ONCE(characters_that_are_stepped_alone_ride_too),
    END_OF_TESTS,
};
