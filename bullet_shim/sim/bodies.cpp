#include "bullet_shim/sim/sim.hpp"

using namespace amble_sim_detail;

namespace {

constexpr amble_result STALE_BODY = {AMBLE_STALE_ID, "body was destroyed or disabled, or never existed"};

amble_result find_own_body(const amble_sim *sim, amble_object id, Body **body) {
    Body *const *found = sim->bodies.find({id});
    if (!found) return STALE_BODY;
    if (!*found)
        return amb_fail(AMBLE_UNSUPPORTED, "body is a character's: use the amble_character functions");
    *body = *found;
    return amb_ok();
}

amble_result check(const amble_body_def &def) {
    AMB_REQUIRE(within(def.type, AMBLE_BODY_STATIC, AMBLE_BODY_DYNAMIC), "type is not an amble_body_type");
    AMB_REQUIRE(is_sane_vec(def.position), "position" AMB_SANE_RULE);
    AMB_REQUIRE(is_positive(norm(def.rotation)), "rotation" AMB_NONZERO_RULE);
    AMB_REQUIRE(is_sane_vec(def.velocity), "velocity" AMB_SANE_RULE);
    AMB_REQUIRE(is_sane_vec(def.spin), "spin" AMB_SANE_RULE);
    if (def.type == AMBLE_BODY_DYNAMIC) AMB_REQUIRE(is_positive(def.mass), "mass" AMB_POSITIVE_RULE);
    if (def.type == AMBLE_BODY_STATIC) {
        AMB_REQUIRE(length(def.velocity) + length(def.spin) == 0,
                    "velocity and spin of a static body must be 0");
    }
    AMB_REQUIRE(within(def.friction, 0, AMBLE_MAX_MAGNITUDE), "friction must be from 0 to 1e12");
    AMB_REQUIRE(within(def.restitution, 0, 1), "restitution must be from 0 to 1");
    AMB_REQUIRE(within(def.damping, 0, 1), "damping must be from 0 to 1");
    AMB_REQUIRE(within(def.spin_damping, 0, 1), "spin_damping must be from 0 to 1");
    return amb_ok();
}

btRigidBody::btRigidBodyConstructionInfo describe(const amble_sim *sim, const amble_body_def &def,
                                                  btCollisionShape *shape) {
    const auto mass = btScalar(def.type == AMBLE_BODY_DYNAMIC ? def.mass : 0);
    btRigidBody::btRigidBodyConstructionInfo info(mass, nullptr, shape);
    if (mass > 0) shape->calculateLocalInertia(mass, info.m_localInertia);
    info.m_startWorldTransform = to_transform(def.position, def.rotation);
    info.m_friction = btScalar(def.friction);
    info.m_restitution = btScalar(def.restitution);
    info.m_linearDamping = btScalar(def.damping);
    info.m_angularDamping = btScalar(def.spin_damping);
    info.m_linearSleepingThreshold *= btScalar(sim->units_per_metre);
    return info;
}

void aim(Body *body, const amble_vec3 &position, const amble_quat &rotation) {
    body->position = position;
    body->rotation = normalized(rotation);
    body->target.setWorldTransform(to_transform(position, rotation));
}

void set_velocity(Body *body, const amble_vec3 *velocity, const amble_vec3 *spin) {
    if (velocity) {
        body->velocity = *velocity;
        body->setLinearVelocity(amble::to_bullet(*velocity));
    }
    if (spin) {
        body->spin = scale(*spin, AMB_RADIANS_PER_DEGREE);
        body->setAngularVelocity(amble::to_bullet(body->spin));
    }
    body->activate();
}

amble_quat turned(const amble_quat &q, const amble_vec3 &turn) {
    const double angle = length(turn);
    if (angle == 0) return q;
    const amble_vec3 v = scale(turn, amble_sin(angle / 2) / angle);
    const double w = amble_cos(angle / 2);
    return {w * q.x + v.x * q.w + v.y * q.z - v.z * q.y, w * q.y - v.x * q.z + v.y * q.w + v.z * q.x,
            w * q.z + v.x * q.y - v.y * q.x + v.z * q.w, w * q.w - v.x * q.x - v.y * q.y - v.z * q.z};
}

void add_to_world(amble_sim *sim, Body *body, const amble_body_def &def) {
    int group = def.group;
    int mask = def.mask;
    if (group == 0 && def.type == AMBLE_BODY_DYNAMIC) {
        group = btBroadphaseProxy::DefaultFilter;
    } else if (group == 0) {
        group = btBroadphaseProxy::StaticFilter;
        mask &= ~group;
    }
    sim->world.addRigidBody(body, group, mask);
    sim->bodies.insert({amble::object_id(body)}, body);
}

// What was asleep on or against a body must notice when that moves or goes.
void wake_neighbours(amble_sim *sim, const Body *body) {
    struct Wake : btBroadphaseAabbCallback {
        bool process(const btBroadphaseProxy *proxy) override {
            static_cast<btCollisionObject *>(proxy->m_clientObject)->activate();
            return true;
        }
    } wake;
    const btBroadphaseProxy *proxy = body->getBroadphaseHandle();
    sim->broadphase.aabbTest(proxy->m_aabbMin, proxy->m_aabbMax, wake);
}

using Push = void (btRigidBody::*)(const btVector3 &amount, const btVector3 &offset);

amble_result apply(amble_sim *sim, amble_object id, Push push, amble_vec3 amount, const amble_vec3 *point) {
    AMB_TRY(check_idle(sim));
    if (point) AMB_REQUIRE(is_sane_vec(*point), "point" AMB_SANE_RULE);
    btRigidBody *body = nullptr;
    AMB_TRY(find_rigid_body(sim, id, &body));
    const btVector3 &centre = body->getCenterOfMassPosition();
    (body->*push)(amble::to_bullet(amount), (point ? amble::to_bullet(*point) : centre) - centre);
    body->activate();
    return amb_ok();
}

} // namespace

