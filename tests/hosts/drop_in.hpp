// What the drop-in promises beyond behaving as Bullet's controller does.
#include "tests/hosts/player.hpp"

namespace drop_in {

inline amble_state state_in(const DropIn *player) {
    AMBLE_SIZED(amble_state, state);
    CHECK_OK(amble_character_get_state(player->getAmbleWorld(), player->getAmbleCharacter(), &state));
    return state;
}

// ---- The fitted capsule. ----

inline void check_fit(const char *name, btConvexShape *(*make)(Host &), double radius, double below,
                      double above) {
    set_case("%s", name);
    GhostHost host;
    host.add_floor();
    host.add_wall(2);
    DropIn *player = host.add_player(bt(0, 0, 3), make(host));
    player->setAngularVelocity(bt(0, 0, 1));
    host.walk(player, 2);
    host.run(2);
    CHECK_OK(player->getAmbleStatus());
    CHECK_VEC(where(player), xyz(2 - radius, 0, below), snug);
    CHECK_NEAR(state_in(player).height, below + above, 4 * snug);
}

template <class Shape> btConvexShape *boxy(Host &host) { return host.make<Shape>(bt(0.4, 0.25, 0.9)); }

inline btConvexShape *hull_on_its_feet(Host &host) {
    auto *hull = host.make<btConvexHullShape>();
    for (int corner = 0; corner < 8; corner++)
        hull->addPoint(bt(corner & 1 ? 0.3 : -0.3, corner & 2 ? 0.2 : -0.2, corner & 4 ? 1.6 : 0));
    return hull;
}

inline void any_convex_shape_gets_a_capsule() {
    const double margin = CONVEX_DISTANCE_MARGIN;
    check_fit("box", boxy<btBoxShape>, 0.25, 0.9, 0.9);
    check_fit("cylinder", boxy<btCylinderShapeZ>, 0.4, 0.9, 0.9);
    check_fit("hull", hull_on_its_feet, 0.2 + margin, margin, 1.6 + margin);
    auto ball = [](Host &host) -> btConvexShape * { return host.make<btSphereShape>(0.5); };
    check_fit("ball", ball, 0.5, 0.5, 0.5);
    auto lying = [](Host &host) -> btConvexShape * { return host.make<btCapsuleShape>(0.5, 1); };
    check_fit("lying capsule", lying, 0.5, 0.5, 0.5);
}

inline void a_growing_shape_keeps_its_feet_and_waits_for_room() {
    GhostHost host;
    host.add_floor();
    host.add(host.box(bt(2, 2, 1)), bt(0, 0, 1.8));
    btConvexShape *shape = host.capsule();
    shape->setLocalScaling(bt(1, 1, 0.5));
    DropIn *player = host.add_player(bt(0, 0, 0.6), shape);
    host.run(0.2);
    shape->setLocalScaling(bt(1, 1, 1));
    host.run(0.2);
    CHECK_NEAR(where(player).z, HEIGHT / 2, snug);
    CHECK_NEAR(state_in(player).height, 1.2, 4 * snug);
    host.walk(player, 2);
    host.run(1);
    CHECK_VEC(where(player), xyz(2, 0, HEIGHT / 2), snug);
    CHECK_NEAR(state_in(player).height, HEIGHT, 4 * snug);
}

inline void units_follow_the_shape() {
    SWEEP(metre, 0.1, 70, 100) {
        set_case("%g units a metre", metre);
        GhostHost host;
        host.add(host.box(bt(20, 20, 1) * btScalar(metre)), bt(0, 0, -0.5 * metre));
        host.add(host.box(bt(4, 4, 0.6) * btScalar(metre)), bt(3 * metre, 0, 0));
        auto *shape = host.make<btCapsuleShapeZ>(RADIUS * metre, (HEIGHT - 2 * RADIUS) * metre);
        DropIn *player = host.add_player(bt(0, 0, metre), shape);
        player->setStepHeight(btScalar(STEP_HEIGHT * metre));
        player->setGravity(bt(0, 0, -GRAVITY * metre));
        host.walk(player, 2 * metre);
        host.run(1);
        CHECK_VEC(times(where(player), 1 / metre), xyz(2, 0, 0.3 + HEIGHT / 2), snug);
        CHECK_NEAR(state_in(player).position.z / metre, 0.302, 0.0005);
    }
}

inline void turning_over_keeps_the_ghost_in_place() {
    GhostHost host;
    host.add_floor();
    host.add(host.box(bt(9, 9, 1)), bt(0, 0, 4.5));
    DropIn *player = host.add_player();
    host.run(0.2);
    player->setGravity(bt(0, 0, GRAVITY));
    host.step();
    CHECK_VEC(where(player), xyz(0, 0, HEIGHT / 2), 0.01);
    host.run(1);
    CHECK(player->onGround());
    CHECK_VEC(where(player), xyz(0, 0, 4 - HEIGHT / 2), snug);
}

// ---- What Bullet's controller cannot do. ----

inline void it_rides_a_platform() {
    SWEEP(substeps, 1, 4) {
        set_case("%g steps a frame", substeps);
        GhostHost host;
        btRigidBody *platform = host.add_kinematic(host.box(bt(2, 2, 1)), bt(0, 0, -0.5));
        DropIn *player = host.add_player();
        host.run(0.2);
        for (int i = 0; i < 64; i += int(substeps)) {
            platform->getWorldTransform().getOrigin() += bt(2, 0, 1) * btScalar(substeps / 64);
            // A scene graph hands the pose back a little rounded.
            player->getGhostObject()->getWorldTransform().getOrigin() *= 1 + FLT_EPSILON;
            host.bullet->stepSimulation(btScalar(substeps / 64), 4, btScalar(1.0 / 64));
        }
        CHECK_VEC(where(player), xyz(2, 0, 1 + HEIGHT / 2), snug);
    }
}

inline void it_pushes_a_light_crate_but_not_a_heavy_one() {
    SWEEP(mass, 20, 2000) {
        set_case("%g kg", mass);
        GhostHost host;
        host.add_floor();
        btRigidBody *crate = host.add(host.box(bt(1, 1, 1)), bt(1.5, 0, 0.5), btScalar(mass));
        DropIn *player = host.add_player();
        host.walk(player, 1);
        host.run(3);
        // Within each tick, friction takes 4 cm/s off the crate.
        CHECK_NEAR(where(player).x, mass < 100 ? 0.7 + 2.3 * 0.96 : 0.7, mass < 100 ? 0.03 : 0.01);
        CHECK_NEAR(crate->getWorldTransform().getOrigin().x() - where(player).x, 0.8, 0.02);
    }
}

inline void it_stands_on_loose_bodies() {
    SWEEP(rise, 0, 1) {
        set_case("rising at %g m/s", rise);
        GhostHost host;
        host.add_floor();
        btRigidBody *raft = host.add(host.box(bt(2, 2, 1)), bt(0, 0, 0.5), rise > 0 ? 1e7 : 50);
        DropIn *player = host.add_player(bt(0, 0, 1 + HEIGHT / 2));
        host.run(0.5);
        if (rise > 0) raft->setGravity(bt(0, 0, 0));
        raft->setLinearVelocity(bt(0, 0, rise));
        raft->activate();
        host.run(2);
        CHECK_VEC(where(player), xyz(0, 0, 1 + HEIGHT / 2 + 2 * rise), 0.02);
        CHECK(player->onGround());
    }
}

inline void a_crate_rests_against_it() {
    GhostHost host;
    host.add_floor();
    DropIn *player = host.add_player();
    btRigidBody *crate = host.add(host.box(bt(1, 1, 1)), bt(1, 0, 0.5), 20);
    crate->setGravity(bt(-5, 0, -GRAVITY));
    host.run(2);
    const amble_vec3 settled = where(player);
    host.run(2);
    CHECK_VEC(where(player), settled, snug);
    CHECK_NEAR(crate->getWorldTransform().getOrigin().x() - settled.x, 0.5 + RADIUS, 0.005);
}

inline void it_falls_after_an_interval_has_run_out() {
    GhostHost host;
    host.add_floor();
    DropIn *player = host.add_player(bt(0, 0, 5));
    player->setVelocityForTimeInterval(bt(1, 0, 0), btScalar(0.11));
    host.run(1);
    CHECK_VEC(where(player), xyz(0.11, 0, HEIGHT / 2), snug);
}

inline void a_jump_in_the_air_replaces_the_fall() {
    GhostHost host;
    DropIn *player = host.add_player(bt(0, 0, 0));
    player->setGravity(bt(0, 0, -10));
    host.run(1);
    player->jump(bt(3, 0, 4));
    host.run(0.4);
    // 5 m/s along the axis, less gravity, covers 1.2 m. The level part is in Bullet's steps.
    CHECK_VEC(where(player), xyz(0.6 * (1.2 - 2 * host.tick), 0, -5 + 0.8 * 1.2), 0.001);
    CHECK_NEAR(player->getLinearVelocity().z(), 1, 0.001);
}

inline void amble_settings_apply() {
    GhostHost host;
    host.add(host.box(bt(2, 2, 1)), bt(0, 0, -0.5));
    DropIn *player = host.add_player();
    amble_settings settings = amble_default_settings(1);
    settings.stay_on_ledges = true;
    player->setAmbleSettings(settings);
    host.walk(player, 2);
    host.run(2);
    CHECK(player->onGround());
    CHECK_RANGE(where(player).x, 0.5, 1 + RADIUS);
}

// ---- Changes to the level, of which its host tells it nothing. ----

inline void it_sees_a_mesh_or_a_compound_edited_in_place() {
    for (bool keep : {true, false}) {
        GhostHost host;
        btVector3 corners[] = {bt(-9, -9, 0), bt(9, -9, 0), bt(0, 9, 0)};
        int indices[] = {0, 1, 2};
        auto *triangle = host.make<btTriangleIndexVertexArray>(1, indices, int(sizeof indices), 3,
                                                               &corners[0][0], int(sizeof corners[0]));
        auto *mesh = host.make<btBvhTriangleMeshShape>(triangle, true, bt(-9, -9, -9), bt(9, 9, 9));
        auto *compound = host.make<btCompoundShape>();
        for (double z : {-9.0, -0.5, 9.0})
            compound->addChildShape(placed(bt(0, 0, z)), host.box(bt(4, 4, 1)));
        host.add(mesh, bt(0, 0, 0));
        host.add(compound, bt(30, 0, 0));
        DropIn *const players[] = {host.add_player(), host.add_player(bt(30, 0, HEIGHT / 2))};
        for (DropIn *player : players) player->setAmbleKeepStaticContacts(keep);
        host.run(0.5);
        for (btVector3 &corner : corners) corner.setZ(btScalar(0.05));
        mesh->partialRefitTree(bt(-8, -8, -1), bt(8, 8, 1));
        compound->updateChildTransform(1, placed(bt(0, 0, -0.45)));
        host.step();
        for (DropIn *player : players) CHECK_NEAR(where(player).z, HEIGHT / 2 + 0.05, snug);
    }
}

// Two triangles, each a part of its own. One is the floor, and the other is far below it.
template <class Number, class Index>
void check_mesh_edits(PHY_ScalarType number_type, PHY_ScalarType index_type) {
    GhostHost host;
    Number corners[2][3][3] = {{{-9, -9, -8}, {9, -9, -8}, {0, 9, -8}}, {{-9, -9, 0}, {9, -9, 0}, {0, 9, 0}}};
    const Index indices[] = {0, 1, 2};
    auto *parts = host.make<btTriangleIndexVertexArray>();
    for (const auto &triangle : corners) {
        btIndexedMesh part;
        part.m_numTriangles = 1;
        part.m_triangleIndexBase = reinterpret_cast<const unsigned char *>(indices);
        part.m_triangleIndexStride = sizeof indices;
        part.m_numVertices = 3;
        part.m_vertexBase = reinterpret_cast<const unsigned char *>(triangle);
        part.m_vertexStride = sizeof triangle[0];
        part.m_vertexType = number_type;
        parts->addIndexedMesh(part, index_type);
    }
    auto *mesh = host.make<btBvhTriangleMeshShape>(parts, true, bt(-9, -9, -9), bt(9, 9, 9));
    host.add(mesh, bt(0, 0, 0));
    DropIn *player = host.add_player();
    host.run(0.5);
    corners[1][2][2] = Number(0.1); // and the tree is left as it is
    host.step();
    CHECK_NEAR(where(player).z, HEIGHT / 2 + 0.05, snug);
    host.run(0.5);
    for (Number *corner : corners[0]) corner[2] = Number(0.15);
    mesh->getOptimizedBvh()->refit(parts, bt(-9, -9, -9), bt(9, 9, 9)); // and the shape's bounds are left
    host.step();
    CHECK_NEAR(where(player).z, HEIGHT / 2 + 0.15, snug);
}

inline void it_sees_a_near_vertex_move_and_a_far_triangle_arrive() {
    check_mesh_edits<float, uint16_t>(PHY_FLOAT, PHY_SHORT);
    check_mesh_edits<double, uint32_t>(PHY_DOUBLE, PHY_INTEGER);
}

inline void a_mesh_that_is_not_edited_is_not_copied_on_each_step() {
    GhostHost host;
    auto *triangle = host.make<btTriangleMesh>();
    triangle->addTriangle(bt(-9, -9, 0), bt(9, -9, 0), bt(0, 9, 0));
    auto *mesh = host.make<CountedMesh>(triangle, true);
    host.add(mesh, bt(0, 0, 0));
    DropIn *player = host.add_player();
    player->setAmbleKeepStaticContacts(false);
    host.walk(player, 2);
    host.run(2);
    CHECK_RANGE(mesh->searches, 1, 20);
}

inline void it_sees_boxes_come_change_and_go() {
    GhostHost host;
    host.bullet->setForceUpdateAllAabbs(false);
    host.add_floor();
    DropIn *player = host.add_player();
    const auto check_feet_at = [&](double z) {
        host.run(0.5);
        CHECK_NEAR(where(player).z, HEIGHT / 2 + z, snug);
    };
    check_feet_at(0);
    btRigidBody *mat = host.add(host.box(bt(4, 4, 1)), bt(0, 0, -0.45));
    check_feet_at(0.05);
    mat->getWorldTransform().getOrigin() += bt(0, 0, 0.05);
    check_feet_at(0.1);
    mat->getCollisionShape()->setLocalScaling(bt(1, 1, 0.9));
    check_feet_at(0.05);
    for (bool passive : {true, false}) {
        mat->setCollisionFlags(mat->getCollisionFlags() ^ btCollisionObject::CF_NO_CONTACT_RESPONSE);
        check_feet_at(passive ? 0 : 0.05);
    }
    host.bullet->removeRigidBody(mat);
    host.free(mat);
    check_feet_at(0);
}

inline void it_forgets_the_others_that_it_has_passed() {
    GhostHost host;
    host.add_floor();
    for (int i = 0; i < 40; i++) host.add_player(bt(2 * i, 0.7, HEIGHT / 2));
    DropIn *player = host.add_player();
    host.walk(player, 20);
    AMBLE_SIZED(amble_world_stats, early);
    AMBLE_SIZED(amble_world_stats, late);
    host.run(1);
    CHECK_OK(amble_world_get_stats(player->getAmbleWorld(), &early));
    host.run(3);
    CHECK_OK(amble_world_get_stats(player->getAmbleWorld(), &late));
    CHECK_NEAR(where(player).x, 80, 0.1);
    CHECK_RANGE(double(late.bytes), 0, 1.2 * double(early.bytes));
}

// ---- Giving up static contacts. ----

inline void static_contacts_can_be_given_up_and_taken_back() {
    GhostHost host;
    btRigidBody *floor = host.add_floor();
    DropIn *player = host.add_player();
    host.walk(player, 1);
    for (bool keep : {true, false, true}) {
        set_case("keep %d", keep);
        player->setAmbleKeepStaticContacts(keep);
        host.run(0.1);
        CHECK_EQUAL(manifold_distance(host, player->getGhostObject(), floor) < 0, keep);
        CHECK_EQUAL(host.bullet->getDispatcher()->getNumManifolds(), keep ? 2 : 0);
        CHECK_EQUAL(player->getGhostObject()->getNumOverlappingObjects(), 1);
        CHECK_EQUAL(player->getGhostObject()->isActive(), keep);
    }
}

// Through a static trigger and over a step, into a sleeping crate and another character.
inline amble_vec3 end_of_course(bool keep) {
    GhostHost host;
    host.bullet->setForceUpdateAllAabbs(false);
    host.add_floor();
    btRigidBody *trigger = host.add(host.box(bt(1, 1, 4)), bt(2, 0, 1));
    trigger->setCollisionFlags(trigger->getCollisionFlags() | btCollisionObject::CF_NO_CONTACT_RESPONSE);
    host.add(host.box(bt(1, 4, 0.4)), bt(4, 0, 0));
    btRigidBody *crate = host.add(host.box(bt(1, 1, 1)), bt(7, 0, 0.5), 20);
    DropIn *player = host.add_player(), *other = host.add_player(bt(0, 5, HEIGHT / 2));
    for (DropIn *each : {player, other}) each->setAmbleKeepStaticContacts(keep);
    host.run(3);
    CHECK(!crate->isActive());
    host.walk(player, 2);
    host.run(1);
    CHECK(manifold_distance(host, player->getGhostObject(), trigger) < 0);
    host.run(2.5);
    CHECK(crate->getWorldTransform().getOrigin().x() > 7.3);
    const amble_vec3 pushed_to = where(player);
    player->warp(bt(-2, 5, HEIGHT / 2));
    host.run(1.5);
    CHECK_NEAR(where(player).x, -2 * RADIUS, 4 * snug);
    CHECK(manifold_distance(host, player->getGhostObject(), other->getGhostObject()) < snug);
    return pushed_to;
}

inline void giving_up_static_contacts_changes_nothing_else() {
    CHECK_VEC(end_of_course(false), end_of_course(true), snug);
}

// ---- Several of them. ----

inline void they_block_each_other() {
    for (bool boxes : {false, true}) {
        for (bool walker_first : {false, true}) {
            set_case("boxes %d, walker first %d", boxes, walker_first);
            GhostHost host;
            host.add_floor();
            btConvexShape *shape = boxes ? host.box(bt(2 * RADIUS, 2 * RADIUS, HEIGHT)) : host.capsule();
            DropIn *walker = host.make_player(bt(0, 0, HEIGHT / 2), shape);
            DropIn *stander = host.make_player(bt(2, 0, HEIGHT / 2), shape);
            // Corner first, a box reaches out past its capsule.
            walker->getGhostObject()->getWorldTransform().setRotation({bt(0, 0, 1), SIMD_PI / 4});
            host.attach(walker_first ? walker : stander);
            host.attach(walker_first ? stander : walker);
            host.walk(walker, 3);
            host.run(2);
            CHECK_VEC(where(stander), xyz(2, 0, HEIGHT / 2), snug);
            CHECK_VEC(where(walker), xyz(2 - 2 * RADIUS, 0, HEIGHT / 2), 4 * snug);
        }
    }
}

inline void it_and_a_character_of_the_c_api_block_each_other(amble_mode mode) {
    for (bool drop_in_walks : {false, true}) {
        set_case("drop-in walks %d", drop_in_walks);
        GhostHost host;
        host.add_floor();
        DropIn *player = host.add_player();
        actor other = spawn(host.world, mode, xyz(2, 0, 0), nullptr);
        host.walk(player, drop_in_walks ? 2 : 0);
        walk(other, drop_in_walks ? 0 : -2, 0);
        host.run(2);
        CHECK_NEAR(feet_of(other).x - where(player).x, 2 * RADIUS, 0.01);
        // A dynamic walker is a loose body, whose strike knocks an equal mass back at 1 m/s. That takes it 5
        // cm, and the walker's own speed one more.
        const double knocked = mode == AMBLE_DYNAMIC && !drop_in_walks ? -0.06 : 0;
        CHECK_NEAR(drop_in_walks ? feet_of(other).x - 2 : where(player).x, knocked, 0.01);
    }
}

inline void a_crowd_neither_overlaps_nor_climbs() {
    const int count = 12;
    GhostHost host;
    host.add_floor();
    DropIn *players[count];
    for (int i = 0; i < count; i++)
        players[i] = host.add_player(bt(3 * cos_deg(30 * i), 3.5 * sin_deg(30 * i), HEIGHT / 2));
    double nearest = INFINITY, highest = 0;
    for (int tick = 0; tick < 150; tick++) {
        for (DropIn *player : players) host.walk(player, -2 * where(player).x, -2 * where(player).y);
        host.step();
        for (int i = 0; i < count; i++) {
            highest = fmax(highest, where(players[i]).z);
            for (int k = 0; k < i; k++) nearest = fmin(nearest, apart(where(players[i]), where(players[k])));
        }
    }
    CHECK_NEAR(nearest, 2 * RADIUS, 4 * snug);
    CHECK_NEAR(highest, HEIGHT / 2, snug);
}

struct Counting : DropIn {
    using DropIn::DropIn;
    bool needsCollision(const btCollisionObject *, const btCollisionObject *) override { return ++asked; }
    long asked = 0;
};

inline long objects_met_among(int count) {
    GhostHost host;
    host.add_floor();
    Counting *first = host.add_player<Counting>();
    for (int i = 1; i < count; i++) host.add_player(bt(3 * (i % 16), 3 * (i >> 4), HEIGHT / 2));
    host.run(0.1);
    return first->asked;
}

inline void far_ones_cost_nothing() {
    CHECK(objects_met_among(2) > 0);
    CHECK_EQUAL(objects_met_among(200), objects_met_among(2));
}

inline void removing_the_action_pauses_one() {
    GhostHost host;
    DropIn *paused = host.add_player(bt(0, 0, 0)), *other = host.add_player(bt(5, 0, 0));
    host.run(0.5);
    host.bullet->removeAction(paused);
    const amble_vec3 midway = where(paused);
    host.run(0.5);
    CHECK_VEC(where(paused), midway, 0);
    host.bullet->addAction(paused);
    host.bullet->removeAction(other);
    host.run(0.5);
    CHECK_NEAR(where(paused).z, where(other).z, 1e-4);
}

const test_case tests[] = {ONCE(any_convex_shape_gets_a_capsule),
                           ONCE(a_growing_shape_keeps_its_feet_and_waits_for_room),
                           ONCE(units_follow_the_shape),
                           ONCE(turning_over_keeps_the_ghost_in_place),
                           ONCE(it_rides_a_platform),
                           ONCE(it_pushes_a_light_crate_but_not_a_heavy_one),
                           ONCE(it_stands_on_loose_bodies),
                           ONCE(it_falls_after_an_interval_has_run_out),
                           ONCE(a_jump_in_the_air_replaces_the_fall),
                           ONCE(amble_settings_apply),
                           ONCE(it_sees_a_mesh_or_a_compound_edited_in_place),
                           ONCE(it_sees_a_near_vertex_move_and_a_far_triangle_arrive),
                           ONCE(a_mesh_that_is_not_edited_is_not_copied_on_each_step),
                           ONCE(it_sees_boxes_come_change_and_go),
                           ONCE(it_forgets_the_others_that_it_has_passed),
                           ONCE(static_contacts_can_be_given_up_and_taken_back),
                           ONCE(giving_up_static_contacts_changes_nothing_else),
                           ONCE(they_block_each_other),
                           ONCE(a_crowd_neither_overlaps_nor_climbs),
                           ONCE(far_ones_cost_nothing),
                           ONCE(removing_the_action_pauses_one),
                           ONCE(a_crate_rests_against_it),
                           IN_BOTH_MODES(it_and_a_character_of_the_c_api_block_each_other),
                           END_OF_TESTS};

} // namespace drop_in
