// The many ways in which a host moves a platform with Bullet's own calls.
#include "tests/support/host.hpp"

#include <BulletDynamics/Featherstone/btMultiBodyDynamicsWorld.h>
#include <BulletDynamics/Featherstone/btMultiBodyJointMotor.h>
#include <BulletDynamics/Featherstone/btMultiBodyLinkCollider.h>

using amble::from_bullet;
using amble::object_id;

namespace {

const amble_vec3 spot = {2, 1, 0.25}; // on the top of a platform, in its frame

btBoxShape *deck(Host &host) { return host.box(bt(8, 8, 0.5)); }

void check_rides(actor who, const btCollisionObject &platform, double tolerance) {
    amble_state state = state_of(who);
    CHECK_VEC(from_bullet(platform.getWorldTransform().invXform(amble::to_bullet(state.position))), spot,
              tolerance);
    CHECK(state.ground.state == AMBLE_WALKABLE && state.ground.object == object_id(&platform));
}

// It slides, lifts, reverses and spins.
btTransform pose_at(double time) {
    return placed(bt(3 * sin(2 * time), time, sin(3 * time)), btQuaternion(bt(0, 0, 1), btScalar(time)));
}

enum class Way { Transform, MotionState, PlainObject, StaticBody, PreTickCallback, Count };

struct Platform {
    Platform(Host &host, Way way) : way(way) {
        if (way == Way::PlainObject) {
            object = host.make<btCollisionObject>();
            object->setCollisionShape(deck(host));
            object->setCollisionFlags(btCollisionObject::CF_KINEMATIC_OBJECT);
            host.bullet->addCollisionObject(object);
            return;
        }
        btRigidBody *body = way == Way::StaticBody ? host.add(deck(host), bt(0, 0, 0))
                                                   : host.add_kinematic(deck(host), bt(0, 0, 0));
        object = body;
        if (way == Way::MotionState) body->setMotionState(host.make<btDefaultMotionState>());
        if (way == Way::StaticBody) body->forceActivationState(DISABLE_DEACTIVATION);
    }

    void start(Host &host) {
        if (way == Way::PreTickCallback) host.bullet->setInternalTickCallback(before_tick, this, true);
    }

    static void before_tick(btDynamicsWorld *world, btScalar seconds) {
        auto *self = static_cast<Platform *>(world->getWorldUserInfo());
        self->object->setWorldTransform(self->path(self->time += seconds));
    }

    void before_frame(double seconds) {
        if (way == Way::PreTickCallback) return;
        time += seconds;
        if (way == Way::MotionState)
            btRigidBody::upcast(object)->getMotionState()->setWorldTransform(path(time));
        else
            object->setWorldTransform(path(time));
    }

