/* In the air, or sliding down ground that is too steep, until the character lands. */
#include "controller/modes/kinematics.h"

static bool falling_applies(const amb_mode_context *context, vec asked) {
    (void)context;
    (void)asked;
    return true;
}

/* A climber's or a flyer's rise goes on as a fall. A swimmer's does not, or it would hop out of the water. */
static void begin_falling(amb_motion *motion, const amb_movement_mode *from) {
    double rise = dot(add(motion->own_velocity, motion->knockback), motion->up);
    if (!from->feels_gravity) motion->fall_velocity = along(motion->fall_velocity, motion->up, rise);
    motion->own_velocity = flatten(motion->own_velocity, motion->up);
    motion->knockback = flatten(motion->knockback, motion->up);
}

static vec steer_in_air(const amb_mode_context *context, vec wanted, vec *own_velocity) {
    const amble_settings *settings = context->settings;
    if (settings->steer_only_rising && dot(context->motion->fall_velocity, context->motion->up) <= 0)
        return *own_velocity;
    return amb_accelerate(
        own_velocity, scale(wanted, settings->air_control),
        settings->air_acceleration >= 0 ? settings->air_acceleration : settings->acceleration,
        settings->air_braking >= 0 ? settings->air_braking : settings->braking, context->seconds);
}

/* Spends the `left` share of the tick on the ground. */
static void walk_on(const amb_mode_context *context, const amb_plan *plan, double left, amb_mover *mover) {
    const double seconds = context->seconds;
    vec own = add(plan->steered, context->motion->knockback), ground_velocity = amb_ground_velocity(mover);
    amb_walk(mover, scale(flatten(add(own, ground_velocity), mover->probe.up), left * seconds));
    /* The pace is that of a whole tick, without the ground's own velocity. */
    vec pace = along(scale(mover->pace, 1 / greater(left, AMB_TINY)),
                     flatten(ground_velocity, mover->probe.up), -seconds);
    mover->pace = left > 0 ? limit_length(pace, length(scale(own, seconds))) : scale(own, seconds);
}

static void move_falling(const amb_mode_context *context, const amb_plan *plan, amb_mover *mover,
                         amb_travel *travel) {
    const double seconds = context->seconds;
    /* The fall velocity is already that of the tick's end. */
    vec pull = amb_net_gravity(context), mean = along(context->motion->fall_velocity, pull, -seconds / 2);
    double left =
        amb_move_in_air(mover, amb_passive_move(context, plan, travel), scale(plan->steered, seconds), &mean);
    if (!mover->grounded) return;
    travel->impact = along(context->motion->fall_velocity, pull, -left * seconds);
    walk_on(context, plan, left, mover);
    travel->landed = mover->grounded; /* unless it only brushed an edge */
    travel->foot_lift = amb_lift_flat_foot(mover);
}

const amb_movement_mode amb_falling = {.locomotion = AMBLE_WALKING,
                                       .on_foot = true,
                                       .feels_gravity = true,
                                       .airborne = true,
                                       .applies = falling_applies,
                                       .enter = begin_falling,
                                       .aim = amb_aim_horizontally,
                                       .steer = steer_in_air,
                                       .drift = amb_free_fall,
                                       .move = move_falling};
