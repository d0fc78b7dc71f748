/* A movement mode of one's own. */
#include "yard.h"

#include <amble/vector.h>

typedef struct jetpack {
    double fuel; /* in seconds */
} jetpack;

static bool has_fuel(const amble_tick *tick, amble_vec3 asked) {
    (void)asked;
    const jetpack *pack = tick->state;
    return pack->fuel > 0;
}

/* Returns the mean velocity over the tick, which keeps the path the same at any tick rate. */
static amble_vec3 thrust(const amble_tick *tick, amble_vec3 wanted, amble_vec3 *velocity) {
    const double *climb_speed = tick->parameters;
    jetpack *pack = tick->state;
    pack->fuel -= tick->seconds;
    return amble_approach(velocity, amble_along(wanted, tick->character->up, *climb_speed), 20,
                          tick->seconds);
}

static void keep_falling_speed(const amble_tick *tick, amble_velocity_parts *velocity) {
    (void)tick;
    velocity->own = amble_add(velocity->own, velocity->fall);
}

static const amble_movement flying_by_jetpack = {
    .size = sizeof(amble_movement),
    .name = "jetpack",
    .state_size = sizeof(jetpack),
    .locomotion = AMBLE_FLYING,
    .applies = has_fuel,
    .enter = keep_falling_speed,
    .steer = thrust,
};

int main(void) {
    open_yard();
    const double climb_speed = 4;
    check(amble_character_add_movement(world, player, &flying_by_jetpack, &climb_speed, sizeof climb_speed));
    check(
        amble_character_set_movement_state(world, player, "jetpack", &(jetpack){.fuel = 2}, sizeof(jetpack)));
    run(60);
    return close_yard("Height after 1 s", state_of_player().position.z, 3.59, 3.61);
}
