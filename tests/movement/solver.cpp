// What Bullet's own calls do to a character's body, and see of it.
#include "tests/support/host.hpp"

#include <BulletCollision/CollisionDispatch/btGhostObject.h>

using amble::from_bullet;

namespace {

constexpr double knockback_fade = 10;

actor settled(Host &host, amble_mode mode, amble_vec3 feet = {0, 0, 0}) {
    actor who = spawn(host.world, mode, feet, nullptr);
    host.run(0.25);
    return who;
}

void an_impulse_gives_its_momentum_in_dynamic_mode_only(amble_mode mode) {
    Host host;
    host.add_floor();
    actor who = settled(host, mode);
    const double felt = mode == AMBLE_DYNAMIC;
    CHECK_NEAR(body_of(who)->getInvMass(), felt / MASS, 1e-7);
    CHECK_EQUAL(body_of(who)->isKinematicObject(), mode == AMBLE_KINEMATIC);
    body_of(who)->applyImpulse(bt(2 * MASS, 0, 6 * MASS), bt(0, 0.3, 0.5));
    host.run(1);
    CHECK_VEC(feet_of(who), times(xyz(2, 0, 6 - GRAVITY / 2), felt), TOUCH);
    CHECK_VEC(from_bullet(body_of(who)->getAngularVelocity()), xyz(0, 0, 0), 0);
    CHECK_VEC(from_bullet(body_of(who)->getCenterOfMassPosition()),
              plus(feet_of(who), xyz(0, 0, tallness() / 2)), 1e-5);
}

void walking_does_not_erase_a_knock_back() {
    SWEEP(rate, 30, 240) SWEEP(sideways, 0, 3) {
        set_case("%g Hz, walking at %g", rate, sideways);
        Host host;
        host.tick = btScalar(1 / rate);
        host.add_floor();
        actor who = settled(host, AMBLE_DYNAMIC);
        walk(who, 0, sideways);
        body_of(who)->applyCentralImpulse(bt(6 * MASS, 0, 0));
        host.run(1);
        CHECK_VEC(feet_of(who), xyz(6 * 6 / (2 * knockback_fade), sideways, 0), 0.02);
    }
}

void a_knock_back_stops_at_a_thin_wall() {
    Host host;
    host.add_floor();
    host.add(host.box(bt(0.02, 20, 20)), bt(3.01, 0, 0));
    actor who = settled(host, AMBLE_DYNAMIC);
    body_of(who)->applyCentralImpulse(bt(400 * MASS, 0, 0));
    host.run(0.5);
    CHECK_VEC(feet_of(who), xyz(3 - nose(), 0, 0), TOUCH);
    CHECK_VEC(from_bullet(body_of(who)->getLinearVelocity()), xyz(0, 0, 0), 1e-3);
}

void a_force_lifts_only_if_it_beats_the_weight() {
    SWEEP(weights, 0.9, 1.5, 3) {
        set_case("%g times the weight", weights);
        Host host;
        host.add_floor();
        actor who = settled(host, AMBLE_DYNAMIC);
        for (int tick = 0; tick < 60; tick++) {
            body_of(who)->applyCentralForce(bt(0, 0, weights * MASS * GRAVITY));
            host.step();
        }
        double acceleration = fmax(weights - 1, 0) * GRAVITY;
        CHECK_NEAR(state_of(who).velocity.z, acceleration, 0.01);
        CHECK_NEAR(feet_of(who).z, acceleration / 2, weights * GRAVITY * host.tick);
    }
}

void a_force_accelerates_a_body_in_the_air() {
    Host host;
    actor who = settled(host, AMBLE_DYNAMIC);
    for (int tick = 0; tick < 60; tick++) {
        body_of(who)->applyCentralForce(bt(2 * MASS, 0, 0));
        host.step();
    }
    CHECK_NEAR(state_of(who).velocity.x, 2, 1e-3);
    CHECK_NEAR(body_of(who)->getLinearVelocity().x(), 2, 1e-3);
}

// The rope is a pendulum 3 m long, let go at 30 degrees: its period is 2 pi sqrt(l / g), times 1.0174.
void a_rope_holds_the_body_and_it_swings() {
    Host host;
    host.tick = btScalar(1) / 120;
    const amble_vec3 anchor = {0, 0, 10}, arm = xyz(3 * sin_deg(30), 0, -3 * cos_deg(30));
    actor who =
        spawn(host.world, AMBLE_DYNAMIC, plus(plus(anchor, arm), xyz(0, 0, -tallness() / 2)), nullptr);
    btRigidBody *link = host.add(host.make<btSphereShape>(btScalar(0.05)), amble::to_bullet(anchor), 5);
    link->setMassProps(5, bt(1, 1, 1));
    link->setActivationState(DISABLE_DEACTIVATION);
    host.bullet->addConstraint(host.make<btPoint2PointConstraint>(*link, bt(0, 0, 0)));
    host.bullet->addConstraint(
        host.make<btPoint2PointConstraint>(*link, *body_of(who), amble::to_bullet(arm), bt(0, 0, 0)), true);
    host.bullet->getSolverInfo().m_numIterations = 100;
    const double half_period = HALF_TURN * sqrt(3 / GRAVITY) * 1.0174;
    for (int tick = 0; tick < lround(half_period * 120); tick++) {
        host.step();
        CHECK_NEAR(apart(plus(feet_of(who), xyz(0, 0, tallness() / 2)), anchor), 3, 0.03);
    }
    CHECK_NEAR(feet_of(who).x, -arm.x, 0.1);
}

void a_joint_holds_a_walker_back() {
    Host host;
    host.add_floor();
    actor who = settled(host, AMBLE_DYNAMIC);
    auto *tether = host.make<btPoint2PointConstraint>(*body_of(who), bt(0, 0, 0));
    host.bullet->addConstraint(tether);
    walk(who, 4, 0);
    host.run(2);
    CHECK_VEC(feet_of(who), xyz(0, 0, 0), 0.05);
    CHECK_REFUSED(amble_character_destroy(host.world, who.id), AMBLE_BUSY, "joint");
    CHECK_REFUSED(amble_world_destroy(host.world), AMBLE_BUSY, "joint");
    host.bullet->removeConstraint(tether);
    host.run(1);
    CHECK_NEAR(state_of(who).velocity.x, 4, 1e-3);
}

void a_collision_in_free_space_keeps_momentum() {
    SWEEP(mass, 7, 70, 700) {
        set_case("%g kg", mass);
        Host host;
        host.bullet->setGravity(bt(0, 0, 0));
        actor who = settled(host, AMBLE_DYNAMIC);
        btRigidBody *ball =
            host.add(host.make<btSphereShape>(btScalar(0.4)), bt(-2, 0, tallness() / 2), btScalar(mass));
        ball->setLinearVelocity(bt(5, 0, 0));
        host.run(1);
        double speed = state_of(who).velocity.x;
        CHECK_NEAR(MASS * speed + mass * ball->getLinearVelocity().x(), 5 * mass, 0.05 * mass);
        CHECK_NEAR(speed, 5 * mass / (mass + MASS), 0.25);
    }
}

void rays_and_sweeps_meet_the_capsule_where_it_is(amble_mode mode) {
    for (Broadphase broadphase : {Broadphase::Tree, Broadphase::AxisSweep}) {
        Host host(WorldClass::Discrete, broadphase);
        host.add_floor();
        actor who = settled(host, mode);
        walk(who, 30, 0);
        host.run(0.5);
        SWEEP(teleported, 0, 1) {
            if (teleported != 0) CHECK_OK(amble_character_teleport(host.world, who.id, xyz(-40, 0, 0)));
            const btVector3 from = bt(feet_of(who).x, -5, tallness() / 2),
                            to = bt(feet_of(who).x, 5, tallness() / 2);
            btCollisionWorld::ClosestRayResultCallback ray(from, to);
            host.bullet->rayTest(from, to, ray);
            if (CHECK(ray.m_collisionObject == body_of(who)))
                CHECK_NEAR(ray.m_hitPointWorld.y(), -RADIUS, 0.01);
            btSphereShape ball(btScalar(0.1));
            btCollisionWorld::ClosestConvexResultCallback sweep(from, to);
            host.bullet->convexSweepTest(&ball, placed(from), placed(to), sweep);
            CHECK(sweep.m_hitCollisionObject == body_of(who));
        }
    }
}

void a_box_rests_on_the_head(amble_mode mode) {
    Host host;
    host.add_floor();
    actor who = settled(host, mode);
    btRigidBody *box = host.add(host.box(bt(1, 1, 0.4)), bt(0, 0, 2.5), 20);
    box->setAngularFactor(0);
    host.run(2);
    CHECK_NEAR(box->getCenterOfMassPosition().z(), tallness() + 0.2, 0.02);
    CHECK_VEC(feet_of(who), xyz(0, 0, 0), 0.02);
    CHECK(!state_of(who).crushed);
}

int contact_points_of(const Host &host, const btCollisionObject *body, int *manifolds) {
    btDispatcher *dispatcher = host.bullet->getDispatcher();
    int points = *manifolds = 0;
    for (int i = 0; i < dispatcher->getNumManifolds(); i++) {
        const btPersistentManifold *manifold = dispatcher->getManifoldByIndexInternal(i);
        if (manifold->getBody0() != body && manifold->getBody1() != body) continue;
        ++*manifolds;
        points += manifold->getNumContacts();
    }
    return points;
}

void bullet_keeps_no_manifolds_with_static_objects_unless_asked(amble_mode mode) {
    SWEEP(own_body, 0, 1) SWEEP(keep, 0, 1) {
        set_case("host's body %g, keep %g", own_body, keep);
        Host host;
        host.add_floor();
        host.add(host.box(bt(1, 10, 4)), bt(2.5, 0, 2));
        amble_settings settings = amble_default_settings(1);
        settings.keep_static_contacts = keep != 0;
        amble_character_def def = amble_default_character_def();
        def.mode = mode;
        def.settings = &settings;
        if (own_body != 0)
            def.body = host.add(host.make<btCapsuleShapeZ>(btScalar(0.3), btScalar(1.2)), bt(0, 0, 0.9), 70);
        actor who = spawn_from(host.world, &def);
        walk(who, 4, 1);
        int manifolds = 0, points = 0;
        for (int tick = 0; tick < 60; tick++) {
            host.step();
            points = contact_points_of(host, body_of(who), &manifolds);
            if (keep == 0) CHECK_EQUAL(manifolds, 0);
        }
        // Between two boxes Bullet makes points only where they overlap.
        if (keep != 0)
            CHECK(manifolds == 2 && (points >= 2 || (subject_shape() == AMBLE_BOX && own_body == 0)));
        CHECK_VEC(feet_of(who), xyz(2 - (own_body != 0 ? RADIUS : nose()), 1, 0), TOUCH);
    }
}

struct PassThrough : btOverlapFilterCallback {
    bool needBroadphaseCollision(btBroadphaseProxy *a, btBroadphaseProxy *b) const override {
        const void *first = static_cast<btCollisionObject *>(a->m_clientObject)->getUserPointer();
        const void *second = static_cast<btCollisionObject *>(b->m_clientObject)->getUserPointer();
        CHECK(first && second);
        return first != this && second != this;
    }
};

// This host's callback ignores masks, and needs every object's user pointer from the first call.
void the_overlap_filter_callback_replaces_masks(amble_mode mode) {
    Host host;
    auto *filter = host.make<PassThrough>();
    host.add_floor()->setUserPointer(&host);
    host.add(host.box(bt(1, 10, 4)), bt(2, 0, 2))->setUserPointer(filter);
    host.add(host.box(bt(1, 10, 4)), bt(4.5, 0, 2))->setUserPointer(&host);
    host.bullet->getPairCache()->setOverlapFilterCallback(filter);
    amble_character_def def = amble_default_character_def();
    def.mode = mode;
    def.mask = 0;
    def.body_user = &host;
    actor who = spawn_from(host.world, &def);
    walk(who, 4, 0);
    host.run(2);
    CHECK_VEC(feet_of(who), xyz(4 - nose(), 0, 0), TOUCH);
}

void bullets_ignore_lists_hold_both_ways(amble_mode mode) {
    SWEEP(by_wall, 0, 1) {
        set_case("by the wall %g", by_wall);
        Host host;
        host.add_floor();
        btRigidBody *wall = host.add(host.box(bt(1, 10, 4)), bt(2, 0, 2));
        actor who = settled(host, mode);
        walk(who, 4, 0);
        host.run(1);
        CHECK_NEAR(feet_of(who).x, 1.5 - nose(), TOUCH);
        if (by_wall != 0)
            wall->setIgnoreCollisionCheck(body_of(who), true);
        else
            body_of(who)->setIgnoreCollisionCheck(wall, true);
        host.run(1);
        CHECK_NEAR(feet_of(who).x, 5.5 - nose(), TOUCH);
    }
}

void a_ghost_sees_the_character_and_never_blocks_it(amble_mode mode) {
    SWEEP(no_response, 1, 0) {
        set_case("flagged %g", no_response);
        Host host;
        host.bullet->getPairCache()->setInternalGhostPairCallback(host.make<btGhostPairCallback>());
        host.add_floor();
        auto *ghost = host.make<btPairCachingGhostObject>();
        ghost->setCollisionShape(host.box(bt(1, 4, 1)));
        ghost->setWorldTransform(placed(bt(2, 0, 1)));
        if (no_response != 0) ghost->setCollisionFlags(btCollisionObject::CF_NO_CONTACT_RESPONSE);
        host.bullet->addCollisionObject(ghost, btBroadphaseProxy::SensorTrigger);
        actor who = settled(host, mode);
        walk(who, 2, 0);
        host.run(1);
        CHECK(ghost->getOverlappingPairs().findLinearSearch(body_of(who)) <
              ghost->getNumOverlappingObjects());
        host.run(1);
        CHECK_VEC(feet_of(who), xyz(4, 0, 0), TOUCH);
    }
}

} // namespace

extern "C" const test_case solver_tests[] = {
    IN_BOTH_MODES(an_impulse_gives_its_momentum_in_dynamic_mode_only),
    ONCE(walking_does_not_erase_a_knock_back),
    ONCE(a_knock_back_stops_at_a_thin_wall),
    ONCE(a_force_lifts_only_if_it_beats_the_weight),
    ONCE(a_force_accelerates_a_body_in_the_air),
    ONCE(a_rope_holds_the_body_and_it_swings),
    ONCE(a_joint_holds_a_walker_back),
    ONCE(a_collision_in_free_space_keeps_momentum),
    IN_BOTH_MODES(rays_and_sweeps_meet_the_capsule_where_it_is),
    IN_BOTH_MODES(a_box_rests_on_the_head),
    IN_BOTH_MODES(bullet_keeps_no_manifolds_with_static_objects_unless_asked),
    IN_BOTH_MODES(the_overlap_filter_callback_replaces_masks),
    IN_BOTH_MODES(bullets_ignore_lists_hold_both_ways),
    IN_BOTH_MODES(a_ghost_sees_the_character_and_never_blocks_it),
    END_OF_TESTS,
};
