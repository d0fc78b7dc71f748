#include "controller/character/detour.h"

/* A detour is walked at this share of the speed. */
static const double detour_share = 0.5;
/* However slow the walker, it is used up at this many radii a second, or input would be ignored for long. */
static const double slowest_radii_per_second = 1.25;

void amb_take_detour(amb_character *character) {
    amb_saved *saved = &character->saved;
    amb_detour *detour = &saved->detour;
    /* Not the steered speed: with limited acceleration, a walker that is held up has next to none. */
    const double speed = length(saved->motion.wanted_velocity);
    if (speed == 0 || detour->distance_left <= 0 || !amb_is_grounded(&saved->motion) ||
        !character->config.settings.gives_way) {
        detour->urgency = saved->blocker_count = 0;
        return;
    }
    const double seconds = character->tick.seconds, distance = lesser(speed * seconds, detour->distance_left);
    const double least = slowest_radii_per_second * character->config.settings.radius * seconds;
    detour->distance_left = greater(detour->distance_left - greater(distance, least), 0);
    character->tick.plan.steered = scale(detour->direction, detour_share * distance / seconds);
    saved->motion.own_velocity = AMB_ZERO;
}
