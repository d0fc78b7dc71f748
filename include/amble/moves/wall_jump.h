/* A wall jump: in the air and touching a wall, a jump works, uses no air jump, and kicks the character away.
 * A wall is within 20 degrees of upright, and is fixed, kinematic or ten times as heavy as the character. */
#ifndef AMBLE_MOVES_WALL_JUMP_H
#define AMBLE_MOVES_WALL_JUMP_H

#include "amble/amble.h"

/* The movement mode's name. */
#define AMBLE_WALL_JUMP "wall_jump"

typedef struct amble_wall_jump_def {
    size_t size;
    double speed;   /* away from the wall, added to the jump; 4 m/s */
    double seconds; /* for which input back toward the wall is ignored. With 0, it undoes the kick; 0.2 s */
    double reach;   /* a wall this near counts as touched. More forgives steering away first; 0.02 m */
} amble_wall_jump_def;

AMBLE_API amble_result amble_wall_jump_def_init(amble_wall_jump_def *def, double units_per_metre);
AMBLE_API amble_result amble_wall_jump_add(amble_world *world, amble_character_id id,
                                           const amble_wall_jump_def *def);

#endif
