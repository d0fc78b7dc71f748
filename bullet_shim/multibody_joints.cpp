#include "bullet_shim/multibody_joints.hpp"

#include <BulletDynamics/ConstraintSolver/btConstraintSolver.h>
#include <BulletDynamics/Featherstone/btMultiBodyConstraint.h>
#include <BulletDynamics/Featherstone/btMultiBodyDynamicsWorld.h>

#include <climits>
#include <utility>

namespace amble {
namespace {

// Notes whether it was asked its type. It never solves.
struct ProbeSolver final : btConstraintSolver {
    btScalar solveGroup(btCollisionObject **, int, btPersistentManifold **, int, btTypedConstraint **, int,
                        const btContactSolverInfo &, btIDebugDraw *, btDispatcher *) override {
        return 0;
    }
    void reset() override {}
    btConstraintSolverType getSolverType() const override {
        was_asked = true;
        return BT_SEQUENTIAL_IMPULSE_SOLVER;
    }
    mutable bool was_asked = false;
};

// A multibody world and its solver report the types of their base classes, and Bullet is often built without
// run-time types. Nor do addresses tell, since a DLL has its own copy of a static Bullet. But it is the only
// world that asks a new solver for its type, so the world is handed one for a moment.
bool is_multibody_world(btDynamicsWorld &dynamics) {
    struct Heir : btDiscreteDynamicsWorld {
        static auto owns_solver() { return &Heir::m_ownsConstraintSolver; }
    };
    if (dynamics.getWorldType() == BT_SIMPLE_DYNAMICS_WORLD) return false;
    auto &world = static_cast<btDiscreteDynamicsWorld &>(dynamics);
    btConstraintSolver *solver = world.getConstraintSolver();
    const bool owns_solver = std::exchange(world.*Heir::owns_solver(), false); // or it would free that
    ProbeSolver probe;
    world.setConstraintSolver(&probe);
    world.setConstraintSolver(solver);
    world.*Heir::owns_solver() = owns_solver;
    return probe.was_asked;
}

} // namespace

MultiBodyJoints::MultiBodyJoints(btDynamicsWorld &dynamics)
    : world(is_multibody_world(dynamics) ? static_cast<btMultiBodyDynamicsWorld *>(&dynamics) : nullptr) {}

int MultiBodyJoints::count() const { return world ? world->getNumMultiBodyConstraints() : 0; }

// A joint does not name its rigid body, but does give that body's island. So the body is put for a moment in
// one that Bullet never uses.
bool MultiBodyJoints::hold(btCollisionObject &body) const {
    const int own_island = body.getIslandTag(), marker = INT_MIN;
    body.setIslandTag(marker);
    bool held = false;
    for (int i = 0; i < count() && !held; i++) {
        const btMultiBodyConstraint &joint = *world->getMultiBodyConstraint(i);
        held = joint.getIslandIdA() == marker || joint.getIslandIdB() == marker;
    }
    body.setIslandTag(own_island);
    return held;
}

} // namespace amble
