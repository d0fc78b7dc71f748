/* Triggers, water and ladders. */
#ifndef AMBLE_CHARACTER_VOLUMES_H
#define AMBLE_CHARACTER_VOLUMES_H

#include "controller/character/outcome.h"

/* Takes a walker that has gone over an edge back to it, if there is a ladder. At speed it would miss that. */
void amb_catch_ladder(amb_outcome *outcome);

/* Fills in the outcome's medium and triggers, and the base that the medium is. */
void amb_sense_volumes(const amb_character *character, amb_outcome *outcome);

#endif
