/* Flying, which is all defaults: input applies in three dimensions, with no gravity. And flying through
 * walls. */
#include "controller/modes/mode.h"

const amble_movement amb_flying = {.name = "flying", .locomotion = AMBLE_FLYING};

static void pass_through(const amble_tick *tick, amble_mover *handle) {
    amb_mover *mover = handle->mover;
    const amb_plan *plan = handle->plan;
    mover->centre =
        along(mover->centre, amb_on_plane(mover, add(plan->steered, plan->passive)), tick->seconds);
}

const amble_movement amb_no_clip = {.name = "no_clip", .locomotion = AMBLE_NO_CLIP, .move = pass_through};
