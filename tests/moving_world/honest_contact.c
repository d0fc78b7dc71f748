/* No contact with a loose body adds energy, and a push is a real force. */
#include "tests/support/fixture.h"

static amble_object add_ball(const fixture *f, amble_vec3 centre, double radius, double mass) {
    amble_body_def def = body_def(AMBLE_BODY_DYNAMIC, round_shape(f, AMBLE_SHAPE_SPHERE, radius, 0), centre);
    def.mass = mass;
    return add_body(f, &def);
}

static double level_speed(actor who, amble_vec3 *last, double seconds) {
    const amble_vec3 moved = minus(feet_of(who), *last);
    *last = feet_of(who);
    return hypot(moved.x, moved.y) / seconds;
}

/* The most that the fall from the start to the floor is worth. */
static void a_ball_of_any_size_gives_no_more_speed_than_the_fall(amble_mode mode) {
    SWEEP(radius, 0.05, 0.2, 0.35, 0.6) SWEEP(mass, 2, 10, 60) SWEEP(rate, 60, 240) {
        set_case("radius %g, %g kg, %g Hz", radius, mass, rate);
        fixture f = open_on_floor(rate, false);
        add_ball(&f, xyz(0.03, 0, radius), radius, mass);
        amble_vec3 last = xyz(0, 0, 2 * radius + 0.2);
        const double height = last.z, most = sqrt(2 * GRAVITY * height);
        actor who = spawn(f.world, mode, last, NULL);
        EACH_TICK(&f, 3) CHECK_RANGE(level_speed(who, &last, f.tick), 0, most);
        CHECK_RANGE(hypot(last.x, last.y), 0, radius < RADIUS ? RADIUS : radius + RADIUS + 2 * height);
        close_fixture(&f);
    }
}

static void litter_does_not_fling_a_walker(amble_mode mode) {
    SWEEP(size, 0.05, 0.1, 0.3) SWEEP(rate, 30, 240) {
        set_case("size %g, %g Hz", size, rate);
        fixture f = open_on_floor(rate, false);
        add_crate(&f, xyz(1, 0.02, size / 2), xyz(size, size, size), 300 * size * size * size);
        add_ball(&f, xyz(2, -0.05, size / 2), size / 2, 2);
        actor who = spawn_settled(&f, mode, xyz(0, 0, 0), NULL);
        amble_vec3 last = feet_of(who);
        walk(who, 2, 0);
        EACH_TICK(&f, 2) CHECK_RANGE(level_speed(who, &last, f.tick), 0, 3);
        CHECK_RANGE(last.x, 3, 4.2);
        close_fixture(&f);
    }
}

static void one_who_stands_on_a_light_box_goes_with_what_that_lies_on(amble_mode mode) {
    fixture f = open_fixture(60, NULL);
    const amble_object deck = add_mover(&f, xyz(0, 0, -0.5), xyz(9, 9, 1), xyz(0, 0, 0));
    const amble_object box = add_crate(&f, xyz(0, 0, 0.1), xyz(1, 1, 0.2), 2);
    actor who = spawn_settled(&f, mode, xyz(0, 0, 0.2), NULL);
    for (int tick = 1; tick <= 180; tick++) {
        CHECK_OK(amble_sim_set_velocity(f.sim, deck, &(amble_vec3){tick * 0.02, 0, 0}, NULL));
        run_tick(&f);
    }
    CHECK_EQUAL(state_of(who).ground.object, box);
    CHECK_NEAR(feet_of(who).x, body_state(&f, deck).position.x, 1e-3);
    close_fixture(&f);
}

static void a_raft_loses_the_momentum_that_its_rider_gains(amble_mode mode) {
    const double mass = 140, speed = 3;
    fixture f = open_on_floor(60, false);
    amble_body_def def = body_def(AMBLE_BODY_DYNAMIC, box_shape(&f, xyz(6, 6, 0.2)), xyz(0, 0, 0.1));
    def.mass = mass;
    def.friction = 0;
    def.velocity = xyz(speed, 0, 0);
    const amble_object raft = add_body(&f, &def);
    actor who = spawn(f.world, mode, xyz(0, 0, 0.4), NULL);
    run_for(&f, 1.5);
    CHECK_NEAR(body_state(&f, raft).velocity.x, speed * mass / (mass + MASS), 0.05);
    CHECK_NEAR(state_of(who).velocity.x, speed * mass / (mass + MASS), 0.05);
    close_fixture(&f);
}

static void a_push_passes_through_a_light_crate_to_a_heavy_one(amble_mode mode) {
    SWEEP(mass, 5, 100) SWEEP(rate, 30, 240) {
        set_case("%g kg, %g Hz", mass, rate);
        fixture f = open_on_floor(rate, false);
        const amble_object light = add_crate(&f, xyz(1, 0, 0.35), xyz(0.8, 2, 0.7), 0.1);
        const amble_object heavy = add_crate(&f, xyz(1.9, 0, 0.35), xyz(0.9, 2, 0.7), mass);
        walk(spawn_settled(&f, mode, xyz(0, 0, 0), NULL), 1.5, 0);
        EACH_TICK(&f, 3) {
            CHECK_RANGE(norm(body_state(&f, light).velocity), 0, 2);
            /* Bullet sees two boxes meet only after a tick's travel. */
            const double gap = body_state(&f, heavy).position.x - body_state(&f, light).position.x - 0.85;
            CHECK_RANGE(gap, -2.5 * 1.5 * f.tick, INFINITY);
        }
        CHECK_RANGE(body_state(&f, heavy).position.x, 1.9 + 3, 1.9 + 4.5);
        close_fixture(&f);
    }
}

