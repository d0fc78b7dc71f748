// A crowd moves alike on any number of threads. Under ThreadSanitizer this shows races too.
#include "tests/hardening/yard.hpp"

extern "C" {
#include "demo/run/pool.h"
}

#include <cstdlib>
#include <thread>
#include <vector>

namespace threads {

// With 0 threads, the work goes backwards in small ranges, and all to a thread other than the stepping one.
struct Lender : btOverlapFilterCallback {
    explicit Lender(unsigned thread_count) : pool(thread_count ? pool_create(thread_count) : nullptr) {
        def.parallel_user = def.allocator.user = this;
        def.allocator.allocate = [](void *user, size_t size) {
            static_cast<Lender *>(user)->note_callback();
            return std::malloc(size);
        };
        def.allocator.release = [](void *, void *memory, size_t) { std::free(memory); };
        if (thread_count != 1) def.parallel_for = lend;
    }
    ~Lender() override { pool_destroy(pool); }

    static void lend(void *user, size_t count, void (*work)(void *, size_t, size_t), void *job) {
        Lender &lender = *static_cast<Lender *>(user);
        lender.jobs++;
        if (lender.pool) return pool_parallel_for(lender.pool, count, work, job);
        std::thread([=] {
            for (size_t end = count; end > 0; end -= std::min<size_t>(end, 5))
                work(job, end - std::min<size_t>(end, 5), end);
        }).join();
    }

    void note_callback() const { stray_callbacks += std::this_thread::get_id() != stepping_thread; }

    bool needBroadphaseCollision(btBroadphaseProxy *a, btBroadphaseProxy *b) const override {
        note_callback();
        if (watched.id) feet_of(watched); // a race, if it were moving
        return (a->m_collisionFilterGroup & b->m_collisionFilterMask) &&
               (b->m_collisionFilterGroup & a->m_collisionFilterMask);
    }

    amble_world_def def = amble_default_world_def();
    Pool *pool;
    actor watched = {};
    const std::thread::id stepping_thread = std::this_thread::get_id();
    int jobs = 0;
    mutable int stray_callbacks = 0;
};

// Half are in the yard, and half outside, where only scenery is near. Some are pushed or moved by the host.
inline std::vector<double> trace_crowd(amble_mode mode, unsigned thread_count, bool filtered) {
    Lender lender(thread_count);
    Yard yard(&lender.def);
    yard.bullet->setForceUpdateAllAabbs(false);
    if (filtered) yard.bullet->getPairCache()->setOverlapFilterCallback(&lender);
    yard.add(yard.box(bt(60, 60, 1)), bt(50, 0, -0.5));
    for (int i = 0; i < 8; i++) yard.add(yard.box(bt(1, 20, 0.3)), bt(38 + 3 * i, 0, 0.1 * i));
    std::vector<actor> crowd(98);
    for (size_t i = 0; i < crowd.size(); i++) {
        const amble_vec3 spot = Yard::spawn_point(i / 2);
        crowd[i] = spawn(yard.world, mode, i % 2 ? spot : xyz(50 + 2 * spot.x, 2 * spot.y, spot.z), nullptr);
    }

    lender.watched = crowd.back();

    std::vector<double> trace;
    while (yard.ticks < 240) {
        for (const actor &who : crowd) yard.wander(who);
        btRigidBody &handled = *body_of(crowd[size_t(yard.ticks) % crowd.size()]);
        if (yard.ticks % 3 == 0) handled.getWorldTransform().getOrigin() += bt(0, 0, 0.5);
        if (yard.ticks % 3 == 1) handled.applyCentralImpulse(bt(100, 0, 0));
        yard.advance();
        for (const actor &who : crowd) {
            const amble_vec3 feet = feet_of(who);
            trace.insert(trace.end(),
                         {feet.x, feet.y, feet.z, body_of(who)->getWorldTransform().getOrigin().x()});
        }
        AMBLE_SIZED(amble_event, event);
        while (amble_world_next_event(yard.world, &event).code == AMBLE_OK)
            trace.insert(trace.end(), {double(event.type), double(event.character), event.value});
    }
    if (thread_count != 1) CHECK(lender.jobs >= yard.ticks);
    CHECK_EQUAL(lender.stray_callbacks, 0);
    lender.watched = {};
    return trace;
}

inline void threads_change_no_bit(amble_mode mode) {
    const std::vector<double> alone = trace_crowd(mode, 1, false);
    SWEEP(thread_count, 0, 2, 5) {
        set_case("%g threads", thread_count);
        CHECK(trace_crowd(mode, unsigned(thread_count), false) == alone);
    }
    set_case("with an overlap filter");
    CHECK(trace_crowd(mode, 2, true) == alone);
}

const test_case tests[] = {IN_BOTH_MODES(threads_change_no_bit), END_OF_TESTS};

} // namespace threads
