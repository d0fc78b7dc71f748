/* Gravity, slopes and clamping to the ground. */
#include "tests/support/fixture.h"

static void nothing_creeps_up_to_the_slope_limit(amble_mode mode) {
    SWEEP(limit, 20, 45, 70) SWEEP(under, 15, 0.01) SWEEP(rate, 30, 240) {
        set_case("limit %g less %g, %g Hz", limit, under, rate);
        fixture f = open_fixture(rate, NULL);
        add_slope(&f, limit - under);
        amble_settings settings = amble_default_settings(1);
        settings.slope_limit = limit;
        actor who = spawn(f.world, mode, plus(feet_on_slope(limit - under, 0), xyz(0, 0, 1)), &settings);
        run_for(&f, 1);
        amble_vec3 landed = feet_of(who);
        CHECK_NEAR(landed.x, 0, TOUCH);
        run_for(&f, 3);
        CHECK_VEC(feet_of(who), landed, 0);
        CHECK_VEC(state_of(who).velocity, xyz(0, 0, 0), 0);
        CHECK(is_grounded(who) && !state_of(who).gravity_on);
        close_fixture(&f);
    }
}

static void a_ramp_is_walked_at_the_wanted_speed_and_heading(amble_mode mode) {
    SWEEP(degrees, 10, 30, 44) SWEEP(heading, 0, 50, 90, 180) SWEEP(speed, 0.5, 15) SWEEP(rate, 30, 240) {
        set_case("%g degrees, heading %g, %g m/s, %g Hz", degrees, heading, speed, rate);
        fixture f = open_fixture(rate, NULL);
        add_slope(&f, degrees);
        actor who = spawn_settled(&f, mode, feet_on_slope(degrees, 0), NULL);
        amble_vec3 start = feet_of(who);
        amble_vec3 velocity =
            times(unit(xyz(cos_deg(heading), sin_deg(heading), cos_deg(heading) * tan_deg(degrees))), speed);
        walk(who, speed * cos_deg(heading), speed * sin_deg(heading));
        EACH_TICK(&f, 1) CHECK(is_grounded(who));
        CHECK_VEC(minus(feet_of(who), start), velocity, TOUCH);
        CHECK_VEC(state_of(who).velocity, velocity, 1e-3);
        walk(who, 0, 0);
        run_for(&f, 0.2);
        CHECK_VEC(minus(feet_of(who), start), velocity, TOUCH);
        close_fixture(&f);
    }
}

static void a_crest_is_followed_at_any_speed(amble_mode mode) {
    SWEEP(mesh, 0, 1) SWEEP(degrees, 15, 30, 44) SWEEP(speed, 1, 8, 30) SWEEP(rate, 20, 60, 240) {
        set_case("mesh %g, %g degrees, %g m/s, %g Hz", mesh, degrees, speed, rate);
        fixture f = open_on_floor(rate, mesh != 0);
        add_prism(&f, (const double[][2]){{-2, 0}, {2, 0}, {0, 2 * tan_deg(degrees)}}, 3);
        actor who = spawn_settled(&f, mode, xyz(-3, 0, 0), NULL);
        walk(who, speed, 0);
        EACH_TICK(&f, 9 / speed) {
            amble_state state = state_of(who);
            double surface = fmax(2 - fabs(state.position.x), 0) * tan_deg(degrees);
            CHECK_EQUAL(state.ground.state, AMBLE_WALKABLE);
            CHECK_RANGE(state.position.z - surface, -TOUCH, feet_on_slope(degrees, 0).z + TOUCH);
            CHECK_RANGE(norm(state.velocity), 0, 1.06 * speed);
        }
        CHECK_RANGE(feet_of(who).x, 3, 6.5);
        close_fixture(&f);
    }
}

static void without_clamping_a_crest_is_a_launch(amble_mode mode) {
    fixture f = open_on_floor(60, false);
    add_prism(&f, (const double[][2]){{-2, 0}, {2, 0}, {0, 1}}, 3);
    amble_settings settings = amble_default_settings(1);
    settings.clamp_to_ground = false;
    actor who = spawn_settled(&f, mode, xyz(-3, 0, 0), &settings);
    walk(who, 10, 0);
    run_for(&f, 0.5);
    CHECK_EQUAL(state_of(who).ground.state, AMBLE_AIR);
    CHECK_RANGE(feet_of(who).z, 0.7, 2.2);
    close_fixture(&f);
}

