#include "tests/demo/support.h"

#include <time.h>

enum { ITEMS = 200 };

static void visit(void *visits, size_t begin, size_t end) {
    for (size_t i = begin; i < end; i++) ((int *)visits)[i]++;
}

static void a_pool_visits_each_item_once(void) {
    SWEEP(threads, 1, 2, 5) {
        Pool *pool = pool_create((unsigned)threads);
        int visits[ITEMS] = {0};
        for (size_t count = 0; count <= ITEMS; count++) {
            if (count % 50 == 0) nanosleep(&(struct timespec){0, 5000000}, NULL); /* so that workers sleep */
            pool_parallel_for(pool, count, visit, visits);
        }
        for (int i = 0; i < ITEMS; i++) CHECK_EQUAL(visits[i], ITEMS - i);
        pool_destroy(pool);
    }
}

const test_case pool_tests[] = {ONCE(a_pool_visits_each_item_once), END_OF_TESTS};
