/* Sends characters somewhere, and steers them round each other and round moving bodies. It gives the input
 * that a player would, so nothing that it does can put a character where the mover would not.
 *
 * Call amble_navigator_update before each step of the world. The conventions of amble/base.h hold, and the
 * same calls give the same bits, whatever the order in which characters were added. */
#ifndef AMBLE_NAVIGATION_NAVIGATOR_H
#define AMBLE_NAVIGATION_NAVIGATOR_H

#include "amble/amble.h"
#include "amble/navigation/survey.h"

typedef struct amble_navigator amble_navigator;

typedef struct amble_navigator_def {
    size_t size;
    double units_per_metre; /* as the world's; 1 */
    amble_allocator allocator;
    /* How far ahead walkers look for a collision, and about half as far between two of them. Less makes them
     * dodge late, and more makes them timid in a crowd; 1.2 s */
    double horizon;
    double personal_space; /* the gap that a walker keeps to others, while there is room; 0.06 m */
} amble_navigator_def;

AMBLE_API amble_result amble_navigator_def_init(amble_navigator_def *def, double units_per_metre);

static inline amble_navigator_def amble_default_navigator_def(double units_per_metre) {
    AMBLE_SIZED(amble_navigator_def, def);
    amble_navigator_def_init(&def, units_per_metre);
    return def;
}

/* A null `def` gives the defaults. The world must outlast every call but amble_navigator_destroy. */
AMBLE_API amble_result amble_navigator_create(amble_world *world, const amble_navigator_def *def,
                                              amble_navigator **navigator);

/* Characters keep the input that they last had. Null is ignored. */
AMBLE_API amble_result amble_navigator_destroy(amble_navigator *navigator);

/* Makes a character known, so that walkers avoid it. Add the player too: one that has not been sent anywhere
 * is never given input. Adding it again does nothing, and one that is destroyed is forgotten. */
AMBLE_API amble_result amble_navigator_add(amble_navigator *navigator, amble_character_id id);

/* Stops it if it is going, and forgets it. This and the calls below that take an id return AMBLE_NOT_FOUND
 * for a character that has not been added, except for set_survey, go and restore, which add it. */
AMBLE_API amble_result amble_navigator_remove(amble_navigator *navigator, amble_character_id id);

/* Has the character find its own routes, over a survey of one like it. The survey must last until it is
 * replaced, or the character is removed or the navigator destroyed. One that is on its way takes a new route.
 * Without a survey, or with null, it goes straight for its goal. */
AMBLE_API amble_result amble_navigator_set_survey(amble_navigator *navigator, amble_character_id id,
                                                  const amble_survey *survey);

#define AMBLE_MAX_WAYPOINTS 100000

typedef struct amble_trip {
    size_t size;
    amble_vec3 goal; /* for the feet */
    /* Points to pass on the way, in order, each a straight walk from the last. They are copied, and a trip
     * with any does not use the survey; none */
    const amble_vec3 *waypoints;
    size_t waypoint_count;
    double speed; /* 0 follows the character's `move_speed`; 0 */
    /* It has arrived within this of the goal in the horizontal plane, and its own height along up. 0 gives a
     * sixth of its radius; 0 */
    double arrival_distance;
    double patience; /* how long it waits for the only way to clear before it gives up; 5 s */
    bool avoids;     /* false: it walks as if alone, and the others do all the avoiding; true */
    bool faces;      /* it turns toward where it goes, at its `turn_speed`; true */
} amble_trip;

AMBLE_API amble_result amble_trip_init(amble_trip *trip, amble_vec3 goal);

static inline amble_trip amble_default_trip(amble_vec3 goal) {
    AMBLE_SIZED(amble_trip, trip);
    amble_trip_init(&trip, goal);
    return trip;
}

/* Replaces any trip that the character is on. Until the trip ends, each update replaces its input. */
AMBLE_API amble_result amble_navigator_go(amble_navigator *navigator, amble_character_id id,
                                          const amble_trip *trip);

/* Ends its trip, and hands it back to the host. One that was being moved is told to stand still. */
AMBLE_API amble_result amble_navigator_stop(amble_navigator *navigator, amble_character_id id);

/* A body to avoid, as an upright cylinder. Give a long one as a row of these. */
typedef struct amble_obstacle {
    size_t size;
    amble_vec3 position; /* of its centre */
    amble_vec3 velocity;
    double radius;
    double height; /* overall. Walkers ignore what is overhead, or under their step height. 0 is endless */
    bool pushable; /* a walker that cannot get round it walks into it */
} amble_obstacle;

#define AMBLE_MAX_OBSTACLES 10000000

/* Replaces the obstacles with copies of these; set the first one's `size`. They stay where they are given, so
 * call it before each update while they move. */
AMBLE_API amble_result amble_navigator_set_obstacles(amble_navigator *navigator,
                                                     const amble_obstacle *obstacles, size_t count);

/* Gives each walker its input for the next `seconds`. Call it between steps, and not from a callback. It
 * allocates only for a walker that takes a new route. */
AMBLE_API amble_result amble_navigator_update(amble_navigator *navigator, double seconds);

/* One whose trip has ended steps aside for a walker that cannot get by, and then goes back. */
typedef enum amble_trip_status {
    AMBLE_TRIP_NONE = 0, /* never sent, or stopped */
    AMBLE_TRIP_GOING = 1,
    AMBLE_TRIP_ARRIVED = 2, /* also beside others who were sent to the same place, and fill it */
    AMBLE_TRIP_NO_WAY = 3   /* it has stopped, as it knows no way to the goal */
} amble_trip_status;

typedef struct amble_trip_state {
    size_t size;
    amble_trip_status status;
    bool giving_way;    /* it is stepping aside or back for another */
    bool awaits_survey; /* it stands, as its survey is unfinished and has no route yet: advance that */
    amble_vec3 goal;
    amble_vec3 next;  /* the corner of its route that it is heading for */
    double remaining; /* along the route, as of the last update */
    uint64_t detours; /* times that it was blocked, and took another way */
} amble_trip_state;

AMBLE_API amble_result amble_navigator_get_trip(const amble_navigator *navigator, amble_character_id id,
                                                amble_trip_state *state);

/* ---- Rollback. Save and restore each walker along with its character. Obstacles and surveys are the host's,
 * and a survey that grows meanwhile may give other routes. ---- */

/* Writes the trip and its route as a versioned blob that holds no pointers or ids. `size` receives its
 * length, which grows with the route; with a null `blob`, that is all. */
AMBLE_API amble_result amble_navigator_save(const amble_navigator *navigator, amble_character_id id,
                                            void *blob, size_t capacity, size_t *size);

/* A blob from a newer release gives AMBLE_MISMATCH. */
AMBLE_API amble_result amble_navigator_restore(amble_navigator *navigator, amble_character_id id,
                                               const void *blob, size_t size);

#endif
