/* All that the controller keeps about one world. */
#ifndef AMBLE_CONTROLLER_WORLD_H
#define AMBLE_CONTROLLER_WORLD_H

#include "controller/character/character.h"
#include "controller/sized.h"

typedef struct amb_slot {
    amb_character *character;
    uint32_t generation;
} amb_slot;

typedef struct amb_surface_entry {
    amble_object object;
    amble_sub_shape sub_shape;
    amble_surface surface;
} amb_surface_entry;

/* A character's part in a tick, kept apart from it so that a pass over the crowd reads little memory. */
typedef struct amb_turn {
    amb_character *character;
    amb_body *body;
    amb_aabb reach; /* where it may be */
    bool awake;
    bool disturbed; /* by another character */
    bool gathers;   /* before it moves */
    bool pushes;    /* so it is committed once all have moved */
    bool prepared, moved, committed, reported;
} amb_turn;

/* Where a character may be during a tick, relative to the crowd's origin, with the sorted axis first. */
typedef struct amb_reach {
    float low[3], high[3];
    uint32_t turn;
} amb_reach;

typedef struct amb_crowd {
    AMB_ARRAY(amb_reach) reaches;
    vec origin;
    int axis;
    bool current;             /* it lists every enabled character, each near its gathered region */
    size_t unindexed_changes; /* in this tick */
    float widest_reach;       /* along the axis */
    double widest_region;     /* of those characters */
} amb_crowd;

typedef struct amb_queued_event {
    amble_character_id character;
    uint64_t tick;
    amb_note note;
} amb_queued_event;

/* A ring. */
typedef struct amb_event_queue {
    amb_queued_event *items;
    size_t first, count, capacity;
} amb_event_queue;

struct amble_world {
    amble_world_def def;
    amb_memory memory;
    amb_backend backend;
    void *self;
    amb_kernels kernels;
    amb_tolerances tolerance;
    amble_world_stats stats;
    bool busy; /* within a tick or query, so any call comes from a callback */
    bool own_gravity, has_ignore_lists;
    vec gravity;
    double seconds; /* the last tick's length */
    /* Characters that are stepped alone in turn share a round, in which platforms move once. */
    uint64_t lone_round;
    bool in_lone_round;
    amble_filter *filter;
    void *filter_user;
    AMB_ARRAY(amb_slot) slots;
    size_t first_free_slot; /* none before it is free */
    size_t doomed_count;
    uint64_t roster_size;      /* when the turns were listed; a callback may add to it within a tick */
    AMB_ARRAY(amb_turn) turns; /* every enabled character, in order of slot */
    AMB_ARRAY(amb_surface_entry) surfaces; /* sorted by object */
    amb_crowd crowd;
    amb_event_queue events;
    amb_nearby scratch; /* where all gathering is done; queries between ticks use it as it is */
    amb_pool pool;
};

#define AMB_WHOLE_OBJECT ((amble_sub_shape){-1, -1, -1})

#define AMB_REQUIRE_IDLE(world)                                                                              \
    do {                                                                                                     \
        AMB_REQUIRE_SET(world);                                                                              \
        if ((world)->busy) return amb_fail(AMBLE_BUSY, "not allowed from a callback during a step");         \
    } while (0)

static inline double amb_min_up(double slope_degrees) {
    const double rounding = 1e-6; /* so that ground exactly at the limit is walkable */
    return cos(slope_degrees * AMB_RADIANS_PER_DEGREE) - rounding;
}

/* The character in a slot, if it takes part in ticks. */
static inline amb_character *amb_active_at(const amble_world *world, size_t slot) {
    amb_character *character = world->slots.items[slot].character;
    return character && character->enabled && !character->doomed ? character : NULL;
}

static inline vec amb_gravity_of(const amble_world *world, const amb_character *character) {
    return character->input.own_gravity ? character->input.gravity : world->gravity;
}

/* Gravity's opposite. An `up` that is within an engine's rounding of that stays as it is, and so stays exact.
 */
static inline vec amb_up_against(vec gravity, vec up) {
    const double rounding = 2e-7;
    vec opposite = unit_or(negate(gravity), up);
    return largest_part(absolute(sub(opposite, up))) < rounding ? up : opposite;
}

/* ---- surfaces.c ---- */

extern const amble_surface amb_plain_surface;
bool amb_has_surfaces(const amble_world *world, amble_object object);
const amble_surface *amb_surface_of(const amble_world *world, amble_object object, amble_sub_shape sub_shape);

/* ---- filters.c ---- */

/* By the character's ignore list and the world's filter. */
bool amb_may_meet(const amble_world *world, const amb_character *character, amble_object object);

/* By every filter of both. */
bool amb_characters_meet(const amble_world *world, const amb_character *a, const amb_character *b);

void amb_stop_ignoring_everywhere(amble_world *world, amble_object object);

/* ---- events.c ---- */

bool amb_reserve_events(amble_world *world, size_t characters);
void amb_queue_event(amble_world *world, const amb_character *character, const amb_note *note);

/* ---- settings.c, roster.c ---- */

amble_result amb_check_units(double units_per_metre);
amble_result amb_check_settings(const amble_world *world, const amble_settings *settings);
amble_result amb_check_mode(amble_mode mode, bool can_be_dynamic);
amble_result amb_check_not_held(const amble_world *world, const amb_character *character);

amble_result amb_find(const amble_world *world, amble_character_id id, amb_character **character);

/* The same, for calls that a callback may not make. */
amble_result amb_find_idle(const amble_world *world, amble_character_id id, amb_character **character);

void amb_free_character(amble_world *world, size_t slot);

/* Takes settings that have been checked, keeping the feet where they are. */
void amb_apply_settings(amb_character *character, const amble_settings *settings);

#endif
