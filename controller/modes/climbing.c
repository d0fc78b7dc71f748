/* On a ladder, with no gravity. */
#include "controller/modes/kinematics.h"

/* What is left of a climb at the top lifts the character by at most this many radii, to get it over the edge.
 */
static const double highest_hop = 0.5;

/* Toward the wall is up, and away from it is down. Leaning on it gets the climber over the top. A direction
 * that is more along the ladder than across it stays on the ladder. */
static vec aim_climber(const amb_mode_context *context, vec asked) {
    const vec normal = context->motion->medium.ladder_normal, up = context->motion->up,
              across = cross(up, normal);
    const double toward = -dot(asked, normal), sideways = dot(asked, across),
                 most = context->settings->climb_speed;
    const vec climb = along(scale(up, toward + dot(asked, up)), across,
                            sideways - clamp(sideways, -fabs(toward), fabs(toward)));
    return along(limit_length(climb, most), normal, -clamp(toward, 0, most));
}

static bool climbing_applies(const amb_mode_context *context, vec asked) {
    const amb_motion *motion = context->motion;
    if (is_zero(motion->medium.ladder_normal) || motion->jumping) return false;
    bool at_foot =
        amb_is_grounded(motion) ||
        (amb_is_at_ground(context) && dot(motion->ground.normal, motion->up) >= motion->ground.slope_cosine);
    return !at_foot || dot(aim_climber(context, asked), motion->up) > 0;
}

/* One that catches hold turns the speed that it had, rather than fly on past. */
static void catch_hold(const amb_mode_context *context, amb_motion *motion) {
    motion->own_velocity = aim_climber(context, motion->own_velocity);
    motion->knockback = AMB_ZERO;
}

static void let_go(const amb_mode_context *context, amb_motion *motion) {
    const double weight = greater(-dot(context->gravity, motion->up), 0);
    const double excess =
        dot(motion->own_velocity, motion->up) - sqrt(2 * weight * highest_hop * context->settings->radius);
    motion->own_velocity = along(motion->own_velocity, motion->up, -greater(excess, 0));
}

static bool is_beside_wall(amb_mover *mover, vec normal) {
    amb_contacts near;
    amb_probe_contacts(&mover->probe, mover->centre, mover->probe.radius, &near);
    for (const amb_contact *contact = near.items; contact < near.items + near.count; contact++)
        if (dot(contact->normal, normal) > AMB_SIDE_TILT && !amb_in_zone(mover, contact)) return true;
    return false;
}

/* Goes up in strides, so that however fast it is, it stops where the wall does. */
static void move_climber(const amb_mode_context *context, const amb_plan *plan, amb_mover *mover,
                         amb_travel *travel) {
    const vec move = along(amb_passive_move(context, plan, travel), plan->steered, context->seconds);
    const int strides =
        (int)clamp(ceil(amb_along_up(mover, move) / amb_longest_stride(mover)), 1, AMB_MAX_STRIDES);
    for (int taken = 0;
         taken < strides && (taken == 0 || is_beside_wall(mover, context->motion->medium.ladder_normal));
         taken++)
        amb_move_in_air(mover, scale(move, 1.0 / strides), AMB_ZERO, NULL);
}

const amb_movement_mode amb_climbing = {.locomotion = AMBLE_CLIMBING,
                                        .can_jump = true,
                                        .applies = climbing_applies,
                                        .enter = catch_hold,
                                        .leave = let_go,
                                        .aim = aim_climber,
                                        .move = move_climber};
