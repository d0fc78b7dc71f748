#include "bullet_shim/compat/capsule_narrowphase.hpp"
#include "bullet_shim/support.hpp"
#include "controller/geometry/shapes.h"

#include <LinearMath/btAabbUtil2.h>

namespace amble {
namespace {

// A normal that is nearer than this to square with the axis may belong to a whole line of points.
constexpr double least_cap_cosine = 0.01;

// Works in the frame of the other object.
class CapsuleCollider : btTriangleCallback {
  public:
    CapsuleCollider(const btCollisionObject &capsule, const btCollisionObject &other,
                    btPersistentManifold &manifold, btManifoldResult &result)
        : shape(static_cast<const btCapsuleShape &>(*capsule.getCollisionShape())), other(other),
          manifold(manifold), result(result),
          pose(other.getWorldTransform().inverseTimes(capsule.getWorldTransform())),
          direction(from_bullet(pose.getBasis().getColumn(shape.getUpAxis()))),
          axis{along(from_bullet(pose.getOrigin()), direction, -shape.getHalfHeight()),
               scale(direction, 2.0 * shape.getHalfHeight())},
          reach(double(shape.getMargin()) + manifold.getContactBreakingThreshold()) {}

    bool collide(const btBoxShape &box) {
        const btVector3 &core = box.getHalfExtentsWithoutMargin();
        if (core[core.minAxis()] < 0) return false;
        const amb_oriented_box solid = {{AMB_ZERO, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}}, from_bullet(core)};
        amb_nearest nearest;
        if (amb_nearest_on_aligned_box(&axis, &solid, reach + box.getMargin(), &nearest))
            add_point(nearest, box.getMargin());
        return is_certain;
    }

    bool collide(const btConcaveShape &mesh) {
        if (mesh.getMargin() != 0) return false; // versions of Bullet differ on which triangles count then
        shape.getAabb(pose, low, high);
        mesh.processAllTriangles(this, low, high);
        return is_certain;
    }

  private:
    void processTriangle(btVector3 *vertices, int part, int index) override {
        if (!is_certain || !TestTriangleAgainstAabb2(vertices, low, high)) return;
        const vec corners[3] = {from_bullet(vertices[0]), from_bullet(vertices[1]), from_bullet(vertices[2])};
        amb_nearest nearest;
        if (!amb_nearest_on_triangle(&axis, corners, reach, &nearest)) return;
        if (result.getBody0Internal() == &other)
            result.setShapeIdentifiersA(part, index);
        else
            result.setShapeIdentifiersB(part, index);
        add_point(nearest, 0);
    }

    void add_point(const amb_nearest &nearest, double margin) {
        is_certain = nearest.distance > 0 && fabs(dot(nearest.normal, direction)) > least_cap_cosine;
        if (!is_certain) return;
        const double gap = nearest.distance - margin - shape.getMargin();
        const bool other_is_b = manifold.getBody1() == &other;
        const vec on_b = along(nearest.point, nearest.normal, other_is_b ? margin : margin + gap);
        const btTransform &frame = other.getWorldTransform();
        const btVector3 normal = frame.getBasis() * to_bullet(nearest.normal);
        result.addContactPoint(other_is_b ? normal : -normal, frame * to_bullet(on_b), btScalar(gap));
    }

    const btCapsuleShape &shape;
    const btCollisionObject &other;
    btPersistentManifold &manifold;
    btManifoldResult &result;
    const btTransform pose;
    const vec direction;
    const amb_segment axis;
    const double reach;
    btVector3 low{0, 0, 0}, high{0, 0, 0};
    bool is_certain = true;
};

} // namespace

bool collide_capsule(btPersistentManifold &manifold, btManifoldResult &result) {
    const btCollisionObject *capsule = result.getBody0Internal(), *other = result.getBody1Internal();
    if (capsule->getCollisionShape()->getShapeType() != CAPSULE_SHAPE_PROXYTYPE) std::swap(capsule, other);
    if (capsule->getCollisionShape()->getShapeType() != CAPSULE_SHAPE_PROXYTYPE) return false;
    result.setPersistentManifold(&manifold);
    CapsuleCollider collider(*capsule, *other, manifold, result);
    const btCollisionShape &shape = *other->getCollisionShape();
    bool done = false;
    switch (shape.getShapeType()) {
    case BOX_SHAPE_PROXYTYPE: done = collider.collide(static_cast<const btBoxShape &>(shape)); break;
    case TRIANGLE_MESH_SHAPE_PROXYTYPE:
    case SCALED_TRIANGLE_MESH_SHAPE_PROXYTYPE:
    case TERRAIN_SHAPE_PROXYTYPE: done = collider.collide(static_cast<const btConcaveShape &>(shape)); break;
    default: break;
    }
    if (done) result.refreshContactPoints();
    return done;
}

} // namespace amble
