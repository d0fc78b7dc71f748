/* Triggers, water and ladders. */
#ifndef AMBLE_CHARACTER_VOLUMES_H
#define AMBLE_CHARACTER_VOLUMES_H

#include "controller/character/outcome.h"

/* Fills in the outcome's medium and triggers. */
void amb_sense_volumes(const amb_character *character, amb_outcome *outcome);

#endif
