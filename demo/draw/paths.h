/* Where the characters went, as lines in a picture. */
#ifndef DEMO_PATHS_H
#define DEMO_PATHS_H

#include "demo/draw/renderer.h"

typedef struct Sample {
    amble_vec3 position;
    float height;
    amble_ground_state ground;
    uint32_t teleports; /* so far. No line is drawn across one */
} Sample;

/* Moment by moment, with one sample for each character. free(samples.items) ends it. */
typedef struct Paths {
    LIST(Sample) samples;
    size_t characters;
    int64_t first_tick, last_tick, stride;
} Paths;

Paths paths_between(const Scene *scene, int64_t first_tick, int64_t last_tick);

/* Call it before the first tick and after each. */
void paths_follow(Paths *paths, const Stage *stage);

/* Draws them as far as `tick`. */
void paths_draw(const Paths *paths, int64_t tick, const Renderer *renderer, const View *view);

#endif
