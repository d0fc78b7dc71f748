/* What modes are built from. Each function that changes a velocity returns its mean over the time. The means
 * are exact integrals, so that paths do not depend on the tick rate. */
#ifndef AMBLE_MODES_KINEMATICS_H
#define AMBLE_MODES_KINEMATICS_H

#include "controller/modes/mode.h"

/* Along a straight line: by braking while that slows it, and by acceleration once it speeds up again. Input
 * that pushes against the motion slows it by the stronger of the two. */
vec amb_accelerate(vec *velocity, vec wanted, double acceleration, double braking, double seconds);

vec amb_steer_by_settings(const amble_tick *tick, vec wanted, vec *own_velocity);

/* By gravity, and by the lift and drag of water. */
vec amb_free_fall(const amble_tick *tick, vec *fall_velocity);

/* Gravity, less the lift of water. */
vec amb_net_gravity(const amble_tick *tick);

/* The most acceleration that the ground allows. */
double amb_grip(const amble_tick *tick);

/* Input turned into the horizontal plane. A velocity keeps its speed; a displacement does not. */
vec amb_aim_horizontally(const amble_tick *tick, vec asked);

/* Drops the part along up of the character's own velocity and knock-back. */
void amb_level_velocity(amble_velocity_parts *velocity, vec up);

/* The passive displacement that is still to come, off the ground. */
vec amb_passive_move(const amble_tick *tick, const amb_plan *plan, const amb_travel *travel);

/* The same with the steered part. */
vec amb_displacement(const amble_mover *handle);

/* Whether walkable ground lies just under the feet. */
bool amb_is_at_ground(const amble_tick *tick);

#endif
