// A body with only static objects around it needs no pairs, yet btDbvtBroadphase looks for some whenever
// bounds change, and wants to hear on every step that a body still moves. A parked body is spared both. Rays,
// and bodies that come its way, find it as they would any other.
#ifndef AMBLE_SHIM_PARKING_HPP
#define AMBLE_SHIM_PARKING_HPP

#include "bullet_shim/support.hpp"

namespace amble {

class Parking {
  public:
    explicit Parking(btCollisionWorld &bullet) : bullet(bullet) {}

    // Takes the world's broadphase, if that is a btDbvtBroadphase and no subclass.
    void open();
    bool is_open() const { return tree && tree == bullet.getBroadphase(); }

    // Bullet would ask about these on every step, for as long as the bounds meet.
    void drop_static_pairs(btBroadphaseProxy &proxy);
    void park(btBroadphaseProxy &proxy, const amb_aabb &bounds);
    // For one whose bounds still cover it, and which Bullet may have moved while it was dynamic.
    void stay(btBroadphaseProxy &proxy);
    // Finds the pairs that parking left out.
    void unpark(btBroadphaseProxy &proxy, const amb_aabb &bounds);

    // Whether a parked body may go anywhere in `bounds`. Changes only the proxy, so any thread may ask.
    static bool keeps_covering(btBroadphaseProxy &proxy, const amb_aabb &bounds);

    // Where an object can go without Bullet looking for its pairs again. Nobody may park there.
    static amb_aabb free_range(const btBroadphaseProxy &proxy);

    // Whether nothing would come of a pair with this object.
    static bool is_scenery(const btCollisionObject &object) {
        return object.isStaticObject() && !object.isKinematicObject() && !is_sensor(object) &&
               !is_soft(object) && !is_ghost(object);
    }

  private:
    btCollisionWorld &bullet;
    btDbvtBroadphase *tree = nullptr;
    unsigned moves = 0;
};

} // namespace amble

#endif
