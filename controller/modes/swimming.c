/* In deep water. Input applies in three dimensions, on top of the water's lift and drag. */
#include "controller/modes/kinematics.h"

/* Deeper than the first share of its height, a character swims. It swims up as far as the second. */
static const double swimming_depth = 0.6, treading_depth = 0.65;

static bool swimming_applies(const amble_tick *tick, vec asked) {
    const amb_medium *medium = &amb_motion_of(tick)->medium;
    if (medium->submerged < swimming_depth) return false;
    /* What does not float walks on the bottom until it swims up. */
    return medium->buoyancy * medium->submerged > 1 || !amb_is_at_ground(tick) ||
           dot(asked, amb_motion_of(tick)->up) > 0;
}

/* A swimmer treads water at the surface, rather than hop out of it. */
static vec steer_swimmer(const amble_tick *tick, vec wanted, vec *own_velocity) {
    const amb_motion *motion = amb_motion_of(tick);
    double room = greater(motion->medium.submerged - treading_depth, 0) * motion->height;
    wanted = along(wanted, motion->up, -greater(dot(wanted, motion->up) - room / tick->seconds, 0));
    return amb_steer_by_settings(tick, wanted, own_velocity);
}

/* Or it would hop out of the water. */
static void stop_swimming(const amble_tick *tick, amble_velocity_parts *velocity) {
    if (amb_input_of(tick)->locomotion == AMBLE_WALKING)
        amb_level_velocity(velocity, amb_motion_of(tick)->up);
}

/* A jump at a bank gets out, if it would have from the surface. */
static vec leap_from_water(const amble_tick *tick, vec velocity) {
    const double speed = length(velocity);
    const amb_motion *motion = amb_motion_of(tick);
    const amb_medium *medium = &motion->medium;
    const double weight = -dot(tick->gravity, motion->up), depth = medium->submerged * motion->height;
    if (medium->bank == 0 || weight <= 0 || 2 * weight * (medium->bank - depth) > square(speed))
        return velocity;
    /* Lift and drag both go by the submerged share, and this is its sum over the way out. */
    const double immersion = medium->submerged * depth / 2, rise = medium->bank + tick->settings->radius / 2;
    const double needed =
        sqrt(2 * weight * greater(rise - medium->buoyancy * immersion, 0)) + medium->drag * immersion;
    return needed > speed ? scale(unit_or(velocity, motion->up), needed) : velocity;
}

const amble_movement amb_swimming = {.name = "swimming",
                                     .locomotion = AMBLE_SWIMMING,
                                     .feels_gravity = true,
                                     .can_jump = true,
                                     .applies = swimming_applies,
                                     .leave = stop_swimming,
                                     .jump = leap_from_water,
                                     .steer = steer_swimmer};
