/* The world that the recipes share: a floor, a ledge 1.5 m high from x = 4, and one character at the origin.
 */
#ifndef RECIPES_YARD_H
#define RECIPES_YARD_H

#include "../check.h"

#include <amble/sim.h>

static amble_sim *sim;
static amble_world *world;
static amble_character_id player;
static amble_object ground, ledge;

static inline amble_object add_box(amble_vec3 centre, amble_vec3 extents) {
    amble_shape_def shape = amble_default_shape_def(AMBLE_SHAPE_BOX);
    shape.extents = extents;
    amble_body_def body = amble_default_body_def();
    body.position = centre;
    amble_object box;
    check(amble_sim_create_shape(sim, &shape, &body.shape));
    check(amble_sim_create_body(sim, &body, &box));
    return box;
}

static inline amble_state state_of_player(void) {
    AMBLE_SIZED(amble_state, state);
    check(amble_character_get_state(world, player, &state));
    return state;
}

static inline void run(int ticks) {
    for (int tick = 0; tick < ticks; tick++) check(amble_sim_step(sim, 1.0 / 60, 1));
}

static inline void open_yard(void) {
    check(amble_sim_create(NULL, &sim));
    world = amble_sim_world(sim);
    ground = add_box((amble_vec3){0, 0, -0.5}, (amble_vec3){100, 100, 1});
    ledge = add_box((amble_vec3){9, 0, 0.75}, (amble_vec3){10, 10, 1.5});
    const amble_character_def def = amble_default_character_def();
    check(amble_character_create(world, &def, &player));
    run(1);
}

/* Returns the program's exit status. */
static inline int close_yard(const char *what, double value, double low, double high) {
    printf("%s: %.2f\n", what, value);
    check(amble_sim_destroy(sim));
    return value >= low && value <= high ? EXIT_SUCCESS : EXIT_FAILURE;
}

#endif
