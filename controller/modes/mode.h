/* A movement mode is a way of moving: it turns input into a velocity, and carries that out with the mover.
 * To add one, write a file like climbing.c, and add it to the list in mode.c and to sources.txt.
 *
 * Only `enter` and `leave` change the character. The rest may run on any thread, and more than once in a
 * tick. */
#ifndef AMBLE_MODES_MODE_H
#define AMBLE_MODES_MODE_H

#include "controller/modes/motion.h"

/* What a mode sees of its character. */
typedef struct amb_mode_context {
    const amble_settings *settings;
    const amb_input *input;
    const amb_motion *motion;
    const amb_touch *touches; /* after its last move */
    int touch_count;
    vec gravity;
    double seconds; /* the tick's length */
    double metre;
} amb_mode_context;

/* What a move came to, beyond what is left in the mover. */
typedef struct amb_travel {
    vec pushed;        /* in: how far moving objects have shoved the capsule in this tick */
    vec fall_velocity; /* at the end, before obstacles clip it */
    vec impact;        /* the fall velocity at landing */
    vec takeoff;       /* where it left the ground, if it did */
    bool left_ground, landed;
    double foot_lift;
} amb_travel;

typedef struct amb_movement_mode {
    amble_locomotion locomotion; /* as it is reported */
    bool on_foot;                /* its own velocity is horizontal, and takes steep ground for a wall */
    bool feels_gravity;          /* so an upward impulse joins the fall velocity */
    bool airborne;   /* nothing slows a knock-back, and input has only `air_control` of its effect */
    bool can_jump;   /* it has something to push off, and gives air jumps back */
    bool intangible; /* it meets nothing, and senses nothing */

    /* All of these are optional. */

    /* Whether it takes the coming tick, given the velocity that the input asks for. Otherwise the host must
     * choose it. */
    bool (*applies)(const amb_mode_context *context, vec asked);
    /* When it takes over from another mode, and hands over to one. Walking and falling count as one mode
     * here. */
    void (*enter)(const amb_mode_context *context, amb_motion *motion);
    void (*leave)(const amb_mode_context *context, amb_motion *motion);
    /* The speed of a jump that is asked for with this one. By default, the same. */
    double (*jump_speed)(const amb_mode_context *context, double speed);
    /* The velocity that is wanted, of what is asked for. By default, all of it. */
    vec (*aim)(const amb_mode_context *context, vec asked);
    /* Changes the character's own velocity over the tick, and returns its mean. By default, it accelerates.
     */
    vec (*steer)(const amb_mode_context *context, vec wanted, vec *own_velocity);
    /* The same for what the surroundings do, such as gravity. By default, nothing. */
    vec (*drift)(const amb_mode_context *context, vec *fall_velocity);
    /* Carries out the plan. By default, it slides along what it meets. */
    void (*move)(const amb_mode_context *context, const amb_plan *plan, amb_mover *mover, amb_travel *travel);
} amb_movement_mode;

extern const amb_movement_mode amb_walking;

/* The mode for the coming tick, and the one that the character is in. */
const amb_movement_mode *amb_choose_mode(const amb_mode_context *context, vec asked);
const amb_movement_mode *amb_mode_of(const amb_motion *motion);

/* For a character that is off the ground. Returns false where it is in that mode already. */
bool amb_enter_mode(const amb_mode_context *context, amb_motion *motion, const amb_movement_mode *mode);

/* The highest `mode` that a motion may have. */
unsigned amb_last_mode(void);

/* These call the character's mode, or do the default. */
vec amb_aim(const amb_mode_context *context, vec asked);
vec amb_steer(const amb_mode_context *context, vec wanted, vec *own_velocity);
vec amb_drift(const amb_mode_context *context, vec *fall_velocity);
void amb_move_by_mode(const amb_mode_context *context, const amb_plan *plan, amb_mover *mover,
                      amb_travel *travel);

#endif
