/* On walkable ground. Gravity is off, so nothing creeps down a ramp, and the ground decides the height. */
#include "controller/modes/kinematics.h"

/* With gravity off, a lift counts only if it is more than the tick's weight. */
static bool is_lifted(const amble_tick *tick) {
    const amb_motion *motion = amb_motion_of(tick);
    vec change = motion->external_change, face = motion->ground.face;
    double weight = -dot(tick->gravity, motion->up) * tick->seconds;
    if (is_zero(change)) return weight < 0;
    double separation = dot(change, face) / greater(dot(face, motion->up), AMB_WALL_TILT);
    return weight < 0 || lesser(dot(change, motion->up), separation) > weight;
}

static bool walking_applies(const amble_tick *tick, vec asked) {
    (void)asked;
    return amb_is_grounded(amb_motion_of(tick)) && !is_lifted(tick);
}

/* On ice a slope pulls throughout the tick, so the mean gains half of what the grip fails to hold. */
static vec steer_walker(const amble_tick *tick, vec wanted, vec *own_velocity) {
    const amb_motion *motion = amb_motion_of(tick);
    if (motion->underfoot.slipperiness == 0) return amb_steer_by_settings(tick, wanted, own_velocity);
    double acceleration = lesser(tick->settings->acceleration, amb_grip(tick)),
           braking = lesser(tick->settings->braking, amb_grip(tick)), seconds = tick->seconds;
    vec downhill = flatten(tick->gravity, motion->ground.face), unpulled = *own_velocity;
    vec mean = amb_accelerate(&unpulled, wanted, acceleration, braking, seconds);
    *own_velocity =
        along(*own_velocity, unit_or(flatten(downhill, motion->up), AMB_ZERO), length(downhill) * seconds);
    amb_accelerate(own_velocity, wanted, acceleration, braking, seconds);
    return along(mean, sub(*own_velocity, unpulled), 0.5);
}

static vec ride_belt(const amble_tick *tick, vec *fall_velocity) {
    (void)fall_velocity;
    return flatten(amb_motion_of(tick)->underfoot.belt, amb_motion_of(tick)->up);
}

/* How far a tick at this pace climbs on a real slope. Rolling up onto a step, or out of a seam, is none. */
static double ramp_rise(const amb_mover *mover, const amb_ground *ground) {
    if (amb_along_up(mover, ground->near_normal) < ground->slope_cosine) return 0;
    return lesser(amb_rise(mover, ground->normal, mover->pace),
                  amb_rise(mover, ground->near_normal, mover->pace));
}

/* Without clamping, only gravity holds a walker to a crest. The rounded foot would otherwise roll over it
 * whenever a tick ended just past the edge, as at a high rate one always does. */
static bool is_thrown(const amble_tick *tick, const amb_mover *mover) {
    const amb_ground *before = &amb_motion_of(tick)->ground, *now = &mover->ground;
    if (!now->on_edge && dot(before->near_normal, now->far_normal) >= AMB_SMOOTH_COSINE) return false;
    double rise = ramp_rise(mover, before);
    double onward =
        greater(amb_rise(mover, now->normal, mover->pace), amb_rise(mover, now->far_normal, mover->pace));
    return rise > 0 && rise - onward > -amb_along_up(mover, tick->gravity) * square(tick->seconds);
}

/* A flat base is round at its rim, so it last touches a ledge at a slant. That is no slope to go on down. */
static double descent_behind(amb_mover *mover) {
    amb_ground edge = mover->ground;
    edge.on_edge = true;
    edge.far_normal = mover->probe.up;
    amb_find_faces(mover, &edge);
    return lesser(amb_rise(mover, edge.far_normal, mover->pace), 0);
}

/* The climb or descent of a slope goes on, unless the capsule has been clamped around its end. */
static double rise_on_leaving(const amble_tick *tick, amb_mover *mover, double asked) {
    double rise = amb_rise(mover, mover->ground.face, mover->pace);
    if (rise < 0 && amb_is_flat(&mover->probe)) rise = greater(rise, descent_behind(mover));
    if (mover->ground.on_edge)
        rise = lesser(rise, 0);
    else if (amb_along_up(mover, mover->ground.near_normal) < mover->ground.slope_cosine)
        rise = 0; /* a crevice has no real slope, and a walker may pass through one in less than a tick */
    if (tick->settings->clamp_to_ground) return rise;
    double thrown = ramp_rise(mover, &mover->ground);
    if (is_thrown(tick, mover)) {
        thrown = ramp_rise(mover, &amb_motion_of(tick)->ground);
        /* A wide base is level as soon as it is over the crest, so its last stride may have been longer than
         * those up the ramp. */
        const double run = length(mover->pace);
        if (mover->probe.has_form) thrown *= lesser(asked / sqrt(square(run) + square(thrown)), 1);
    }
    return thrown > 0 ? thrown : rise;
}

/* Spends the `left` share of the tick in the air. */
static void walk_off(const amble_tick *tick, const amb_plan *plan, double left, amb_mover *mover,
                     amb_travel *travel) {
    const double asked = length(add(plan->steered, plan->passive)) * tick->seconds;
    vec slope =
        scale(mover->probe.up, tick->seconds > 0 ? rise_on_leaving(tick, mover, asked) / tick->seconds : 0);
    double seconds = left * tick->seconds;
    vec drift = along(add(plan->passive, slope), tick->gravity, seconds / 2);
    if (left > 0) amb_move_in_air(mover, scale(drift, seconds), scale(plan->steered, seconds), NULL);
    travel->fall_velocity = along(slope, tick->gravity, seconds);
    travel->left_ground = true;
}

/* A flat foot is set down to walk as the round one, and lifted again afterwards. */
static void move_walker(const amble_tick *tick, amble_mover *handle) {
    amb_mover *mover = handle->mover;
    const amb_plan *plan = handle->plan;
    amb_travel *travel = handle->travel;
    double foot_lift = amb_motion_of(tick)->foot_lift;
    if (foot_lift > 0) amb_shift_along_up(mover, -foot_lift);
    double start_level = amb_along_up(mover, mover->centre);
    double left = amb_walk(mover, scale(add(plan->steered, plan->passive), tick->seconds));
    if (!tick->settings->clamp_to_ground && is_thrown(tick, mover)) mover->grounded = false;
    if (mover->grounded) {
        travel->foot_lift = amb_lift_flat_foot(mover);
        return;
    }
    travel->takeoff = mover->centre;
    if (foot_lift > 0)
        amb_shift_along_up(mover, foot_lift + greater(start_level - amb_along_up(mover, mover->centre), 0));
    else
        amb_lift_flat_foot(mover); /* a fast foot goes right round an edge in one tick */
    walk_off(tick, plan, left, mover, travel);
}

const amble_movement amb_walking = {.name = "walking",
                                    .locomotion = AMBLE_WALKING,
                                    .on_foot = true,
                                    .can_jump = true,
                                    .applies = walking_applies,
                                    .steer = steer_walker,
                                    .drift = ride_belt,
                                    .move = move_walker};
