/* What the calls that change a character have in common. */
#ifndef AMBLE_CHANGE_H
#define AMBLE_CHANGE_H

#include "controller/character/stages.h"

/* Takes in what the host has done to the body since the last tick, so that writing it loses nothing. */
static inline void amb_begin_change(amble_world *world, amb_character *character) {
    amb_read_body(world, character);
    amb_wake(character);
}

static inline amble_result amb_end_change(amble_world *world, const amb_character *character) {
    amb_write_body(world, character);
    return amb_ok();
}

#endif
