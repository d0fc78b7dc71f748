// The Bullet shape of a character that is not a capsule, while it keeps its static contacts.
#ifndef AMBLE_SHIM_REACHING_SHAPE_HPP
#define AMBLE_SHIM_REACHING_SHAPE_HPP

#include <BulletCollision/CollisionShapes/btConvexInternalShape.h>

#include <cstring>

namespace amble {

// A character rests clear of surfaces. Bullet finds no points between two boxes that are apart, and looks for
// a mesh's triangles only within a shape's bounds. So this is no box to Bullet, and has wider bounds.
class ReachingShape : public btConvexInternalShape {
  public:
    ReachingShape() { m_shapeType = CUSTOM_CONVEX_SHAPE_TYPE; }

    btConvexShape *wrap(const btConvexShape &shape, btScalar by) {
        inner = &shape;
        reach = by;
        m_collisionMargin = shape.getMargin();
        return this;
    }

    static const btCollisionShape &unwrap(const btCollisionShape &shape) {
        return strcmp(shape.getName(), name) == 0 ? *static_cast<const ReachingShape &>(shape).inner : shape;
    }

    void getAabb(const btTransform &pose, btVector3 &low, btVector3 &high) const override {
        inner->getAabb(pose, low, high);
        low -= btVector3(reach, reach, reach);
        high += btVector3(reach, reach, reach);
    }

    btVector3 localGetSupportingVertexWithoutMargin(const btVector3 &direction) const override {
        return inner->localGetSupportingVertexWithoutMargin(direction);
    }

    void batchedUnitVectorGetSupportingVertexWithoutMargin(const btVector3 *directions, btVector3 *points,
                                                           int count) const override {
        inner->batchedUnitVectorGetSupportingVertexWithoutMargin(directions, points, count);
    }

    // A character's body never spins.
    void calculateLocalInertia(btScalar, btVector3 &inertia) const override { inertia.setZero(); }
    const char *getName() const override { return name; }

  private:
    static constexpr const char *name = "AmbleReaching";
    const btConvexShape *inner = nullptr;
    btScalar reach = 0;
};

} // namespace amble

#endif
