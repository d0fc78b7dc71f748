// Moving a character that has the host's own body to another world.
#include "tests/support/host.hpp"

namespace {

constexpr int own_group = 64, own_mask = 0x7F;

// The body is the second host's to free, so that the first can go before it.
actor spawn_with_body(Host &first, Host &owner, amble_mode mode, btRigidBody *&body) {
    body = owner.make<btRigidBody>(btScalar(80), nullptr,
                                   owner.make<btCapsuleShapeZ>(btScalar(0.25), btScalar(1)));
    body->setWorldTransform(placed(bt(0, 0, 0.75)));
    body->setFriction(btScalar(0.25));
    first.add_floor();
    first.bullet->addRigidBody(body, own_group, own_mask);
    amble_character_def def = amble_default_character_def();
    def.body = body;
    def.mode = mode;
    actor who = spawn_from(first.world, &def);
    first.run(0.1);
    return who;
}

bool holds(const Host &host, btCollisionObject *object) {
    return host.bullet->getCollisionObjectArray().findLinearSearch(object) <
           host.bullet->getNumCollisionObjects();
}

void the_body_goes_along_in_mid_jump_and_is_given_back_there(amble_mode mode) {
    Host second;
    second.add_floor();
    btRigidBody *body = nullptr;
    actor who = {second.world, 0};
    {
        Host first;
        const actor old = spawn_with_body(first, second, mode, body);
        CHECK_OK(amble_character_resize(old.world, old.id, 1, AMBLE_ANCHOR_FEET));
        walk(old, 2, 0);
        CHECK_OK(amble_character_jump(old.world, old.id, 5, nullptr));
        first.run(0.2);
        body->setUserPointer(&second);
        CHECK_OK(amble_character_transfer(old.world, old.id, second.world, &who.id));
        CHECK(!holds(first, body) && holds(second, body));
        first.run(0.1);
    }
    second.run(0.3);
    CHECK_VEC(feet_of(who), xyz(1, 0, 2.5 - GRAVITY / 8), 3e-3);
    CHECK_NEAR(state_of(who).height, 1, 0);
    CHECK(body_of(who) == body && body->getUserPointer() == &second);
    CHECK_OK(amble_character_destroy(who.world, who.id));
    CHECK(holds(second, body) && !body->isStaticOrKinematicObject());
    CHECK_EQUAL(body->getBroadphaseHandle()->m_collisionFilterGroup, own_group);
    CHECK_EQUAL(body->getBroadphaseHandle()->m_collisionFilterMask, own_mask);
    CHECK_NEAR(body->getFriction(), 0.25, 0);
    CHECK_NEAR(1 / body->getInvMass(), 80, 1e-4);
    CHECK_NEAR(static_cast<btCapsuleShape *>(body->getCollisionShape())->getHalfHeight(), 0.5, 0);
}

void a_refused_transfer_leaves_the_body_where_it_was() {
    amble_world_def def = amble_default_world_def();
    def.manual_step = true;
    Host manual(WorldClass::Discrete, Broadphase::Tree, &def), second, first;
    btRigidBody *body = nullptr;
    const actor who = spawn_with_body(first, second, AMBLE_DYNAMIC, body);
    amble_character_id id = 0;
    CHECK_REFUSED(amble_character_transfer(who.world, who.id, manual.world, &id), AMBLE_UNSUPPORTED,
                  "dynamic");
    btPoint2PointConstraint joint(*body, bt(0, 0, 0));
    first.bullet->addConstraint(&joint);
    CHECK_REFUSED(amble_character_transfer(who.world, who.id, second.world, &id), AMBLE_BUSY, "joint");
    first.bullet->removeConstraint(&joint);
    walk(who, 1, 0);
    first.run(1);
    CHECK(holds(first, body));
    CHECK_NEAR(feet_of(who).x, 1, 1e-3);
}

const test_case transfer_tests[] = {IN_BOTH_MODES(the_body_goes_along_in_mid_jump_and_is_given_back_there),
                                    ONCE(a_refused_transfer_leaves_the_body_where_it_was), END_OF_TESTS};

} // namespace

int main(int argc, char **argv) {
    const test_case *const tables[] = {transfer_tests, nullptr};
    return run_suite("transfer", tables, argc, argv);
}
