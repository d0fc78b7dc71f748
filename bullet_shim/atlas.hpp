// Finds objects by their bounds. Bullet's broadphase could, but it is crowded with characters, and a level
// that was added row by row leaves its tree very deep.
#ifndef AMBLE_SHIM_ATLAS_HPP
#define AMBLE_SHIM_ATLAS_HPP

#include "bullet_shim/support.hpp"

namespace amble {

class Atlas {
  public:
    explicit Atlas(amble_world *world) : boxes(world), slots(world), items(world), nodes(world) {}

    static constexpr amb_aabb nowhere = {{1, 1, 1}, {-1, -1, -1}};

    // New entries are nowhere. Returns false for want of memory.
    bool resize(size_t count);
    const amb_aabb &bounds(size_t index) const { return boxes[index]; }
    void move(size_t index, const amb_aabb &bounds);

    // Must come between changes and a search. Returns false for want of memory.
    bool settle();

    // Visits, in no set order, each entry whose bounds meet the region, and a few that miss it by rounding.
    template <class Visit> void search(const amb_aabb &region, Visit &&visit) {
        if (levels == 0) return;
        const size_t visited = descend(levels - 1, 0, Limits(region), visit);
        if (has_moved && visited > fair_visits_per_level * levels)
            wasted_visits += visited - fair_visits_per_level * levels;
    }

  private:
    static constexpr size_t width = 8, most_levels = 12, fair_visits_per_level = 4;
    static constexpr uint32_t no_slot = UINT32_MAX;

    struct Limits {
        explicit Limits(const amb_aabb &box);
        float low[3], high[3];
    };

    // The bounds of eight entries, or of eight nodes of the level below.
    struct Node {
        float low[3][width], high[3][width];
    };

    struct Item {
        uint32_t index;
        float place; // along the axis that is being split
    };

    static unsigned lanes_meeting(const Node &node, const Limits &limits);

    template <class Visit> size_t descend(size_t level, size_t place, const Limits &limits, Visit &visit) {
        size_t visited = 1, child = place * width;
        for (unsigned lanes = lanes_meeting(nodes[first_node[level] + place], limits); lanes;
             lanes >>= 1, child++) {
            if (!(lanes & 1U)) continue;
            if (level > 0)
                visited += descend(level - 1, child, limits, visit);
            else
                visit(size_t(items[child].index));
        }
        return visited;
    }

    void fill_slot(size_t slot, const amb_aabb &bounds);
    void arrange(Item *begin, Item *end);
    bool rebuild();

    Array<amb_aabb> boxes;
    Array<uint32_t> slots; // of each entry
    Array<Item> items;     // by slot
    Array<Node> nodes;
    size_t first_node[most_levels] = {}, levels = 0, slot_capacity = 0;
    size_t wasted_visits = 0;
    bool has_moved = false, overflowed = false;
};

} // namespace amble

#endif
