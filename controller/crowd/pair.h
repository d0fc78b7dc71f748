/* How two characters lie to each other. */
#ifndef AMBLE_CROWD_PAIR_H
#define AMBLE_CROWD_PAIR_H

#include "controller/character/character.h"

/* Where `b` is nearest to `a`, with each at a centre of the caller's choosing. It is as if between the axes
 * of two capsules: their surfaces are nearer by both radii, whatever their shapes. */
static inline void amb_nearest_of_pair(const amb_character *a, vec at_a, const amb_character *b, vec at_b,
                                       amb_nearest *nearest) {
    if (a->saved.motion.figure.shape == AMBLE_CAPSULE && b->saved.motion.figure.shape == AMBLE_CAPSULE) {
        amb_nearest_on_segment(&(amb_segment){at_a, amb_span(a)}, &(amb_segment){at_b, amb_span(b)}, nearest);
        return;
    }
    const amb_form form = amb_form_of(a), other = amb_form_of(b);
    const double inset = b->config.settings.radius - other.margin;
    amb_form_to_form(&form, at_a, &other, at_b, nearest);
    nearest->distance += a->config.settings.radius - form.margin + inset;
    nearest->point = along(nearest->point, nearest->normal, -inset);
}

static inline bool amb_lies_before(vec a, vec b) {
    return a.x != b.x ? a.x < b.x : a.y != b.y ? a.y < b.y : a.z < b.z;
}

static inline bool amb_pushes_or_bears(const amb_character *character) {
    return character->config.settings.pushes_characters | character->config.settings.standable;
}

/* Rounding depends on which of a pair is taken first, and pushes and stacks magnify that. So for those it
 * goes by where they are, and not by their ids. */
static inline bool amb_is_swapped(const amb_character *a, const amb_character *b, bool by_id) {
    const vec here = a->saved.motion.centre, there = b->saved.motion.centre;
    return (amb_pushes_or_bears(a) || amb_pushes_or_bears(b)) && !same(here, there)
               ? amb_lies_before(there, here)
               : by_id;
}

static inline void amb_nearest_now(const amb_character *a, const amb_character *b, amb_nearest *nearest) {
    amb_nearest_of_pair(a, a->saved.motion.centre, b, b->saved.motion.centre, nearest);
}

/* Whether one is over the other, and a flat base or head leaves no slope between them. */
static inline bool amb_is_level_contact(const amb_character *a, const amb_character *b, vec normal) {
    return (a->saved.motion.figure.shape != AMBLE_CAPSULE || b->saved.motion.figure.shape != AMBLE_CAPSULE) &&
           length(flatten(normal, a->saved.motion.up)) <= AMB_NO_TILT;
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

static inline vec amb_carried_centre(const amb_character *character) {
    return add(character->saved.motion.centre, character->tick.plan.carry);
}

/* What it plans beyond being carried. */
static inline vec amb_own_move(const amb_character *character) {
    const amb_plan *plan = &character->tick.plan;
    return scale(add(plan->steered, plan->passive), character->tick.seconds);
}

/* Horizontal directions from the `first`. A golden angle apart, any few of them are spread all round. */
static inline vec amb_spread_direction(vec first, vec up, double index) {
    const double golden_angle = AMB_PI * (3 - sqrt(5)), angle = golden_angle * index;
    return along(scale(first, amble_cos(angle)), cross(up, first), amble_sin(angle));
}

/* One for where nothing else decides. */
static inline vec amb_own_direction(const amb_character *character) {
    const vec up = character->saved.motion.up;
    return amb_spread_direction(any_perpendicular(up), up, (uint32_t)character->id);
}

#endif
