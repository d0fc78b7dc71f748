/* Random numbers that are the same everywhere, and arrays that grow. */
#ifndef BENCHMARK_SUPPORT_H
#define BENCHMARK_SUPPORT_H

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

#define FULL_TURN 6.2831853F

static inline float random_between(uint64_t *state, float low, float high) {
    *state = *state * 6364136223846793005U + 1442695040888963407U;
    return low + (high - low) * (float)(*state >> 40) / (float)(1 << 24);
}

static inline void *must_have(void *memory) {
    if (memory) return memory;
    fputs("benchmark: out of memory\n", stderr);
    exit(EXIT_FAILURE);
}

/* The array doubles whenever its count reaches a power of two, so it needs no capacity beside it. */
static inline void *with_room_for_one(void *items, size_t count, size_t item_size) {
    return count & (count - 1) ? items : must_have(realloc(items, (count ? 2 * count : 1) * item_size));
}

#define APPEND(items, count, item)                                                                           \
    ((items) = with_room_for_one(items, count, sizeof *(items)), (items)[(count)++] = (item))

#endif
