/* Two characters share out the gap between them before either moves, so their order cannot matter. */
#ifndef AMBLE_CROWD_SEPARATION_H
#define AMBLE_CROWD_SEPARATION_H

#include "controller/character/character.h"

/* Gives each a separation plane, and returns true, if they are near enough to need one. */
bool amb_separate_pair(amb_character *a, amb_character *b);

#endif
