/* A glider: it caps the speed of a fall, and flies the way of the input or, with none, the way that the
 * character faces. */
#ifndef AMBLE_MOVES_GLIDE_H
#define AMBLE_MOVES_GLIDE_H

#include "amble/amble.h"

/* The movement mode's name. */
#define AMBLE_GLIDE "glide"

typedef struct amble_glide_def {
    size_t size;
    double fall_speed;   /* 2 m/s */
    double fall_braking; /* how fast a faster fall is slowed to that; 20 m/s^2 */
    double speed;        /* forward, whatever speed the input asks for. 0 makes a parachute; 6 m/s */
    double acceleration; /* toward that. The tightest turn has a radius of speed^2 / acceleration; 8 m/s^2 */
} amble_glide_def;

AMBLE_API amble_result amble_glide_def_init(amble_glide_def *def, double units_per_metre);
AMBLE_API amble_result amble_glide_add(amble_world *world, amble_character_id id, const amble_glide_def *def);

/* Opens or closes the glider. That holds until changed, through landings too. An open one acts whenever the
 * character is in the air, has weight, and has its input from `move` or `drive`. A knock-back that comes
 * during a glide lasts until the landing. */
AMBLE_API amble_result amble_glide_set(amble_world *world, amble_character_id id, bool open);

#endif
