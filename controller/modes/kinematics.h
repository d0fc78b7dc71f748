/* What modes are built from. Each function that changes a velocity returns its mean over the time. The means
 * are exact integrals, so that paths do not depend on the tick rate. */
#ifndef AMBLE_MODES_KINEMATICS_H
#define AMBLE_MODES_KINEMATICS_H

#include "controller/modes/mode.h"

/* Toward a target, at one rate. */
vec amb_approach(vec *velocity, vec target, double rate, double seconds);

/* Along a straight line: by braking while that slows it, and by acceleration once it speeds up again. Input
 * that pushes against the motion slows it by the stronger of the two. */
vec amb_accelerate(vec *velocity, vec wanted, double acceleration, double braking, double seconds);

vec amb_steer_by_settings(const amb_mode_context *context, vec wanted, vec *own_velocity);

/* By gravity, and by the lift and drag of water. */
vec amb_free_fall(const amb_mode_context *context, vec *fall_velocity);

/* Gravity, less the lift of water. */
vec amb_net_gravity(const amb_mode_context *context);

/* The most acceleration that the ground allows. */
double amb_grip(const amb_mode_context *context);

/* Input turned into the horizontal plane. A velocity keeps its speed; a displacement does not. */
vec amb_aim_horizontally(const amb_mode_context *context, vec asked);

/* Drops the part along up of the character's own velocity and knock-back. */
void amb_level_velocity(amb_motion *motion);

/* The passive displacement that is still to come, off the ground. */
vec amb_passive_move(const amb_mode_context *context, const amb_plan *plan, const amb_travel *travel);

/* Whether something lies just under the feet. */
bool amb_is_at_ground(const amb_mode_context *context);

#endif
