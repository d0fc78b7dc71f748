/* Movement in the style of Quake. Input adds speed only until the velocity along the input reaches a limit.
 * That limit is low in the air, so turning while strafing gains speed. A jump on landing skips the ground's
 * friction, and pushing into a ramp that is too steep to stand on surfs along it.
 *
 * It applies to input from `move` and `drive`. Ice, water and ladders keep their ordinary rules. */
#ifndef AMBLE_MOVES_QUAKE_H
#define AMBLE_MOVES_QUAKE_H

#include "amble/amble.h"

/* The movement mode's name. */
#define AMBLE_QUAKE "quake"

typedef struct amble_quake_def {
    size_t size;
    double friction;   /* how fast speed fades on the ground; 4 /s */
    double stop_speed; /* below this, friction is as strong as at this speed, so that a walk ends; 2.5 m/s */
    /* On the ground, in wanted speeds each second. Under `friction`, the wanted speed is never reached; 10 /s
     */
    double acceleration;
    double air_acceleration; /* the same in the air. Too little cannot hold a surfer on a ramp; 10 /s */
    double air_speed;        /* the limit in the air. Strafing gains this much for each radian; 0.75 m/s */
} amble_quake_def;

AMBLE_API amble_result amble_quake_def_init(amble_quake_def *def, double units_per_metre);
AMBLE_API amble_result amble_quake_add(amble_world *world, amble_character_id id, const amble_quake_def *def);

/* As amble_settings_init, with a preset that suits this move: a run of 8 m/s, a jump buffer, and a finite
 * `braking`, without which it stalls for a tick on each landing. */
AMBLE_API amble_result amble_quake_settings(amble_settings *settings, double units_per_metre);

#endif
