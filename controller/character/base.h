/* A character moves in the frame of its base. It follows the base's change of pose: the one signal that holds
 * however a host moves an object. */
#ifndef AMBLE_CHARACTER_BASE_H
#define AMBLE_CHARACTER_BASE_H

#include "controller/character/outcome.h"

/* Plans the displacement that the base and the parent give. */
void amb_follow_base(amb_character *character);

/* For a rider, that was only a guess, as its bearer may not have moved yet. This plans it afresh. */
void amb_follow_bearer(amb_character *character);

/* Brings a rider's base up to date, and returns how far that should take it. */
vec amb_track_bearer(amb_character *character);

/* For a rider whose bearer has gone: takes back the guess. */
void amb_lose_bearer(amb_character *character);

/* After a move: records the object that the ground belongs to, and takes the base that sensing found. */
void amb_take_base(amb_character *character, const amb_outcome *outcome);
void amb_take_underfoot(const amb_mover *mover, amb_underfoot *underfoot);

/* For a character that has just stopped standing on it. */
void amb_leave_base(amb_character *character);

/* Off the ground, makes the velocity's parts relative to the present base, given the velocity of the last. */
void amb_rebase(amb_character *character, vec old_frame_velocity);

/* A base on this object, which is taken to have moved steadily so far. */
amb_base amb_base_on(const amb_object *object, vec point);

/* Stops following an object, or with 0 any object. */
void amb_forget_object(amb_character *character, amble_object object);

/* Says that the bases' motion since they were last followed is not to carry the character. */
void amb_forget_poses(amb_character *character);

/* Whether it has gone without moving for longer than any frame of the host's. */
bool amb_base_is_still(const amb_base *base);

#endif
