#include "controller/modes/kinematics.h"

/* The first that applies is chosen. The last always does. */
static const amb_movement_mode *const modes[] = {&amb_no_clip,  &amb_flying,  &amb_climbing,
                                                 &amb_swimming, &amb_walking, &amb_falling};

const amb_movement_mode *amb_choose_mode(const amb_mode_context *context, vec asked) {
    const amb_movement_mode *const *mode = modes;
    while (!(*mode)->applies(context, asked)) mode++;
    return *mode;
}

const amb_movement_mode *amb_mode_of(const amb_motion *motion) {
    if (motion->locomotion == AMBLE_WALKING) return amb_is_grounded(motion) ? &amb_walking : &amb_falling;
    const amb_movement_mode *const *mode = modes;
    while ((*mode)->locomotion != motion->locomotion) mode++;
    return *mode;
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
