// The action, and what else needs a dynamics world.
#include "bullet_shim/body.hpp"
#include "bullet_shim/multibody_joints.hpp"
#include "controller/sized.h"
#include "controller/world/load.h"

#include <BulletDynamics/ConstraintSolver/btTypedConstraint.h>
#include <BulletDynamics/Dynamics/btActionInterface.h>
#include <BulletDynamics/Dynamics/btDiscreteDynamicsWorld.h>
#include <BulletDynamics/Featherstone/btMultiBodyLinkCollider.h>

namespace amble {
namespace {

// How a multibody's joints answer a unit impulse on one link.
class LinkResponse {
  public:
    double compute(const btMultiBodyLinkCollider &link, const btVector3 &point, const btVector3 &direction) {
        const btMultiBody &body = *link.m_multiBody;
        const int size = fill_jacobian(link, point, direction);
        change.resize(size);
        body.calcAccelerationDeltasMultiDof(&jacobian[0], &change[0], scalars, vectors);
        double inverse_effective_mass = 0;
        for (int i = 0; i < size; i++) inverse_effective_mass += double(jacobian[i]) * change[i];
        return inverse_effective_mass >= 0 && is_sane(inverse_effective_mass) ? inverse_effective_mass : 0;
    }

    double speed_at(const btMultiBodyLinkCollider &link, const btVector3 &point, const btVector3 &direction) {
        const int size = fill_jacobian(link, point, direction);
        double speed = 0;
        for (int i = 0; i < size; i++)
            speed += double(jacobian[i]) * link.m_multiBody->getVelocityVector()[i];
        return speed;
    }

    btAlignedObjectArray<btScalar> change;

  private:
    // Returns its size.
    int fill_jacobian(const btMultiBodyLinkCollider &link, const btVector3 &point,
                      const btVector3 &direction) {
        jacobian.resize(link.m_multiBody->getNumDofs() + 6);
        link.m_multiBody->fillContactJacobianMultiDof(link.m_link, point, direction, &jacobian[0], scalars,
                                                      vectors, matrices);
        return jacobian.size();
    }

    btAlignedObjectArray<btScalar> jacobian, scalars;
    btAlignedObjectArray<btVector3> vectors;
    btAlignedObjectArray<btMatrix3x3> matrices;
};

class PushingHost : public Host {
  public:
    using Host::Host;
    ~PushingHost() override { amb_load_history_free(&loads, amb_world_memory(world)); }

    double mass_of(const btCollisionObject &object) const override {
        const btMultiBodyLinkCollider *link = btMultiBodyLinkCollider::upcast(&object);
        if (!link) return 1 / double(static_cast<const btRigidBody &>(object).getInvMass());
        const btMultiBody &body = *link->m_multiBody;
        double mass = body.hasFixedBase() ? HUGE_VAL : body.getBaseMass();
        for (int i = 0; i < body.getNumLinks(); i++) mass += body.getLinkMass(i);
        return mass;
    }

    double inverse_effective_mass(btCollisionObject &object, const btVector3 &point,
                                  const btVector3 &direction) override {
        if (const btMultiBodyLinkCollider *link = btMultiBodyLinkCollider::upcast(&object))
            return response.compute(*link, point, direction);
        return static_cast<btRigidBody &>(object).computeImpulseDenominator(point, direction);
    }

    double speed_at(const btCollisionObject &object, vec point, vec direction) override {
        const btMultiBodyLinkCollider *link = btMultiBodyLinkCollider::upcast(&object);
        return link && link->isActive() ? response.speed_at(*link, to_bullet(point), to_bullet(direction))
                                        : Host::speed_at(object, point, direction);
    }

