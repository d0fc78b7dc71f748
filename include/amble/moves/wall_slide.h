/* A wall slide: input into a wall slows a fall. A wall is within 20 degrees of upright, and is fixed,
 * kinematic or ten times as heavy as the character. */
#ifndef AMBLE_MOVES_WALL_SLIDE_H
#define AMBLE_MOVES_WALL_SLIDE_H

#include "amble/amble.h"

/* The movement mode's name. */
#define AMBLE_WALL_SLIDE "wall_slide"

typedef struct amble_wall_slide_def {
    size_t size;
    double speed; /* the fastest fall, relative to the wall. 0 clings; 2 m/s */
} amble_wall_slide_def;

AMBLE_API amble_result amble_wall_slide_def_init(amble_wall_slide_def *def, double units_per_metre);
AMBLE_API amble_result amble_wall_slide_add(amble_world *world, amble_character_id id,
                                            const amble_wall_slide_def *def);

#endif
