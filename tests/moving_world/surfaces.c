/* Surface properties, by object and by sub-shape. */
#include "tests/support/fixture.h"

static void set_surface(const fixture *f, amble_object object, const amble_surface *surface) {
    CHECK_OK(amble_world_set_surface(f->world, object, NULL, surface));
}

static void a_surfaces_slope_limit_replaces_the_characters(amble_mode mode) {
    SWEEP(degrees, 20, 60, 75) SWEEP(spare, -1, 1) {
        set_case("%g degrees, with %g to spare", degrees, spare);
        fixture f = open_on_floor(60, false);
        amble_surface surface = amble_default_surface();
        surface.slope_limit = degrees + spare;
        set_surface(&f, add_slope(&f, degrees), &surface);
        actor who = spawn_settled(&f, mode, xyz(-1, 0, 0), NULL);
        walk(who, 2, 0);
        EACH_TICK(&f, 2) CHECK(is_grounded(who));
        CHECK_NEAR(feet_of(who).z,
                   spare > 0 ? (3 + toe() + roundness() * tan_deg(degrees / 2)) * sin_deg(degrees) : 0,
                   spare > 0 ? 0.1 : TOUCH);
        walk(who, -2, 0);
        EACH_TICK(&f, 2) CHECK(is_grounded(who));
        close_fixture(&f);
    }
}

static void what_is_not_standable_blocks_but_is_never_ground(amble_mode mode) {
    fixture f = open_on_floor(60, false);
    amble_surface surface = amble_default_surface();
    surface.standable = false;
    set_surface(&f, add_block(&f, xyz(1, -9, 0), xyz(9, 9, 0.35)), &surface);
    actor walker = spawn(f.world, mode, xyz(0, 0, 0), NULL),
          dropped = spawn(f.world, mode, xyz(5, 0, 1), NULL);
    walk(walker, 2, 0);
    run_for(&f, 1);
    CHECK_VEC(feet_of(walker), xyz(1 - nose(), 0, 0), TOUCH);
    amble_state state = state_of(dropped);
    CHECK_VEC(state.position, xyz(5, 0, 0.35), TOUCH);
    CHECK(state.ground.state == AMBLE_STEEP && !state.can_jump);
    close_fixture(&f);
}

static void ice_limits_how_fast_speed_changes(amble_mode mode) {
    SWEEP(slipperiness, 0.5, 0.8) SWEEP(rate, 30, 240) {
        set_case("slipperiness %g, %g Hz", slipperiness, rate);
        fixture f = open_fixture(rate, NULL);
        amble_surface surface = amble_default_surface();
        surface.slipperiness = slipperiness;
        set_surface(&f, add_floor(&f), &surface);
        actor who = spawn_settled(&f, mode, xyz(0, 0, 0), NULL);
        double skid = 4 * 4 / (2 * 10 * (1 - slipperiness) / slipperiness);
        walk(who, 4, 0);
        run_for(&f, 2);
        CHECK_NEAR(feet_of(who).x, 8 - skid, 0.01);
        walk(who, 0, 0);
        run_for(&f, 2);
        CHECK_NEAR(feet_of(who).x, 8, 0.01);
        close_fixture(&f);
    }
}

static void a_slope_of_pure_ice_pulls(amble_mode mode) {
    fixture f = open_fixture(60, NULL);
    amble_surface surface = amble_default_surface();
    surface.slipperiness = 1;
    set_surface(&f, add_slope(&f, 20), &surface);
    actor who = spawn(f.world, mode, feet_on_slope(20, 0), NULL);
    run_for(&f, 2);
    CHECK_NEAR(apart(feet_of(who), feet_on_slope(20, 0)), 2 * GRAVITY * sin_deg(20), 0.15);
    CHECK(feet_of(who).x < 0);
    close_fixture(&f);
}

static void a_one_way_platform_is_passed_from_below_and_the_side(amble_mode mode) {
    SWEEP(mesh, 0, 1) SWEEP(peak, 0.85, 1.2, 30) {
        set_case("mesh %g, peak %g", mesh, peak);
        fixture f = open_on_floor(60, mesh != 0);
        amble_surface surface = amble_default_surface();
        surface.one_way = xyz(0, 0, 1);
        set_surface(&f, add_block(&f, xyz(1, -9, 0.9), xyz(9, 9, 1)), &surface);
        actor who = spawn_settled(&f, mode, xyz(0, 0, 0), NULL);
        walk(who, 3, 0);
        run_for(&f, 1);
        CHECK_VEC(feet_of(who), xyz(3, 0, 0), TOUCH);
        walk(who, 0, 0);
        CHECK_OK(amble_character_jump_to_height(f.world, who.id, peak));
        run_for(&f, 2 * sqrt(2 * peak / GRAVITY) + 0.5);
        CHECK_VEC(feet_of(who), xyz(3, 0, peak > 1 ? 1 : 0), TOUCH);
        CHECK(is_grounded(who) && !state_of(who).crushed);
        close_fixture(&f);
    }
}

