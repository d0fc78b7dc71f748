/* The laws of movement, as checks on a room that is being played. */
#ifndef TESTS_PROPERTY_LAWS_H
#define TESTS_PROPERTY_LAWS_H

#include "tests/property/play.h"

typedef enum fault {
    NO_FAULT,
    FELT_THE_DRIFT,
    GAINED_SPEED,
    STALLED,
    WAS_STUCK,
    DID_NOT_LAND,
    DID_NOT_JUMP,
    HUNG,
    FLICKERED,
    STOOD_ON_NOTHING,
    MOVED_AT_REST,
    LEFT_THE_ROOM,
    WENT_THROUGH,
    SANK,
    SANK_INTO_A_MOVER,
    CHANGED_BY_LOOKING,
    FAULT_KINDS
} fault;

/* An overlap that is deeper, in metres, is a fault. */
#define DEEPEST 0.001
/* A shorter move in a tick is none. */
#define STILL (DEEPEST / 100)

/* ---- nearby.c ---- */

/* What was within reach of a walker in the last tick, by the test's own geometry. */
typedef struct nearby {
    double wall_gap, solid_gap; /* up to a flat foot's lift */
    double mover_gap;           /* the same, to movers that it was clear of a tick ago */
    int solids_touched;
    double fastest;      /* of the movers, loose bodies and walkers that it may have met */
    double fastest_firm; /* of those that can give it all of their speed */
    double litter_kick;  /* the speed that the momentum of the rest is worth to it */
    bool loose;          /* one of them is a loose body */
    bool company;        /* another walker is near enough to be given way to */
} nearby;

nearby look_near(const play *game, const player *one);

/* ---- speed.c ---- */

/* The most speed, beyond its input, that a walker can have been given. */
typedef struct speed_budget {
    double flight; /* by jumps, slopes, gravity and water */
    double lent;   /* by what it has touched */
    double glance; /* its flight when it last met a loose body in the air */
} speed_budget;

fault check_speed(const play *game, const player *one, const nearby *near, speed_budget *budget);

/* ---- progress.c ---- */

typedef struct progress {
    int stalled_ticks, idle_ticks;
    int company_ticks; /* for which it may still be giving way */
    amble_vec3 escape_start;
    bool escaped;
} progress;

fault check_progress(const play *game, const player *one, const nearby *near, const speed_budget *budget,
                     progress *kept);

/* ---- footing.c ---- */

typedef struct footing {
    int air_ticks, hanging_ticks, skimming_ticks, flickers;
} footing;

fault check_footing(const play *game, const player *one, const nearby *near, footing *kept);

/* ---- solidity.c ---- */

fault check_solidity(const play *game, const player *one, const nearby *near);

/* ---- twins.c. Each plays a room twice, and gives the first tick and walker that differ. ---- */

typedef struct verdict {
    fault kind;
    int tick, walker;
    bool compared;
} verdict;

verdict compare_drifting(const room *drawn, uint64_t seed, FILE *trace);
verdict compare_watched(const room *drawn, uint64_t seed);

#endif
