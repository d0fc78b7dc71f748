/* Checks a scene's expectations as it runs. */
#ifndef DEMO_JUDGE_H
#define DEMO_JUDGE_H

#include "demo/run/stage.h"

typedef struct Verdict {
    bool decided, held;
    double nearest; /* that the actor has come to a region that it should reach */
    char reason[256];
} Verdict;

/* Call it after each tick, with one zeroed verdict for each expectation. It drains the world's events. */
void judge_tick(const Stage *stage, Verdict *verdicts);

/* Decides the rest, after the last tick. */
void judge_finish(const Scene *scene, Verdict *verdicts);

#endif
