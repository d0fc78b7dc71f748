/* A loose body's momentum is counted once, however many contacts it makes and however a character retreats.
 */
#include "tests/support/fixture.h"

enum { row_length = 10 };
static const double row_spacing = 0.9;

/* It has no friction, so only a character can slow it. */
static amble_object add_slider(const fixture *f, amble_shape_id shape, amble_vec3 centre, double mass,
                               double speed) {
    amble_body_def def = body_def(AMBLE_BODY_DYNAMIC, shape, centre);
    def.mass = mass;
    def.friction = 0;
    def.can_sleep = false;
    def.velocity = xyz(speed, 0, 0);
    return add_body(f, &def);
}

static amble_object add_sliding_crate(const fixture *f, double gap, double mass, double speed) {
    return add_slider(f, box_shape(f, xyz(1, 1, 1.2)), xyz(-0.5 - nose() - gap, 0, 0.6), mass, speed);
}

static void spawn_row(const fixture *f, amble_mode mode, double height, double pace) {
    for (int i = 0; i < row_length; i++)
        walk(spawn(f->world, mode, xyz(0, row_spacing * (i - (row_length - 1) / 2.0), height), NULL), pace,
             0);
}

static double speed_of(const fixture *f, amble_object body) { return body_state(f, body).velocity.x; }

static void a_row_does_not_fling_back_a_plank_that_overtakes_it(amble_mode mode) {
    SWEEP(rate, 30, 240) SWEEP(pace, 0, 2) {
        set_case("%g Hz, %g m/s", rate, pace);
        fixture f = open_on_floor(rate, false);
        spawn_row(&f, mode, 0, pace);
        const amble_object plank =
            add_slider(&f, box_shape(&f, xyz(1, 10, 1.2)), xyz(-0.8 - nose(), 0, 0.6), 20, pace + 3);
        run_for(&f, 1);
        CHECK_RANGE(speed_of(&f, plank), pace - 1.5, pace + 0.01);
        close_fixture(&f);
    }
}

/* They push in turn, which spins it. But as the walkers see it, it must not leave faster than it came. */
static void a_row_does_not_fling_a_plank_that_it_pushes(amble_mode mode) {
    SWEEP(rate, 30, 60) {
        set_case("%g Hz", rate);
        fixture f = open_on_floor(rate, false);
        spawn_row(&f, mode, 0, 1);
        const amble_object plank =
            add_slider(&f, box_shape(&f, xyz(1, 10, 1.2)), xyz(0.55 + nose(), 0, 0.6), 20, 0);
        run_for(&f, 1);
        CHECK_RANGE(speed_of(&f, plank), 0.99, 2);
        close_fixture(&f);
    }
}

static void a_row_that_lands_on_a_raft_shares_its_momentum(amble_mode mode) {
    SWEEP(rate, 30, 240) SWEEP(mass, 30, 200) {
        set_case("%g Hz, %g kg", rate, mass);
        fixture f = open_on_floor(rate, false);
        spawn_row(&f, mode, 0.5, 0);
        const amble_object raft = add_slider(&f, box_shape(&f, xyz(12, 12, 0.2)), xyz(0, 0, 0.1), mass, 3);
        run_for(&f, 2);
        CHECK_NEAR(speed_of(&f, raft), 3 * mass / (mass + row_length * MASS), 0.02);
        close_fixture(&f);
    }
}

static void a_crate_of_many_pieces_strikes_as_one(amble_mode mode) {
    SWEEP(pace, 0, 2) {
        set_case("%g m/s", pace);
        fixture f = open_on_floor(60, false);
        amble_shape_child layers[4];
        for (int i = 0; i < 4; i++)
            layers[i] =
                (amble_shape_child){box_shape(&f, xyz(1, 1, 0.3)), xyz(0, 0, 0.3 * i - 0.45), {0, 0, 0, 1}};
        amble_shape_def def = amble_default_shape_def(AMBLE_SHAPE_COMPOUND);
        def.children = layers;
        def.child_count = 4;
        walk(spawn_settled(&f, mode, xyz(0, 0, 0), NULL), pace, 0);
        const amble_object crate =
            add_slider(&f, make_shape(&f, &def), xyz(-0.8 - nose(), 0, 0.6), 20, pace + 3);
        run_for(&f, 2);
        CHECK_NEAR(speed_of(&f, crate), pace, 0.2);
        close_fixture(&f);
    }
}

