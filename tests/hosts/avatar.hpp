// A host with the habits of Overte: a dynamic avatar with its own body and gravity, whose origin is at the
// hips.
#include "tests/hosts/player.hpp"

namespace avatar {

constexpr double hips = 1.1;

struct Domain : GhostHost {
    Domain() : floor(add_mesh_floor()) {
        bullet->setGravity(bt(0, 0, 0));
        body = add(capsule(), bt(0, 0, 2), MASS);
        amble_settings settings = amble_default_settings(1);
        settings.origin_up = hips;
        settings.keep_static_contacts = true;
        amble_character_def def = amble_default_character_def();
        def.settings = &settings;
        def.body = body;
        def.mode = AMBLE_DYNAMIC;
        me = spawn_from(world, &def);
        const amble_vec3 gravity = xyz(0, 0, -5);
        CHECK_OK(amble_character_set_gravity(world, me.id, &gravity));
        run(1);
    }

    btRigidBody *floor, *body;
    actor me;
};

inline void an_avatar_climbs_steps_and_its_manifolds_are_read() {
    Domain domain;
    CHECK_VEC(state_of(domain.me).origin, xyz(0, 0, hips), 0.005);
    CHECK_NEAR(manifold_distance(domain, domain.body, domain.floor), 0, 0.005);
    btRigidBody *step = domain.add(domain.box(bt(4, 4, 0.6)), bt(3, 0, 0));
    walk(domain.me, 2, 0);
    domain.run(1.5);
    CHECK_VEC(state_of(domain.me).origin, xyz(3, 0, 0.3 + hips), 0.02);
    CHECK_NEAR(manifold_distance(domain, domain.body, step), 0, 0.005);
    CHECK(manifold_distance(domain, domain.body, domain.floor) == INFINITY);

    // The engine's own help with a step, which is a teleport of the body.
    domain.body->getWorldTransform().getOrigin() += bt(0, 1, 0.2);
    domain.run(0.5);
    CHECK_VEC(state_of(domain.me).origin, xyz(4, 1, 0.3 + hips), 0.05);
    CHECK_NEAR(domain.body->getLinearVelocity().x(), 2, 0.001);
}

inline void an_avatar_moves_with_its_parent_and_is_shoved() {
    Domain domain;
    CHECK_OK(amble_character_teleport_origin(domain.world, domain.me.id, xyz(-3, 0, hips)));
    CHECK_OK(amble_character_set_parent_velocity(domain.world, domain.me.id, xyz(0, 2, 0)));
    walk(domain.me, 1, 0);
    domain.run(1);
    CHECK_VEC(state_of(domain.me).origin, xyz(-2, 2, hips), 0.005);
    domain.body->applyCentralImpulse(bt(0, 0, 2.5 * MASS));
    domain.run(0.5);
    CHECK_VEC(state_of(domain.me).origin, xyz(-1.5, 3, hips + 0.625), 0.01);
}

const test_case tests[] = {ONCE(an_avatar_climbs_steps_and_its_manifolds_are_read),
                           ONCE(an_avatar_moves_with_its_parent_and_is_shoved), END_OF_TESTS};

} // namespace avatar
