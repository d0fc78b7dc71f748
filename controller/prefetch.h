/* A crowd does not fit the nearer caches, so each pass asks for the next character's memory early. */
#ifndef AMBLE_PREFETCH_H
#define AMBLE_PREFETCH_H

#include <stddef.h>

static inline void amb_prefetch(const void *memory, size_t size) {
#if defined(__GNUC__)
    const size_t cache_line = 64;
    size += size ? (size_t)memory % cache_line : 0;
    for (size_t offset = 0; offset < size; offset += cache_line) {
        __builtin_prefetch((const void *)((size_t)memory + offset)); // NOLINT(*-no-int-to-ptr)
        __asm__ volatile(""); /* or GCC drops a function that only prefetches, as having no effect */
    }
#else
    (void)memory;
    (void)size;
#endif
}

/* The same for a size that the compiler knows, without a loop. */
static inline void amb_prefetch_struct(const void *memory, size_t size) {
#if defined(__GNUC__)
    const size_t cache_line = 64;
#pragma GCC unroll 64
    for (size_t offset = 0; offset < size; offset += cache_line)
        __builtin_prefetch((const void *)((size_t)memory + offset)); // NOLINT(*-no-int-to-ptr)
    __builtin_prefetch((const void *)((size_t)memory + size - 1));   // NOLINT(*-no-int-to-ptr)
    __asm__ volatile("");
#else
    amb_prefetch(memory, size);
#endif
}

#endif
