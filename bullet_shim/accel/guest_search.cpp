#include "bullet_shim/accel/guest_search.hpp"
#include "bullet_shim/accel/accel.hpp"

namespace amble {

void GuestSearch::attach() { tree = Accel::tree_of(bullet); }

// Breadth first, and with no branch on a node's bounds, so that the cache misses of a level overlap.
bool GuestSearch::search(const btDbvtVolume &volume) {
    constexpr unsigned widest = 128;
    const btDbvtNode *queue[widest], *leaves[most_found];
    unsigned head = 0, tail = 0, leaf_count = 0;
    for (const btDbvt &set : tree->m_sets)
        if (set.m_root) queue[tail++] = set.m_root;
    while (head != tail) {
        if (tail - head == widest || leaf_count == most_found) return false;
        const btDbvtNode &node = *queue[head++ % widest];
        unsigned meets = 1;
        for (int axis = 0; axis < 3; axis++)
            meets &= unsigned(node.volume.Mins()[axis] <= volume.Maxs()[axis]) &
                     unsigned(node.volume.Maxs()[axis] >= volume.Mins()[axis]);
        // Both lists are always written to, and grow only if the node belongs there.
        queue[tail % widest] = node.childs[0];
        queue[(tail + 1) % widest] = node.childs[1];
        leaves[leaf_count] = &node;
        const unsigned is_leaf = node.isleaf();
        tail += 2 * (meets & ~is_leaf);
        leaf_count += meets & is_leaf;
    }
    for (count = 0; count < leaf_count; count++)
        found[count] = static_cast<btDbvtProxy *>(leaves[count]->data);
    region = volume;
    known_census = census();
    return true;
}

void GuestSearch::update_bounds(btCollisionObject &object) {
    auto *own = static_cast<btDbvtProxy *>(object.getBroadphaseHandle());
    // Bullet seeks pairs for a proxy that leaves the fixed set even where its leaf stays the same.
    if (!has_results || known_census != census() || tree->m_deferedcollide ||
        own->stage == btDbvtBroadphase::STAGECOUNT)
        return bullet.updateSingleAabb(&object);
    const btDbvtVolume before = own->leaf->volume;
    tree->m_deferedcollide = true;
    bullet.updateSingleAabb(&object);
    tree->m_deferedcollide = false;
    const btDbvtVolume &now = own->leaf->volume;
    if (!NotEqual(before, now)) return;
    const auto pair_with = [&](btCollisionObject &other) {
        auto *theirs = static_cast<btDbvtProxy *>(other.getBroadphaseHandle());
        if (theirs == own || !Intersect(theirs->leaf->volume, now)) return;
        tree->m_paircache->addOverlappingPair(theirs, own);
        tree->m_newpairs++;
    };
    if (!region.Contain(now)) return visit_broadphase(bullet, now.Mins(), now.Maxs(), pair_with);
    for (unsigned i = 0; i < count; i++)
        pair_with(*static_cast<btCollisionObject *>(found[i]->m_clientObject));
}

} // namespace amble
