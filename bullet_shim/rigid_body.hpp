// A character's body in a dynamics world: one btRigidBody, dynamic or kinematic by its mass and flags.
#ifndef AMBLE_SHIM_RIGID_BODY_HPP
#define AMBLE_SHIM_RIGID_BODY_HPP

#include "bullet_shim/body.hpp"

#include <BulletDynamics/Dynamics/btDynamicsWorld.h>

namespace amble {

// Wraps the host's own body, or, if that is null, makes one.
Body *make_rigid_body(Host &host, btRigidBody *own);

} // namespace amble

#endif
