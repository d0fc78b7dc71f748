/* Flying, which is all defaults: input applies in three dimensions, with no gravity. And flying through
 * walls. */
#include "controller/modes/mode.h"

static bool flying_applies(const amb_mode_context *context, vec asked) {
    (void)asked;
    return context->input->locomotion == AMBLE_FLYING;
}

const amb_movement_mode amb_flying = {.locomotion = AMBLE_FLYING, .applies = flying_applies};

static bool no_clip_applies(const amb_mode_context *context, vec asked) {
    (void)asked;
    return context->input->locomotion == AMBLE_NO_CLIP;
}

static void pass_through(const amb_mode_context *context, const amb_plan *plan, amb_mover *mover,
                         amb_travel *travel) {
    (void)travel;
    mover->centre = along(mover->centre, add(plan->steered, plan->passive), context->seconds);
}

const amb_movement_mode amb_no_clip = {
    .locomotion = AMBLE_NO_CLIP, .intangible = true, .applies = no_clip_applies, .move = pass_through};
