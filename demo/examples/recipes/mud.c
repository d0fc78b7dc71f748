/* A layer that slows walking on tagged ground. */
#include "yard.h"

#include <amble/vector.h>

enum { MUD = 1 };

static bool is_in_mud(const amble_tick *tick, amble_vec3 asked) {
    (void)asked;
    return tick->character->ground.state == AMBLE_WALKABLE && tick->character->ground_tag == MUD;
}

static amble_vec3 halve(const amble_tick *tick, amble_vec3 asked) {
    (void)tick;
    return amble_scale(asked, 0.5);
}

static const amble_movement wading = {
    .size = sizeof(amble_movement), .name = "wading", .layer = true, .applies = is_in_mud, .aim = halve};

int main(void) {
    open_yard();
    amble_surface mud = amble_default_surface();
    mud.tag = MUD;
    check(amble_world_set_surface(world, ground, NULL, &mud));
    check(amble_character_add_movement(world, player, &wading, NULL, 0));
    check(amble_character_move(world, player, (amble_vec3){0, 4, 0}));
    run(60);
    return close_yard("Distance after 1 s", state_of_player().position.y, 1.99, 2.01);
}
