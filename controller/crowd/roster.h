/* Which characters a crowd has, and which of them meet. */
#ifndef AMBLE_CROWD_ROSTER_H
#define AMBLE_CROWD_ROSTER_H

#include "controller/crowd/crowd.h"

enum { AMB_GENERATION_SHIFT = 32 };

static inline uint32_t amb_generation_of(const amb_character *character) {
    return (uint32_t)(character->id >> AMB_GENERATION_SHIFT);
}

/* For a character that has a turn in this tick. */
static inline size_t amb_turn_of(const amb_crowd *crowd, const amb_character *character) {
    return crowd->slots.items[amb_slot_of(character)].turn;
}

/* Null for an id that is stale, or whose character is about to be freed. */
amb_character *amb_character_by_id(const amb_crowd *crowd, amble_character_id id);

/* The character in a slot, if it takes part in ticks. */
static inline amb_character *amb_active_at(const amb_crowd *crowd, size_t slot) {
    amb_character *character = crowd->slots.items[slot].character;
    return character && character->enabled && !character->destroy_pending ? character : NULL;
}

/* Makes room for one more, so that neither enrolling it nor a tick can fail. */
bool amb_reserve_slot(amb_crowd *crowd);
/* Gives it its id. */
void amb_enrol(amb_crowd *crowd, amb_character *character);
void amb_withdraw(amb_crowd *crowd, const amb_character *character);

/* Says that a character has come or gone. */
static inline void amb_roster_changed(amb_crowd *crowd) { crowd->turns_current = false; }
void amb_list_turns(amb_crowd *crowd);

/* For an enabled character that is stepped alone. It may come to rest elsewhere, unseen by the crowd. */
void amb_end_rest(amb_crowd *crowd, const amb_character *character);

/* By every filter of both. */
bool amb_characters_meet(const amb_character *a, const amb_character *b);

#endif
