/* Gives a crowd its orders, tick by tick, and measures what that costs. */
#ifndef BENCHMARK_RUNNER_H
#define BENCHMARK_RUNNER_H

#include "tests/benchmark/crowd.h"

/* One line of the report. */
typedef struct Entrant {
    const char *name;
    const Controller *controller;
    CrowdMode mode;
    amble_character_shape shape;
    bool resting; /* gets no orders */
    bool tenfold; /* has ten times the walkers */
    bool two_threads;
} Entrant;

typedef struct Figures {
    size_t walkers, ticks;
    double seconds, worst_tick_seconds;
    double metres; /* covered along the ground, by all together */
    size_t fallen; /* walkers now below the level */
    size_t bytes;  /* that Amble now holds */
    uint64_t allocations, bullet_allocations;
} Figures;

typedef struct Runner Runner;

/* Time is the process's CPU time, or with `wall_clock` real time. */
Runner *runner_create(const Entrant *entrant, LevelMaker *make_level, size_t walkers, bool wall_clock);
void runner_destroy(Runner *runner);

void runner_run(Runner *runner, size_t ticks);

/* What was measured since the last call. */
Figures runner_take_figures(Runner *runner);

#endif
