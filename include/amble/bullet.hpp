// Adds Amble to a Bullet world that the host owns.
#ifndef AMBLE_BULLET_HPP
#define AMBLE_BULLET_HPP

#include "amble/adopt.h"
#include "amble/amble.h"

#include <LinearMath/btVector3.h>

class btCollisionObject;
class btCollisionWorld;
class btDynamicsWorld;

namespace amble {

// Registers one action, which moves every character in each internal step. A null `def` gives the defaults.
inline amble_result adopt(btDynamicsWorld *host, amble_world **world, const amble_world_def *def = nullptr) {
    return amble_adopt_dynamics_world(host, sizeof(btScalar), BT_BULLET_VERSION, def, world);
}

// For a world without dynamics: characters are kinematic, and the host calls amble_world_step.
inline amble_result adopt_bare(btCollisionWorld *host, amble_world **world,
                               const amble_world_def *def = nullptr) {
    return amble_adopt_collision_world(host, sizeof(btScalar), BT_BULLET_VERSION, def, world);
}

// For any world, where the host cannot say what is deleted first. As adopt_bare, but characters push loose
// bodies, each needs a ghost as its `body`, and destroying touches neither that nor the Bullet world.
inline amble_result adopt_as_guest(btCollisionWorld *host, amble_world **world,
                                   const amble_world_def *def = nullptr) {
    return amble_adopt_world_as_guest(host, sizeof(btScalar), BT_BULLET_VERSION, def, world);
}

inline amble_object object_id(const btCollisionObject *object) { return reinterpret_cast<uintptr_t>(object); }

inline btCollisionObject *object_of(amble_object id) {
    return reinterpret_cast<btCollisionObject *>(static_cast<uintptr_t>(id)); // NOLINT(*-no-int-to-ptr)
}

inline amble_vec3 from_bullet(const btVector3 &v) { return {v.x(), v.y(), v.z()}; }

inline btVector3 to_bullet(const amble_vec3 &v) { return {btScalar(v.x), btScalar(v.y), btScalar(v.z)}; }

} // namespace amble

#endif
