/* A 2.5D platformer, with some of the included moves. */
#include "yard.h"

#include <amble/moves/mantle.h>
#include <amble/moves/wall_jump.h>

int main(void) {
    open_yard();
    check(amble_character_set_plane_normal(world, player, &(amble_vec3){0, 1, 0}));

    AMBLE_SIZED(amble_wall_jump_def, wall_jump);
    check(amble_wall_jump_def_init(&wall_jump, 1));
    check(amble_wall_jump_add(world, player, &wall_jump));

    AMBLE_SIZED(amble_mantle_def, mantle);
    check(amble_mantle_def_init(&mantle, 1));
    mantle.height = 1;
    check(amble_mantle_add(world, player, &mantle));

    check(amble_character_move(world, player, (amble_vec3){4, 1, 0}));
    run(60);
    check(amble_character_jump_to_height(world, player, 0.7));
    run(90);
    const amble_vec3 feet = state_of_player().position;
    return close_yard("Height after the climb", feet.y == 0 ? feet.z : -1, 1.49, 1.51);
}
