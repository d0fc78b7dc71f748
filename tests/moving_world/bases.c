/* Only relative motion matters: cabins, held bases, parents and platforms that stop. */
#include "tests/support/fixture.h"

enum { cabin_parts = 7 };

/* A closed room 6 m square with a step in it, of separate bodies. Returns its floor, whose top is at z = 0.
 */
static amble_object add_cabin(const fixture *f, amble_vec3 velocity) {
    static const amble_vec3 parts[cabin_parts][2] = {
        {{0, 0, -0.1}, {7, 7, 0.2}},  {{0, 0, 2.4}, {7, 7, 0.2}},  {{3.05, 0, 1}, {0.1, 7, 3}},
        {{-3.05, 0, 1}, {0.1, 7, 3}}, {{0, 3.05, 1}, {7, 0.1, 3}}, {{0, -3.05, 1}, {7, 0.1, 3}},
        {{2, 0, 0.15}, {1, 6, 0.3}}};
    amble_object floor = 0;
    for (int i = cabin_parts; i-- > 0;) floor = add_mover(f, parts[i][0], parts[i][1], velocity);
    return floor;
}

static amble_vec3 place_on(const fixture *f, amble_object body, actor who) {
    const amble_body_state state = body_state(f, body);
    const amble_quat back = {-state.rotation.x, -state.rotation.y, -state.rotation.z, state.rotation.w};
    return turned(back, minus(feet_of(who), state.position));
}

static void a_cabin_that_moves_steadily_is_walked_as_one_at_rest(amble_mode mode) {
    SWEEP(rate, 30, 120) SWEEP(seed, 1, 2, 3, 4, 5, 6) {
        set_case("%g Hz, seed %g", rate, seed);
        uint64_t random = (uint64_t)seed;
        const amble_vec3 velocity = random_vec(&random, 20);
        fixture f[2] = {open_fixture(rate, NULL), open_fixture(rate, NULL)};
        const amble_object floors[2] = {add_cabin(&f[0], xyz(0, 0, 0)), add_cabin(&f[1], velocity)};
        actor who[2];
        for (int i = 0; i < 2; i++) {
            who[i] = spawn(f[i].world, mode, xyz(0, 0, 0), NULL);
            run_tick(&f[i]);
            CHECK_OK(amble_character_set_base(f[i].world, who[i].id, floors[i]));
            CHECK_OK(amble_character_teleport(f[i].world, who[i].id,
                                              plus(body_state(&f[i], floors[i]).position, xyz(0, 0, 0.3))));
            CHECK_OK(amble_character_reset(f[i].world, who[i].id));
            run_for(&f[i], 0.5);
            CHECK_OK(amble_character_set_base(f[i].world, who[i].id, 0));
        }
        for (int errand = 0; errand < 6; errand++) {
            const amble_vec3 move = random_vec(&random, 5);
            for (int i = 0; i < 2; i++) {
                walk(who[i], move.x, move.y);
                if (errand % 2) queue_jump(who[i], 5);
            }
            EACH_TICK(&f[0], 0.7) {
                run_tick(&f[1]);
                CHECK_VEC(place_on(&f[1], floors[1], who[1]), place_on(&f[0], floors[0], who[0]), 0.01);
            }
        }
        for (int i = 0; i < 2; i++) close_fixture(&f[i]);
    }
}

static void a_hop_in_a_fast_rigid_vehicle_stays_inside(amble_mode mode) {
    SWEEP(direction, -1, 1) {
        fixture f = open_fixture(60, NULL);
        const amble_shape_id wall = box_shape(&f, xyz(0.1, 4, 3));
        const amble_shape_child parts[] = {{box_shape(&f, xyz(6, 4, 0.2)), {0, 0, -0.1}, no_turn()},
                                           {wall, {3.05, 0, 1.5}, no_turn()},
                                           {wall, {-3.05, 0, 1.5}, no_turn()}};
        amble_shape_def shape = amble_default_shape_def(AMBLE_SHAPE_COMPOUND);
        shape.children = parts;
        shape.child_count = COUNT_OF(parts);
        amble_body_def def = body_def(AMBLE_BODY_DYNAMIC, make_shape(&f, &shape), xyz(0, 0, 0));
        def.mass = 1e7;
        def.velocity = xyz(30, 0, 0);
        const amble_object vehicle = add_body(&f, &def);
        CHECK_OK(amble_sim_set_body_gravity(f.sim, vehicle, &(amble_vec3){0, 0, 0}));
        actor who = spawn_settled(&f, mode, xyz(0.5, 0, 0), NULL);
        walk(who, 4 * direction, 0);
        run_for(&f, 1);
        queue_jump(who, 4);
        EACH_TICK(&f, 1.5) CHECK_NEAR(place_on(&f, vehicle, who).x, direction * (3 - nose()), TOUCH);
        CHECK(is_grounded(who));
        close_fixture(&f);
    }
}

