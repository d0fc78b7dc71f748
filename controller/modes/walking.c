/* On walkable ground. Gravity is off, so nothing creeps down a ramp, and the ground decides the height. */
#include "controller/modes/kinematics.h"

/* With gravity off, a lift counts only if it is more than the tick's weight. */
static bool is_lifted(const amb_mode_context *context) {
    const amb_motion *motion = context->motion;
    vec change = motion->external_change, face = motion->ground.face;
    double weight = -dot(context->gravity, motion->up) * context->seconds;
    if (is_zero(change)) return weight < 0;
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

/* How far a tick at this pace climbs on a real slope. Rolling up onto a step, or out of a seam, is none. */
static double ramp_rise(const amb_mover *mover, const amb_ground *ground) {
    if (amb_along_up(mover, ground->near_normal) < ground->slope_cosine) return 0;
    return lesser(amb_rise(mover, ground->normal, mover->pace),
                  amb_rise(mover, ground->near_normal, mover->pace));
}

/* Without clamping, only gravity holds a walker to a crest. The rounded foot would otherwise roll over it
 * whenever a tick ended just past the edge, as at a high rate one always does. */
static bool is_thrown(const amb_mode_context *context, const amb_mover *mover) {
    const amb_ground *before = &context->motion->ground, *now = &mover->ground;
    if (!now->on_edge && dot(before->near_normal, now->far_normal) >= AMB_SMOOTH_COSINE) return false;
    double rise = ramp_rise(mover, before);
    double onward =
        greater(amb_rise(mover, now->normal, mover->pace), amb_rise(mover, now->far_normal, mover->pace));
    return rise > 0 && rise - onward > -amb_along_up(mover, context->gravity) * square(context->seconds);
}

/* The climb or descent of a slope goes on, unless the capsule has been clamped around its end. */
static double rise_on_leaving(const amb_mode_context *context, const amb_mover *mover) {
    double rise = amb_rise(mover, mover->ground.face, mover->pace);
    if (mover->ground.on_edge)
        rise = lesser(rise, 0);
    else if (amb_along_up(mover, mover->ground.near_normal) < mover->ground.slope_cosine)
        rise = 0; /* a crevice has no real slope, and a walker may pass through one in less than a tick */
    if (context->settings->clamp_to_ground) return rise;
    double thrown = ramp_rise(mover, &mover->ground);
    if (is_thrown(context, mover)) thrown = ramp_rise(mover, &context->motion->ground);
    return thrown > 0 ? thrown : rise;
}

/* Spends the `left` share of the tick in the air. */
static void walk_off(const amb_mode_context *context, const amb_plan *plan, double left, amb_mover *mover,
                     amb_travel *travel) {
    vec slope =
        scale(mover->probe.up, context->seconds > 0 ? rise_on_leaving(context, mover) / context->seconds : 0);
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
    if (!context->settings->clamp_to_ground && is_thrown(context, mover)) mover->grounded = false;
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
