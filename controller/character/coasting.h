/* A velocity that the host has set, and that nothing steers. It is kept in the parts that input does not
 * drive, as those slide and push as momentum does: the fall velocity, or else a knock-back that never fades.
 */
#ifndef AMBLE_CHARACTER_COASTING_H
#define AMBLE_CHARACTER_COASTING_H

#include "controller/character/character.h"

void amb_set_velocity(amb_character *character, vec velocity);

/* Gathers whatever has been added to the other parts. */
void amb_coast(amb_motion *motion);

/* Gives the velocity back to the part that is steered. */
void amb_stop_coasting(amb_motion *motion);

#endif
