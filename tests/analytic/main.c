/* Drives the controller from an engine that is not Bullet. */
#include "tests/analytic/engine.h"
#include "tests/support/checks.h"

#include <math.h>

enum { rate = 60 };
static const engine_box floor_box = {{-50, -50, -1}, {50, 50, 0}, {0, 0, 0}};
static const double skin = 0.002, exact = 2e-4;

static amble_character_id spawn_at(amble_world *world, double x, double z) {
    amble_character_def def = amble_default_character_def();
    def.position = (amble_vec3){x, 0, z};
    amble_character_id id = 0;
    CHECK_OK(amble_character_create(world, &def, &id));
    return id;
}

static amble_state run(amble_world *world, amble_character_id id, double seconds) {
    for (long tick = lround(seconds * rate); tick > 0; tick--) CHECK_OK(amble_world_step(world, 1.0 / rate));
    AMBLE_SIZED(amble_state, state);
    CHECK_OK(amble_character_get_state(world, id, &state));
    return state;
}

static void a_walker_climbs_a_step_and_stops_at_a_wall(void) {
    engine e = {.boxes = {floor_box,
                          {.low = {1, -5, 0}, .high = {9, 5, 0.3}},
                          {.low = {4, -5, 0}, .high = {5, 5, 3}}},
                .box_count = 3};
    amble_world *world = NULL;
    CHECK_OK(engine_open(&e, &world));
    amble_character_id id = spawn_at(world, 0, 0);
    CHECK_OK(amble_character_move(world, id, (amble_vec3){3, 0, 0}));
    const amble_state state = run(world, id, 2);
    CHECK_VEC(state.position, ((amble_vec3){3.7 - skin, 0, 0.3 + skin}), exact);
    CHECK_EQUAL(state.ground.object, 2);
    CHECK_NEAR(e.bodies[0].centre.z, state.position.z + 0.9, exact);
    CHECK_OK(amble_world_destroy(world));
    CHECK(!e.bodies[0].taken);
}

static void a_rider_jumps_and_lands_where_it_stood_on_a_platform(void) {
    engine e = {.boxes = {{{-2, -2, -1}, {2, 2, 0}, {0, 3, 0}}}, .box_count = 1};
    amble_world *world = NULL;
    CHECK_OK(engine_open(&e, &world));
    amble_character_id id = spawn_at(world, 0, 0);
    const double place = run(world, id, 0.5).position.y - e.boxes[0].low.y;
    CHECK_OK(amble_character_jump(world, id, 9.81 / 2, NULL));
    CHECK_NEAR(run(world, id, 0.5).position.z, 9.81 / 8 + skin, exact);
    const amble_state state = run(world, id, 1);
    CHECK_EQUAL(state.ground.state, AMBLE_WALKABLE);
    CHECK_NEAR(state.position.y - e.boxes[0].low.y, place, exact);
    CHECK_OK(amble_world_destroy(world));
}

static void two_walkers_stop_each_other(void) {
    engine e = {.boxes = {floor_box}, .box_count = 1};
    amble_world *world = NULL;
    CHECK_OK(engine_open(&e, &world));
    amble_character_id first = spawn_at(world, -2, 0), second = spawn_at(world, 2, 0);
    CHECK_OK(amble_character_move(world, first, (amble_vec3){2, 0, 0}));
    CHECK_OK(amble_character_move(world, second, (amble_vec3){-2, 0, 0}));
    CHECK_NEAR(run(world, first, 2).position.x, -0.3 - skin / 2, exact);
    CHECK_REFUSED(amble_character_set_mode(world, first, AMBLE_DYNAMIC), AMBLE_UNSUPPORTED, "rigid body");
    CHECK_OK(amble_world_destroy(world));
}

int main(int argc, char **argv) {
    static const test_case tests[] = {ONCE(a_walker_climbs_a_step_and_stops_at_a_wall),
                                      ONCE(a_rider_jumps_and_lands_where_it_stood_on_a_platform),
                                      ONCE(two_walkers_stop_each_other), END_OF_TESTS};
    const test_case *const tables[] = {tests, NULL};
    return run_suite("analytic", tables, argc, argv);
}
