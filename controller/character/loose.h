/* Asking and pushing the loose bodies around a character. */
#ifndef AMBLE_CHARACTER_LOOSE_H
#define AMBLE_CHARACTER_LOOSE_H

#include "controller/character/character.h"

static inline double amb_inverse_mass_at(const amb_character *character, amble_object object, vec point,
                                         vec direction) {
    return character->environment->backend.inverse_effective_mass(character->environment->engine, object,
                                                                  point, direction);
}

/* The velocity that was gathered is from before this tick's impulses. Going by that, each of several contacts
 * would take the body's whole momentum. */
static inline double amb_speed_at(const amb_character *character, amble_object object, vec point,
                                  vec direction) {
    const double speed =
        character->environment->backend.speed_at(character->environment->engine, object, point, direction);
    return is_sane(speed) ? speed : 0;
}

static inline double amb_speed_over_base(const amb_character *character, amble_object object, vec point,
                                         vec direction) {
    return amb_speed_at(character, object, point, direction) -
           dot(direction, amb_frame_velocity_of(character));
}

static inline void amb_apply_impulse(const amb_character *character, amble_object object, vec point,
                                     vec impulse, bool wake) {
    character->environment->backend.push(character->environment->engine, object, point, impulse, wake);
}

/* A touch's point, moved over the character's side toward the body's centre. Anywhere else, a push would
 * topple the body or rock it. */
vec amb_centred_point(const amb_character *character, const amb_touch *touch);

#endif
