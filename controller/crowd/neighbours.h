/* Finds characters that are near each other, or near a change, by keeping them sorted along one axis. */
#ifndef AMBLE_CROWD_NEIGHBOURS_H
#define AMBLE_CROWD_NEIGHBOURS_H

#include "controller/crowd/crowd.h"

/* Where the character may be during this tick. */
amb_aabb amb_reach_of(const amb_turn *turn);

/* Gives each character its separation planes, and disturbs the resting ones that another is about to meet. */
void amb_separate_all(amb_crowd *crowd);

/* Invalidates the copies of geometry that meet `bounds`; null means all. */
void amb_invalidate_within(amb_crowd *crowd, const amb_aabb *bounds);

#endif
