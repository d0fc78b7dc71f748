// The C API in a world that has an overlap filter callback, or that reads the dispatcher's manifolds.
#include "tests/hosts/player.hpp"

namespace filters {

struct Tag {
    int team;
};

// It ignores Bullet's masks, and follows user pointers unchecked.
inline bool teams_differ(const btCollisionObject &a, const btCollisionObject &b) {
    return static_cast<const Tag *>(a.getUserPointer())->team !=
           static_cast<const Tag *>(b.getUserPointer())->team;
}

struct TeamHost : GhostHost {
    TeamHost() {
        tagged(add_floor(), 0);
        filter_pairs(*this, teams_differ);
    }

    btRigidBody *tagged(btRigidBody *body, int team) {
        body->setUserPointer(make<Tag>(Tag{team}));
        return body;
    }

    // With a mask that meets nothing.
    btRigidBody *add_block(double x, int team, btScalar mass = 0) {
        btBoxShape *shape = box(bt(1, 2, 1));
        btRigidBody::btRigidBodyConstructionInfo info(mass, nullptr, shape);
        info.m_startWorldTransform = placed(bt(x + 0.5, 0, 0.5));
        btRigidBody *body = tagged(make<btRigidBody>(info), team);
        bullet->addRigidBody(body, 0, 0);
        return body;
    }

