// A sim's life and its steps.
#include "bullet_shim/sim/sim.hpp"

#include <cmath>
#include <cstdlib>

using namespace amble_sim_detail;

namespace {

constexpr size_t BLOCK_HEADER = 16; // holds the size, and keeps the allocator's alignment
constexpr double STANDARD_GRAVITY = 9.81;
constexpr double MIN_TICK_SECONDS = 1e-6; // Bullet skips a step that is near its epsilon
constexpr double MAX_STEP_SECONDS = 1e6;
constexpr double TICK_ROUNDING = 1e-9; // of a tick: a frame of exactly n ticks must not run n - 1
constexpr int FEWEST_CHANGES_TO_REBUILD = 64;
constexpr int LEAVES_JOINED_BOTTOM_UP = 4;

void *allocate_for_characters(void *user, size_t size) {
    auto *sim = static_cast<amble_sim *>(user);
    const amble_allocator &host = sim->heap.allocator;
    void *memory = host.allocate(host.user, size);
    if (memory) sim->character_blocks++;
    return memory;
}

void release_for_characters(void *user, void *memory, size_t size) {
    auto *sim = static_cast<amble_sim *>(user);
    if (!memory) return;
    sim->heap.allocator.release(sim->heap.allocator.user, memory, size);
    if (--sim->character_blocks == 0) sim->characters = nullptr;
}

// Removing an object searches every pair, so emptying a full world would take quadratic time.
void drop_all_pairs(amble_sim *sim) {
    struct DropAll : btOverlapCallback {
        bool processOverlap(btBroadphasePair & /*pair*/) override { return true; }
    } drop_all;
    sim->broadphase.getOverlappingPairCache()->processAllOverlappingPairs(&drop_all, &sim->dispatcher);
}

// Bullet grows its tree of resting objects one at a time, which leaves it about twice as costly to search as
// one built whole. So it is rebuilt whenever its size has changed much.
void tidy_resting_tree(amble_sim *sim) {
    btDbvt &tree = sim->broadphase.m_sets[btDbvtBroadphase::FIXED_SET];
    const int change = std::abs(tree.m_leaves - sim->resting_at_rebuild);
    if (change < FEWEST_CHANGES_TO_REBUILD || change <= sim->resting_at_rebuild / 4) return;
    tree.optimizeTopDown(LEAVES_JOINED_BOTTOM_UP);
    sim->broadphase.m_fixedleft = 0; // or Bullet would go on to reinsert every leaf
    sim->resting_at_rebuild = tree.m_leaves;
}

void run(amble_sim *sim, uint32_t ticks, double tick_seconds) {
    const Busy busy(sim);
    move_kinematic_bodies(sim, ticks * tick_seconds);
    sim->world.run_ticks(static_cast<int>(ticks), btScalar(tick_seconds));
    tidy_resting_tree(sim);
}

} // namespace

namespace amble_sim_detail {

void *Heap::allocate(size_t size) const {
    size += BLOCK_HEADER;
    auto *block = static_cast<char *>(allocator.allocate(allocator.user, size));
    if (!block) return nullptr;
    memcpy(block, &size, sizeof size);
    return block + BLOCK_HEADER;
}

void Heap::release(void *memory) const {
    if (!memory) return;
    char *block = static_cast<char *>(memory) - BLOCK_HEADER;
    size_t size = 0;
    memcpy(&size, block, sizeof size);
    allocator.release(allocator.user, block, size);
}

Busy::Busy(amble_sim *sim) : sim(sim) { sim->busy = true; }
Busy::~Busy() { sim->busy = false; }

World::World(amble_sim *sim)
    : btDiscreteDynamicsWorld(&sim->dispatcher, &sim->broadphase, &sim->solver, &sim->configuration),
      sim(sim) {
    setForceUpdateAllAabbs(false);
}

void World::addCollisionObject(btCollisionObject *object, int group, int mask) {
    btDiscreteDynamicsWorld::addCollisionObject(object, group, mask);
    sim->bodies.insert({amble::object_id(object)}, nullptr);
}

void World::removeCollisionObject(btCollisionObject *object) {
    sim->bodies.remove({amble::object_id(object)});
    btDiscreteDynamicsWorld::removeCollisionObject(object);
}

void World::removeRigidBody(btRigidBody *body) {
    end_joints_of(sim, body);
    sim->bodies.remove({amble::object_id(body)});
    btDiscreteDynamicsWorld::removeRigidBody(body);
}

void World::run_ticks(int count, btScalar tick_seconds) {
    // Bullet divides the time in hand by the tick and rounds down. Half a tick to spare makes that exact.
    m_localTime = tick_seconds / 2;
    stepSimulation(btScalar(count) * tick_seconds, count, tick_seconds);
}

} // namespace amble_sim_detail

