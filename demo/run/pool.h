/* A few threads, for the library's parallel-for. */
#ifndef DEMO_POOL_H
#define DEMO_POOL_H

#include "amble/world.h"

enum { POOL_MAX_THREADS = 256 };

typedef struct Pool Pool;

/* `threads` counts the caller's. Null if they cannot be started. */
Pool *pool_create(unsigned threads);
void pool_destroy(Pool *pool);

/* Its `user` is the pool. */
amble_parallel_for pool_parallel_for;

#endif
