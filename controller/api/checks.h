/* What the public calls have in common. */
#ifndef AMBLE_API_CHECKS_H
#define AMBLE_API_CHECKS_H

#include "controller/character/body.h"
#include "controller/world/world.h"

amble_result amb_find(const amble_world *world, amble_character_id id, amb_character **character);

/* The same, for calls that a callback may not make. */
amble_result amb_find_idle(const amble_world *world, amble_character_id id, amb_character **character);

amble_result amb_check_units(double units_per_metre);
/* Against what the character has been lent, unless that is null. */
amble_result amb_check_settings(const amble_world *world, const amb_lent_shape *lent,
                                const amble_settings *settings);
amble_result amb_check_mode(amble_mode mode, bool can_be_dynamic);
amble_result amb_check_switch(const amb_character *character, amble_mode mode);
amble_result amb_check_not_held(const amb_character *character);

/* Takes in what the host has done to the body since the last tick, so that writing it loses nothing. */
static inline void amb_begin_change(amb_character *character) {
    amb_read_body(character, false);
    amb_mark_changed(character);
}

static inline amble_result amb_end_change(const amb_character *character) {
    amb_write_body(character);
    return amb_ok();
}

#endif
