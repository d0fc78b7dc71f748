#include "controller/character/velocity.h"

#include "controller/character/coasting.h"
#include "controller/character/detour.h"
#include "controller/character/dispatch.h"
#include "controller/character/jump.h"
#include "controller/modes/kinematics.h"

void amb_set_drive(amb_character *character, amb_drive drive, vec velocity, double forward, double turn) {
    amb_input *input = &character->saved.input;
    /* A displacement that has run its time has stopped, though no tick has yet seen that. */
    if (input->drive == AMB_BY_DISPLACEMENT && drive != AMB_BY_DISPLACEMENT &&
        input->seconds_left <= AMB_TIME_ROUNDING)
        character->saved.motion.own_velocity = AMB_ZERO;
    if (input->drive == AMB_BY_MOMENTUM) amb_stop_coasting(&character->saved.motion);
    input->drive = drive;
    input->velocity = velocity;
    input->forward = forward;
    input->turn = turn;
}

static vec turned(vec facing, vec up, double radians) {
    return unit_or(along(scale(facing, amble_cos(radians)), cross(up, facing), amble_sin(radians)), facing);
}

static double turn_in(const amb_character *character, double seconds) {
    if (character->saved.input.drive != AMB_BY_HEADING) return 0;
    return character->saved.input.turn * character->config.settings.turn_speed * AMB_RADIANS_PER_DEGREE *
           seconds;
}

static vec input_velocity(const amb_character *character, double seconds) {
    const amb_input *input = &character->saved.input;
    const amb_motion *motion = &character->saved.motion;
    if (input->drive == AMB_BY_DISPLACEMENT)
        return scale(input->velocity, lesser(input->seconds_left / seconds, 1));
    vec asked = input->velocity;
    if (input->drive == AMB_BY_HEADING)
        asked = scale(turned(motion->facing, motion->up, turn_in(character, seconds) / 2),
                      input->forward * character->config.settings.move_speed);
    return limit_length(asked, character->config.settings.top_speed);
}

vec amb_asked_velocity(const amb_character *character, double seconds) {
    return amb_within_plane(character, input_velocity(character, seconds));
}

/* What is still resisted after pushing back for a tick. It never exceeds the walking that it opposes. */
static vec recovered(const amb_character *character, vec walk, double seconds) {
    vec resisted = character->saved.motion.resisted_velocity;
    if (dot(resisted, resisted) < AMB_TINY) return AMB_ZERO;
    double size = length(resisted),
           regained = character->config.settings.push_force / character->config.settings.mass * seconds;
    return scale(resisted, greater(lesser(size - regained, -dot(walk, resisted) / size), 0) / size);
}

/* A change that opposes the character's own velocity slows that first, so that letting go does not recoil. */
static void share_out_external_change(amb_motion *motion, const amble_movement *mode, vec steered) {
    vec change = motion->external_change;
    motion->external_change = AMB_ZERO;
    if (mode->feels_gravity)
        motion->fall_velocity = along(motion->fall_velocity, motion->up, dot(change, motion->up));
    if (mode->feels_gravity || mode->on_foot) change = flatten(change, motion->up);
    vec direction = unit_or(change, AMB_ZERO);
    double absorbed = clamp(-dot(add(steered, motion->resisted_velocity), direction), 0, length(change));
    motion->resisted_velocity = along(motion->resisted_velocity, direction, absorbed);
    motion->knockback = add(motion->knockback, along(change, direction, -absorbed));
}

/* Only input pushes back. What goes on by momentum alone is lost for good where it is resisted. */
static void give_up_momentum(amb_motion *motion, double control) {
    vec momentum = along(motion->own_velocity, motion->wanted_velocity, -control),
        resisted = motion->resisted_velocity;
    double lost = clamp(-dot(momentum, resisted) / greater(dot(resisted, resisted), AMB_TINY), 0, 1);
    motion->own_velocity = along(motion->own_velocity, resisted, lost);
    motion->resisted_velocity = scale(resisted, 1 - lost);
}

/* Returns the knock-back's mean. Like friction, the fade holds against a push that is weaker than itself. */
static vec fade_knockback(const amble_tick *tick, vec *knockback) {
    if (is_zero(*knockback)) return *knockback;
    vec mean = amble_approach(knockback, AMB_ZERO, lesser(tick->settings->knockback_fade, amb_grip(tick)),
                              tick->seconds);
    return is_zero(*knockback) ? AMB_ZERO : mean;
}

static void switch_mode(amb_character *character, const amble_movement *mode) {
    amb_motion *motion = &character->saved.motion;
    if (mode == &amb_walking) return;
    if (amb_is_grounded(motion)) amb_leave_ground(character);
    if (mode == amb_mode_of(motion)) return;
    amb_enter_mode(character, mode);
    if (mode->can_jump) motion->air_jumps_used = 0;
    motion->stepped_off = false;
    character->cache.may_overlap = true; /* it may have been intangible */
}

static void keep_to_plane(amb_character *character) {
    amb_motion *motion = &character->saved.motion;
    amb_plan *plan = &character->tick.plan;
    vec *parts[] = {&motion->own_velocity, &motion->resisted_velocity,
                    &motion->knockback,    &motion->fall_velocity,
                    &plan->steered,        &plan->passive};
    for (size_t i = 0; i < sizeof parts / sizeof parts[0]; i++)
        *parts[i] = amb_within_plane(character, *parts[i]);
}

