/* A character for which another tick would change nothing sits it out. */
#ifndef AMBLE_CROWD_REST_H
#define AMBLE_CROWD_REST_H

#include "controller/crowd/crowd.h"

/* Once its body has been read. Returns whether it rests. */
bool amb_try_rest(amb_turn *turn);

/* For a character that another has changed after its move: wakes it, and has it committed again. */
void amb_reopen_turn(amb_crowd *crowd, amb_turn *turn);

#endif
