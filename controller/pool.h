/* Blocks for what characters need more or less of from tick to tick. One character's block serves another
 * next, so a crowd's need settles at its mean, and the host's allocator is soon not called at all. */
#ifndef AMBLE_POOL_H
#define AMBLE_POOL_H

#include "controller/memory.h"

enum { AMB_SIZE_CLASSES = 32, AMB_CACHE_LINE = 64 };

typedef struct amb_block {
    void *memory;
    size_t size;
} amb_block;

typedef struct amb_pool {
    amb_memory *memory;
    void *free[AMB_SIZE_CLASSES]; /* each a list, linked through the blocks' first bytes */
    struct amb_slab *slabs;
    char *unused; /* of the last slab */
    size_t unused_size, total_size;
} amb_pool;

/* At least `size` bytes, or null memory. */
amb_block amb_pool_take(amb_pool *pool, size_t size);

/* Whether a block holds `size` bytes, and wastes too little to be worth changing. */
bool amb_pool_suits(amb_block block, size_t size);

void amb_pool_return(amb_pool *pool, amb_block block);
void amb_pool_free(amb_pool *pool);

#endif
