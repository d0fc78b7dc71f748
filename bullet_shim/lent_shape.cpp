#include "bullet_shim/lent_shape.hpp"

namespace amble {
namespace {

// A shape that is thinner than this share of its size is flat but for rounding.
constexpr double flat_share = 1e-5;

#define NOT_CONVEX(name) "shape must be convex, not " name
#define NOT_SOLID(name) "shape must have some thickness, unlike " name

const char *refusal_of_concave(const btCollisionShape &shape) {
    switch (shape.getShapeType()) {
    case COMPOUND_SHAPE_PROXYTYPE: return NOT_CONVEX("a compound (btCompoundShape)");
    case STATIC_PLANE_PROXYTYPE: return NOT_CONVEX("a plane (btStaticPlaneShape)");
    case TERRAIN_SHAPE_PROXYTYPE: return NOT_CONVEX("a heightfield (btHeightfieldTerrainShape)");
    case EMPTY_SHAPE_PROXYTYPE: return NOT_CONVEX("an empty shape (btEmptyShape)");
    case SOFTBODY_SHAPE_PROXYTYPE: return NOT_CONVEX("a soft body's");
    default: return NOT_CONVEX("a triangle mesh or another concave shape");
    }
}

const char *refusal_of_flat(const btCollisionShape &shape) {
    switch (shape.getShapeType()) {
    case TRIANGLE_SHAPE_PROXYTYPE: return NOT_SOLID("a triangle (btTriangleShape)");
    case BOX_SHAPE_PROXYTYPE: return NOT_SOLID("this flat box (btBoxShape)");
    case CYLINDER_SHAPE_PROXYTYPE: return NOT_SOLID("this flat cylinder (btCylinderShape)");
    case CONVEX_HULL_SHAPE_PROXYTYPE: return NOT_SOLID("this flat hull (btConvexHullShape)");
    default: return NOT_SOLID("this flat convex shape");
    }
}

bool is_made_of_spheres(const btCollisionShape &shape) {
    const int type = shape.getShapeType();
    return type == SPHERE_SHAPE_PROXYTYPE || type == CAPSULE_SHAPE_PROXYTYPE ||
           type == MULTI_SPHERE_SHAPE_PROXYTYPE;
}

int own_axis(const btCollisionShape &shape) {
    switch (shape.getShapeType()) {
    case CYLINDER_SHAPE_PROXYTYPE: return static_cast<const btCylinderShape &>(shape).getUpAxis();
    case CONE_SHAPE_PROXYTYPE: return static_cast<const btConeShape &>(shape).getConeUpIndex();
    default: return -1;
    }
}

} // namespace

amble_result check_lendable(const btCollisionShape &shape) {
    if (!shape.isConvex()) return amb_fail(AMBLE_UNSUPPORTED, refusal_of_concave(shape));
    const int type = shape.getShapeType();
    if (type == BOX_2D_SHAPE_PROXYTYPE || type == CONVEX_2D_SHAPE_PROXYTYPE)
        return amb_fail(AMBLE_UNSUPPORTED, NOT_SOLID("a 2D shape (btBox2dShape or btConvex2dShape)"));
    double thickness;
    const amb_lent_shape lent =
        amb_measure_lent_shape(convex_from(shape, pose_from(btTransform::getIdentity())), &thickness);
    AMB_REQUIRE(is_sane_vec(lent.half) && is_sane_vec(lent.convex.pose.origin) && lent.convex.margin >= 0,
                "shape has a size that is not finite, or a negative margin");
    // The margin that Bullet gives every shape is no thickness that the host meant.
    const bool is_padded = is_made_of_spheres(shape) || shape.getMargin() > btScalar(CONVEX_DISTANCE_MARGIN);
    // But it comes out of the size that a box or a cylinder is given.
    const bool is_inset = type == BOX_SHAPE_PROXYTYPE || type == CYLINDER_SHAPE_PROXYTYPE;
    if (thickness + (is_inset ? 2 * lent.convex.margin : 0) <= flat_share * length(lent.half) && !is_padded)
        return amb_fail(AMBLE_UNSUPPORTED, refusal_of_flat(shape));
    return amb_ok();
}

amb_lent_shape measure(const btCollisionShape &shape, const btMatrix3x3 &basis, vec facing, vec up) {
    facing = square_to(facing, up);
    const amb_pose axes = {AMB_ZERO, facing, cross(up, facing), up};
    // Bullet's axes are unit and square only to its own precision.
    const vec z = unit_or(direction_to_local(&axes, from_bullet(basis.getColumn(2))), make_vec(0, 0, 1)),
              x = square_to(direction_to_local(&axes, from_bullet(basis.getColumn(0))), z);
    double thickness;
    return amb_measure_lent_shape(convex_from(shape, {AMB_ZERO, x, cross(z, x), z}), &thickness);
}

btMatrix3x3 standing_basis(const btCollisionShape &shape, vec up) {
    const int axis = own_axis(shape);
    if (axis < 0) return btMatrix3x3::getIdentity();
    vec columns[3];
    columns[axis] = up;
    columns[(axis + 1) % 3] = square_to(make_vec(1, 0, 0), up);
    columns[(axis + 2) % 3] = cross(up, columns[(axis + 1) % 3]);
    return transform_from({AMB_ZERO, columns[0], columns[1], columns[2]}).getBasis();
}

} // namespace amble
