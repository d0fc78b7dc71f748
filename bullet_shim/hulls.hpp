// Faces and edges for convex hulls, of which Bullet keeps only the points. Equal hulls share an entry.
#ifndef AMBLE_SHIM_HULLS_HPP
#define AMBLE_SHIM_HULLS_HPP

#include "bullet_shim/support.hpp"

namespace amble {

struct Hull {
    amb_hull features;
    bool is_box; // as the brushes of many levels are; a box is quicker to measure
    amb_pose box;
    vec half_extents;
};

class Hulls {
  public:
    Hulls(amble_world *world, const btCollisionWorld &bullet)
        : world(world), bullet(bullet), entries(world), points(world) {}
    ~Hulls() { clear(); }

    // Null where the hull is flat or too detailed to copy, or there is no memory. Lasts until the next call.
    const Hull *find(const btConvexHullShape &shape);

    // A later call may succeed, so such a hull must not be left to Bullet's queries.
    bool out_of_memory = false;

  private:
    struct Entry {
        uint64_t key;
        Hull hull;
        void *memory;
        size_t size;
    };

    bool build(const btConvexHullShape &shape, Entry &entry);
    void drop_stale();
    void clear();

    amble_world *world;
    const btCollisionWorld &bullet;
    size_t most_entries = 0;
    Array<Entry> entries;
    Array<vec> points;
};

} // namespace amble

#endif
