/* Leaving the ground. */
#ifndef AMBLE_CHARACTER_JUMP_H
#define AMBLE_CHARACTER_JUMP_H

#include "controller/character/character.h"

/* Carries out a queued jump, or keeps it for as long as the jump buffer allows. */
void amb_try_jump(amb_character *character);

bool amb_can_jump(const amb_character *character);
void amb_leave_ground(amb_character *character);

#endif
