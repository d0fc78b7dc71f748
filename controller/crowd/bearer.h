/* A character that may be stood on. To those over it, it is a solid like any moving platform. */
#ifndef AMBLE_CROWD_BEARER_H
#define AMBLE_CROWD_BEARER_H

#include "controller/crowd/crowd.h"

/* Its pose is at the top of its head, so that crouching carries a rider too. Its rank is its slot. */
amb_object amb_describe_bearer(const amb_character *character);

/* Whether the character stands on the other, or on a stack that does. */
bool amb_is_borne_by(const amb_character *character, const amb_character *other);

static inline bool amb_rides(const amb_character *character, const amb_character *other) {
    return amb_is_rider(&character->saved.motion) && amb_is_borne_by(character, other);
}

/* Whether the other is standable, and low enough to be the character's ground in this tick. It never holds
 * both ways. */
bool amb_may_stand_on(const amb_character *character, const amb_character *other);

/* The one that it rides, or null if there is none that can still be stood on. */
amb_character *amb_bearer_of(const amb_crowd *crowd, const amb_character *character);

/* Bounds a walk down a stack, as restoring blobs of different moments can leave a ring of riders. */
static inline size_t amb_tallest_stack(const amb_crowd *crowd) { return crowd->count; }

/* The environment's `find_bearer`. */
bool amb_find_bearer(void *crowd, uint32_t rank, uint32_t serial, amb_object *object);

/* Gives a restored reference the id of its bearer, if there is one. */
void amb_identify_bearer(const amb_crowd *crowd, const amb_character *rider, amb_object_ref *ref);

#endif
