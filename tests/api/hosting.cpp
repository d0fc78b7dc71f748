// The host keeps its world, and any body or shape that it brings.
#include "tests/support/host.hpp"

#include <BulletCollision/CollisionDispatch/btGhostObject.h>

using amble::from_bullet;

namespace {

constexpr double radius = 0.25, height = 1.5;

btCapsuleShape *capsule_on(Host &host, int axis) {
    const auto r = btScalar(radius), span = btScalar(height - 2 * radius);
    if (axis == 0) return host.make<btCapsuleShapeX>(r, span);
    if (axis == 1) return host.make<btCapsuleShape>(r, span);
    return host.make<btCapsuleShapeZ>(r, span);
}

actor spawn_with(Host &host, amble_mode mode, btCollisionObject *body, btCollisionShape *shape = nullptr,
                 amble_vec3 feet = {0, 0, 0}) {
    amble_character_def def = amble_default_character_def();
    def.mode = mode;
    def.body = body;
    def.shape = shape;
    def.position = feet;
    return spawn_from(host.world, &def);
}

// The body's bounds tell how its capsule stands and how large it is.
void check_stands(actor who, double expected_height) {
    const btCollisionObject *body = amble::object_of(state_of(who).body);
    btVector3 low, high;
    body->getCollisionShape()->getAabb(body->getWorldTransform(), low, high);
    CHECK_NEAR(low.z(), feet_of(who).z, 1e-4);
    CHECK_NEAR(high.z() - low.z(), expected_height, 1e-4);
    CHECK_VEC(from_bullet(body->getWorldTransform().getOrigin()),
              plus(feet_of(who), xyz(0, 0, expected_height / 2)), 1e-4);
    CHECK_NEAR(state_of(who).height, expected_height, 1e-6);
}

void a_shared_shape_on_any_axis_is_worn_and_never_changed(amble_mode mode) {
    for (int axis = 0; axis < 3; axis++) {
        set_case("axis %d", axis);
        Host host;
        host.add_floor();
        host.add(host.box(bt(1, 20, 4)), bt(2.5, 0, 2));
        btCapsuleShape *shape = capsule_on(host, axis);
        actor crouching = spawn_with(host, mode, nullptr, shape),
              standing = spawn_with(host, mode, nullptr, shape, xyz(0, 3, 0));
        walk(standing, 3, 0);
        CHECK_OK(amble_character_resize(host.world, crouching.id, 0.8, AMBLE_ANCHOR_FEET));
        host.run(1);
        CHECK_VEC(feet_of(standing), xyz(2 - radius, 3, 0), TOUCH);
        CHECK(body_of(standing)->getCollisionShape() == shape);
        check_stands(standing, height);
        check_stands(crouching, 0.8);
        CHECK(shape->getRadius() == btScalar(radius) &&
              shape->getHalfHeight() == btScalar(height / 2 - radius));
        CHECK_VEC(from_bullet(shape->getLocalScaling()), xyz(1, 1, 1), 0);
        CHECK_OK(amble_character_resize(host.world, crouching.id, height, AMBLE_ANCHOR_FEET));
        host.step();
        CHECK(body_of(crouching)->getCollisionShape() == shape);
    }
}

// Everything that a host might have set on a body.
struct Snapshot {
    explicit Snapshot(const btRigidBody &b)
        : numbers{b.getInvMass(),          b.getFriction(),          b.getRollingFriction(),
                  b.getSpinningFriction(), b.getRestitution(),       b.getLinearDamping(),
                  b.getAngularDamping(),   b.getCcdMotionThreshold()},
          vectors{b.getInvInertiaDiagLocal(), b.getGravity(), b.getLinearFactor(), b.getAngularFactor()},
          integers{b.getCollisionFlags(),
                   b.getFlags(),
                   b.getActivationState(),
                   b.getNumObjectsWithoutCollision(),
                   b.getNumConstraintRefs(),
                   b.isInWorld() ? b.getBroadphaseProxy()->m_collisionFilterGroup : 0,
                   b.isInWorld() ? b.getBroadphaseProxy()->m_collisionFilterMask : 0},
          shape(b.getCollisionShape()), user(b.getUserPointer()) {}

