/* The event queue. It never grows in a tick, so a host that ignores it loses only events. */
#ifndef AMBLE_CHARACTER_EVENTS_H
#define AMBLE_CHARACTER_EVENTS_H

#include "controller/vec.h"

typedef struct amb_event {
    amble_event_type type;
    amble_object object;
    vec point, normal;
    double value;
    uint64_t tag;
} amb_event;

typedef struct amb_queued_event {
    amble_character_id character;
    uint64_t tick;
    amb_event event;
} amb_queued_event;

/* A ring. */
typedef struct amb_event_queue {
    amb_queued_event *items;
    size_t first, count, capacity;
    size_t limit; /* past this many, the oldest are dropped */
    uint64_t dropped;
} amb_event_queue;

bool amb_reserve_events(amb_event_queue *queue, amb_memory *memory, size_t count);
void amb_push_event(amb_event_queue *queue, const amb_queued_event *event);

/* Takes the oldest, which lasts until the next is pushed. */
const amb_queued_event *amb_pop_event(amb_event_queue *queue);

#endif
