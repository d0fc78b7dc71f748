/* A mantle: in the air or in water, input toward a ledge climbs onto it, if its top is walkable and has room.
 * Input away, an air jump or a blow ends the climb, which is reported as AMBLE_CLIMBING. A teleport and
 * amble_character_set_velocity end it too. */
#ifndef AMBLE_MOVES_MANTLE_H
#define AMBLE_MOVES_MANTLE_H

#include "amble/amble.h"

/* The movement mode's name. */
#define AMBLE_MANTLE "mantle"

typedef struct amble_mantle_def {
    size_t size;
    double height; /* of the highest ledge, above the feet; 1.2 m */
    double speed;  /* up, and then over the edge; 3 m/s */
} amble_mantle_def;

AMBLE_API amble_result amble_mantle_def_init(amble_mantle_def *def, double units_per_metre);
AMBLE_API amble_result amble_mantle_add(amble_world *world, amble_character_id id,
                                        const amble_mantle_def *def);

#endif
