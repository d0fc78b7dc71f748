/* A character as the host sees it. */
#ifndef AMBLE_CHARACTER_DESCRIBE_H
#define AMBLE_CHARACTER_DESCRIBE_H

#include "controller/character/character.h"

/* With its own motion, or one that it is about to have. */
void amb_describe(const amb_character *character, const amb_motion *motion, amble_state *state);

#endif
