/* Blocks that are cut side by side from slabs, and used again. */
#ifndef AMBLE_POOL_H
#define AMBLE_POOL_H

#include "controller/memory.h"

#ifdef __cplusplus
extern "C" {
#endif

enum { AMB_SIZE_CLASSES = 32 };

typedef struct amb_block {
    void *memory;
    size_t size;
} amb_block;

typedef struct amb_slabs {
    amb_memory *memory;
    struct amb_slab *last;
    char *unused; /* of the last */
    size_t unused_size, total_size;
} amb_slabs;

void amb_slabs_free(amb_slabs *slabs);

/* For things of one size. Kept apart from all else, they lie in few pages, so a pass over them seldom waits
 * for an address to be translated. Nor do they come between the host's objects. */
typedef struct amb_bin {
    amb_slabs slabs;
    void *free; /* a list, linked through the blocks' first bytes */
} amb_bin;

/* Null for want of memory. `size` is the same on every call. */
void *amb_bin_take(amb_bin *bin, size_t size);
void amb_bin_return(amb_bin *bin, void *block, size_t size);

/* For what characters need more or less of from tick to tick. One character's block serves another next, so a
 * crowd's need settles at its mean, and the host's allocator is soon not called at all. */
typedef struct amb_pool {
    amb_slabs slabs;
    void *free[AMB_SIZE_CLASSES]; /* each as a bin's */
} amb_pool;

/* At least `size` bytes, or null memory. */
amb_block amb_pool_take(amb_pool *pool, size_t size);

/* Whether a block holds `size` bytes, and wastes too little to be worth changing. */
bool amb_pool_suits(amb_block block, size_t size);

void amb_pool_return(amb_pool *pool, amb_block block);

#ifdef __cplusplus
}
#endif

#endif