static void only_a_drop_within_the_step_height_is_followed(amble_mode mode) {
    SWEEP(mesh, 0, 1) SWEEP(drop, 0.1, 0.4, 0.42, 1) SWEEP(speed, 0.5, 4, 15) SWEEP(rate, 30, 240) {
        set_case("mesh %g, drop %g, %g m/s, %g Hz", mesh, drop, speed, rate);
        fixture f = open_on_floor(rate, mesh != 0);
        add_block(&f, xyz(-5, -5, 0), xyz(0, 5, drop));
        actor who = spawn_settled(&f, mode, xyz(-0.4, 0, drop), NULL);
        walk(who, speed, 0);
        bool flew = false;
        EACH_TICK(&f, 0.6 + 1 / speed) flew = flew || !is_grounded(who);
        CHECK_EQUAL(flew, drop > STEP_HEIGHT);
        CHECK_NEAR(feet_of(who).z, 0, TOUCH);
        close_fixture(&f);
    }
}

static void steep_ground_slides_without_friction(amble_mode mode) {
    SWEEP(mesh, 0, 1) SWEEP(degrees, 45.1, 48, 60, 85) SWEEP(rate, 30, 240) {
        set_case("mesh %g, %g degrees, %g Hz", mesh, degrees, rate);
        fixture f = open_fixture(rate, NULL);
        f.mesh_blocks = mesh != 0;
        add_slope(&f, degrees);
        amble_vec3 start = feet_on_slope(degrees, 0.01),
                   downhill = xyz(-cos_deg(degrees), 0, -sin_deg(degrees));
        actor who = spawn(f.world, mode, start, NULL);
        EACH_TICK(&f, 1) {
            amble_state state = state_of(who);
            CHECK(state.ground.state == AMBLE_STEEP && state.gravity_on && !state.can_jump);
        }
        double acceleration = GRAVITY * sin_deg(degrees);
        CHECK_VEC(state_of(who).velocity, times(downhill, acceleration), 0.01 * acceleration);
        CHECK_VEC(minus(feet_of(who), start), times(downhill, acceleration / 2), 0.01 * acceleration);
        close_fixture(&f);
    }
}

static void steep_ground_is_not_climbed_by_walking_or_jumping(amble_mode mode) {
    const double jump_speed = 4;
    SWEEP(degrees, 46, 60, 80)
    SWEEP(heading, 0, 60) SWEEP(speed, 1, 6) SWEEP(jumps, 0, 1) SWEEP(rate, 30, 120) {
        set_case("%g degrees, heading %g, %g m/s, jumps %g, %g Hz", degrees, heading, speed, jumps, rate);
        fixture f = open_on_floor(rate, false);
        add_slope(&f, degrees);
        actor who = spawn_settled(&f, mode, xyz(-1, -10, 0), NULL);
        walk(who, speed * cos_deg(heading), speed * sin_deg(heading));
        EACH_TICK(&f, 4) {
            CHECK_RANGE(feet_of(who).z, 0, jumps * jump_speed * jump_speed / (2 * GRAVITY) + 2 * TOUCH);
            if (jumps != 0) queue_jump(who, jump_speed);
        }
        close_fixture(&f);
    }
}

static void a_fall_is_the_same_parabola_at_any_tick_rate(amble_mode mode) {
    SWEEP(rate, 10, 60, 500) {
        set_case("%g Hz", rate);
        fixture f = open_fixture(rate, NULL);
        actor plain = spawn(f.world, mode, xyz(0, 0, 0), NULL),
              lunar = spawn(f.world, mode, xyz(5, 0, 0), NULL);
        actor weightless = spawn(f.world, mode, xyz(10, 0, 0), NULL);
        CHECK_OK(amble_character_set_gravity(f.world, lunar.id, &(amble_vec3){0, 0, -1.6}));
        CHECK_OK(amble_character_set_gravity(f.world, weightless.id, &(amble_vec3){0, 0, 0}));
        run_for(&f, 2);
        CHECK_VEC(feet_of(plain), xyz(0, 0, -2 * GRAVITY), 1e-3);
        CHECK_VEC(state_of(plain).velocity, xyz(0, 0, -2 * GRAVITY), 1e-3);
        CHECK_VEC(feet_of(lunar), xyz(5, 0, -3.2), 1e-3);
        CHECK_VEC(feet_of(weightless), xyz(10, 0, 0), 1e-9);
        CHECK_OK(amble_character_set_gravity(f.world, weightless.id, NULL));
        run_for(&f, 1);
        CHECK_NEAR(feet_of(weightless).z, -GRAVITY / 2, 1e-3);
        close_fixture(&f);
    }
}

