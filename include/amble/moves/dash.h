/* A dash: a short burst at one speed, in which the character does not fall. */
#ifndef AMBLE_MOVES_DASH_H
#define AMBLE_MOVES_DASH_H

#include "amble/amble.h"

/* The movement mode's name. */
#define AMBLE_DASH "dash"

typedef struct amble_dash_def {
    size_t size;
    double speed;        /* 12 m/s */
    double seconds;      /* 0.25 s */
    double cooldown;     /* from the end of one to the start of the next; 0 s */
    uint64_t air_dashes; /* between landings, ladders and swims. From 65,535 there is no limit; 1 */
} amble_dash_def;

AMBLE_API amble_result amble_dash_def_init(amble_dash_def *def, double units_per_metre);
AMBLE_API amble_result amble_dash_add(amble_world *world, amble_character_id id, const amble_dash_def *def);

/* Queues a dash for the next tick, which drops it if the character cannot dash then. A walker's direction is
 * turned horizontal, and zero means the way that it faces. A jump ends the dash, and keeps its speed. */
AMBLE_API amble_result amble_dash_start(amble_world *world, amble_character_id id, amble_vec3 direction);

#endif
