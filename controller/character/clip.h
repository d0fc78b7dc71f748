/* What the things that stopped a move do to velocity. */
#ifndef AMBLE_CHARACTER_CLIP_H
#define AMBLE_CHARACTER_CLIP_H

#include "controller/character/outcome.h"

/* Takes from the velocity's parts what the blockers stopped, and notes a hit to the head. */
void amb_clip_velocity(amb_character *character, const amb_outcome *outcome, bool was_sliding);

/* In the world, as it is reported. */
vec amb_real_velocity(const amb_character *character, const amb_outcome *outcome);

#endif
