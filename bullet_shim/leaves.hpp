// Walks the shapes, other than compounds, that an object has in a region.
#ifndef AMBLE_SHIM_LEAVES_HPP
#define AMBLE_SHIM_LEAVES_HPP

#include "bullet_shim/host.hpp"

#include <string_view>

namespace amble {

struct Leaf {
    const btCollisionShape &shape;
    amb_pose pose;
    int32_t child; // in the outermost compound
};

// The region in the frame of a pose, wide enough that rounding to btScalar loses nothing.
inline void local_bounds(const amb_pose &pose, const amb_aabb &region, double margin, btVector3 &low,
                         btVector3 &high) {
    vec centre = point_to_local(&pose, mix(region.low, region.high, 0.5)),
        half = scale(sub(region.high, region.low), 0.5);
    half = make_vec(dot(absolute(pose.x), half), dot(absolute(pose.y), half), dot(absolute(pose.z), half));
    half = along(add(half, splat(margin)), absolute(centre), AMB_BOUNDS_ROUNDING);
    low = to_bullet(sub(centre, half));
    high = to_bullet(add(centre, half));
}

template <class Visit>
void visit_leaves(const Leaf &node, const amb_aabb &region, Visit &&visit, int depth = 0) {
    const int deepest_nesting = 64; // only a compound that holds itself goes further
    if (!node.shape.isCompound()) return visit(node);
    if (depth == deepest_nesting) return;
    const auto &compound = static_cast<const btCompoundShape &>(node.shape);
    auto visit_child = [&](int index) {
        const amb_pose local = pose_from(compound.getChildTransform(index));
        Leaf child = {*compound.getChildShape(index), pose_to_world(&node.pose, &local),
                      depth ? node.child : index};
        visit_leaves<Visit &>(child, region, visit, depth + 1);
    };
    const btDbvt *tree = compound.getDynamicAabbTree();
    if (!tree) {
        for (int index = 0; index < compound.getNumChildShapes(); index++) visit_child(index);
        return;
    }
    struct Children : btDbvt::ICollide {
        explicit Children(decltype(visit_child) &take) : take(take) {}
        using btDbvt::ICollide::Process;
        void Process(const btDbvtNode *leaf) override { take(leaf->dataAsInt); }
        decltype(visit_child) &take;
    } children(visit_child);
    btVector3 low, high;
    local_bounds(node.pose, region, 0, low, high);
    tree->collideTV(tree->m_root, btDbvtVolume::FromMM(low, high), children);
}

// Whether the controller gets a copy of this shape, rather than asking Bullet about it.
inline bool is_copied(Host &host, const btCollisionShape &shape) {
    if (host.bullet_queries) return false;
    switch (shape.getShapeType()) {
    case BOX_SHAPE_PROXYTYPE:
    case SPHERE_SHAPE_PROXYTYPE:
    case CYLINDER_SHAPE_PROXYTYPE:
    case CONE_SHAPE_PROXYTYPE:
    case CAPSULE_SHAPE_PROXYTYPE: return true;
    case CONVEX_HULL_SHAPE_PROXYTYPE: return host.hulls.find(static_cast<const btConvexHullShape &>(shape));
    case SDF_SHAPE_PROXYTYPE: return shape.getName() != std::string_view("btSdfCollisionShape");
    default: return shape.isConcave();
    }
}

} // namespace amble

#endif
