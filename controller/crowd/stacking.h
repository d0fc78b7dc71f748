/* Characters on characters. One that may stand on another moves after it, so that it sees that one, like any
 * object, where it ends the tick. */
#ifndef AMBLE_CROWD_STACKING_H
#define AMBLE_CROWD_STACKING_H

#include "controller/crowd/crowd.h"

/* Before the crowd is separated: pairs each rider with its bearer, and keeps that from lifting it into a
 * ceiling. */
void amb_pair_riders(amb_crowd *crowd);

/* Before the crowd moves: takes those who must wait for a bearer out of that move. */
void amb_hold_riders(amb_crowd *crowd);

/* Visits each of those, after all the bearers that it is over. */
void amb_visit_upward(amb_crowd *crowd, void (*visit)(amb_crowd *crowd, size_t turn));

/* Once its bearers have moved: follows the one that it rides, and gathers for its own move. */
void amb_prepare_rider(amb_character *character);

/* After shoving: takes riders along with the bearers that were shoved, and notes what their stacks are on. */
void amb_settle_riders(amb_crowd *crowd);

/* At the end of the tick: drops the copies that have bearers in them, since nothing says when those move. */
void amb_release_riders(amb_crowd *crowd);

#endif
