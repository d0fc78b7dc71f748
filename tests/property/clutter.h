/* A random cluttered room with scripted walkers, all drawn from one seed. */
#ifndef TESTS_PROPERTY_CLUTTER_H
#define TESTS_PROPERTY_CLUTTER_H

#include "tests/support/fixture.h"

#include <stdio.h>

enum { MAX_THINGS = 96, WALKERS = 3, MAX_CUES = 96 };

#define HULL_MARGIN 0.001
#define ROAM_SECONDS 8.0
#define ESCAPE_SECONDS 2.0

typedef enum thing_kind { BOX, HULL, BALL, DRUM, TRIANGLE } thing_kind;

typedef struct thing {
    thing_kind kind;
    amble_vec3 centre;
    amble_vec3 size; /* full extents; a ball or drum is size.x across */
    amble_quat rotation;
    amble_vec3 corners[3]; /* of a triangle, in the world */
    amble_vec3 velocity;   /* with no mass, it makes a mover */
    double mass;
} thing;

typedef struct cue {
    int tick;
    amble_vec3 move;
    double jump;
    amble_mode mode;
} cue;

typedef struct walker {
    amble_vec3 feet;
    amble_settings settings;
    int cue_count;
    cue cues[MAX_CUES];
} walker;

typedef struct room {
    double rate, scale;
    bool lively; /* it has movers or crates */
    int thing_count;
    thing things[MAX_THINGS];
    walker walkers[WALKERS];
} room;

void draw_room(uint64_t seed, room *drawn);
void add_things(const fixture *f, const room *drawn);
amble_vec3 box_corner(const thing *box, int index);

static inline bool is_fixed(const thing *it) { return it->mass == 0 && norm(it->velocity) == 0; }

/* From a segment to the nearest fixed thing, or `reach` if that is less. */
double clearance(const room *drawn, amble_vec3 from, amble_vec3 to, double reach);

/* As a scene for `amble run`. */
void print_room(FILE *out, const room *drawn);

#endif
