// Bullet has one friction direction for each contact, taken from the velocity that it finds. An off-centre
// load on a resting crate sets that direction on every step, and the crate skates along the other. So where
// a body's contacts would bear the load's torque anyway, the load is put through its centre.
#ifndef AMBLE_SHIM_BEARING_HPP
#define AMBLE_SHIM_BEARING_HPP

#include "bullet_shim/support.hpp"

namespace amble {

class Bearings {
  public:
    explicit Bearings(amble_world *world) : borne(world) {}

    // Whether the contacts that oppose a load surround both its point and the body's centre.
    bool bears_torque(btDispatcher &dispatcher, const btCollisionObject &body, vec point, vec direction,
                      uint64_t tick);

  private:
    // A box's contacts with a mesh come and go, so a load that was borne stays so for a while.
    struct Borne {
        uint64_t key, tick;
        vec point;
    };

    Array<Borne> borne;
};

} // namespace amble

#endif
