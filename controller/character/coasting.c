#include "controller/character/coasting.h"

#include "controller/character/dispatch.h"
#include "controller/character/jump.h"

/* A rise that gravity would undo within this many seconds does not leave the ground. Otherwise a game that
 * only slows its walker on a ramp would make it hop. */
static const double least_rise_seconds = 0.025;

static bool leaves_ground(const amb_character *character, vec velocity) {
    const amb_motion *motion = &character->saved.motion;
    const vec face = motion->ground.face;
    const double weight = greater(-dot(amb_gravity_of(character), motion->up), 0),
                 separation = dot(velocity, face) / greater(dot(face, motion->up), AMB_WALL_TILT);
    return lesser(dot(velocity, motion->up), separation) >
           weight * least_rise_seconds + AMB_RISING_SPEED * character->environment->tolerance.metre;
}

/* A walk is horizontal, and as long as its way along the slope. That way is never longer than what was asked.
 */
static vec as_walk(const amb_motion *motion, vec velocity) {
    const vec level = flatten(velocity, motion->up), face = motion->ground.face;
    const double rise = dot(face, level) / greater(dot(face, motion->up), AMB_WALL_TILT);
    if (rise == 0) return level;
    return scale(unit_or(level, AMB_ZERO), lesser(length(velocity), sqrt(dot(level, level) + square(rise))));
}

static vec relative_velocity(const amb_character *character, vec velocity) {
    const amb_motion *motion = &character->saved.motion;
    return amb_within_plane(character, sub(sub(velocity, amb_frame_velocity_of(character)),
                                           amb_is_grounded(motion) ? motion->underfoot.belt : AMB_ZERO));
}

void amb_set_velocity(amb_character *character, vec velocity) {
    amb_input *input = &character->saved.input;
    amb_motion *motion = &character->saved.motion;
    /* A game that works from the velocity that it reads cannot have meant to undo what that does not show. */
    const vec unseen =
        input->drive == AMB_BY_MOMENTUM || same(velocity, motion->velocity) ? motion->unreported : AMB_ZERO;
    amb_interrupt_modes(character);
    if (amb_is_grounded(motion) && (input->locomotion != AMBLE_WALKING ||
                                    leaves_ground(character, relative_velocity(character, velocity))))
        amb_leave_ground(character);
    input->drive = AMB_BY_MOMENTUM;
    input->velocity = AMB_ZERO;
    input->forward = input->turn = input->seconds_left = 0;
    motion->own_velocity = motion->resisted_velocity = motion->fall_velocity = motion->external_change =
        motion->wanted_velocity = AMB_ZERO;
    const vec relative = relative_velocity(character, velocity);
    motion->knockback = amb_is_grounded(motion) ? as_walk(motion, relative) : relative;
    motion->velocity = velocity;
    /* Flight that has just been chosen would drop a fall velocity. */
    if (input->locomotion == AMBLE_WALKING) amb_coast(motion);
    motion->external_change = motion->unreported = unseen;
}

void amb_coast(amb_motion *motion) {
    const amble_movement *mode = amb_mode_of(motion);
    const vec all = add(add(motion->own_velocity, motion->resisted_velocity),
                        add(motion->knockback, motion->external_change));
    motion->own_velocity = motion->resisted_velocity = motion->knockback = motion->external_change = AMB_ZERO;
    if (mode->feels_gravity)
        motion->fall_velocity = add(motion->fall_velocity, all);
    else
        motion->knockback = mode->on_foot ? flatten(all, motion->up) : all;
}

void amb_stop_coasting(amb_motion *motion) {
    const vec sideways = amb_mode_of(motion)->on_foot ? flatten(motion->fall_velocity, motion->up) : AMB_ZERO;
    motion->own_velocity = add(motion->own_velocity, add(motion->knockback, sideways));
    motion->fall_velocity = sub(motion->fall_velocity, sideways);
    motion->knockback = AMB_ZERO;
}
