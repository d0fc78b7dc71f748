/* A random cluttered room with scripted walkers, all drawn from one seed. */
#ifndef TESTS_PROPERTY_CLUTTER_H
#define TESTS_PROPERTY_CLUTTER_H

#include "tests/support/fixture.h"

#include <stdio.h>

enum { MAX_THINGS = 128, MAX_WALKERS = 8, MAX_CUES = 96, HIGHEST_RATE = 240 };
enum { ROAM_SECONDS = 8, ESCAPE_SECONDS = 2 };

/* From this seed on, walkers have any shape, and turn the way that they walk. */
#define FIRST_SHAPED_SEED 1000000000U

#define HULL_MARGIN 0.001

/* A mesh is a box of twelve triangles. */
typedef enum thing_kind { BOX, HULL, BALL, DRUM, CONE, MESH, TRIANGLE } thing_kind;

typedef struct thing {
    thing_kind kind;
    amble_vec3 centre;
    amble_vec3 size; /* full extents; a round thing is size.x across */
    amble_quat rotation;
    amble_vec3 corners[3];     /* of a triangle, about its centre */
    amble_vec3 velocity, spin; /* with no mass, they make a mover */
    double mass;
    amble_medium medium;
    bool one_way; /* it is passed along its own z */
    bool inside_out;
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
    bool shaped;
    int thing_count, walker_count;
    thing things[MAX_THINGS];
    walker walkers[MAX_WALKERS];
} room;

static inline bool chance(uint64_t *seed, double share) { return random_in(seed, 0, 1) < share; }

static inline double spread_between(uint64_t *seed, double low, double high) {
    return exp(random_in(seed, log(low), log(high)));
}

static inline bool has_flat_base(const amble_settings *settings) {
    return settings->shape == AMBLE_BOX || settings->shape == AMBLE_CYLINDER;
}

/* The radius of an upright capsule, on the same axis, that holds the walker whichever way it faces. */
static inline double girth_of(const amble_settings *settings) {
    const double radius = settings->radius;
    return settings->shape == AMBLE_CAPSULE ? radius
                                            : norm(xyz(fmax(settings->length / 2, radius), radius, radius));
}

static inline bool is_fixed(const thing *it) {
    return it->mass == 0 && inner(it->velocity, it->velocity) == 0;
}
static inline bool is_solid(const thing *it) { return it->medium == AMBLE_SOLID; }
static inline bool is_wall(const thing *it) { return is_fixed(it) && is_solid(it) && !it->one_way; }

/* ---- clutter.c ---- */

void draw_room(uint64_t seed, room *drawn);

/* At a scale of one. */
amble_vec3 spot_in_room(uint64_t *seed, double highest);

/* ---- walkers.c ---- */

void draw_walkers(room *drawn, uint64_t *seed);

/* ---- audit.c ---- */

/* From a segment to a thing, or `reach` if that is less. */
double distance_to(const thing *it, amble_vec3 from, amble_vec3 to, double reach);

/* The same, to the nearest of the things that `counts` accepts. */
double clearance(const room *drawn, bool (*counts)(const thing *), amble_vec3 from, amble_vec3 to,
                 double reach);

/* ---- shapes.c ---- */

enum { BOX_CORNERS = 8, BOX_TRIANGLES = 12 };

amble_vec3 box_corner(const thing *box, int index);
uint32_t mesh_index(const thing *mesh, int triangle, int corner);
amble_shape_id shape_of(const fixture *f, const thing *it);

/* ---- print.c ---- */

/* As a scene for `amble run`. */
void print_room(FILE *out, const room *drawn);

#endif
