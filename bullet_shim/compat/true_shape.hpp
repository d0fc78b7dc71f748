// The ghost's own shape, where the host has asked for that in place of the fitted capsule.
#ifndef AMBLE_COMPAT_TRUE_SHAPE_HPP
#define AMBLE_COMPAT_TRUE_SHAPE_HPP

#include "bullet_shim/lent_shape.hpp"

namespace amble::detail {

inline bool is_upright_capsule(const btConvexShape &shape, const btMatrix3x3 &basis, const btVector3 &up) {
    if (shape.getShapeType() != CAPSULE_SHAPE_PROXYTYPE)
        return shape.getShapeType() == SPHERE_SHAPE_PROXYTYPE;
    const btVector3 axis = basis.getColumn(static_cast<const btCapsuleShape &>(shape).getUpAxis());
    return axis.cross(up).length() <= btScalar(AMB_POSE_ROUNDING);
}

// For the same reason as the capsule. What the margin cannot give comes off the core.
inline amb_lent_shape thinned(amb_lent_shape lent, double by) {
    lent.convex.margin = greater(lent.convex.margin - by, 0);
    lent.half = sub(lent.half, splat(by));
    lent.radius -= by;
    return lent;
}

inline bool is_same(const amb_lent_shape &a, const amb_lent_shape &b) {
    return a.convex.shape == b.convex.shape && a.convex.support == b.convex.support &&
           same_pose(&a.convex.pose, &b.convex.pose) && a.convex.margin == b.convex.margin &&
           same(a.half, b.half) && a.radius == b.radius;
}

} // namespace amble::detail

#endif