/* A deck with its top at `level`, and a block of half a metre on it from x = 2. Nothing moves or turns it. */
static amble_object add_gliding_vehicle(const fixture *f, double level, double roll_degrees) {
    const amble_shape_child parts[] = {{box_shape(f, xyz(8, 8, 0.2)), {0, 0, -0.1}, no_turn()},
                                       {box_shape(f, xyz(1, 8, 0.5)), {2.5, 0, 0.25}, no_turn()}};
    amble_shape_def shape = amble_default_shape_def(AMBLE_SHAPE_COMPOUND);
    shape.children = parts;
    shape.child_count = COUNT_OF(parts);
    amble_body_def def = body_def(AMBLE_BODY_DYNAMIC, make_shape(f, &shape), xyz(0, 0, level));
    def.mass = 1e7;
    def.velocity = xyz(0, 5, 0);
    def.rotation = turn_about(xyz(0, 1, 0), roll_degrees);
    def.group = 64;
    const amble_object vehicle = add_body(f, &def);
    CHECK_OK(amble_sim_set_body_gravity(f->sim, vehicle, &(amble_vec3){0, 0, 0}));
    return vehicle;
}

static void a_wall_in_a_rigid_vehicle_is_slid_along_at_full_pace(amble_mode mode) {
    SWEEP(roll, -0.2, 0, 0.2) {
        set_case("rolled by %g degrees", roll);
        fixture f = open_fixture(30, NULL);
        const amble_object vehicle = add_gliding_vehicle(&f, 0, roll);
        actor who = spawn_settled(&f, mode, xyz(1.5, 0, 0), NULL);
        const double start = place_on(&f, vehicle, who).y;
        walk(who, 4, 3);
        run_for(&f, 1);
        CHECK_VEC(place_on(&f, vehicle, who), xyz(2 - nose(), start + 3, 0), 0.01);
        close_fixture(&f);
    }
}

static void a_road_that_shows_through_a_vehicles_floor_does_not_take_its_rider(amble_mode mode) {
    fixture f = open_fixture(60, NULL);
    const amble_object vehicle = add_gliding_vehicle(&f, -0.01, 0);
    amble_body_def road = body_def(AMBLE_BODY_STATIC, box_shape(&f, xyz(20, 40, 1)), xyz(0, 24, -0.5));
    road.mask = ~64;
    add_body(&f, &road);
    actor who = spawn_settled(&f, mode, xyz(0, 0, -0.01), NULL);
    const amble_vec3 start = place_on(&f, vehicle, who);
    run_for(&f, 1.5);
    queue_jump(who, 3);
    run_for(&f, 1.5);
    CHECK_VEC(place_on(&f, vehicle, who), start, 0.05);
    close_fixture(&f);
}

static amble_object add_turning_ship(const fixture *f) {
    amble_body_def def = body_def(AMBLE_BODY_KINEMATIC, box_shape(f, xyz(60, 60, 1)), xyz(0, 0, -0.5));
    def.spin = xyz(0, 0, 40);
    return add_body(f, &def);
}

static void a_held_base_holds_through_a_jump_whatever_it_does(amble_mode mode) {
    SWEEP(inherit, 0, 1) SWEEP(rate, 30, 240) {
        set_case("inherit %g, %g Hz", inherit, rate);
        fixture f = open_fixture(rate, NULL);
        const amble_object ship = add_turning_ship(&f);
        amble_settings settings = amble_default_settings(1);
        settings.inherit_momentum = inherit;
        actor who = spawn_settled(&f, mode, xyz(10, 0, 0), &settings);
        CHECK_OK(amble_character_set_base(f.world, who.id, ship));
        const amble_vec3 start = place_on(&f, ship, who);
        queue_jump(who, GRAVITY / 2);
        run_for(&f, 0.2);
        CHECK_OK(amble_sim_set_velocity(f.sim, ship, &(amble_vec3){5, -3, 2}, NULL));
        run_for(&f, 0.3);
        CHECK_VEC(place_on(&f, ship, who), plus(start, xyz(0, 0, GRAVITY / 8)), 1e-3);
        run_for(&f, 0.6);
        CHECK(is_grounded(who));
        CHECK_VEC(place_on(&f, ship, who), start, 5e-3);
        CHECK_VEC(state_of(who).facing, turned(body_state(&f, ship).rotation, xyz(1, 0, 0)), 0.03);
        close_fixture(&f);
    }
}