static void a_crate_on_a_step_is_pushed(amble_mode mode) {
    SWEEP(level, 0.15, 0.3, 0.39) SWEEP(setback, 0, 0.04, 0.09) {
        set_case("step %g, set back %g", level, setback);
        fixture f = open_on_floor(60, false);
        add_block(&f, xyz(1, -9, 0), xyz(20, 9, level));
        add_crate(&f, xyz(1.5 + setback, 0, level + 0.5), xyz(1, 3, 1), 10);
        actor who = spawn_settled(&f, mode, xyz(0, 0, 0), NULL);
        walk(who, 2, 0);
        run_for(&f, 2);
        CHECK_RANGE(feet_of(who).x, 3, 4);
        close_fixture(&f);
    }
}

/* 500 N cannot lift 3,000 N, wherever on the round of the head the edge lies. */
static void wedging_under_a_bumper_does_not_lift_it(amble_mode mode) {
    SWEEP(underside, 1.55, 1.7, 1.78) SWEEP(rate, 60, 240) {
        set_case("underside %g, %g Hz", underside, rate);
        fixture f = open_on_floor(rate, false);
        add_block(&f, xyz(2.5, -2, 0), xyz(5, 2, underside));
        add_block(&f, xyz(5, -2, 0), xyz(6, 2, 3));
        const amble_object beam = add_crate(&f, xyz(3.25, 0, underside + 0.1), xyz(3.5, 2, 0.2), 600);
        actor who = spawn_settled(&f, mode, xyz(0, 0, 0), NULL);
        walk(who, 1.5, 0);
        run_for(&f, 4);
        CHECK_NEAR(turned(body_state(&f, beam).rotation, xyz(-1.75, 0, 0)).z, 0, 0.005);
        CHECK_RANGE(feet_of(who).x, 1.1, 1.45);
        close_fixture(&f);
    }
}

static void one_spawned_against_a_crate_stands_from_the_first_tick(amble_mode mode) {
    SWEEP(on_top, 0, 1) SWEEP(rate, 60, 240) SWEEP(depth, 0, 0.003, 0.02) {
        set_case("on top %g, %g Hz, %g deep", on_top, rate, depth);
        fixture f = open_on_floor(rate, false);
        add_crate(&f, xyz(0, 0, 0.5), xyz(1, 1, 1), 50);
        run_for(&f, 0.5);
        actor who =
            spawn(f.world, mode, on_top ? xyz(0, 0, 1 - depth) : xyz(0.5 + nose() - depth, 0, 0), NULL);
        const amble_vec3 start = feet_of(who);
        EACH_TICK(&f, 0.5) CHECK(is_grounded(who));
        CHECK_VEC(feet_of(who), start, depth + 2 * TOUCH);
        close_fixture(&f);
    }
}

static void a_plank_at_its_limit_comes_to_rest(amble_mode mode) {
    fixture f = open_fixture(60, NULL);
    amble_joint_def hinge = amble_default_joint_def();
    hinge.type = AMBLE_JOINT_HINGE;
    hinge.axis = xyz(0, 1, 0);
    hinge.low = -10;
    hinge.high = 10;
    hinge.a = add_crate(&f, hinge.pivot, xyz(3, 2, 0.2), 25);
    amble_joint_id joint = 0;
    CHECK_OK(amble_sim_create_joint(f.sim, &hinge, &joint));
    actor who = spawn(f.world, mode, xyz(1, 0, 0.1), NULL);
    run_for(&f, 5);
    const amble_vec3 rest = feet_of(who);
    CHECK_NEAR(rest.z, feet_on_slope(10, -rest.x).z + 0.1 / cos_deg(10), 0.01);
    EACH_TICK(&f, 1) CHECK_VEC(feet_of(who), rest, 1e-4);
    close_fixture(&f);
}

/* Friction holds a bare crate up to 2.45 m/s^2. The tall one is too light to be a base. */
static void a_rider_and_its_crate_stay_put_on_a_deck_that_speeds_up(amble_mode mode) {
    SWEEP(mass, 6, 8, 20) SWEEP(acceleration, 0.5, 2) {
        set_case("%g kg, %g m/s^2", mass, acceleration);
        fixture f = open_fixture(60, NULL);
        const amble_vec3 size = mass == 6 ? xyz(5, 5, 2.5) : xyz(1, 1, 0.5);
        const amble_object deck = add_mover(&f, xyz(0, 0, -0.5), xyz(20, 20, 1), xyz(0, 0, 0));
        add_crate(&f, xyz(0, 0, size.z / 2), size, mass);
        actor who = spawn_settled(&f, mode, xyz(0, 0, size.z), NULL);
        for (int tick = 1; tick <= 180; tick++) {
            CHECK_OK(
                amble_sim_set_velocity(f.sim, deck, &(amble_vec3){acceleration * tick * f.tick, 0, 0}, NULL));
            run_tick(&f);
        }
        CHECK_NEAR(feet_of(who).x, body_state(&f, deck).position.x, 0.02);
        close_fixture(&f);
    }
}

