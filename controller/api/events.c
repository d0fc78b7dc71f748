/* The event queue. It grows with the crowd and never in a tick, so a host that ignores it loses only events.
 */
#include "controller/world/world.h"

enum { events_per_character = 16 };

static size_t limit_for(const amble_world *world, size_t characters) {
    return (size_t)world->def.event_capacity + characters * events_per_character;
}

bool amb_reserve_events(amble_world *world, size_t characters) {
    amb_event_queue *queue = &world->events;
    size_t before = queue->capacity;
    if (!amb_reserve(&world->memory, (void **)&queue->items, &queue->capacity, limit_for(world, characters),
                     sizeof *queue->items))
        return false;
    if (queue->capacity == before || queue->first + queue->count <= before) return true;
    /* The ring had wrapped: its older part moves to the new end. */
    size_t older = before - queue->first;
    memmove(queue->items + queue->capacity - older, queue->items + queue->first,
            older * sizeof *queue->items);
    queue->first = queue->capacity - older;
    return true;
}

static void drop_oldest(amb_event_queue *queue) {
    queue->first = queue->first + 1 == queue->capacity ? 0 : queue->first + 1;
    queue->count--;
}

void amb_queue_event(amble_world *world, const amb_character *character, const amb_note *note) {
    amb_event_queue *queue = &world->events;
    if (!(character->settings.event_mask >> note->type & 1U)) return;
    if (queue->count >= limit_for(world, (size_t)world->stats.characters) ||
        queue->count == queue->capacity) {
        drop_oldest(queue);
        world->stats.events_dropped++;
    }
    size_t place = queue->first + queue->count++;
    queue->items[place < queue->capacity ? place : place - queue->capacity] =
        (amb_queued_event){character->id, world->stats.ticks, *note};
}

amble_result amble_world_next_event(amble_world *world, amble_event *event) {
    AMB_REQUIRE_SET(world);
    AMB_REQUIRE_SIZED(amble_event, event);
    amb_event_queue *queue = &world->events;
    if (queue->count == 0) return amb_fail(AMBLE_NOT_FOUND, "no event is queued");
    const amb_queued_event *queued = &queue->items[queue->first];
    const amb_note *note = &queued->note;
    *event = (amble_event){sizeof *event, note->type,  queued->character, queued->tick,
                           note->object,  note->point, note->normal,      note->value};
    drop_oldest(queue);
    return amb_ok();
}
