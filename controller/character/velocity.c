/* Decides a tick's velocity from the input, outside changes and gravity. Means are exact integrals, so
 * results do not depend on the tick rate. */
#include "controller/character/stages.h"

/* The acceleration, in m/s^2, that ground with a slipperiness of one half allows. */
static const double half_grip = 10;

static vec turned(vec facing, vec up, double radians) {
    return unit_or(along(scale(facing, cos(radians)), cross(up, facing), sin(radians)), facing);
}

static double turn_in(const amb_character *character, double seconds) {
    if (character->input.drive != AMB_BY_HEADING) return 0;
    return character->input.turn * character->settings.turn_speed * AMB_RADIANS_PER_DEGREE * seconds;
}

static vec asked_velocity(const amb_character *character, double seconds) {
    const amb_input *input = &character->input;
    const amb_motion *motion = &character->motion;
    if (input->drive == AMB_BY_DISPLACEMENT)
        return scale(input->velocity, lesser(input->seconds_left / seconds, 1));
    vec asked = input->velocity;
    if (input->drive == AMB_BY_HEADING)
        asked = scale(turned(motion->facing, motion->up, turn_in(character, seconds) / 2),
                      input->forward * character->settings.move_speed);
    return limit_length(asked, character->settings.top_speed);
}

static vec wanted_velocity(const amb_character *character, vec asked) {
    const double upright = 1e-6; /* this near to up, a velocity has no heading */
    const amb_motion *motion = &character->motion;
    if (motion->locomotion == AMBLE_CLIMBING) return amb_climbing_velocity(motion, asked);
    if (motion->locomotion != AMBLE_WALKING || dot(asked, motion->up) == 0) return asked;
    vec level = flatten(asked, motion->up);
    if (character->input.drive == AMB_BY_DISPLACEMENT) return level;
    double speed = length(asked), level_speed = length(level);
    return level_speed > upright * speed ? scale(level, speed / level_speed) : AMB_ZERO;
}

static double grip(const amble_world *world, const amb_motion *motion) {
    double slipperiness = amb_is_grounded(motion) ? motion->support.slipperiness : 0;
    return slipperiness > 0 ? half_grip * world->tolerance.metre * (1 - slipperiness) / slipperiness
                            : AMBLE_UNLIMITED;
}

/* Moves a velocity toward a target at a rate, and returns its mean over the time. */
static vec approach(vec *velocity, vec target, double rate, double seconds) {
    vec start = *velocity, change = sub(target, start);
    *velocity = target;
    if (rate >= AMBLE_UNLIMITED || is_zero(change)) return target;
    double needed = length(change), possible = rate * seconds;
    if (needed <= possible) return along(target, change, -needed / (2 * possible + AMB_TINY));
    *velocity = along(start, change, possible / needed);
    return mix(start, *velocity, 0.5);
}

/* The velocity changes along a straight line: by braking while that slows it, and by acceleration once it
 * speeds up again. Input that pushes against the motion slows it by the stronger of the two. */
static vec change_pace(vec *walk, vec wanted, double acceleration, double braking, double seconds) {
    vec change = sub(wanted, *walk);
    if (dot(wanted, change) <= 0) return approach(walk, wanted, braking, seconds);
    double slowing = -dot(*walk, change);
    if (slowing <= 0 || braking <= acceleration) return approach(walk, wanted, acceleration, seconds);
    vec slowest = along(*walk, change, slowing / greater(dot(change, change), AMB_TINY));
    double braked = length(sub(slowest, *walk)) / braking;
    if (braked >= seconds) return approach(walk, slowest, braking, seconds);
    vec early = mix(*walk, slowest, 0.5);
    *walk = slowest;
    return mix(approach(walk, wanted, acceleration, seconds - braked), early, braked / seconds);
}

/* A slope pulls throughout the tick, so the mean gains half of what the grip fails to hold. */
static vec skid(const amble_world *world, const amb_character *character, vec wanted, double seconds,
                vec *walk) {
    const amb_motion *motion = &character->motion;
    double acceleration = lesser(character->settings.acceleration, grip(world, motion)),
           braking = lesser(character->settings.braking, grip(world, motion));
    vec downhill = flatten(amb_gravity_of(world, character), motion->footing.face), unpulled = *walk;
    vec mean = change_pace(&unpulled, wanted, acceleration, braking, seconds);
    *walk = along(*walk, unit_or(flatten(downhill, motion->up), AMB_ZERO), length(downhill) * seconds);
    change_pace(walk, wanted, acceleration, braking, seconds);
    return along(mean, sub(*walk, unpulled), 0.5);
}

/* How far a swimmer may still rise by swimming, so that it treads water rather than hop out of it. */
static double swimming_room(const amb_motion *motion) {
    const double treading_depth = 0.65; /* as a share of the height; a little deeper than swimming begins */
    return greater(motion->medium.submerged - treading_depth, 0) * motion->height;
}

