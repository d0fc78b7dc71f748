/* Pushing, being pushed, weight and crushing. */
#include "tests/support/fixture.h"

/* Bullet multiplies two bodies' frictions, and the floor's is 0.5. */
static amble_object add_crate_with_friction(const fixture *f, amble_vec3 centre, double mass,
                                            double friction) {
    amble_body_def def = body_def(AMBLE_BODY_DYNAMIC, box_shape(f, xyz(2, 2, 1.2)), centre);
    def.mass = mass;
    def.friction = 2 * friction;
    return add_body(f, &def);
}

static void a_push_is_bounded_by_the_push_force(amble_mode mode) {
    SWEEP(force, 100, PUSH_FORCE) SWEEP(rate, 60, 240) {
        set_case("%g N, %g Hz", force, rate);
        const double mass = 1000;
        fixture f = open_on_floor(rate, false);
        amble_object crate = add_crate_with_friction(&f, xyz(1.01 + nose(), 0, 0.6), mass, 0);
        amble_settings settings = amble_default_settings(1);
        settings.push_force = force;
        actor who = spawn_settled(&f, mode, xyz(0, 0, 0), &settings);
        walk(who, 4, 0);
        run_for(&f, 0.5);
        double before = body_state(&f, crate).velocity.x;
        run_for(&f, 2);
        /* A dynamic character has its own mass to speed up as well. */
        CHECK_RANGE((body_state(&f, crate).velocity.x - before) / 2, 0.95 * force / (mass + MASS),
                    1.02 * force / mass);
        CHECK_NEAR(body_state(&f, crate).position.x - feet_of(who).x, 1 + nose(), 0.05);
        close_fixture(&f);
    }
}

/* Friction holds 2.45 N for each kilogram, so 500 N moves up to 204 kg. */
static void a_light_crate_goes_at_walking_pace_and_a_heavy_one_stays(amble_mode mode) {
    SWEEP(mass, 1, 20, 100, 300, 5000) {
        set_case("%g kg", mass);
        fixture f = open_on_floor(60, false);
        amble_object crate = add_crate_with_friction(&f, xyz(2, 0, 0.6), mass, 0.25);
        actor who = spawn_settled(&f, mode, xyz(0, 0, 0), NULL);
        run_for(&f, 3); /* so that the crate sleeps */
        walk(who, 1.5, 0);
        EACH_TICK(&f, 3) CHECK_RANGE(norm(body_state(&f, crate).velocity), 0, 1.5 * 1.3);
        CHECK_NEAR(body_state(&f, crate).velocity.x, mass < 204 ? 1.5 : 0, 0.1);
        /* The bump of a dynamic character shifts 300 kg by 0.063 m. */
        const amble_vec3 held = body_state(&f, crate).position;
        if (mass > 204) CHECK_NEAR(held.x, 2, mode == AMBLE_DYNAMIC ? 0.07 : 0.005);
        run_for(&f, 5);
        if (mass > 204) CHECK_VEC(body_state(&f, crate).position, held, 0.005);
        CHECK_NEAR(feet_of(who).z, 0, TOUCH);
        close_fixture(&f);
    }
}

static void a_slow_walk_pushes_at_any_tick_rate(amble_mode mode) {
    SWEEP(rate, 30, 240) {
        set_case("%g Hz", rate);
        fixture f = open_on_floor(rate, false);
        amble_object crate = add_crate_with_friction(&f, xyz(1.1 + nose(), 0, 0.6), 20, 0.25);
        walk(spawn_settled(&f, mode, xyz(0, 0, 0), NULL), 0.4, 0);
        run_for(&f, 2);
        double friction_in_a_tick = 0.25 * GRAVITY * f.tick;
        CHECK_RANGE(body_state(&f, crate).velocity.x, 0.39 - friction_in_a_tick, 0.41 + friction_in_a_tick);
        CHECK_NEAR(body_state(&f, crate).position.x, 1 + nose() + 0.8, 0.05 + 2 * friction_in_a_tick);
        close_fixture(&f);
    }
}

static void a_crate_is_not_pushed_through_a_wall(amble_mode mode) {
    SWEEP(mass, 0.2, 1, 10, 50) {
        set_case("%g kg", mass);
        fixture f = open_on_floor(60, false);
        add_block(&f, xyz(3, -5, 0), xyz(3.1, 5, 3));
        amble_object crate = add_crate(&f, xyz(1.5, 0, 0.5), xyz(1, 1, 1), mass);
        actor who = spawn_settled(&f, mode, xyz(0, 0, 0), NULL);
        walk(who, 4, 0);
        run_for(&f, 3);
        CHECK_NEAR(body_state(&f, crate).position.x, 2.5, 0.05);
        CHECK_NEAR(feet_of(who).x, 2 - nose(), 0.08);
        CHECK(!state_of(who).crushed);
        close_fixture(&f);
    }
}

