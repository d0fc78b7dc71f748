/* Client-side prediction: when a late input arrives, restore a saved state and replay the ticks since. */
#include "check.h"

#include <amble/sim.h>

enum { TICKS = 60, LATE_TICK = 40 };

typedef struct Input {
    amble_vec3 velocity;
    bool jump;
} Input;

typedef struct Snapshot {
    unsigned char bytes[AMBLE_MAX_BLOB_SIZE];
    size_t size;
} Snapshot;

static Input inputs[TICKS];
static Snapshot snapshots[TICKS]; /* each from just before its tick */

/* Steps this character alone, so the rest of the world stays in the present. Returns where it ends. */
static amble_vec3 play_from(amble_world *world, amble_character_id player, int first_tick) {
    for (int tick = first_tick; tick < TICKS; tick++) {
        Snapshot *snapshot = &snapshots[tick];
        check(amble_character_save(world, player, snapshot->bytes, sizeof snapshot->bytes, &snapshot->size));
        check(amble_character_move(world, player, inputs[tick].velocity));
        if (inputs[tick].jump) check(amble_character_jump(world, player, 5, NULL));
        check(amble_character_step(world, player, 1.0 / 60));
    }
    AMBLE_SIZED(amble_state, state);
    check(amble_character_get_state(world, player, &state));
    return state.position;
}

static amble_vec3 replay_from(amble_world *world, amble_character_id player, int tick) {
    check(amble_character_restore(world, player, snapshots[tick].bytes, snapshots[tick].size));
    return play_from(world, player, tick);
}

int main(void) {
    amble_sim *sim;
    check(amble_sim_create(NULL, &sim));
    amble_shape_def plane = amble_default_shape_def(AMBLE_SHAPE_PLANE);
    amble_body_def ground = amble_default_body_def();
    amble_object ground_id;
    check(amble_sim_create_shape(sim, &plane, &ground.shape));
    check(amble_sim_create_body(sim, &ground, &ground_id));

    amble_world *world = amble_sim_world(sim);
    amble_character_def def = amble_default_character_def();
    amble_character_id player;
    check(amble_character_create(world, &def, &player));

    for (int tick = 0; tick < TICKS; tick++) inputs[tick].velocity = (amble_vec3){3, 0, 0};
    const amble_vec3 predicted = play_from(world, player, 0);

    inputs[LATE_TICK].jump = true;
    const amble_vec3 corrected = replay_from(world, player, LATE_TICK);

    /* A server that knew of the jump all along gets the very same numbers. */
    const amble_vec3 served = replay_from(world, player, 0);
    printf("Height predicted %.3f, corrected %.3f, on the server %.3f\n", predicted.z, corrected.z, served.z);
    check(amble_sim_destroy(sim));
    const bool agree = corrected.x == served.x && corrected.y == served.y && corrected.z == served.z;
    return agree && corrected.z > predicted.z + 1 ? EXIT_SUCCESS : EXIT_FAILURE;
}
