#include "controller/character/detour.h"

/* A detour is walked at this share of the speed. */
static const double detour_share = 0.5;

void amb_take_detour(amb_character *character) {
    amb_detour *detour = &character->saved.detour;
    double speed = length(character->tick.plan.steered);
    detour->distance_left -= speed * character->tick.seconds;
    if (speed == 0 || detour->distance_left < 0 || !amb_is_grounded(&character->saved.motion))
        detour->urgency = 0;
    if (detour->urgency > 0) character->tick.plan.steered = scale(detour->direction, detour_share * speed);
}
