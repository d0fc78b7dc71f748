/* What a figure knows of its character on one tick. All of it comes from the public state and queries. */
#ifndef DEMO_SUBJECT_H
#define DEMO_SUBJECT_H

#include "amble/amble.h"
#include "demo/base/vector.h"

/* The figure's lengths and speeds are written for a person of this height, and multiplied by `size`. */
#define PERSON_HEIGHT 1.8

enum { LEFT, RIGHT, SIDES };

typedef struct Subject {
    amble_world *world;
    amble_character_id id;
    amble_state state;
    amble_vec3 left;
    amble_vec3 velocity; /* in the horizontal plane, and relative to the ground, so a rider stands still */
    double speed;        /* of that, over `size` */
    double size;
    double seconds; /* of the tick */
} Subject;

static inline double side_sign(int side) { return side == LEFT ? 1 : -1; }
static inline double clamped(double value, double low, double high) { return fmax(low, fmin(high, value)); }
static inline double mixed(double from, double to, double share) { return from + (to - from) * share; }

/* The share of the way to a goal to go on this tick, for a time constant of `seconds`. */
static inline double easing(const Subject *subject, double seconds) {
    return 1 - exp(-subject->seconds / seconds);
}

/* From the figure's own frame, with x ahead, y to the left and z up, to the world's axes. */
static inline amble_vec3 to_offset(const Subject *subject, amble_vec3 local) {
    return vec_rotate(subject->state.rotation, vec_scale(local, subject->size));
}

static inline amble_vec3 to_world(const Subject *subject, amble_vec3 local) {
    return vec_add(subject->state.position, to_offset(subject, local));
}

static inline amble_vec3 to_local(const Subject *subject, amble_vec3 point) {
    const amble_vec3 offset = vec_scale(vec_sub(point, subject->state.position), 1 / subject->size);
    return vec(vec_dot(offset, subject->state.facing), vec_dot(offset, subject->left),
               vec_dot(offset, subject->state.up));
}

/* A ray in the figure's frame. It meets what the character would, other than characters. */
static inline bool probe(const Subject *subject, amble_vec3 from, amble_vec3 span, amble_contact *hit) {
    hit->size = sizeof *hit;
    const amble_result result = amble_character_ray(subject->world, subject->id, to_world(subject, from),
                                                    to_offset(subject, span), hit);
    return result.code == AMBLE_OK && !hit->character;
}

#endif
