/* Changes of pose and size that are no move. */
#ifndef AMBLE_CHARACTER_PLACEMENT_H
#define AMBLE_CHARACTER_PLACEMENT_H

#include "controller/character/character.h"

/* Turns up against a gravity that has changed, unless up is fixed. */
void amb_follow_gravity(amb_character *character);

/* Gravity's opposite, or `up` where there is none. */
vec amb_up_against(vec gravity, vec up);

/* Turns the capsule about its lower sphere. */
void amb_turn_up(amb_character *character, vec up);

/* Puts the lower sphere's centre there, with no ground under it yet. */
void amb_place(amb_character *character, vec centre);

/* Takes settings that have been checked, keeping the feet where they are. */
void amb_apply_settings(amb_character *character, const amble_settings *settings);

#endif
