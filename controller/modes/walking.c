/* On walkable ground. Gravity is off, so nothing creeps down a ramp, and the ground decides the height. */
#include "controller/modes/kinematics.h"

/* With gravity off, a lift counts only if it is more than the tick's weight. */
static bool is_lifted(const amb_mode_context *context) {
    const amb_motion *motion = context->motion;
    vec change = motion->external_change, face = motion->ground.face;
    double weight = -dot(context->gravity, motion->up) * context->seconds;
    double separation = dot(change, face) / greater(dot(face, motion->up), AMB_WALL_TILT);
    return weight < 0 || lesser(dot(change, motion->up), separation) > weight;
}

static bool walking_applies(const amb_mode_context *context, vec asked) {
    (void)asked;
    return amb_is_grounded(context->motion) && !is_lifted(context);
}

/* On ice a slope pulls throughout the tick, so the mean gains half of what the grip fails to hold. */
static vec steer_walker(const amb_mode_context *context, vec wanted, vec *own_velocity) {
    const amb_motion *motion = context->motion;
    if (motion->underfoot.slipperiness == 0) return amb_steer_by_settings(context, wanted, own_velocity);
    double acceleration = lesser(context->settings->acceleration, amb_grip(context)),
           braking = lesser(context->settings->braking, amb_grip(context)), seconds = context->seconds;
    vec downhill = flatten(context->gravity, motion->ground.face), unpulled = *own_velocity;
    vec mean = amb_accelerate(&unpulled, wanted, acceleration, braking, seconds);
    *own_velocity =
        along(*own_velocity, unit_or(flatten(downhill, motion->up), AMB_ZERO), length(downhill) * seconds);
    amb_accelerate(own_velocity, wanted, acceleration, braking, seconds);
    return along(mean, sub(*own_velocity, unpulled), 0.5);
}

static vec ride_belt(const amb_mode_context *context, vec *fall_velocity) {
    (void)fall_velocity;
    return flatten(context->motion->underfoot.belt, context->motion->up);
}

/* Spends the `left` share of the tick in the air. */
static void walk_off(const amb_mode_context *context, const amb_plan *plan, double left, amb_mover *mover,
                     amb_travel *travel) {
    /* The climb or descent of a slope goes on, unless the capsule has already rolled over its end. */
    double rise =
        context->seconds > 0 ? amb_rise(mover, mover->ground.face, mover->pace) / context->seconds : 0;
    vec slope = scale(mover->probe.up, mover->ground.on_edge ? lesser(rise, 0) : rise);
    double seconds = left * context->seconds;
    vec drift = along(add(plan->passive, slope), context->gravity, seconds / 2);
    if (left > 0) amb_move_in_air(mover, scale(drift, seconds), scale(plan->steered, seconds), NULL);
    travel->fall_velocity = along(slope, context->gravity, seconds);
    travel->left_ground = true;
}

/* A flat foot is set down to walk as the round one, and lifted again afterwards. */
static void move_walker(const amb_mode_context *context, const amb_plan *plan, amb_mover *mover,
                        amb_travel *travel) {
    double foot_lift = context->motion->foot_lift;
    if (foot_lift > 0) amb_shift_along_up(mover, -foot_lift);
    double start_level = amb_along_up(mover, mover->centre);
    double left = amb_walk(mover, scale(add(plan->steered, plan->passive), context->seconds));
    travel->foot_lift = amb_lift_flat_foot(mover);
    if (mover->grounded) return;
    travel->takeoff = mover->centre;
    if (foot_lift > 0)
        amb_shift_along_up(mover, foot_lift + greater(start_level - amb_along_up(mover, mover->centre), 0));
    walk_off(context, plan, left, mover, travel);
}

const amb_movement_mode amb_walking = {.locomotion = AMBLE_WALKING,
                                       .on_foot = true,
                                       .can_jump = true,
                                       .applies = walking_applies,
                                       .aim = amb_aim_horizontally,
                                       .steer = steer_walker,
                                       .drift = ride_belt,
                                       .move = move_walker};
