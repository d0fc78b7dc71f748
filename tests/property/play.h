/* A room being played, tick by tick. */
#ifndef TESTS_PROPERTY_PLAY_H
#define TESTS_PROPERTY_PLAY_H

#include "tests/property/clutter.h"

enum { MAX_CONTACTS = 8 };

typedef struct player {
    actor who;
    const amble_settings *settings;
    int next_cue;
    bool cued;       /* its input changed in this tick */
    amble_vec3 move; /* its input */
    double jump;     /* the speed of the jump that it was asked for in this tick, or 0 */
    amble_state last, now;
    amble_contact contacts[MAX_CONTACTS];
} player;

typedef struct play {
    fixture f;
    room scene; /* with its things where they are now */
    int tick;
    amble_object bodies[MAX_THINGS];
    thing before[MAX_THINGS]; /* a tick ago */
    player players[MAX_WALKERS];
} play;

/* In a room that `can_drift`, what would be static is kinematic. */
void open_play(play *game, const room *drawn, bool can_drift);
void close_play(play *game);
void play_tick(play *game);

static inline int ticks_of(const room *drawn) { return (int)((ROAM_SECONDS + ESCAPE_SECONDS) * drawn->rate); }
static inline bool stands(const amble_state *state) { return state->ground.state == AMBLE_WALKABLE; }

/* Null for a character's body. */
const thing *thing_of(const play *game, amble_object body);

/* From the capsule, with its feet there, to a thing; or `reach` if that is less. */
double gap_to(const thing *it, const player *one, const amble_state *pose, amble_vec3 feet, double reach);

/* The same, never too far, whichever way the walker faces. */
double gap_around(const thing *it, const player *one, amble_vec3 feet, double reach);

/* A line for each walker. */
void print_tick(FILE *out, const play *game);

#endif