    actor add_member(amble_mode mode, double x, int team) {
        amble_character_def def = amble_default_character_def();
        def.mode = mode;
        def.position = xyz(x, 0, 0);
        def.body_user = make<Tag>(Tag{team});
        return spawn_from(world, &def);
    }
};

inline void the_callback_decides_about_walls(amble_mode mode) {
    TeamHost host;
    host.add_block(1, 1);
    host.add_block(4, 2);
    actor who = host.add_member(mode, 0, 1);
    walk(who, 3, 0);
    host.run(2);
    CHECK_VEC(feet_of(who), xyz(4 - RADIUS, 0, 0), 0.005);
}

inline void the_callback_decides_about_crates(amble_mode mode) {
    TeamHost host;
    btRigidBody *ours = host.add_block(1, 1, 10), *theirs = host.add_block(3, 2, 10);
    actor who = host.add_member(mode, 0, 1);
    walk(who, 2, 0);
    host.run(2);
    CHECK_NEAR(ours->getWorldTransform().getOrigin().x(), 1.5, 0.001);
    CHECK_RANGE(feet_of(who).x, 3.7, 4.01);
    CHECK_NEAR(theirs->getWorldTransform().getOrigin().x() - feet_of(who).x, 0.5 + RADIUS, 0.03);
}

inline void the_callback_decides_about_characters(amble_mode mode) {
    TeamHost host;
    actor who = host.add_member(mode, 0, 1), mate = host.add_member(mode, 1, 1);
    host.add_member(AMBLE_KINEMATIC, 3, 2);
    walk(who, 3, 0);
    host.run(1.5);
    CHECK_NEAR(feet_of(mate).x, 1, 0.001);
    CHECK_NEAR(feet_of(who).x, 3 - 2 * RADIUS, 0.01);
}

// Bullet asks only when a pair begins, so a host whose answer changes has to refresh the proxy anyway.
inline void a_changed_answer_is_heard(amble_mode mode) {
    for (int way = 0; way < 3; way++) {
        set_case("way %d", way);
        TeamHost host;
        btRigidBody *block = host.add_block(-0.5, 2);
        actor who = host.add_member(mode, 5, 1);
        CHECK_OK(amble_character_teleport(who.world, who.id, xyz(0, 0, 1)));
        host.run(1);
        CHECK_NEAR(feet_of(who).z, 1, 0.005);
        static_cast<Tag *>(block->getUserPointer())->team = 1;
        if (way == 0) host.bullet->refreshBroadphaseProxy(block);
        if (way == 1) host.bullet->refreshBroadphaseProxy(body_of(who));
        if (way == 2) CHECK_OK(amble_world_invalidate(host.world, 0));
        host.run(1);
        CHECK_NEAR(feet_of(who).z, 0, 0.005);
    }
}

// ---- keep_static_contacts ----

inline actor spawn_keeping(const Host &host, amble_mode mode, amble_vec3 feet, bool keep) {
    amble_settings settings = amble_default_settings(1);
    settings.keep_static_contacts = keep;
    return spawn(host.world, mode, feet, &settings);
}

inline void keep_contacts(actor who, bool keep) {
    amble_settings settings = settings_of(who);
    settings.keep_static_contacts = keep;
    apply_settings(who, &settings);
}

enum class Floor { Box, Mesh, Compound };
enum class Owner { Amble, HostShape, HostBody };

inline btRigidBody *add_floor(GhostHost &host, Floor kind) {
    if (kind != Floor::Compound) return kind == Floor::Box ? host.add_floor() : host.add_mesh_floor();
    auto *compound = host.make<btCompoundShape>();
    compound->addChildShape(placed(bt(0, 0, -0.5)), host.box(bt(40, 40, 1)));
    return host.add(compound, bt(0, 0, 0));
}

inline actor spawn_owned(GhostHost &host, amble_mode mode, Owner owner) {
    amble_character_def def = amble_default_character_def();
    def.mode = mode;
    if (owner == Owner::HostShape) def.shape = host.capsule();
    if (owner == Owner::HostBody) def.body = host.add(host.capsule(), bt(0, 0, HEIGHT / 2), MASS);
    return spawn_from(host.world, &def);
}

inline void contacts_come_and_go_with_the_setting(amble_mode mode) {
    for (Floor kind : {Floor::Box, Floor::Mesh, Floor::Compound}) {
        for (Owner owner : {Owner::Amble, Owner::HostShape, Owner::HostBody}) {
            set_case("floor %d, owner %d", int(kind), int(owner));
            GhostHost host;
            btRigidBody *floor = add_floor(host, kind), *wall = host.add_wall(1);
            actor who = spawn_owned(host, mode, owner);
            walk(who, 2, 0);
            for (bool keep : {false, true, false, true}) {
                keep_contacts(who, keep);
                host.run(0.5);
                for (const btRigidBody *touched : {floor, wall}) {
                    const double distance = manifold_distance(host, body_of(who), touched);
                    CHECK(keep ? fabs(distance) < 0.005 : distance == INFINITY);
                }
                CHECK_VEC(feet_of(who), xyz(1 - RADIUS, 0, 0), 0.005);
            }
        }
    }
}

// Up stairs, over a mesh, along a wall, with a jump and a hard landing, and into another character.
inline void keeping_contacts_changes_no_movement(amble_mode mode) {
    GhostHost hosts[2];
    actor walkers[2], others[2];
    for (int keep = 0; keep < 2; keep++) {
        GhostHost &host = hosts[keep];
        host.add_mesh_floor();
        for (int i = 1; i <= 4; i++) host.add(host.box(bt(0.5, 8, 0.6 * i)), bt(1 + 0.5 * i, 0, 0));
        host.add(host.box(bt(20, 1, 9)), bt(0, 1.3, 0));
        host.add_kinematic(host.box(bt(1, 4, 0.4)), bt(8, 0, 0));
        walkers[keep] = spawn_keeping(host, mode, xyz(0, 0, 8), keep);
        others[keep] = spawn_keeping(host, mode, xyz(10, 0.498, 0), keep);
    }
    double widest = 0;
    for (int tick = 0; tick < 360; tick++) {
        for (int keep = 0; keep < 2; keep++) {
            if (tick == 90) walk(walkers[keep], 3, 1);
            if (tick == 140)
                CHECK_OK(amble_character_jump(walkers[keep].world, walkers[keep].id, 4, nullptr));
            hosts[keep].step();
        }
        widest = fmax(widest, apart(feet_of(walkers[0]), feet_of(walkers[1])));
        widest = fmax(widest, apart(feet_of(others[0]), feet_of(others[1])));
    }
    CHECK(feet_of(walkers[1]).x > 9);
    CHECK_NEAR(widest, 0, 1e-6);
}

inline void crates_are_still_met_while_contacts_are_kept(amble_mode mode) {
    amble_vec3 ends[2];
    for (int keep = 0; keep < 2; keep++) {
        GhostHost host;
        host.add_floor();
        host.add(host.box(bt(1, 1, 1)), bt(-3, 0, 0.5), 70)->setLinearVelocity(bt(8, 0, 0));
        actor who = spawn_keeping(host, mode, xyz(0, 0, 0), keep);
        host.run(1.5);
        ends[keep] = feet_of(who);
    }
    CHECK(ends[0].x > 0.2);
    CHECK_VEC(ends[1], ends[0], 0.01);
}

inline void a_ghost_body_rides_a_rising_raft() {
    GhostHost host;
    btRigidBody *raft = host.add(host.box(bt(2, 2, 1)), bt(0, 0, -0.5), 1e5);
    raft->setGravity(bt(0, 0, 0));
    amble_character_def def = amble_default_character_def();
    def.body = host.make_ghost(host.capsule(), bt(0, 0, HEIGHT / 2));
    actor who = spawn_from(host.world, &def);
    host.run(0.5);
    raft->setLinearVelocity(bt(0, 0, 1));
    host.run(2);
    CHECK_NEAR(feet_of(who).z, 2, 0.03);
}

const test_case tests[] = {IN_BOTH_MODES(the_callback_decides_about_walls),
                           IN_BOTH_MODES(the_callback_decides_about_crates),
                           IN_BOTH_MODES(the_callback_decides_about_characters),
                           IN_BOTH_MODES(a_changed_answer_is_heard),
                           IN_BOTH_MODES(contacts_come_and_go_with_the_setting),
                           IN_BOTH_MODES(keeping_contacts_changes_no_movement),
                           IN_BOTH_MODES(crates_are_still_met_while_contacts_are_kept),
                           ONCE(a_ghost_body_rides_a_rising_raft),
                           END_OF_TESTS};

} // namespace filters
