// The pairs and manifolds of a drop-in's ghost, which hosts read contacts from and only its controller
// updates.
#ifndef AMBLE_COMPAT_GHOST_PAIRS_HPP
#define AMBLE_COMPAT_GHOST_PAIRS_HPP

#include "amble/kinematic_character_controller.hpp"
#include "bullet_shim/compat/capsule_fit.hpp"

#include <BulletCollision/BroadphaseCollision/btCollisionAlgorithm.h>
#include <BulletCollision/CollisionDispatch/btGhostObject.h>

namespace amble {

class GhostPairs {
  public:
    // What the controller has just done.
    struct Step {
        btCollisionWorld &bullet;
        const detail::ContactHooks &hooks;
        btPairCachingGhostObject &ghost;
        detail::CapsuleFit fit;
        btVector3 displacement; // that was asked for
        amble_object ground;
        double metre;
        bool keeps_static_contacts;
    };

    void update(const Step &step);

  private:
    void set_asleep(const Step &step, bool wanted);
    void yield_in_solver(const Step &step, const btBroadphasePair &own, const btCollisionObject &other);
    bool is_backed(const Step &step, const btCollisionObject &body, const btVector3 &direction);

    const btCollisionShape *shape = nullptr; // compared, and never followed
    detail::CapsuleFit fit = {};
    btManifoldArray manifolds, backing_manifolds;
    bool asleep = false;
};

} // namespace amble

#endif
