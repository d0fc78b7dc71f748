#include "controller/crowd/prefetch.h"

/* A processor takes only a few dozen requests at a time, so more of an array than this is left to be missed.
 */
enum { most_array_bytes = 1024, most_sources = 8 };

static inline void fetch(const void *memory, size_t size) {
#if defined(__GNUC__)
    enum { for_reading = 0, into_second_level = 2 };
    const char *first = memory;
    for (size_t offset = 0; offset < size; offset += AMB_CACHE_LINE)
        __builtin_prefetch(first + offset, for_reading, into_second_level);
    if (size > 1) __builtin_prefetch(first + size - 1, for_reading, into_second_level);
    __asm__ volatile(""); /* or GCC drops a function that only prefetches, as having no effect */
#else
    (void)memory;
    (void)size;
#endif
}

void amb_prefetch(const void *memory, size_t size) { fetch(memory, size); }

#define FETCH(object) fetch(&(object), sizeof(object))
#define FETCH_ARRAY(array) fetch_start((array).items, (array).count * sizeof *(array).items)

static inline void fetch_start(const void *items, size_t size) {
    fetch(items, size < most_array_bytes ? size : most_array_bytes);
}

/* Null where there is no such turn, or it rests. */
static const amb_character *ahead(const amb_turn *turn, const amb_turn *end, ptrdiff_t count) {
    return end - turn > count && turn[count].progress != AMB_RESTING ? turn[count].character : NULL;
}

static inline void fetch_common(const amb_character *character) {
    fetch(&character->environment, sizeof(void *));
    FETCH(character->config.settings);
    FETCH(character->saved.input);
    FETCH(character->cache.gravity);
    FETCH(character->cache.nearby.region);
    FETCH(character->tick.plan);
    FETCH(character->tick.event_count);
}

/* It ends with the held base, which most characters lack. */
static inline void fetch_motion(const amb_character *character) {
    fetch(&character->saved.motion, offsetof(amb_motion, held) + sizeof(amble_object));
}

void amb_prefetch_to_plan(const amb_turn *turn, const amb_turn *end) {
    const amb_character *next = ahead(turn, end, 1), *later = ahead(turn, end, 2);
    if (next) fetch(next->body_memory, next->body_memory_size);
    if (!later) return;
    fetch_common(later);
    fetch_motion(later);
    FETCH(later->cache.previous_pose);
}

void amb_prefetch_to_gather(const amb_turn *turn, const amb_turn *end) {
    if (end - turn < 2 || turn[1].progress != AMB_BODY_READ) return;
    amb_prefetch_to_plan(turn, end);
    const amb_nearby *nearby = &turn[1].character->cache.nearby;
    FETCH(*nearby);
    fetch_start(nearby->packed.memory, nearby->packed.size);
}

void amb_prefetch_to_move(const amb_turn *turn, const amb_turn *end) {
    const amb_character *next = ahead(turn, end, 1), *later = ahead(turn, end, 2);
    if (next) fetch(next->body_memory, next->body_memory_size);
    if (!later) return;
    fetch_common(later);
    FETCH(later->cache.nearby);
    FETCH(later->cache.touches[0]);
    FETCH(later->cache.reported_touches.count);
    FETCH(later->cache.reported_triggers.count);
    FETCH(later->cache.probed);
    FETCH(later->tick.triggers.count);
}

void amb_prefetch_motion(const amb_turn *turn, const amb_turn *end) {
    const amb_character *later = ahead(turn, end, 2);
    if (later) fetch_motion(later);
}

void amb_prefetch_to_commit(const amb_turn *turn, const amb_turn *end) {
    if (end - turn > 1 && turn[1].progress == AMB_MOVED) {
        fetch(turn[1].character->body_memory, turn[1].character->body_memory_size);
        FETCH_ARRAY(turn[1].character->cache.nearby.sources);
    }
    if (end - turn < 3 || turn[2].progress != AMB_MOVED) return;
    const amb_character *later = turn[2].character;
    fetch_common(later);
    fetch_motion(later);
    FETCH(later->cache.nearby);
    fetch(later->cache.touches, 2 * sizeof *later->cache.touches);
    FETCH(later->cache.reported_touches.count);
    FETCH(later->cache.reported_triggers.count);
    FETCH(later->tick.seconds);
    FETCH(later->tick.triggers.count);
}

void amb_prefetch_geometry(const amb_turn *turn, const amb_turn *end) {
    const amb_character *next = ahead(turn, end, 1);
    if (!next) return;
    FETCH_ARRAY(next->cache.nearby.solids);
    /* Of most objects, a move reads only what kind they are. */
    for (size_t i = 0; i < next->cache.nearby.sources.count && i < most_sources; i++)
        fetch(&next->cache.nearby.sources.items[i], 1);
    FETCH_ARRAY(next->cache.nearby.triangles.boxes);
    if (next->tick.separation_count) fetch(next->tick.separations.memory, sizeof(amb_separation_plane));
}

void amb_prefetch_to_separate(const amb_character *character) {
    FETCH(character->id);
    FETCH(character->config.settings.radius);
    FETCH(character->saved.motion.centre);
    FETCH(character->saved.motion.ground_state);
    FETCH(character->tick.plan);
    FETCH(character->tick.separations);
}
