// Adds a character to a Bullet world that you already have.
#include "check.h"
#include "game.hpp"

#include <amble/bullet.hpp>

int main() {
    Game game;

    amble_world *world;
    check(amble::adopt(&game.physics, &world));
    amble_character_def def = amble_default_character_def();
    def.up = {0, 1, 0};
    amble_character_id player;
    check(amble_character_create(world, &def, &player));

    check(amble_character_move(world, player, {4, 0, 0})); // holds until changed
    game.run(60);                                          // stepSimulation moves the character

    AMBLE_SIZED(amble_state, state);
    check(amble_character_get_state(world, player, &state));
    printf("After 1 s the feet are at x = %.2f, y = %.2f\n", state.position.x, state.position.y);

    check(amble_world_destroy(world)); // before the Bullet world goes
    return state.ground.object == amble::object_id(&game.kerb) ? EXIT_SUCCESS : EXIT_FAILURE;
}
