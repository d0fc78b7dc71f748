// NaN, infinity or an absurd number in one of the host's bodies must not reach a character.
#include "tests/support/host.hpp"

#include <limits>

namespace poison {

enum Victim { wall, pushed_crate, ridden_crate, platform, roped_crate, own_body, victim_count };
enum Field { position, rotation, velocity, spin, force, field_count };

const char *const victim_names[] = {"wall",     "pushed crate", "ridden crate",
                                    "platform", "roped crate",  "own body"};
const char *const field_names[] = {"position", "rotation", "velocity", "spin", "force"};
const btScalar poisons[] = {std::numeric_limits<btScalar>::quiet_NaN(),
                            std::numeric_limits<btScalar>::infinity(), btScalar(1e30)};

inline btRigidBody *add_victim(Host &host, Victim victim, actor who) {
    if (victim == own_body) return body_of(who);
    if (victim == wall) return host.add(host.box(bt(1, 4, 3)), bt(0.85, 0, 1.5));
    if (victim == pushed_crate) return host.add(host.box(bt(1, 1, 1)), bt(0.85, 0, 0.5), 20);
    if (victim == roped_crate) {
        btRigidBody *crate = host.add(host.box(bt(1, 1, 1)), bt(-2, 0, 0.5), 20);
        host.bullet->addConstraint(
            host.make<btPoint2PointConstraint>(*body_of(who), *crate, bt(0, 0, 0), bt(2, 0, 0.4)));
        return crate;
    }
    CHECK_OK(amble_character_teleport(who.world, who.id, xyz(0, 0, 0.5)));
    btBoxShape *deck = host.box(bt(6, 6, 0.5));
    return victim == platform ? host.add_kinematic(deck, bt(0, 0, 0.25))
                              : host.add(deck, bt(0, 0, 0.25), 200);
}

inline void infect(btRigidBody &body, Field field, btScalar value) {
    const btVector3 bad(value, value, value);
    if (field == position) body.getWorldTransform().setOrigin(bad);
    if (field == rotation) body.getWorldTransform().getBasis()[0] = bad;
    if (field == velocity) body.setLinearVelocity(bad);
    if (field == spin) body.setAngularVelocity(bad);
    if (field == force) body.applyCentralForce(bad);
}

// NaN in a static body's bounds can hide other objects in Bullet's tree, from everybody. Bullet guards
// against that for moving bodies only.
inline bool bullet_has_lost_the_floor(const Host &host, amble_vec3 feet) {
    const btVector3 from = bt(feet.x, feet.y, 0.01), to = bt(feet.x, feet.y, -0.01);
    struct Finder : btBroadphaseAabbCallback {
        const void *floor = nullptr;
        bool found = false;
        bool process(const btBroadphaseProxy *proxy) override {
            found = found || proxy->m_clientObject == floor;
            return true;
        }
    } finder;
    finder.floor = host.bullet->getCollisionObjectArray()[0];
    host.bullet->getBroadphase()->aabbTest(to, from, finder);
    return !finder.found;
}

inline bool is_healthy(actor who) {
    const amble_state state = state_of(who);
    const btRigidBody &body = *body_of(who);
    const double limit = 100;
    return CHECK(norm(state.position) < limit) && CHECK(norm(state.velocity) < limit) &&
           CHECK(norm(state.ground.velocity) < limit) && CHECK(norm(state.ground.point) < limit) &&
           CHECK_NEAR(norm(state.facing), 1, 1e-6) &&
           CHECK(body.getWorldTransform().getOrigin().length() < limit) &&
           CHECK(body.getLinearVelocity().length() < limit) &&
           CHECK_NEAR(body.getWorldTransform().getBasis().determinant(), 1, 1e-4);
}

inline void check_events(amble_world *world) {
    AMBLE_SIZED(amble_event, event);
    while (amble_world_next_event(world, &event).code == AMBLE_OK)
        CHECK(std::isfinite(norm(event.point) + norm(event.normal) + event.value));
}

inline void run_case(amble_mode mode, Victim victim, Field field, btScalar value) {
    Host host;
    host.add_floor();
    const actor who = spawn(host.world, mode, xyz(0, 0, 0), nullptr);
    const actor bystander = spawn(host.world, mode, xyz(0, 10, 0), nullptr);
    btRigidBody *body = add_victim(host, victim, who);
    walk(who, 1, 0);
    walk(bystander, 1, 0);
    host.run(0.25);
    infect(*body, field, value);
    for (int tick = 0; tick < 45; tick++) {
        host.step();
        if (!is_healthy(who)) return;
    }
    check_events(host.world);
    CHECK(is_healthy(bystander));
    if (victim == wall && bullet_has_lost_the_floor(host, feet_of(who))) return;
    CHECK_VEC(feet_of(bystander), xyz(1, 10, 0), 0.02);
    CHECK(is_grounded(who) && feet_of(who).z > -0.01);
}

inline void a_poisoned_body_harms_no_character(amble_mode mode) {
    for (int victim = 0; victim < victim_count; victim++) {
        for (int field = 0; field < field_count; field++) {
            for (const btScalar value : poisons) {
                set_case("%g in the %s's %s", double(value), victim_names[victim], field_names[field]);
                run_case(mode, Victim(victim), Field(field), value);
            }
        }
    }
}

inline void poisoned_gravity_harms_no_character(amble_mode mode) {
    for (const btScalar value : poisons) {
        Host host;
        host.add_floor();
        const actor who = spawn(host.world, mode, xyz(0, 0, 1), nullptr);
        host.bullet->setGravity({0, 0, value});
        host.run(1);
        CHECK(is_healthy(who) && is_grounded(who));
    }
}

const test_case tests[] = {IN_BOTH_MODES(a_poisoned_body_harms_no_character),
                           IN_BOTH_MODES(poisoned_gravity_harms_no_character), END_OF_TESTS};

} // namespace poison
