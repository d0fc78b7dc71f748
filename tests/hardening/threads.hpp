// A crowd moves alike on any number of threads. Under ThreadSanitizer this shows races too.
#include "tests/hardening/yard.hpp"

extern "C" {
#include "demo/run/pool.h"
}

#include <vector>

namespace threads {

struct Lender {
    Pool *pool;
    int jobs;
};

inline std::vector<double> trace_crowd(amble_mode mode, unsigned thread_count) {
    Lender lender = {pool_create(thread_count), 0};
    amble_world_def def = amble_default_world_def();
    def.parallel_user = &lender;
    if (thread_count > 1)
        def.parallel_for = [](void *user, size_t count, void (*work)(void *, size_t, size_t), void *job) {
            static_cast<Lender *>(user)->jobs++;
            pool_parallel_for(static_cast<Lender *>(user)->pool, count, work, job);
        };
    Yard yard(&def);
    std::vector<actor> crowd(49);
    for (size_t i = 0; i < crowd.size(); i++)
        crowd[i] = spawn(yard.world, mode, Yard::spawn_point(i), nullptr);

    std::vector<double> trace;
    while (yard.ticks < 240) {
        for (const actor &who : crowd) yard.wander(who);
        yard.advance();
        for (const actor &who : crowd) {
            const amble_vec3 feet = feet_of(who);
            trace.insert(trace.end(), {feet.x, feet.y, feet.z});
        }
        AMBLE_SIZED(amble_event, event);
        while (amble_world_next_event(yard.world, &event).code == AMBLE_OK)
            trace.insert(trace.end(), {double(event.type), double(event.character), event.value});
    }
    if (thread_count > 1) CHECK(lender.jobs >= yard.ticks / 2);
    pool_destroy(lender.pool);
    return trace;
}

inline void threads_change_no_bit(amble_mode mode) {
    const std::vector<double> alone = trace_crowd(mode, 1);
    CHECK(trace_crowd(mode, 2) == alone);
    CHECK(trace_crowd(mode, 5) == alone);
}

const test_case tests[] = {IN_BOTH_MODES(threads_change_no_bit), END_OF_TESTS};

} // namespace threads
