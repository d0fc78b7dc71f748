/* Hanging from a ledge, which is reported as AMBLE_CLIMBING. A character that falls past one with input
 * toward it catches it. Input along it then shimmies, input toward it climbs up if there is room, and input
 * away, a jump or a blow lets go. A teleport and amble_character_set_velocity end it too. */
#ifndef AMBLE_MOVES_LEDGE_HANG_H
#define AMBLE_MOVES_LEDGE_HANG_H

#include "amble/amble.h"

/* The movement mode's name. */
#define AMBLE_LEDGE_HANG "ledge_hang"

typedef struct amble_ledge_hang_def {
    size_t size;
    double reach;        /* of the hands, above the top of the character; 0.1 m */
    double shimmy_speed; /* the most, along the ledge; 1.5 m/s */
    double climb_speed;  /* up, and then over the edge. With 0 it never climbs; 3 m/s */
    double climb_delay;  /* of input toward the ledge. With 0 a catch goes straight on up; 0.4 s */
} amble_ledge_hang_def;

AMBLE_API amble_result amble_ledge_hang_def_init(amble_ledge_hang_def *def, double units_per_metre);
AMBLE_API amble_result amble_ledge_hang_add(amble_world *world, amble_character_id id,
                                            const amble_ledge_hang_def *def);

/* Lets go, if the character hangs or climbs. */
AMBLE_API amble_result amble_ledge_hang_release(amble_world *world, amble_character_id id);

#endif
