/* The solver decides a dynamic body's velocity; the controller decides every body's position. */
#ifndef AMBLE_CHARACTER_BODY_H
#define AMBLE_CHARACTER_BODY_H

#include "controller/character/character.h"

/* Takes in what the solver and the host have done to the body. `stepped` says that the engine has just
 * integrated it. */
void amb_read_body(amb_character *character, bool stepped);

/* The same between ticks, where a change of the body's position is known to be no teleport. */
void amb_read_body_velocity(amb_character *character);

void amb_write_body(const amb_character *character);

/* The same on any thread. Returns false, having done nothing, where it takes the stepping thread. */
bool amb_try_write_body(const amb_character *character);

/* Notes a change of velocity from outside, for the next tick to share out. */
void amb_take_impulse(amb_character *character, vec velocity_change);

#endif
