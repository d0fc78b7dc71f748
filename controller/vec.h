/* Vectors, poses and boxes, in double precision. */
#ifndef AMBLE_VEC_H
#define AMBLE_VEC_H

#include "controller/backend.h"
#include "controller/tolerances.h"

#include <math.h>

typedef amble_vec3 vec;

#define AMB_PI 3.14159265358979323846
#define AMB_RADIANS_PER_DEGREE (AMB_PI / 180)
#define AMB_ZERO make_vec(0, 0, 0)

/* Not compound literals, as the shim's C++ includes this too. */
static inline vec make_vec(double x, double y, double z) {
    vec made = {x, y, z};
    return made;
}

static inline amb_aabb make_box(vec low, vec high) {
    amb_aabb made = {low, high};
    return made;
}

static inline double lesser(double a, double b) { return a < b ? a : b; }
static inline double greater(double a, double b) { return a > b ? a : b; }
static inline double clamp(double value, double low, double high) {
    return lesser(greater(value, low), high);
}
static inline double square(double value) { return value * value; }

static inline vec add(vec a, vec b) { return make_vec(a.x + b.x, a.y + b.y, a.z + b.z); }
static inline vec sub(vec a, vec b) { return make_vec(a.x - b.x, a.y - b.y, a.z - b.z); }
static inline vec scale(vec a, double s) { return make_vec(a.x * s, a.y * s, a.z * s); }
static inline vec stretched(vec a, vec by) { return make_vec(a.x * by.x, a.y * by.y, a.z * by.z); }
static inline vec negate(vec a) { return make_vec(-a.x, -a.y, -a.z); }
static inline vec along(vec from, vec direction, double s) { return add(from, scale(direction, s)); }
static inline vec mix(vec a, vec b, double t) { return along(a, sub(b, a), t); }
static inline double dot(vec a, vec b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
static inline double length(vec a) { return sqrt(dot(a, a)); }
static inline bool is_zero(vec a) { return a.x == 0 && a.y == 0 && a.z == 0; }
static inline bool same(vec a, vec b) { return a.x == b.x && a.y == b.y && a.z == b.z; }
static inline vec splat(double s) { return make_vec(s, s, s); }
static inline vec absolute(vec a) { return make_vec(fabs(a.x), fabs(a.y), fabs(a.z)); }
static inline vec lowest(vec a, vec b) {
    return make_vec(lesser(a.x, b.x), lesser(a.y, b.y), lesser(a.z, b.z));
}
static inline vec highest(vec a, vec b) {
    return make_vec(greater(a.x, b.x), greater(a.y, b.y), greater(a.z, b.z));
}

static inline double largest_part(vec a) { return greater(a.x, greater(a.y, a.z)); }

/* The side of a square as large as the broadest face of a box. */
static inline double broadest_width(vec size) {
    return sqrt(greater(size.x * size.y, size.z * greater(size.x, size.y)));
}

static inline vec cross(vec a, vec b) {
    return make_vec(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}

static inline vec unit_or(vec a, vec fallback) {
    double squared = dot(a, a);
    return squared > AMB_TINY ? scale(a, 1 / sqrt(squared)) : fallback;
}

/* The part of `a` that is square to a unit vector. */
static inline vec flatten(vec a, vec normal) { return along(a, normal, -dot(a, normal)); }

static inline vec limit_length(vec a, double most) {
    double squared = dot(a, a);
    return squared > most * most ? scale(a, most / sqrt(squared)) : a;
}

static inline vec any_perpendicular(vec unit) {
    vec other = fabs(unit.x) < 0.7 ? make_vec(1, 0, 0) : make_vec(0, 1, 0);
    return unit_or(flatten(other, unit), other);
}

/* The unit vector square to `normal` that is nearest to `a`. */
static inline vec square_to(vec a, vec normal) {
    vec flat = flatten(a, normal);
    return dot(flat, flat) > square(AMB_PARALLEL_SINE) * dot(a, a) ? unit_or(flat, a)
                                                                   : any_perpendicular(normal);
}

/* False for NaN too. */
static inline bool is_sane(double value) { return fabs(value) <= AMBLE_MAX_MAGNITUDE; }
static inline bool is_sane_vec(vec a) { return is_sane(a.x) && is_sane(a.y) && is_sane(a.z); }

static inline vec direction_to_world(const amb_pose *pose, vec a) {
    return along(along(scale(pose->x, a.x), pose->y, a.y), pose->z, a.z);
}

static inline vec direction_to_local(const amb_pose *pose, vec a) {
    return make_vec(dot(pose->x, a), dot(pose->y, a), dot(pose->z, a));
}

static inline vec point_to_world(const amb_pose *pose, vec a) {
    return add(pose->origin, direction_to_world(pose, a));
}

static inline vec point_to_local(const amb_pose *pose, vec a) {
    return direction_to_local(pose, sub(a, pose->origin));
}

static inline amb_pose pose_to_world(const amb_pose *frame, const amb_pose *local) {
    amb_pose made = {point_to_world(frame, local->origin), direction_to_world(frame, local->x),
                     direction_to_world(frame, local->y), direction_to_world(frame, local->z)};
    return made;
}

/* The rotation that takes the x and z axes to these, which are unit and square to each other. */
static inline amble_quat rotation_from_axes(vec x, vec z) {
    vec y = cross(z, x);
    /* Each row is the quaternion times one of its own parts; the largest is the best conditioned. */
    const double diagonal[4] = {1 + x.x - y.y - z.z, 1 - x.x + y.y - z.z, 1 - x.x - y.y + z.z,
                                1 + x.x + y.y + z.z};
    const amble_quat rows[4] = {{diagonal[0], x.y + y.x, x.z + z.x, y.z - z.y},
                                {x.y + y.x, diagonal[1], y.z + z.y, z.x - x.z},
                                {x.z + z.x, y.z + z.y, diagonal[2], x.y - y.x},
                                {y.z - z.y, z.x - x.z, x.y - y.x, diagonal[3]}};
    int best = 3;
    for (int i = 0; i < 3; i++)
        if (diagonal[i] > diagonal[best]) best = i;
    double factor = 0.5 / sqrt(diagonal[best]);
    amble_quat made = {rows[best].x * factor, rows[best].y * factor, rows[best].z * factor,
                       rows[best].w * factor};
    return made;
}

static inline bool same_pose(const amb_pose *a, const amb_pose *b) {
    return same(a->origin, b->origin) && same(a->x, b->x) && same(a->y, b->y) && same(a->z, b->z);
}

static inline bool is_sane_pose(const amb_pose *pose) {
    return is_sane_vec(pose->origin) && is_sane_vec(pose->x) && is_sane_vec(pose->y) && is_sane_vec(pose->z);
}

static inline vec velocity_at(const amb_object *object, vec point) {
    return add(object->velocity, cross(object->spin, sub(point, object->pose.origin)));
}

static inline amb_aabb box_around(vec a, vec b, double margin) {
    return make_box(sub(lowest(a, b), splat(margin)), add(highest(a, b), splat(margin)));
}

static inline amb_aabb box_union(amb_aabb a, amb_aabb b) {
    return make_box(lowest(a.low, b.low), highest(a.high, b.high));
}

static inline amb_aabb box_swept(amb_aabb box, vec move) {
    return make_box(add(box.low, lowest(move, AMB_ZERO)), add(box.high, highest(move, AMB_ZERO)));
}

static inline bool at_most(vec a, vec b) { return a.x <= b.x && a.y <= b.y && a.z <= b.z; }

/* Of the two, along any axis; 0 or less where they meet. Unlike six comparisons, it leaves no branch to
 * guess. */
static inline double widest_gap(const amb_aabb *a, const amb_aabb *b) {
    return largest_part(highest(sub(a->low, b->high), sub(b->low, a->high)));
}

static inline bool boxes_meet(const amb_aabb *a, const amb_aabb *b) {
    return at_most(a->low, b->high) && at_most(b->low, a->high);
}

static inline bool box_holds(const amb_aabb *outer, const amb_aabb *inner) {
    return at_most(outer->low, inner->low) && at_most(inner->high, outer->high);
}

#endif
