#include "bullet_shim/multibody_joints.hpp"

#include <BulletDynamics/Featherstone/btMultiBodyConstraint.h>
#include <BulletDynamics/Featherstone/btMultiBodyDynamicsWorld.h>

#include <array>
#include <climits>
#include <cstring>

namespace amble {
namespace {

// btDynamicsWorld declares more virtual functions than this. btMultiBodyDynamicsWorld overrides several.
using VirtualFunctions = std::array<const void *, 32>;

VirtualFunctions virtual_functions_of(const btDynamicsWorld &world) {
    const void *table = nullptr;
    VirtualFunctions functions;
    memcpy(static_cast<void *>(&table), static_cast<const void *>(&world), sizeof table);
    memcpy(static_cast<void *>(functions.data()), table, sizeof functions);
    return functions;
}

// A multibody world and its solver report the types of their base classes, and Bullet is often built without
// run-time types. So it is told by having one of that class's own virtual functions, as a subclass does too.
bool is_multibody_world(const btDynamicsWorld &world) {
    const VirtualFunctions own = virtual_functions_of(world),
                           base = virtual_functions_of(
                               btDiscreteDynamicsWorld(nullptr, nullptr, nullptr, nullptr)),
                           multibody = virtual_functions_of(
                               btMultiBodyDynamicsWorld(nullptr, nullptr, nullptr, nullptr));
    for (size_t i = 0; i < own.size(); i++)
        if (own[i] == multibody[i] && own[i] != base[i]) return true;
    return false;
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