static void a_held_base_is_saved_and_restored(amble_mode mode) {
    amble_vec3 ends[3];
    unsigned char blob[AMBLE_MAX_BLOB_SIZE];
    size_t size = 0;
    for (int replay = 0; replay < 3; replay++) {
        fixture f = open_fixture(60, NULL);
        if (replay == 2)
            add_mover(&f, xyz(130, 0, 0), xyz(2, 2, 1), xyz(0, 0, 1)); /* takes the ship's rank */
        const amble_object ship = add_turning_ship(&f);
        actor who = spawn_settled(&f, mode, xyz(10, 0, 0), NULL);
        if (!replay) CHECK_OK(amble_character_set_base(f.world, who.id, ship));
        queue_jump(who, 12);
        run_for(&f, 1);
        CHECK_OK(replay ? amble_character_restore(f.world, who.id, blob, size)
                        : amble_character_save(f.world, who.id, blob, sizeof blob, &size));
        run_for(&f, 2);
        ends[replay] = feet_of(who);
        close_fixture(&f);
    }
    CHECK_VEC(ends[1], ends[0], 0);
    CHECK_VEC(ends[2], ends[0], 0);
}

static void a_base_that_is_let_go_or_removed_leaves_its_velocity(amble_mode mode) {
    SWEEP(removed, 0, 1) {
        fixture f = open_fixture(60, NULL);
        const amble_object ship = add_mover(&f, xyz(0, 0, -0.5), xyz(9, 9, 1), xyz(6, 0, 0));
        actor who = spawn_settled(&f, mode, xyz(0, 0, 0), NULL);
        CHECK_REFUSED(amble_character_set_base(f.world, who.id, ship + 16), AMBLE_NOT_FOUND,
                      "not in the world");
        CHECK_REFUSED(amble_character_set_base(f.world, who.id, state_of(who).body), AMBLE_INVALID_ARGUMENT,
                      "character");
        CHECK_OK(amble_character_set_base(f.world, who.id, ship));
        queue_jump(who, 9);
        run_for(&f, 0.5);
        const double x = feet_of(who).x;
        CHECK_OK(removed ? amble_sim_destroy_body(f.sim, ship)
                         : amble_character_set_base(f.world, who.id, 0));
        if (!removed) CHECK_OK(amble_sim_set_velocity(f.sim, ship, &(amble_vec3){0, 0, 0}, NULL));
        run_for(&f, 0.5);
        CHECK_NEAR(feet_of(who).x - x, 3, 1e-3);
        close_fixture(&f);
    }
}

static void a_parent_velocity_does_not_count_twice_on_its_own_deck(amble_mode mode) {
    fixture f = open_fixture(60, NULL);
    const amble_object deck = add_mover(&f, xyz(0, 0, -0.5), xyz(9, 9, 1), xyz(8, 0, 0));
    actor who = spawn_settled(&f, mode, xyz(0, 0, 0), NULL);
    CHECK_OK(amble_character_set_parent_velocity(f.world, who.id, xyz(8, 0, 0)));
    const double start = place_on(&f, deck, who).x;
    run_for(&f, 0.5);
    queue_jump(who, 4);
    EACH_TICK(&f, 1.5) {
        CHECK_NEAR(place_on(&f, deck, who).x, start, 1e-3);
        CHECK_NEAR(state_of(who).velocity.x, 8, 1e-2);
    }
    close_fixture(&f);
}

static void a_parent_velocity_adds_to_a_base_that_is_not_its_deck(amble_mode mode) {
    SWEEP(loose, 0, 1) {
        set_case("loose %g", loose);
        fixture f = open_on_floor(60, false);
        if (loose) add_crate(&f, xyz(0, 0, 0.15), xyz(60, 6, 0.3), 500);
        if (!loose) add_mover(&f, xyz(0, 0, 0.15), xyz(60, 6, 0.3), xyz(0, 0, 0.01));
        actor who = spawn_settled(&f, mode, xyz(0, 0, 0.3), NULL);
        CHECK_OK(amble_character_set_parent_velocity(f.world, who.id, xyz(5, 0, 0)));
        run_for(&f, 1);
        CHECK_NEAR(feet_of(who).x, 5, 0.02);
        close_fixture(&f);
    }
}

static void add_water(const fixture *f, amble_object volume, double buoyancy) {
    amble_surface water = amble_default_surface();
    water.medium = AMBLE_WATER;
    water.buoyancy = buoyancy;
    CHECK_OK(amble_world_set_surface(f->world, volume, NULL, &water));
}

static void a_held_base_does_not_tow_one_who_falls_overboard(amble_mode mode) {
    fixture f = open_fixture(60, NULL);
    add_water(&f, add_block(&f, xyz(-99, -99, -20), xyz(99, 99, 0)), 1.3);
    const amble_object ship = add_mover(&f, xyz(0, 0, 1), xyz(9, 4, 1), xyz(8, 0, 0));
    actor who = spawn(f.world, mode, xyz(0, 3, 1), NULL);
    CHECK_OK(amble_character_set_base(f.world, who.id, ship));
    run_for(&f, 5);
    CHECK(state_of(who).locomotion == AMBLE_SWIMMING);
    CHECK_NEAR(state_of(who).velocity.x, 0, 0.05);
    close_fixture(&f);
}

