/* Builds a world from C, and walks a character up a flight of stairs. */
#include "check.h"

#include <amble/sim.h>

static void add_box(amble_sim *sim, amble_vec3 centre, amble_vec3 extents) {
    amble_shape_def shape = amble_default_shape_def(AMBLE_SHAPE_BOX);
    shape.extents = extents;
    amble_body_def body = amble_default_body_def();
    body.position = centre;
    amble_object box;
    check(amble_sim_create_shape(sim, &shape, &body.shape));
    check(amble_sim_create_body(sim, &body, &box));
}

int main(void) {
    amble_sim *sim;
    check(amble_sim_create(NULL, &sim));
    for (int step = 0; step <= 5; step++) /* the ground, then five steps of 20 cm */
        add_box(sim, (amble_vec3){9 + step, 0, 0.2 * step - 0.1}, (amble_vec3){20, 4, 0.2});

    amble_world *world = amble_sim_world(sim);
    amble_character_def def = amble_default_character_def();
    def.position = (amble_vec3){-0.5, 0, 0};
    amble_character_id player;
    check(amble_character_create(world, &def, &player));

    check(amble_character_move(world, player, (amble_vec3){4, 0, 0}));
    for (int tick = 0; tick < 180; tick++) check(amble_sim_step(sim, 1.0 / 60, 1));

    AMBLE_SIZED(amble_state, state);
    check(amble_character_get_state(world, player, &state));
    printf("After 3 s the feet are at x = %.2f, z = %.2f\n", state.position.x, state.position.z);
    check(amble_sim_destroy(sim));
    return state.ground.state == AMBLE_WALKABLE && state.position.z > 0.99 ? EXIT_SUCCESS : EXIT_FAILURE;
}
