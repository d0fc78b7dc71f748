/* The host's parallel-for must not show in the results. */
#define _POSIX_C_SOURCE 200809L

#include "tests/api/playground.h"

#include <pthread.h>

typedef void work_function(void *job, size_t begin, size_t end);

static void backward_one_by_one(void *user, size_t count, work_function *work, void *job) {
    ++*(int *)user;
    for (size_t i = count; i-- > 0;) work(job, i, i + 1);
}

typedef struct share {
    work_function *work;
    void *job;
    size_t begin, end;
} share;

static void *run_share(void *argument) {
    const share *mine = argument;
    mine->work(mine->job, mine->begin, mine->end);
    return NULL;
}

static void on_three_threads(void *user, size_t count, work_function *work, void *job) {
    enum { threads = 3 };
    ++*(int *)user;
    pthread_t handles[threads];
    share shares[threads];
    size_t started = 0;
    for (; started < threads; started++) {
        shares[started] = (share){work, job, count * started / threads, count * (started + 1) / threads};
        if (!CHECK_EQUAL(pthread_create(&handles[started], NULL, run_share, &shares[started]), 0)) break;
    }
    for (size_t i = 0; i < started; i++) pthread_join(handles[i], NULL);
}

static bool only_on_this_thread(void *user, amble_character_id character, amble_object object) {
    (void)character;
    (void)object;
    return CHECK(pthread_equal(pthread_self(), *(const pthread_t *)user));
}

static void check_same_events(amble_world *world, amble_world *reference) {
    AMBLE_SIZED(amble_event, event);
    AMBLE_SIZED(amble_event, expected);
    while (amble_world_next_event(reference, &expected).code == AMBLE_OK) {
        CHECK_OK(amble_world_next_event(world, &event));
        CHECK(event.type == expected.type && event.character == expected.character &&
              event.value == expected.value);
    }
    CHECK_EQUAL(stats_of(world).events_queued, 0);
}

static void any_parallel_for_gives_the_same_bits(amble_mode mode) {
    enum { ticks = 150 };
    SWEEP(threaded, 0, 1) {
        set_case("threaded %g", threaded);
        int calls = 0;
        amble_world_def def = amble_default_world_def();
        def.parallel_for = threaded != 0 ? on_three_threads : backward_one_by_one;
        def.parallel_user = &calls;
        playground serial = open_playground(mode, NULL), parallel = open_playground(mode, &def);
        pthread_t stepping_thread = pthread_self();
        for (int tick = 0; tick < ticks; tick++) {
            if (tick == ticks - 20) {
                CHECK_OK(amble_world_set_filter(serial.f.world, only_on_this_thread, &stepping_thread));
                CHECK_OK(amble_world_set_filter(parallel.f.world, only_on_this_thread, &stepping_thread));
            }
            play(&serial);
            play(&parallel);
            check_same_events(parallel.f.world, serial.f.world);
        }
        for (int i = 0; i < CROWD_SIZE; i++) {
            amble_state state = state_of(parallel.crowd[i]), expected = state_of(serial.crowd[i]);
            CHECK_VEC(state.position, expected.position, 0);
            CHECK_VEC(state.velocity, expected.velocity, 0);
        }
        CHECK(calls >= ticks);
        close_fixture(&serial.f);
        close_fixture(&parallel.f);
    }
}

const test_case crowd_tests[] = {
    IN_BOTH_MODES(any_parallel_for_gives_the_same_bits),
    END_OF_TESTS,
};
