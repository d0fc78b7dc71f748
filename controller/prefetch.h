/* A crowd does not fit the nearer caches, so each pass asks for the next character's memory early. A
 * processor takes only a few dozen such requests at a time, so they are spread through the work. */
#ifndef AMBLE_PREFETCH_H
#define AMBLE_PREFETCH_H

#include <stddef.h>

#include "controller/pool.h"

static inline void amb_prefetch_line(const void *memory, size_t offset) {
#if defined(__GNUC__)
    /* The first level of cache takes fewer requests at a time than the second. */
    enum { for_reading = 0, into_second_level = 2 };
    // NOLINTNEXTLINE(*-no-int-to-ptr)
    __builtin_prefetch((const void *)((size_t)memory + offset), for_reading, into_second_level);
    __asm__ volatile(""); /* or GCC drops a function that only prefetches, as having no effect */
#else
    (void)memory;
    (void)offset;
#endif
}

static inline void amb_prefetch(const void *memory, size_t size) {
    size += size ? (size_t)memory % AMB_CACHE_LINE : 0;
    for (size_t offset = 0; offset < size; offset += AMB_CACHE_LINE) amb_prefetch_line(memory, offset);
}

/* The bytes from `begin` to `end`, which are constants, so that there is no loop. */
static inline void amb_prefetch_part(const void *memory, size_t begin, size_t end) {
#if defined(__GNUC__)
#pragma GCC unroll 32
#endif
    for (size_t offset = begin; offset < end - 1; offset += AMB_CACHE_LINE) amb_prefetch_line(memory, offset);
    amb_prefetch_line(memory, end - 1);
}

#endif
