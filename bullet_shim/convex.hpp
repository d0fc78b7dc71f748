// Bullet's convex shapes as support functions. They refer to the host's shapes, and may run the host's code,
// so they are for the stepping thread alone, and are kept only for a shape that is lent.
#ifndef AMBLE_SHIM_CONVEX_HPP
#define AMBLE_SHIM_CONVEX_HPP

#include "bullet_shim/support.hpp"

namespace amble {

struct Rounded {
    btVector3 core; // half extents
    double margin;
};

// Bullet takes the margin out of the extents, which leaves a thin shape a negative core. That gets a thinner
// margin here, so that its surface stays where it was asked for.
template <class Shape> Rounded rounded(const Shape &shape) {
    const btVector3 &core = shape.getHalfExtentsWithoutMargin();
    const btScalar lack = btMin(btMax(-core[core.minAxis()], btScalar(0)), shape.getMargin());
    return {(core + btVector3(lack, lack, lack)).absolute(), shape.getMargin() - lack};
}

// The shape must be convex.
amb_convex convex_from(const btCollisionShape &shape, const amb_pose &pose);

} // namespace amble

#endif
