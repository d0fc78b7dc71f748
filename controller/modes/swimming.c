/* In deep water. Input applies in three dimensions, on top of the water's lift and drag. */
#include "controller/modes/kinematics.h"

/* Deeper than the first share of its height, a character swims. It swims up as far as the second. */
static const double swimming_depth = 0.6, treading_depth = 0.65;

static bool swimming_applies(const amb_mode_context *context, vec asked) {
    const amb_medium *medium = &context->motion->medium;
    if (medium->submerged < swimming_depth) return false;
    /* What does not float walks on the bottom until it swims up. */
    return medium->buoyancy * medium->submerged > 1 || !amb_is_at_ground(context) ||
           dot(asked, context->motion->up) > 0;
}

/* A swimmer treads water at the surface, rather than hop out of it. */
static vec steer_swimmer(const amb_mode_context *context, vec wanted, vec *own_velocity) {
    const amb_motion *motion = context->motion;
    double room = greater(motion->medium.submerged - treading_depth, 0) * motion->height;
    wanted = along(wanted, motion->up, -greater(dot(wanted, motion->up) - room / context->seconds, 0));
    return amb_steer_by_settings(context, wanted, own_velocity);
}

/* Or it would hop out of the water. */
static void stop_swimming(const amb_mode_context *context, amb_motion *motion) {
    if (context->input->locomotion == AMBLE_WALKING) amb_level_velocity(motion);
}

/* A jump at a bank gets out, if it would have from the surface. */
static double leap_from_water(const amb_mode_context *context, double speed) {
    const amb_motion *motion = context->motion;
    const amb_medium *medium = &motion->medium;
    const double weight = -dot(context->gravity, motion->up), depth = medium->submerged * motion->height;
    if (medium->bank == 0 || weight <= 0 || 2 * weight * (medium->bank - depth) > square(speed)) return speed;
    /* Lift and drag both go by the submerged share, and this is its sum over the way out. */
    const double immersion = medium->submerged * depth / 2,
                 rise = medium->bank + context->settings->radius / 2;
    return greater(speed, sqrt(2 * weight * greater(rise - medium->buoyancy * immersion, 0)) +
                              medium->drag * immersion);
}

const amb_movement_mode amb_swimming = {.locomotion = AMBLE_SWIMMING,
                                        .feels_gravity = true,
                                        .can_jump = true,
                                        .applies = swimming_applies,
                                        .leave = stop_swimming,
                                        .jump_speed = leap_from_water,
                                        .steer = steer_swimmer,
                                        .drift = amb_free_fall};
