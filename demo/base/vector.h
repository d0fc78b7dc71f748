/* Sums on the library's vectors, in double precision. */
#ifndef DEMO_VECTOR_H
#define DEMO_VECTOR_H

#include "amble/base.h"

#include <math.h>

static inline amble_vec3 vec(double x, double y, double z) {
    const amble_vec3 v = {x, y, z};
    return v;
}

static inline amble_vec3 vec_add(amble_vec3 a, amble_vec3 b) { return vec(a.x + b.x, a.y + b.y, a.z + b.z); }
static inline amble_vec3 vec_sub(amble_vec3 a, amble_vec3 b) { return vec(a.x - b.x, a.y - b.y, a.z - b.z); }
static inline amble_vec3 vec_scale(amble_vec3 v, double by) { return vec(v.x * by, v.y * by, v.z * by); }
static inline amble_vec3 vec_along(amble_vec3 from, amble_vec3 v, double by) {
    return vec_add(from, vec_scale(v, by));
}
static inline double vec_dot(amble_vec3 a, amble_vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
static inline double vec_length(amble_vec3 v) { return sqrt(vec_dot(v, v)); }
static inline double vec_distance(amble_vec3 a, amble_vec3 b) { return vec_length(vec_sub(a, b)); }

static inline amble_vec3 vec_cross(amble_vec3 a, amble_vec3 b) {
    return vec(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}

/* `v` with unit length, or `otherwise` where it has no direction. */
static inline amble_vec3 vec_unit_or(amble_vec3 v, amble_vec3 otherwise) {
    const double shortest = 1e-12;
    const double length = vec_length(v);
    return length > shortest ? vec_scale(v, 1 / length) : otherwise;
}

static inline amble_vec3 vec_mix(amble_vec3 a, amble_vec3 b, double share) {
    return vec_along(a, vec_sub(b, a), share);
}

/* The unit vector nearest to `v` that is square to the unit vector `up`, or any such if `v` is along it. */
static inline amble_vec3 vec_level(amble_vec3 v, amble_vec3 up) {
    const amble_vec3 any = vec_cross(up, fabs(up.z) < 0.5 ? vec(0, 0, 1) : vec(0, 1, 0));
    return vec_unit_or(vec_cross(vec_cross(up, v), up), vec_scale(any, 1 / vec_length(any)));
}

/* Turns `v`, which is square to the unit vector `up`, to the left. */
static inline amble_vec3 vec_turn(amble_vec3 v, amble_vec3 up, double radians) {
    return vec_along(vec_scale(v, cos(radians)), vec_cross(up, v), sin(radians));
}

/* The turn that takes `from` to `to`, in radians. */
static inline double vec_angle_about(amble_vec3 from, amble_vec3 to, amble_vec3 up) {
    return atan2(vec_dot(vec_cross(from, to), up), vec_dot(from, to));
}

/* The rotation `first`, then `second`. */
static inline amble_quat quat_after(amble_quat second, amble_quat first) {
    const amble_vec3 a = vec(second.x, second.y, second.z);
    const amble_vec3 b = vec(first.x, first.y, first.z);
    const amble_vec3 axis = vec_along(vec_along(vec_cross(a, b), a, first.w), b, second.w);
    const amble_quat q = {axis.x, axis.y, axis.z, second.w * first.w - vec_dot(a, b)};
    return q;
}

/* `q` has unit length. */
static inline amble_vec3 vec_rotate(amble_quat q, amble_vec3 v) {
    const amble_vec3 axis = vec(q.x, q.y, q.z);
    const amble_vec3 twice = vec_scale(vec_cross(axis, v), 2);
    return vec_add(vec_along(v, twice, q.w), vec_cross(axis, twice));
}

#endif
