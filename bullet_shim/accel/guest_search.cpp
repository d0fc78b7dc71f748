#include "bullet_shim/accel/guest_search.hpp"
#include "bullet_shim/accel/accel.hpp"

#if defined(__SSE2__)
#include <emmintrin.h>
#endif

namespace amble {
namespace {

// With no branch.
unsigned volumes_meet(const btDbvtVolume &a, const btDbvtVolume &b) {
#if defined(__SSE2__) && !defined(BT_USE_DOUBLE_PRECISION)
    // Bullet leaves the fourth part of a node's corner unset.
    const auto load = [](const btVector3 &corner) {
        return _mm_and_ps(_mm_loadu_ps(corner), _mm_castsi128_ps(_mm_setr_epi32(-1, -1, -1, 0)));
    };
    return _mm_movemask_ps(_mm_or_ps(_mm_cmpnle_ps(load(a.Mins()), load(b.Maxs())),
                                     _mm_cmpnle_ps(load(b.Mins()), load(a.Maxs())))) == 0;
#else
    unsigned meets = 1;
    for (int axis = 0; axis < 3; axis++)
        meets &= unsigned(a.Mins()[axis] <= b.Maxs()[axis]) & unsigned(b.Mins()[axis] <= a.Maxs()[axis]);
    return meets;
#endif
}

} // namespace

void GuestSearch::attach() { tree = Accel::tree_of(bullet); }

// Breadth first, and with no branch on a node's bounds, so that the cache misses of a level overlap.
bool GuestSearch::search(const btDbvtVolume &volume) {
    constexpr unsigned widest = 128;
    const btDbvtVolume sought = volume;
    const btDbvtNode *queue[widest];
    unsigned head = 0, tail = 0;
    const auto offer = [&](const btDbvtNode *node) {
        queue[tail % widest] = node;
        tail += volumes_meet(node->volume, sought);
    };
    for (const btDbvt &set : tree->m_sets)
        if (set.m_root) offer(set.m_root);
    for (count = 0; head != tail;) {
        if (tail - head == widest) return false;
        const btDbvtNode &node = *queue[head++ % widest];
        if (node.isinternal()) {
            offer(node.childs[0]);
            offer(node.childs[1]);
        } else if (count < most_found) {
            found[count++] = static_cast<btDbvtProxy *>(node.data);
        } else {
            return false;
        }
    }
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
