// What stops a rigid body stops a character, whichever of Bullet's shapes it is.
#include "tests/support/host.hpp"

#include <BulletCollision/CollisionShapes/btConvexPointCloudShape.h>
#include <BulletCollision/CollisionShapes/btHeightfieldTerrainShape.h>
#include <BulletCollision/CollisionShapes/btMinkowskiSumShape.h>
#include <BulletCollision/CollisionShapes/btMultimaterialTriangleMeshShape.h>
#include <BulletCollision/CollisionShapes/btSdfCollisionShape.h>
#include <BulletCollision/CollisionShapes/btTriangleShape.h>
#include <BulletCollision/Gimpact/btGImpactCollisionAlgorithm.h>
#include <BulletCollision/Gimpact/btGImpactShape.h>

#include <string>
#include <vector>

namespace shape_types {

// A field of one cell, 8 m across, for the half-space under z = 0.25 + slope * x.
inline btCollisionShape *field_under_plane(Host &host, double slope) {
    std::string bytes;
    const auto put = [&bytes](auto value) {
        bytes.append(reinterpret_cast<const char *>(&value), sizeof value);
    };
    const auto put_node = [&](const double(&at)[3]) {
        put((at[2] - 0.25 - slope * at[0]) / hypot(1, slope));
    };
    for (double bound : {-4., -4., -4., 4., 4., 4.}) put(bound);
    for (int axis = 0; axis < 3; axis++) put(uint32_t(1));
    for (double size : {8., 8., 8., 0.125, 0.125, 0.125}) put(size);
    for (uint64_t count : {1, 1, 1, 32}) put(count);
    const auto side = [](int bits, int bit, double size) { return bits & bit ? size : -size; };
    for (int i = 0; i < 8; i++) put_node({side(i, 1, 4), side(i, 2, 4), side(i, 4, 4)});
    for (int i = 0; i < 8; i++) put_node({side(i, 1, 4 / 3.), side(i, 4, 4), side(i, 2, 4)});
    for (int i = 0; i < 8; i++) put_node({side(i, 2, 4), side(i, 1, 4 / 3.), side(i, 4, 4)});
    for (int i = 0; i < 8; i++) put_node({side(i, 4, 4), side(i, 2, 4), side(i, 1, 4 / 3.)});
    for (uint64_t count : {1, 1}) put(count);
    for (uint32_t node = 0; node < 32; node++) put(node);
    for (uint64_t count : {1, 1}) put(count);
    put(uint32_t(0));
    auto *field = host.make<btSdfCollisionShape>();
    CHECK(field->initializeSDF(bytes.data(), int(bytes.size())));
    return field;
}

inline btTriangleMesh *sheet(Host &host) {
    auto *mesh = host.make<btTriangleMesh>();
    mesh->addTriangle(bt(-4, -3, 0.25), bt(4, -3, 0.25), bt(0, 4, 0.25));
    return mesh;
}

template <class Shape> btCollisionShape *scaled(Shape *shape, const btVector3 &scaling) {
    shape->setLocalScaling(scaling);
    return shape;
}

template <class Shape> btCollisionShape *bounded(Shape *shape) {
    shape->setMargin(0);
    shape->updateBound();
    return shape;
}

template <class Compound> Compound *holding_a_box(Host &host) {
    auto *compound = host.make<Compound>();
    compound->addChildShape(placed(bt(0, 0, 0)), host.box(bt(4, 4, 1)));
    return compound;
}

struct Kind {
    const char *name;
    btCollisionShape *(*make)(Host &);
};

inline std::vector<Kind> kinds() {
    using Shape = btCollisionShape *;
    static btVector3 slab[] = {bt(-2, -2, 0), bt(2, -2, 0), bt(0, 2, 0), bt(0, 0, -1)};
    static const btScalar radii[] = {0.5, 0.5, 0.5, 0.5};
    static const btScalar heights[25] = {};
    return {
        {"box", [](Host &host) -> Shape { return host.box(bt(4, 4, 1)); }},
        {"thin box", [](Host &host) { return scaled(host.box(bt(1, 1, 1)), bt(6, 6, 0.02)); }},
        {"sphere", [](Host &host) -> Shape { return host.make<btSphereShape>(1); }},
        {"capsule", [](Host &host) -> Shape { return host.make<btCapsuleShapeX>(1, 2); }},
        {"cylinder", [](Host &host) -> Shape { return host.make<btCylinderShapeZ>(bt(2, 2, 0.5)); }},
        {"multi-sphere", [](Host &host) -> Shape { return host.make<btMultiSphereShape>(slab, radii, 4); }},
        {"hull", [](Host &host) -> Shape { return host.make<btConvexHullShape>(&slab[0][0], 4); }},
        {"point cloud",
         [](Host &host) -> Shape { return host.make<btConvexPointCloudShape>(slab, 4, bt(1, 1, 1)); }},
        {"tetrahedron",
         [](Host &host) -> Shape { return host.make<btBU_Simplex1to4>(slab[0], slab[1], slab[2], slab[3]); }},
        {"triangle",
         [](Host &host) -> Shape { return host.make<btTriangleShape>(slab[0], slab[1], slab[2]); }},
        {"convex mesh",
         [](Host &host) -> Shape { return host.make<btConvexTriangleMeshShape>(sheet(host)); }},
        {"uniformly scaled",
         [](Host &host) -> Shape { return host.make<btUniformScalingShape>(host.box(bt(2, 2, 1)), 2); }},
        {"Minkowski sum",
         [](Host &host) -> Shape {
             return host.make<btMinkowskiSumShape>(host.box(bt(2, 2, 1)), host.box(bt(1, 1, 1)));
         }},
        {"plane", [](Host &host) -> Shape { return host.make<btStaticPlaneShape>(bt(0, 0, 1), 0.25); }},
        {"mesh", [](Host &host) -> Shape { return host.make<btBvhTriangleMeshShape>(sheet(host), true); }},
        {"scaled mesh",
         [](Host &host) -> Shape {
             return host.make<btScaledBvhTriangleMeshShape>(
                 host.make<btBvhTriangleMeshShape>(sheet(host), true), bt(1, -2, 3));
         }},
        {"heightfield",
         [](Host &host) -> Shape {
             return host.make<btHeightfieldTerrainShape>(5, 5, heights, 1, -1, 1, 2, PHY_FLOAT, false);
         }},
        {"GImpact mesh", [](Host &host) { return bounded(host.make<btGImpactMeshShape>(sheet(host))); }},
        {"compound", [](Host &host) -> Shape { return holding_a_box<btCompoundShape>(host); }},
        {"GImpact compound", [](Host &host) { return bounded(holding_a_box<btGImpactCompoundShape>(host)); }},
        {"distance field", [](Host &host) { return field_under_plane(host, 0); }},
    };
}

// Bullet has a routine for a ball on a lone triangle that leaves out the margin.
inline double top_for_a_body(const Kind &kind) {
    Host host;
    btGImpactCollisionAlgorithm::registerAlgorithm(
        static_cast<btCollisionDispatcher *>(host.bullet->getDispatcher()));
    btCollisionShape *ground = kind.make(host), *round = host.make<btSphereShape>(RADIUS);
    if (ground->getShapeType() == TRIANGLE_SHAPE_PROXYTYPE) round = host.make<btCapsuleShapeX>(RADIUS, 0.1);
    host.add(ground, bt(0, 0, 0));
    btRigidBody *ball = host.add(round, bt(0, 0, 1.6), 1);
    ball->setLinearFactor(bt(0, 0, 1));
    host.run(2);
    return ball->getWorldTransform().getOrigin().z() - RADIUS;
}

inline void a_character_rests_where_a_rigid_body_does(amble_mode mode) {
    for (const Kind &kind : kinds()) {
        set_case("%s", kind.name);
        Host host;
        host.add(kind.make(host), bt(0, 0, 0));
        const actor who = spawn(host.world, mode, xyz(0, 0, 2), nullptr);
        host.run(1.5);
        CHECK(is_grounded(who));
        // Bullet's own contacts with a thin box are those of its negative core.
        const double top = kind.name == std::string("thin box") ? 0.01 : top_for_a_body(kind);
        CHECK_VEC(feet_of(who), xyz(0, 0, top), 0.011);
    }
}

inline void a_distance_field_is_walked_up_to_the_slope_limit(amble_mode mode) {
    SWEEP(degrees, 25, 60) {
        set_case("%g degrees", degrees);
        Host host;
        host.add(field_under_plane(host, tan_deg(degrees)), bt(0, 0, -0.25));
        host.add_floor();
        const actor who = spawn(host.world, mode, xyz(-1, 0, 0), nullptr);
        walk(who, 2, 0);
        host.run(1.5);
        CHECK(is_grounded(who));
        CHECK_NEAR(feet_of(who).x, degrees < 45 ? 2 * cos_deg(degrees) : -RADIUS * tan_deg(degrees / 2),
                   0.02);
    }
}

const test_case tests[] = {IN_BOTH_MODES(a_character_rests_where_a_rigid_body_does),
                           IN_BOTH_MODES(a_distance_field_is_walked_up_to_the_slope_limit), END_OF_TESTS};

} // namespace shape_types
