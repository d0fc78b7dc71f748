// Each drop-in would search Bullet's tree twice a tick: for what is near, and for its ghost's new pairs. This
// makes the first search cheaper, and finds the pairs among its results. They are the pairs that Bullet
// finds.
#ifndef AMBLE_SHIM_GUEST_SEARCH_HPP
#define AMBLE_SHIM_GUEST_SEARCH_HPP

#include "bullet_shim/support.hpp"

namespace amble {

class GuestSearch {
  public:
    explicit GuestSearch(btCollisionWorld &bullet) : bullet(bullet) {}
    // Until then, everything is left to Bullet.
    void attach();

    // As visit_broadphase, in another order.
    template <class Visit> void visit(const btVector3 &low, const btVector3 &high, Visit take) {
        has_results = tree == bullet.getBroadphase() && search(btDbvtVolume::FromMM(low, high));
        if (!has_results) return visit_broadphase(bullet, low, high, take);
        for (unsigned i = 0; i < count; i++)
            take(*static_cast<btCollisionObject *>(found[i]->m_clientObject));
    }

    // For when other objects may have moved since the last search.
    void forget() { has_results = false; }
    // In place of updateSingleAabb.
    void update_bounds(btCollisionObject &object);

  private:
    // Bullet searches a place that has more.
    static constexpr unsigned most_found = 32;

    bool search(const btDbvtVolume &volume);
    // Changes when an object comes or goes, as a filter can bring about.
    std::pair<int, int> census() const { return {tree->m_gid, bullet.getNumCollisionObjects()}; }

    btCollisionWorld &bullet;
    btDbvtBroadphase *tree = nullptr;
    bool has_results = false;
    unsigned count = 0;
    std::pair<int, int> known_census;
    btDbvtVolume region = btDbvtVolume::FromCR({0, 0, 0}, 0);
    btDbvtProxy *found[most_found] = {};
};

} // namespace amble

#endif
