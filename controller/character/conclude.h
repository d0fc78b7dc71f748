/* Makes the outcome of a move the character's state. */
#ifndef AMBLE_CHARACTER_CONCLUDE_H
#define AMBLE_CHARACTER_CONCLUDE_H

#include "controller/character/outcome.h"

void amb_conclude(amb_character *character, const amb_outcome *outcome);

/* The same for a further move in the tick, which takes no time and gives no speed. */
void amb_conclude_shove(amb_character *character, const amb_outcome *outcome);

/* What the mover touches, and then the loose bodies that are only `near`. */
void amb_list_touches(const amb_mover *mover, amb_cache *cache, const amb_contacts *near);

#endif
