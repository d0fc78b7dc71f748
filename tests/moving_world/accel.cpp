// The same scene with and without `portable_broadphase`, which turns off bullet_shim/accel.
#include "bullet_shim/accel/heightfield.hpp"
#include "tests/support/host.hpp"

#include <BulletCollision/CollisionDispatch/btGhostObject.h>

#include <set>
#include <vector>

namespace {

struct Run {
    std::vector<std::vector<double>> frames; // what the host can read after each
    int asleep = 0, without_pairs = 0;       // bodies, summed over the frames
    int on_platforms = 0, on_crates = 0, triggers_entered = 0;
};

void record(std::vector<double> &values, amble_vec3 v) { values.insert(values.end(), {v.x, v.y, v.z}); }

// Forty characters, a third of them switching modes, wander among platforms, sensors, steps and crates.
Run run_fairground(bool portable, uint64_t seed, int crate_count, bool updates_all) {
    amble_world_def def = amble_default_world_def();
    def.portable_broadphase = portable;
    Host host(WorldClass::Discrete, Broadphase::Tree, &def);
    host.bullet->setForceUpdateAllAabbs(updates_all);
    // Otherwise the solver's order, and when a crate wakes, follow from which pairs were made when.
    host.bullet->getDispatchInfo().m_deterministicOverlappingPairs = crate_count > 0;
    const auto anywhere = [&](double z) {
        const double x = random_in(&seed, -14, 14);
        return bt(x, random_in(&seed, -14, 14), z);
    };
    btRigidBody *floor = host.add_floor();
    for (int i = 0; i < 20; i++) host.add(host.box(bt(2, 1, i % 4 ? 0.4 : 3)), anywhere(0));
    for (int i = 0; i < 4; i++) {
        btCollisionObject *sensor = i % 2 ? host.make<btGhostObject>() : host.make<btCollisionObject>();
        sensor->setCollisionShape(host.box(bt(2, 2, 2)));
        sensor->setWorldTransform(placed(anywhere(1)));
        sensor->setCollisionFlags(btCollisionObject::CF_STATIC_OBJECT |
                                  btCollisionObject::CF_NO_CONTACT_RESPONSE);
        host.bullet->addCollisionObject(sensor);
    }
    btRigidBody *ferry = host.add_kinematic(host.box(bt(4, 4, 0.2)), bt(-8, 0, 0.1)),
                *turntable = host.add_kinematic(host.box(bt(5, 5, 0.2)), bt(8, 0, 0.1));
    std::vector<btRigidBody *> crates;
    for (int i = 0; i < crate_count; i++) {
        crates.push_back(host.add(host.box(i % 2 ? bt(0.8, 0.8, 0.8) : bt(1.5, 1.5, 0.3)), anywhere(1), 30));
        crates.back()->forceActivationState(DISABLE_DEACTIVATION);
    }
    std::vector<actor> crowd(40);
    for (size_t i = 0; i < crowd.size(); i++)
        crowd[i] = spawn(host.world, amble_mode(i % 2), amble::from_bullet(anywhere(2)), nullptr);

    Run run;
    for (int frame = 0, tick = 0; frame < 300; frame++) {
        const int steps = 1 + frame % 3;
        tick += steps;
        ferry->setWorldTransform(placed(bt(-8, 4 * sin_deg(tick), 0.1)));
        turntable->setWorldTransform(placed(bt(8, 0, 0.1), btQuaternion(bt(0, 0, 1), btScalar(tick * 0.01))));
        for (int i = 0; i < int(crowd.size()); i++) {
            const actor who = crowd[size_t(i)];
            const double speed = (frame / 40 + i) % 4 ? 3 : 0, heading = tick * 0.7 + 50 * i;
            walk(who, speed * cos_deg(heading), speed * sin_deg(heading));
            if ((frame + i) % 97 == 0) queue_jump(who, 4);
            if (i % 3 == 0)
                CHECK_OK(amble_character_set_mode(host.world, who.id, amble_mode((frame / 7 + i) % 2)));
        }
        host.bullet->stepSimulation(host.tick * btScalar(steps + (frame ? 0 : 0.5)), 4, host.tick);

        std::vector<double> &values = run.frames.emplace_back();
        for (const actor &who : crowd) {
            const amble_state state = state_of(who);
            record(values, state.position);
            record(values, state.velocity);
            record(values, state.ground.normal);
            values.push_back(state.ground.state);
            const btCollisionObject *ground = amble::object_of(state.ground.object);
            run.on_platforms += ground == ferry || ground == turntable;
            run.on_crates += ground && !ground->isStaticOrKinematicObject();
            run.asleep += !body_of(who)->isActive();
            run.without_pairs += is_grounded(who) && ground == floor &&
                                 !host.bullet->getPairCache()->findPair(body_of(who)->getBroadphaseHandle(),
                                                                        floor->getBroadphaseHandle());
        }
        for (const btRigidBody *crate : crates) {
            record(values, amble::from_bullet(crate->getCenterOfMassPosition()));
            record(values, amble::from_bullet(crate->getAngularVelocity()));
        }
        AMBLE_SIZED(amble_event, event);
        while (amble_world_next_event(host.world, &event).code == AMBLE_OK) {
            values.insert(values.end(), {double(event.type), double(event.character), event.value});
            run.triggers_entered += event.type == AMBLE_EVENT_TRIGGER_ENTERED;
        }
    }
    return run;
}

void a_crowd_gives_the_same_bits_with_a_portable_broadphase() {
    SWEEP(crates, 0, 10) SWEEP(updates_all, 0, 1) SWEEP(seed, 3, 5) {
        set_case("%g crates, all updated %g, seed %g", crates, updates_all, seed);
        const Run fast = run_fairground(false, uint64_t(seed), int(crates), updates_all != 0),
                  portable = run_fairground(true, uint64_t(seed), int(crates), updates_all != 0);
        CHECK(fast.asleep > 1000 && fast.without_pairs > 1000);
        CHECK(portable.asleep == 0 && portable.without_pairs == 0);
        CHECK(fast.on_platforms > 0 && fast.triggers_entered > 0 && (fast.on_crates > 0) == (crates > 0));
        for (size_t frame = 0; frame < fast.frames.size(); frame++) {
            set_case("%g crates, all updated %g, seed %g, frame %zu", crates, updates_all, seed, frame);
            const std::vector<double> &a = fast.frames[frame], &b = portable.frames[frame];
            if (!CHECK(a.size() == b.size() && memcmp(a.data(), b.data(), a.size() * sizeof(double)) == 0))
                break;
        }
    }
}

struct Triangles : btTriangleCallback {
    Triangles(const btConcaveShape &shape, const btVector3 &low, const btVector3 &high,
              const btVector3 &slack)
        : low(low), high(high) {
        shape.processAllTriangles(this, low + slack, high - slack);
    }
    void processTriangle(btVector3 *corners, int part, int index) override {
        given++;
        if (TestTriangleAgainstAabb2(corners, low, high)) within.emplace(part, index);
    }
    btVector3 low, high;
    int given = 0;
    std::multiset<std::pair<int, int>> within;
};

void narrowed_bounds_get_the_same_triangles_of_a_heightfield() {
    constexpr int side = 33;
    uint64_t seed = 9;
    std::vector<btScalar> heights(size_t(side) * side);
    for (btScalar &height : heights) height = btScalar(random_in(&seed, -1, 1));
    const auto vector_in = [&](double low, double high) {
        btVector3 made(0, 0, 0);
        for (int axis = 0; axis < 3; axis++) made[axis] = btScalar(random_in(&seed, low, high));
        return made;
    };
    const void *data = heights.data();
    int given = 0, given_narrowed = 0, within = 0;
    for (int round = 0; round < 3000; round++) {
        set_case("round %d", round);
        const int up = round % 3;
        btHeightfieldTerrainShape field(side, side - round % 2, data, 1, -1, 1, up, PHY_FLOAT, false);
        field.setLocalScaling(vector_in(0.2, round % 5 ? 1 : 20));
        btVector3 low = vector_in(-18, 17) * field.getLocalScaling();
        low[up] = btScalar(random_in(&seed, -2, 1));
        const btVector3 high = low + vector_in(0, 3);
        const Triangles whole(field, low, high, {0, 0, 0}),
            narrowed(field, low, high, amble::slack_in_bounds(field));
        CHECK(narrowed.within == whole.within);
        given += whole.given;
        given_narrowed += narrowed.given;
        within += int(whole.within.size());
    }
    CHECK(within > 10000 && given_narrowed < 0.8 * given);

    // A host's own class may not round as Bullet's does.
    struct Own : btHeightfieldTerrainShape {
        using btHeightfieldTerrainShape::btHeightfieldTerrainShape;
    };
    CHECK(amble::slack_in_bounds(Own(side, side, data, 1, -1, 1, 2, PHY_FLOAT, false)).isZero());
}

} // namespace

extern "C" const test_case accel_tests[] = {
    ONCE(a_crowd_gives_the_same_bits_with_a_portable_broadphase),
    ONCE(narrowed_bounds_get_the_same_triangles_of_a_heightfield),
    END_OF_TESTS,
};