    Way way;
    btTransform (*path)(double time) = pose_at;
    btCollisionObject *object = nullptr;
    double time = 0;
};

// With 0 substeps Bullet takes each frame as one step, whatever its length.
void ride_frames(amble_mode mode, Way way, double shortest, double longest, int most_substeps) {
    const btScalar tick = btScalar(1) / 64;
    Host host;
    Platform platform(host, way);
    actor who = spawn(host.world, mode, spot, nullptr);
    host.run(0.25);
    platform.start(host);
    uint64_t seed = 41;
    for (int frame = 0; frame < 150; frame++) {
        double seconds = random_in(&seed, shortest, longest) * tick;
        platform.before_frame(seconds);
        if (host.bullet->stepSimulation(btScalar(seconds), most_substeps, tick) == 0) continue;
        check_rides(who, *platform.object, 2 * TOUCH);
        CHECK_VEC(state_of(who).facing,
                  from_bullet(platform.object->getWorldTransform().getBasis().getColumn(0)), 0.01);
    }
}

void a_platform_is_ridden_however_it_is_moved(amble_mode mode) {
    for (int way = 0; way < int(Way::Count); way++) {
        SWEEP(ticks, 1, 2, 5, 0.25) {
            set_case("way %d, %g ticks a frame", way, ticks);
            ride_frames(mode, Way(way), ticks, ticks, 8);
        }
    }
}

void a_platform_is_ridden_through_varying_frame_times(amble_mode mode) {
    for (int way = 0; way < int(Way::Count); way++) {
        SWEEP(substeps, 0, 8) {
            set_case("way %d, at most %g substeps", way, substeps);
            ride_frames(mode, Way(way), 0.2, 4.0, int(substeps));
        }
    }
}

// A frame's motion must not be taken for one tick's, or the jump would be thrown or left behind.
void a_jump_inherits_the_true_speed_whatever_the_substeps(amble_mode mode) {
    for (int way = 0; way <= int(Way::StaticBody); way++) {
        SWEEP(substeps, 1, 4, 8) {
            set_case("way %d, %g substeps", way, substeps);
            Host host;
            Platform platform(host, Way(way));
            actor who = spawn(host.world, mode, spot, nullptr);
            host.run(0.25);
            for (int frame = 1; frame <= 20; frame++) {
                btTransform pose = placed(bt(3.0 * frame / 32, 0, 0));
                btRigidBody *body = btRigidBody::upcast(platform.object);
                if (body && body->getMotionState())
                    body->getMotionState()->setWorldTransform(pose);
                else
                    platform.object->setWorldTransform(pose);
                if (frame == 10) queue_jump(who, 5);
                host.bullet->stepSimulation(btScalar(1) / 32, 8, btScalar(1 / (32 * substeps)));
            }
            CHECK(!is_grounded(who));
            CHECK_NEAR(state_of(who).velocity.x, 3, 0.03);
        }
    }
}

// Bullet rounds a frame to whole ticks, so the platform goes further in some ticks than in others.
void a_rider_has_the_true_speed_at_any_frame_rate(amble_mode mode) {
    for (int way = 0; way < int(Way::Count); way++) {
        SWEEP(frame_rate, 24, 30, 45, 50, 75, 100, 144, 240) {
            set_case("way %d, %g frames a second", way, frame_rate);
            Host host;
            Platform platform(host, Way(way));
            platform.path = [](double time) { return placed(bt(3 * time, 0, 0)); };
            actor who = spawn(host.world, mode, spot, nullptr);
            host.run(0.25);
            platform.start(host);
            for (int frame = 0; frame < frame_rate; frame++) {
                platform.before_frame(1 / frame_rate);
                if (frame == int(0.75 * frame_rate)) queue_jump(who, 5);
                host.bullet->stepSimulation(btScalar(1 / frame_rate), 8, host.tick);
                if (frame > frame_rate / 4) CHECK_NEAR(state_of(who).velocity.x, 3, 0.01);
            }
        }
    }
}

void a_dynamic_platform_is_ridden(amble_mode mode) {
    SWEEP(substeps, 1, 4) {
        set_case("%g substeps", substeps);
        Host host;
        btRigidBody *raft = host.add(deck(host), bt(0, 0, 0), 5000);
        raft->setGravity(bt(0, 0, 0));
        raft->setAngularFactor(bt(0, 0, 1));
        raft->setActivationState(DISABLE_DEACTIVATION);
        actor who = spawn(host.world, mode, spot, nullptr);
        for (int frame = 0; frame < 120; frame++) {
            double sign = frame < 5 ? 0 : frame < 60 ? 1 : -1;
            raft->setLinearVelocity(bt(3 * sign, 0, sign));
            raft->setAngularVelocity(bt(0, 0, sign));
            host.bullet->stepSimulation(btScalar(1) / 32, 8, btScalar(1 / (32 * substeps)));
            check_rides(who, *raft, 0.01);
        }
    }
}

// One link on a fixed base, which slides along or turns about `axis`.
btMultiBody *add_arm(Host &host, bool slides, const btVector3 &axis, btScalar mass) {
    auto *arm = host.make<btMultiBody>(1, btScalar(1), bt(1, 1, 1), true, false);
    const btVector3 zero = bt(0, 0, 0), inertia = bt(5, 5, 10) * mass;
    if (slides)
        arm->setupPrismatic(0, mass, inertia, -1, btQuaternion::getIdentity(), axis, zero, zero, true);
    else
        arm->setupRevolute(0, mass, inertia, -1, btQuaternion::getIdentity(), axis, zero, zero, true);
    arm->finalizeMultiDof();
    arm->setLinearDamping(0);
    arm->setAngularDamping(0);
    auto *collider = host.make<btMultiBodyLinkCollider>(arm, 0);
    collider->setCollisionShape(deck(host));
    arm->getLink(0).m_collider = collider;
    static_cast<btMultiBodyDynamicsWorld *>(host.bullet)->addMultiBody(arm);
    host.bullet->addCollisionObject(collider, btBroadphaseProxy::DefaultFilter, btBroadphaseProxy::AllFilter);
    return arm;
}

void a_multibody_link_is_ridden(amble_mode mode) {
    SWEEP(slides, 0, 1) SWEEP(substeps, 1, 4) {
        set_case("slides %g, %g substeps", slides, substeps);
        Host host(WorldClass::MultiBody);
        btMultiBody *arm = add_arm(host, slides != 0, slides != 0 ? bt(0.8, 0, 0.6) : bt(0, 0, 1), 200);
        auto *motor = host.make<btMultiBodyJointMotor>(arm, 0, btScalar(0), btScalar(1e5));
        static_cast<btMultiBodyDynamicsWorld *>(host.bullet)->addMultiBodyConstraint(motor);
        actor who = spawn(host.world, mode, spot, nullptr);
        for (int frame = 0; frame < 96; frame++) {
            motor->setVelocityTarget(frame < 8 ? 0.F : frame < 72 ? 1.F : -1.F);
            host.bullet->stepSimulation(btScalar(1) / 32, 8, btScalar(1 / (32 * substeps)));
            check_rides(who, *arm->getLink(0).m_collider, 0.01);
        }
        CHECK_NEAR(arm->getJointPos(0), 2 - 0.75, 0.1);
        CHECK_NEAR(norm(state_of(who).ground.velocity), slides != 0 ? 1 : hypot(spot.x, spot.y), 0.05);
    }
}

// The link's own weight is cancelled, so the rider's moves them both.
void a_multibody_link_feels_the_riders_weight(amble_mode mode) {
    const double link_mass = 630;
    Host host(WorldClass::MultiBody);
    btMultiBody *arm = add_arm(host, true, bt(0, 0, 1), btScalar(link_mass));
    actor who = spawn(host.world, mode, spot, nullptr);
    for (int tick = 0; tick < 60; tick++) {
        arm->addJointTorque(0, btScalar(link_mass * GRAVITY));
        host.step();
    }
    CHECK_NEAR(arm->getJointVel(0), -GRAVITY * MASS / (MASS + link_mass), 0.05);
    check_rides(who, *arm->getLink(0).m_collider, 0.01);
}

void a_walk_covers_the_same_ground_at_varying_frame_times(amble_mode mode) {
    Host host;
    host.add_floor();
    host.add(host.box(bt(40, 4, 0.6)), bt(22, 0, 0));
    actor who = spawn(host.world, mode, xyz(0, 0, 0), nullptr);
    walk(who, 3, 0);
    uint64_t seed = 42;
    double time = 0;
    for (int frame = 0; frame < 100; frame++) {
        auto seconds = btScalar(random_in(&seed, 0.001, 0.1));
        host.bullet->stepSimulation(seconds, 0);
        time += seconds;
        CHECK(is_grounded(who));
    }
    CHECK_VEC(feet_of(who), xyz(3 * time, 0, 0.3), 0.02);
}

} // namespace

extern "C" const test_case hosted_platform_tests[] = {
    IN_BOTH_MODES(a_platform_is_ridden_however_it_is_moved),
    IN_BOTH_MODES(a_platform_is_ridden_through_varying_frame_times),
    IN_BOTH_MODES(a_jump_inherits_the_true_speed_whatever_the_substeps),
    IN_BOTH_MODES(a_rider_has_the_true_speed_at_any_frame_rate),
    IN_BOTH_MODES(a_dynamic_platform_is_ridden),
    IN_BOTH_MODES(a_multibody_link_is_ridden),
    IN_BOTH_MODES(a_multibody_link_feels_the_riders_weight),
    IN_BOTH_MODES(a_walk_covers_the_same_ground_at_varying_frame_times),
    END_OF_TESTS,
};
