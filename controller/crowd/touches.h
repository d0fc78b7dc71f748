/* Two characters touch if they end the tick together, which neither's own move can tell. */
#ifndef AMBLE_CROWD_TOUCHES_H
#define AMBLE_CROWD_TOUCHES_H

#include "controller/crowd/crowd.h"

/* Takes another character off the list of what this one touches. Returns whether it was on it. */
bool amb_drop_touch(amb_character *character, amble_character_id other);

/* Once all have moved: corrects the touches that each took from its separation planes. */
void amb_correct_touches(amb_crowd *crowd);

/* Before that, for two turns of which one was shoved: they may touch with no plane between them. */
void amb_correct_pair(amb_crowd *crowd, size_t first, size_t second);

#endif