static void set_belt(const fixture *f, amble_object object, amble_sub_shape where, double speed) {
    amble_surface surface = amble_default_surface();
    surface.velocity = xyz(0, speed, 0);
    CHECK_OK(amble_world_set_surface(f->world, object, &where, &surface));
}

static double belt_speed_at(const fixture *f, actor who, double x) {
    CHECK_OK(amble_character_teleport(f->world, who.id, xyz(x, 0, 0)));
    run_for(f, 0.05);
    return state_of(who).velocity.y;
}

static void the_most_specific_surface_wins(amble_mode mode) {
    fixture f = open_fixture(60, NULL);
    const amble_vec3 square[] = {{0, -2, 0}, {4, -2, 0}, {4, 2, 0}, {0, 2, 0}};
    const amble_shape_child children[] = {
        {box_shape(&f, xyz(4, 4, 1)), xyz(-2, 0, -0.5), no_turn()},
        {mesh_shape(&f, square, 4, (const uint32_t[]){0, 1, 2, 0, 2, 3}, 2), xyz(0, 0, 0), no_turn()}};
    amble_shape_def def = amble_default_shape_def(AMBLE_SHAPE_COMPOUND);
    def.children = children;
    def.child_count = COUNT_OF(children);
    amble_object floor = add_static(&f, make_shape(&f, &def), xyz(0, 0, 0), no_turn());
    const amble_sub_shape triangle = {1, 0, 0};
    set_belt(&f, floor, triangle, 3);
    set_belt(&f, floor, (amble_sub_shape){-1, -1, -1}, 1);
    set_belt(&f, floor, (amble_sub_shape){1, -1, -1}, 2);
    actor who = spawn(f.world, mode, xyz(0, 0, 0), NULL);
    CHECK_NEAR(belt_speed_at(&f, who, -1), 1, 1e-3);
    CHECK_NEAR(belt_speed_at(&f, who, 1), 2, 1e-3);
    CHECK_NEAR(belt_speed_at(&f, who, 3), 3, 1e-3);
    CHECK_OK(amble_world_set_surface(f.world, floor, &triangle, NULL));
    CHECK_NEAR(belt_speed_at(&f, who, 3), 2, 1e-3);
    CHECK_OK(amble_world_forget_object(f.world, floor));
    CHECK_NEAR(belt_speed_at(&f, who, 3), 0, 1e-3);
    close_fixture(&f);
}

static void a_one_way_lift_passes_going_down_and_carries_going_up(amble_mode mode) {
    SWEEP(speed, 1, 6) {
        set_case("%g m/s", speed);
        fixture f = open_on_floor(60, false);
        amble_surface surface = amble_default_surface();
        surface.one_way = xyz(0, 0, 1);
        amble_object lift = add_mover(&f, xyz(0, 0, 2.4), xyz(4, 4, 0.2), xyz(0, 0, -speed));
        set_surface(&f, lift, &surface);
        actor who = spawn(f.world, mode, xyz(0, 0, 0), NULL);
        EACH_TICK(&f, 3 / speed) {
            CHECK_VEC(feet_of(who), xyz(0, 0, 0), TOUCH);
            CHECK(!state_of(who).crushed);
        }
        CHECK_OK(amble_sim_set_velocity(f.sim, lift, &(amble_vec3){0, 0, speed}, NULL));
        run_for(&f, 3 / speed);
        CHECK_VEC(feet_of(who), xyz(0, 0, 2.5), TOUCH);
        close_fixture(&f);
    }
}

