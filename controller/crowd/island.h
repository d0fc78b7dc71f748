/* Finds the islands of characters that a push may pass through in this tick. Nothing about one depends on
 * ids, or on the characters outside it. */
#ifndef AMBLE_CROWD_ISLAND_H
#define AMBLE_CROWD_ISLAND_H

#include "controller/crowd/crowd.h"

/* An island's first particle stands for all that is not a character, and has no member. */
enum { AMB_SCENERY = 0, AMB_FIRST_MEMBER = 1 };

/* The part of a vector along which a push can move the character. */
static inline vec amb_pushable_part(const amb_character *character, vec v) {
    const amb_motion *motion = &character->saved.motion;
    return amb_within_plane(character, amb_mode_of(motion)->on_foot ? flatten(v, motion->up) : v);
}

/* Once the neighbours are indexed: fills the crowd's `pushing` with each island in turn, and calls `visit`.
 * Returns false for want of memory. */
bool amb_visit_islands(amb_crowd *crowd, void (*visit)(amb_crowd *crowd));

void amb_free_pushing(amb_pushing *pushing, amb_memory *memory);

#endif
