#include "controller/modes/kinematics.h"

extern const amb_movement_mode amb_falling, amb_flying, amb_no_clip, amb_swimming, amb_climbing;

/* The modes off the ground. Saved states hold a place in this list, so add only to its end. Of those that
 * apply, the last is chosen. The host chooses one of the first three by its amble_locomotion. */
static const amb_movement_mode *const modes[] = {&amb_falling, &amb_flying, &amb_no_clip, &amb_swimming,
                                                 &amb_climbing};

unsigned amb_last_mode(void) { return sizeof modes / sizeof modes[0] - 1; }

const amb_movement_mode *amb_choose_mode(const amb_mode_context *context, vec asked) {
    if (context->input->locomotion != AMBLE_WALKING) return modes[context->input->locomotion];
    for (unsigned i = amb_last_mode(); i > 0; i--)
        if (modes[i]->applies && modes[i]->applies(context, asked)) return modes[i];
    return amb_walking.applies(context, asked) ? &amb_walking : &amb_falling;
}

const amb_movement_mode *amb_mode_of(const amb_motion *motion) {
    return amb_is_grounded(motion) ? &amb_walking : modes[motion->mode];
}

bool amb_enter_mode(const amb_mode_context *context, amb_motion *motion, const amb_movement_mode *mode) {
    AMB_ASSERT(!amb_is_grounded(motion) && mode != &amb_walking);
    const amb_movement_mode *last = modes[motion->mode];
    if (mode == last) return false;
    if (last->leave) last->leave(context, motion);
    for (motion->mode = 0; modes[motion->mode] != mode;) motion->mode++;
    if (mode->enter) mode->enter(context, motion);
    return true;
}

vec amb_aim(const amb_mode_context *context, vec asked) {
    const amb_movement_mode *mode = amb_mode_of(context->motion);
    return mode->aim ? mode->aim(context, asked) : asked;
}

vec amb_steer(const amb_mode_context *context, vec wanted, vec *own_velocity) {
    const amb_movement_mode *mode = amb_mode_of(context->motion);
    if (context->input->drive == AMB_BY_DISPLACEMENT) return *own_velocity = wanted;
    return (mode->steer ? mode->steer : amb_steer_by_settings)(context, wanted, own_velocity);
}

vec amb_drift(const amb_mode_context *context, vec *fall_velocity) {
    const amb_movement_mode *mode = amb_mode_of(context->motion);
    if (mode->drift) return mode->drift(context, fall_velocity);
    return *fall_velocity = AMB_ZERO;
}

void amb_move_by_mode(const amb_mode_context *context, const amb_plan *plan, amb_mover *mover,
                      amb_travel *travel) {
    const amb_movement_mode *mode = amb_mode_of(context->motion);
    if (mode->move)
        mode->move(context, plan, mover, travel);
    else
        amb_move_in_air(mover,
                        along(amb_passive_move(context, plan, travel), plan->steered, context->seconds),
                        AMB_ZERO, NULL);
}
