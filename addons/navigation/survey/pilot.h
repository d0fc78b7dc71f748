/* Steers a character through one leg. */
#ifndef AMBLE_SURVEY_PILOT_H
#define AMBLE_SURVEY_PILOT_H

#include "amble/navigation/survey.h"
#include "amble/vector.h"

/* As shares of the radius: how near its end a leg has arrived, horizontally and in height. */
#define PILOT_ARRIVAL 0.1
#define PILOT_HEIGHT_ARRIVAL 0.5
/* No leg spends longer than this on anything but walking and swimming. */
#define PILOT_LONGEST_SECONDS 120.0
/* Less time off the ground is a bump in a walk. */
#define PILOT_BUMP_SECONDS 0.1

/* From this share of its height under water, a character swims. */
#define PILOT_SWIMMING_SHARE 0.6

/* Ground that moves at more than this share of a walker's speed is ridden, and not walked against. */
#define PILOT_RIDDEN_SHARE 0.9

/* The most that a walker of this speed makes along a unit heading, on ground that drifts more slowly. */
static inline double speed_against_drift(double speed, amble_vec3 drift, amble_vec3 heading) {
    const double along = amble_dot(drift, heading);
    return along + sqrt(speed * speed - amble_dot(drift, drift) + along * along);
}

/* The locomotion lags by a tick, both on being put in the water and on diving out through its underside. */
static inline bool is_swimming(const amble_state *character) {
    return (character->locomotion == AMBLE_SWIMMING && character->submerged > 0) ||
           (character->locomotion == AMBLE_WALKING && character->ground.state != AMBLE_WALKABLE &&
            character->submerged >= PILOT_SWIMMING_SHARE);
}

static inline bool is_supported(const amble_state *character) {
    return is_swimming(character) ||
           (character->locomotion == AMBLE_WALKING && character->ground.state == AMBLE_WALKABLE);
}

/* amble_pilot_steer without its checks. */
amble_controls amb_pilot_steer(amble_pilot *pilot, const amble_leg *leg, const amble_state *character,
                               const amble_settings *settings, double seconds);

#endif
