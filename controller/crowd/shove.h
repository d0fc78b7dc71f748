/* Making room, once all have moved. Separation planes bind only what characters do themselves, so one that
 * was spawned, carried or pushed by a wall may have ended up in another. They are then shoved apart, in
 * rounds that each read only the last, so their order cannot matter. */
#ifndef AMBLE_CROWD_SHOVE_H
#define AMBLE_CROWD_SHOVE_H

#include "controller/crowd/crowd.h"

/* Whether anything but its own plan may have moved it in this tick. */
static inline bool amb_may_be_driven(const amb_character *character) {
    return character->cache.surroundings_changed || character->cache.may_overlap ||
           !is_zero(character->tick.plan.carry);
}

/* Before a move is concluded, on any thread: notes whether it has to shove or be shoved. */
void amb_note_need_of_room(amb_crowd *crowd, amb_turn *turn, const amb_mover *mover);

void amb_make_room(amb_crowd *crowd);

#endif
