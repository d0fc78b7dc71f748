// Bullet rounds the bounds of a question to a heightfield's nearest grid lines, and then widens them by a
// cell. For a character's region, half of the triangles that it builds so lie outside.
#ifndef AMBLE_SHIM_ACCEL_HEIGHTFIELD_HPP
#define AMBLE_SHIM_ACCEL_HEIGHTFIELD_HPP

#include "bullet_shim/support.hpp"

#include <BulletCollision/CollisionShapes/btHeightfieldTerrainShape.h>

namespace amble {

// By how much bounds in the shape's frame can shrink on each side, and still get every triangle that they
// meet.
// Narrow bounds may turn inside out by that, which does no harm, as each side is rounded by itself.
inline btVector3 slack_in_bounds(const btCollisionShape &shape) {
    constexpr btScalar spare_cells = btScalar(0.45); // half a cell, less room for rounding
    if (shape.getShapeType() != TERRAIN_SHAPE_PROXYTYPE) return {0, 0, 0};
    const btScalar heights[4] = {};
    const btHeightfieldTerrainShape model(2, 2, heights, 1, 0, 0, 1, PHY_FLOAT, false);
    if (!is_same_class<btCollisionShape>(shape, model)) return {0, 0, 0};
    struct Access : btHeightfieldTerrainShape {
        static auto up_axis() { return &Access::m_upAxis; }
    };
    btVector3 slack = shape.getLocalScaling() * spare_cells;
    slack.setMax({0, 0, 0}); // a mirrored axis is left as Bullet has it
    slack[static_cast<const btHeightfieldTerrainShape &>(shape).*Access::up_axis()] = 0;
    return slack;
}

} // namespace amble

#endif
