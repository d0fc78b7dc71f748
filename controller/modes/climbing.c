/* On a ladder, with no gravity. */
#include "controller/modes/kinematics.h"

/* Toward the wall is up, and away from it is down. Leaning on it gets the climber over the top. */
static vec aim_climber(const amb_mode_context *context, vec asked) {
    vec normal = context->motion->medium.ladder_normal;
    double toward = -dot(asked, normal);
    return along(along(asked, normal, lesser(toward, 0)), context->motion->up, toward);
}

static bool climbing_applies(const amb_mode_context *context, vec asked) {
    const amb_motion *motion = context->motion;
    if (is_zero(motion->medium.ladder_normal) || motion->jumping) return false;
    bool at_foot =
        amb_is_grounded(motion) ||
        (amb_is_at_ground(context) && dot(motion->ground.normal, motion->up) >= motion->ground.slope_cosine);
    return !at_foot || dot(aim_climber(context, asked), motion->up) > 0;
}

const amb_movement_mode amb_climbing = {
    .locomotion = AMBLE_CLIMBING, .can_jump = true, .applies = climbing_applies, .aim = aim_climber};
