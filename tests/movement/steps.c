/* Steps, stairs, ribs, ledges and kerbs. Each obstacle begins at x = 0. */
#include "tests/support/fixture.h"

static const double just_over = 0.003;

typedef struct approach {
    double speed, heading;
    double radius, step_height;
} approach;

static approach head_on(double speed) { return (approach){speed, 0, RADIUS, STEP_HEIGHT}; }

/* Walks far enough to get the whole capsule past x = 0.5, and returns where the feet end. On the way it must
 * keep its ground and its speed limit, and stay under `highest`. */
static amble_vec3 walk_at_obstacle(fixture *f, amble_mode mode, approach way, double highest) {
    amble_settings settings = amble_default_settings(1);
    settings.radius = way.radius;
    settings.step_height = way.step_height;
    actor who = spawn_settled(f, mode, xyz(-nose() * way.radius / RADIUS - 0.137, -8, 0), &settings);
    walk(who, way.speed * cos_deg(way.heading), way.speed * sin_deg(way.heading));
    amble_vec3 last = feet_of(who);
    EACH_TICK(f, (2 * nose() * way.radius / RADIUS + 1.1) / (way.speed * cos_deg(way.heading))) {
        amble_state state = state_of(who);
        CHECK_EQUAL(state.ground.state, AMBLE_WALKABLE);
        CHECK_RANGE(state.position.z, -TOUCH, highest + TOUCH);
        CHECK_RANGE(hypot(state.position.x - last.x, state.position.y - last.y), 0,
                    way.speed * f->tick + TOUCH);
        CHECK_RANGE(norm(state.velocity), 0, 1.06 * way.speed);
        last = state.position;
    }
    close_fixture(f);
    return last;
}

static void check_step(amble_mode mode, bool mesh, double rate, approach way, double height) {
    fixture f = open_on_floor(rate, mesh);
    add_block(&f, xyz(0, -20, 0), xyz(10, 20, height));
    bool climbs = height <= way.step_height;
    amble_vec3 end = walk_at_obstacle(&f, mode, way, climbs ? height : 0);
    CHECK_NEAR(end.z, climbs ? height : 0, TOUCH);
    const double size = way.radius / RADIUS, foot = size * roundness(),
                 sphere_over_edge = fmax(foot - height, 0);
    if (!climbs)
        CHECK_NEAR(end.x, -size * toe() - sqrt(foot * foot - sphere_over_edge * sphere_over_edge), 2 * TOUCH);
}

static void step_limit_is_exact_at_any_speed_angle_radius_and_rate(amble_mode mode) {
    SWEEP(mesh, 0, 1)
    SWEEP(over, 0, just_over)
    SWEEP(speed, 0.5, 4, 20) SWEEP(heading, 0, 45, 78) SWEEP(radius, 0.1, 0.3, 0.8) SWEEP(rate, 30, 240) {
        set_case("mesh %g, over by %g, %g m/s, heading %g, radius %g, %g Hz", mesh, over, speed, heading,
                 radius, rate);
        check_step(mode, mesh != 0, rate, (approach){speed, heading, radius, STEP_HEIGHT},
                   STEP_HEIGHT + over);
    }
}

static void step_limit_is_exact_for_any_setting(amble_mode mode) {
    SWEEP(mesh, 0, 1)
    SWEEP(over, 0, just_over) SWEEP(limit, 0.05, 0.2, 0.9) SWEEP(speed, 1, 10) SWEEP(radius, 0.3, 0.8) {
        set_case("mesh %g, limit %g, over by %g, %g m/s, radius %g", mesh, limit, over, speed, radius);
        check_step(mode, mesh != 0, 60, (approach){speed, 20, radius, limit}, limit + over);
    }
}

