/* How two characters lie to each other. */
#ifndef AMBLE_CROWD_PAIR_H
#define AMBLE_CROWD_PAIR_H

#include "controller/character/character.h"

static inline amb_segment amb_axis_of(const amb_character *character) {
    return (amb_segment){character->saved.motion.centre, amb_span(character)};
}

/* Between their axes, when they touch. */
static inline double amb_clearance(const amb_character *a, const amb_character *b) {
    return a->config.settings.radius + b->config.settings.radius + a->environment->tolerance.skin;
}

static inline bool amb_is_overlap(const amb_character *character, double gap) {
    return gap < -AMB_CROWD_OVERLAP_SLOPS * character->environment->tolerance.slop;
}

/* How far it has come in this tick. */
static inline vec amb_moved_by(const amb_character *character) {
    return sub(amb_feet(character), character->cache.previous_pose.feet);
}

/* What it plans beyond being carried. */
static inline vec amb_own_move(const amb_character *character) {
    const amb_plan *plan = &character->tick.plan;
    return scale(add(plan->steered, plan->passive), character->tick.seconds);
}

/* A horizontal direction for where nothing else decides one. A golden angle apart, those of any few
 * characters are spread all round. */
static inline vec amb_own_direction(const amb_character *character) {
    const double golden_angle = AMB_PI * (3 - sqrt(5)), angle = golden_angle * (uint32_t)character->id;
    const vec up = character->saved.motion.up, first = any_perpendicular(up);
    return along(scale(first, cos(angle)), cross(up, first), sin(angle));
}

#endif
