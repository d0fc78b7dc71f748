#include "controller/pool.h"

typedef struct amb_slab {
    struct amb_slab *next;
    size_t size;
} amb_slab;

/* Sizes go from 256 bytes to 56 KiB, four to each doubling. Larger blocks come straight from the allocator.
 */
static size_t size_of_class(int size_class) { return (size_t)(4 + size_class % 4) * 64 << size_class / 4; }

static int class_for(size_t size) {
    int size_class = 0;
    while (size_class < AMB_SIZE_CLASSES && size_of_class(size_class) < size) size_class++;
    return size_class;
}

static bool add_slab(amb_pool *pool, size_t least) {
    const size_t header = sizeof(amb_slab) + AMB_CACHE_LINE, growth_divisor = 6;
    size_t size = least + pool->total_size / growth_divisor;
    amb_slab *slab = amb_allocate(pool->memory, header + size);
    if (!slab) return false;
    *slab = (amb_slab){pool->slabs, header + size};
    pool->slabs = slab;
    /* Every block then starts a cache line. */
    pool->unused = (char *)slab + header - ((size_t)slab + header) % AMB_CACHE_LINE;
    pool->unused_size = size;
    pool->total_size += size;
    return true;
}

amb_block amb_pool_take(amb_pool *pool, size_t size) {
    const int larger_classes_tried = 4;
    const size_t spare_divisor = 2;
    int least = class_for(size);
    if (least == AMB_SIZE_CLASSES) {
        size += size / spare_divisor;
        return (amb_block){amb_allocate(pool->memory, size), size};
    }
    for (int size_class = least; size_class <= least + larger_classes_tried && size_class < AMB_SIZE_CLASSES;
         size_class++) {
        void *memory = pool->free[size_class];
        if (!memory) continue;
        memcpy(&pool->free[size_class], memory, sizeof memory);
        return (amb_block){memory, size_of_class(size_class)};
    }
    size = size_of_class(least);
    if (pool->unused_size < size && !add_slab(pool, size)) return (amb_block){NULL, 0};
    pool->unused += size;
    pool->unused_size -= size;
    return (amb_block){pool->unused - size, size};
}

bool amb_pool_suits(amb_block block, size_t size) {
    /* Changing a pooled block is cheap, so that is kept well filled. */
    size_t least =
        block.size > size_of_class(AMB_SIZE_CLASSES - 1) ? block.size / 4 : block.size - block.size / 4;
    return size <= block.size && size >= least;
}

void amb_pool_return(amb_pool *pool, amb_block block) {
    if (!block.memory) return;
    int size_class = class_for(block.size);
    if (size_class == AMB_SIZE_CLASSES) {
        amb_release(pool->memory, block.memory, block.size);
        return;
    }
    memcpy(block.memory, &pool->free[size_class], sizeof block.memory);
    pool->free[size_class] = block.memory;
}

void amb_pool_free(amb_pool *pool) {
    while (pool->slabs) {
        amb_slab *slab = pool->slabs;
        pool->slabs = slab->next;
        amb_release(pool->memory, slab, slab->size);
    }
}
