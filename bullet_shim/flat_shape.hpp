// The Bullet shape of a character that is a box or a cylinder.
#ifndef AMBLE_SHIM_FLAT_SHAPE_HPP
#define AMBLE_SHIM_FLAT_SHAPE_HPP

#include "controller/vec.h"

#include <btBulletCollisionCommon.h>

#include <variant>

namespace amble {

class FlatShape {
  public:
    // Up is along the body's `axis`, and the heading along the next.
    btConvexShape *make(const amb_body_state &state, int axis) {
        btVector3 half;
        half[axis] = btScalar(state.height / 2);
        half[(axis + 1) % 3] = btScalar(state.shape == AMBLE_BOX ? state.length / 2 : state.radius);
        half[(axis + 2) % 3] = btScalar(state.radius);
        btConvexShape *made =
            state.shape == AMBLE_BOX ? static_cast<btConvexShape *>(&shape.emplace<btBoxShape>(half))
            : axis == 0              ? static_cast<btConvexShape *>(&shape.emplace<btCylinderShapeX>(half))
            : axis == 1              ? &shape.emplace<btCylinderShape>(half)
                                     : &shape.emplace<btCylinderShapeZ>(half);
        made->setMargin(half[half.minAxis()] * margin_share);
        made->setUserIndex(mark);
        return made;
    }

    // Whether it is one of these, whose character moves with sharp edges.
    static bool is(const btCollisionShape &other) { return other.getUserIndex() == mark; }

  private:
    // Hosts take any negative index for none.
    static constexpr int mark = -0x416d62;
    // Bullet rounds the edges by the margin, and needs one to keep its contacts exact.
    static constexpr btScalar margin_share = btScalar(0.05);
    std::variant<std::monostate, btBoxShape, btCylinderShapeX, btCylinderShape, btCylinderShapeZ> shape;
};

} // namespace amble

#endif
