/* How many characters stand on each loose body in this tick. */
#ifndef AMBLE_CROWD_LOADS_H
#define AMBLE_CROWD_LOADS_H

#include "controller/crowd/crowd.h"

void amb_count_loads(amb_crowd *crowd);

/* Those who stand on the same loose body as this one, with itself; or 1. */
int amb_load_count(const amb_crowd *crowd, const amb_turn *turn);

#endif
