/* A world: an environment, the crowd in it, and their events. */
#ifndef AMBLE_WORLD_WORLD_H
#define AMBLE_WORLD_WORLD_H

#include "controller/crowd/roster.h"
#include "controller/sized.h"

struct amble_world {
    amble_world_def def;
    amb_environment environment;
    amb_bin characters;
    amb_crowd crowd;
    amb_event_queue events;
    bool busy;      /* within a tick or query, so any call comes from a callback */
    bool answering; /* a query */
    bool own_gravity, has_ignore_lists;
    size_t pending_count; /* of characters that callbacks have destroyed */
    /* Characters that are stepped alone in turn share a round, in which platforms move once. */
    uint64_t lone_round;
    bool in_lone_round;
};

#define AMB_REQUIRE_IDLE(world)                                                                              \
    do {                                                                                                     \
        AMB_REQUIRE_SET(world);                                                                              \
        if ((world)->busy) return amb_fail(AMBLE_BUSY, "not allowed from a callback during a step");         \
    } while (0)

/* Brings the backend and gravity up to date. Objects move on by `seconds`, which is 0 between ticks. */
void amb_begin_backend(amble_world *world, double seconds);

/* Ends a span in which callbacks may have run, and frees the characters that they destroyed. */
void amb_end_work(amble_world *world);

/* Runs one character's tick, while the others stand still. */
void amb_step_alone(amble_world *world, amb_character *character, double seconds);

/* The event queue's limit for this many characters. */
size_t amb_event_limit(const amble_world *world, size_t characters);

void amb_stop_ignoring(amb_character *character, amble_object object);
void amb_stop_ignoring_everywhere(amble_world *world, amble_object object);
void amb_free_character(amble_world *world, amb_character *character);
void amb_free_world(amble_world *world);

/* No tick is longer. */
enum { AMB_LONGEST_TICK_SECONDS = 10 };

#endif