/* A ramp that climbs along x at 43 degrees, and past y = 0 also falls away sideways, which makes it too
 * steep. */
static void ground_that_steepens_smoothly_stops_a_walk_calmly(amble_mode mode) {
    SWEEP(speed, 0.2, 1, 4) {
        set_case("%g m/s", speed);
        fixture f = open_fixture(60, NULL);
        const double rise = 30 * tan_deg(43), fall = 9 * 0.4;
        const amble_vec3 points[] = {{-30, -9, -rise}, {30, -9, rise},         {-30, 0, -rise},
                                     {30, 0, rise},    {-30, 9, -rise - fall}, {30, 9, rise - fall}};
        add_static(&f, mesh_shape(&f, points, 6, (const uint32_t[]){0, 1, 3, 0, 3, 2, 2, 3, 5, 2, 5, 4}, 4),
                   xyz(0, 0, 0), no_turn());
        actor who = spawn_settled(&f, mode, plus(feet_on_slope(43, 0), xyz(0, -0.05, 0)), NULL);
        walk(who, speed, speed / 2);
        int lapses = 0;
        EACH_TICK(&f, 4) lapses += !is_grounded(who);
        /* To a flat base the crease is a ledge, which it walks off once. */
        CHECK_RANGE(is_flat_based() ? drain_events(f.world, AMBLE_EVENT_LEFT_GROUND, NULL) : lapses, 0,
                    is_flat_based());
        close_fixture(&f);
    }
}

static void without_clamping_a_ramp_throws_on_any_tick_phase(amble_mode mode) {
    const double speed = 8, height = 1;
    SWEEP(mesh, 0, 1) SWEEP(degrees, 15, 30) SWEEP(rate, 30, 60, 240, 1000) SWEEP(landing, 0, 5) {
        for (int phase = 0; phase < 8; phase++) {
            set_case("mesh %g, %g degrees, %g Hz, landing %g, phase %d", mesh, degrees, rate, landing, phase);
            fixture f = open_on_floor(rate, mesh != 0);
            const double run = height / tan_deg(degrees), end = run + landing;
            add_prism(&f, (const double[][2]){{0, 0}, {end + 0.01, 0}, {end + 0.01, height}, {run, height}},
                      4);
            amble_settings settings = amble_default_settings(1);
            settings.clamp_to_ground = false;
            actor who = spawn(f.world, mode, xyz(-1 - speed / rate * phase / 8, 0, 0), &settings);
            walk(who, speed, 0);
            double apex = 0, flight = pow(speed * sin_deg(degrees), 2) / (2 * GRAVITY);
            EACH_TICK(&f, 1.2) apex = fmax(apex, feet_of(who).z);
            CHECK_NEAR(apex - height, flight, 0.02 + 0.15 * flight);
            close_fixture(&f);
        }
    }
}

static void without_clamping_a_step_or_a_seam_throws_nobody(amble_mode mode) {
    SWEEP(rise, 0, 0.05, 0.3) SWEEP(speed, 1, 3, 8) SWEEP(rate, 60, 240) {
        set_case("rise %g, %g m/s, %g Hz", rise, speed, rate);
        fixture f = open_fixture(rate, NULL);
        add_block(&f, xyz(-9, -9, -1), xyz(0, 9, 0));
        add_block(&f, xyz(0, -9, -1), xyz(9, 9, rise));
        amble_settings settings = amble_default_settings(1);
        settings.clamp_to_ground = false;
        actor who = spawn_settled(&f, mode, xyz(-1, 0, 0), &settings);
        walk(who, speed, 0);
        EACH_TICK(&f, 3 / speed) CHECK_RANGE(feet_of(who).z, -TOUCH, rise + TOUCH);
        CHECK_NEAR(feet_of(who).x, 2, 0.2);
        close_fixture(&f);
    }
}

