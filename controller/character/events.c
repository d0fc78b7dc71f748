#include "controller/character/events.h"

#include "controller/invariant.h"

bool amb_reserve_events(amb_event_queue *queue, amb_memory *memory, size_t count) {
    size_t before = queue->capacity;
    if (!amb_reserve(memory, (void **)&queue->items, &queue->capacity, count, sizeof *queue->items))
        return false;
    if (queue->capacity == before || queue->first + queue->count <= before) return true;
    /* The ring had wrapped: its older part moves to the new end. */
    size_t older = before - queue->first;
    memmove(queue->items + queue->capacity - older, queue->items + queue->first,
            older * sizeof *queue->items);
    queue->first = queue->capacity - older;
    return true;
}

const amb_queued_event *amb_pop_event(amb_event_queue *queue) {
    AMB_ASSERT(queue->count > 0);
    const amb_queued_event *oldest = &queue->items[queue->first];
    queue->first = queue->first + 1 == queue->capacity ? 0 : queue->first + 1;
    queue->count--;
    return oldest;
}

void amb_push_event(amb_event_queue *queue, const amb_queued_event *event) {
    AMB_ASSERT(queue->limit <= queue->capacity);
    if (queue->count >= queue->limit) {
        amb_pop_event(queue);
        queue->dropped++;
    }
    size_t place = queue->first + queue->count++;
    queue->items[place < queue->capacity ? place : place - queue->capacity] = *event;
}