static void a_low_ball_is_slowed_to_a_walkers_pace(amble_mode mode) {
    SWEEP(radius, 0.2, 0.25, 0.3) {
        set_case("radius %g", radius);
        fixture f = open_on_floor(60, false);
        const actor who = spawn_settled(&f, mode, xyz(0, 0, 0), NULL);
        const amble_object ball = add_slider(&f, round_shape(&f, AMBLE_SHAPE_SPHERE, radius, 0),
                                             xyz(-1 - nose(), 0, radius), 20, 4);
        walk(who, 2, 0);
        run_for(&f, 3);
        CHECK_NEAR(speed_of(&f, ball), 2, 0.02);
        CHECK_NEAR(feet_of(who).x, 6, 0.1);
        close_fixture(&f);
    }
}

static void a_crate_is_slowed_to_the_pace_of_one_on_a_belt(amble_mode mode) {
    SWEEP(rate, 30, 60, 240) SWEEP(speed, 2, 5) {
        set_case("%g Hz, %g m/s", rate, speed);
        fixture f = open_fixture(rate, NULL);
        amble_surface belt = amble_default_surface();
        belt.velocity = xyz(2, 0, 0);
        CHECK_OK(amble_world_set_surface(f.world, add_floor(&f), NULL, &belt));
        const actor who = spawn(f.world, mode, xyz(0, 0, 0), NULL);
        const amble_object crate = add_sliding_crate(&f, 0.03 + (speed - 2) / 2, 20, speed);
        run_for(&f, 3);
        CHECK_NEAR(speed_of(&f, crate), 2, 0.02);
        CHECK_NEAR(feet_of(who).x, 6, 0.05 + speed * f.tick);
        close_fixture(&f);
    }
}

static void a_crate_and_one_who_coasts_go_on_together(amble_mode mode) {
    SWEEP(rate, 30, 60, 240) {
        set_case("%g Hz", rate);
        fixture f = open_on_floor(rate, false);
        const actor who = spawn_settled(&f, mode, xyz(0, 0, 0), NULL);
        CHECK_OK(amble_character_set_velocity(who.world, who.id, xyz(2, 0, 0)));
        const amble_object crate = add_sliding_crate(&f, 0.3, 20, 5);
        run_for(&f, 2);
        const double shared = (20 * 5 + MASS * 2) / (20 + MASS);
        CHECK_NEAR(speed_of(&f, crate), shared, 0.02);
        CHECK_NEAR(state_of(who).velocity.x, shared, 0.02);
        close_fixture(&f);
    }
}

static void feet_with_no_grip_still_slow_a_crate(amble_mode mode) {
    fixture f = open_on_floor(60, false);
    amble_settings settings = amble_default_settings(1);
    settings.knockback_fade = 0;
    walk(spawn_settled(&f, mode, xyz(0, 0, 0), &settings), 2, 0);
    const amble_object crate = add_sliding_crate(&f, 0.1, 20, 2.15);
    run_for(&f, 3);
    CHECK_NEAR(speed_of(&f, crate), 2, 0.04);
    close_fixture(&f);
}

/* At this rate the crate sinks into the panel by less than that is thick. */
static void a_crate_does_not_strike_through_a_panel(amble_mode mode) {
    SWEEP(gap, 0.1, 0.104, 0.108, 0.112) {
        set_case("from %g m", gap);
        fixture f = open_on_floor(240, false);
        add_block(&f, xyz(-0.025 - nose(), -5, 0), xyz(-0.005 - nose(), 5, 3));
        const actor who = spawn_settled(&f, mode, xyz(0, 0, 0), NULL);
        add_sliding_crate(&f, gap, 200, 4);
        walk(who, 0.1, 0);
        run_for(&f, 1);
        CHECK_NEAR(feet_of(who).x, 0.1, 0.01);
        close_fixture(&f);
    }
}

