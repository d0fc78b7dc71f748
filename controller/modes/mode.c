#include "controller/modes/mode.h"

extern const amble_movement amb_flying, amb_no_clip, amb_swimming, amb_climbing;

/* The modes off the ground. Saved states hold a place in this list, so add only to its end. Of those that
 * apply, the last is chosen. The host chooses one of the first three by its amble_locomotion. */
static const amble_movement *const modes[] = {&amb_falling, &amb_flying, &amb_no_clip, &amb_swimming,
                                              &amb_climbing};

unsigned amb_last_mode(void) { return sizeof modes / sizeof modes[0] - 1; }

const amble_movement *amb_choose_built_in(const amble_tick *tick, vec asked) {
    const amble_locomotion chosen = amb_input_of(tick)->locomotion;
    if (chosen != AMBLE_WALKING) return modes[chosen];
    for (unsigned i = amb_last_mode(); i > AMBLE_NO_CLIP; i--)
        if (modes[i]->applies(tick, asked)) return modes[i];
    return amb_walking.applies(tick, asked) ? &amb_walking : &amb_falling;
}

const amble_movement *amb_mode_of(const amb_motion *motion) {
    if (amb_is_grounded(motion)) return &amb_walking;
    return motion->added_mode ? motion->added_mode : modes[motion->mode];
}

void amb_set_mode(amb_motion *motion, const amble_movement *mode) {
    AMB_ASSERT(!amb_is_grounded(motion) && mode != &amb_walking);
    for (motion->mode = amb_last_mode(); motion->mode > 0 && modes[motion->mode] != mode;) motion->mode--;
    motion->added_mode = modes[motion->mode] == mode ? NULL : mode;
}
