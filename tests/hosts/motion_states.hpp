// The host's own body, with a motion state.
#include "tests/hosts/player.hpp"

#include <initializer_list>

namespace motion_states {

// The kind that most tutorials give: it says where the body began, and passes later poses on.
struct OneWayState : btMotionState {
    void getWorldTransform(btTransform &pose) const override { pose = start; }
    void setWorldTransform(const btTransform &pose) override { drawn = pose; }
    btTransform start = placed(bt(0, 0, HEIGHT / 2)), drawn = start;
};

enum class Kind { None, Plain, OneWay };

inline btRigidBody *add_person(GhostHost &host, Kind kind) {
    btRigidBody *body = host.add(host.capsule(), bt(0, 0, HEIGHT / 2), MASS);
    if (kind == Kind::Plain) body->setMotionState(host.make<btDefaultMotionState>(body->getWorldTransform()));
    if (kind == Kind::OneWay) body->setMotionState(host.make<OneWayState>());
    return body;
}

inline void a_motion_state_neither_pins_a_body_nor_undoes_a_teleport(amble_mode mode) {
    GhostHost host;
    host.add_floor();
    btRigidBody *body = add_person(host, Kind::OneWay);
    auto *state = static_cast<OneWayState *>(body->getMotionState());
    const actor who = lend(host, body, mode);
    walk(who, 2, 0);
    host.run(0.5);
    body->activate(true);
    host.run(0.5);
    CHECK_NEAR(feet_of(who).x, 2, 0.01);
    CHECK_NEAR(state->drawn.getOrigin().x(), 2, 0.04);
    body->getWorldTransform().getOrigin().setY(5);
    host.run(0.5);
    CHECK_VEC(feet_of(who), xyz(3, 5, 0), 0.01);
    if (mode == AMBLE_DYNAMIC) return;
    state->start = placed(bt(-9, 0, HEIGHT / 2));
    host.run(0.5);
    CHECK_VEC(feet_of(who), xyz(-8, 0, 0), 0.01);
}

inline void writing_the_body_teleports_and_turns_it(amble_mode mode) {
    for (Kind kind : {Kind::None, Kind::Plain, Kind::OneWay}) SWEEP(speed, 0, 2) {
            set_case("motion state %d, speed %g", int(kind), speed);
            GhostHost host;
            host.add_floor();
            btRigidBody *body = add_person(host, kind);
            const actor who = lend(host, body, mode);
            walk(who, speed, 0);
            host.run(0.5);
            body->setWorldTransform(placed(bt(0, 7, HEIGHT / 2), btQuaternion(bt(0, 0, 1), 1)));
            body->activate();
            host.run(0.5);
            CHECK_VEC(feet_of(who), xyz(speed / 2, 7, 0), 0.01);
            CHECK_NEAR(body->getWorldTransform().getRotation().getAngle(), 1, 1e-4);
        }
}

inline void a_plain_motion_state_teleports_and_turns_a_kinematic_body() {
    SWEEP(speed, 0, 2) {
        GhostHost host;
        host.add_floor();
        btRigidBody *body = add_person(host, Kind::Plain);
        const actor who = lend(host, body, AMBLE_KINEMATIC);
        walk(who, speed, 0);
        host.run(0.5);
        body->getMotionState()->setWorldTransform(
            placed(body->getWorldTransform().getOrigin(), btQuaternion(bt(0, 0, 1), 1)));
        host.run(0.5);
        CHECK_NEAR(body->getWorldTransform().getRotation().getAngle(), 1, 1e-4);
        body->getMotionState()->setWorldTransform(placed(bt(0, 7, HEIGHT / 2)));
        host.run(0.5);
        CHECK_VEC(feet_of(who), xyz(speed / 2, 7, 0), 0.01);
    }
}

inline void it_has_its_manifolds_with_static_objects_and_triggers(amble_mode mode) {
    for (Kind kind : {Kind::None, Kind::Plain, Kind::OneWay})
        for (bool keep : {false, true}) {
            set_case("motion state %d, keep %d", int(kind), keep);
            GhostHost host;
            btRigidBody *floor = host.add_floor(), *zone = host.add(host.box(bt(1, 1, 4)), bt(2, 0, 1));
            zone->setCollisionFlags(zone->getCollisionFlags() | btCollisionObject::CF_NO_CONTACT_RESPONSE);
            btRigidBody *body = add_person(host, kind);
            const actor who = lend(host, body, mode);
            amble_settings settings = settings_of(who);
            settings.keep_static_contacts = keep;
            CHECK_OK(amble_character_set_settings(host.world, who.id, &settings));
            walk(who, 2, 0);
            host.run(1);
            CHECK(manifold_distance(host, body, zone) < 0);
            CHECK_EQUAL(fabs(manifold_distance(host, body, floor)) < 0.005, keep);
            host.run(1);
            CHECK(manifold_distance(host, body, zone) == INFINITY);
        }
}

// It pushes a crate that had gone to sleep, and drops a lid that had been on its head.
inline void loose_bodies_meet_it_as_they_do_any_character(amble_mode mode) {
    for (Kind kind : {Kind::None, Kind::Plain, Kind::OneWay}) {
        set_case("motion state %d", int(kind));
        GhostHost host;
        host.add_floor();
        btRigidBody *crate = host.add(host.box(bt(1, 1, 1)), bt(2, 0, 0.5), 20),
                    *lid = host.add(host.box(bt(0.4, 0.4, 0.2)), bt(0, 0, HEIGHT + 0.2), 2);
        lid->setAngularFactor(0);
        lid->setLinearFactor(bt(0, 0, 1));
        const actor who = lend(host, add_person(host, kind), mode);
        host.run(4);
        CHECK(!crate->isActive());
        CHECK_NEAR(lid->getWorldTransform().getOrigin().z(), HEIGHT + 0.1, 0.01);
        walk(who, 1, 0);
        host.run(3);
        CHECK_NEAR(x_of(crate), 3 + RADIUS + 0.5, 0.15);
        CHECK_NEAR(lid->getWorldTransform().getOrigin().z(), 0.1, 0.01);
    }
}

const test_case tests[] = {IN_BOTH_MODES(a_motion_state_neither_pins_a_body_nor_undoes_a_teleport),
                           IN_BOTH_MODES(writing_the_body_teleports_and_turns_it),
                           ONCE(a_plain_motion_state_teleports_and_turns_a_kinematic_body),
                           IN_BOTH_MODES(it_has_its_manifolds_with_static_objects_and_triggers),
                           IN_BOTH_MODES(loose_bodies_meet_it_as_they_do_any_character),
                           END_OF_TESTS};

} // namespace motion_states