static void equal_riders_keep_a_seesaw_level_and_still(amble_mode mode) {
    SWEEP(rate, 30, 240) SWEEP(drop, 0, 0.3) SWEEP(pairs, 1, 6) {
        set_case("%g Hz, %g pairs from %g m", rate, pairs, drop);
        fixture f = open_on_floor(rate, false);
        add_seesaw(&f, 5, 8);
        actor last = {0};
        for (int i = 0; i < pairs; i++) {
            const double y = row_spacing * (i - (pairs - 1) / 2);
            spawn(f.world, mode, xyz(-1.5, y, 0.55 + drop), NULL);
            last = spawn(f.world, mode, xyz(1.5, y, 0.55 + drop), NULL);
        }
        run_for(&f, 1);
        EACH_TICK(&f, 0.5) CHECK_NEAR(feet_of(last).z, 0.55, 0.003);
        close_fixture(&f);
    }
}

static void a_row_that_lands_on_a_falling_plank_gains_no_speed(amble_mode mode) {
    SWEEP(rate, 30, 240) SWEEP(mass, 20, 200) {
        set_case("%g Hz, %g kg", rate, mass);
        fixture f = open_fixture(rate, NULL);
        spawn_row(&f, mode, 0.5, 0);
        const amble_object plank = add_crate(&f, xyz(0, 0, 0), xyz(3, 10, 0.2), mass);
        CHECK_OK(amble_sim_set_velocity(f.sim, plank, &(amble_vec3){0, 0, 5}, NULL));
        run_for(&f, 1);
        CHECK_NEAR(body_state(&f, plank).velocity.z + GRAVITY, 5 * mass / (mass + row_length * MASS), 0.5);
        close_fixture(&f);
    }
}

/* Bullet lifts a crate out of the floor with no velocity. */
static void a_light_crate_that_rises_does_not_swallow_its_rider(amble_mode mode) {
    fixture f = open_on_floor(30, false);
    const amble_object crate = add_crate(&f, xyz(0, 0, -0.1), xyz(2, 3, 0.7), 3);
    const actor who = spawn(f.world, mode, xyz(0, 0, 0.25), NULL);
    run_for(&f, 2);
    CHECK_NEAR(body_state(&f, crate).position.z, 0.35, 0.02);
    CHECK_RANGE(feet_of(who).z, 0.67, 0.71);
    walk(who, 2, 0);
    run_for(&f, 2);
    CHECK_NEAR(feet_of(who).x, 4, 0.1);
    close_fixture(&f);
}

/* The crate has gone for a tick before its rider feels it. */
static void a_crate_that_is_thrown_up_shares_its_momentum_with_its_rider(amble_mode mode) {
    SWEEP(mass, 2, 10, 30, 200) SWEEP(speed, 3, 8) SWEEP(rate, 30, 60, 240) {
        set_case("%g kg at %g m/s, %g Hz", mass, speed, rate);
        fixture f = open_on_floor(rate, false);
        const amble_object crate = add_crate(&f, xyz(0, 0, 0.15), xyz(2, 2, 0.3), mass);
        const actor who = spawn_settled(&f, mode, xyz(0, 0, 0.3), NULL);
        CHECK_OK(amble_sim_set_velocity(f.sim, crate, &(amble_vec3){0, 0, speed}, NULL));
        const double shared = speed * mass / (mass + MASS),
                     top = 0.3 + speed / rate + shared * shared / (2 * GRAVITY);
        double highest = 0, deepest = 0;
        EACH_TICK(&f, 1.5) {
            highest = fmax(highest, feet_of(who).z);
            deepest = fmax(deepest, body_state(&f, crate).position.z + 0.15 - feet_of(who).z);
        }
        CHECK_RANGE(highest, 0.3, top + 0.02);
        CHECK_RANGE(deepest, 0, speed / rate + 0.01);
        CHECK_NEAR(feet_of(who).z, body_state(&f, crate).position.z + 0.15, 0.02);
        close_fixture(&f);
    }
}