static void step_limit_is_exact_on_a_box_with_rounded_edges(amble_mode mode) {
    SWEEP(over, -1e-6, just_over) SWEEP(limit, 0.1, 0.4) SWEEP(speed, 0.5, 4, 20) SWEEP(heading, 0, 60) {
        set_case("limit %g, over by %g, %g m/s, heading %g", limit, over, speed, heading);
        fixture f = open_on_floor(60, false);
        add_static(&f, box_shape(&f, xyz(10, 40, 2)), xyz(5, 0, limit + over - 1), no_turn());
        double top = over > 0 ? 0 : limit;
        CHECK_NEAR(walk_at_obstacle(&f, mode, (approach){speed, heading, RADIUS, limit}, top).z, top, TOUCH);
    }
}

static void a_rib_of_any_thinness_obeys_the_step_limit(amble_mode mode) {
    SWEEP(thickness, 0, 0.001, 0.02, 0.09)
    SWEEP(height, 0.1, 0.39, 0.41) SWEEP(speed, 0.5, 4, 20) SWEEP(heading, 0, 60) {
        set_case("thickness %g, height %g, %g m/s, heading %g", thickness, height, speed, heading);
        fixture f = open_on_floor(60, false);
        const amble_vec3 sheet[] = {{0, -20, 0}, {0, 20, 0}, {0, 20, height}, {0, -20, height}};
        if (thickness > 0)
            add_block(&f, xyz(0, -20, 0), xyz(thickness, 20, height));
        else
            add_static(&f, mesh_shape(&f, sheet, 4, (const uint32_t[]){0, 1, 2, 0, 2, 3}, 2), xyz(0, 0, 0),
                       no_turn());
        bool climbs = height < STEP_HEIGHT;
        amble_vec3 end =
            walk_at_obstacle(&f, mode, (approach){speed, heading, RADIUS, STEP_HEIGHT}, climbs ? height : 0);
        CHECK_EQUAL(end.x > 0.5, climbs);
    }
}

static void ledges_shallower_than_the_least_tread_are_a_wall(amble_mode mode) {
    SWEEP(mesh, 0, 1)
    SWEEP(depth, 0.02, 0.06, 0.095, 0.105, 0.15) SWEEP(rise, 0.15, 0.3) SWEEP(speed, 0.5, 6) {
        set_case("mesh %g, depth %g, rise %g, %g m/s", mesh, depth, rise, speed);
        fixture f = open_on_floor(60, mesh != 0);
        for (int i = 0; i < 5; i++) add_block(&f, xyz(depth * i, -20, rise * i), xyz(10, 20, rise * (i + 1)));
        double top = depth > 0.1 ? 5 * rise : 0;
        CHECK_NEAR(walk_at_obstacle(&f, mode, head_on(speed), top).z, top, TOUCH);
    }
}

static void a_bevelled_kerb_is_measured_at_its_top(amble_mode mode) {
    SWEEP(mesh, 0, 1)
    SWEEP(height, 0.15, 0.39, 0.41)
    SWEEP(bevel, 50, 70, 85) SWEEP(upright_share, 0.01, 0.7) SWEEP(speed, 0.5, 8) {
        set_case("mesh %g, height %g, bevel %g from %g of it, %g m/s", mesh, height, bevel, upright_share,
                 speed);
        fixture f = open_on_floor(60, mesh != 0);
        double run = height * (1 - upright_share) / tan_deg(bevel), top = height < STEP_HEIGHT ? height : 0;
        add_prism(
            &f, (const double[][2]){{0, 0}, {9, 0}, {9, height}, {run, height}, {0, height * upright_share}},
            5);
        CHECK_NEAR(walk_at_obstacle(&f, mode, head_on(speed), top).z, top, TOUCH);
    }
}

static void a_step_needs_a_walkable_top(amble_mode mode) {
    SWEEP(mesh, 0, 1) SWEEP(degrees, 30, 44, 46, 60) SWEEP(speed, 0.5, 8) {
        set_case("mesh %g, %g degrees, %g m/s", mesh, degrees, speed);
        fixture f = open_on_floor(60, mesh != 0);
        add_prism(&f, (const double[][2]){{0, 0}, {4, 0}, {4, 0.2 + 4 * tan_deg(degrees)}, {0, 0.2}}, 4);
        CHECK_EQUAL(walk_at_obstacle(&f, mode, head_on(speed), degrees < 45 ? 2 : 0).x > 0, degrees < 45);
    }
}

