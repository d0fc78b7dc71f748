/* The mover shoves a character out of a loose body's way, and the body must pay for that. The solver cannot
 * see to it where the character is kinematic, or keeps a tick's travel ahead of the body. */
#ifndef AMBLE_CHARACTER_ONCOMING_H
#define AMBLE_CHARACTER_ONCOMING_H

#include "controller/character/character.h"

/* Settles with a body that will reach the character in the next tick. Returns the impulse that goes through
 * the character's feet. */
vec amb_meet_oncoming(amb_character *character, const amb_touch *touch, const amble_surface *surface);

#endif
