/* The least that another engine has to write: a world of upright boxes, each with a steady velocity, and
 * kinematic characters. It uses the backend interface alone. */
#ifndef TESTS_ANALYTIC_ENGINE_H
#define TESTS_ANALYTIC_ENGINE_H

#include "controller/backend.h"

enum { MAX_BOXES = 8, MAX_BODIES = 4 };

typedef struct engine_box {
    amble_vec3 low, high, velocity;
} engine_box;

struct amb_body {
    bool taken;
    amble_vec3 centre;
};

typedef struct engine {
    engine_box boxes[MAX_BOXES]; /* a box's object id is its index + 1 */
    size_t box_count;
    amb_body bodies[MAX_BODIES];
} engine;

/* Makes a world on the engine. amble_world_step then moves the boxes and the characters. */
amble_result engine_open(engine *self, amble_world **world);

#endif
