// Bullet announces no change to an object, so each tick compares them all with the last. Their bounds
// go in a tree of its own: the broadphase is crowded with characters, and a level that was added row by row
// leaves it very deep.
#ifndef AMBLE_SHIM_CHANGE_TRACKER_HPP
#define AMBLE_SHIM_CHANGE_TRACKER_HPP

#include "bullet_shim/support.hpp"
#include "controller/geometry/bvh.h"

namespace amble {

class Host;

// Of all that a gather takes from an object, and that Bullet shows.
uint64_t hash_of(const btCollisionObject &object);

template <class Visit> void visit_bvh(amb_bvh &bvh, const amb_aabb &region, Visit visit) {
    amb_bvh_search(
        &bvh, &region, [](void *call, size_t index) { (*static_cast<Visit *>(call))(index); }, &visit);
}

class ChangeTracker {
  public:
    explicit ChangeTracker(amble_world *world) : memory(amb_world_memory(world)), seen(world) {}
    ~ChangeTracker() { amb_bvh_free(&bvh, memory); }

    // Tells the controller where things changed. Returns false for want of memory.
    bool report_changes(const Host &host);
    // Returns whether it was in use.
    bool reset() {
        seen.truncate(0);
        return std::exchange(in_use, false);
    }
    // For an object that becomes a character's body, or stops being one, with the rank that it was seen at.
    void forget_object(const btCollisionObject &object, size_t rank);

    // Adds the objects, other than characters, that the last report found in a region. Returns false for want
    // of memory, or where one has lost its rank since, as a filter can bring about.
    bool find(const btCollisionObjectArray &objects, const amb_aabb &region,
              Array<btCollisionObject *> &found);

  private:
    struct Seen {
        const btCollisionObject *object; // compared, and never followed
        uint64_t hash;
        bool is_character;
        bool just_changed; // reported once more, so that it is seen to have stopped
    };

    void prefetch(const btCollisionObjectArray &objects, size_t rank) const;
    void report(const Host &host, size_t rank, uint64_t hash);

    amb_memory *memory;
    Array<Seen> seen; // by rank
    amb_bvh bvh = {}; // likewise
    bool in_use = false;
};

} // namespace amble

#endif
