// The solver sees none of a dynamic character's contacts with fixed geometry. This constraint stands in for
// them, so that a crate on the head, or a rope, meets a floor.
#ifndef AMBLE_SHIM_SUPPORT_CONSTRAINT_HPP
#define AMBLE_SHIM_SUPPORT_CONSTRAINT_HPP

#include "bullet_shim/host.hpp"

#include <BulletDynamics/ConstraintSolver/btTypedConstraint.h>

namespace amble {

class SupportConstraint : public btTypedConstraint {
  public:
    SupportConstraint(const Host &host, btRigidBody &body)
        : btTypedConstraint(CONTACT_CONSTRAINT_TYPE, body), host(host) {}
    // Bullet's own takes a non-const reference, which clang refuses inside a std::optional.
    SupportConstraint &operator=(const SupportConstraint &) = delete;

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
            const btBroadphasePair *pair =
                host.bullet.getPairCache()->findPair(own, other.getBroadphaseHandle());
            if (!pair || !pair->m_algorithm) return;
            manifolds.resize(0);
            pair->m_algorithm->getAllContactManifolds(manifolds);
            const bool solved = is_loose(other) && !host.body_of(&other);
            for (int i = 0; i < manifolds.size(); i++)
                manifolds[i]->setContactProcessingThreshold(solved ? BT_LARGE_FLOAT : -BT_LARGE_FLOAT);
        });
    }

    const Host &host;
    amb_support_constraint rows[AMB_MAX_SUPPORT_CONSTRAINTS] = {};
    btManifoldArray manifolds;
    int count = 0;
    bool keeps_contacts = false;
};

} // namespace amble

#endif