    void push(btCollisionObject &object, const btVector3 &point, const btVector3 &impulse) override {
        if (impulse.fuzzyZero()) return;
        if (btRigidBody *body = btRigidBody::upcast(&object)) {
            amb_prefetch(body, sizeof *body);
            const bool central = acts_at_centre(*body, from_bullet(point), from_bullet(impulse.normalized()));
            return body->applyImpulse(impulse,
                                      central ? btVector3(0, 0, 0) : point - body->getCenterOfMassPosition());
        }
        auto &link = static_cast<btMultiBodyLinkCollider &>(object);
        if (response.compute(link, point, impulse.normalized()) == 0) return;
        link.m_multiBody->wakeUp();
        link.m_multiBody->applyDeltaVeeMultiDof(&response.change[0], impulse.length());
    }

    int objects_ahead(const btCollisionObject &object, vec direction, amb_object *found, int most) override {
        int count = 0;
        visit_contacts(object, true, [&](const btCollisionObject &other, vec, vec normal) {
            if (count < most && dot(normal, direction) > AMB_OPPOSING_COSINE &&
                (count == 0 || found[count - 1].id != object_id(&other)))
                found[count++] = describe(const_cast<btCollisionObject &>(other));
        });
        return count;
    }

  private:
    // With each of a body's contacts: the other object, the point, and the normal out of the body.
    // Cargo is what is loose and no character. The body's pairs are found by its bounds, as the dispatcher
    // lists the whole world's.
    template <class Visit>
    void visit_contacts(const btCollisionObject &body, bool only_cargo, Visit &&visit) {
        auto *own = const_cast<btBroadphaseProxy *>(body.getBroadphaseHandle());
        if (!own || !find_neighbours(*own, !only_cargo)) return;
        for (btCollisionObject *other : candidates) {
            if (other == &body || is_sensor(*other) ||
                (only_cargo && (!is_loose(*other) || is_character(*other))))
                continue;
            find_manifolds(bullet, own, other->getBroadphaseHandle(), manifolds);
            for (int i = 0; i < manifolds.size(); i++) {
                amb_prefetch(manifolds[i], sizeof *manifolds[i]);
                for (int k = 0; k < manifolds[i]->getNumContacts(); k++) {
                    const btManifoldPoint &contact = manifolds[i]->getContactPoint(k);
                    visit(*other, from_bullet(contact.getPositionWorldOnB()),
                          scale(from_bullet(contact.m_normalWorldOnB),
                                manifolds[i]->getBody0() == &body ? -1 : 1));
                }
            }
        }
    }

    bool acts_at_centre(const btRigidBody &body, vec point, vec direction) {
        const double range = body.getCollisionShape()->getContactBreakingThreshold(gContactBreakingThreshold);
        amb_load load = {
            object_id(&body), from_bullet(body.getCenterOfMassPosition()), point, direction, range, 0, {}};
        // A point of contact is known no better than this.
        if (amb_load_lever(&load) <= AMB_SKIN_METRES * amb_world_def(world)->units_per_metre) return true;
        visit_contacts(body, false, [&](const btCollisionObject &, vec at, vec normal) {
            amb_load_add_contact(&load, at, normal);
        });
        return amb_load_acts_at_centre(&loads, amb_world_memory(world), &load, ticks);
    }

    LinkResponse response;
    btManifoldArray manifolds;
    amb_load_history loads = {};
};

class GuestHost : public PushingHost {
  public:
    using PushingHost::PushingHost;

    void destroy() override { unmake(world, this); }
    bool is_guest() const override { return true; }
};

class DynamicsHost : public PushingHost, private btActionInterface {
  public:
    DynamicsHost(amble_world *world, btDynamicsWorld &dynamics)
        : PushingHost(world, dynamics), dynamics(dynamics), multibody_joints(dynamics) {
        if (!amb_world_def(world)->manual_step) dynamics.addAction(this);
    }

    void destroy() override {
        dynamics.removeAction(this);
        unmake(world, this);
    }

    bool has_dynamics() const override { return true; }
    bool is_action() const override { return !amb_world_def(world)->manual_step; }
    btVector3 gravity() const override { return dynamics.getGravity(); }

