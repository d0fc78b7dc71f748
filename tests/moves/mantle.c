#include "tests/moves/walls.h"

static const double height = 1.2, speed = 3;

/* A jump that peaks after a whole number of ticks at every rate. */
static const double rise_seconds = 0.3, hop = GRAVITY * 0.3 * 0.3 / 2;

static void hop_at_wall(rig *r, amble_mode mode, double degrees) {
    add_floor(&r->f);
    enter(r, mode, xyz(AT_WALL, 0, 0), NULL);
    give_mantle(r->who);
    walk(r->who, 3 * cos_deg(degrees), 3 * sin_deg(degrees));
    jump(r, GRAVITY * rise_seconds);
}

static bool mantles_within(const rig *r, double seconds) {
    EACH_TICK(&r->f, seconds) if (is_active(r->who, AMBLE_MANTLE)) return true;
    return false;
}

/* With no input, the climb ends with the character standing still on a top of that height. */
static void check_ends_on(const rig *r, double top) {
    walk(r->who, 0, 0);
    EACH_TICK(&r->f, 1.2) CHECK(feet_of(r->who).z < top + 2 * TOUCH);
    CHECK(is_grounded(r->who));
    CHECK_NEAR(feet_of(r->who).z, top, TOUCH);
    CHECK_VEC(state_of(r->who).velocity, xyz(0, 0, 0), EXACT);
}

static void the_limit_is_exact(amble_mode mode) {
    SWEEP(mesh, 0, 1) SWEEP(degrees, 0, 40, 75) SWEEP(excess, -0.002, 0.002) AT_EACH_RATE(r) {
        set_case("%g Hz, mesh %g, %g degrees, %g m over", 1 / r.f.tick, mesh, degrees, excess);
        const double top = SKIN + hop + height + excess;
        r.f.mesh_blocks = mesh != 0;
        add_wall(&r.f, top);
        hop_at_wall(&r, mode, degrees);
        if (CHECK_EQUAL(mantles_within(&r, 0.6), excess < 0) && excess < 0) check_ends_on(&r, top);
    }
}

static void the_climb_goes_up_and_over_at_its_speed(amble_mode mode) {
    AT_EACH_RATE(r) {
        add_wall(&r.f, 1);
        drop(&r, mode, xyz(AT_WALL, 0, 0), NULL);
        give_mantle(r.who);
        walk(r.who, 3, 0);
        run_until_active(&r, AMBLE_MANTLE, true);
        CHECK_EQUAL(state_of(r.who).locomotion, AMBLE_CLIMBING);
        CHECK_VEC(state_of(r.who).velocity, xyz(0, 0, speed), EXACT);
        const double way = 1 - feet_of(r.who).z + RADIUS;
        CHECK_RANGE(run_until_active(&r, AMBLE_MANTLE, false), way / speed,
                    (way + 0.06) / speed + 2 * r.f.tick);
        EACH_TICK(&r.f, 0.3) CHECK_NEAR(feet_of(r.who).z, 1, TOUCH);
        CHECK_VEC(state_of(r.who).velocity, xyz(3, 0, 0), EXACT);
    }
}

static void a_thin_wall_is_a_ledge_and_hides_those_behind_it(amble_mode mode) {
    SWEEP(mesh, 0, 1) SWEEP(thickness, 0.01, 0.1) SWEEP(top, 1.4, 2) AT_EACH_RATE(r) {
        r.f.mesh_blocks = mesh != 0;
        add_block(&r.f, xyz(0, -9, 0), xyz(thickness, 9, top));
        add_block(&r.f, xyz(0, -9, 0), xyz(9, 9, 1.3));
        hop_at_wall(&r, mode, 0);
        if (CHECK_EQUAL(mantles_within(&r, 0.6), top < hop + height) && top < hop + height)
            check_ends_on(&r, top);
    }
}

static void a_window_must_be_as_tall_as_the_character(amble_mode mode) {
    SWEEP(mesh, 0, 1) SWEEP(opening, 1.05, 1.78, 1.82) SWEEP(crouch, 0, 1) AT_EACH_RATE(r) {
        r.f.mesh_blocks = mesh != 0;
        add_wall(&r.f, 1);
        add_block(&r.f, xyz(0, -9, 1 + opening), xyz(4, 9, 9));
        hop_at_wall(&r, mode, 0);
        amble_mantle_def def = mantle_def();
        def.height = 3.5;
        if (mesh != 0) CHECK_OK(amble_mantle_add(WHO(r), &def));
        CHECK_OK(amble_character_crouch(WHO(r), crouch, AMBLE_ANCHOR_FEET));
        const bool fits = opening > (crouch > 0 ? crouch : HEIGHT);
        if (CHECK_EQUAL(mantles_within(&r, 0.6), fits) && fits) check_ends_on(&r, 1);
    }
}

