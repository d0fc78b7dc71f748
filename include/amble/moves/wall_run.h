/* A wall run: input along a wall holds off the fall, from the top of a jump until it falls faster than it
 * runs. There is one run between landings, and another on each wall that faces a new way. A wall is within 20
 * degrees of upright, and is fixed, kinematic or ten times as heavy as the character. */
#ifndef AMBLE_MOVES_WALL_RUN_H
#define AMBLE_MOVES_WALL_RUN_H

#include "amble/amble.h"

/* The movement mode's name. */
#define AMBLE_WALL_RUN "wall_run"

typedef struct amble_wall_run_def {
    size_t size;
    double seconds;       /* the longest run; 1 s */
    double gravity_share; /* that acts during it, 0..1; 0.1 */
    double min_speed;     /* along the wall, of both the input and the character; 2 m/s */
    double reach;         /* how far from the character the wall may be; 0.1 m */
} amble_wall_run_def;

AMBLE_API amble_result amble_wall_run_def_init(amble_wall_run_def *def, double units_per_metre);
AMBLE_API amble_result amble_wall_run_add(amble_world *world, amble_character_id id,
                                          const amble_wall_run_def *def);

#endif