static void a_heavy_body_knocks_a_character_back_and_a_light_one_hardly(amble_mode mode) {
    SWEEP(mass, 0.5, 700) {
        set_case("%g kg", mass);
        fixture f = open_on_floor(60, false);
        actor who = spawn_settled(&f, mode, xyz(0, 0, 0), NULL);
        amble_object crate = add_crate_with_friction(&f, xyz(-2, 0, 0.6), mass, 0);
        CHECK_OK(amble_sim_set_velocity(f.sim, crate, &(amble_vec3){5, 0, 0}, NULL));
        double fastest = 0;
        EACH_TICK(&f, 1) {
            fastest = fmax(fastest, state_of(who).velocity.x);
            CHECK_RANGE(feet_of(who).x - body_state(&f, crate).position.x, 1.3 - 0.1, INFINITY);
        }
        CHECK_NEAR(fastest, 5 * mass / (mass + MASS), 0.4);
        CHECK_NEAR(feet_of(who).z, 0, TOUCH);
        close_fixture(&f);
    }
}

/* They go on together as after a plastic collision, until the character's feet have braked both. */
static void a_body_loses_the_momentum_that_it_knocks_into_a_character(amble_mode mode) {
    SWEEP(mass, 20, 50, 200) SWEEP(rate, 30, 60, 240) SWEEP(speed, 2, 5) SWEEP(phase, 0, 0.3, 0.6) {
        set_case("%g kg at %g m/s, %g Hz, phase %g", mass, speed, rate, phase);
        fixture f = open_on_floor(rate, false);
        actor who = spawn_settled(&f, mode, xyz(0, 0, 0), NULL);
        const amble_vec3 start = xyz(-1.2 - nose() - phase * speed * f.tick, 0, 0.6);
        const amble_object crate = add_crate_with_friction(&f, start, mass, 0);
        CHECK_OK(amble_sim_set_velocity(f.sim, crate, &(amble_vec3){speed, 0, 0}, NULL));
        run_for(&f, 3);
        const double momentum = mass * speed, braking = amble_default_settings(1).knockback_fade * MASS,
                     distance = momentum * momentum / (mass + MASS) / (2 * braking);
        /* Bullet sees a meeting late, and pushes the overlap out with some speed. */
        CHECK_RANGE(feet_of(who).x, 0.4 * distance - 0.01, 1.3 * distance + 3 * speed * f.tick + 0.05);
        close_fixture(&f);
    }
}

static void a_body_that_catches_up_does_not_fling_a_walker(amble_mode mode) {
    SWEEP(rate, 30, 240) SWEEP(lead, 0.1, 0.6) {
        set_case("%g Hz, faster by %g", rate, lead);
        fixture f = open_on_floor(rate, false);
        actor who = spawn_settled(&f, mode, xyz(0, 0, 0), NULL);
        const amble_object crate = add_crate_with_friction(&f, xyz(-1.15 - nose(), 0, 0.6), 50, 0);
        CHECK_OK(amble_sim_set_velocity(f.sim, crate, &(amble_vec3){3 + lead, 0, 0}, NULL));
        walk(who, 3, 0);
        double fastest = 0;
        EACH_TICK(&f, 3) fastest = fmax(fastest, state_of(who).velocity.x);
        CHECK_RANGE(fastest, 3 - 1e-6, 3 + lead + 0.1);
        CHECK_RANGE(body_state(&f, crate).velocity.x, 3 - 0.1, 3 + lead + 1e-6);
        close_fixture(&f);
    }
}

/* The crate has no friction, so only the character can slow it. */
static void a_body_that_overtakes_a_character_is_slowed_to_its_pace(amble_mode mode) {
    SWEEP(mass, 20, 200)
    SWEEP(rate, 30, 240)
    SWEEP(pace, 0, 1, 3) SWEEP(excess, 0.15, 0.5, 2) SWEEP(flies, 0, 1) SWEEP(yields, 0, 1) {
        set_case("%g kg at %g m/s more than %g, %g Hz, flying %g, yields %g", mass, excess, pace, rate, flies,
                 yields);
        fixture f = open_on_floor(rate, false);
        amble_settings settings = amble_default_settings(1);
        settings.moved_by_bodies = yields != 0;
        actor who = spawn_settled(&f, mode, xyz(0, 0, 0), &settings);
        if (flies) CHECK_OK(amble_character_set_locomotion(who.world, who.id, AMBLE_FLYING));
        const amble_object crate = add_crate_with_friction(&f, xyz(-1.05 - nose(), 0, 0.6), mass, 0);
        CHECK_OK(amble_sim_set_velocity(f.sim, crate, &(amble_vec3){pace + excess, 0, 0}, NULL));
        walk(who, pace, 0);
        run_for(&f, 3);
        const double before = feet_of(who).x;
        run_for(&f, 1);
        CHECK_NEAR(feet_of(who).x - before, pace, 0.01);
        CHECK_RANGE(body_state(&f, crate).velocity.x, pace - excess - 0.1, pace + 0.01);
        close_fixture(&f);
    }
}