static void check_pace(const fixture *f, actor who, double speed) {
    walk(who, speed, 0);
    for (int i = 0; i < 8; i++) {
        const amble_vec3 before = feet_of(who);
        EACH_TICK(f, 0.25) CHECK(is_grounded(who));
        CHECK_NEAR(apart(feet_of(who), before), speed / 4, speed / 40);
    }
}

static void pipes_and_cones_are_walked_at_full_pace(amble_mode mode) {
    SWEEP(queries, 0, 1) SWEEP(cone, 0, 1) SWEEP(radius, 3, 5, 8) SWEEP(rate, 60, 240) SWEEP(step, 0, 0.4) {
        set_case("bullet_queries %g, cone %g, radius %g, %g Hz, step %g", queries, cone, radius, rate, step);
        if (queries != 0 && step == 0) continue; /* the noise is higher than such a step */
        amble_world_def def = amble_default_world_def();
        def.bullet_queries = queries != 0;
        fixture f = open_fixture(rate, &def);
        if (cone != 0)
            add_static(&f, round_shape(&f, AMBLE_SHAPE_CONE, 4 * radius, 2 * radius), xyz(2 * radius, 0, 0),
                       no_turn());
        else
            add_static(&f, round_shape(&f, AMBLE_SHAPE_CYLINDER, radius, 55), xyz(0, 0, -radius),
                       turn_about(xyz(0, 1, 0), 90));
        amble_settings settings = amble_default_settings(1);
        settings.step_height = step;
        check_pace(&f, spawn_settled(&f, mode, xyz(0, 0.4, 0.1), &settings), 2);
        close_fixture(&f);
    }
}

/* The edge is walkable along its top, and too steep a little way round. */
static void a_walker_veers_off_a_sloping_edge_without_stalling(amble_mode mode) {
    SWEEP(heading, -20, -23, -26) SWEEP(start, 0, 0.02, 0.04, 0.06, 0.08) {
        set_case("heading %g, from %g further back", heading, start);
        fixture f = open_on_floor(60, false);
        const amble_vec3 corners[] = {{-2.312, 4.403, -1.365}, {0.153, 4.458, 1.68}, {-1.369, 5.387, -1.427}};
        add_static(&f, mesh_shape(&f, corners, 3, (const uint32_t[]){0, 1, 2}, 1), xyz(0, 0, 0), no_turn());
        amble_settings settings = amble_default_settings(1);
        settings.radius = 0.37;
        settings.step_height = 0.5;
        settings.slope_limit = 56;
        actor who = spawn_settled(&f, mode, xyz(-1.685 - start, 4.58, 0), &settings);
        walk(who, 6 * cos_deg(heading), 6 * sin_deg(heading));
        EACH_TICK(&f, 0.5) CHECK_RANGE(norm(state_of(who).velocity), 0.6, INFINITY);
        close_fixture(&f);
    }
}

const test_case ramp_tests[] = {
    IN_BOTH_MODES(nothing_creeps_up_to_the_slope_limit),
    IN_BOTH_MODES(a_ramp_is_walked_at_the_wanted_speed_and_heading),
    IN_BOTH_MODES(a_crest_is_followed_at_any_speed),
    IN_BOTH_MODES(without_clamping_a_crest_is_a_launch),
    IN_BOTH_MODES(only_a_drop_within_the_step_height_is_followed),
    IN_BOTH_MODES(steep_ground_slides_without_friction),
    IN_BOTH_MODES(steep_ground_is_not_climbed_by_walking_or_jumping),
    IN_BOTH_MODES(a_fall_is_the_same_parabola_at_any_tick_rate),
    IN_BOTH_MODES(ground_that_steepens_smoothly_stops_a_walk_calmly),
    IN_BOTH_MODES(without_clamping_a_ramp_throws_on_any_tick_phase),
    IN_BOTH_MODES(without_clamping_a_step_or_a_seam_throws_nobody),
    IN_BOTH_MODES(pipes_and_cones_are_walked_at_full_pace),
    IN_BOTH_MODES(a_walker_veers_off_a_sloping_edge_without_stalling),
    END_OF_TESTS,
};
