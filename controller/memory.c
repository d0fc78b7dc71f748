#include "controller/memory.h"

#include <stdlib.h>

enum { least_capacity = 2 };

void *amb_allocate(amb_memory *memory, size_t size) {
    const amble_allocator *allocator = &memory->allocator;
    void *block = allocator->allocate ? allocator->allocate(allocator->user, size) : malloc(size);
    if (block) memory->bytes += size;
    return block;
}

void amb_release(amb_memory *memory, void *block, size_t size) {
    if (!block) return;
    memory->bytes -= size;
    if (memory->allocator.release)
        memory->allocator.release(memory->allocator.user, block, size);
    else
        free(block);
}

bool amb_reserve(amb_memory *memory, void **items, size_t *capacity, size_t count, size_t item_size) {
    if (count <= *capacity) return true;
    if (count > SIZE_MAX / 2 / item_size) return false;
    size_t wanted = *capacity + *capacity / 2 + least_capacity;
    if (wanted < count) wanted = count;
    void *grown = amb_allocate(memory, wanted * item_size), *old;
    if (!grown) return false;
    /* The caller's pointer is of another type, so it is copied as bytes. */
    memcpy(&old, items, sizeof old);
    if (old) memcpy(grown, old, *capacity * item_size);
    amb_release(memory, old, *capacity * item_size);
    memcpy(items, &grown, sizeof grown);
    *capacity = wanted;
    return true;
}
