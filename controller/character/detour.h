/* A short way that a character has been sent, in place of its input. */
#ifndef AMBLE_CHARACTER_DETOUR_H
#define AMBLE_CHARACTER_DETOUR_H

#include "controller/character/character.h"

/* Turns the plan's steered velocity, or ends the detour. */
void amb_take_detour(amb_character *character);

#endif
