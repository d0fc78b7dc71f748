// The motion of objects that Bullet gives no true velocity for: kinematic bodies and multibody links.
// A host moves a platform once a frame, and Bullet shows it at its final pose in every internal step. Here
// that motion is spread over the steps again, so that riders meet the platform where it would have been.
#ifndef AMBLE_SHIM_PLATFORMS_HPP
#define AMBLE_SHIM_PLATFORMS_HPP

#include "bullet_shim/support.hpp"

namespace amble {

class Platforms {
  public:
    explicit Platforms(amble_world *world) : world(world), entries(world), hurried(world) {}

    void advance(btCollisionWorld &bullet, double seconds);
    // Sets the pose and velocity, and follows the object from now on.
    void describe(const btCollisionObject &object, amb_object &description);
    void note_teleport(btCollisionWorld &bullet, amble_object id);

    // Adds those that have been in the region in this tick, though the broadphase has them elsewhere.
    bool add_passing(const btCollisionWorld &bullet, const amb_aabb &region,
                     Array<btCollisionObject *> &objects) const;

  private:
    struct Entry {
        uint64_t key;
        uint32_t serial;
        int rank, steps_left;
        bool teleports;
        amb_pose actual, shown;
        amble_vec3 velocity, spin;
    };
    struct Passage {
        uint64_t key;
        int rank;
        amb_aabb bounds;
    };

    void advance(Entry &entry, const btCollisionObject &object, double seconds);

    amble_world *world;
    Array<Entry> entries;
    Array<Passage> hurried;
};

} // namespace amble

#endif
