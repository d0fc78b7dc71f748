// The capsule that amble::KinematicCharacterController gives a shape.
#ifndef AMBLE_COMPAT_CAPSULE_FIT_HPP
#define AMBLE_COMPAT_CAPSULE_FIT_HPP

#include <BulletCollision/CollisionShapes/btConvexShape.h>

namespace amble::detail {

// Amble keeps 2 mm clear of surfaces. A capsule this much thinner than its ghost lets that dip into them, as
// it must for Bullet to report contact points with meshes, and at a negative distance.
constexpr double thinning_metres = 0.003;

struct CapsuleFit {
    double radius, height;
    double middle; // of the capsule, along up from the shape's origin
};

// The upright capsule in the shape's own bounding box. Turning about up, or leaning, does not change it.
inline CapsuleFit fit_capsule(const btConvexShape &shape, const btMatrix3x3 &basis, const btVector3 &up) {
    const btVector3 local_up = up * basis;
    const int axis = local_up.closestAxis();
    btVector3 low(0, 0, 0), high(0, 0, 0);
    for (int i = 0; i < 3; i++) {
        btVector3 direction(0, 0, 0);
        direction[i] = 1;
        high[i] = shape.localGetSupportingVertex(direction)[i];
        low[i] = shape.localGetSupportingVertex(-direction)[i];
    }
    const btVector3 size = high - low;
    const double middle = (double(low[axis]) + high[axis]) / 2;
    return {size[size.minAxis()] / 2.0, size[axis], local_up[axis] < 0 ? -middle : middle};
}

} // namespace amble::detail

#endif
