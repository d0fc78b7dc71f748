/* What all the characters of one world have in common, and each one's tick may use. */
#ifndef AMBLE_QUERY_ENVIRONMENT_H
#define AMBLE_QUERY_ENVIRONMENT_H

#include "controller/geometry/bvh.h"
#include "controller/query/nearby.h"
#include "controller/query/surfaces.h"

struct amb_environment {
    amb_backend backend;
    void *engine; /* the backend's `self` */
    amb_tolerances tolerance;
    amb_kernels kernels;
    amb_memory memory;
    amb_pool pool;

    uint64_t ticks;
    vec gravity;
    double seconds; /* the last tick's length */
    amb_surfaces surfaces;
    amble_filter *filter;
    void *filter_user;

    /* Where all gathering is done. Left there, a copy holds the other characters too, standing still.
     * A character's own holds only those that it may stand on in this tick. */
    amb_nearby scratch;
    void (*gather_characters)(void *crowd, amble_character_id asker, amb_aabb region, amb_gather *gather);
    bool (*find_bearer)(void *crowd, uint32_t rank, uint32_t serial, amb_object *object);
    void *crowd;
    bool has_pushers, has_bearers; /* some character has had the setting */

    /* By slot. Each box holds a character's capsule, and its copy's region while that is valid. */
    amb_bvh character_bounds;
    uint64_t starved_moves;
};

/* By a character's ignore list and the world's filter. The backend applies the engine's own filters. */
static inline bool amb_may_meet(const amb_environment *environment, amble_character_id character,
                                const amb_object_list *ignored, amble_object object) {
    return !amb_is_listed(ignored, object) &&
           (!environment->filter || environment->filter(environment->filter_user, character, object));
}

#endif
