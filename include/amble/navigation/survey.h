/* A survey of where one character can get to, and routes over it.
 *
 * A survey spreads from a start by running copies of the character, so it needs no triangles and cannot
 * disagree with the mover. It is made of spots, where the character can rest, on a square lattice with any
 * number of storeys. Each link between two spots is a move that the character has carried out.
 *
 * It sees the world as it stands: bodies are obstacles where they are, and other characters are not met. Up
 * must be the same everywhere. Surveying changes nothing in the world. */
#ifndef AMBLE_NAVIGATION_SURVEY_H
#define AMBLE_NAVIGATION_SURVEY_H

#include "amble/character.h"
#include "amble/world.h"

#define AMBLE_NO_SPOT UINT32_MAX
#define AMBLE_NO_LINK UINT32_MAX

/* ---- Making a survey ---- */

typedef struct amble_survey amble_survey;

typedef struct amble_surveyor {
    amble_world *world;
    amble_character_id character;
} amble_surveyor;

/* The lists are copied. */
typedef struct amble_survey_def {
    size_t size;
    /* A world answers one thread at a time. To share the work, give one surveyor for each thread: the same
     * character, in worlds that were built alike. They must last until the survey is done. */
    const amble_surveyor *surveyors;
    size_t surveyor_count;
    amble_parallel_for *parallel_for; /* null: one thread. The survey is the same either way */
    void *parallel_user;
    amble_allocator allocator;

    const amble_vec3 *starts; /* the character settles from each; none: where it is */
    size_t start_count;

    double spacing;      /* of the lattice. Much over two radii misses doors and ledges; 0: 1.5 radii */
    double speed;        /* 0: the character's `move_speed` */
    double jump_height;  /* 0 surveys no jumps; 0 */
    double tick_seconds; /* 1/60 s */
    double longest_fall; /* a longer fall has left the world; 50 m */

    /* With bounds, the survey stops at their sides, a fall out of their bottom has left the world, and floor
     * that was not reached is listed. A world with an endless plane needs them. */
    bool bounded; /* false */
    amble_vec3 low, high;
    uint64_t most_spots; /* each takes about 600 bytes; 1,000,000 */
} amble_survey_def;

AMBLE_API amble_result amble_survey_def_init(amble_survey_def *def, double units_per_metre);

static inline amble_survey_def amble_default_survey_def(double units_per_metre) {
    AMBLE_SIZED(amble_survey_def, def);
    amble_survey_def_init(&def, units_per_metre);
    return def;
}

/* Settles the starts, which become the first spots. AMBLE_NOT_FOUND if one has no ground under it. */
AMBLE_API amble_result amble_survey_create(const amble_survey_def *def, amble_survey **survey);

/* Does a few hundred trial moves, between ticks of the world. Call it until `done`. What has been found can
 * be used at any time. Past `most_spots` it returns AMBLE_UNSUPPORTED. A survey that has failed goes no
 * further. */
AMBLE_API amble_result amble_survey_advance(amble_survey *survey, bool *done);

/* Creates a survey and advances it until it is done. */
AMBLE_API amble_result amble_survey_build(const amble_survey_def *def, amble_survey **survey);

/* Null is ignored. */
AMBLE_API void amble_survey_destroy(amble_survey *survey);

/* ---- Reading it. Any number of threads may, while none advances it. ---- */

typedef struct amble_survey_info {
    size_t size;
    uint32_t spots, links, leaks;
    uint32_t unreached; /* points of floor; 0 until it is done */
    uint64_t trials, trials_waiting;
    uint64_t ticks; /* that were simulated */
    uint64_t bytes;
    double spacing;
    amble_vec3 up, axes[2]; /* of the lattice */
    bool done;
} amble_survey_info;

AMBLE_API amble_result amble_survey_get_info(const amble_survey *survey, amble_survey_info *info);

typedef struct amble_spot {
    size_t size;
    amble_vec3 position;
    uint32_t first_link; /* of those that leave it; each names the next */
    bool swimming;
    bool open;    /* the character goes straight to all eight neighbours */
    bool returns; /* there is a way from here to a start. It is settled once the survey is done */
} amble_spot;

AMBLE_API amble_result amble_survey_get_spot(const amble_survey *survey, uint32_t index, amble_spot *spot);

/* AMBLE_NOT_FOUND if there is none within `range`. */
AMBLE_API amble_result amble_survey_nearest_spot(const amble_survey *survey, amble_vec3 point, double range,
                                                 uint32_t *index);