static void use_up_input(amb_character *character) {
    amb_input *input = &character->saved.input;
    amb_motion *motion = &character->saved.motion;
    double seconds = character->tick.seconds, turn = turn_in(character, seconds);
    if (turn != 0) motion->facing = turned(motion->facing, motion->up, turn);
    if (input->drive == AMB_BY_DISPLACEMENT) input->seconds_left = greater(input->seconds_left - seconds, 0);
}

static void decide_velocity(amb_character *character) {
    amb_motion *motion = &character->saved.motion;
    amb_plan *plan = &character->tick.plan;
    const amb_mode_context context = amb_context_of(character);
    const double seconds = context.tick.seconds;
    const vec asked = amb_asked_velocity(character, seconds);
    amb_try_jump(character);
    const amble_movement *mode = amb_choose_mode(&context, asked);
    switch_mode(character, mode);
    AMB_ASSERT(amb_mode_of(motion) == mode);
    if (character->stack) amb_update_layers(character, asked);
    const bool unsteered = character->saved.input.drive == AMB_BY_MOMENTUM,
               coasts = unsteered && !amb_is_steered_by_host(&context);
    if (unsteered) (coasts ? amb_coast : amb_stop_coasting)(motion);

    motion->wanted_velocity = amb_aim(&context, asked);
    plan->steered = amb_steer(&context, motion->wanted_velocity, &motion->own_velocity);
    const vec resisted = recovered(character, plan->steered, seconds);
    plan->regained = sub(resisted, motion->resisted_velocity);
    motion->resisted_velocity = resisted;
    if (!is_zero(motion->external_change)) share_out_external_change(motion, mode, plan->steered);
    plan->steered = add(plan->steered, motion->resisted_velocity);
    if (!is_zero(motion->resisted_velocity))
        give_up_momentum(motion, mode->airborne ? context.tick.settings->air_control : 1);
    if (character->saved.detour.urgency > 0) amb_take_detour(character);

    plan->passive =
        mode->airborne || coasts ? motion->knockback : fade_knockback(&context.tick, &motion->knockback);
    plan->passive = add(plan->passive, amb_drift(&context, &motion->fall_velocity));
    if (!is_zero(character->saved.input.plane_normal)) keep_to_plane(character);
    motion->unreported = AMB_ZERO;
    use_up_input(character);
}

void amb_decide_velocity(amb_character *character) {
    amb_mode_states before;
    if (character->stack) before = character->stack->states;
    decide_velocity(character);
    /* A character whose modes are at work does not rest. */
    if (character->stack && memcmp(&before, &character->stack->states, sizeof before) != 0)
        amb_mark_changed(character);
}

/* Walking pushes a loose body with a bounded force, in push.c. The solver gets only what is left of it. */
static vec without_pushes(const amb_character *character, vec steered) {
    const amb_motion *motion = &character->saved.motion;
    const vec frame = amb_frame_velocity_of(character);
    amb_planes limits;
    limits.count = 0;
    for (const amb_touch *touch = character->cache.touches;
         touch < character->cache.touches + character->cache.touch_count; touch++) {
        if (!(touch->flags & AMB_OBJECT_LOOSE) || touch->object == amb_loose_ground(motion)) continue;
        const vec normal = amb_mode_of(motion)->on_foot
                               ? unit_or(flatten(touch->normal, motion->up), AMB_ZERO)
                               : touch->normal;
        amb_add_plane(&limits, normal, lesser(dot(normal, sub(touch->velocity, frame)), 0));
    }
    return amb_slide(&limits, steered, 0);
}

vec amb_coming_velocity(const amb_character *character) {
    const amb_motion *motion = &character->saved.motion;
    amb_mode_context context = amb_context_of(character);
    /* One that has just been put down may be on the ground, so it does not yet fall. */
    context.tick.gravity = motion->placed ? AMB_ZERO : amb_gravity_of(character);
    context.tick.seconds = character->environment->seconds;
    amb_mode_states states;
    if (context.states) {
        states = *context.states;
        context.states = &states;
    }
    vec own_velocity = motion->own_velocity, fall_velocity = motion->fall_velocity;
    vec steered = amb_steer(&context, amb_aim(&context, amb_asked_velocity(character, context.tick.seconds)),
                            &own_velocity);
    vec own =
        add(without_pushes(character, add(steered, recovered(character, steered, context.tick.seconds))),
            motion->knockback);
    if (!amb_is_grounded(motion))
        return add(amb_within_plane(character, add(own, amb_drift(&context, &fall_velocity))),
                   amb_frame_velocity_of(character));
    vec face = motion->ground.face;
    double rise = -dot(face, own) / greater(dot(face, motion->up), AMB_WALL_TILT);
    if (rise != 0)
        own = scale(along(own, motion->up, rise),
                    length(own) / (sqrt(dot(own, own) + square(rise)) + AMB_TINY));
    return add(add(own, motion->underfoot.belt), amb_frame_velocity_of(character));
}
