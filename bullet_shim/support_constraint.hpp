// The solver sees none of a dynamic character's contacts with fixed geometry. This constraint stands in for
// them, so that a crate on the head, or a rope, meets a floor.
#ifndef AMBLE_SHIM_SUPPORT_CONSTRAINT_HPP
#define AMBLE_SHIM_SUPPORT_CONSTRAINT_HPP

#include "bullet_shim/host.hpp"

#include <BulletDynamics/ConstraintSolver/btTypedConstraint.h>
#include <BulletDynamics/Dynamics/btDynamicsWorld.h>

namespace amble {

class SupportConstraint : public btTypedConstraint {
  public:
    // Holds one in place. Hosts delete every joint that they find in their world, so `delete` only empties
    // this.
    class Slot;

    SupportConstraint(const Host &host, btRigidBody &body, SupportConstraint *&self)
        : btTypedConstraint(CONTACT_CONSTRAINT_TYPE, body), host(host), self(self) {}
    // Between a host's removing this and deleting it, Amble may have put it back.
    ~SupportConstraint() override {
        if (std::exchange(self, nullptr)) leave_world();
    }
    static void *operator new(size_t, void *place) { return place; }
    static void operator delete(void *) {} // NOLINT(misc-new-delete-overloads): only made in place
    static void operator delete(void *, void *) {}

    // A host that took this out may have added it again, so it can be there any number of times.
    void leave_world() {
        auto &dynamics = static_cast<btDynamicsWorld &>(host.bullet);
        int before = 0;
        do {
            before = dynamics.getNumConstraints();
            dynamics.removeConstraint(this);
        } while (dynamics.getNumConstraints() < before);
    }

    void set(const amb_body_state &state) {
        count = state.support_count;
        std::copy(state.supports, state.supports + count, rows);
        keeps_contacts = state.keep_static_contacts;
    }

    void getInfo1(btConstraintInfo1 *info) override {
        const bool in_world = m_rbA.getBroadphaseHandle() != nullptr; // the host may have taken its body out
        info->m_numConstraintRows = in_world ? count : 0;
        info->nub = 0;
        if (in_world && keeps_contacts) disable_static_contacts();
    }

    void getInfo2(btConstraintInfo2 *info) override {
        for (int i = 0; i < count; i++) {
            int row = i * info->rowskip;
            const btVector3 normal = to_bullet(rows[i].normal);
            for (int part = 0; part < 3; part++) info->m_J1linearAxis[row + part] = normal[part];
            info->m_constraintError[row] = btScalar(rows[i].speed);
            info->m_lowerLimit[row] = 0;
            info->m_upperLimit[row] = SIMD_INFINITY;
        }
    }

    void setParam(int, btScalar, int) override {}
    btScalar getParam(int, int) const override { return 0; }

  private:
    // The solver reads its joints before its contacts: the one moment at which a manifold that the host wants
    // kept can be told to do nothing. The broadphase finds this body's without a scan of all the others.
    void disable_static_contacts() {
        btBroadphaseProxy *own = m_rbA.getBroadphaseHandle();
        visit_broadphase(host.bullet, own->m_aabbMin, own->m_aabbMax, [&](btCollisionObject &other) {
            if (&other == &m_rbA) return;
            find_manifolds(host.bullet, own, other.getBroadphaseHandle(), manifolds);
            const bool solved = is_loose(other) && !host.body_of(&other);
            for (int i = 0; i < manifolds.size(); i++)
                manifolds[i]->setContactProcessingThreshold(solved ? BT_LARGE_FLOAT : -BT_LARGE_FLOAT);
        });
    }

    const Host &host;
    SupportConstraint *&self;
    amb_support_constraint rows[AMB_MAX_SUPPORT_CONSTRAINTS] = {};
    btManifoldArray manifolds;
    int count = 0;
    bool keeps_contacts = false;
};

class SupportConstraint::Slot {
  public:
    Slot() = default;
    Slot(const Slot &) = delete;
    Slot &operator=(const Slot &) = delete;
    ~Slot() { delete std::exchange(made, nullptr); } // it has left the world, and its body may have gone

    SupportConstraint *get() const { return made; }
    SupportConstraint &make(const Host &host, btRigidBody &body) {
        if (!made) made = new (storage) SupportConstraint(host, body, made);
        return *made;
    }

  private:
    alignas(SupportConstraint) unsigned char storage[sizeof(SupportConstraint)] = {};
    SupportConstraint *made = nullptr;
};

} // namespace amble

#endif