/* Nothing stops the fall of one that cannot stand on it, but what it lies on. */
static void no_fall_builds_up_on_a_loose_thing_that_is_no_ground(amble_mode mode) {
    SWEEP(mass, 1, 7, 50) SWEEP(rate, 60, 240) SWEEP(speed, 0, 1.3) SWEEP(width, 0.2, 3) {
        set_case("%g kg, %g Hz, %g m/s, %g wide", mass, rate, speed, width);
        fixture f = open_on_floor(rate, false);
        amble_surface surface = amble_default_surface();
        surface.standable = false;
        const amble_object plank = add_crate(&f, xyz(0, 0, 0.03), xyz(width, 2, 0.06), mass);
        CHECK_OK(amble_world_set_surface(f.world, plank, NULL, &surface));
        actor who = spawn(f.world, mode, xyz(speed > 0 ? -2 : 0, 0, speed > 0 ? 0 : 0.1), NULL);
        walk(who, speed, 0);
        double fastest = 0;
        EACH_TICK(&f, 3) fastest = fmax(fastest, -state_of(who).velocity.z);
        CHECK_RANGE(fastest, 0, sqrt(2 * GRAVITY * 0.1) + GRAVITY * f.tick);
        close_fixture(&f);
    }
}

/* A raft on ice, with a bow at x = 3 and its deck at z = 0.5. */
static amble_object add_raft(const fixture *f, double mass) {
    amble_body_def ice = body_def(AMBLE_BODY_STATIC, box_shape(f, xyz(400, 40, 1)), xyz(0, 0, -0.5));
    ice.friction = 0;
    add_body(f, &ice);
    const amble_shape_child parts[] = {{box_shape(f, xyz(6, 4, 0.5)), {0, 0, 0}, no_turn()},
                                       {box_shape(f, xyz(0.2, 4, 3)), {3.1, 0, 1.5}, no_turn()}};
    amble_shape_def shape = amble_default_shape_def(AMBLE_SHAPE_COMPOUND);
    shape.children = parts;
    shape.child_count = COUNT_OF(parts);
    amble_body_def def = body_def(AMBLE_BODY_DYNAMIC, make_shape(f, &shape), xyz(0, 0, 0.25));
    def.mass = mass;
    return add_body(f, &def);
}

static void a_rider_cannot_drive_its_own_raft(amble_mode mode) {
    SWEEP(mass, 200, 1000) SWEEP(hops, 0, 1) {
        set_case("%g kg, %s", mass, hops ? "hopping at the bow" : "pushing cargo against it");
        fixture f = open_fixture(60, NULL);
        const amble_object raft = add_raft(&f, mass);
        if (!hops) add_crate(&f, xyz(2.5, 0, 1), xyz(1, 1, 1), 20);
        actor who = spawn_settled(&f, mode, xyz(1, 0, 0.5), NULL);
        walk(who, 2, 0);
        double at_first = 0;
        for (int second = 0; second < 6; second++) {
            run_for(&f, 1);
            if (second == 0) at_first = body_state(&f, raft).velocity.x;
            if (hops) queue_jump(who, 4);
        }
        CHECK_NEAR(at_first, 0, 0.1);
        CHECK_NEAR(body_state(&f, raft).velocity.x, at_first, 0.004);
        close_fixture(&f);
    }
}

const test_case honest_contact_tests[] = {
    IN_BOTH_MODES(a_rider_and_its_crate_stay_put_on_a_deck_that_speeds_up),
    IN_BOTH_MODES(no_fall_builds_up_on_a_loose_thing_that_is_no_ground),
    IN_BOTH_MODES(a_rider_cannot_drive_its_own_raft),
    IN_BOTH_MODES(a_ball_of_any_size_gives_no_more_speed_than_the_fall),
    IN_BOTH_MODES(litter_does_not_fling_a_walker),
    IN_BOTH_MODES(one_who_stands_on_a_light_box_goes_with_what_that_lies_on),
    IN_BOTH_MODES(a_raft_loses_the_momentum_that_its_rider_gains),
    IN_BOTH_MODES(a_push_passes_through_a_light_crate_to_a_heavy_one),
    IN_BOTH_MODES_FOR(UPRIGHT_SHAPES, a_crate_on_a_step_is_pushed),
    IN_BOTH_MODES_FOR(UPRIGHT_SHAPES, wedging_under_a_bumper_does_not_lift_it),
    IN_BOTH_MODES(one_spawned_against_a_crate_stands_from_the_first_tick),
    IN_BOTH_MODES(a_plank_at_its_limit_comes_to_rest),
    END_OF_TESTS,
};
