/* On a ladder, with no gravity. */
#include "controller/modes/kinematics.h"

/* What is left of a climb at the top lifts the character by at most this many radii, to get it over the edge.
 */
static const double highest_hop = 0.5;

/* Toward the wall is up, and away from it is down. Leaning on it gets the climber over the top. A direction
 * that is more along the ladder than across it stays on the ladder. */
static vec aim_climber(const amble_tick *tick, vec asked) {
    const vec normal = amb_motion_of(tick)->medium.ladder_normal, up = amb_motion_of(tick)->up,
              across = cross(up, normal);
    const double toward = -dot(asked, normal), sideways = dot(asked, across),
                 most = tick->settings->climb_speed;
    const vec climb = along(scale(up, toward + dot(asked, up)), across,
                            sideways - clamp(sideways, -fabs(toward), fabs(toward)));
    return along(limit_length(climb, most), normal, -clamp(toward, 0, most));
}

static bool climbing_applies(const amble_tick *tick, vec asked) {
    const amb_motion *motion = amb_motion_of(tick);
    if (is_zero(motion->medium.ladder_normal) || motion->jumping) return false;
    return !amb_is_at_ground(tick) || dot(aim_climber(tick, asked), motion->up) > 0;
}

/* One that catches hold turns the speed that it had, rather than fly on past. */
static void catch_hold(const amble_tick *tick, amble_velocity_parts *velocity) {
    velocity->own = aim_climber(tick, velocity->own);
    velocity->knockback = AMB_ZERO;
}

static void let_go(const amble_tick *tick, amble_velocity_parts *velocity) {
    const amb_motion *motion = amb_motion_of(tick);
    const double weight = greater(-dot(tick->gravity, motion->up), 0);
    const double excess =
        dot(velocity->own, motion->up) - sqrt(2 * weight * highest_hop * tick->settings->radius);
    velocity->own = along(velocity->own, motion->up, -greater(excess, 0));
}

static bool is_beside_wall(amb_mover *mover, vec normal) {
    amb_contacts near;
    amb_probe_contacts(&mover->probe, mover->centre, mover->probe.radius, &near);
    for (const amb_contact *contact = near.items; contact < near.items + near.count; contact++)
        if (dot(contact->normal, normal) > AMB_SIDE_TILT && !amb_in_zone(mover, contact)) return true;
    return false;
}

/* Goes up in strides, so that however fast it is, it stops where the wall does. */
static void move_climber(const amble_tick *tick, amble_mover *handle) {
    amb_mover *mover = handle->mover;
    const vec move = amb_displacement(handle);
    const int strides =
        (int)clamp(ceil(amb_along_up(mover, move) / amb_longest_stride(mover)), 1, AMB_MAX_STRIDES);
    for (int taken = 0;
         taken < strides && (taken == 0 || is_beside_wall(mover, amb_motion_of(tick)->medium.ladder_normal));
         taken++)
        amb_move_in_air(mover, scale(move, 1.0 / strides), AMB_ZERO, NULL);
}

const amble_movement amb_climbing = {.name = "climbing",
                                     .locomotion = AMBLE_CLIMBING,
                                     .can_jump = true,
                                     .applies = climbing_applies,
                                     .enter = catch_hold,
                                     .leave = let_go,
                                     .aim = aim_climber,
                                     .move = move_climber};
