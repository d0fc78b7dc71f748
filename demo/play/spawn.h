#ifndef DEMO_SPAWN_H
#define DEMO_SPAWN_H

#include "demo/run/stage.h"

/* Looks for a roomy spot near the middle of the main floor, facing the longest view. If there is none, it
 * gives a spot above everything and returns false. */
bool find_spawn(Stage *stage, const amble_settings *person, Station *spawn);

#endif
