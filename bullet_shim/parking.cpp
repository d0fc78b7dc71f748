#include "bullet_shim/parking.hpp"

namespace amble {
namespace {

// A leaf that is inserted anew keeps the tree tight, but in a large crowd that costs many cache misses.
constexpr unsigned moves_between_insertions = 4;

void move_in_place(btDbvtNode &leaf, const btDbvtVolume &volume) {
    leaf.volume = volume;
    for (btDbvtNode *node = leaf.parent; node && !node->volume.Contain(volume); node = node->parent)
        Merge(node->volume, volume, node->volume);
}

// By the table of virtual functions, since Bullet is often built without run-time types.
bool is_same_class(const btBroadphaseInterface &a, const btBroadphaseInterface &b) {
    return memcmp(static_cast<const void *>(&a), static_cast<const void *>(&b), sizeof(void *)) == 0;
}

// Bullet retires the proxies on a list that is two steps old. One that is linked to itself is on no list,
// and Bullet can still unlink it.
void link_to_itself(btDbvtProxy &proxy, btDbvtProxy *&list) {
    (proxy.links[0] ? proxy.links[0]->links[1] : list) = proxy.links[1];
    if (proxy.links[1]) proxy.links[1]->links[0] = proxy.links[0];
    proxy.links[0] = proxy.links[1] = &proxy;
}

} // namespace

void Parking::open() {
    btNullPairCache no_pairs;
    if (bullet.getBroadphase() && is_same_class(*bullet.getBroadphase(), btDbvtBroadphase(&no_pairs)))
        tree = static_cast<btDbvtBroadphase *>(bullet.getBroadphase());
}

void Parking::drop_static_pairs(btBroadphaseProxy &proxy) {
    struct Dropper : btBroadphaseAabbCallback {
        Dropper(btCollisionWorld &bullet, btBroadphaseProxy &own) : bullet(bullet), own(own) {}
        bool process(const btBroadphaseProxy *other) override {
            if (is_scenery(*static_cast<const btCollisionObject *>(other->m_clientObject)))
                bullet.getPairCache()->removeOverlappingPair(&own, const_cast<btBroadphaseProxy *>(other),
                                                             bullet.getDispatcher());
            return true;
        }
        btCollisionWorld &bullet;
        btBroadphaseProxy &own;
    } dropper(bullet, proxy);
    const btDbvtVolume &volume = static_cast<btDbvtProxy &>(proxy).leaf->volume;
    tree->aabbTest(volume.Mins(), volume.Maxs(), dropper);
}

void Parking::park(btBroadphaseProxy &any_proxy, const amb_aabb &bounds) {
    auto &proxy = static_cast<btDbvtProxy &>(any_proxy);
    proxy.m_aabbMin = to_bullet(bounds.low);
    proxy.m_aabbMax = to_bullet(bounds.high);
    btDbvtVolume volume = btDbvtVolume::FromMM(proxy.m_aabbMin, proxy.m_aabbMax);
    btDbvt &moving = tree->m_sets[btDbvtBroadphase::DYNAMIC_SET];
    if (proxy.stage == btDbvtBroadphase::STAGECOUNT) {
        tree->m_sets[btDbvtBroadphase::FIXED_SET].remove(proxy.leaf);
        proxy.leaf = moving.insert(volume, &proxy);
    } else if (++moves % moves_between_insertions == 0 || !Intersect(proxy.leaf->volume, volume)) {
        moving.update(proxy.leaf, volume);
    } else {
        move_in_place(*proxy.leaf, volume);
    }
    link_to_itself(proxy, tree->m_stageRoots[proxy.stage]);
    proxy.stage = tree->m_stageCurrent;
    tree->m_needcleanup = true;
}

void Parking::stay(btBroadphaseProxy &any_proxy) {
    auto &proxy = static_cast<btDbvtProxy &>(any_proxy);
    link_to_itself(proxy, tree->m_stageRoots[proxy.stage]);
}

void Parking::unpark(btBroadphaseProxy &proxy, const amb_aabb &bounds) {
    tree->setAabbForceUpdate(&proxy, to_bullet(bounds.low), to_bullet(bounds.high), bullet.getDispatcher());
}

amb_aabb Parking::free_range(const btBroadphaseProxy &proxy) {
    const btDbvtVolume &volume = static_cast<const btDbvtProxy &>(proxy).leaf->volume;
    return {from_bullet(volume.Mins()), from_bullet(volume.Maxs())};
}

bool Parking::keeps_covering(btBroadphaseProxy &any_proxy, const amb_aabb &bounds) {
    auto &proxy = static_cast<btDbvtProxy &>(any_proxy);
    // Bullet sets the bounds of an active body too, or of every body, and then the leaf is all that holds.
    if (proxy.links[0] != &proxy) {
        proxy.m_aabbMin = proxy.leaf->volume.Mins();
        proxy.m_aabbMax = proxy.leaf->volume.Maxs();
    }
    const amb_aabb covered = {from_bullet(proxy.m_aabbMin), from_bullet(proxy.m_aabbMax)};
    return box_holds(&covered, &bounds);
}

} // namespace amble