static void a_step_needs_headroom_and_no_more(amble_mode mode) {
    SWEEP(mesh, 0, 1) SWEEP(spare, -0.2, -0.01, 0.01) SWEEP(speed, 0.5, 8) {
        set_case("mesh %g, spare %g, %g m/s", mesh, spare, speed);
        fixture f = open_on_floor(60, mesh != 0);
        add_block(&f, xyz(0, -20, 0), xyz(10, 20, 0.3));
        add_block(&f, xyz(-10, -20, 0.3 + tallness() + spare), xyz(10, 20, 3));
        double top = spare > 0 ? 0.3 : 0;
        CHECK_NEAR(walk_at_obstacle(&f, mode, head_on(speed), top).z, top, TOUCH);
    }
}

static void a_step_at_the_top_of_a_ramp_is_measured_from_the_ramp(amble_mode mode) {
    SWEEP(mesh, 0, 1) SWEEP(degrees, -20, 20) SWEEP(height, 0.38, 0.42) SWEEP(speed, 0.5, 8) {
        set_case("mesh %g, %g degrees, height %g, %g m/s", mesh, degrees, height, speed);
        fixture f = open_fixture(60, NULL);
        f.mesh_blocks = mesh != 0;
        add_slope(&f, degrees);
        add_block(&f, xyz(0, -20, -1), xyz(10, 20, height));
        actor who = spawn_settled(&f, mode, feet_on_slope(degrees, -1), NULL);
        walk(who, speed, 0);
        run_for(&f, 2 / speed);
        CHECK_EQUAL(feet_of(who).x > 0, height < STEP_HEIGHT);
        close_fixture(&f);
    }
}

static void stairs_are_walked_up_and_down_at_full_pace(amble_mode mode) {
    SWEEP(mesh, 0, 1) SWEEP(rise, 0.18, 0.35) SWEEP(speed, 1, 4, 12) SWEEP(rate, 30, 60, 360) {
        set_case("mesh %g, rise %g, %g m/s, %g Hz", mesh, rise, speed, rate);
        fixture f = open_on_floor(rate, mesh != 0);
        for (int i = 0; i < 8; i++) add_block(&f, xyz(0.28 * i, -5, 0), xyz(10, 5, rise * (i + 1)));
        actor who = spawn_settled(&f, mode, xyz(-1, 0, 0), NULL);
        SWEEP(direction, 1, -1) {
            walk(who, direction * speed, 0);
            amble_vec3 start = feet_of(who), last = start;
            EACH_TICK(&f, 4 / speed) {
                CHECK(is_grounded(who));
                CHECK_RANGE(direction * (feet_of(who).z - last.z), -TOUCH, INFINITY);
                last = feet_of(who);
            }
            CHECK_NEAR(last.x - start.x, 4 * direction, 0.2);
            CHECK_NEAR(last.z - start.z, 8 * rise * direction, TOUCH);
        }
        close_fixture(&f);
    }
}

static void a_climb_stops_when_the_input_does(amble_mode mode) {
    SWEEP(height, 0.2, 0.39) SWEEP(stop_at, -0.27, -0.2, -0.05) {
        set_case("height %g, stopping at %g", height, stop_at);
        fixture f = open_on_floor(60, false);
        add_block(&f, xyz(0, -5, 0), xyz(5, 5, height));
        actor who = spawn_settled(&f, mode, xyz(stop_at - (is_lying() ? toe() : 0) - 1, 0, 0), NULL);
        walk(who, 2, 0);
        run_for(&f, 0.5);
        amble_vec3 stopped = feet_of(who);
        CHECK_RANGE(stopped.z, is_flat_based() ? height : 2 * TOUCH,
                    is_flat_based() ? height + TOUCH : height);
        walk(who, 0, 0);
        EACH_TICK(&f, 1) CHECK_VEC(feet_of(who), stopped, 1e-3);
        CHECK_VEC(body_state(&f, state_of(who).body).spin, xyz(0, 0, 0), 0);
        CHECK(is_grounded(who));
        close_fixture(&f);
    }
}

