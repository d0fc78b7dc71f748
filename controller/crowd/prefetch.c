#include "controller/crowd/prefetch.h"

/* A processor takes only a few dozen requests at a time, so more of an array than this is left to be missed.
 */
enum { most_array_bytes = 1024, most_sources = 8 };

#define FETCH(object) amb_prefetch(&(object), sizeof(object))
#define FETCH_ARRAY(array) fetch_start((array).items, (array).count * sizeof *(array).items)

static inline void fetch_start(const void *items, size_t size) {
    amb_prefetch(items, size < most_array_bytes ? size : most_array_bytes);
}

/* Null where there is no such turn, or it rests. */
static const amb_character *ahead(const amb_turn *turn, const amb_turn *end, ptrdiff_t count) {
    return end - turn > count && turn[count].progress != AMB_RESTING ? turn[count].character : NULL;
}

/* With the input and the plan, which every stage reads too. */
static inline void fetch_settings(const amb_character *character) {
    FETCH(character->id);
    FETCH(character->config.settings);
    FETCH(character->saved.input);
    FETCH(character->cache.gravity);
    FETCH(character->cache.previous_pose);
    FETCH(character->cache.nearby.region);
    FETCH(character->tick.plan);
    FETCH(character->tick.event_count);
}

/* It ends with the held base, which most characters lack. */
static inline void fetch_motion(const amb_character *character) {
    amb_prefetch(&character->saved.motion, offsetof(amb_motion, held) + sizeof(amble_object));
    FETCH(character->saved.detour.urgency);
}

static inline void fetch_cache(const amb_character *character) {
    FETCH(character->cache.nearby);
    FETCH(character->cache.touches[0]);
    FETCH(character->cache.reported_touches.count);
    FETCH(character->cache.reported_triggers.count);
    FETCH(character->cache.probed);
    FETCH(character->tick.triggers.count);
}

void amb_prefetch_settings(const amb_turn *turn, const amb_turn *end) {
    const amb_character *later = ahead(turn, end, 2);
    if (later) fetch_settings(later);
}

void amb_prefetch_motion(const amb_turn *turn, const amb_turn *end) {
    const amb_character *later = ahead(turn, end, 2);
    if (later) fetch_motion(later);
}

void amb_prefetch_cache(const amb_turn *turn, const amb_turn *end) {
    const amb_character *later = ahead(turn, end, 2);
    if (later) fetch_cache(later);
}

void amb_prefetch_body(const amb_turn *turn, const amb_turn *end) {
    const amb_character *next = ahead(turn, end, 1);
    if (next) amb_prefetch(next->body_memory, next->body_memory_size);
}

void amb_prefetch_geometry(const amb_turn *turn, const amb_turn *end) {
    const amb_character *next = ahead(turn, end, 1);
    if (!next) return;
    FETCH_ARRAY(next->cache.nearby.solids);
    /* Of most objects, a move reads only what kind they are. */
    for (size_t i = 0; i < next->cache.nearby.sources.count && i < most_sources; i++)
        amb_prefetch(&next->cache.nearby.sources.items[i], 1);
    FETCH_ARRAY(next->cache.nearby.triangles.boxes);
    if (next->tick.separation_count)
        amb_prefetch(next->tick.separations.memory, sizeof(amb_separation_plane));
}

void amb_prefetch_to_read(const amb_turn *turn, const amb_turn *end) {
    const amb_character *later = ahead(turn, end, 2);
    if (!later) return;
    FETCH(later->body_memory);
    FETCH(later->saved.input.own_gravity);
    FETCH(later->saved.motion.placed);
    FETCH(later->cache.gravity);
    FETCH(later->cache.nearby.valid);
}

void amb_prefetch_to_gather(const amb_turn *turn, const amb_turn *end) {
    if (end - turn < 2 || turn[1].progress != AMB_BODY_READ) return;
    amb_prefetch_body(turn, end);
    const amb_nearby *nearby = &turn[1].character->cache.nearby;
    FETCH(*nearby);
    fetch_start(nearby->packed.memory, nearby->packed.size);
}

void amb_prefetch_to_push(const amb_turn *turn, const amb_turn *end) {
    if (end - turn < 2 || turn[1].progress != AMB_MOVED) return;
    const amb_character *next = turn[1].character;
    fetch_settings(next);
    FETCH(next->cache.nearby.sources);
    FETCH(next->cache.near_count);
    FETCH(next->cache.touches[0]);
    FETCH(next->cache.touches[1]);
    FETCH(next->cache.reported_touches.count);
    FETCH(next->cache.reported_triggers.count);
    FETCH(next->tick.triggers.count);
}

void amb_prefetch_to_write(const amb_turn *turn, const amb_turn *end) {
    if (end - turn < 2 || turn[1].progress != AMB_MOVED) return;
    fetch_motion(turn[1].character);
    FETCH_ARRAY(turn[1].character->cache.nearby.sources);
    amb_prefetch_body(turn, end);
}

void amb_prefetch_to_separate(const amb_character *character) {
    FETCH(character->id);
    FETCH(character->config.settings.radius);
    FETCH(character->saved.motion.centre);
    FETCH(character->saved.motion.ground_state);
    FETCH(character->tick.plan);
    FETCH(character->tick.separations);
}

size_t amb_list_turn_memory(const amb_crowd *crowd, amb_memory_span spans[AMB_TURN_SPANS]) {
    if (crowd->turns.count != 1) return 0;
    const amb_character *character = crowd->turns.items[0].character;
    const amb_cache *cache = &character->cache;
    const amb_memory_span listed[AMB_TURN_SPANS] = {
        {crowd->slots.items, sizeof(amb_slot)},
        {crowd->turns.items, sizeof(amb_turn)},
        amb_span_over(character, &character->config.def),
        amb_span_over(&character->saved, &character->saved.motion.held.object.pose),
        amb_span_over(&character->saved.detour, &cache->touches[1]),
        amb_span_over(&cache->reported_touches, character->tick.triggers.items),
        {character->body_memory, character->body_memory_size},
        {cache->nearby.packed.memory, cache->nearby.packed.size},
        {crowd->index.intervals.items, sizeof(amb_interval)}};
    memcpy(spans, listed, sizeof listed);
    return AMB_TURN_SPANS;
}
