/* What a character and loose bodies do to each other outside the engine's solver. */
#ifndef AMBLE_CHARACTER_PUSH_H
#define AMBLE_CHARACTER_PUSH_H

#include "controller/character/character.h"

/* Bears down on loose ground, pushes what it has walked into, and is knocked back by what has hit it.
 * `riders` is how many stand on that ground, with itself. */
void amb_push(amb_character *character, int riders);

/* If not, `amb_push` does nothing. */
static inline bool amb_is_near_loose_body(const amb_character *character) {
    return character->cache.nearby.valid && (character->cache.nearby.flags & AMB_OBJECT_LOOSE);
}

#endif
