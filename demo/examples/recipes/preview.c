/* Shows where a jump would land before it is made, and keeps a camera out of walls. */
#include "yard.h"

#include <amble/vector.h>

static amble_forecast preview_jump(amble_vec3 run_up, amble_vec3 *arc, size_t capacity) {
    AMBLE_SIZED(amble_simulation, jump);
    jump.seconds = 2;
    jump.move = &run_up;
    jump.jump_speed = 7;
    jump.stop_on_landing = true;
    AMBLE_SIZED(amble_forecast, forecast);
    check(amble_character_simulate(world, player, &jump, arc, capacity, &forecast));
    return forecast;
}

static amble_vec3 place_camera(amble_vec3 eye, amble_vec3 boom) {
    AMBLE_SIZED(amble_contact, hit);
    const bool blocked = amble_character_ray(world, player, eye, boom, &hit).code == AMBLE_OK;
    return blocked ? amble_along(hit.point, hit.normal, 0.2) : amble_add(eye, boom);
}

int main(void) {
    open_yard();
    amble_vec3 arc[120];
    const amble_forecast forecast = preview_jump((amble_vec3){5, 0, 0}, arc, 120);
    if (forecast.landing_object != ledge ||
        place_camera((amble_vec3){0, 0, 1}, (amble_vec3){6, 0, 0}).x > 3.81)
        return EXIT_FAILURE;
    return close_yard("The jump lands at x", arc[forecast.ticks - 1].x, 5.8, 5.95);
}