static void one_who_sinks_in_rising_water_lands(amble_mode mode) {
    SWEEP(rise, 0.5, 0.9, 1, 1.1) {
        set_case("%g m/s", rise);
        fixture f = open_on_floor(60, false);
        add_water(&f, add_mover(&f, xyz(0, 0, 0), xyz(50, 50, 20), xyz(0, 0, rise)), 0.5);
        actor who = spawn_settled(&f, mode, xyz(0, 0, 0), NULL);
        queue_jump(who, 3);
        run_for(&f, 4);
        CHECK(is_grounded(who));
        close_fixture(&f);
    }
}

static void a_platform_that_stops_dead_throws_a_rider_whose_grip_is_limited(amble_mode mode) {
    SWEEP(grip, 20, 100, AMBLE_UNLIMITED) SWEEP(lift, 0, 1) SWEEP(rate, 30, 240) {
        set_case("grip %g, lift %g, %g Hz", grip, lift, rate);
        fixture f = open_fixture(rate, NULL);
        const amble_object deck = add_mover(&f, xyz(0, 0, -0.5), xyz(20, 9, 1), xyz(0, 0, 0));
        amble_settings settings = amble_default_settings(1);
        settings.platform_grip = grip;
        actor who = spawn_settled(&f, mode, xyz(0, 0, 0), &settings);
        for (int tick = 1; tick <= rate; tick++) {
            const double speed = 6 * tick / rate;
            CHECK_OK(
                amble_sim_set_velocity(f.sim, deck, &(amble_vec3){lift ? 0 : speed, 0, lift * speed}, NULL));
            run_tick(&f);
        }
        CHECK_VEC(place_on(&f, deck, who), xyz(0, 0, 0.5), TOUCH);
        CHECK_OK(amble_sim_set_velocity(f.sim, deck, &(amble_vec3){0, 0, 0}, NULL));
        double furthest = 0;
        EACH_TICK(&f, 2) furthest = fmax(furthest, apart(place_on(&f, deck, who), xyz(0, 0, 0.5)));
        const double speed = grip < AMBLE_UNLIMITED ? 6 : 0;
        CHECK_NEAR(furthest, speed * speed / (2 * (lift ? GRAVITY : settings.knockback_fade)), 0.01);
        close_fixture(&f);
    }
}

static void a_swimmer_stays_in_a_pool_that_moves(amble_mode mode) {
    fixture f = open_fixture(60, NULL);
    const amble_object pool = add_mover(&f, xyz(0, 0, -5), xyz(12, 12, 10), xyz(0, 0, 0));
    add_water(&f, pool, 1.3);
    actor who = spawn_settled(&f, mode, xyz(0, 0, -tallness() / 1.3), NULL);
    const amble_vec3 start = place_on(&f, pool, who);
    CHECK_OK(amble_sim_set_velocity(f.sim, pool, &(amble_vec3){15, 0, 1}, NULL));
    EACH_TICK(&f, 2) CHECK_VEC(place_on(&f, pool, who), start, 0.02);
    close_fixture(&f);
}

const test_case base_tests[] = {
    IN_BOTH_MODES(a_cabin_that_moves_steadily_is_walked_as_one_at_rest),
    IN_BOTH_MODES(a_hop_in_a_fast_rigid_vehicle_stays_inside),
    IN_BOTH_MODES(a_wall_in_a_rigid_vehicle_is_slid_along_at_full_pace),
    IN_BOTH_MODES(a_road_that_shows_through_a_vehicles_floor_does_not_take_its_rider),
    IN_BOTH_MODES(a_held_base_holds_through_a_jump_whatever_it_does),
    IN_BOTH_MODES(a_held_base_is_saved_and_restored),
    IN_BOTH_MODES(a_base_that_is_let_go_or_removed_leaves_its_velocity),
    IN_BOTH_MODES(a_parent_velocity_does_not_count_twice_on_its_own_deck),
    IN_BOTH_MODES(a_platform_that_stops_dead_throws_a_rider_whose_grip_is_limited),
    IN_BOTH_MODES(a_parent_velocity_adds_to_a_base_that_is_not_its_deck),
    IN_BOTH_MODES(a_held_base_does_not_tow_one_who_falls_overboard),
    IN_BOTH_MODES(one_who_sinks_in_rising_water_lands),
    IN_BOTH_MODES(a_swimmer_stays_in_a_pool_that_moves),
    END_OF_TESTS,
};
