/* A crouch slide: friction slows it, slopes pull it, and input only turns it. Stairs count as level.
 *
 * It starts when a character that amble_character_crouch has lowered moves fast enough on the ground, or
 * lands so. It lasts through jumps and drops, and ends when it is slow, on standing up, or on input other
 * than `move` and `drive`. */
#ifndef AMBLE_MOVES_SLIDE_H
#define AMBLE_MOVES_SLIDE_H

#include "amble/amble.h"

/* The movement mode's name. */
#define AMBLE_SLIDE "slide"

typedef struct amble_slide_def {
    size_t size;
    double start_speed; /* keep it above the speed of a crouched walk; 3 m/s */
    double end_speed;   /* less than start_speed; 1 m/s */
    double friction; /* the coefficient: a slope with a greater tangent speeds it up. Ice may lower it; 0.3 */
    double steering; /* sideways acceleration from input, which adds no speed; 4 m/s^2 */
} amble_slide_def;

AMBLE_API amble_result amble_slide_def_init(amble_slide_def *def, double units_per_metre);
AMBLE_API amble_result amble_slide_add(amble_world *world, amble_character_id id, const amble_slide_def *def);

#endif
