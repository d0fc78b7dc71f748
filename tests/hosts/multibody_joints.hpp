// A multibody's joint to a character counts as any other joint does. It needs dynamic mode: Bullet's solver
// cannot joint a multibody to any kinematic body.
#include "tests/hosts/player.hpp"

#include <BulletDynamics/Featherstone/btMultiBodyConstraintSolver.h>
#include <BulletDynamics/Featherstone/btMultiBodyDynamicsWorld.h>
#include <BulletDynamics/Featherstone/btMultiBodyFixedConstraint.h>
#include <BulletDynamics/Featherstone/btMultiBodyLinkCollider.h>
#include <BulletDynamics/Featherstone/btMultiBodyPoint2Point.h>
#include <BulletDynamics/Featherstone/btMultiBodySliderConstraint.h>

#include <initializer_list>

namespace multibody_joints {

inline btMultiBodyDynamicsWorld &world_of(Host &host) {
    return *static_cast<btMultiBodyDynamicsWorld *>(host.bullet);
}

// A box with no links.
inline btMultiBody *add_multibody(Host &host, const btVector3 &centre, btScalar mass) {
    auto *body = host.make<btMultiBody>(0, mass, bt(1, 1, 1) * mass, false, true);
    body->setBasePos(centre);
    body->finalizeMultiDof();
    world_of(host).addMultiBody(body);
    auto *collider = host.make<btMultiBodyLinkCollider>(body, -1);
    collider->setCollisionShape(host.box(bt(1, 1, 0.4)));
    collider->setWorldTransform(placed(centre));
    body->setBaseCollider(collider);
    host.bullet->addCollisionObject(collider, btBroadphaseProxy::DefaultFilter, btBroadphaseProxy::AllFilter);
    return body;
}

inline void each_kind_of_joint_holds_the_body() {
    Host host(WorldClass::MultiBody);
    host.add_floor();
    btMultiBody *lamp = add_multibody(host, bt(0, 0, 3), 1);
    const actor who = spawn(host.world, AMBLE_DYNAMIC, xyz(0, 0, 0), nullptr);
    const btVector3 below = bt(0, 0, -1), above = bt(0, 0, 1.1);
    const btMatrix3x3 &frame = btMatrix3x3::getIdentity();
    btMultiBodyConstraint *const joints[] = {
        host.make<btMultiBodyPoint2Point>(lamp, -1, body_of(who), below, above),
        host.make<btMultiBodyFixedConstraint>(lamp, -1, body_of(who), below, above, frame, frame),
        host.make<btMultiBodySliderConstraint>(lamp, -1, body_of(who), below, above, frame, frame, above)};
    for (btMultiBodyConstraint *joint : joints) {
        const actor other = spawn(host.world, AMBLE_DYNAMIC, xyz(9, 0, 0), nullptr);
        world_of(host).addMultiBodyConstraint(joint);
        for (int tick = 0; tick < 2; tick++) {
            CHECK_REFUSED(amble_character_destroy(host.world, who.id), AMBLE_BUSY, "joint");
            CHECK_REFUSED(amble_character_set_enabled(host.world, who.id, false), AMBLE_BUSY, "joint");
            CHECK_REFUSED(amble_world_destroy(host.world), AMBLE_BUSY, "joint");
            host.step();
        }
        CHECK_OK(amble_character_destroy(host.world, other.id));
        world_of(host).removeMultiBodyConstraint(joint);
    }
    CHECK_OK(amble_character_destroy(host.world, who.id));
}

inline void a_jointed_character_cannot_become_kinematic() {
    Host host(WorldClass::MultiBody);
    const actor who = spawn(host.world, AMBLE_KINEMATIC, xyz(0, 0, 0), nullptr);
    unsigned char blob[AMBLE_MAX_BLOB_SIZE];
    size_t size = 0;
    CHECK_OK(amble_character_save(host.world, who.id, blob, sizeof blob, &size));
    CHECK_OK(amble_character_set_mode(host.world, who.id, AMBLE_DYNAMIC));
    auto *joint = host.make<btMultiBodyPoint2Point>(add_multibody(host, bt(0, 0, 3), 1), -1, body_of(who),
                                                    bt(0, 0, -1), bt(0, 0, 1.1));
    world_of(host).addMultiBodyConstraint(joint);
    CHECK_REFUSED(amble_character_set_mode(host.world, who.id, AMBLE_KINEMATIC), AMBLE_BUSY, "multibody");
    CHECK_REFUSED(amble_character_restore(host.world, who.id, blob, size), AMBLE_BUSY, "multibody");
    host.step();
    world_of(host).removeMultiBodyConstraint(joint);
    CHECK_OK(amble_character_set_mode(host.world, who.id, AMBLE_KINEMATIC));
}

inline void a_subclass_of_the_world_is_known_too() {
    struct OwnWorld : btMultiBodyDynamicsWorld {
        using btMultiBodyDynamicsWorld::btMultiBodyDynamicsWorld;
        void debugDrawWorld() override {}
    };
    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher(&configuration);
    btDbvtBroadphase broadphase;
    btMultiBodyConstraintSolver solver;
    OwnWorld bullet(&dispatcher, &broadphase, &solver, &configuration);
    amble_world *world = nullptr;
    CHECK_OK(amble::adopt(&bullet, &world));
    const actor who = spawn(world, AMBLE_KINEMATIC, xyz(0, 0, 0), nullptr);
    btMultiBody lamp(0, 1, bt(1, 1, 1), false, false);
    lamp.finalizeMultiDof();
    btMultiBodyPoint2Point joint(&lamp, -1, body_of(who), bt(0, 0, 0), bt(0, 0, 0));
    bullet.addMultiBodyConstraint(&joint);
    CHECK_REFUSED(amble_character_destroy(world, who.id), AMBLE_BUSY, "joint");
    bullet.removeMultiBodyConstraint(&joint);
    CHECK_OK(amble_world_destroy(world));
}

inline void a_world_that_made_its_solver_keeps_it() {
    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher(&configuration);
    btDbvtBroadphase broadphase;
    btDiscreteDynamicsWorld bullet(&dispatcher, &broadphase, nullptr, &configuration);
    const btConstraintSolver *solver = bullet.getConstraintSolver();
    amble_world *world = nullptr;
    CHECK_OK(amble::adopt(&bullet, &world));
    CHECK(bullet.getConstraintSolver() == solver);
    const actor who = spawn(world, AMBLE_DYNAMIC, xyz(0, 0, 0), nullptr);
    btPoint2PointConstraint nail(*body_of(who), bt(0, 0, 0));
    bullet.addConstraint(&nail);
    for (int tick = 0; tick < 30; tick++) bullet.stepSimulation(btScalar(1) / 60, 0);
    CHECK_NEAR(state_of(who).position.z, 0, 0.02);
    bullet.removeConstraint(&nail);
    CHECK_OK(amble_world_destroy(world));
}

inline void a_joint_drags_a_multibody_that_had_gone_to_sleep() {
    Host host(WorldClass::MultiBody);
    host.add_floor();
    btMultiBody *sledge = add_multibody(host, bt(-5, 0, 0.2), 5);
    const actor who = spawn(host.world, AMBLE_DYNAMIC, xyz(0, 0, 0), nullptr);
    auto *pole =
        host.make<btMultiBodyPoint2Point>(sledge, -1, body_of(who), bt(0, 0, 0), bt(-5, 0, 0.2 - HEIGHT / 2));
    world_of(host).addMultiBodyConstraint(pole);
    host.run(6);
    walk(who, 1, 0);
    host.run(2);
    CHECK_NEAR(sledge->getBasePos().x(), -3, 0.1);
    world_of(host).removeMultiBodyConstraint(pole);
}

inline void the_floor_bears_a_load_that_is_jointed_to_the_body() {
    Host host(WorldClass::MultiBody);
    host.add_floor();
    btMultiBody *load = add_multibody(host, bt(0, 0, 6), 300);
    const actor who = spawn(host.world, AMBLE_DYNAMIC, xyz(0, 0, 0), nullptr);
    auto *pole =
        host.make<btMultiBodyPoint2Point>(load, -1, body_of(who), bt(0, 0, 0), bt(0, 0, 6 - HEIGHT / 2));
    world_of(host).addMultiBodyConstraint(pole);
    host.run(1);
    CHECK_NEAR(load->getBasePos().z(), 6, 0.01);
    world_of(host).removeMultiBodyConstraint(pole);
}

const test_case tests[] = {ONCE(each_kind_of_joint_holds_the_body),
                           ONCE(a_jointed_character_cannot_become_kinematic),
                           ONCE(a_subclass_of_the_world_is_known_too),
                           ONCE(a_world_that_made_its_solver_keeps_it),
                           ONCE(a_joint_drags_a_multibody_that_had_gone_to_sleep),
                           ONCE(the_floor_bears_a_load_that_is_jointed_to_the_body),
                           END_OF_TESTS};

} // namespace multibody_joints