    void check_equals(const Snapshot &before) const {
        for (size_t i = 0; i < COUNT_OF(numbers); i++) CHECK_NEAR(numbers[i], before.numbers[i], 1e-6);
        for (size_t i = 0; i < COUNT_OF(vectors); i++)
            CHECK_VEC(from_bullet(vectors[i]), from_bullet(before.vectors[i]), 1e-5);
        for (size_t i = 0; i < COUNT_OF(integers); i++) CHECK_EQUAL(integers[i], before.integers[i]);
        CHECK(shape == before.shape && user == before.user);
    }

    btScalar numbers[8];
    btVector3 vectors[4];
    int integers[7];
    const void *shape, *user;
};

void customise(btRigidBody &body) {
    body.setFriction(0.75F);
    body.setRollingFriction(0.125F);
    body.setSpinningFriction(0.0625F);
    body.setRestitution(0.25F);
    body.setDamping(0.5F, 0.375F);
    body.setCcdMotionThreshold(0.5F);
    body.setGravity(bt(0, 0, -3));
    body.setAngularFactor(bt(0, 0, 1));
    body.setUserPointer(&body);
}

void the_hosts_body_walks_and_gets_its_properties_back(amble_mode mode) {
    enum Kind { Dynamic, Kinematic, Static, Absent, Kinds };
    for (int axis = 0; axis < 3; axis++)
        for (int kind = 0; kind < Kinds; kind++) {
            set_case("axis %d, kind %d", axis, kind);
            Host host;
            host.add_floor();
            host.add(host.box(bt(20, 20, 0.6)), bt(11, 0, 0));
            host.add(host.box(bt(1, 1, 1)), bt(3, 0.8, 0.8), 500);
            btCapsuleShape *shape = capsule_on(host, axis);
            const btVector3 centre = bt(0, 0, 1);
            btRigidBody *body = kind == Kinematic ? host.add_kinematic(shape, centre)
                                                  : host.add(shape, centre, kind == Static ? 0 : 55);
            if (kind == Absent) host.bullet->removeRigidBody(body);
            customise(*body);
            const Snapshot before(*body);

            actor who = spawn_with(host, mode, body);
            CHECK(body_of(who) == body && body->getUserPointer() == body);
            CHECK_VEC(feet_of(who), xyz(0, 0, 1 - height / 2), 1e-6);
            CHECK_NEAR(settings_of(who).mass, kind == Dynamic || kind == Absent ? 55 : MASS, 1e-3);
            walk(who, 3, 0);
            host.run(1);
            CHECK_VEC(feet_of(who), xyz(3, 0, 0.3), 2 * TOUCH);
            check_stands(who, height);
            CHECK_OK(amble_character_resize(host.world, who.id, 1, AMBLE_ANCHOR_FEET));
            CHECK_OK(amble_character_set_mode(host.world, who.id, amble_mode(!mode)));
            host.step();
            CHECK_OK(amble_character_destroy(host.world, who.id));
            Snapshot(*body).check_equals(before);
            CHECK_EQUAL(host.bullet->getNumConstraints(), 0);
        }
}

void a_body_given_back_falls_and_lands_like_any_other(amble_mode mode) {
    Host host;
    host.add_floor();
    btRigidBody *body = host.add(capsule_on(host, 2), bt(0, 0, 1), 55);
    body->setAngularFactor(0);
    actor who = spawn_with(host, mode, body);
    host.run(0.5);
    queue_jump(who, 5);
    host.run(0.25);
    CHECK_OK(amble_world_destroy(std::exchange(host.world, nullptr)));
    host.run(2);
    CHECK_VEC(from_bullet(body->getCenterOfMassPosition()), xyz(0, 0, height / 2), 0.02);
}

void moving_the_body_directly_is_a_teleport(amble_mode mode) {
    SWEEP(own_body, 0, 1) SWEEP(distance, 0.05, 20) SWEEP(resting, 0, 1) {
        set_case("host's body %g, %g m, resting %g", own_body, distance, resting);
        Host host;
        host.add_floor();
        host.add(host.box(bt(20, 1, 4)), bt(0, 10, 2));
        actor who = spawn_with(host, mode,
                               own_body != 0 ? host.add(capsule_on(host, 1), bt(0, 0, 0.76), 55) : nullptr);
        walk(who, 1 - resting, 0);
        host.run(1);
        btTransform pose = body_of(who)->getWorldTransform();
        pose.getOrigin() += bt(0, distance, 0);
        body_of(who)->setWorldTransform(pose);
        host.run(1);
        CHECK_VEC(feet_of(who), xyz(2 * (1 - resting), distance, 0), TOUCH);
    }
}

void a_motion_state_follows_the_character(amble_mode mode) {
    Host host;
    host.add_floor();
    host.add(host.box(bt(1, 20, 4)), bt(2.5, 0, 2));
    btRigidBody *body = host.add(capsule_on(host, 2), bt(0, 0, 1), 55);
    auto *drawn = host.make<btDefaultMotionState>(body->getWorldTransform());
    body->setMotionState(drawn);
    actor who = spawn_with(host, mode, body);
    walk(who, 3, 1);
    for (int tick = 0; tick < 60; tick++) {
        host.bullet->stepSimulation(host.tick, 4, host.tick);
        CHECK_VEC(from_bullet(drawn->m_graphicsWorldTrans.getOrigin()),
                  plus(feet_of(who), xyz(0, 0, height / 2)), 4 * host.tick);
    }
    CHECK_VEC(feet_of(who), xyz(2 - radius, 1, 0), TOUCH);
}

void a_ghost_can_be_the_body_in_kinematic_mode_only() {
    Host host;
    host.add_floor();
    auto *ghost = host.make<btPairCachingGhostObject>();
    ghost->setCollisionShape(capsule_on(host, 1));
    ghost->setWorldTransform(placed(bt(0, 0, 1)));
    actor who = spawn_with(host, AMBLE_KINEMATIC, ghost);
    CHECK_REFUSED(amble_character_set_mode(host.world, who.id, AMBLE_DYNAMIC), AMBLE_UNSUPPORTED,
                  "rigid body");
    walk(who, 2, 0);
    host.run(1);
    CHECK_VEC(feet_of(who), xyz(2, 0, 0), TOUCH);
    check_stands(who, height);
}

void an_unfit_body_or_shape_is_refused_by_name_and_left_alone(amble_mode mode) {
    Host host, elsewhere;
    auto *compound = host.make<btCompoundShape>();
    compound->addChildShape(placed(bt(0, 0, 0)), host.box(bt(1, 1, 2)));
    auto *sheet = host.make<btConvexHullShape>();
    for (const btVector3 &corner : {bt(1, 0, 0), bt(0, 1, 0), bt(0, 0, 1), bt(1, 1, -1)})
        sheet->addPoint(corner);
    const struct {
        btCollisionShape *shape;
        amble_code code;
        const char *word;
    } cases[] = {{compound, AMBLE_UNSUPPORTED, "compound"},
                 {host.make<btStaticPlaneShape>(bt(0, 0, 1), 0.F), AMBLE_UNSUPPORTED, "plane"},
                 {sheet, AMBLE_UNSUPPORTED, "flat hull"},
                 {host.box(bt(1, 0, 2)), AMBLE_UNSUPPORTED, "flat box"},
                 {host.make<btCapsuleShape>(1e-4F, 1.F), AMBLE_INVALID_ARGUMENT, "radius"}};
    amble_character_id id = 0;
    amble_character_def def = amble_default_character_def();
    def.mode = mode;
    def.body_user = &host;
    for (const auto &each : cases) {
        SWEEP(mass, 0, 55) {
            set_case("%s, %g kg", each.word, mass);
            btRigidBody *body = host.add(each.shape, bt(0, 0, 0), btScalar(mass));
            customise(*body);
            const Snapshot before(*body);
            def.shape = each.shape;
            def.body = nullptr;
            CHECK_REFUSED(amble_character_create(host.world, &def, &id), each.code, each.word);
            def.shape = nullptr;
            def.body = body;
            CHECK_REFUSED(amble_character_create(host.world, &def, &id), each.code, each.word);
            Snapshot(*body).check_equals(before);
        }
    }
    def.body = elsewhere.add(capsule_on(elsewhere, 2), bt(0, 0, 0), 55);
    CHECK_REFUSED(amble_character_create(host.world, &def, &id), AMBLE_INVALID_ARGUMENT,
                  "another Bullet world");
    def.body = body_of(spawn_with(host, mode, nullptr));
    CHECK_REFUSED(amble_character_create(host.world, &def, &id), AMBLE_INVALID_ARGUMENT, "another character");
    CHECK_EQUAL(id, 0);
}

void the_host_keeps_its_callbacks_and_user_pointers(amble_mode mode) {
    Host host;
    btRigidBody *floor = host.add_floor();
    int ticks = 0;
    auto count = [](btDynamicsWorld *bullet, btScalar) { ++*static_cast<int *>(bullet->getWorldUserInfo()); };
    host.bullet->setInternalTickCallback(count, &ticks, false);
    host.bullet->setInternalTickCallback(count, &ticks, true);
    CHECK_OK(amble_world_destroy(host.world));
    CHECK_OK(amble::adopt(host.bullet, &host.world));
    actor who = spawn(host.world, mode, xyz(0, 0, 0), nullptr);
    walk(who, 1, 0);
    host.run(1);
    CHECK_EQUAL(ticks, 120);
    CHECK_EQUAL(stats_of(host.world).ticks, 60);
    CHECK(!gContactAddedCallback && !gContactProcessedCallback && !gContactDestroyedCallback);
    CHECK(!gContactStartedCallback && !gContactEndedCallback);
    CHECK(static_cast<btCollisionDispatcher *>(host.bullet->getDispatcher())->getNearCallback() ==
          btCollisionDispatcher::defaultNearCallback);
    CHECK(!floor->getUserPointer() && floor->getUserIndex() == -1 &&
          floor->getNumObjectsWithoutCollision() == 0);
    CHECK(!body_of(who)->getUserPointer() && body_of(who)->getUserIndex() == -1);
    CHECK_OK(amble_world_destroy(std::exchange(host.world, nullptr)));
    CHECK_EQUAL(host.bullet->getNumCollisionObjects(), 1);
    host.step();
    CHECK_EQUAL(ticks, 122);
}

void another_precision_or_version_gets_a_clear_error() {
    Host host;
    amble_world *world = nullptr;
    const size_t other_size = sizeof(float) + sizeof(double) - sizeof(btScalar);
    CHECK_REFUSED(amble_adopt_dynamics_world(host.bullet, other_size, BT_BULLET_VERSION, nullptr, &world),
                  AMBLE_MISMATCH, "precision");
    CHECK_REFUSED(amble_adopt_dynamics_world(host.bullet, sizeof(btScalar), 287, nullptr, &world),
                  AMBLE_MISMATCH, "version");
    CHECK_REFUSED(amble::adopt(nullptr, &world), AMBLE_INVALID_ARGUMENT, "host");
    CHECK_REFUSED(amble::adopt(host.bullet, nullptr), AMBLE_INVALID_ARGUMENT, "world");
    CHECK(!world);
}

int bullet_allocations = 0;

// Amble's allocator has its own test. This one catches what the shim would take from Bullet's.
void a_steady_tick_takes_nothing_from_bullets_allocator(amble_mode mode) {
    Host host;
    auto *mesh = host.make<btTriangleMesh>();
    mesh->addTriangle(bt(-20, -20, 0), bt(20, -20, 0), bt(0, 30, 0));
    auto *level = host.make<btCompoundShape>();
    level->addChildShape(placed(bt(0, 0, 0)), host.make<btBvhTriangleMeshShape>(mesh, true));
    level->addChildShape(placed(bt(2, 1, 0)), host.box(bt(2, 2, 0.5)));
    level->addChildShape(placed(bt(-2, 1, 0)), host.make<btCylinderShapeZ>(bt(1, 1, 0.2)));
    host.add(level, bt(0, 0, 0));
    actor who = spawn(host.world, mode, xyz(0, 0, 0), nullptr);
    CHECK_OK(amble_character_drive(host.world, who.id, 1, 1));
    host.run(4);
    bullet_allocations = 0;
    auto counting_malloc = [](size_t size) {
        bullet_allocations++;
        return malloc(size);
    };
    btAlignedAllocSetCustom(counting_malloc, nullptr);
    host.run(2);
    btAlignedAllocSetCustom(nullptr, nullptr);
    CHECK_EQUAL(bullet_allocations, 0);
}

struct LineCounter : btIDebugDraw {
    void drawLine(const btVector3 &, const btVector3 &, const btVector3 &) override { lines++; }
    void drawContactPoint(const btVector3 &, const btVector3 &, btScalar, int, const btVector3 &) override {}
    void reportErrorWarning(const char *) override { warnings++; }
    void draw3dText(const btVector3 &, const char *) override {}
    void setDebugMode(int) override {}
    int getDebugMode() const override { return DBG_DrawWireframe; }

