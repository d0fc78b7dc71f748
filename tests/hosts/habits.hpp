// Things that hosts do with Bullet's own calls, which must be safe and mean what they mean for any body.
#include "tests/hosts/player.hpp"

#include <BulletDynamics/Dynamics/btSimpleDynamicsWorld.h>
#include <LinearMath/btSerializer.h>

#include <initializer_list>
#include <vector>

namespace habits {

inline void a_returned_body_has_its_own_groups() {
    GhostHost host;
    btRigidBody *body = host.add(host.capsule(), bt(0, 0, 9), MASS);
    const actor who = lend(host, body, AMBLE_DYNAMIC);
    CHECK_OK(amble_character_set_groups(host.world, who.id, 256, 0));
    CHECK_OK(amble_character_destroy(host.world, who.id));
    CHECK(body->getBroadphaseHandle()->m_collisionFilterGroup == btBroadphaseProxy::DefaultFilter);
    CHECK(body->getBroadphaseHandle()->m_collisionFilterMask == btBroadphaseProxy::AllFilter);
}

inline void the_last_character_reports_its_departure_with_no_spare_events() {
    amble_world_def def = amble_default_world_def();
    def.event_capacity = 0;
    Host host(WorldClass::Discrete, Broadphase::Tree, &def);
    host.add_floor();
    for (int round = 0; round < 40; round++) {
        const actor who = spawn(host.world, AMBLE_KINEMATIC, xyz(0, 0, 0), nullptr);
        host.step();
        CHECK_EQUAL(drain_events(host.world, AMBLE_EVENT_CONTACT_BEGAN, nullptr), 1);
        CHECK_OK(amble_character_destroy(host.world, who.id));
        CHECK_EQUAL(drain_events(host.world, AMBLE_EVENT_CONTACT_ENDED, nullptr), 1);
    }
}

inline void a_returned_body_has_the_gravity_that_it_would_have_had(amble_mode mode) {
    for (bool changes : {false, true}) {
        GhostHost host;
        btRigidBody *body = host.add(host.capsule(), bt(0, 0, 9), MASS);
        body->setGravity(bt(0, 0, -3));
        const actor who = lend(host, body, mode);
        if (changes) host.bullet->setGravity(bt(0, 0, -1));
        host.step();
        CHECK_OK(amble_character_destroy(host.world, who.id));
        CHECK_NEAR(body->getGravity().z(), changes ? -1 : -3, 1e-6);
    }
}

inline void a_host_may_clear_every_joint() {
    for (bool deletes : {false, true}) {
        Host host;
        host.add_floor();
        btRigidBody *load = host.add(host.box(bt(1, 1, 0.2)), bt(0, 0, HEIGHT + 0.2), 300);
        load->setAngularFactor(0);
        spawn(host.world, AMBLE_DYNAMIC, xyz(0, 0, 0), nullptr);
        for (int round = 0; round < 3; round++) {
            host.run(0.5);
            if (!CHECK(host.bullet->getNumConstraints() == 1)) return;
            CHECK_NEAR(load->getWorldTransform().getOrigin().z(), HEIGHT + 0.1, 0.02);
            btTypedConstraint *joint = host.bullet->getConstraint(0);
            host.bullet->removeConstraint(joint);
            if (deletes) delete joint;
        }
    }
}

// An engine that deletes at the end of a frame, or pauses its joints, still holds one that has come back.
inline void a_joint_that_the_host_took_out_never_outlives_its_character() {
    for (int steps : {0, 2})
        for (int steps_after : {0, 2})
            for (bool deletes : {false, true}) {
                Host host;
                host.add_floor();
                host.add(host.box(bt(1, 1, 0.2)), bt(0, 0, HEIGHT + 0.2), 30);
                const actor who = spawn(host.world, AMBLE_DYNAMIC, xyz(0, 0, 0), nullptr);
                host.run(0.2);
                if (!CHECK(host.bullet->getNumConstraints() == 1)) return;
                btTypedConstraint *joint = host.bullet->getConstraint(0);
                host.bullet->removeConstraint(joint);
                for (int i = 0; i < steps; i++) host.step();
                if (deletes) {
                    delete joint;
                    CHECK_EQUAL(host.bullet->getNumConstraints(), 0);
                } else {
                    host.bullet->addConstraint(joint);
                }
                for (int i = 0; i < steps_after; i++) host.step();
                CHECK_OK(amble_character_destroy(host.world, who.id));
                CHECK_EQUAL(host.bullet->getNumConstraints(), 0);
            }
}

// Engines do this whenever one of a body's properties changes.
inline void a_body_that_is_added_again_keeps_its_floor(amble_mode mode) {
    GhostHost host;
    host.add_floor();
    btRigidBody *body = host.add(host.capsule(), bt(0, 0, HEIGHT / 2), MASS);
    const actor who = lend(host, body, mode);
    host.run(0.2);
    host.bullet->removeRigidBody(body);
    host.bullet->addRigidBody(body);
    walk(who, 1, 0);
    host.run(1);
    CHECK_VEC(feet_of(who), xyz(1, 0, 0), 0.05);
}

inline void an_object_may_ignore_it_in_place_of_another(amble_mode mode) {
    Host host;
    btRigidBody *trapdoor = host.add(host.box(bt(4, 4, 1)), bt(0, 0, -0.5), 0);
    const actor who = spawn(host.world, mode, xyz(0, 0, 0), nullptr),
                other = spawn(host.world, mode, xyz(50, 0, 0), nullptr);
    trapdoor->setIgnoreCollisionCheck(body_of(other), true);
    host.run(0.5);
    trapdoor->setIgnoreCollisionCheck(body_of(other), false);
    trapdoor->setIgnoreCollisionCheck(body_of(who), true);
    host.run(1);
    CHECK(feet_of(who).z < -4);
}

inline void it_may_ignore_an_object_in_place_of_another(amble_mode mode) {
    Host host;
    btRigidBody *trapdoor = host.add(host.box(bt(4, 4, 1)), bt(0, 0, -0.5), 0),
                *other = host.add(host.box(bt(1, 1, 1)), bt(50, 0, 0), 0);
    const actor who = spawn(host.world, mode, xyz(0, 0, 0), nullptr);
    body_of(who)->setIgnoreCollisionCheck(other, true);
    host.run(0.5);
    body_of(who)->setIgnoreCollisionCheck(other, false);
    body_of(who)->setIgnoreCollisionCheck(trapdoor, true);
    host.run(1);
    CHECK(feet_of(who).z < -4);
}

inline void a_joint_drags_a_body_that_had_gone_to_sleep(amble_mode mode) {
    Host host;
    host.add_floor();
    // One that has been near a crate leaves an idle constraint, which the host then clears away.
    host.add(host.box(bt(1, 1, 1)), bt(0, 20.9, 0.5), 5);
    const actor other = spawn(host.world, AMBLE_DYNAMIC, xyz(0, 20, 0), nullptr);
    host.run(0.2);
    CHECK_OK(amble_character_teleport(host.world, other.id, xyz(0, 40, 0)));
    host.run(0.5);
    if (CHECK(host.bullet->getNumConstraints() == 1))
        host.bullet->removeConstraint(host.bullet->getConstraint(0));
    btRigidBody *sledge = host.add(host.box(bt(1, 1, 0.4)), bt(-5, 0, 0.2), 5);
    const actor who = spawn(host.world, mode, xyz(0, 0, 0), nullptr);
    auto *pole =
        host.make<btPoint2PointConstraint>(*body_of(who), *sledge, bt(-5, 0, 0.2 - HEIGHT / 2), bt(0, 0, 0));
    host.bullet->addConstraint(pole);
    host.run(4);
    walk(who, 1, 0);
    host.run(2);
    CHECK_NEAR(x_of(sledge), -3, 0.1);
    host.bullet->removeConstraint(pole);
}

struct Switch : btOverlapFilterCallback {
    bool needBroadphaseCollision(btBroadphaseProxy *, btBroadphaseProxy *) const override { return on; }
    bool on = true;
};

inline void a_changed_overlap_filter_is_noticed_in_a_sweep_broadphase(amble_mode mode) {
    Host host(WorldClass::Discrete, Broadphase::AxisSweep);
    auto *filter = host.make<Switch>();
    host.bullet->getPairCache()->setOverlapFilterCallback(filter);
    btRigidBody *floor = host.add_floor();
    const actor who = spawn(host.world, mode, xyz(0, 0, 0), nullptr);
    host.run(0.5);
    filter->on = false;
    host.bullet->refreshBroadphaseProxy(floor);
    host.run(1);
    CHECK_NEAR(feet_of(who).z, -GRAVITY / 2, 0.2);
}

inline void an_ignored_shot_passes_from_the_moment_that_it_is_ignored(amble_mode mode) {
    SWEEP(from, -0.1, -7) for (bool ignored : {true, false}) {
        set_case("from %g, ignored %d", from, ignored);
        Host host;
        host.add_floor();
        const actor who = spawn(host.world, mode, xyz(0, 0, 0), nullptr);
        host.run(0.5);
        btRigidBody *shot = host.add(host.make<btSphereShape>(0.1), bt(from, 0, 1.2), 2);
        shot->setCcdMotionThreshold(0.1F);
        shot->setCcdSweptSphereRadius(0.08F);
        CHECK_OK(amble_character_ignore(host.world, who.id, amble::object_id(shot), true));
        if (!ignored) CHECK_OK(amble_character_ignore(host.world, who.id, amble::object_id(shot), false));
        if (!ignored) host.step();
        shot->setLinearVelocity(bt(100, 0, 0));
        host.run(0.15);
        if (ignored) CHECK_VEC(feet_of(who), xyz(0, 0, 0), TOUCH);
        if (ignored || from < -1) CHECK((fabs(shot->getLinearVelocity().x() - 100) < 0.01) == ignored);
    }
}

inline void groups_change_while_it_runs(amble_mode mode) {
    GhostHost host;
    host.add_floor();
    btRigidBody *gate = host.add_wall(1);
    host.bullet->removeRigidBody(gate);
    host.bullet->addRigidBody(gate, 128, -1);
    const actor who = spawn(host.world, mode, xyz(0, 0, 0), nullptr);
    walk(who, 2, 0);
    host.run(1);
    CHECK_NEAR(feet_of(who).x, 1 - RADIUS, TOUCH);
    CHECK_OK(amble_character_set_groups(host.world, who.id, 256, ~128));
    host.run(1);
    CHECK_VEC(feet_of(who), xyz(3 - RADIUS, 0, 0), TOUCH);
    CHECK_OK(amble_character_set_enabled(host.world, who.id, false));
    CHECK_OK(amble_character_set_enabled(host.world, who.id, true));
    CHECK(body_of(who)->getBroadphaseHandle()->m_collisionFilterGroup == 256);
    CHECK_OK(amble_character_set_groups(host.world, who.id, 256, -1));
    walk(who, -2, 0);
    host.run(1);
    CHECK_NEAR(feet_of(who).x, 1.2 + RADIUS, TOUCH);
}

inline void one_that_leaves_the_world_leaves_its_triggers(amble_mode mode) {
    for (bool destroyed : {false, true}) {
        Host host;
        host.add_floor();
        btRigidBody *zone = host.add(host.box(bt(4, 4, 4)), bt(0, 0, 0));
        zone->setCollisionFlags(zone->getCollisionFlags() | btCollisionObject::CF_NO_CONTACT_RESPONSE);
        const actor who = spawn(host.world, mode, xyz(0, 0, 0), nullptr);
        host.run(0.2);
        CHECK_EQUAL(drain_events(host.world, AMBLE_EVENT_TRIGGER_ENTERED, nullptr), 1);
        CHECK_OK(destroyed ? amble_character_destroy(host.world, who.id)
                           : amble_character_set_enabled(host.world, who.id, false));
        CHECK_EQUAL(drain_events(host.world, AMBLE_EVENT_TRIGGER_LEFT, nullptr), 1);
        if (destroyed) continue;
        CHECK_OK(amble_character_set_enabled(host.world, who.id, true));
        host.step();
        CHECK_EQUAL(drain_events(host.world, AMBLE_EVENT_TRIGGER_ENTERED, nullptr), 1);
    }
}

// The platform goes far past the rider's region, and Bullet is never told that it has been put back.
inline void a_replay_meets_a_platform_that_was_only_put_back(amble_mode mode) {
    SWEEP(scenery, 0, 150) {
        Host host;
        for (int i = 0; i < scenery; i++) host.add(host.box(bt(1, 1, 1)), bt(50, 2 * i, 0));
        btRigidBody *platform = host.add_kinematic(host.box(bt(2, 2, 1)), bt(0, 0, -0.5));
        const auto put_platform_at = [&](int tick) {
            platform->getWorldTransform().getOrigin().setX(btScalar(tick) / 32);
        };
        const actor who = spawn(host.world, mode, xyz(0, 0, 0), nullptr);
        unsigned char blob[AMBLE_MAX_BLOB_SIZE];
        size_t size = 0;
        for (int tick = 1; tick <= 200; tick++) {
            put_platform_at(tick);
            host.step();
            if (tick == 20) CHECK_OK(amble_character_save(host.world, who.id, blob, sizeof blob, &size));
        }
        const amble_vec3 end = feet_of(who);
        put_platform_at(20);
        CHECK_OK(amble_character_restore(host.world, who.id, blob, size));
        for (int tick = 21; tick <= 200; tick++) {
            put_platform_at(tick);
            CHECK_OK(amble_character_step(host.world, who.id, host.tick));
        }
        CHECK_VEC(feet_of(who), end, 0);
    }
}

inline void a_query_does_not_change_how_a_new_platform_is_seen(amble_mode mode) {
    amble_vec3 ends[2];
    for (int asks = 0; asks < 2; asks++) {
        Host host;
        const actor who = spawn(host.world, mode, xyz(0, 0, 0), nullptr);
        btRigidBody *platform = host.add_kinematic(host.box(bt(4, 4, 1)), bt(0, 0, -0.5));
        for (int frame = 0; frame < 20; frame++) {
            bool fits = false;
            if (asks) CHECK_OK(amble_character_fits(host.world, who.id, nullptr, HEIGHT, &fits));
            platform->getWorldTransform().getOrigin() += bt(0.25, 0, 0);
            host.bullet->stepSimulation(3 * host.tick, 4, host.tick);
        }
        ends[asks] = feet_of(who);
    }
    CHECK_RANGE(ends[0].x, 4.5, 5.1);
    CHECK_VEC(ends[1], ends[0], 0);
}

inline void a_correction_upward_lifts_one_off_the_ground(amble_mode mode) {
    Host host;
    host.add_floor();
    const actor who = spawn(host.world, mode, xyz(0, 0, 0), nullptr);
    host.run(0.2);
    CHECK_OK(amble_character_correct(host.world, who.id, xyz(0, 0, 0.01)));
    CHECK(is_grounded(who));
    CHECK_OK(amble_character_correct(host.world, who.id, xyz(0.02, 0, 0.2)));
    CHECK_VEC(feet_of(who), xyz(0.02, 0, 0.2), TOUCH);
    host.run(0.1);
    CHECK_NEAR(feet_of(who).z, 0.2 - GRAVITY * 0.1 * 0.1 / 2, TOUCH);
}

inline void a_dash_in_the_air_stops_on_the_tick_that_it_ends(amble_mode mode) {
    Host host;
    amble_settings settings = amble_default_settings(1);
    settings.air_acceleration = 5;
    settings.air_braking = 0;
    const actor who = spawn(host.world, mode, xyz(0, 0, 0), &settings);
    CHECK_OK(amble_character_displace(host.world, who.id, xyz(3, 0, 0), 0.25));
    host.run(0.25);
    walk(who, 0, 0);
    host.run(1);
    CHECK_NEAR(feet_of(who).x, 3, 1e-4);
}

inline void a_world_that_runs_no_actions_is_refused() {
    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher(&configuration);
    btDbvtBroadphase broadphase;
    btSequentialImpulseConstraintSolver solver;
    btSimpleDynamicsWorld simple(&dispatcher, &broadphase, &solver, &configuration);
    amble_world *world = nullptr;
    const amble_result result = amble::adopt(&simple, &world);
    CHECK(result.code == AMBLE_UNSUPPORTED && strstr(result.message, "btSimpleDynamicsWorld") && !world);
    // It is refused before any memory is asked for.
    amble_world_def def = amble_default_world_def();
    def.allocator = {[](void *, size_t) -> void * { return nullptr; }, [](void *, void *, size_t) {},
                     nullptr};
    CHECK_REFUSED(amble::adopt(&simple, &world, &def), AMBLE_UNSUPPORTED, "btSimpleDynamicsWorld");
    def = amble_default_world_def();
    def.manual_step = true;
    CHECK_OK(amble::adopt(&simple, &world, &def));
    CHECK_OK(amble_world_destroy(world));
}

inline void the_check_of_settings_leaves_the_least_radius_to_the_world() {
    amble_settings settings = amble_default_settings(1);
    settings.radius = 0.003;
    CHECK_OK(amble_settings_check(&settings));
    SWEEP(metre, 1, 0.5) {
        amble_world_def def = amble_default_world_def();
        def.units_per_metre = metre;
        Host host(WorldClass::Discrete, Broadphase::Tree, &def);
        const actor who = spawn(host.world, AMBLE_KINEMATIC, xyz(0, 0, 0), nullptr);
        const amble_result result = amble_character_set_settings(host.world, who.id, &settings);
        CHECK_EQUAL(result.code, metre == 1 ? AMBLE_INVALID_ARGUMENT : AMBLE_OK);
    }
}

// The contents of each chunk with this code, which follow a header of 12 bytes.
template <class Data> std::vector<Data> chunks_in(const btSerializer &file, int code) {
    std::vector<Data> found;
    btChunk chunk = {};
    for (size_t at = BT_HEADER_LENGTH; at < size_t(file.getCurrentBufferSize());
         at += sizeof chunk + size_t(chunk.m_length)) {
        memcpy(&chunk, file.getBufferPointer() + at, sizeof chunk);
        if (chunk.m_chunkCode == code && size_t(chunk.m_length) >= sizeof(Data))
            memcpy(&found.emplace_back(), file.getBufferPointer() + at + sizeof chunk, sizeof(Data));
    }
    return found;
}

// The crate brings Amble's own constraint into the world, in dynamic mode.
inline void a_world_can_be_serialized_while_it_runs(amble_mode mode) {
    amble_vec3 ends[2];
    for (int saves = 0; saves < 2; saves++) {
        Host host;
        host.add_floor();
        host.add(host.box(bt(1, 1, 1)), bt(1, 0, 0.5), 10);
        const actor who = spawn(host.world, mode, xyz(0, 0, 0), nullptr);
        walk(who, 1, 0);
        host.run(0.5);
        if (saves) {
            btDefaultSerializer file;
            host.bullet->serialize(&file);
            CHECK_EQUAL(chunks_in<btRigidBodyData>(file, BT_RIGIDBODY_CODE).size(), 3);
            int capsules = 0;
            for (const btCapsuleShapeData &shape : chunks_in<btCapsuleShapeData>(file, BT_SHAPE_CODE)) {
                const btConvexInternalShapeData &convex = shape.m_convexInternalShapeData;
                if (convex.m_collisionShapeData.m_shapeType != CAPSULE_SHAPE_PROXYTYPE) continue;
                capsules++;
                CHECK_EQUAL(shape.m_upAxis, 2);
                CHECK_NEAR(convex.m_implicitShapeDimensions.m_floats[0], RADIUS, 1e-6);
                CHECK_NEAR(convex.m_implicitShapeDimensions.m_floats[2], HEIGHT / 2 - RADIUS, 1e-6);
            }
            CHECK_EQUAL(capsules, 1);
        }
        host.run(0.5);
        ends[saves] = feet_of(who);
    }
    CHECK_VEC(ends[1], ends[0], 0);
}

const test_case tests[] = {IN_BOTH_MODES(a_returned_body_has_the_gravity_that_it_would_have_had),
                           ONCE(a_host_may_clear_every_joint),
                           ONCE(a_joint_that_the_host_took_out_never_outlives_its_character),
                           IN_BOTH_MODES(a_body_that_is_added_again_keeps_its_floor),
                           IN_BOTH_MODES(an_object_may_ignore_it_in_place_of_another),
                           IN_BOTH_MODES(it_may_ignore_an_object_in_place_of_another),
                           ONCE(the_check_of_settings_leaves_the_least_radius_to_the_world),
                           IN_BOTH_MODES(a_world_can_be_serialized_while_it_runs),
                           ONCE(a_returned_body_has_its_own_groups),
                           ONCE(the_last_character_reports_its_departure_with_no_spare_events),
                           IN_BOTH_MODES(a_joint_drags_a_body_that_had_gone_to_sleep),
                           IN_BOTH_MODES(a_changed_overlap_filter_is_noticed_in_a_sweep_broadphase),
                           IN_BOTH_MODES(an_ignored_shot_passes_from_the_moment_that_it_is_ignored),
                           IN_BOTH_MODES(groups_change_while_it_runs),
                           IN_BOTH_MODES(one_that_leaves_the_world_leaves_its_triggers),
                           IN_BOTH_MODES(a_replay_meets_a_platform_that_was_only_put_back),
                           IN_BOTH_MODES(a_query_does_not_change_how_a_new_platform_is_seen),
                           IN_BOTH_MODES(a_correction_upward_lifts_one_off_the_ground),
                           IN_BOTH_MODES(a_dash_in_the_air_stops_on_the_tick_that_it_ends),
                           ONCE(a_world_that_runs_no_actions_is_refused),
                           END_OF_TESTS};

} // namespace habits
