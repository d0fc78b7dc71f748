// The drop-in's ghost has its manifolds twice, for the price of one narrowphase.
#include "tests/hosts/player.hpp"

#include <BulletCollision/CollisionShapes/btHeightfieldTerrainShape.h>

#include <initializer_list>

namespace ghost_manifolds {

// The dispatcher's manifolds have the same points. Bullet's own are only as good as its iterations.
inline bool check_same_points(const Host &host, const Host &reference) {
    btDispatcher &own = *host.bullet->getDispatcher(), &theirs = *reference.bullet->getDispatcher();
    if (!CHECK(own.getNumManifolds() == theirs.getNumManifolds())) return false;
    for (int i = 0; i < own.getNumManifolds(); i++) {
        const btPersistentManifold &got = *own.getManifoldByIndexInternal(i),
                                   &wanted = *theirs.getManifoldByIndexInternal(i);
        if (!CHECK(got.getNumContacts() == wanted.getNumContacts())) return false;
        for (int k = 0; k < got.getNumContacts(); k++) {
            const btManifoldPoint &a = got.getContactPoint(k), &b = wanted.getContactPoint(k);
            CHECK_NEAR(a.getDistance(), b.getDistance(), 1e-4);
            CHECK_NEAR(a.getPositionWorldOnA().distance(b.getPositionWorldOnA()), 0, 1e-3);
            CHECK_NEAR(a.getPositionWorldOnB().distance(b.getPositionWorldOnB()), 0, 1e-3);
            CHECK_NEAR(a.m_normalWorldOnB.distance(b.m_normalWorldOnB), 0, 3e-3);
            CHECK(a.m_combinedFriction == b.m_combinedFriction);
            if (got.getBody1()->getCollisionShape()->isConcave())
                CHECK(a.m_partId1 == b.m_partId1 && a.m_index1 == b.m_index1);
        }
    }
    return true;
}

// Bullet's own narrowphase, through a callback that the drop-in has to take for the host's.
inline void share_nothing(Host &host) {
    static_cast<btCollisionDispatcher *>(host.bullet->getDispatcher())
        ->setNearCallback(
            [](btBroadphasePair &pair, btCollisionDispatcher &dispatcher, const btDispatcherInfo &info) {
                btCollisionDispatcher::defaultNearCallback(pair, dispatcher, info);
            });
}

// Over a mesh and a compound to a wall, with a jump, a warp, a pause and a wall that is moved.
inline void the_points_are_those_of_two_narrowphases() {
    GhostHost hosts[2];
    DropIn *players[2];
    btRigidBody *walls[2];
    share_nothing(hosts[1]);
    for (int i = 0; i < 2; i++) {
        hosts[i].add_mesh_floor();
        auto *steps = hosts[i].make<btCompoundShape>();
        for (double x : {1, 2}) steps->addChildShape(placed(bt(x, 0, 0)), hosts[i].box(bt(1, 4, 0.2 * x)));
        hosts[i].add(steps, bt(0, 0, 0));
        walls[i] = hosts[i].add_wall(4);
        players[i] = hosts[i].add_player();
        hosts[i].walk(players[i], 3, 0.3);
    }
    for (int tick = 0; tick < 260; tick++) {
        set_case("tick %d", tick);
        for (int i = 0; i < 2; i++) {
            if (tick == 90) players[i]->jump();
            if (tick == 150) players[i]->warp(bt(3, -3, HEIGHT / 2));
            if (tick == 200) walls[i]->getWorldTransform().getOrigin() += bt(0.01, 0, 0);
            if (tick == 220) hosts[i].bullet->removeAction(players[i]);
            if (tick == 230) players[i]->getGhostObject()->getWorldTransform().getOrigin() += bt(0, 0, 0.01);
            hosts[i].step();
        }
        // A manifold keeps old points, and only the world's meets the host's edits before the next move.
        if (tick < 150 && !check_same_points(hosts[0], hosts[1])) return;
        btDispatcher &shared = *hosts[0].bullet->getDispatcher(), &plain = *hosts[1].bullet->getDispatcher();
        if (!CHECK(shared.getNumManifolds() == plain.getNumManifolds())) return;
        for (int i = 0; i < plain.getNumManifolds(); i++)
            CHECK_NEAR(fmin(nearest_in(*shared.getManifoldByIndexInternal(i)), snug),
                       fmin(nearest_in(*plain.getManifoldByIndexInternal(i)), snug), 1e-4);
    }
}

inline void a_shape_that_shrinks_leaves_no_points_of_its_old_surface() {
    GhostHost host;
    btRigidBody *floor = host.add_floor();
    btPairCachingGhostObject *ghost = host.add_player()->getGhostObject();
    host.run(0.1);
    ghost->getCollisionShape()->setLocalScaling(bt(1, 1, 0.5));
    for (int tick = 0; tick < 5; tick++) {
        host.step();
        CHECK_NEAR(manifold_distance(host, ghost, floor), 0, snug);
    }
}

enum class Ground { Box, Mesh, ScaledMesh, Heightfield };

inline btCollisionShape *make_ground(Host &host, Ground kind) {
    static const short heights[4 * 4] = {0, 2, 0, 1, 3, 0, 4, 0, 0, 2, -3, 0, 1, 0, 0, 0};
    if (kind == Ground::Box) return host.box(bt(2, 2, 0.4));
    auto *field = host.make<btHeightfieldTerrainShape>(4, 4, heights, btScalar(0.1), btScalar(-1),
                                                       btScalar(1), 2, PHY_SHORT, false);
    if (kind == Ground::Heightfield) return field;
    auto *triangles = host.make<btTriangleMesh>();
    const btVector3 corners[] = {bt(-2, -2, 0), bt(2, -2, 0.2), bt(2, 2, 0), bt(-2, 2, -0.1)};
    for (int i = 0; i < 4; i++) triangles->addTriangle(corners[i], corners[(i + 1) % 4], bt(0, 0, 0.4));
    auto *mesh = host.make<btBvhTriangleMeshShape>(triangles, true);
    if (kind == Ground::Mesh) return mesh;
    return host.make<btScaledBvhTriangleMeshShape>(mesh, bt(0.8, 1.2, 0.5));
}

// Across tilted ground and off its edge. Which of the two came first decides which is a manifold's A.
inline void a_capsule_has_bullets_points_on_boxes_and_meshes() {
    for (Ground kind : {Ground::Box, Ground::Mesh, Ground::ScaledMesh, Ground::Heightfield})
        for (bool ghost_first : {false, true}) {
            GhostHost hosts[2];
            share_nothing(hosts[1]);
            for (GhostHost &host : hosts) {
                if (ghost_first) host.walk(host.add_player(bt(4.2, 2.2, 1.3)), 2, 0.4);
                host.add(make_ground(host, kind), bt(5, 2, 0), 0, btQuaternion(bt(1, 2, 5), btScalar(0.4)));
                if (!ghost_first) host.walk(host.add_player(bt(4.2, 2.2, 1.3)), 2, 0.4);
            }
            int ticks_in_touch = 0;
            for (int tick = 0; tick < 100; tick++) {
                set_case("ground %d, ghost first %d, tick %d", int(kind), ghost_first, tick);
                for (GhostHost &host : hosts) host.step();
                if (!check_same_points(hosts[0], hosts[1])) break;
                const btCollisionObjectArray &objects = hosts[0].bullet->getCollisionObjectArray();
                ticks_in_touch += manifold_distance(hosts[0], objects[0], objects[1]) < 0;
            }
            CHECK_RANGE(ticks_in_touch, 20, 100);
        }
}

inline void a_mesh_is_searched_for_one_narrowphase_a_step() {
    int searches[2];
    for (int shares = 0; shares < 2; shares++) {
        GhostHost host;
        if (!shares) share_nothing(host);
        auto *mesh = host.make<btTriangleMesh>();
        mesh->addTriangle(bt(-9, -9, 0), bt(9, -9, 0), bt(0, 9, 0));
        auto *floor = host.make<CountedMesh>(mesh, true);
        host.add(floor, bt(0, 0, 0));
        host.walk(host.add_player(), 1);
        host.run(0.1);
        floor->searches = 0;
        host.run(1);
        searches[shares] = floor->searches;
    }
    CHECK_EQUAL(searches[0] - searches[1], 60);
}

inline void bullets_contact_callbacks_hear_of_both_manifolds() {
    static int heard;
    GhostHost host;
    btRigidBody *floor = host.add_floor();
    floor->setCollisionFlags(floor->getCollisionFlags() | btCollisionObject::CF_CUSTOM_MATERIAL_CALLBACK);
    host.walk(host.add_player(), 1);
    host.run(0.1);
    heard = 0;
    gContactAddedCallback = [](btManifoldPoint &, const btCollisionObjectWrapper *, int, int,
                               const btCollisionObjectWrapper *, int, int) { return ++heard > 0; };
    host.run(1);
    gContactAddedCallback = nullptr;
    CHECK_EQUAL(heard, 2 * 60);
}

inline void the_manifolds_outlive_the_controller() {
    GhostHost host;
    btRigidBody *floor = host.add_floor();
    DropIn *player = host.add_player();
    btPairCachingGhostObject *ghost = player->getGhostObject();
    host.run(0.1);
    host.bullet->removeAction(player);
    host.free(player);
    host.run(0.1);
    CHECK(manifold_distance(host, ghost, floor) < 0);
    host.bullet->removeCollisionObject(ghost);
    CHECK_EQUAL(host.bullet->getDispatcher()->getNumManifolds(), 0);
}

const test_case tests[] = {ONCE(the_points_are_those_of_two_narrowphases),
                           ONCE(a_capsule_has_bullets_points_on_boxes_and_meshes),
                           ONCE(a_shape_that_shrinks_leaves_no_points_of_its_old_surface),
                           ONCE(a_mesh_is_searched_for_one_narrowphase_a_step),
                           ONCE(bullets_contact_callbacks_hear_of_both_manifolds),
                           ONCE(the_manifolds_outlive_the_controller),
                           END_OF_TESTS};

} // namespace ghost_manifolds
