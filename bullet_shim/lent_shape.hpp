// A convex shape that the host lends to a character.
#ifndef AMBLE_SHIM_LENT_SHAPE_HPP
#define AMBLE_SHIM_LENT_SHAPE_HPP

#include "bullet_shim/convex.hpp"

namespace amble {

// Refuses, by name, a shape that is concave or flat.
amble_result check_lendable(const btCollisionShape &shape);

// For a shape with this rotation in the world, and a character with this facing and up.
amb_lent_shape measure(const btCollisionShape &shape, const btMatrix3x3 &basis, vec facing, vec up);

// The rotation that a shape without a body has, for a character that faces along x: a cylinder or a cone
// stands on its axis, and anything else is as it was made.
btMatrix3x3 standing_basis(const btCollisionShape &shape, vec up);

// A lent shape at another height than its own, in the same frame.
class SquashedShape : public btConvexInternalShape {
  public:
    SquashedShape() { m_shapeType = CUSTOM_CONVEX_SHAPE_TYPE; }

    void resize(const amb_lent_shape &shape, double to_height) {
        lent = shape;
        height = to_height;
        m_collisionMargin = btScalar(shape.convex.margin);
    }

    btVector3 localGetSupportingVertexWithoutMargin(const btVector3 &direction) const override {
        const vec toward =
            direction_to_world(&lent.convex.pose, unit_or(from_bullet(direction), make_vec(1, 0, 0)));
        return to_bullet(point_to_local(&lent.convex.pose, amb_lent_support(&lent, height, toward)));
    }

    void batchedUnitVectorGetSupportingVertexWithoutMargin(const btVector3 *directions, btVector3 *points,
                                                           int count) const override {
        for (int i = 0; i < count; i++) points[i] = localGetSupportingVertexWithoutMargin(directions[i]);
    }

    // A character's body never spins.
    void calculateLocalInertia(btScalar, btVector3 &inertia) const override { inertia.setZero(); }
    const char *getName() const override { return "AmbleSquashed"; }

  private:
    amb_lent_shape lent = {};
    double height = 0;
};

} // namespace amble

#endif