amble_result amble_sim_create(const amble_world_def *def, amble_sim **sim) {
    AMB_REQUIRE_SET(sim);
    if (def) AMB_REQUIRE_SIZED(amble_world_def, def);
    amble_world_def world_def = with_defaults(def, amble_default_world_def());
    amble_allocator host = world_def.allocator;
    AMB_REQUIRE(!host.allocate == !host.release, "allocator needs both functions, or neither");
    if (!host.allocate) {
        host.allocate = [](void *, size_t size) { return std::malloc(size); };
        host.release = [](void *, void *memory, size_t) { std::free(memory); };
    }

    const Heap heap(host);
    auto *made = heap.make<amble_sim>(heap);
    if (!made) return amb_no_memory();
    world_def.allocator = {allocate_for_characters, release_for_characters, made};
    const amble_result adopted = amble::adopt(&made->world, &made->characters, &world_def);
    if (adopted.code != AMBLE_OK) {
        heap.destroy(made);
        return adopted;
    }
    made->units_per_metre = world_def.units_per_metre;
    made->world.setGravity({0, 0, btScalar(-STANDARD_GRAVITY * world_def.units_per_metre)});
    *sim = made;
    return amb_ok();
}

amble_result amble_sim_destroy(amble_sim *sim) {
    if (!sim) return amb_ok();
    AMB_TRY(check_idle(sim));
    if (has_foreign_joints(sim))
        return amb_fail(AMBLE_BUSY, "a joint that the sim did not make is in its world");
    end_joints_of(sim, nullptr);
    drop_all_pairs(sim);
    AMB_TRY(amble_world_destroy(sim->characters));
    for (int i = sim->bodies.size() - 1; i >= 0; i--) {
        if (Body *body = *sim->bodies.getAtIndex(i)) free_body(sim, body);
    }
    for (int i = 0; i < sim->shapes.size(); i++) free_shape(sim, *sim->shapes.getAtIndex(i));
    const Heap heap = sim->heap;
    heap.destroy(sim);
    return amb_ok();
}

amble_world *amble_sim_world(const amble_sim *sim) { return sim ? sim->characters : nullptr; }

void *amble_sim_bullet_world(amble_sim *sim) {
    return sim ? static_cast<btDynamicsWorld *>(&sim->world) : nullptr;
}

amble_result amble_sim_set_gravity(amble_sim *sim, amble_vec3 gravity) {
    AMB_TRY(check_idle(sim));
    AMB_REQUIRE_SANE_VEC(gravity);
    // Bullet passes the new gravity to waking bodies only.
    for (int i = 0; i < sim->bodies.size(); i++) {
        if (Body *body = *sim->bodies.getAtIndex(i)) body->activate();
    }
    sim->world.setGravity(amble::to_bullet(gravity));
    return amb_ok();
}

amble_result amble_sim_step(amble_sim *sim, double seconds, uint32_t substeps) {
    AMB_TRY(check_idle(sim));
    AMB_REQUIRE(within(substeps, 1, AMBLE_MAX_SUBSTEPS), "substeps must be from 1 to 10000");
    AMB_REQUIRE(within(seconds, MIN_TICK_SECONDS * substeps, MAX_STEP_SECONDS),
                "seconds must be from 1e-6 for each substep to 1e6");
    run(sim, substeps, seconds / substeps);
    return amb_ok();
}

amble_result amble_sim_advance(amble_sim *sim, double frame_seconds, double tick_seconds, uint32_t max_ticks,
                               double *blend) {
    AMB_TRY(check_idle(sim));
    AMB_REQUIRE(within(frame_seconds, 0, MAX_STEP_SECONDS), "frame_seconds must be from 0 to 1e6");
    AMB_REQUIRE(within(tick_seconds, MIN_TICK_SECONDS, MAX_STEP_SECONDS),
                "tick_seconds must be from 1e-6 to 1e6");
    AMB_REQUIRE(within(max_ticks, 1, AMBLE_MAX_SUBSTEPS), "max_ticks must be from 1 to 10000");
    const double in_hand = (sim->unspent_seconds + frame_seconds) / tick_seconds;
    const double due = std::floor(in_hand + TICK_ROUNDING);
    const double left = greater(in_hand - due, 0);
    sim->unspent_seconds = left * tick_seconds;
    if (due >= 1) {
        run(sim, static_cast<uint32_t>(lesser(due, max_ticks)), tick_seconds);
    } else {
        sim->world.clearForces();
    }
    if (blend) *blend = left;
    return amb_ok();
}
