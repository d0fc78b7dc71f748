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
