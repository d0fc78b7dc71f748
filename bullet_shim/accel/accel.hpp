// What a world reaches into Bullet's broadphase for, for speed. Unless it is enabled, it writes to none of
// it. For a body that Amble made, while no loose body or sensor is near:
// - Its bounds are the whole gathered region, as the broadphase works whenever a body leaves its bounds.
// - If it is kinematic it sleeps, so that Bullet skips it.
// - Among static scenery alone it is parked: btDbvtBroadphase neither seeks pairs for it, nor needs to hear
//   on every step that it still moves. Rays, and bodies that come its way, find it as usual.
#ifndef AMBLE_SHIM_ACCEL_HPP
#define AMBLE_SHIM_ACCEL_HPP

#include "bullet_shim/support.hpp"

namespace amble {

class Accel {
  public:
    struct PerBody {
        bool eligible; // Amble made it
        bool parked = false, reads_pairs = false;
        bool only_scenery_near = false; // in its last gather
    };

    explicit Accel(btCollisionWorld &bullet) : bullet(bullet) {}
    void attach(bool enable);

    // In place of updateSingleAabb.
    void update_bounds(btCollisionObject &object, PerBody &body, const amb_body_state &state);
    // These two change only the object and its proxy, so any thread may call them.
    bool stays_parked(btCollisionObject &object, const PerBody &body, const amb_body_state &state) const;
    void update_activation(btCollisionObject &object, const PerBody &body, const amb_body_state &state) const;

    // For a body that has just entered the world. Bodies that are added in a row leave the tree as deep as
    // the row is long.
    void balance_tree(const btCollisionObject &object);
    // Bullet sorts manifolds by island on every step, about the middle one. That takes quadratic time where
    // they come as two sorted runs: crates on the floor, and then characters against the same crates.
    void scatter_new_manifolds();
    static void scatter_manifold(btDispatcher &dispatcher, btPersistentManifold &manifold);

    // While the host may read one character's pairs with the others, none is parked.
    void set_reads_pairs(PerBody &body, bool reads) {
        pair_readers += int(reads) - int(std::exchange(body.reads_pairs, reads));
    }

    // Widens an object's bounds to where it can go without Bullet seeking its pairs. Nobody may park there.
    // This decides what counts as near a character, so it is read even when disabled, or bits would differ.
    amb_aabb fat_bounds(const btCollisionObject &object, const amb_aabb &bounds) const;

    // Whether nothing would come of a pair with this object.
    static bool is_scenery(const btCollisionObject &object) {
        return object.isStaticObject() && !object.isKinematicObject() && !is_sensor(object) &&
               !is_soft(object) && !is_ghost(object);
    }

    // The world's broadphase, if it is exactly that class.
    static btDbvtBroadphase *tree_of(btCollisionWorld &bullet);
    bool has_tree() const { return tree && tree == bullet.getBroadphase(); }

  private:
    bool may_park(const PerBody &body) const { return body.only_scenery_near && !pair_readers && has_tree(); }
    void drop_scenery_pairs(btDbvtProxy &proxy);
    void park(btDbvtProxy &proxy, const amb_aabb &bounds);

    btCollisionWorld &bullet;
    btDbvtBroadphase *tree = nullptr;
    bool enabled = false;
    int pair_readers = 0;
    int known_manifolds = 0;
    unsigned moves = 0;
};

} // namespace amble

#endif
