#include "controller/pool.h"

#include "controller/invariant.h"

/* AddressSanitizer is told which blocks are free, or it would not see a use of one. */
#if defined(__has_feature)
#if __has_feature(address_sanitizer)
#define AMB_SANITIZED
#endif
#endif
#if defined(AMB_SANITIZED) || defined(__SANITIZE_ADDRESS__)
#include <sanitizer/asan_interface.h>
#else
#define ASAN_POISON_MEMORY_REGION(memory, size) ((void)(size))
#define ASAN_UNPOISON_MEMORY_REGION(memory, size) ((void)(size))
#endif

typedef struct amb_slab {
    struct amb_slab *next;
    size_t size;
} amb_slab;

/* If that takes a new slab, it has `spare` bytes more. */
static void *cut_block(amb_slabs *slabs, size_t size, size_t spare) {
    const size_t header = sizeof(amb_slab) + AMB_CACHE_LINE;
    if (slabs->unused_size < size) {
        amb_slab *slab = amb_allocate(slabs->memory, header + size + spare);
        if (!slab) return NULL;
        *slab = (amb_slab){slabs->last, header + size + spare};
        slabs->last = slab;
        /* Every block then starts a cache line. */
        slabs->unused = (char *)slab + header - ((size_t)slab + header) % AMB_CACHE_LINE;
        slabs->unused_size = size + spare;
        slabs->total_size += size + spare;
        ASAN_POISON_MEMORY_REGION(slabs->unused, slabs->unused_size);
    }
    ASAN_UNPOISON_MEMORY_REGION(slabs->unused, size);
    slabs->unused += size;
    slabs->unused_size -= size;
    return slabs->unused - size;
}

void amb_slabs_free(amb_slabs *slabs) {
    while (slabs->last) {
        amb_slab *slab = slabs->last;
        slabs->last = slab->next;
        ASAN_UNPOISON_MEMORY_REGION(slab, slab->size);
        amb_release(slabs->memory, slab, slab->size);
    }
}

static void *pop_block(void **list, size_t size) {
    void *block = *list;
    ASAN_UNPOISON_MEMORY_REGION(block, size);
    memcpy(list, block, sizeof block);
    return block;
}

static void push_block(void **list, void *block, size_t size) {
    memcpy(block, list, sizeof block);
    *list = block;
    ASAN_POISON_MEMORY_REGION(block, size);
}

/* An odd number of cache lines, or the same field of every block would compete for a few of the cache's sets.
 */
static size_t in_whole_lines(size_t size) {
    return ((size + AMB_CACHE_LINE - 1) / AMB_CACHE_LINE | 1U) * AMB_CACHE_LINE;
}

void *amb_bin_take(amb_bin *bin, size_t size) {
    const size_t growth_divisor = 16;
    const size_t whole = in_whole_lines(size), spare = bin->slabs.total_size / whole / growth_divisor * whole;
    AMB_ASSERT(bin->slabs.total_size % whole == 0);
    char *block = bin->free ? pop_block(&bin->free, whole) : cut_block(&bin->slabs, whole, spare);
    if (block) ASAN_POISON_MEMORY_REGION(block + size, whole - size);
    return block;
}

void amb_bin_return(amb_bin *bin, void *block, size_t size) {
    if (block) push_block(&bin->free, block, in_whole_lines(size));
}

/* Sizes go from 256 bytes to 56 KiB, four to each doubling. Larger blocks come straight from the allocator.
 */
static size_t size_of_class(int size_class) { return (size_t)(4 + size_class % 4) * 64 << size_class / 4; }

static int class_for(size_t size) {
    int size_class = 0;
    while (size_class < AMB_SIZE_CLASSES && size_of_class(size_class) < size) size_class++;
    return size_class;
}

amb_block amb_pool_take(amb_pool *pool, size_t size) {
    const int larger_classes_tried = 4;
    const size_t spare_divisor = 2, growth_divisor = 6;
    int least = class_for(size);
    if (least == AMB_SIZE_CLASSES) {
        size += size / spare_divisor;
        return (amb_block){amb_allocate(pool->slabs.memory, size), size};
    }
    for (int size_class = least; size_class <= least + larger_classes_tried && size_class < AMB_SIZE_CLASSES;
         size_class++) {
        size = size_of_class(size_class);
        if (pool->free[size_class]) return (amb_block){pop_block(&pool->free[size_class], size), size};
    }
    size = size_of_class(least);
    return (amb_block){cut_block(&pool->slabs, size, pool->slabs.total_size / growth_divisor), size};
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
        amb_release(pool->slabs.memory, block.memory, block.size);
        return;
    }
    push_block(&pool->free[size_class], block.memory, block.size);
}