namespace amble_sim_detail {

amble_result find_rigid_body(const amble_sim *sim, amble_object id, btRigidBody **body) {
    if (!sim->bodies.find({id})) return STALE_BODY;
    *body = btRigidBody::upcast(amble::object_of(id));
    if (!*body) return amb_fail(AMBLE_UNSUPPORTED, "body is not a rigid body");
    return amb_ok();
}

void free_body(amble_sim *sim, Body *body) {
    sim->world.removeRigidBody(body);
    take_out_joints_of(sim, body);
    if (body->isKinematicObject()) sim->kinematic_bodies.remove(body);
    shape_of(body->getCollisionShape())->users--;
    sim->heap.destroy(body);
}

void move_kinematic_bodies(amble_sim *sim, double seconds) {
    for (int i = 0; i < sim->kinematic_bodies.size(); i++) {
        Body *body = sim->kinematic_bodies[i];
        aim(body, along(body->position, body->velocity, seconds),
            turned(body->rotation, scale(body->spin, seconds)));
    }
}

} // namespace amble_sim_detail

amble_result amble_body_def_init(amble_body_def *def) {
    AMB_REQUIRE_SIZED(amble_body_def, def);
    amble_body_def whole = {};
    whole.rotation.w = 1;
    whole.mass = 1;
    whole.friction = 0.5;
    whole.can_sleep = true;
    whole.mask = btBroadphaseProxy::AllFilter;
    AMB_WRITE_SIZED(def, &whole);
    return amb_ok();
}

amble_result amble_sim_create_body(amble_sim *sim, const amble_body_def *def, amble_object *body) {
    AMB_TRY(check_idle(sim));
    AMB_REQUIRE_SIZED(amble_body_def, def);
    AMB_REQUIRE_SET(body);
    const amble_body_def whole = with_defaults(def, amble_default_body_def());
    AMB_TRY(check(whole));
    Shape *shape = nullptr;
    AMB_TRY(find_shape(sim, whole.shape, &shape));
    if (whole.type == AMBLE_BODY_DYNAMIC && !shape->has_volume)
        return amb_fail(
            AMBLE_UNSUPPORTED,
            "shape of a dynamic body cannot be or hold a plane, a mesh or a heightfield: use hulls");
    Body *made = sim->heap.make<Body>(describe(sim, whole, shape->bullet));
    if (!made) return amb_no_memory();

    if (whole.type == AMBLE_BODY_KINEMATIC) {
        aim(made, whole.position, whole.rotation);
        made->setMotionState(&made->target);
        made->setCollisionFlags(btCollisionObject::CF_KINEMATIC_OBJECT);
        sim->kinematic_bodies.push_back(made);
    }
    if (whole.type == AMBLE_BODY_KINEMATIC || (whole.type == AMBLE_BODY_DYNAMIC && !whole.can_sleep)) {
        made->setActivationState(DISABLE_DEACTIVATION);
    }
    if (whole.sensor) {
        made->setCollisionFlags(made->getCollisionFlags() | btCollisionObject::CF_NO_CONTACT_RESPONSE);
    }
    set_velocity(made, &whole.velocity, &whole.spin);
    made->setUserPointer(whole.user);
    shape->users++;
    add_to_world(sim, made, whole);
    *body = amble::object_id(made);
    return amb_ok();
}

