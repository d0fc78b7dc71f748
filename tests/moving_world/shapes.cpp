// Every kind of Bullet shape, world and broadphase.
#include "tests/support/host.hpp"

#undef fail // cmocka's macro, which breaks the <iostream> that soft bodies include

#include <BulletCollision/CollisionShapes/btConvexPointCloudShape.h>
#include <BulletCollision/CollisionShapes/btHeightfieldTerrainShape.h>
#include <BulletCollision/CollisionShapes/btMinkowskiSumShape.h>
#include <BulletCollision/Gimpact/btGImpactShape.h>
#include <BulletSoftBody/btSoftBodyHelpers.h>
#include <BulletSoftBody/btSoftRigidDynamicsWorld.h>

namespace {

btVector3 corner(int index, const btVector3 &half) {
    return half * bt(index & 1 ? 1 : -1, index & 2 ? 1 : -1, index & 4 ? 1 : -1);
}

btTriangleMesh *cube_mesh(Host &host, const btVector3 &half, const btVector3 &centre = {0, 0, 0}) {
    const int faces[6][4] = {{0, 2, 3, 1}, {4, 5, 7, 6}, {0, 1, 5, 4},
                             {2, 6, 7, 3}, {0, 4, 6, 2}, {1, 3, 7, 5}};
    auto *mesh = host.make<btTriangleMesh>();
    for (const int *face : faces)
        for (int i = 1; i < 3; i++)
            mesh->addTriangle(centre + corner(face[0], half), centre + corner(face[i], half),
                              centre + corner(face[i + 1], half));
    return mesh;
}

btBvhTriangleMeshShape *mesh_of(Host &host, btTriangleMesh *mesh) {
    return host.make<btBvhTriangleMeshShape>(mesh, true);
}

btConvexHullShape *cube_hull(Host &host, double half) {
    auto *hull = host.make<btConvexHullShape>();
    for (int i = 0; i < 8; i++) hull->addPoint(corner(i, bt(half, half, half)));
    return hull;
}

template <class Shape> Shape *scaled(Shape *shape, const btVector3 &scaling) {
    shape->setLocalScaling(scaling);
    return shape;
}

template <class Shape> Shape *with_margin(Shape *shape, double margin) {
    shape->setMargin(btScalar(margin));
    return shape;
}

btCompoundShape *holding(Host &host, btCollisionShape *child, const btTransform &pose,
                         bool with_tree = true) {
    auto *compound = host.make<btCompoundShape>(with_tree);
    compound->addChildShape(pose, child);
    return compound;
}

btCollisionShape *gimpact(Host &host, double half, double scaling) {
    auto *shape = host.make<btGImpactMeshShape>(cube_mesh(host, bt(half, half, half)));
    shape->setLocalScaling(bt(scaling, scaling, scaling));
    shape->updateBound();
    return shape;
}

btCollisionShape *point_cloud(Host &host) {
    auto *points = host.make<btAlignedObjectArray<btVector3>>();
    for (int i = 0; i < 8; i++) points->push_back(corner(i, bt(1.96, 1.96, 1.96)));
    return host.make<btConvexPointCloudShape>(&(*points)[0], 8, bt(1, 1, 1));
}

btCollisionShape *multi_sphere(Host &host) {
    const btVector3 centres[2] = {bt(0, -1, 0), bt(0, 1, 0)};
    const btScalar radii[2] = {2, 2};
    return host.make<btMultiSphereShape>(centres, radii, 2);
}

btCollisionShape *nested_compound(Host &host) {
    const btQuaternion quarter(bt(0, 0, 1), SIMD_HALF_PI);
    return holding(host, holding(host, host.box(bt(4, 9, 4)), placed(bt(0, 3, 0), quarter), false),
                   placed(bt(3, 0, 0), quarter));
}

btCollisionShape *degenerate_mesh(Host &host) {
    btTriangleMesh *mesh = cube_mesh(host, bt(2, 2, 2));
    for (const btVector3 &spot : {bt(0, 0, 2), bt(-2, 0, 0)}) {
        mesh->addTriangle(spot, spot, spot);
        mesh->addTriangle(spot, spot + bt(0, 1, 0), spot + bt(0, -1, 0));
        mesh->addTriangle(spot, spot + bt(0, 1, 0), spot + bt(0, 1, 0));
    }
    return mesh_of(host, mesh);
}

// Each has its top at z = 2 over the origin, and its side at x = -2 level with the origin.
const struct {
    const char *name;
    btCollisionShape *(*make)(Host &);
} solids[] = {
// clang-format off
#define SOLID(name, shape) {name, [](Host &h) -> btCollisionShape * { return shape; }}
    SOLID("box", h.box(bt(4, 4, 4))),
    SOLID("box with a wide margin", with_margin(h.box(bt(4, 4, 4)), 0.5)),
    SOLID("scaled box", scaled(h.box(bt(1, 2, 8)), bt(4, 2, 0.5))),
    SOLID("sphere", h.make<btSphereShape>(2.F)),
    SOLID("scaled sphere", scaled(h.make<btSphereShape>(1.F), bt(2, 2, 2))),
    SOLID("capsule along y", h.make<btCapsuleShape>(2.F, 3.F)),
    SOLID("capsule along x", h.make<btCapsuleShapeX>(2.F, 0.F)),
    SOLID("upright cylinder", h.make<btCylinderShapeZ>(bt(2, 2, 2))),
    SOLID("lying cylinder", h.make<btCylinderShape>(bt(2, 3, 2))),
    SOLID("multi-sphere", multi_sphere(h)),
    SOLID("hull with the default margin", cube_hull(h, 1.96)),
    SOLID("hull with a wide margin", with_margin(cube_hull(h, 1.7), 0.3)),
    SOLID("mirrored hull", scaled(with_margin(cube_hull(h, 1), 0), bt(-2, 3, 2))),
    SOLID("point cloud", point_cloud(h)),
    SOLID("convex mesh", h.make<btConvexTriangleMeshShape>(cube_mesh(h, bt(1.96, 1.96, 1.96)))),
    SOLID("uniform scaling", h.make<btUniformScalingShape>(h.box(bt(2, 2, 2)), 2.F)),
    SOLID("mesh", mesh_of(h, cube_mesh(h, bt(2, 2, 2)))),
    SOLID("mesh with a margin", with_margin(mesh_of(h, cube_mesh(h, bt(1.9, 1.9, 1.9))), 0.1)),
    SOLID("mesh with degenerate triangles", degenerate_mesh(h)),
    SOLID("scaled mesh", scaled(mesh_of(h, cube_mesh(h, bt(1, 1, 4))), bt(2, 3, 0.5))),
    SOLID("mirrored instance", h.make<btScaledBvhTriangleMeshShape>(
        mesh_of(h, cube_mesh(h, bt(2, 1, 1), bt(-1, 0, 0))), bt(-2, 2, 2))),
    SOLID("GImpact", gimpact(h, 2, 1)),
    SOLID("scaled GImpact", gimpact(h, 1, 2)),
    SOLID("nested compound", holding(h, nested_compound(h), placed(bt(0, 0, 0)))),
    SOLID("scaled compound", scaled(holding(h, h.box(bt(4, 2, 4)), placed(bt(1, 0, -1))), bt(2, 2, 2))),
    SOLID("mesh in a compound", holding(h, mesh_of(h, cube_mesh(h, bt(3, 3, 3))), placed(bt(1, 0, -1)))),
    SOLID("cylinder in a compound", holding(h, h.make<btCylinderShapeZ>(bt(3, 3, 3)), placed(bt(1, 0, -1)))),
    // clang-format on
};

void every_shape_is_stood_on_and_run_into_at_its_surface(amble_mode mode) {
    for (const auto &solid : solids) {
        SWEEP(queries, 0, 1) {
            set_case("%s, bullet_queries %g", solid.name, queries);
            amble_world_def def = amble_default_world_def();
            def.bullet_queries = queries != 0;
            Host host(WorldClass::Discrete, Broadphase::Tree, &def);
            btRigidBody *body = host.add(solid.make(host), bt(0, 0, 0));
            const double floor = -tallness() / 2;
            host.add(host.box(bt(20, 20, 1)), bt(0, 0, floor - 0.5));
            actor dropped = spawn(host.world, mode, xyz(0, 0, 3), nullptr),
                  runner = spawn(host.world, mode, xyz(-5, 0, floor), nullptr);
            walk(runner, 6, 0);
            host.run(0.55);
            const double tolerance = queries != 0 ? 0.015 : TOUCH;
            CHECK_VEC(feet_of(dropped), xyz(0, 0, 2), tolerance);
            CHECK(is_grounded(dropped) && state_of(dropped).ground.object == amble::object_id(body));
            CHECK_NEAR(feet_of(runner).x, -2 - nose(), tolerance);
            CHECK_NEAR(feet_of(runner).z, floor, tolerance);
        }
    }
}

// It must go straight and level, at full pace.
void check_level_walk(Host &host, amble_mode mode, amble_vec3 start) {
    actor who = spawn(host.world, mode, plus(start, xyz(0, 0, 0.1)), nullptr);
    host.run(0.25);
    walk(who, 2, 0.7);
    for (int tick = 1; tick <= 60; tick++) {
        host.step();
        CHECK(is_grounded(who));
        CHECK_VEC(feet_of(who), plus(start, times(xyz(2, 0.7, 0), tick / 60.0)), TOUCH);
    }
}

void add_grid(Host &host, int columns, int rows, double cell, amble_vec3 low) {
    auto *mesh = host.make<btTriangleMesh>();
    for (int x = 0; x < columns; x++)
        for (int y = 0; y < rows; y++) {
            const btVector3 a = bt(low.x + x * cell, low.y + y * cell, 0),
                            c = bt(low.x + (x + 1) * cell, low.y + (y + 1) * cell, 0);
            mesh->addTriangle(a, bt(c.x(), a.y(), 0), c);
            mesh->addTriangle(a, c, bt(a.x(), c.y(), 0));
        }
    host.add(mesh_of(host, mesh), bt(0, 0, 0));
}

void a_floor_of_3_cm_triangles_is_flat(amble_mode mode) {
    Host host;
    add_grid(host, 100, 60, 0.03, xyz(-0.5, -0.5, 0));
    check_level_walk(host, mode, xyz(0, 0, 0));
}

void a_floor_of_1_km_triangles_is_flat(amble_mode mode) {
    Host host;
    add_grid(host, 2, 2, 1000, xyz(-1000, -1000, 0));
    check_level_walk(host, mode, xyz(-1, -0.3, 0));
    check_level_walk(host, mode, xyz(700, 701, 0));
}

void a_plane_is_walked_in_its_bodys_frame(amble_mode mode) {
    Host host;
    host.add(host.make<btStaticPlaneShape>(bt(0, 1, 0), 2.F), bt(0, 0, 1), 0,
             btQuaternion(bt(1, 0, 0), SIMD_HALF_PI));
    check_level_walk(host, mode, xyz(0, 0, 3));
}

// Bullet centres a heightfield between its least and greatest heights, here 0 and 4.
void a_heightfield_is_walked_on_each_axis(amble_mode mode) {
    static const short heights[16] = {30, 30, 30, 30, 30, 30, 30, 30, 30, 30, 30, 30, 30, 30, 30, 30};
    const btQuaternion to_z[3] = {btQuaternion(bt(0, -1, 0), SIMD_HALF_PI),
                                  btQuaternion(bt(1, 0, 0), SIMD_HALF_PI), btQuaternion::getIdentity()};
    for (int axis = 0; axis < 3; axis++) {
        set_case("axis %d", axis);
        Host host;
        auto *field = host.make<btHeightfieldTerrainShape>(4, 4, heights, btScalar(0.1), btScalar(0),
                                                           btScalar(4), axis, PHY_SHORT, false);
        host.add(scaled(field, bt(2, 2, 2)), bt(0, 0, 0), 0, to_z[axis]);
        check_level_walk(host, mode, xyz(-1.5, 0, 2));
    }
}

// Its margin of 0.04 lies outside it, so the 20 degree side is 0.04 / cos 20 higher.
void a_low_cone_is_walked_over(amble_mode mode) {
    Host host;
    host.add_floor();
    const double height = 3 * tan_deg(20);
    host.add(host.make<btConeShapeZ>(3.F, btScalar(height)), bt(0, 0, height / 2));
    actor who = spawn(host.world, mode, xyz(-4, 0, 0), nullptr);
    walk(who, 3, 0);
    for (int tick = 0; tick < 180; tick++) {
        host.step();
        amble_vec3 feet = feet_of(who);
        double inward = 3 - hypot(feet.x, feet.y);
        CHECK(is_grounded(who));
        if (inward > 0.3 && inward < 2.7)
            CHECK_NEAR(feet.z, feet_on_slope(20, inward).z + 0.04 / cos_deg(20), 0.01);
    }
    CHECK(feet_of(who).x > 4);
}

void every_world_class_and_broadphase_runs_the_same_course(amble_mode mode) {
    for (WorldClass kind :
         {WorldClass::Discrete, WorldClass::MultiBody, WorldClass::SoftRigid, WorldClass::Threaded})
        for (Broadphase broadphase : {Broadphase::Tree, Broadphase::AxisSweep}) {
            set_case("world class %d, broadphase %d", int(kind), int(broadphase));
            Host host(kind, broadphase);
            host.add_floor();
            host.add(host.box(bt(20, 8, 0.6)), bt(11, 0, 0));
            host.add(host.box(bt(1, 8, 6)), bt(6.5, 0, 0));
            btRigidBody *crate = host.add(host.box(bt(1, 2, 1)), bt(4, 0, 0.8), 20);
            actor who = spawn(host.world, mode, xyz(0, 0, 0.5), nullptr);
            walk(who, 2, 0);
            host.run(3.5);
            CHECK_NEAR(crate->getCenterOfMassPosition().x(), 5.5, 0.03);
            CHECK_VEC(feet_of(who), xyz(5 - nose(), 0, 0.3), 0.05);
            walk(who, 0, 0);
            host.run(0.5);
            body_of(who)->applyCentralImpulse(bt(0, 0, GRAVITY * MASS));
            host.run(1);
            CHECK_NEAR(feet_of(who).z, mode == AMBLE_DYNAMIC ? 0.3 + GRAVITY / 2 : 0.3, 0.05);
        }
}

void a_curtain_gives_way(amble_mode mode) {
    Host host(WorldClass::SoftRigid);
    auto *bullet = static_cast<btSoftRigidDynamicsWorld *>(host.bullet);
    bullet->getWorldInfo().m_gravity = bullet->getGravity();
    host.add_floor();
    const int top_corners = 1 | 2;
    btSoftBody *curtain =
        btSoftBodyHelpers::CreatePatch(bullet->getWorldInfo(), bt(2, -1, 2.5), bt(2, 1, 2.5), bt(2, -1, 0.5),
                                       bt(2, 1, 0.5), 6, 6, top_corners, true);
    curtain->setTotalMass(1);
    curtain->m_cfg.kDP = btScalar(0.05); // damped, so that it hangs still by the time that the walker comes
    bullet->addSoftBody(curtain);
    actor who = spawn(host.world, mode, xyz(0, 0, 0), nullptr);
    host.run(4);
    walk(who, 2, 0);
    host.run(1.25);
    CHECK_RANGE(curtain->m_bounds[1].x(), 2.5, 4);
    host.run(1.25);
    CHECK_VEC(feet_of(who), xyz(5, 0, 0), 0.3);
    bullet->removeSoftBody(curtain);
    delete curtain;
}

// A host's own shape: a cylinder along x that Bullet knows only by its support function.
struct OwnPipe : btCylinderShapeX {
    explicit OwnPipe(const btVector3 &half) : btCylinderShapeX(half) {
        m_shapeType = CUSTOM_CONVEX_SHAPE_TYPE;
    }
};

btCollisionShape *flat_hull(Host &host) {
    auto *hull = host.make<btConvexHullShape>();
    for (int i = 0; i < 4; i++) hull->addPoint(corner(i, bt(25, 5, 0)) + bt(0, 0, 4.96));
    return hull;
}

btCollisionShape *many_sided_pipe(Host &host) {
    auto *hull = host.make<btConvexHullShape>();
    for (int i = 0; i < 1440; i++)
        hull->addPoint(bt(i % 2 ? 25 : -25, 4.96 * cos_deg(i / 4.0), 4.96 * sin_deg(i / 4.0)), false);
    hull->recalcLocalAabb();
    return hull;
}

btCollisionShape *long_spheres(Host &host, double radius) {
    const btVector3 centres[2] = {bt(-25, 0, 0), bt(25, 0, 0)};
    const btScalar radii[2] = {btScalar(radius), btScalar(radius)};
    return host.make<btMultiSphereShape>(centres, radii, 2);
}

// Each has a long ridge at z = 5, on which Bullet's own contacts are off by millimetres.
void large_convex_shapes_are_walked_exactly(amble_mode mode) {
    for (int kind = 0; kind < 8; kind++) {
        set_case("kind %d", kind);
        Host host;
        btCollisionShape *const shapes[] = {
            host.make<btCylinderShapeX>(bt(25, 5, 5)),
            host.make<OwnPipe>(bt(25, 5, 5)),
            host.make<btUniformScalingShape>(host.make<btCylinderShapeX>(bt(5, 1, 1)), 5.F),
            host.make<btMinkowskiSumShape>(host.make<btCylinderShapeX>(bt(25, 4, 4)),
                                           host.make<btSphereShape>(1.F)),
            long_spheres(host, 5),
            scaled(long_spheres(host, 10), bt(1, 2, 0.5)),
            flat_hull(host),
            many_sided_pipe(host)};
        host.add(shapes[kind], bt(0, 0, 0));
        actor who = spawn(host.world, mode, xyz(-3, 0, 5 - tallness() / 3.6), nullptr);
        host.run(0.25);
        const amble_vec3 start = feet_of(who);
        CHECK_VEC(start, xyz(-3, 0, 5.002), 0.01);
        walk(who, 3, 0);
        for (int tick = 1; tick <= 120; tick++) {
            host.step();
            CHECK(is_grounded(who));
            CHECK_VEC(feet_of(who), xyz(start.x + tick / 20.0, start.y, 5.002), 3e-4);
        }
    }
}

// Bullet's sweep is good to a millimetre or so on shapes of this size.
void cylinders_and_cones_lie_where_bullet_has_them(amble_mode mode) {
    for (int kind = 0; kind < 6; kind++) {
        SWEEP(x, 0, 0.2, -0.35) {
            set_case("kind %d, x %g", kind, x);
            Host host;
            const btVector3 half = bt(1, 0.8, 1.2);
            btCollisionShape *const shapes[] = {
                host.make<btCylinderShapeX>(half), host.make<btCylinderShape>(half),
                host.make<btCylinderShapeZ>(half), host.make<btConeShapeX>(2.F, 9.F),
                host.make<btConeShape>(2.F, 9.F),  host.make<btConeShapeZ>(3.F, 1.F)};
            host.add(scaled(shapes[kind], bt(1.5, 1.25, 0.75)), bt(0, 0, 0));
            btSphereShape foot(btScalar(RADIUS));
            btCollisionWorld::ClosestConvexResultCallback drop(bt(x, 0.1, 4), bt(x, 0.1, 0));
            host.bullet->convexSweepTest(&foot, placed(bt(x, 0.1, 4)), placed(bt(x, 0.1, 0)), drop);
            const amble_vec3 expected = xyz(x, 0.1, 4 * (1.0 - drop.m_closestHitFraction) - RADIUS);
            actor who = spawn(host.world, mode, plus(expected, xyz(0, 0, 0.05)), nullptr);
            host.run(0.3);
            CHECK_VEC(feet_of(who), expected, TOUCH);
        }
    }
}

} // namespace

extern "C" const test_case shape_tests[] = {
    IN_BOTH_MODES(every_shape_is_stood_on_and_run_into_at_its_surface),
    IN_BOTH_MODES(a_floor_of_3_cm_triangles_is_flat),
    IN_BOTH_MODES(a_floor_of_1_km_triangles_is_flat),
    IN_BOTH_MODES(a_plane_is_walked_in_its_bodys_frame),
    IN_BOTH_MODES(a_heightfield_is_walked_on_each_axis),
    IN_BOTH_MODES(a_low_cone_is_walked_over),
    IN_BOTH_MODES(every_world_class_and_broadphase_runs_the_same_course),
    IN_BOTH_MODES(a_curtain_gives_way),
    IN_BOTH_MODES(large_convex_shapes_are_walked_exactly),
    IN_BOTH_MODES_FOR(THE_CAPSULE, cylinders_and_cones_lie_where_bullet_has_them),
    END_OF_TESTS,
};
