/* Two characters share out the gap between them before either moves, so their order cannot matter. */
#ifndef AMBLE_CROWD_SEPARATION_H
#define AMBLE_CROWD_SEPARATION_H

#include "controller/character/character.h"

typedef enum amb_separation {
    AMB_OUT_OF_REACH,
    AMB_KEPT_APART,
    AMB_MAY_COLLIDE /* though neither crosses its plane */
} amb_separation;

/* Gives each a separation plane, if they are near enough to need one. The planes hold for where their bases
 * carry them to, so only relative motion matters. */
amb_separation amb_separate_pair(amb_character *a, amb_character *b);

/* Where that plane would lie, toward `a`. Returns false if the gap between them is over `reach`. */
bool amb_find_division(const amb_character *a, const amb_character *b, double reach, amb_nearest *plane);

/* For a rider and one that it is borne by. Neither is bound. */
void amb_stack_pair(amb_character *rider, amb_character *bearer);

/* Gives a bearer a plane that lets it rise by `room`, for the sake of a rider. */
void amb_limit_rise(amb_character *bearer, const amb_character *rider, double room);

#endif
