#include "bullet_shim/convex.hpp"

namespace amble {
namespace {

vec bullet_support(const void *shape, vec direction) {
    return from_bullet(static_cast<const btConvexShape *>(shape)->localGetSupportingVertexWithoutMargin(
        to_bullet(direction)));
}

// The most that can be taken off all round, leaving every stretched sphere convex.
double sphere_margin(const btMultiSphereShape &spheres) {
    const vec scaling = absolute(from_bullet(spheres.getLocalScaling()));
    double radius = HUGE_VAL;
    for (int i = 0; i < spheres.getSphereCount(); i++) radius = lesser(radius, spheres.getSphereRadius(i));
    return radius * square(largest_part(negate(scaling))) / (largest_part(scaling) + AMB_TINY);
}

// Bullet's own is not that of a convex shape when it is scaled unevenly, or a sphere is within the margin.
vec sphere_support(const void *shape, vec direction) {
    const auto &spheres = *static_cast<const btMultiSphereShape *>(shape);
    const vec scaling = from_bullet(spheres.getLocalScaling()),
              unscaled = unit_or(stretched(direction, scaling), direction);
    vec best = AMB_ZERO;
    for (int i = 0; i < spheres.getSphereCount(); i++) {
        const vec point =
            along(from_bullet(spheres.getSpherePosition(i)), unscaled, spheres.getSphereRadius(i));
        if (i == 0 || dot(sub(point, best), unscaled) > 0) best = point;
    }
    return along(stretched(best, scaling), direction, -sphere_margin(spheres));
}

template <class Shape> bool has_negative_core(const Shape &shape) {
    const btVector3 &core = shape.getHalfExtentsWithoutMargin();
    return core[core.minAxis()] < 0;
}

vec thin_box_support(const void *shape, vec direction) {
    const vec core = from_bullet(rounded(*static_cast<const btBoxShape *>(shape)).core);
    return make_vec(copysign(core.x, direction.x), copysign(core.y, direction.y),
                    copysign(core.z, direction.z));
}

vec thin_cylinder_support(const void *shape, vec direction) {
    const auto &cylinder = *static_cast<const btCylinderShape *>(shape);
    const btVector3 core = rounded(cylinder).core;
    const int up_axis = cylinder.getUpAxis();
    const vec axis = make_vec(up_axis == 0, up_axis == 1, up_axis == 2);
    return along(scale(square_to(direction, axis), core[up_axis == 0 ? 1 : 0]), axis,
                 copysign(double(core[up_axis]), dot(direction, axis)));
}

} // namespace

amb_convex convex_from(const btCollisionShape &shape, const amb_pose &pose) {
    const int type = shape.getShapeType();
    if (type == MULTI_SPHERE_SHAPE_PROXYTYPE) {
        const auto &spheres = static_cast<const btMultiSphereShape &>(shape);
        if (spheres.getSphereCount() > 0) return {sphere_support, &spheres, pose, sphere_margin(spheres)};
    } else if (type == BOX_SHAPE_PROXYTYPE) {
        const auto &box = static_cast<const btBoxShape &>(shape);
        if (has_negative_core(box)) return {thin_box_support, &box, pose, rounded(box).margin};
    } else if (type == CYLINDER_SHAPE_PROXYTYPE) {
        const auto &cylinder = static_cast<const btCylinderShape &>(shape);
        if (has_negative_core(cylinder))
            return {thin_cylinder_support, &cylinder, pose, rounded(cylinder).margin};
    }
    return {bullet_support, static_cast<const btConvexShape *>(&shape), pose, shape.getMargin()};
}

} // namespace amble