static void the_top_must_be_walkable(amble_mode mode) {
    SWEEP(mesh, 0, 1) SWEEP(degrees, -30, 40, 50) AT_EACH_RATE(r) {
        r.f.mesh_blocks = mesh != 0;
        const double outline[][2] = {{0, -3}, {3, -3}, {3, 1.2 + 3 * tan_deg(degrees)}, {0, 1.2}};
        add_prism(&r.f, outline, COUNT_OF(outline));
        hop_at_wall(&r, mode, 0);
        CHECK_EQUAL(mantles_within(&r, 0.6), degrees < 45);
        walk(r.who, 0, 0);
        run_for(&r.f, 1);
        CHECK(is_grounded(r.who));
        CHECK_EQUAL(feet_of(r.who).x > 0, degrees < 45);
    }
}

static void a_face_may_lean_or_be_bevelled(amble_mode mode) {
    const double outlines[][5][2] = {{{0, 0}, {2, -1}, {3, 0}, {3, 1.4}, {0.5, 1.4}},
                                     {{0, 0}, {3, 0}, {3, 1.4}, {0.15, 1.4}, {0, 1.2}}};
    SWEEP(mesh, 0, 1) SWEEP(shape, 0, 1) AT_EACH_RATE(r) {
        r.f.mesh_blocks = mesh != 0;
        add_prism(&r.f, outlines[(int)shape], 5);
        hop_at_wall(&r, mode, 0);
        if (CHECK(mantles_within(&r, 0.6))) check_ends_on(&r, 1.4);
    }
}

static void a_jump_that_clears_the_ledge_is_left_alone(amble_mode mode) {
    AT_EACH_RATE(r) {
        add_wall(&r.f, 1);
        hop_at_wall(&r, mode, 0);
        jump(&r, 5);
        CHECK(!mantles_within(&r, 1));
        CHECK_NEAR(feet_of(r.who).z, 1, TOUCH);
    }
}

static void a_swimmer_or_a_wader_boards_a_passing_ship(amble_mode mode) {
    SWEEP(bed, -9, -0.8) AT_EACH_RATE(r) {
        const amble_surface water = medium_surface(AMBLE_WATER);
        add_volume(&r.f, xyz(-30, -30, -9), xyz(30, 30, 0), &water);
        add_block(&r.f, xyz(-30, -30, -10), xyz(30, 30, bed));
        const amble_object ship = add_moving_wall(&r.f, 0.3, xyz(0.5, 3, 0));
        drop(&r, mode, xyz(-1, 0, fmax(bed, -1.3)), NULL);
        amble_mantle_def def = mantle_def();
        def.height = 1.8;
        CHECK_OK(amble_mantle_add(WHO(r), &def));
        walk(r.who, 2, 0);
        CHECK(mantles_within(&r, 2));
        walk(r.who, 0, 0);
        run_for(&r.f, 1);
        CHECK_EQUAL(state_of(r.who).ground.object, ship);
        CHECK_NEAR(feet_of(r.who).z, 0.3, TOUCH);
        CHECK_VEC(state_of(r.who).velocity, xyz(0.5, 3, 0), 0.01);
    }
}

static void the_climb_gives_way_to_the_game(amble_mode mode) {
    for (int way = 0; way < 4; way++) AT_EACH_RATE(r) {
            add_wall(&r.f, 1.4);
            hop_at_wall(&r, mode, 0);
            CHECK(mantles_within(&r, 0.6));
            walk(r.who, way == 0 ? -2 : 0, 0);
            if (way == 1) CHECK_OK(amble_character_set_velocity(WHO(r), xyz(-2, 0, 0)));
            if (way == 2) CHECK_OK(amble_character_launch(WHO(r), xyz(-2, 0, 0)));
            if (way == 3) CHECK_OK(amble_character_teleport(WHO(r), xyz(-9, 0, 9)));
            run_for(&r.f, 0.1);
            CHECK_VEC(state_of(r.who).velocity, xyz(way == 3 ? 0 : -2, 0, -0.1 * GRAVITY), EXACT);
        }
}

