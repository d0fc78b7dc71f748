/* Arithmetic on amble_vec3, for movement modes. amble.h does not include it. */
#ifndef AMBLE_VECTOR_H
#define AMBLE_VECTOR_H

#include "amble/base.h"
#include "amble/maths.h"

#include <math.h>

/* As fmin and fmax, which give 0 or -0 for that pair depending on the platform. These give `b` for a tie. */
static inline double amble_min(double a, double b) { return a < b || b != b ? a : b; }
static inline double amble_max(double a, double b) { return a > b || b != b ? a : b; }

static inline amble_vec3 amble_vec(double x, double y, double z) {
    amble_vec3 made = {x, y, z};
    return made;
}

static inline amble_vec3 amble_add(amble_vec3 a, amble_vec3 b) {
    return amble_vec(a.x + b.x, a.y + b.y, a.z + b.z);
}
static inline amble_vec3 amble_sub(amble_vec3 a, amble_vec3 b) {
    return amble_vec(a.x - b.x, a.y - b.y, a.z - b.z);
}
static inline amble_vec3 amble_scale(amble_vec3 a, double s) { return amble_vec(a.x * s, a.y * s, a.z * s); }
static inline double amble_dot(amble_vec3 a, amble_vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
static inline double amble_length(amble_vec3 a) { return sqrt(amble_dot(a, a)); }

static inline amble_vec3 amble_cross(amble_vec3 a, amble_vec3 b) {
    return amble_vec(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}

/* from + direction * s */
static inline amble_vec3 amble_along(amble_vec3 from, amble_vec3 direction, double s) {
    return amble_add(from, amble_scale(direction, s));
}

/* The part of `a` that is square to a unit vector. With up, that is the horizontal part. */
static inline amble_vec3 amble_flatten(amble_vec3 a, amble_vec3 normal) {
    return amble_along(a, normal, -amble_dot(a, normal));
}

/* Zero for a vector that is too short to have a direction. */
static inline amble_vec3 amble_unit(amble_vec3 a) {
    const double size = amble_length(a);
    return amble_scale(a, size > 1e-12 ? 1 / size : 0);
}

#endif
