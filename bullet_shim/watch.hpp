// Bullet announces no change to an object, so each tick compares them all with the last.
#ifndef AMBLE_SHIM_WATCH_HPP
#define AMBLE_SHIM_WATCH_HPP

#include "bullet_shim/support.hpp"

namespace amble {

class Host;

class Watch {
  public:
    explicit Watch(amble_world *world) : seen(world), bounds(world) {}

    // Tells the controller where things changed. Returns false for want of memory.
    bool report_changes(const Host &host);
    void forget() { seen.truncate(0); }
    // For an object that becomes a character's body, or stops being one.
    void forget_object(const btCollisionObject &object);

  private:
    struct Seen {
        const btCollisionObject *object; // compared, and never followed
        uint64_t digest;
        bool is_character;
        bool just_changed; // reported once more, so that it is seen to have stopped
    };

    void look_ahead(const btCollisionObjectArray &objects, size_t rank) const;
    void report(const Host &host, size_t rank, uint64_t digest);

    Array<Seen> seen; // by rank
    Array<amb_box> bounds;
};

} // namespace amble

#endif
