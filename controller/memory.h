/* A world's allocator, and growing arrays on it. Only the stepping thread allocates. */
#ifndef AMBLE_MEMORY_H
#define AMBLE_MEMORY_H

#include "amble/base.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct amb_memory {
    amble_allocator allocator;
    uint64_t bytes; /* held now */
} amb_memory;

void *amb_allocate(amb_memory *memory, size_t size);
void amb_release(amb_memory *memory, void *block, size_t size);

/* Makes room for `count` items in a growing array. On failure the array is as it was. */
bool amb_reserve(amb_memory *memory, void **items, size_t *capacity, size_t count, size_t item_size);

enum { AMB_CACHE_LINE = 64 };

typedef struct amb_memory_span {
    const void *memory;
    size_t size;
} amb_memory_span;

/* From `first` up to `end`, within one struct or array. */
static inline amb_memory_span amb_span_over(const void *first, const void *end) {
    amb_memory_span span = {first, (size_t)((const char *)end - (const char *)first)};
    return span;
}

/* Starts to bring memory into the cache. Inline, so that a known size unrolls. */
static inline void amb_prefetch(const void *memory, size_t size) {
#if defined(__GNUC__)
    enum { for_reading = 0, into_every_level = 3 };
    const char *first = (const char *)memory;
#pragma GCC unroll 20
    for (size_t offset = 0; offset < size; offset += AMB_CACHE_LINE)
        __builtin_prefetch(first + offset, for_reading, into_every_level);
    if (size > sizeof(void *)) __builtin_prefetch(first + size - 1, for_reading, into_every_level);
    __asm__ volatile(""); /* or GCC drops a function that only prefetches, as having no effect */
#else
    (void)memory;
    (void)size;
#endif
}

#ifdef __cplusplus
}
#endif

#define AMB_ARRAY(type)                                                                                      \
    struct {                                                                                                 \
        type *items;                                                                                         \
        size_t count, capacity;                                                                              \
    }

/* NOLINTBEGIN(bugprone-sizeof-expression): the items may be pointers */

/* Makes room for `extra` more items, and says whether it could. */
#define AMB_ROOM(memory, array, extra)                                                                       \
    ((array).count + (extra) <= (array).capacity ||                                                          \
     amb_reserve(memory, (void **)&(array).items, &(array).capacity, (array).count + (extra),                \
                 sizeof *(array).items))

#define AMB_FREE(memory, array) amb_release(memory, (array).items, (array).capacity * sizeof *(array).items)

/* NOLINTEND(bugprone-sizeof-expression) */

#endif