static void a_one_way_pillar_works_at_any_angle(amble_mode mode) {
    SWEEP(round, 0, 1) SWEEP(degrees, 0, 20, 45, 70) SWEEP(speed, 0.2, 2, 9) SWEEP(offset, 0, 0.3) {
        set_case("round %g, turned %g degrees, %g m/s, offset %g", round, degrees, speed, offset);
        fixture f = open_on_floor(60, false);
        amble_surface surface = amble_default_surface();
        surface.one_way = xyz(cos_deg(degrees), -sin_deg(degrees), 0); /* +x in the world */
        amble_shape_id shape =
            round != 0 ? round_shape(&f, AMBLE_SHAPE_CYLINDER, 0.5, 3) : box_shape(&f, xyz(1, 1, 3));
        set_surface(&f, add_static(&f, shape, xyz(0, 0, 1.5), turn_about(xyz(0, 0, 1), degrees)), &surface);
        actor who = spawn_settled(&f, mode, xyz(-1.5, offset, 0), NULL);
        walk(who, speed, 0);
        run_for(&f, 3 / speed);
        CHECK_VEC(feet_of(who), xyz(1.5, offset, 0), 0.1);
        walk(who, -speed, 0);
        EACH_TICK(&f, 3 / speed) CHECK_RANGE(hypot(feet_of(who).x, feet_of(who).y), 0.5 + RADIUS - 0.01, 9);
        close_fixture(&f);
    }
}

/* Its contact turns, on the way through, from one that lets it pass to one that blocks. */
static void a_one_way_ball_never_holds_what_is_inside_it(amble_mode mode) {
    SWEEP(offset, 0.3, 0.35, 0.4, 0.45, 0.5) SWEEP(jump, 2.5, 3, 3.5) SWEEP(speed, 2, 3.3) {
        set_case("offset %g, a jump of %g m/s at %g m/s", offset, jump, speed);
        fixture f = open_on_floor(60, false);
        amble_surface surface = amble_default_surface();
        surface.one_way = xyz(0, 0, 1);
        set_surface(&f,
                    add_static(&f, round_shape(&f, AMBLE_SHAPE_SPHERE, 0.2, 0), xyz(0, 0, 0.48), no_turn()),
                    &surface);
        amble_settings settings = amble_default_settings(1);
        settings.radius = 0.5;
        settings.step_height = 0.15;
        actor who = spawn_settled(&f, mode, xyz(-0.37, offset, 0), &settings);
        walk(who, speed, 0);
        queue_jump(who, jump);
        amble_vec3 last = feet_of(who);
        EACH_TICK(&f, 1) {
            CHECK_RANGE(apart(feet_of(who), last), TOUCH, INFINITY);
            last = feet_of(who);
        }
        CHECK_NEAR(feet_of(who).z, 0, TOUCH);
        close_fixture(&f);
    }
}

static void a_tilted_one_way_slab_never_stalls_a_walker_inside_it(amble_mode mode) {
    SWEEP(tilt, 20, 40, 55)
    SWEEP(level, 0.05, 0.15, 0.3) SWEEP(heading, 0, 40, 80, 120, 160, 200, 240, 280, 320) {
        set_case("tilt %g, level %g, heading %g", tilt, level, heading);
        fixture f = open_on_floor(120, false);
        amble_surface surface = amble_default_surface();
        surface.one_way = xyz(0, 0, 1);
        set_surface(&f,
                    add_static(&f, box_shape(&f, xyz(0.4, 0.4, 0.1)), xyz(0, 0, level),
                               turn_about(xyz(0, 1, 0), tilt)),
                    &surface);
        actor who = spawn(f.world, mode, xyz(0.3 * cos_deg(heading), 0.3 * sin_deg(heading), 0), NULL);
        walk(who, 2 * cos_deg(heading), 2 * sin_deg(heading));
        run_for(&f, 1);
        CHECK_RANGE(norm(feet_of(who)), 1.5, 3);
        close_fixture(&f);
    }
}

const test_case surface_tests[] = {
    IN_BOTH_MODES(a_surfaces_slope_limit_replaces_the_characters),
    IN_BOTH_MODES(what_is_not_standable_blocks_but_is_never_ground),
    IN_BOTH_MODES(ice_limits_how_fast_speed_changes),
    IN_BOTH_MODES(a_slope_of_pure_ice_pulls),
    IN_BOTH_MODES(a_one_way_platform_is_passed_from_below_and_the_side),
    IN_BOTH_MODES(the_most_specific_surface_wins),
    IN_BOTH_MODES(a_one_way_lift_passes_going_down_and_carries_going_up),
    IN_BOTH_MODES(a_one_way_pillar_works_at_any_angle),
    IN_BOTH_MODES(a_one_way_ball_never_holds_what_is_inside_it),
    IN_BOTH_MODES(a_tilted_one_way_slab_never_stalls_a_walker_inside_it),
    END_OF_TESTS,
};
