/* Decides a tick's velocity from the input, outside changes and gravity. Means are exact integrals, so
 * results do not depend on the tick rate. */
#include "controller/tick/stages.h"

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
    if (needed <= possible) return along(target, change, -needed / (2 * possible));
    *velocity = along(start, change, possible / needed);
    return mix(start, *velocity, 0.5);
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
        vec downhill = flatten(amb_gravity_of(world, character), motion->footing.face);
        *walk = along(*walk, unit_or(flatten(downhill, motion->up), AMB_ZERO), length(downhill) * seconds);
    }
    const double same_speed = 1 - 1e-9;
    double rate = dot(wanted, wanted) < same_speed * dot(*walk, *walk) ? braking : acceleration;
    return approach(walk, wanted, lesser(rate, grip(world, motion)), seconds);
}

/* What is still resisted after pushing back for a tick. It never exceeds the walking that it opposes. */
static vec recovered(const amb_character *character, vec walk, double seconds) {
    vec resisted = character->motion.resisted;
    if (is_zero(resisted)) return resisted;
    double size = length(resisted),
           regained = character->settings.push_force / character->settings.mass * seconds;
    return scale(resisted, greater(lesser(size - regained, -dot(walk, resisted) / size), 0) / size);
}

static vec free_fall(const amb_character *character, vec gravity, double seconds, vec *fall) {
    const amb_motion *motion = &character->motion;
    const amb_medium *medium = &motion->medium;
    if (motion->locomotion != AMBLE_WALKING && motion->locomotion != AMBLE_SWIMMING) return *fall = AMB_ZERO;
    vec start = *fall;
    *fall = along(start, gravity, (1 - medium->buoyancy * medium->submerged) * seconds);
    if (medium->submerged > 0)
        *fall = mix(medium->current, *fall, exp(-medium->drag * medium->submerged * seconds));
    double excess = -dot(*fall, motion->up) - character->settings.terminal_speed;
    if (excess > 0) *fall = along(*fall, motion->up, excess);
    return mix(start, *fall, 0.5);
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
        own = scale(along(own, motion->up, rise), length(own) / sqrt(dot(own, own) + square(rise)));
    return add(add(own, motion->support.velocity), character->input.parent_velocity);
}
