/* Nobody stays on a head. One that gravity would leave there slips off, and where it has no way off, those
 * under it are moved apart. */
#ifndef AMBLE_CROWD_HEADS_H
#define AMBLE_CROWD_HEADS_H

#include "controller/crowd/crowd.h"

/* After a move: whether heads hold the character up. If so, `way_off` is a horizontal direction, or zero. */
bool amb_is_on_heads(const amb_character *character, const amb_mover *mover, vec *way_off);

/* How far it slips in this tick, or those under it are moved. */
double amb_slip_distance(const amb_character *character);

/* A flat head has to be crossed, so the slip over one goes by its size. 0 if the other is no such head. */
double amb_slip_distance_over(const amb_character *character, const amb_character *other);

/* The horizontal direction in which to move the other out from under it; zero if it does not bear it. */
vec amb_way_from_under(const amb_character *character, const amb_character *other);

/* Whether it has been on heads too long. Those below are then parted, which a zero `way_out` stands for. As
 * they may be cornered, it also tries one way out after another, and they go the opposite way. */
bool amb_is_in_pocket(const amb_character *character, vec *way_out);

#endif
