/* Checks a scene's expectations as it runs. */
#ifndef DEMO_JUDGE_H
#define DEMO_JUDGE_H

#include "demo/run/falls.h"

/* Since a character last got anywhere. */
typedef struct Stall {
    amble_vec3 anchor; /* where it was then, carried along by its base */
    double seconds, wanted_distance;
} Stall;

typedef struct Verdict {
    bool decided, held;
    double nearest;              /* that the actor has come to a region that it should reach */
    bool is_inside, has_entered; /* a trigger: now, and in this tick */
    Stall stall;
    FallWatch fall;
    char reason[320];
} Verdict;

/* Call it after each tick, with one zeroed verdict for each expectation. It drains the world's events. */
void judge_tick(const Stage *stage, Verdict *verdicts);

/* Decides the rest, after the last tick. */
void judge_finish(const Scene *scene, Verdict *verdicts);

#endif
