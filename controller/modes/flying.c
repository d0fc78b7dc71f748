/* Flying, which is all defaults: input applies in three dimensions, with no gravity. And flying through
 * walls. */
#include "controller/modes/mode.h"

const amb_movement_mode amb_flying = {.locomotion = AMBLE_FLYING};

static void pass_through(const amb_mode_context *context, const amb_plan *plan, amb_mover *mover,
                         amb_travel *travel) {
    (void)travel;
    mover->centre = along(mover->centre, add(plan->steered, plan->passive), context->seconds);
}

const amb_movement_mode amb_no_clip = {.locomotion = AMBLE_NO_CLIP, .intangible = true, .move = pass_through};
