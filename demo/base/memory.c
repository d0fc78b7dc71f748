#include "demo/base/memory.h"

#include "demo/base/fatal.h"

#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

struct ArenaBlock {
    struct ArenaBlock *older;
    max_align_t data[];
};

static void *or_exit(void *memory) {
    if (!memory) out_of_memory();
    return memory;
}

void *arena_array(Arena *arena, size_t count, size_t item_size) {
    const bool fits = count <= SIZE_MAX / 2 / item_size;
    struct ArenaBlock *block = or_exit(fits ? calloc(1, sizeof *block + count * item_size) : NULL);
    block->older = arena->newest;
    arena->newest = block;
    return block->data;
}

char *arena_format(Arena *arena, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
    va_end(arguments);
    char *text = ARENA_ARRAY(arena, char, size);
    va_start(arguments, format);
    vsnprintf(text, size, format, arguments);
    va_end(arguments);
    return text;
}

void arena_free(Arena *arena) {
    while (arena->newest) {
        struct ArenaBlock *block = arena->newest;
        arena->newest = block->older;
        free(block);
    }
}

void *list_with_room(void *items, size_t count, size_t *capacity, size_t item_size) {
    if (count < *capacity) return items;
    *capacity = 2 * count + 16;
    return or_exit(realloc(items, *capacity * item_size));
}
