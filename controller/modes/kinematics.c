#include "controller/modes/kinematics.h"

/* The acceleration, in m/s^2, that ground with a slipperiness of one half allows. */
static const double half_grip = 10;

vec amble_approach(vec *velocity, vec target, double rate, double seconds) {
    if (!velocity) return AMB_ZERO;
    vec start = *velocity, change = sub(target, start);
    *velocity = target;
    if (rate >= AMBLE_UNLIMITED || is_zero(change)) return target;
    double needed = length(change), possible = greater(rate * seconds, 0);
    if (needed <= possible) return along(target, change, -needed / (2 * possible + AMB_TINY));
    *velocity = along(start, change, possible / needed);
    return mix(start, *velocity, 0.5);
}

vec amb_accelerate(vec *velocity, vec wanted, double acceleration, double braking, double seconds) {
    if (lesser(acceleration, braking) >= AMBLE_UNLIMITED) return *velocity = wanted;
    vec change = sub(wanted, *velocity);
    if (dot(wanted, change) <= 0) return amble_approach(velocity, wanted, braking, seconds);
    double slowing = -dot(*velocity, change);
    if (slowing <= 0 || braking <= acceleration)
        return amble_approach(velocity, wanted, acceleration, seconds);
    vec slowest = along(*velocity, change, slowing / greater(dot(change, change), AMB_TINY));
    double braked = length(sub(slowest, *velocity)) / braking;
    if (braked >= seconds) return amble_approach(velocity, slowest, braking, seconds);
    vec early = mix(*velocity, slowest, 0.5);
    *velocity = slowest;
    return mix(amble_approach(velocity, wanted, acceleration, seconds - braked), early, braked / seconds);
}

vec amb_steer_by_settings(const amble_tick *tick, vec wanted, vec *own_velocity) {
    const amble_settings *settings = tick->settings;
    return amb_accelerate(own_velocity, wanted, settings->acceleration, settings->braking, tick->seconds);
}

vec amb_net_gravity(const amble_tick *tick) {
    const amb_medium *medium = &amb_motion_of(tick)->medium;
    return scale(tick->gravity, 1 - medium->buoyancy * medium->submerged);
}

static vec pull_and_drag(const amb_medium *medium, vec pull, double seconds, vec *velocity) {
    double drag = medium->drag * medium->submerged, fade = drag * seconds;
    vec start = *velocity;
    if (fade < AMB_LEAST_DRAG) {
        *velocity = along(start, pull, seconds);
        return mix(start, *velocity, 0.5);
    }
    vec settled = along(medium->current, pull, 1 / drag);
    double faded = -amble_expm1(-fade);
    *velocity = mix(start, settled, faded);
    return mix(settled, start, faded / fade);
}

vec amb_free_fall(const amble_tick *tick, vec *fall_velocity) {
    const vec up = amb_motion_of(tick)->up;
    double terminal = tick->settings->terminal_speed, first_excess = -dot(*fall_velocity, up) - terminal;
    vec mean =
        pull_and_drag(&amb_motion_of(tick)->medium, amb_net_gravity(tick), tick->seconds, fall_velocity);
    double excess = -dot(*fall_velocity, up) - terminal;
    if (excess <= 0) return mean;
    *fall_velocity = along(*fall_velocity, up, excess);
    return along(mean, up,
                 first_excess >= 0 ? (first_excess + excess) / 2
                                   : square(excess) / (2 * (excess - first_excess)));
}

double amb_grip(const amble_tick *tick) {
    double slipperiness =
        amb_is_grounded(amb_motion_of(tick)) ? amb_motion_of(tick)->underfoot.slipperiness : 0;
    return slipperiness > 0 ? half_grip * tick->units_per_metre * (1 - slipperiness) / slipperiness
                            : AMBLE_UNLIMITED;
}

vec amb_aim_horizontally(const amble_tick *tick, vec asked) {
    if (dot(asked, amb_motion_of(tick)->up) == 0) return asked;
    vec level = flatten(asked, amb_motion_of(tick)->up);
    if (amb_input_of(tick)->drive == AMB_BY_DISPLACEMENT) return level;
    double speed = length(asked), level_speed = length(level);
    return level_speed > AMB_PARALLEL_SINE * speed ? scale(level, speed / level_speed) : AMB_ZERO;
}

void amb_level_velocity(amble_velocity_parts *velocity, vec up) {
    velocity->own = flatten(velocity->own, up);
    velocity->knockback = flatten(velocity->knockback, up);
}

/* Objects move first. What one has pushed the capsule by, the way it was going, is part of its move. */
vec amb_passive_move(const amble_tick *tick, const amb_plan *plan, const amb_travel *travel) {
    vec passive = scale(plan->passive, tick->seconds), way = unit_or(travel->pushed, AMB_ZERO);
    return is_zero(way) ? passive : along(passive, way, -clamp(dot(passive, way), 0, length(travel->pushed)));
}

vec amb_displacement(const amble_mover *handle) {
    return along(amb_passive_move(handle->tick, handle->plan, handle->travel), handle->plan->steered,
                 handle->tick->seconds);
}

bool amb_is_at_ground(const amble_tick *tick) {
    const amb_motion *motion = amb_motion_of(tick);
    return amb_is_grounded(motion) ||
           (motion->ground_found && motion->ground_distance <= AMB_AT_GROUND_RADII * tick->settings->radius &&
            dot(motion->ground.normal, motion->up) >= motion->ground.slope_cosine);
}
