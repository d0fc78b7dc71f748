/* The shape that `spawn` gives a character, and the measures of it that expected values follow from. Under
 * run_suite it is the capsule. A box is square, a lying capsule is three radii long, and both face +x. */
#ifndef TESTS_SUPPORT_SUBJECT_H
#define TESTS_SUPPORT_SUBJECT_H

#include "tests/support/checks.h"
#include "tests/support/vectors.h"

/* The documented defaults. */
#define RADIUS 0.3
#define HEIGHT 1.8

static inline bool is_flat_based(void) {
    return subject_shape() == AMBLE_CYLINDER || subject_shape() == AMBLE_BOX;
}
static inline bool is_lying(void) { return subject_shape() == AMBLE_LYING_CAPSULE; }

/* Gives the subject's shape to settings that name no other. */
static inline amble_settings as_subject(amble_settings settings) {
    if (settings.shape != AMBLE_CAPSULE) return settings;
    settings.shape = subject_shape();
    if (is_lying()) settings.length = 3 * settings.radius;
    return settings;
}

/* Other shapes cost several times as much as the capsule, so slow tests give them fewer trials. */
static inline uint64_t trials_of(uint64_t count) {
    return subject_shape() == AMBLE_CAPSULE ? count : count / 4;
}

/* The rest are for the default size. */

static inline double tallness(void) { return is_lying() ? 2 * RADIUS : HEIGHT; }

/* The shape is a core with this radius added all round. */
static inline double roundness(void) { return is_flat_based() ? 0 : RADIUS; }

/* How far it reaches from its feet along a unit vector. */
static inline double extent_along(amble_vec3 way) {
    const double upright = way.z * (way.z > 0 ? tallness() - roundness() : roundness()) + roundness();
    switch (subject_shape()) {
    case AMBLE_CYLINDER: return upright + RADIUS * hypot(way.x, way.y);
    case AMBLE_BOX: return upright + RADIUS * (fabs(way.x) + fabs(way.y));
    case AMBLE_LYING_CAPSULE: return upright + RADIUS / 2 * fabs(way.x);
    default: return upright;
    }
}

/* To its front, and to the front of its core. */
static inline double nose(void) { return extent_along(xyz(1, 0, 0)); }
static inline double toe(void) { return nose() - roundness(); }

/* Between two whose feet are this far apart, and whose radii add up to `size` times the default. */
static inline double gap_at(amble_vec3 offset, double size) {
    const double x = fabs(offset.x), y = fabs(offset.y), level = size * toe();
    amble_vec3 beyond = xyz(x - level, subject_shape() == AMBLE_BOX ? y - level : y,
                            fabs(offset.z) - (tallness() - 2 * roundness()));
    if (subject_shape() == AMBLE_CYLINDER) beyond = xyz(hypot(x, y) - level, -HUGE_VAL, beyond.z);
    const double outside = norm(xyz(fmax(beyond.x, 0), fmax(beyond.y, 0), fmax(beyond.z, 0)));
    return (outside > 0 ? outside : fmax(fmax(beyond.x, beyond.y), beyond.z)) - size * roundness();
}

#endif
