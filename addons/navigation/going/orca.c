#include "addons/navigation/going/orca.h"

#include <math.h>

/* Two that are too close already part over this many seconds. */
static const double parting_seconds = 0.3;
/* Planes within this sine of each other are parallel. */
static const double parallel_sine = 1e-9;
/* Share of the speed by which a plane is moved further back than it must, so that rounding leaves room. */
static const double plane_slack = 1e-6;

static double dot2(amb_vec2 a, amb_vec2 b) { return a.x * b.x + a.y * b.y; }
static amb_vec2 scale2(amb_vec2 a, double s) { return (amb_vec2){a.x * s, a.y * s}; }
static amb_vec2 along2(amb_vec2 a, amb_vec2 b, double s) { return (amb_vec2){a.x + b.x * s, a.y + b.y * s}; }
static amb_vec2 left2(amb_vec2 a) { return (amb_vec2){-a.y, a.x}; }

/* The relative velocities that collide within the horizon form a cone toward the other, with a round tip. The
 * plane touches that where it is nearest to the present relative velocity. */
amb_half_plane amb_orca_plane(const amb_encounter *encounter) {
    const amb_vec2 offset = encounter->offset;
    const amb_vec2 closing = along2(encounter->own_velocity, encounter->other_velocity, -1);
    const double distance = encounter->distance, apart_squared = dot2(offset, offset);
    const double tangent_squared = apart_squared - distance * distance;
    const double seconds = tangent_squared > 0 ? encounter->horizon : parting_seconds;
    const amb_vec2 from_tip = along2(closing, offset, -1 / seconds);
    const double ahead = dot2(from_tip, offset), from_tip_squared = dot2(from_tip, from_tip);
    amb_vec2 normal;
    double change = 0;
    if (tangent_squared <= 0) {
        normal = scale2(offset, -1 / sqrt(apart_squared));
        change = distance / seconds - dot2(from_tip, normal);
    } else if (ahead < 0 && ahead * ahead > distance * distance * from_tip_squared) {
        normal = scale2(from_tip, 1 / sqrt(from_tip_squared));
        change = distance / seconds - sqrt(from_tip_squared);
    } else {
        const double side = dot2(left2(offset), closing) > 0 ? 1 : -1;
        normal = along2(scale2(offset, -distance), left2(offset), side * sqrt(tangent_squared));
        normal = scale2(normal, 1 / apart_squared);
        change = -dot2(closing, normal);
    }
    return (amb_half_plane){normal, dot2(encounter->own_velocity, normal) + encounter->share * change};
}

/* The nearest velocity on the edge of plane `edge`, within the planes before it. False if there is none. */
static bool nearest_on_edge(const amb_half_plane *planes, int edge, amb_vec2 wish, double speed,
                            amb_vec2 *velocity) {
    const amb_vec2 foot = scale2(planes[edge].normal, planes[edge].least), way = left2(planes[edge].normal);
    const double room_squared = speed * speed - planes[edge].least * planes[edge].least;
    if (room_squared < 0) return false;
    double high = sqrt(room_squared), low = -high;
    for (const amb_half_plane *plane = planes; plane < planes + edge; plane++) {
        const double slope = dot2(way, plane->normal), lack = plane->least - dot2(foot, plane->normal);
        if (slope > parallel_sine)
            low = lack > low * slope ? lack / slope : low;
        else if (slope < -parallel_sine)
            high = lack > high * slope ? lack / slope : high;
        else if (lack > 0)
            return false;
        if (low > high) return false;
    }
    const double wanted = dot2(wish, way);
    *velocity = along2(foot, way, wanted < low ? low : wanted > high ? high : wanted);
    return true;
}

/* The velocity that goes furthest in a direction, within planes that are known to leave room. */
static amb_vec2 furthest_velocity(const amb_half_plane *planes, int count, amb_vec2 direction, double speed) {
    amb_vec2 velocity = scale2(direction, speed);
    for (int i = 0; i < count; i++)
        if (dot2(velocity, planes[i].normal) < planes[i].least)
            nearest_on_edge(planes, i, scale2(direction, speed / parallel_sine), speed, &velocity);
    return velocity;
}

/* If the best so far breaks the next plane, the best within that plane lies on its edge. */
amb_vec2 amb_nearest_velocity(amb_half_plane *planes, int count, amb_vec2 wish, double speed) {
    amb_vec2 velocity = wish;
    for (int i = 0; i < count; i++) {
        if (dot2(velocity, planes[i].normal) >= planes[i].least) continue;
        if (nearest_on_edge(planes, i, wish, speed, &velocity)) continue;
        velocity = furthest_velocity(planes, i, planes[i].normal, speed);
        planes[i].least = dot2(velocity, planes[i].normal) - plane_slack * speed;
        nearest_on_edge(planes, i, wish, speed, &velocity);
    }
    return velocity;
}
