/* The game keeps the velocity to itself, and leaves gravity and collisions to Amble. */
#include "yard.h"

#include <amble/vector.h>

static void skate(amble_vec3 push, double seconds) {
    const amble_state state = state_of_player();
    amble_vec3 velocity = amble_sub(state.velocity, state.base_velocity);
    if (state.ground.state == AMBLE_WALKABLE)
        velocity = amble_along(amble_scale(velocity, exp(-2 * seconds)), push, seconds);
    check(amble_character_set_velocity(world, player, amble_add(velocity, state.base_velocity)));
}

int main(void) {
    open_yard();
    for (int tick = 0; tick < 240; tick++) {
        skate((amble_vec3){0, 10, 0}, 1.0 / 60);
        run(1);
    }
    return close_yard("Speed after 4 s", state_of_player().velocity.y, 4.9, 5.1);
}
