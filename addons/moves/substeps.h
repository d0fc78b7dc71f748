/* For motion that has no exact integral. Substeps of one length give the same path at any tick rate. */
#ifndef AMBLE_MOVES_SUBSTEPS_H
#define AMBLE_MOVES_SUBSTEPS_H

#include "checks.h"

/* The usual tick rates divide this one. */
#define MOVE_SUBSTEP_RATE 1200
#define MOVE_MAX_SUBSTEPS 1200

static inline int move_substeps(double seconds) {
    return (int)amble_min(amble_max(ceil((seconds - MOVE_TIME_ROUNDING) * MOVE_SUBSTEP_RATE), 1),
                          MOVE_MAX_SUBSTEPS);
}

#endif