static void weight_bears_on_what_is_underfoot(amble_mode mode) {
    SWEEP(mass, 70, 630) SWEEP(rate, 60, 240) {
        set_case("%g kg, %g Hz", mass, rate);
        fixture f = open_fixture(rate, NULL);
        amble_body_def def = body_def(AMBLE_BODY_DYNAMIC, box_shape(&f, xyz(4, 4, 0.5)), xyz(0, 0, -0.25));
        def.mass = mass;
        def.can_sleep = false;
        amble_object balloon = add_body(&f, &def);
        CHECK_OK(amble_sim_set_body_gravity(f.sim, balloon, &(amble_vec3){0, 0, 0}));
        actor who = spawn(f.world, mode, xyz(0, 0, 0), NULL);
        EACH_TICK(&f, 1) CHECK(is_grounded(who));
        double speed = GRAVITY * MASS / (MASS + mass);
        CHECK_NEAR(body_state(&f, balloon).velocity.z, -speed, 0.03 * speed);
        close_fixture(&f);
    }
}

static void a_seesaw_tips_toward_the_character(amble_mode mode) {
    fixture f = open_on_floor(60, false);
    const amble_object plank = add_seesaw(&f, 6, 2);
    actor who = spawn(f.world, mode, xyz(2, 0, 0.55), NULL);
    SWEEP(side, 1, -1) {
        set_case("side %g", side);
        run_for(&f, 4);
        CHECK_NEAR(turned(body_state(&f, plank).rotation, xyz(3 * side, 0, -0.05)).z, -0.5, 0.03);
        CHECK_EQUAL(state_of(who).ground.object, plank);
        walk(who, -2 * side, 0);
        run_for(&f, 2);
        walk(who, 0, 0);
    }
    close_fixture(&f);
}

static void loose_crates_are_stood_on_calmly(amble_mode mode) {
    SWEEP(mass, 1, 10, 200) SWEEP(stacked, 1, 3) {
        set_case("%g kg, %g high", mass, stacked);
        fixture f = open_on_floor(60, false);
        for (int i = 0; i < (int)stacked; i++) add_crate(&f, xyz(0, 0, 0.25 + 0.5 * i), xyz(1, 1, 0.5), mass);
        actor who = spawn(f.world, mode, xyz(0.2, 0.1, 0.5 * stacked + 0.2), NULL);
        run_for(&f, 1.5);
        amble_vec3 rest = feet_of(who);
        CHECK_VEC(rest, xyz(0.2, 0.1, 0.5 * stacked), 0.05);
        EACH_TICK(&f, 4) {
            CHECK(is_grounded(who));
            CHECK_VEC(feet_of(who), rest, 0.01);
        }
        close_fixture(&f);
    }
}

static void a_mover_of_any_speed_and_thinness_sweeps_the_character_along(amble_mode mode) {
    SWEEP(thickness, 0.01, 1) SWEEP(speed, 1, 15, 100) SWEEP(substeps, 1, 3) SWEEP(start, -3, -3.37) {
        set_case("%g thick, %g m/s, %g substeps, from %g", thickness, speed, substeps, start);
        fixture f = open_on_floor(60, false);
        actor who = spawn_settled(&f, mode, xyz(0, 0, 0), NULL);
        amble_object wall =
            add_mover(&f, xyz(start - thickness / 2, 0, 1.5), xyz(thickness, 6, 3), xyz(speed, 0, 0));
        for (int frame = ticks_in(&f, 6 / speed); frame > 0; frame--) {
            CHECK_OK(amble_sim_step(f.sim, f.tick, (uint32_t)substeps));
            double face = body_state(&f, wall).position.x + thickness / 2;
            CHECK_VEC(feet_of(who), xyz(fmax(face + nose(), 0), 0, 0), 2 * TOUCH);
            CHECK(!state_of(who).crushed);
        }
        close_fixture(&f);
    }
}