static void step_limit_holds_through_bullets_queries(amble_mode mode) {
    amble_world_def def = amble_default_world_def();
    def.bullet_queries = true;
    SWEEP(mesh, 0, 1) SWEEP(over, -0.01, 0.01) SWEEP(speed, 1, 12) SWEEP(heading, 0, 60) {
        set_case("mesh %g, over by %g, %g m/s, heading %g", mesh, over, speed, heading);
        fixture f = open_fixture(60, &def);
        f.mesh_blocks = mesh != 0;
        add_block(&f, xyz(-5, -10, -1), xyz(5, 0, 0));
        add_block(&f, xyz(0, -10, 0), xyz(5, 0, STEP_HEIGHT + over));
        double top = over < 0 ? STEP_HEIGHT + over : 0;
        CHECK_NEAR(walk_at_obstacle(&f, mode, (approach){speed, heading, RADIUS, STEP_HEIGHT}, top).z, top,
                   TOUCH);
    }
}

static void a_ledge_just_above_a_floor_is_walked_off(amble_mode mode) {
    SWEEP(height, 0.01, 0.02, 0.03) SWEEP(radius, 0.03, 0.06) SWEEP(speed, 0.05, 0.2) SWEEP(heading, 0, 180) {
        set_case("height %g, radius %g, %g m/s, heading %g", height, radius, speed, heading);
        fixture f = open_on_floor(60, true);
        add_block(&f, xyz(-0.02, -1, 0), xyz(0.02, 1, height));
        amble_settings settings = amble_default_settings(1);
        settings.radius = radius;
        settings.step_height = 0;
        settings.slope_limit = 25;
        actor who = spawn_settled(&f, mode, xyz(0, 0, height), &settings);
        walk(who, speed * cos_deg(heading), 0);
        run_for(&f, 0.2 / speed);
        CHECK_RANGE(fabs(feet_of(who).x), 0.17, 0.3);
        close_fixture(&f);
    }
}

static void a_step_half_climbed_is_no_way_up_the_block_beside_it(amble_mode mode) {
    SWEEP(rate, 60, 120, 240, 600) SWEEP(heading, 120, 125, 130, 140) {
        set_case("%g Hz, heading %g", rate, heading);
        fixture f = open_on_floor(rate, false);
        add_block(&f, xyz(-2.48, -2.136, 0), xyz(-1.28, -0.936, 0.7));
        add_block(&f, xyz(-2.508, -2.059, 0), xyz(-1.308, -0.859, 0.3));
        actor who = spawn_settled(&f, mode, xyz(-0.97, -1.25, 0), NULL);
        walk(who, 3.8 * cos_deg(heading), 3.8 * sin_deg(heading));
        EACH_TICK(&f, 0.3) CHECK_RANGE(feet_of(who).z, 0, 0.3 + TOUCH);
        close_fixture(&f);
    }
}

/* The top of the face rises as the walker goes along it, and each part is within a step of the last. */
static void a_steep_face_is_no_step_where_its_top_has_risen(amble_mode mode) {
    SWEEP(flat, 0, 1) SWEEP(rise, 0.2, 0.5, 1) SWEEP(heading, 87, 89) {
        set_case("flat foot %g, top rising by %g, heading %g", flat, rise, heading);
        fixture f = open_on_floor(240, false);
        const amble_vec3 corners[] = {{0, 0, 0}, {0, 8, 0}, {8 * rise / tan_deg(50), 8, 8 * rise}};
        add_static(&f, mesh_shape(&f, corners, 3, (const uint32_t[]){0, 1, 2}, 1), xyz(0, 0, 0), no_turn());
        amble_settings settings = amble_default_settings(1);
        settings.flat_foot = flat != 0;
        actor who = spawn_settled(&f, mode, xyz(-0.1, -0.2, 0), &settings);
        walk(who, 3 * cos_deg(heading), 3 * sin_deg(heading));
        EACH_TICK(&f, 2) CHECK_RANGE(feet_of(who).z, -TOUCH, 2 * STEP_HEIGHT);
        close_fixture(&f);
    }
}