typedef enum amble_leg_kind {
    AMBLE_LEG_WALK = 0, /* with any steps and slopes */
    AMBLE_LEG_DROP = 1,
    AMBLE_LEG_JUMP = 2,
    AMBLE_LEG_LADDER = 3, /* from one end to the other */
    AMBLE_LEG_SWIM = 4
} amble_leg_kind;

/* A move from rest to rest: a link, or a straight run of them. amble_pilot_steer carries it out. The
 * character heads for `aim`, stops there or where it lands, and then walks what little is left to `end`. */
typedef struct amble_leg {
    size_t size;
    amble_vec3 start, aim, end;
    double speed;
    double takeoff;     /* how far toward `aim` it jumps */
    double jump_height; /* of each jump */
    double seconds;     /* that it takes, roughly */
    amble_leg_kind kind;
    uint32_t jumps;     /* those after the first are made at the top of the last */
    uint32_t from, to;  /* spots */
    uint32_t link;      /* AMBLE_NO_LINK for a run of several */
    uint32_t next_link; /* that leaves the same spot, or AMBLE_NO_LINK */
    bool runs_on;       /* in the air it does not stop at `aim` */
} amble_leg;

AMBLE_API amble_result amble_survey_get_link(const amble_survey *survey, uint32_t index, amble_leg *link);

/* A move that leaves the world. */
typedef struct amble_leak {
    size_t size;
    amble_vec3 last_ground;
    amble_vec3 brink; /* the last surface that it passes over, which is at the rim of the hole */
} amble_leak;

/* The leg's `to` is AMBLE_NO_SPOT. */
AMBLE_API amble_result amble_survey_get_leak(const amble_survey *survey, uint32_t index, amble_leak *leak,
                                             amble_leg *leg);

/* A point of the lattice with walkable floor and room for the character, that it cannot get to. */
AMBLE_API amble_result amble_survey_get_unreached(const amble_survey *survey, uint32_t index,
                                                  amble_vec3 *position);

/* ---- Routes ---- */

/* The memory for one search at a time. Any number of walkers can share one. */
typedef struct amble_router amble_router;

/* The survey must outlast it. */
AMBLE_API amble_result amble_router_create(const amble_survey *survey, amble_router **router);
AMBLE_API void amble_router_destroy(amble_router *router);

typedef struct amble_place {
    amble_vec3 centre;
    double radius;
} amble_place;

/* Start from AMBLE_SIZED. */
typedef struct amble_route_query {
    size_t size;
    amble_vec3 from, to;
    double range;          /* how far each may be from a spot; 0: the character's height */
    uint32_t closed_kinds; /* bit (1 << kind) for each amble_leg_kind not to use */
    const uint32_t *closed_links;
    size_t closed_link_count;
    /* The feet keep out of these. A route that starts in one may go outward. */
    const amble_place *closed_places;
    size_t closed_place_count;
} amble_route_query;

typedef struct amble_route {
    size_t size;
    size_t leg_count; /* of the whole route, which may be more than were written */
    double length;
    amble_vec3 end; /* `to` if that is on open ground, and otherwise a spot beside it */
} amble_route;

/* Finds a short route that prefers walking and keeps off walls and edges. `legs` receives its start, as far
 * as `capacity`; set the first one's `size`. AMBLE_NOT_FOUND if there is no route, and the message says why.
 * It allocates only if the survey has grown. */
AMBLE_API amble_result amble_router_find(amble_router *router, const amble_route_query *query,
                                         amble_leg *legs, size_t capacity, amble_route *route);

/* ---- Carrying out a leg ---- */

typedef enum amble_pilot_stage {
    AMBLE_PILOT_GOING = 0,
    AMBLE_PILOT_STOPPING = 1,
    AMBLE_PILOT_SETTLING = 2, /* on its way to `end` */
    AMBLE_PILOT_ARRIVED = 3,
    AMBLE_PILOT_FAILED = 4
} amble_pilot_stage;

/* Plain data. Start each leg from AMBLE_SIZED, with the character at rest at the leg's start. */
typedef struct amble_pilot {
    size_t size;
    amble_pilot_stage stage;
    uint32_t jumps;
    double seconds, stage_seconds, air_seconds, still_seconds;
    amble_vec3 last_position;
    bool climbed, swam;
} amble_pilot;

/* Gives the controls for the next tick, of `seconds`. The survey made its links with this same function. */
AMBLE_API amble_result amble_pilot_steer(amble_pilot *pilot, const amble_leg *leg,
                                         const amble_state *character, const amble_settings *settings,
                                         double seconds, amble_controls *controls);

#endif