/* Bullet only just keeps a crate on one triangle as it lands, so a load can press it through. */
static void a_rider_does_not_drive_a_falling_crate_through_a_mesh(amble_mode mode) {
    SWEEP(drop, 0.6, 1, 1.6, 2) {
        set_case("from %g m", drop);
        fixture f = open_fixture(60, NULL);
        const amble_vec3 corners[] = {xyz(-9, -9, 0), xyz(20, -9, 0), xyz(-9, 20, 0)};
        add_static(&f, mesh_shape(&f, corners, 3, (const uint32_t[]){0, 1, 2}, 1), xyz(0, 0, 0), no_turn());
        const amble_object crate = add_crate(&f, xyz(0, 0, drop + 0.15), xyz(0.55, 0.55, 0.3), 10);
        spawn(f.world, mode, xyz(0, 0, drop + 0.3), NULL);
        run_for(&f, 3);
        CHECK_NEAR(body_state(&f, crate).position.z, 0.15, 0.02);
        close_fixture(&f);
    }
}

static void a_landing_on_a_spinning_ball_is_not_carried(amble_mode mode) {
    SWEEP(height, 0.3, 0.32, 0.34) {
        set_case("from %g m", height);
        fixture f = open_on_floor(60, false);
        amble_body_def ball =
            body_def(AMBLE_BODY_DYNAMIC, round_shape(&f, AMBLE_SHAPE_SPHERE, 0.05, 0), xyz(0, 0, 0.05));
        ball.mass = 0.2;
        ball.friction = 0;
        ball.spin = xyz(0, 3000, 0);
        add_body(&f, &ball);
        const actor who = spawn(f.world, mode, xyz(0, 0, height), NULL);
        EACH_TICK(&f, 0.5) CHECK_NEAR(feet_of(who).x, 0, 0.01);
        close_fixture(&f);
    }
}

/* In the end, the crate goes further in a tick than it is wide. */
static void a_crate_that_falls_with_a_character_does_not_throw_it_aside(amble_mode mode) {
    fixture f = open_fixture(30, NULL);
    const actor who = spawn(f.world, mode, xyz(0, 0, 0), NULL);
    add_crate(&f, xyz(0, 0, tallness() + 0.6), xyz(0.9, 0.9, 0.9), 20);
    run_for(&f, 3.5);
    CHECK_NEAR(hypot(feet_of(who).x, feet_of(who).y), 0, 0.02);
    close_fixture(&f);
}

/* A lying capsule meets a tall crate below its middle, and so rocks it. Its weight is at one end. */
const test_case momentum_tests[] = {
    IN_BOTH_MODES(a_row_does_not_fling_back_a_plank_that_overtakes_it),
    IN_BOTH_MODES(a_row_does_not_fling_a_plank_that_it_pushes),
    IN_BOTH_MODES(a_row_that_lands_on_a_raft_shares_its_momentum),
    IN_BOTH_MODES_FOR(UPRIGHT_SHAPES, a_crate_of_many_pieces_strikes_as_one),
    IN_BOTH_MODES(a_low_ball_is_slowed_to_a_walkers_pace),
    IN_BOTH_MODES_FOR(UPRIGHT_SHAPES, a_crate_is_slowed_to_the_pace_of_one_on_a_belt),
    IN_BOTH_MODES_FOR(UPRIGHT_SHAPES, a_crate_and_one_who_coasts_go_on_together),
    IN_BOTH_MODES_FOR(UPRIGHT_SHAPES, feet_with_no_grip_still_slow_a_crate),
    IN_BOTH_MODES(a_crate_does_not_strike_through_a_panel),
    IN_BOTH_MODES_FOR(UPRIGHT_SHAPES, equal_riders_keep_a_seesaw_level_and_still),
    IN_BOTH_MODES(a_crate_that_falls_with_a_character_does_not_throw_it_aside),
    IN_BOTH_MODES(a_row_that_lands_on_a_falling_plank_gains_no_speed),
    IN_BOTH_MODES(a_light_crate_that_rises_does_not_swallow_its_rider),
    IN_BOTH_MODES(a_crate_that_is_thrown_up_shares_its_momentum_with_its_rider),
    IN_BOTH_MODES(a_rider_does_not_drive_a_falling_crate_through_a_mesh),
    IN_BOTH_MODES(a_landing_on_a_spinning_ball_is_not_carried),
    END_OF_TESTS,
};