/* The rail is soon more than a step above the ramp, but the foot has only to stay level to be on it. */
static void a_rail_that_the_foot_comes_down_on_is_no_wall(amble_mode mode) {
    SWEEP(rate, 60, 240) SWEEP(offset, 0.3, 0.5) {
        set_case("%g Hz, offset %g", rate, offset);
        fixture f = open_fixture(rate, NULL);
        add_slope(&f, 40);
        add_block(&f, xyz(-9, offset, -9), xyz(0, 5, 0));
        amble_settings settings = amble_default_settings(1);
        settings.radius = 1.5;
        settings.height = 4;
        settings.step_height = 0.1;
        actor who =
            spawn_settled(&f, mode, xyz(0.5, 0, 0.5 * tan_deg(40) + 1.5 / cos_deg(40) - 1.5), &settings);
        walk(who, -2, 0);
        run_for(&f, 2);
        CHECK_RANGE(feet_of(who).x, -3.5, -2.5);
        CHECK_NEAR(feet_of(who).y, 0, 0.01);
        close_fixture(&f);
    }
}

/* Past about 42 cm, the foot is out of its ground zone on both edges at the middle. */
static void a_gap_narrower_than_the_foot_is_walked_across(amble_mode mode) {
    SWEEP(mesh, 0, 1) SWEEP(gap, 0.44, 0.5, 0.58) SWEEP(heading, 0, 40) SWEEP(rate, 30, 60, 600) {
        set_case("mesh %g, %g m, heading %g, %g Hz", mesh, gap, heading, rate);
        fixture f = open_fixture(rate, NULL);
        f.mesh_blocks = mesh != 0;
        add_block(&f, xyz(-10, -20, -2), xyz(0, 20, 0));
        add_block(&f, xyz(gap, -20, -2), xyz(10, 20, 0));
        const actor who = spawn_settled(&f, mode, xyz(-0.5, 0, 0), NULL);
        walk(who, 4 * cos_deg(heading), 4 * sin_deg(heading));
        EACH_TICK(&f, 0.5) CHECK_EQUAL(state_of(who).ground.state, AMBLE_WALKABLE);
        CHECK_NEAR(feet_of(who).x, 2 * cos_deg(heading) - 0.5, 0.02);
        close_fixture(&f);
    }
}

static void a_step_down_across_a_narrow_gap_keeps_the_ground(amble_mode mode) {
    SWEEP(gap, 0.05, 0.1, 0.2) SWEEP(drop, 0.15, 0.25) SWEEP(speed, 0.5, 1.5, 3) {
        set_case("%g m wide, %g m down, %g m/s", gap, drop, speed);
        fixture f = open_fixture(60, NULL);
        add_block(&f, xyz(-10, -20, -2), xyz(0, 20, 0));
        add_block(&f, xyz(gap, -20, -2), xyz(10, 20, -drop));
        const actor who = spawn_settled(&f, mode, xyz(-0.5, 0, 0), NULL);
        walk(who, speed, 0);
        EACH_TICK(&f, 1.5 / speed) CHECK(is_grounded(who));
        CHECK_NEAR(feet_of(who).z, -drop, TOUCH);
        close_fixture(&f);
    }
}

static void a_step_down_beside_a_wall_that_barely_leans_keeps_the_ground(amble_mode mode) {
    for (int i = 0; i < 60; i++) {
        const double lean = 0.02 + 0.002 * i;
        set_case("%g degrees", lean);
        fixture f = open_on_floor(60, false);
        add_block(&f, xyz(-9, -9, 0), xyz(0, 9, 0.3));
        add_static(&f, box_shape(&f, xyz(20, 1, 6)), xyz(0, RADIUS + 0.51, 0),
                   turn_about(xyz(1, 0, 0), -lean));
        const actor who = spawn_settled(&f, mode, xyz(-1, 0, 0.3), NULL);
        walk(who, 4, 3);
        EACH_TICK(&f, 0.6) CHECK(is_grounded(who));
        CHECK_NEAR(feet_of(who).z, 0, TOUCH);
        close_fixture(&f);
    }
}

