/* Notices a character falling out of the world: well below every body, with nothing under it. */
#ifndef DEMO_FALLS_H
#define DEMO_FALLS_H

#include "demo/run/stage.h"

typedef struct FallWatch {
    double bottom; /* along the scene's up */
    amble_vec3 last_ground;
    double last_ground_seconds;
    bool has_fallen; /* and then the rest no longer changes */
} FallWatch;

FallWatch fall_watch(const Stage *stage, size_t character);

/* Call it after each tick. Returns `has_fallen`. */
bool watch_for_fall(FallWatch *watch, const Stage *stage, size_t character);

void describe_fall(const FallWatch *watch, char *text, size_t size);

#endif
