/* Chooses the region to copy. It is a guess: a move that asks beyond it is run again on a larger one.
 * Only the stepping thread may gather. For want of memory, the copy is left invalid. */
#ifndef AMBLE_CHARACTER_GATHER_H
#define AMBLE_CHARACTER_GATHER_H

#include "controller/character/character.h"

/* Makes the character's copy hold the planned move. */
void amb_gather_for_plan(amb_character *character);
bool amb_needs_gather(const amb_character *character);

/* Before there is a plan: copies afresh if something nearby has changed. */
void amb_refresh_nearby(amb_character *character);

/* Keeps the environment's `character_bounds` true of a capsule that has moved or changed its size. There is
 * nothing to do for one that is within its copy. */
void amb_update_bounds(const amb_character *character);
bool amb_is_within_copy(const amb_character *character);

/* Readies the character's own copy, or the scratch one, for an attempt at a move or a query. Each after the
 * first gets what the `last` one asked for. Returns false where no more can be had. */
bool amb_gather_for_attempt(amb_character *character, amb_nearby *nearby, int attempt, const amb_probe *last);

/* A mover that stands where the character does, and asks `nearby`. */
void amb_begin_mover(const amb_character *character, const amb_nearby *nearby, amb_mover *mover);

#endif
