/* Runs a scene to its end. */
#ifndef DEMO_PLAYBACK_H
#define DEMO_PLAYBACK_H

#include "demo/run/stage.h"

typedef void Observer(void *user, const Stage *stage);

/* Calls `observe`, if not null, after each tick. A long run shows its progress where stderr is a terminal. */
bool play_back(Stage *stage, Observer *observe, void *user, Problem *problem);

/* The same, but stopping after `last_tick`. */
bool play_until(Stage *stage, int64_t last_tick, Observer *observe, void *user, Problem *problem);

double monotonic_seconds(void);

#endif
