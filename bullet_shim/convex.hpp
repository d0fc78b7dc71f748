// Bullet's convex shapes as support functions. They refer to the host's shapes, and may run the host's code,
// so they are for the stepping thread alone, and are kept only for a shape that is lent.
#ifndef AMBLE_SHIM_CONVEX_HPP
#define AMBLE_SHIM_CONVEX_HPP

#include "bullet_shim/support.hpp"

namespace amble {

// The shape must be convex.
amb_convex convex_from(const btCollisionShape &shape, const amb_pose &pose);

} // namespace amble

#endif
