/* The built-in movement modes. Each is an amble_movement, the table that a host's own mode fills in, but
 * reads the character's motion itself and so has no `tick->character`. To add one, write a file like
 * climbing.c, and add it to the list in mode.c and to sources.txt. */
#ifndef AMBLE_MODES_MODE_H
#define AMBLE_MODES_MODE_H

#include "controller/modes/motion.h"

/* What lies behind an amble_tick. */
typedef struct amb_mode_context {
    amble_tick tick;
    const amb_input *input;
    const amb_motion *motion;
    const struct amb_character *character;
    struct amb_mode_states *states; /* of the modes that the host has added, or null */
} amb_mode_context;

static inline const amb_input *amb_input_of(const amble_tick *tick) {
    return ((const amb_mode_context *)tick)->input;
}
static inline const amb_motion *amb_motion_of(const amble_tick *tick) {
    return ((const amb_mode_context *)tick)->motion;
}

/* What a move came to, beyond what is left in the mover. */
typedef struct amb_travel {
    vec pushed;        /* in: how far moving objects have shoved the capsule in this tick */
    vec fall_velocity; /* at the end, before obstacles clip it */
    vec since_ceiling; /* what gravity has added to that since the head met one */
    vec impact;        /* the fall velocity at landing */
    vec takeoff;       /* where it left the ground, if it did */
    bool left_ground, landed;
    double landing_pace; /* how far a whole tick would go at the speed that it walked on with */
    double foot_lift;
} amb_travel;

struct amble_mover {
    amb_mover *mover;
    /* In `move`. */
    const amb_plan *plan;
    amb_travel *travel;
    const amble_tick *tick;
    /* Out of `sense`. */
    const amb_object *held;
};

extern const amble_movement amb_walking, amb_falling;

/* The built-in mode for the coming tick. */
const amble_movement *amb_choose_built_in(const amble_tick *tick, vec asked);

/* The mode that the character is in, under any layers. */
const amble_movement *amb_mode_of(const amb_motion *motion);

/* For a character that is off the ground. */
void amb_set_mode(amb_motion *motion, const amble_movement *mode);

/* The highest `mode` that a motion may have. */
unsigned amb_last_mode(void);

/* It meets nothing, and senses nothing. */
static inline bool amb_is_intangible(const amb_motion *motion) {
    return amb_mode_of(motion)->locomotion == AMBLE_NO_CLIP;
}

#endif