static void a_tilted_kerb_is_stepped_down_by_bullets_queries(amble_mode mode) {
    amble_world_def def = amble_default_world_def();
    def.bullet_queries = true;
    fixture f = open_fixture(60, &def);
    const amble_quat tilt = turn_about(xyz(-1, -2, 0), 2.4);
    add_static(&f, box_shape(&f, xyz(60, 60, 1)), turned(tilt, xyz(0, 0, -0.5)), tilt);
    add_static(&f, box_shape(&f, xyz(4, 40, 0.35)), turned(tilt, xyz(-1.2, 0, 0.175)), tilt);
    const actor who = spawn_settled(&f, mode, xyz(0, 0, 0.4), NULL);
    walk(who, 5.7, 4);
    EACH_TICK(&f, 0.6) CHECK(is_grounded(who));
    close_fixture(&f);
}

static void a_step_beside_a_wall_throws_no_unclamped_walker(amble_mode mode) {
    fixture f = open_on_floor(60, false);
    add_block(&f, xyz(0.813, -5, 0), xyz(30, 5, 0.25));
    add_block(&f, xyz(-5, 0.31, 0), xyz(30, 1, 9));
    amble_settings settings = amble_default_settings(1);
    settings.clamp_to_ground = false;
    const actor who = spawn_settled(&f, mode, xyz(0, 0, 0), &settings);
    walk(who, 4, 1);
    EACH_TICK(&f, 1) CHECK_RANGE(feet_of(who).z, 0, 0.25 + TOUCH);
    close_fixture(&f);
}

const test_case step_tests[] = {
    IN_BOTH_MODES(a_step_down_beside_a_wall_that_barely_leans_keeps_the_ground),
    IN_BOTH_MODES(a_step_down_across_a_narrow_gap_keeps_the_ground),
    IN_BOTH_MODES(a_gap_narrower_than_the_foot_is_walked_across),
    IN_BOTH_MODES(step_limit_is_exact_at_any_speed_angle_radius_and_rate),
    IN_BOTH_MODES(step_limit_is_exact_for_any_setting),
    IN_BOTH_MODES(step_limit_is_exact_on_a_box_with_rounded_edges),
    IN_BOTH_MODES(a_rib_of_any_thinness_obeys_the_step_limit),
    IN_BOTH_MODES(ledges_shallower_than_the_least_tread_are_a_wall),
    IN_BOTH_MODES(a_bevelled_kerb_is_measured_at_its_top),
    IN_BOTH_MODES(a_step_needs_a_walkable_top),
    IN_BOTH_MODES(a_step_needs_headroom_and_no_more),
    IN_BOTH_MODES(a_step_at_the_top_of_a_ramp_is_measured_from_the_ramp),
    IN_BOTH_MODES(stairs_are_walked_up_and_down_at_full_pace),
    IN_BOTH_MODES(a_climb_stops_when_the_input_does),
    IN_BOTH_MODES(step_limit_holds_through_bullets_queries),
    IN_BOTH_MODES(a_ledge_just_above_a_floor_is_walked_off),
    IN_BOTH_MODES_FOR(THE_CAPSULE, a_step_half_climbed_is_no_way_up_the_block_beside_it),
    IN_BOTH_MODES(a_steep_face_is_no_step_where_its_top_has_risen),
    IN_BOTH_MODES(a_rail_that_the_foot_comes_down_on_is_no_wall),
    IN_BOTH_MODES(a_tilted_kerb_is_stepped_down_by_bullets_queries),
    IN_BOTH_MODES(a_step_beside_a_wall_throws_no_unclamped_walker),
    END_OF_TESTS,
};
