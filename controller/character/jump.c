/* Leaving the ground. */
#include "controller/character/stages.h"

/* Keeps a sum of ticks from missing a time that it equals. */
static const double time_rounding = 1e-6;

void amb_leave_ground(amb_character *character) {
    amb_motion *motion = &character->motion;
    amb_note_ground_event(character, AMBLE_EVENT_LEFT_GROUND, 0);
    motion->ground_state = AMBLE_AIR;
    motion->fall = scale(motion->support.velocity, character->settings.inherit_momentum);
    motion->air_time = 0;
    motion->hover = 0;
    motion->stepped_off = false;
}

static bool has_purchase(const amb_character *character) {
    const amb_motion *motion = &character->motion;
    if (amb_is_grounded(motion) || motion->locomotion == AMBLE_SWIMMING ||
        motion->locomotion == AMBLE_CLIMBING)
        return true;
    return motion->stepped_off && motion->air_time < character->settings.coyote_time - time_rounding;
}

bool amb_can_jump(const amb_character *character) {
    return character->settings.jumping_enabled && character->input.locomotion == AMBLE_WALKING &&
           (has_purchase(character) || character->motion.air_jumps_used < character->settings.air_jumps);
}

static void jump_now(amb_character *character) {
    amb_motion *motion = &character->motion;
    const amb_jump *jump = &character->input.jump;
    double weight = greater(-dot(character->plan.gravity, motion->up), 0);
    double speed = jump->by_height ? sqrt(2 * weight * jump->amount) : jump->amount;
    if (jump->released) speed *= character->settings.jump_release;
    motion->air_jumps_used += !has_purchase(character);
    if (amb_is_grounded(motion)) {
        amb_note_ground_event(character, AMBLE_EVENT_JUMPED, speed);
        amb_leave_ground(character);
    } else {
        amb_note_event(character, (amb_note){AMBLE_EVENT_JUMPED, 0, amb_feet(character), motion->up, speed});
        motion->fall = flatten(motion->fall, motion->up);
        if (motion->locomotion == AMBLE_CLIMBING) motion->walk = flatten(motion->walk, motion->up);
    }
    motion->jump_base = dot(motion->fall, motion->up);
    motion->fall = along(motion->fall, is_zero(jump->direction) ? motion->up : jump->direction, speed);
    motion->jumping = !jump->released;
    motion->stepped_off = false;
    motion->medium.ladder_normal = AMB_ZERO;
}

void amb_try_jump(amb_character *character) {
    amb_jump *jump = &character->input.jump;
    if (!jump->queued) return;
    if (amb_can_jump(character)) {
        jump_now(character);
        jump->queued = false;
    } else {
        jump->waited += character->plan.seconds;
        jump->queued = jump->waited <= character->settings.jump_buffer + time_rounding;
    }
}