static vec steer(const amble_world *world, const amb_character *character, vec wanted, double seconds,
                 vec *walk) {
    const amb_motion *motion = &character->motion;
    const amble_settings *settings = &character->settings;
    if (character->input.drive == AMB_BY_DISPLACEMENT) return *walk = wanted;
    double acceleration = settings->acceleration, braking = settings->braking;
    if (motion->locomotion == AMBLE_WALKING && !amb_is_grounded(motion)) {
        if (settings->steer_only_rising && dot(motion->fall, motion->up) <= 0) return *walk;
        if (settings->air_acceleration >= 0) acceleration = settings->air_acceleration;
        if (settings->air_braking >= 0) braking = settings->air_braking;
        wanted = scale(wanted, settings->air_control);
    } else if (amb_is_grounded(motion) && motion->support.slipperiness > 0) {
        return skid(world, character, wanted, seconds, walk);
    } else if (motion->locomotion == AMBLE_SWIMMING) {
        wanted =
            along(wanted, motion->up, -greater(dot(wanted, motion->up) - swimming_room(motion) / seconds, 0));
    }
    if (lesser(acceleration, braking) >= AMBLE_UNLIMITED) return *walk = wanted;
    return change_pace(walk, wanted, acceleration, braking, seconds);
}

/* What is still resisted after pushing back for a tick. It never exceeds the walking that it opposes. */
static vec recovered(const amb_character *character, vec walk, double seconds) {
    vec resisted = character->motion.resisted;
    if (dot(resisted, resisted) < AMB_TINY) return AMB_ZERO;
    double size = length(resisted),
           regained = character->settings.push_force / character->settings.mass * seconds;
    return scale(resisted, greater(lesser(size - regained, -dot(walk, resisted) / size), 0) / size);
}

/* Changes a velocity by a steady pull and by the water's drag, and returns its mean. */
static vec drift(const amb_medium *medium, vec pull, double seconds, vec *velocity) {
    const double least_fade = 1e-6;
    double drag = medium->drag * medium->submerged, fade = drag * seconds;
    vec start = *velocity;
    if (fade < least_fade) {
        *velocity = along(start, pull, seconds);
        return mix(start, *velocity, 0.5);
    }
    vec settled = along(medium->current, pull, 1 / drag);
    double faded = -expm1(-fade);
    *velocity = mix(start, settled, faded);
    return mix(settled, start, faded / fade);
}

static vec free_fall(const amb_character *character, vec gravity, double seconds, vec *fall) {
    const amb_motion *motion = &character->motion;
    if (motion->locomotion != AMBLE_WALKING && motion->locomotion != AMBLE_SWIMMING) return *fall = AMB_ZERO;
    double terminal = character->settings.terminal_speed, first_excess = -dot(*fall, motion->up) - terminal;
    vec mean = drift(&motion->medium, scale(gravity, 1 - motion->medium.buoyancy * motion->medium.submerged),
                     seconds, fall);
    double excess = -dot(*fall, motion->up) - terminal;
    if (excess <= 0) return mean;
    *fall = along(*fall, motion->up, excess);
    return along(mean, motion->up,
                 first_excess >= 0 ? (first_excess + excess) / 2
                                   : square(excess) / (2 * (excess - first_excess)));
}

/* On the ground, gravity is off; so a lift counts only if it is more than the tick's weight. */
static bool is_lifted(const amb_character *character) {
    const amb_motion *motion = &character->motion;
    double weight = -dot(character->plan.gravity, motion->up) * character->plan.seconds;
    double separation =
        dot(motion->kick, motion->footing.face) / greater(dot(motion->footing.face, motion->up), AMB_LEVEL);
    return weight < 0 || lesser(dot(motion->kick, motion->up), separation) > weight;
}

/* A change that opposes walking slows the walk first, so that letting go does not recoil. */
static void absorb_kick(amb_character *character, vec steered) {
    amb_motion *motion = &character->motion;
    vec kick = motion->kick;
    motion->kick = AMB_ZERO;
    if (motion->locomotion == AMBLE_WALKING || motion->locomotion == AMBLE_SWIMMING) {
        if (!amb_is_grounded(motion)) motion->fall = along(motion->fall, motion->up, dot(kick, motion->up));
        kick = flatten(kick, motion->up);
    }
    vec direction = unit_or(kick, AMB_ZERO);
    double absorbed = clamp(-dot(add(steered, motion->resisted), direction), 0, length(kick));
    motion->resisted = along(motion->resisted, direction, absorbed);
    motion->knock = add(motion->knock, along(kick, direction, -absorbed));
}

