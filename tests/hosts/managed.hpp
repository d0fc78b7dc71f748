// A host with the habits of Minie and Libbulletjme: filters call into a virtual machine that only one thread
// may enter.
#include "tests/hosts/player.hpp"

#include <thread>

namespace managed {

struct Machine {
    bool call(bool answer) {
        (std::this_thread::get_id() == thread ? calls : stray_calls)++;
        return answer;
    }

    std::thread::id thread;
    long calls = 0, stray_calls = 0;
};

class Glue : public DropIn {
  public:
    using DropIn::DropIn;

    const btVector3 &walk_offset() const { return m_walkDirection; }
    bool uses_ghost_sweep() const { return m_useGhostObjectSweepTest; }

    Machine *machine = nullptr;
    const btCollisionObject *curtain = nullptr;

  protected:
    bool needsCollision(const btCollisionObject *a, const btCollisionObject *b) override {
        return machine->call(b != curtain) && DropIn::needsCollision(a, b);
    }
};

inline void on_two_threads(void *, size_t count, void (*work)(void *, size_t, size_t), void *job) {
    std::thread other(work, job, 0, count / 2);
    work(job, count / 2, count);
    other.join();
}

// The space is built on one thread, stepped on a second, and collected on the first.
inline void filters_run_on_the_stepping_thread() {
    Machine machine;
    GhostHost space;
    space.add_floor();
    const btCollisionObject *curtain = space.add_wall(1), *hologram = space.add_wall(2);
    space.add(space.make<btCylinderShape>(bt(1, 90, 1)), bt(4, 0, 1)); // for Bullet's own queries
    Glue *glue = space.add_player<Glue>(bt(0, -3, HEIGHT / 2));
    glue->machine = &machine;
    glue->curtain = curtain;
    glue->setUseGhostSweepTest(false);
    space.walk(glue, 3);

    amble_world_def def = amble_default_world_def();
    def.parallel_for = on_two_threads;
    amble_world *crowd = nullptr;
    CHECK_OK(amble::adopt(space.bullet, &crowd, &def));
    actor walkers[64];
    for (int i = 0; i < 64; i++)
        walk(walkers[i] = spawn(crowd, AMBLE_KINEMATIC, xyz(1.5, i, 0), nullptr), 3, 0);
    filter_pairs(space, [&](const btCollisionObject &a, const btCollisionObject &b) {
        return machine.call(&a != hologram && &b != hologram);
    });

    std::thread([&] {
        machine.thread = std::this_thread::get_id();
        space.run(1.1);
    }).join();
    CHECK(machine.calls > 0);
    CHECK_EQUAL(machine.stray_calls, 0);
    CHECK_NEAR(where(glue).x, 3 - RADIUS, 0.01);
    for (actor who : walkers) CHECK_NEAR(feet_of(who).x, 3 - RADIUS, 0.01);
    CHECK(!glue->uses_ghost_sweep() && glue->walk_offset().x() > 0);
    CHECK_OK(amble_world_destroy(crowd));
}

const test_case tests[] = {ONCE(filters_run_on_the_stepping_thread), END_OF_TESTS};

} // namespace managed
