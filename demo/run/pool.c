#include "demo/run/pool.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdlib.h>

enum {
    SHARES_PER_THREAD = 8,    /* so that a thread which wakes late, or gets slow work, holds nobody up */
    POLLS_BEFORE_SLEEP = 2000 /* about as long as the serial part of a large tick */
};

struct Pool {
    /* The job. It is written only while `unfinished` is 0, and read only by a thread that holds a share. */
    void (*work)(void *job, size_t begin, size_t end);
    void *job;
    size_t count, shares;

    atomic_size_t unclaimed, unfinished;
    atomic_bool taken[POOL_MAX_THREADS * SHARES_PER_THREAD];
    atomic_uint sleepers, started;
    atomic_bool stopping;
    pthread_mutex_t mutex;
    pthread_cond_t wake;
    unsigned worker_count;
    pthread_t workers[POOL_MAX_THREADS];
};

/* A thread takes the same shares of every job, as their data is in its cache. Once those are gone it helps
 * from the end of its neighbour's. The caller has claimed one, so one is free. */
static size_t take_share(Pool *pool, size_t thread) {
    const size_t threads = pool->worker_count + 1, shares = pool->shares;
    const size_t first = shares * thread / threads, own = shares * (thread + 1) / threads - first;
    for (size_t tried = 0;; tried = (tried + 1) % shares) {
        const size_t share = tried < own ? first + tried : (first + shares - 1 - (tried - own)) % shares;
        if (!atomic_load(&pool->taken[share]) && !atomic_exchange(&pool->taken[share], true)) return share;
    }
}

static void work_off_shares(Pool *pool, size_t thread) {
    size_t left = atomic_load(&pool->unclaimed);
    while (left > 0) {
        if (!atomic_compare_exchange_weak(&pool->unclaimed, &left, left - 1)) continue;
        const size_t share = take_share(pool, thread);
        pool->work(pool->job, pool->count * share / pool->shares, pool->count * (share + 1) / pool->shares);
        atomic_fetch_sub(&pool->unfinished, 1);
        left = atomic_load(&pool->unclaimed);
    }
}

static bool is_wanted(Pool *pool) {
    return atomic_load(&pool->unclaimed) > 0 || atomic_load(&pool->stopping);
}

/* Jobs come in bursts, so poll for a moment before paying for a sleep. */
static void wait_until_wanted(Pool *pool) {
    for (int poll = 0; poll < POLLS_BEFORE_SLEEP; poll++) {
        if (is_wanted(pool)) return;
        sched_yield();
    }
    pthread_mutex_lock(&pool->mutex);
    atomic_fetch_add(&pool->sleepers, 1);
    while (!is_wanted(pool)) pthread_cond_wait(&pool->wake, &pool->mutex);
    atomic_fetch_sub(&pool->sleepers, 1);
    pthread_mutex_unlock(&pool->mutex);
}

static void wake_sleepers(Pool *pool) {
    if (atomic_load(&pool->sleepers) == 0) return;
    pthread_mutex_lock(&pool->mutex); /* a counted sleeper holds this until it is really waiting */
    pthread_mutex_unlock(&pool->mutex);
    pthread_cond_broadcast(&pool->wake);
}

static void *run_worker(void *argument) {
    Pool *pool = argument;
    const size_t thread = 1 + atomic_fetch_add(&pool->started, 1);
    while (!atomic_load(&pool->stopping)) {
        work_off_shares(pool, thread);
        wait_until_wanted(pool);
    }
    return NULL;
}

void pool_parallel_for(void *user, size_t count, void (*work)(void *job, size_t begin, size_t end),
                       void *job) {
    Pool *pool = user;
    const size_t most_shares = (size_t)(pool->worker_count + 1) * SHARES_PER_THREAD;
    pool->work = work;
    pool->job = job;
    pool->count = count;
    pool->shares = count < most_shares ? count : most_shares;
    for (size_t share = 0; share < pool->shares; share++) atomic_store(&pool->taken[share], false);
    atomic_store(&pool->unfinished, pool->shares);
    atomic_store(&pool->unclaimed, pool->shares);
    if (count > 1) wake_sleepers(pool);
    work_off_shares(pool, 0);
    while (atomic_load(&pool->unfinished) > 0) sched_yield();
}

Pool *pool_create(unsigned threads) {
    Pool *pool = threads <= POOL_MAX_THREADS ? calloc(1, sizeof *pool) : NULL;
    if (!pool) return NULL;
    pthread_mutex_init(&pool->mutex, NULL);
    pthread_cond_init(&pool->wake, NULL);
    for (; pool->worker_count + 1 < threads; pool->worker_count++) {
        if (pthread_create(&pool->workers[pool->worker_count], NULL, run_worker, pool) != 0) {
            pool_destroy(pool);
            return NULL;
        }
    }
    return pool;
}

void pool_destroy(Pool *pool) {
    if (!pool) return;
    atomic_store(&pool->stopping, true);
    wake_sleepers(pool);
    for (unsigned i = 0; i < pool->worker_count; i++) pthread_join(pool->workers[i], NULL);
    pthread_cond_destroy(&pool->wake);
    pthread_mutex_destroy(&pool->mutex);
    free(pool);
}
