// Walks the shapes, other than compounds, that an object has in a region.
#ifndef AMBLE_SHIM_LEAVES_HPP
#define AMBLE_SHIM_LEAVES_HPP

#include "bullet_shim/host.hpp"

#include <BulletCollision/Gimpact/btGImpactShape.h>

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

inline const btGImpactShapeInterface *as_gimpact_compound(const btCollisionShape &shape) {
    if (shape.getShapeType() != GIMPACT_SHAPE_PROXYTYPE) return nullptr;
    const auto &gimpact = static_cast<const btGImpactShapeInterface &>(shape);
    return gimpact.getGImpactShapeType() == CONST_GIMPACT_COMPOUND_SHAPE ? &gimpact : nullptr;
}

// A host's own concave shape has the same type number.
inline bool is_distance_field(const btCollisionShape &shape) {
    return shape.getShapeType() == SDF_SHAPE_PROXYTYPE &&
           shape.getName() == std::string_view("btSdfCollisionShape");
}

template <class Visit>
void visit_leaves(const Leaf &node, const amb_aabb &region, Visit &&visit, int depth = 0) {
    const int deepest_nesting = 64; // only a compound that holds itself goes further
    const btGImpactShapeInterface *gimpact = as_gimpact_compound(node.shape);
    if (!gimpact && !node.shape.isCompound()) return visit(node);
    if (depth == deepest_nesting) return;
    auto descend = [&](const btCollisionShape &shape, const btTransform &transform, int index) {
        const amb_pose local = pose_from(transform);
        visit_leaves<Visit &>({shape, pose_to_world(&node.pose, &local), depth ? node.child : index}, region,
                              visit, depth + 1);
    };
    if (gimpact) {
        for (int index = 0; index < gimpact->getNumChildShapes(); index++)
            descend(*gimpact->getChildShape(index),
                    gimpact->childrenHasTransform() ? gimpact->getChildTransform(index)
                                                    : btTransform::getIdentity(),
                    index);
        return;
    }
    const auto &compound = static_cast<const btCompoundShape &>(node.shape);
    auto visit_child = [&](int index) {
        descend(*compound.getChildShape(index), compound.getChildTransform(index), index);
    };
    const btDbvt *tree = compound.getDynamicAabbTree();
    if (!tree) {
        for (int index = 0; index < compound.getNumChildShapes(); index++) visit_child(index);
        return;
    }
    struct Children : btDbvt::ICollide {
        explicit Children(decltype(visit_child) &take) : take(take) {}
        using btDbvt::ICollide::Process;
        // No `override`: under MSVC, Bullet's is not virtual and its search is a template.
        void Process(const btDbvtNode *leaf) { take(leaf->dataAsInt); }
        decltype(visit_child) &take;
    } children(visit_child);
    btVector3 low, high;
    local_bounds(node.pose, region, 0, low, high);
    tree->collideTV(tree->m_root, btDbvtVolume::FromMM(low, high), children);
}

template <class Visit> struct TriangleReader : btTriangleCallback {
    TriangleReader(const Leaf &leaf, Visit visit) : leaf(leaf), visit(visit), margin(leaf.shape.getMargin()) {
        const btVector3 &scaling = leaf.shape.getLocalScaling();
        const amb_pose unturned = {leaf.pose.origin, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
        turned = !same_pose(&leaf.pose, &unturned);
        mirrored = scaling.x() * scaling.y() * scaling.z() < 0;
        // A GImpact shape's margin is not part of its surface in Bullet's own queries.
        if (leaf.shape.getShapeType() == GIMPACT_SHAPE_PROXYTYPE) margin = 0;
    }

    void processTriangle(btVector3 *vertices, int part, int index) override {
        vec corners[3] = {from_bullet(vertices[0]), from_bullet(vertices[mirrored ? 2 : 1]),
                          from_bullet(vertices[mirrored ? 1 : 2])};
        for (vec &corner : corners)
            corner = turned ? point_to_world(&leaf.pose, corner) : add(leaf.pose.origin, corner);
        visit(corners, margin, amble_sub_shape{leaf.child, part, index});
    }

    const Leaf &leaf;
    Visit visit;
    double margin;
    bool turned, mirrored;
};

// Gives the corners in the world, the margin and the sub-shape of a concave leaf's triangles near a region.
template <class Visit>
void visit_triangles(const Leaf &leaf, const amb_aabb &region, Visit visit,
                     const btVector3 &slack = {0, 0, 0}) {
    TriangleReader<Visit> reader(leaf, visit);
    btVector3 low, high;
    local_bounds(leaf.pose, region, reader.margin, low, high);
    static_cast<const btConcaveShape &>(leaf.shape).processAllTriangles(&reader, low + slack, high - slack);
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
    default: return shape.isConcave() && !is_distance_field(shape);
    }
}

} // namespace amble

#endif
