/* The program's memory. Running out of it ends the program with a message, so nothing here returns null. */
#ifndef DEMO_MEMORY_H
#define DEMO_MEMORY_H

#include "demo/base/problem.h"

#include <stddef.h>

/* Blocks that are freed together. Zeroed, it is empty. */
typedef struct Arena {
    struct ArenaBlock *newest;
} Arena;

/* Zeroed. */
void *arena_array(Arena *arena, size_t count, size_t item_size);
PRINTF_LIKE(2) char *arena_format(Arena *arena, const char *format, ...);
void arena_free(Arena *arena);

#define ARENA_ARRAY(arena, type, count) ((type *)arena_array(arena, count, sizeof(type)))

/* A growing array. Zeroed, it is empty; free(items) ends it. */
#define LIST(type)                                                                                           \
    struct {                                                                                                 \
        type *items;                                                                                         \
        size_t count, capacity;                                                                              \
    }

void *list_with_room(void *items, size_t count, size_t *capacity, size_t item_size);

#define LIST_ADD(list, item)                                                                                 \
    ((list).items = list_with_room((list).items, (list).count, &(list).capacity, sizeof *(list).items),      \
     (list).items[(list).count++] = (item))

#endif
