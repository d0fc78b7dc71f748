/* Makes the outcome of a move the character's state. */
#ifndef AMBLE_CHARACTER_CONCLUDE_H
#define AMBLE_CHARACTER_CONCLUDE_H

#include "controller/character/outcome.h"

void amb_conclude(amb_character *character, const amb_outcome *outcome);

#endif