/* Only input pushes back. Walking that goes on by momentum alone is lost for good where it is resisted. */
static void give_up_momentum(amb_character *character) {
    amb_motion *motion = &character->motion;
    bool airborne = motion->locomotion == AMBLE_WALKING && !amb_is_grounded(motion);
    vec momentum = along(motion->walk, motion->wanted, airborne ? -character->settings.air_control : -1);
    double lost = clamp(
        -dot(momentum, motion->resisted) / greater(dot(motion->resisted, motion->resisted), AMB_TINY), 0, 1);
    motion->walk = along(motion->walk, motion->resisted, lost);
    motion->resisted = scale(motion->resisted, 1 - lost);
}

/* Returns the knock-back's mean. Like friction, the fade holds against a push that is weaker than itself. */
static vec fade_knock(const amble_world *world, amb_character *character) {
    amb_motion *motion = &character->motion;
    if (is_zero(motion->knock) || (motion->locomotion == AMBLE_WALKING && !amb_is_grounded(motion)))
        return motion->knock;
    double rate = lesser(character->settings.knockback_fade, grip(world, motion));
    vec mean = approach(&motion->knock, AMB_ZERO, rate, character->plan.seconds);
    return is_zero(motion->knock) ? AMB_ZERO : mean;
}

static void change_locomotion(amb_character *character, amble_locomotion locomotion) {
    amb_motion *motion = &character->motion;
    if (locomotion != AMBLE_WALKING && amb_is_grounded(motion)) amb_leave_ground(character);
    if (locomotion == motion->locomotion) return;
    if (locomotion == AMBLE_WALKING) {
        /* A climber's or flyer's rise goes on as a fall. */
        double rise = dot(add(motion->walk, motion->knock), motion->up);
        if (motion->locomotion != AMBLE_SWIMMING) motion->fall = along(motion->fall, motion->up, rise);
        motion->walk = flatten(motion->walk, motion->up);
        motion->knock = flatten(motion->knock, motion->up);
    }
    if (locomotion == AMBLE_SWIMMING || locomotion == AMBLE_CLIMBING) motion->air_jumps_used = 0;
    motion->stepped_off = false;
    motion->locomotion = locomotion;
    motion->cramped = true;
}

static void use_input(amb_character *character) {
    amb_input *input = &character->input;
    amb_motion *motion = &character->motion;
    double seconds = character->plan.seconds, turn = turn_in(character, seconds);
    if (turn != 0) motion->facing = turned(motion->facing, motion->up, turn);
    if (input->drive == AMB_BY_DISPLACEMENT) input->seconds_left = greater(input->seconds_left - seconds, 0);
}

void amb_decide_velocity(const amble_world *world, amb_character *character) {
    amb_motion *motion = &character->motion;
    amb_plan *plan = &character->plan;
    bool was_grounded = amb_is_grounded(motion);
    vec asked = asked_velocity(character, plan->seconds);
    amb_try_jump(character);
    change_locomotion(character, amb_choose_locomotion(character, asked));
    if (amb_is_grounded(motion) && is_lifted(character)) amb_leave_ground(character);

    motion->wanted = wanted_velocity(character, asked);
    plan->steered = steer(world, character, motion->wanted, plan->seconds, &motion->walk);
    motion->resisted = recovered(character, plan->steered, plan->seconds);
    if (!is_zero(motion->kick)) absorb_kick(character, plan->steered);
    plan->steered = add(plan->steered, motion->resisted);
    if (!is_zero(motion->resisted)) give_up_momentum(character);
    plan->passive = fade_knock(world, character);
    if (amb_is_grounded(motion)) {
        plan->passive = add(plan->passive, flatten(motion->support.belt, motion->up));
    } else {
        plan->passive = add(plan->passive, free_fall(character, plan->gravity, plan->seconds, &motion->fall));
        /* The ground has already carried the character through the tick in which it leaves. */
        if (was_grounded)
            plan->passive = along(plan->passive, sub(motion->support.belt, motion->support.velocity),
                                  character->settings.inherit_momentum);
    }
    use_input(character);
}

vec amb_coming_velocity(const amble_world *world, const amb_character *character) {
    const amb_motion *motion = &character->motion;
    double seconds = world->seconds;
    vec walk = motion->walk, fall = motion->fall;
    vec steered = steer(world, character, wanted_velocity(character, asked_velocity(character, seconds)),
                        seconds, &walk);
    vec own = add(add(steered, recovered(character, steered, seconds)), motion->knock);
    if (!amb_is_grounded(motion))
        return add(add(own, free_fall(character, amb_gravity_of(world, character), seconds, &fall)),
                   character->input.parent_velocity);
    vec face = motion->footing.face;
    double rise = -dot(face, own) / greater(dot(face, motion->up), AMB_LEVEL);
    if (rise != 0)
        own = scale(along(own, motion->up, rise),
                    length(own) / (sqrt(dot(own, own) + square(rise)) + AMB_TINY));
    return add(add(own, motion->support.velocity), character->input.parent_velocity);
}
