/* One character's tick. Start reading here, at amb_tick. */
#ifndef AMBLE_CHARACTER_TICK_H
#define AMBLE_CHARACTER_TICK_H

#include "controller/character/outcome.h"

/* Runs a whole tick. Other characters stand still. */
void amb_tick(amb_character *character, double seconds, amb_event_queue *events);

/* Those of its stages that have no file of their own. */

void amb_begin_tick(amb_character *character, double seconds);

/* Whether the stages up to deciding a velocity will call the backend, which only the stepping thread may. */
bool amb_plan_needs_backend(const amb_character *character);

/* Leaves the character as it was. Returns false for want of memory, and the character then stands still. */
bool amb_move_and_sense(amb_character *character, amb_nearby *nearby, amb_outcome *outcome);

/* One attempt at that, on what has been gathered. Returns false where the move needs more. crowd.c runs the
 * same stages. */
bool amb_try_move_and_sense(const amb_character *character, const amb_nearby *nearby, amb_outcome *outcome);

/* After a teleport, a move of no length finds the ground, so that a jump or a walk can start at once. A held
 * base has moved on since then, and must be followed first. */
bool amb_must_find_ground(const amb_character *character);

#endif
