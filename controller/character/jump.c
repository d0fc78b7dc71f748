#include "controller/character/jump.h"

#include "controller/character/base.h"
#include "controller/character/dispatch.h"

void amb_leave_ground(amb_character *character) {
    amb_motion *motion = &character->saved.motion;
    AMB_ASSERT(amb_is_grounded(motion));
    amb_note_ground_event(character, AMBLE_EVENT_LEFT_GROUND, 0);
    motion->ground_state = AMBLE_AIR;
    amb_leave_base(character);
    motion->air_time = 0;
    motion->foot_lift = 0;
    motion->stepped_off = false;
}

static bool can_push_off(const amb_character *character) {
    const amb_motion *motion = &character->saved.motion;
    if (amb_mode_of(motion)->can_jump || amb_has_jumping_layer(character)) return true;
    return motion->stepped_off &&
           motion->air_time < character->config.settings.coyote_time - AMB_TIME_ROUNDING;
}

bool amb_can_jump(const amb_character *character) {
    return character->config.settings.jumping_enabled && character->saved.input.locomotion == AMBLE_WALKING &&
           (can_push_off(character) ||
            character->saved.motion.air_jumps_used < character->config.settings.air_jumps);
}

static void jump_now(amb_character *character) {
    amb_motion *motion = &character->saved.motion;
    const amb_jump *jump = &character->saved.input.jump;
    double weight = greater(-dot(character->cache.gravity, motion->up), 0);
    double speed = jump->by_height ? sqrt(2 * weight * jump->amount) : jump->amount;
    const amble_movement *mode = amb_mode_of(motion);
    const amb_mode_context context = amb_context_of(character);
    const vec direction = is_zero(jump->direction) ? motion->up : jump->direction,
              asked = scale(direction, speed);
    motion->air_jumps_used += !can_push_off(character); /* before a mode's `jump` gives up its footing */
    /* A mode may change the speed along the jump's direction, and add some across it. */
    const vec extra = sub(amb_jump_velocity(&context, asked), asked);
    speed += dot(extra, direction);
    if (jump->released) speed *= character->config.settings.jump_release;
    if (amb_is_grounded(motion)) {
        amb_note_ground_event(character, AMBLE_EVENT_JUMPED, speed);
        amb_leave_ground(character);
        if (is_zero(jump->direction)) character->tick.plan.jump_speed = speed;
    } else {
        amb_note_event(character,
                       (amb_event){AMBLE_EVENT_JUMPED, 0, amb_feet(character), motion->up, speed, 0});
        /* The jump replaces the speed along up. Without gravity, that is part of its own velocity. */
        motion->fall_velocity = flatten(motion->fall_velocity, motion->up);
        if (mode->can_jump && !mode->feels_gravity)
            motion->own_velocity = flatten(motion->own_velocity, motion->up);
    }
    motion->jump_start_speed = dot(motion->fall_velocity, motion->up);
    motion->fall_velocity = along(add(motion->fall_velocity, flatten(extra, direction)), direction, speed);
    motion->jumping = !jump->released;
    motion->stepped_off = false;
    motion->medium.ladder_normal = AMB_ZERO;
}

void amb_try_jump(amb_character *character) {
    amb_jump *jump = &character->saved.input.jump;
    if (!jump->queued) return;
    if (amb_can_jump(character)) {
        jump_now(character);
        jump->queued = false;
    } else {
        jump->waited += character->tick.seconds;
        jump->queued = jump->waited <= character->config.settings.jump_buffer + AMB_TIME_ROUNDING;
    }
}