static void a_squeeze_is_reported_and_never_pops_through_the_wall(amble_mode mode) {
    SWEEP(mesh, 0, 1) SWEEP(speed, 0.5, 5, 30) {
        set_case("mesh %g, %g m/s", mesh, speed);
        fixture f = open_on_floor(60, mesh != 0);
        add_block(&f, xyz(1, -9, 0), xyz(1.02, 9, 9));
        amble_object ram = add_mover(&f, xyz(-5.1, 0, 4), xyz(8, 8, 8), xyz(0, 0, 0));
        actor who = spawn_settled(&f, mode, xyz(0, 0, 0), NULL);
        CHECK_OK(amble_sim_set_velocity(f.sim, ram, &(amble_vec3){speed, 0, 0}, NULL));
        EACH_TICK(&f, 2 / speed) {
            double room = 1 - (body_state(&f, ram).position.x + 4);
            if (fabs(room - 2 * nose() + 0.2 * RADIUS) > 0.2 * RADIUS)
                CHECK_EQUAL(state_of(who).crushed, room < 2 * nose());
            CHECK_RANGE(feet_of(who).x, 0, 1 - nose() + TOUCH);
            CHECK_NEAR(feet_of(who).z, 0, TOUCH);
        }
        CHECK_EQUAL(drain_events(f.world, AMBLE_EVENT_CRUSHED, NULL), 1);
        CHECK_OK(amble_sim_set_velocity(f.sim, ram, &(amble_vec3){-2, 0, 0}, NULL));
        run_for(&f, 1);
        CHECK(!state_of(who).crushed);
        CHECK_VEC(feet_of(who), xyz(1 - nose(), 0, 0), 2 * TOUCH);
        close_fixture(&f);
    }
}

static void a_press_or_a_lift_never_pushes_through_what_is_fixed(amble_mode mode) {
    SWEEP(direction, -1, 1) SWEEP(speed, 1, 12) {
        set_case("direction %g, %g m/s", direction, speed);
        fixture f = open_fixture(60, NULL);
        f.mesh_blocks = true;
        bool lifts = direction > 0;
        add_block(&f, xyz(-9, -9, lifts ? tallness() + 0.7 : -0.02),
                  xyz(9, 9, lifts ? tallness() + 0.72 : 0));
        amble_object ram =
            add_mover(&f, xyz(0, 0, lifts ? -4 : tallness() + 4.7), xyz(8, 8, 8), xyz(0, 0, 0));
        actor who = spawn_settled(&f, mode, xyz(0.5, 0, 0), NULL);
        CHECK_OK(amble_sim_set_velocity(f.sim, ram, &(amble_vec3){0, 0, direction * speed}, NULL));
        EACH_TICK(&f, (0.7 + tallness() / 2) / speed) CHECK_RANGE(feet_of(who).z, -TOUCH, 0.7 + TOUCH);
        CHECK(state_of(who).crushed);
        close_fixture(&f);
    }
}

static void a_spinning_bar_never_passes_through(amble_mode mode) {
    SWEEP(spin, 45, 720) {
        set_case("%g degrees a second", spin);
        fixture f = open_on_floor(60, false);
        amble_body_def def = body_def(AMBLE_BODY_KINEMATIC, box_shape(&f, xyz(40, 0.02, 3)), xyz(0, 0, 1.5));
        def.spin = xyz(0, 0, spin);
        amble_object bar = add_body(&f, &def);
        actor who = spawn(f.world, mode, xyz(3, 2, 0), NULL);
        EACH_TICK(&f, 180 / spin) {
            amble_vec3 ahead = turned(body_state(&f, bar).rotation, xyz(0, 1, 0));
            CHECK_RANGE(inner(feet_of(who), ahead), RADIUS, INFINITY);
        }
        close_fixture(&f);
    }
}

const test_case body_tests[] = {
    IN_BOTH_MODES(a_push_is_bounded_by_the_push_force),
    IN_BOTH_MODES(a_light_crate_goes_at_walking_pace_and_a_heavy_one_stays),
    IN_BOTH_MODES(a_slow_walk_pushes_at_any_tick_rate),
    IN_BOTH_MODES(a_crate_is_not_pushed_through_a_wall),
    IN_BOTH_MODES(a_heavy_body_knocks_a_character_back_and_a_light_one_hardly),
    IN_BOTH_MODES(a_body_loses_the_momentum_that_it_knocks_into_a_character),
    IN_BOTH_MODES(a_body_that_catches_up_does_not_fling_a_walker),
    IN_BOTH_MODES(a_body_that_overtakes_a_character_is_slowed_to_its_pace),
    IN_BOTH_MODES(weight_bears_on_what_is_underfoot),
    IN_BOTH_MODES(a_seesaw_tips_toward_the_character),
    IN_BOTH_MODES(loose_crates_are_stood_on_calmly),
    IN_BOTH_MODES(a_mover_of_any_speed_and_thinness_sweeps_the_character_along),
    IN_BOTH_MODES(a_squeeze_is_reported_and_never_pops_through_the_wall),
    IN_BOTH_MODES(a_press_or_a_lift_never_pushes_through_what_is_fixed),
    IN_BOTH_MODES(a_spinning_bar_never_passes_through),
    END_OF_TESTS,
};
