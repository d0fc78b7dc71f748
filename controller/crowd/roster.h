/* Which characters a crowd has, and which of them meet. */
#ifndef AMBLE_CROWD_ROSTER_H
#define AMBLE_CROWD_ROSTER_H

#include "controller/crowd/crowd.h"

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

/* Says that a character has come, gone, or been moved by anything but the crowd's tick. */
static inline void amb_roster_changed(amb_crowd *crowd) {
    crowd->turns_current = crowd->index_current = false;
}
void amb_list_turns(amb_crowd *crowd);

/* By every filter of both. */
bool amb_characters_meet(const amb_character *a, const amb_character *b);

/* The environment's `gather_characters`. */
void amb_gather_from_crowd(void *characters, amble_character_id asker, amb_aabb region, amb_gather *gather);

#endif
