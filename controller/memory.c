#include "controller/world.h"

#include <stdlib.h>

enum { least_capacity = 2 };

void *amb_allocate_from(const amble_allocator *allocator, size_t size) {
    return allocator->allocate ? allocator->allocate(allocator->user, size) : malloc(size);
}

void amb_release_to(const amble_allocator *allocator, void *memory, size_t size) {
    if (allocator->release)
        allocator->release(allocator->user, memory, size);
    else
        free(memory);
}

void *amb_allocate(amble_world *world, size_t size) {
    void *memory = amb_allocate_from(&world->def.allocator, size);
    if (memory) world->stats.bytes += size;
    return memory;
}

void amb_release(amble_world *world, void *memory, size_t size) {
    if (!memory) return;
    world->stats.bytes -= size;
    amb_release_to(&world->def.allocator, memory, size);
}

bool amb_reserve(amble_world *world, void **items, size_t *capacity, size_t count, size_t item_size) {
    if (count <= *capacity) return true;
    if (count > SIZE_MAX / 2 / item_size) return false;
    size_t wanted = *capacity + *capacity / 2 + least_capacity;
    if (wanted < count) wanted = count;
    void *grown = amb_allocate(world, wanted * item_size), *old;
    if (!grown) return false;
    /* The caller's pointer is of another type, so it is copied as bytes. */
    memcpy(&old, items, sizeof old);
    if (old) memcpy(grown, old, *capacity * item_size);
    amb_release(world, old, *capacity * item_size);
    memcpy(items, &grown, sizeof grown);
    *capacity = wanted;
    return true;
}
