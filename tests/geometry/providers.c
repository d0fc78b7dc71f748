/* Whole walks, compared between the kernels and between local geometry and Bullet's queries. */
#include "tests/support/fixture.h"

static void add_rough_terrain(const fixture *f) {
    enum { side = 48 };
    double heights[side * side];
    uint64_t seed = 31;
    for (int i = 0; i < side * side; i++) heights[i] = random_in(&seed, -0.15, 0.15) + (i % 53 ? 0 : 1);
    amble_shape_def def = amble_default_shape_def(AMBLE_SHAPE_HEIGHTFIELD);
    def.heights = heights;
    def.columns = def.rows = side;
    def.spacing = 0.4;
    add_static(f, make_shape(f, &def), xyz(0, 0, 0), no_turn());
}

static void portable_kernels_give_the_same_trace(amble_mode mode) {
    fixture worlds[2];
    actor walkers[2];
    for (int i = 0; i < 2; i++) {
        amble_world_def def = amble_default_world_def();
        def.portable_kernels = i;
        worlds[i] = open_fixture(60, &def);
        add_rough_terrain(&worlds[i]);
        walkers[i] = spawn(worlds[i].world, mode, xyz(0, 0, 1.5), NULL);
    }
    CHECK_EQUAL(stats_of(worlds[1].world).vector_kernels, 0);
    double travelled = 0;
    for (int tick = 0; tick < 900; tick++) {
        for (int i = 0; i < 2; i++) {
            walk(walkers[i], 3 * cos_deg(tick), 3 * sin_deg(tick));
            if (tick % 100 == 0) CHECK_OK(amble_character_jump(worlds[i].world, walkers[i].id, 4, NULL));
            run_tick(&worlds[i]);
        }
        amble_state fastest = state_of(walkers[0]), portable = state_of(walkers[1]);
        CHECK_VEC(portable.position, fastest.position, 0);
        CHECK_VEC(portable.velocity, fastest.velocity, 0);
        CHECK_VEC(portable.ground.normal, fastest.ground.normal, 0);
        travelled += norm(fastest.velocity) / 60;
    }
    CHECK_RANGE(travelled, 15, 70);
    for (int i = 0; i < 2; i++) close_fixture(&worlds[i]);
}

static void add_ramp_and_crest(const fixture *f) {
    add_prism(f, (const double[][2]){{1, 0}, {5, 0}, {3, 1}}, 3);
}
static void add_steep_face(const fixture *f) { add_prism(f, (const double[][2]){{1, 0}, {3, 0}, {3, 4}}, 3); }
static void add_wall(const fixture *f) { add_block(f, xyz(2, -20, 0), xyz(3, 20, 3)); }

static void add_stairs(const fixture *f) {
    for (int i = 0; i < 5; i++) add_block(f, xyz(1 + 0.4 * i, -5, 0), xyz(9, 5, 0.2 * (i + 1)));
}

static void add_ball(const fixture *f) {
    add_static(f, round_shape(f, AMBLE_SHAPE_SPHERE, 1, 2), xyz(3, 0, 1), no_turn());
}

static void add_log(const fixture *f) {
    add_static(f, round_shape(f, AMBLE_SHAPE_CAPSULE, 0.15, 8), xyz(2, 0, 0.1), turn_about(xyz(1, 0, 0), 90));
}

static void compare_providers(amble_mode mode, void (*add_obstacle)(const fixture *), bool mesh) {
    const double bullet_error = 0.02;
    fixture worlds[2];
    actor walkers[2];
    for (int i = 0; i < 2; i++) {
        amble_world_def def = amble_default_world_def();
        def.bullet_queries = i;
        worlds[i] = open_fixture(60, &def);
        worlds[i].mesh_blocks = mesh;
        add_block(&worlds[i], xyz(-10, -10, -1), xyz(10, 10, 0));
        add_obstacle(&worlds[i]);
        walkers[i] = spawn_settled(&worlds[i], mode, xyz(0, 0, 0.1), NULL);
        walk(walkers[i], 3, 0.6);
    }
    for (int tick = 0; tick < 120; tick++) {
        for (int i = 0; i < 2; i++) run_tick(&worlds[i]);
        CHECK_VEC(feet_of(walkers[1]), feet_of(walkers[0]), bullet_error * (1 + tick / 60.0));
        CHECK(is_grounded(walkers[0]) && is_grounded(walkers[1]));
    }
    for (int i = 0; i < 2; i++) close_fixture(&worlds[i]);
}

static void local_geometry_agrees_with_bullets_queries(amble_mode mode) {
    void (*const obstacles[])(const fixture *) = {add_ramp_and_crest, add_steep_face, add_wall,
                                                  add_stairs,         add_ball,       add_log};
    for (size_t i = 0; i < COUNT_OF(obstacles); i++) {
        SWEEP(mesh, 0, 1) {
            set_case("obstacle %zu, mesh %g", i, mesh);
            compare_providers(mode, obstacles[i], mesh != 0);
        }
    }
}

const test_case provider_tests[] = {
    IN_BOTH_MODES(portable_kernels_give_the_same_trace),
    IN_BOTH_MODES(local_geometry_agrees_with_bullets_queries),
    END_OF_TESTS,
};
