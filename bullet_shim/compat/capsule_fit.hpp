// The capsule that amble::KinematicCharacterController gives a shape.
#ifndef AMBLE_COMPAT_CAPSULE_FIT_HPP
#define AMBLE_COMPAT_CAPSULE_FIT_HPP

#include <BulletCollision/CollisionShapes/btCapsuleShape.h>

#include <cmath>

namespace amble::detail {

// Amble keeps 2 mm clear of surfaces. A capsule this much thinner than its ghost lets that dip into them, as
// it must for Bullet to report contact points with meshes, and at a negative distance.
constexpr double thinning_metres = 0.003;

struct CapsuleFit {
    double radius, height;
    double middle;      // of the capsule, along up from the shape's origin
    double foot_radius; // of the shape's own lower edge: a capsule's radius, and 0 for a box
};

// The upright capsule in the shape's own bounding box. Turning about up, or leaning, does not change it.
inline CapsuleFit fit_capsule(const btConvexShape &shape, const btMatrix3x3 &basis, const btVector3 &up) {
    const btVector3 local_up = up * basis;
    const int axis = local_up.closestAxis();
    if (shape.getShapeType() == CAPSULE_SHAPE_PROXYTYPE) {
        const auto &capsule = static_cast<const btCapsuleShape &>(shape);
        const btScalar radius = capsule.getMargin();
        if (capsule.getUpAxis() == axis) return {radius, 2.0 * (capsule.getHalfHeight() + radius), 0, radius};
    }
    btVector3 low(0, 0, 0), high(0, 0, 0);
    for (int i = 0; i < 3; i++) {
        btVector3 direction(0, 0, 0);
        direction[i] = 1;
        high[i] = shape.localGetSupportingVertex(direction)[i];
        low[i] = shape.localGetSupportingVertex(-direction)[i];
    }
    const btVector3 size = high - low;
    const double middle = (double(low[axis]) + high[axis]) / 2;
    const double radius = size[size.minAxis()] / 2.0;
    const bool inverted = local_up[axis] < 0;

    // A round foot's furthest point at 45 degrees is above its sole, by (1 - cos 45) of its radius.
    btVector3 diagonal(0, 0, 0);
    diagonal[axis] = inverted ? SIMDSQRT12 : -SIMDSQRT12;
    diagonal[(axis + 1) % 3] = SIMDSQRT12;
    const double above_sole =
        btFabs(shape.localGetSupportingVertex(diagonal)[axis] - (inverted ? high : low)[axis]);
    return {radius, size[axis], inverted ? -middle : middle, btMin(above_sole / (1 - SIMDSQRT12), radius)};
}

// Bullet's shape sinks into a kerb by the world's allowed penetration, 4 cm by default. A round foot then
// rolls up the edge. On top of a step, rolling adds no more than the second. The rule below is fitted to the
// kerbs that Bullet's class crosses at 1 to 8 m/s.
constexpr double deepest_sink_metres = 0.04, highest_roll_metres = 0.15;

// The highest kerb that Bullet's class crosses. `slope_sine` is the sine of its slope limit.
inline double highest_kerb(const CapsuleFit &fit, double step_height, double slope_sine, double sink,
                           double metre) {
    const double roll = fit.foot_radius * slope_sine * SIMDSQRT12;
    const double with_step = step_height + btMin(roll, highest_roll_metres * metre);
    return btClamped(sink, 0.0, deepest_sink_metres * metre) + btMax(with_step, roll);
}

} // namespace amble::detail

#endif
