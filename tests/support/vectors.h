/* Arithmetic for expected values. It shares nothing with the controller's, so neither hides a fault. */
#ifndef TESTS_SUPPORT_VECTORS_H
#define TESTS_SUPPORT_VECTORS_H

#include "amble/base.h"

#include <math.h>

#define HALF_TURN 3.14159265358979323846

static inline double to_radians(double degrees) { return degrees * HALF_TURN / 180; }
static inline double sin_deg(double degrees) { return sin(to_radians(degrees)); }
static inline double cos_deg(double degrees) { return cos(to_radians(degrees)); }
static inline double tan_deg(double degrees) { return tan(to_radians(degrees)); }

static inline amble_vec3 xyz(double x, double y, double z) {
    amble_vec3 v = {x, y, z};
    return v;
}

static inline amble_vec3 plus(amble_vec3 a, amble_vec3 b) { return xyz(a.x + b.x, a.y + b.y, a.z + b.z); }
static inline amble_vec3 minus(amble_vec3 a, amble_vec3 b) { return xyz(a.x - b.x, a.y - b.y, a.z - b.z); }
static inline amble_vec3 times(amble_vec3 a, double s) { return xyz(a.x * s, a.y * s, a.z * s); }
static inline double inner(amble_vec3 a, amble_vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
static inline double norm(amble_vec3 a) { return sqrt(inner(a, a)); }
static inline double apart(amble_vec3 a, amble_vec3 b) { return norm(minus(a, b)); }
static inline amble_vec3 unit(amble_vec3 a) { return times(a, 1 / norm(a)); }

static inline amble_vec3 outer(amble_vec3 a, amble_vec3 b) {
    return xyz(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}

static inline amble_quat turn_about(amble_vec3 axis, double degrees) {
    amble_vec3 v = times(unit(axis), sin_deg(degrees / 2));
    amble_quat q = {v.x, v.y, v.z, cos_deg(degrees / 2)};
    return q;
}

static inline amble_quat no_turn(void) { return turn_about(xyz(0, 0, 1), 0); }

static inline amble_vec3 turned(amble_quat q, amble_vec3 v) {
    amble_vec3 axis = xyz(q.x, q.y, q.z), twice = times(outer(axis, v), 2);
    return plus(plus(v, times(twice, q.w)), outer(axis, twice));
}

/* SplitMix64: the same numbers on every system. */
static inline double random_in(uint64_t *seed, double low, double high) {
    uint64_t bits = *seed += 0x9e3779b97f4a7c15U;
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111ebU;
    return low + (high - low) * ldexp((double)((bits ^ (bits >> 31)) >> 11), -53);
}

static inline amble_vec3 random_vec(uint64_t *seed, double reach) {
    double x = random_in(seed, -reach, reach), y = random_in(seed, -reach, reach);
    return xyz(x, y, random_in(seed, -reach, reach));
}

static inline amble_quat random_turn(uint64_t *seed) {
    amble_vec3 axis = random_vec(seed, 1);
    return turn_about(axis, random_in(seed, 0, 360));
}

#endif
