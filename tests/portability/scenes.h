/* Worlds that must play to the same bits on every platform. Their platforms and input are functions of the
 * frame's number, so a run can start at any frame. They use no function of the C library that rounds, and
 * draw one random number in a statement, since compilers evaluate arguments in different orders. */
#ifndef TESTS_PORTABILITY_SCENES_H
#define TESTS_PORTABILITY_SCENES_H

#include "amble/moves/grapple.h"
#include "amble/navigation/navigator.h"
#include "tests/game/arena.h"
#include "tests/portability/drop_ins.h"
#include "tests/support/fixture.h"

enum { MAX_PLAYERS = 48, MOVER_COUNT = 3, LOOSE_COUNT = 14 };

typedef struct scene_plan {
    const char *name;
    double rate; /* frames a second */
    uint32_t substeps;
    int frames;
    size_t players;
    bool moves;          /* the players have the optional moves */
    bool crowd;          /* they meet each other, and stay on foot */
    bool bullet_queries; /* as in amble_world_def */
    bool navigated;      /* a navigator has them change places */
    bool drop_ins;       /* a few walk about too, and meet nobody */
    bool surveyed;       /* once it has been played */
    bool loose;          /* there are bodies and joints for Bullet's solver, and grapples */
} scene_plan;

typedef struct scene {
    const scene_plan *plan;
    fixture f;
    actor players[MAX_PLAYERS];
    amble_navigator *navigator;
    drop_ins *drop_ins;
    amble_grapple *grapples[MAX_PLAYERS];
    amble_object movers[MOVER_COUNT], loose[LOOSE_COUNT];
} scene;

/* As it is before `frame` is played, but for the players and loose bodies, which are at their starts. */
scene open_scene(const scene_plan *plan, int frame);
void close_scene(scene *s);
void play_scene(const scene *s, int frame);

/* In a navigated scene. */
saved save_trip(const scene *s, size_t player);

#endif