    int lines = 0, warnings = 0;
};

void bullets_debug_drawing_includes_the_characters(amble_mode mode) {
    Host host;
    auto *drawer = host.make<LineCounter>();
    host.bullet->setDebugDrawer(drawer);
    host.add_floor();
    spawn(host.world, mode, xyz(0, 0, 0), nullptr);
    host.run(0.25);
    host.bullet->btCollisionWorld::debugDrawWorld();
    int bullets_own = std::exchange(drawer->lines, 0), ours = 0;
    host.bullet->debugDrawWorld();
    auto count = [](void *user, amble_vec3, amble_vec3, amble_vec3) { ++*static_cast<int *>(user); };
    CHECK_OK(amble_world_debug_draw(host.world, count, &ours));
    CHECK(ours > 0);
    CHECK_EQUAL(drawer->lines, bullets_own + ours);
    CHECK_EQUAL(drawer->warnings, 0);
}

} // namespace

extern "C" const test_case hosting_tests[] = {
    IN_BOTH_MODES(a_shared_shape_on_any_axis_is_worn_and_never_changed),
    IN_BOTH_MODES(the_hosts_body_walks_and_gets_its_properties_back),
    IN_BOTH_MODES(a_body_given_back_falls_and_lands_like_any_other),
    IN_BOTH_MODES(moving_the_body_directly_is_a_teleport),
    IN_BOTH_MODES(a_motion_state_follows_the_character),
    ONCE(a_ghost_can_be_the_body_in_kinematic_mode_only),
    IN_BOTH_MODES(an_unfit_body_or_shape_is_refused_by_name_and_left_alone),
    IN_BOTH_MODES(the_host_keeps_its_callbacks_and_user_pointers),
    ONCE(another_precision_or_version_gets_a_clear_error),
    IN_BOTH_MODES(bullets_debug_drawing_includes_the_characters),
    IN_BOTH_MODES(a_steady_tick_takes_nothing_from_bullets_allocator),
    END_OF_TESTS,
};