    double clock_lead() const override {
        struct Heir : btDiscreteDynamicsWorld {
            static double lead(const btDiscreteDynamicsWorld &world) {
                return world.*&Heir::m_fixedTimeStep > 0 ? world.*&Heir::m_localTime : 0;
            }
        };
        // Only the discrete world and its heirs run actions.
        return is_action() ? Heir::lead(static_cast<btDiscreteDynamicsWorld &>(dynamics)) : 0;
    }

    int joint_count() const override {
        return dynamics.getNumConstraints() - own_constraints + multibody_joints.count();
    }

    bool has_multibody_joint(btCollisionObject &body) const override { return multibody_joints.hold(body); }

    Body *make_body(btCollisionObject *own, amb_body_def &def) override {
        if (own && !btRigidBody::upcast(own)) return Host::make_body(own, def);
        return make_rigid_body(*this, static_cast<btRigidBody *>(own), def);
    }

  private:
    void updateAction(btCollisionWorld *, btScalar seconds) override {
        platforms.rewound = false;
        check_constraints();
        amb_world_tick(world, seconds, true);
        if (dynamics.getNumConstraints() > own_constraints) wake_jointed_bodies();
    }

    // Amble's own are of a type that no host's joint has.
    void check_constraints() {
        int found = 0;
        for (int i = 0; own_constraints && i < dynamics.getNumConstraints(); i++)
            found += dynamics.getConstraint(i)->getConstraintType() == CONTACT_CONSTRAINT_TYPE;
        if (found >= own_constraints) return;
        for (const BodyEntry &entry : bodies) entry.body->check_constraint();
    }

    // A kinematic body is in no island, so Bullet would leave what is jointed to it asleep.
    void wake_jointed_bodies() {
        const auto pulls = [this](const btRigidBody &body) {
            return body.isKinematicObject() && !body.getLinearVelocity().fuzzyZero() && body_of(&body);
        };
        for (int i = 0; i < dynamics.getNumConstraints(); i++) {
            btTypedConstraint &joint = *dynamics.getConstraint(i);
            if (!joint.isEnabled()) continue;
            if (pulls(joint.getRigidBodyA())) joint.getRigidBodyB().activate();
            if (pulls(joint.getRigidBodyB())) joint.getRigidBodyA().activate();
        }
    }

    void debugDraw(btIDebugDraw *drawer) override {
        if (!drawer) return;
        amble_world_debug_draw(
            world,
            [](void *user, amble_vec3 from, amble_vec3 to, amble_vec3 colour) {
                static_cast<btIDebugDraw *>(user)->drawLine(to_bullet(from), to_bullet(to),
                                                            to_bullet(colour));
            },
            drawer);
    }

    btDynamicsWorld &dynamics;
    const MultiBodyJoints multibody_joints;
};

} // namespace
} // namespace amble

amble_result amble_adopt_dynamics_world(void *host, size_t scalar_size, int bullet_version,
                                        const amble_world_def *def, amble_world **world) {
    AMB_REQUIRE_SET(world);
    AMB_REQUIRE_SET(host);
    AMB_TRY(amble::check_host_bullet(scalar_size, bullet_version));
    if (def) AMB_REQUIRE_SIZED(amble_world_def, def);
    if (static_cast<btDynamicsWorld *>(host)->getWorldType() == BT_SIMPLE_DYNAMICS_WORLD &&
        !(def && def->manual_step))
        return amb_fail(AMBLE_UNSUPPORTED, "a btSimpleDynamicsWorld runs no actions; set manual_step");
    return amble::adopt_as<amble::DynamicsHost, btDynamicsWorld>(host, scalar_size, bullet_version, def,
                                                                 world);
}

amble_result amble_adopt_world_as_guest(void *host, size_t scalar_size, int bullet_version,
                                        const amble_world_def *def, amble_world **world) {
    return amble::adopt_as<amble::GuestHost, btCollisionWorld>(host, scalar_size, bullet_version, def, world);
}