amble_result amble_sim_destroy_body(amble_sim *sim, amble_object body) {
    AMB_TRY(check_idle(sim));
    Body *found = nullptr;
    AMB_TRY(find_own_body(sim, body, &found));
    if (sim->characters) AMB_TRY(amble_world_forget_object(sim->characters, body));
    wake_neighbours(sim, found);
    free_body(sim, found);
    return amb_ok();
}

amble_result amble_sim_set_pose(amble_sim *sim, amble_object body, amble_vec3 position, amble_quat rotation) {
    AMB_TRY(check_idle(sim));
    AMB_REQUIRE_SANE_VEC(position);
    AMB_REQUIRE(is_positive(norm(rotation)), "rotation" AMB_NONZERO_RULE);
    Body *found = nullptr;
    AMB_TRY(find_own_body(sim, body, &found));
    wake_neighbours(sim, found);
    if (found->isKinematicObject()) {
        // Its interpolation pose stays behind, so that Bullet finds the velocity of this move.
        aim(found, position, rotation);
        found->setWorldTransform(to_transform(position, rotation));
    } else {
        found->setCenterOfMassTransform(to_transform(position, rotation));
    }
    sim->world.updateSingleAabb(found);
    wake_neighbours(sim, found);
    return amb_ok();
}

amble_result amble_sim_set_velocity(amble_sim *sim, amble_object body, const amble_vec3 *velocity,
                                    const amble_vec3 *spin) {
    AMB_TRY(check_idle(sim));
    if (velocity) AMB_REQUIRE(is_sane_vec(*velocity), "velocity" AMB_SANE_RULE);
    if (spin) AMB_REQUIRE(is_sane_vec(*spin), "spin" AMB_SANE_RULE);
    Body *found = nullptr;
    AMB_TRY(find_own_body(sim, body, &found));
    if (found->isStaticObject()) return amb_fail(AMBLE_UNSUPPORTED, "body is static");
    set_velocity(found, velocity, spin);
    return amb_ok();
}

amble_result amble_sim_set_body_gravity(amble_sim *sim, amble_object body, const amble_vec3 *gravity) {
    AMB_TRY(check_idle(sim));
    if (gravity) AMB_REQUIRE(is_sane_vec(*gravity), "gravity" AMB_SANE_RULE);
    Body *found = nullptr;
    AMB_TRY(find_own_body(sim, body, &found));
    if (found->isStaticOrKinematicObject()) return amb_fail(AMBLE_UNSUPPORTED, "body is not dynamic");
    const int others = found->getFlags() & ~BT_DISABLE_WORLD_GRAVITY;
    found->setFlags(gravity ? others | BT_DISABLE_WORLD_GRAVITY : others);
    const btVector3 pull = gravity ? amble::to_bullet(*gravity) : sim->world.getGravity();
    if (!found->isActive() && pull != found->getGravity()) found->activate();
    found->setGravity(pull);
    return amb_ok();
}

amble_result amble_sim_get_body(const amble_sim *sim, amble_object body, amble_body_state *state) {
    AMB_REQUIRE_SET(sim);
    AMB_REQUIRE_SIZED(amble_body_state, state);
    btRigidBody *found = nullptr;
    AMB_TRY(find_rigid_body(sim, body, &found));
    const btQuaternion rotation = found->getOrientation();
    const amble_body_type fixed = found->isKinematicObject() ? AMBLE_BODY_KINEMATIC : AMBLE_BODY_STATIC;
    amble_body_state whole = {};
    whole.type = found->isStaticOrKinematicObject() ? fixed : AMBLE_BODY_DYNAMIC;
    whole.asleep = !found->isActive();
    whole.position = amble::from_bullet(found->getCenterOfMassPosition());
    whole.rotation = {rotation.x(), rotation.y(), rotation.z(), rotation.w()};
    whole.velocity = amble::from_bullet(found->getLinearVelocity());
    whole.spin = scale(amble::from_bullet(found->getAngularVelocity()), 1 / AMB_RADIANS_PER_DEGREE);
    whole.mass = found->getInvMass() > 0 ? 1 / found->getInvMass() : 0;
    whole.user = found->getUserPointer();
    AMB_WRITE_SIZED(state, &whole);
    return amb_ok();
}

amble_result amble_sim_apply_impulse(amble_sim *sim, amble_object body, amble_vec3 impulse,
                                     const amble_vec3 *point) {
    AMB_REQUIRE_SANE_VEC(impulse);
    return apply(sim, body, &btRigidBody::applyImpulse, impulse, point);
}

amble_result amble_sim_apply_force(amble_sim *sim, amble_object body, amble_vec3 force,
                                   const amble_vec3 *point) {
    AMB_REQUIRE_SANE_VEC(force);
    return apply(sim, body, &btRigidBody::applyForce, force, point);
}