static void a_climb_ends_beside_a_wall_that_crosses_its_way(amble_mode mode) {
    AT_EACH_RATE(r) {
        add_wall(&r.f, 1.4);
        hop_at_wall(&r, mode, 0);
        CHECK(mantles_within(&r, 0.6));
        /* It comes once the climb has begun, and turns that aside by 60 degrees from x = 0 on. */
        const amble_quat turn = turn_about(xyz(0, 0, 1), 30);
        add_static(&r.f, box_shape(&r.f, xyz(1, 9, 9)), turned(turn, xyz(RADIUS + 0.5 + SKIN, 0, 0)), turn);
        const double way = 1.4 - feet_of(r.who).z + RADIUS + 0.06;
        CHECK_RANGE(run_until_active(&r, AMBLE_MANTLE, false), 0, way / speed + 2 * r.f.tick);
        check_ends_on(&r, 1.4);
    }
}

static void it_gives_up_when_someone_is_in_the_way(amble_mode mode) {
    AT_EACH_RATE(r) {
        amble_settings settings = amble_default_settings(1);
        settings.gives_way = false;
        add_wall(&r.f, 1.4);
        const actor guard = spawn(r.f.world, mode, xyz(RADIUS + 0.02, 0, 1.4), &settings);
        hop_at_wall(&r, mode, 0);
        CHECK(mantles_within(&r, 0.6));
        walk(r.who, 0, 0);
        EACH_TICK(&r.f, 2) CHECK(apart(feet_of(r.who), feet_of(guard)) > 2 * RADIUS - TOUCH);
        CHECK(is_grounded(r.who));
    }
}

static void a_climb_keeps_to_the_plane_of_a_flat_game(amble_mode mode) {
    AT_EACH_RATE(r) {
        const amble_quat turn = turn_about(xyz(0, 0, 1), 40);
        add_static(&r.f, box_shape(&r.f, xyz(6, 9, 2.8)), plus(xyz(0.1, 0, 0), turned(turn, xyz(3, 0, 0))),
                   turn);
        hop_at_wall(&r, mode, 20);
        CHECK_OK(amble_character_set_plane_normal(WHO(r), &(amble_vec3){0, 1, 0}));
        if (CHECK(mantles_within(&r, 0.6))) check_ends_on(&r, 1.4);
        CHECK_NEAR(travel(&r).y, 0, EXACT);
    }
}

static void cue_mantle(actor who, double time, double tick) {
    if (is_due(time, tick, 0)) walk(who, 2, 1);
    if (is_due(time, tick, 0.1)) queue_jump(who, 4);
}

static void a_mantle_obeys_the_laws(amble_mode mode) {
    const block blocks[] = {{{-9, -9, -1}, {9, 9, 0}}, {{0, -9, 0}, {9, 9, 1.7}}};
    const play climb = {blocks, COUNT_OF(blocks), {-0.6, 0, 0}, 1.2, give_mantle, cue_mantle};
    check_same_on_a_ship(&climb, mode, 0.01);
    check_replays(&climb, mode);
}

static void bad_values_are_refused_by_name(void) {
    rig r = {.f = open_fixture(60, NULL)};
    stand(&r, AMBLE_KINEMATIC, NULL);
    CHECK_DEF_REFUSED(r.who, mantle);
    CHECK_FIELD_REFUSED(r.who, mantle, height);
    CHECK_FIELD_REFUSED(r.who, mantle, speed);
    close_fixture(&r.f);
}

int main(int argc, char **argv) {
    const test_case tests[] = {IN_BOTH_MODES(the_limit_is_exact),
                               IN_BOTH_MODES(the_climb_goes_up_and_over_at_its_speed),
                               IN_BOTH_MODES(a_thin_wall_is_a_ledge_and_hides_those_behind_it),
                               IN_BOTH_MODES(a_window_must_be_as_tall_as_the_character),
                               IN_BOTH_MODES(the_top_must_be_walkable),
                               IN_BOTH_MODES(a_face_may_lean_or_be_bevelled),
                               IN_BOTH_MODES(a_jump_that_clears_the_ledge_is_left_alone),
                               IN_BOTH_MODES(a_swimmer_or_a_wader_boards_a_passing_ship),
                               IN_BOTH_MODES(the_climb_gives_way_to_the_game),
                               IN_BOTH_MODES(a_climb_ends_beside_a_wall_that_crosses_its_way),
                               IN_BOTH_MODES(it_gives_up_when_someone_is_in_the_way),
                               IN_BOTH_MODES(a_climb_keeps_to_the_plane_of_a_flat_game),
                               IN_BOTH_MODES(a_mantle_obeys_the_laws),
                               ONCE(bad_values_are_refused_by_name),
                               END_OF_TESTS};
    return run_suite("mantle", (const test_case *const[]){tests, NULL}, argc, argv);
}
