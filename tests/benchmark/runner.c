#include "tests/benchmark/runner.h"

#include "demo/run/pool.h"
#include "tests/benchmark/support.h"

#include <math.h>
#include <time.h>

static const float least_speed = 1, most_speed = 8, least_leg_seconds = 0.5F, most_leg_seconds = 2;
static const float jump_chance = 0.25F;

typedef struct Order {
    size_t walker;
    float x, y;
    bool jump;
} Order;

typedef struct Walker {
    Point feet;
    int ticks_to_next_order;
} Walker;

struct Runner {
    Entrant entrant;
    Level level;
    Pool *pool;
    void *crowd;
    clockid_t clock;
    uint64_t random;
    Walker *walkers;
    Order *orders;
    Figures figures;
};

static void *counted_allocate(void *user, size_t size) {
    Figures *figures = user;
    figures->allocations++;
    figures->bytes += size;
    return malloc(size);
}

static void counted_release(void *user, void *memory, size_t size) {
    ((Figures *)user)->bytes -= size;
    free(memory);
}

Runner *runner_create(const Entrant *entrant, LevelMaker *make_level, size_t walkers, bool wall_clock) {
    if (entrant->tenfold) walkers *= 10;
    Runner *runner = must_have(malloc(sizeof *runner));
    *runner = (Runner){.entrant = *entrant,
                       .level = make_level(walkers),
                       .pool = entrant->two_threads ? must_have(pool_create(2)) : NULL,
                       .clock = wall_clock ? CLOCK_MONOTONIC : CLOCK_PROCESS_CPUTIME_ID,
                       .walkers = must_have(calloc(walkers, sizeof(Walker))),
                       .orders = must_have(calloc(walkers, sizeof(Order))),
                       .figures = {.walkers = walkers}};
    for (size_t i = 0; i < walkers; i++) runner->walkers[i].feet = runner->level.spawns[i];
    const CrowdOptions options = {.mode = entrant->mode,
                                  .shape = entrant->shape,
                                  .allocator = {counted_allocate, counted_release, &runner->figures},
                                  .parallel_for = runner->pool ? pool_parallel_for : NULL,
                                  .parallel_user = runner->pool};
    runner->crowd = entrant->controller->create(&runner->level, &options);
    return runner;
}

void runner_destroy(Runner *runner) {
    runner->entrant.controller->destroy(runner->crowd);
    pool_destroy(runner->pool);
    level_free(&runner->level);
    free(runner->walkers);
    free(runner->orders);
    free(runner);
}

/* Orders depend on nothing that a walker does, so every controller gets the same ones. */
static size_t draw_orders(Runner *runner) {
    size_t count = 0;
    uint64_t *random = &runner->random;
    for (size_t i = 0; i < runner->figures.walkers; i++) {
        if (runner->walkers[i].ticks_to_next_order-- > 0) continue;
        runner->walkers[i].ticks_to_next_order =
            (int)(random_between(random, least_leg_seconds, most_leg_seconds) * TICKS_PER_SECOND);
        const float angle = random_between(random, 0, FULL_TURN);
        const float speed = random_between(random, least_speed, most_speed);
        const bool jump = random_between(random, 0, 1) < jump_chance;
        runner->orders[count++] = (Order){i, speed * cosf(angle), speed * sinf(angle), jump};
    }
    return count;
}

static double read_clock(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

static void time_tick(Runner *runner, size_t order_count) {
    const Controller *controller = runner->entrant.controller;
    const uint64_t allocations_before = bullet_allocations();
    const double start = read_clock(runner->clock);
    for (const Order *order = runner->orders; order < runner->orders + order_count; order++)
        controller->steer(runner->crowd, order->walker, order->x, order->y, order->jump);
    controller->tick(runner->crowd);
    const double seconds = read_clock(runner->clock) - start;

    Figures *figures = &runner->figures;
    figures->ticks++;
    figures->seconds += seconds;
    figures->worst_tick_seconds = fmax(figures->worst_tick_seconds, seconds);
    figures->bullet_allocations += bullet_allocations() - allocations_before;
}

static void follow_walkers(Runner *runner) {
    Figures *figures = &runner->figures;
    figures->fallen = 0;
    for (size_t i = 0; i < figures->walkers; i++) {
        const Point from = runner->walkers[i].feet, to = runner->entrant.controller->feet(runner->crowd, i);
        runner->walkers[i].feet = to;
        if (to.z >= runner->level.bottom)
            figures->metres += hypotf(to.x - from.x, to.y - from.y);
        else
            figures->fallen++;
    }
}

void runner_run(Runner *runner, size_t ticks) {
    for (size_t tick = 0; tick < ticks; tick++)
        time_tick(runner, runner->entrant.resting ? 0 : draw_orders(runner));
    follow_walkers(runner);
}

Figures runner_take_figures(Runner *runner) {
    const Figures figures = runner->figures;
    runner->figures = (Figures){.walkers = figures.walkers, .bytes = figures.bytes};
    return figures;
}
