#include "bullet_shim/accel/accel.hpp"

namespace amble {
namespace {

// A leaf that is inserted anew keeps the tree tight, but in a large crowd that costs many cache misses.
constexpr unsigned moves_between_insertions = 4;
// In heights of the capsule. Bullet never shrinks bounds that still hold the body.
constexpr double widest_bounds = 4;

// Up to these, Bullet's tree and its list of manifolds are left as they are.
constexpr int deepest_leaf = 32, few_manifolds = 256;

// Near a ghost the host may read pairs, and near a loose body wide bounds would cost narrowphase.
bool needs_contacts(const amb_body_state &state) {
    return state.near_sensor || state.near_loose_body || state.keep_static_contacts;
}

amb_aabb tight_bounds(const amb_body_state &state) {
    vec half = add(scale(absolute(state.up), state.height / 2 - state.radius), splat(state.radius));
    if (state.shape != AMBLE_CAPSULE) {
        const amb_pose outward = {AMB_ZERO, absolute(state.facing), absolute(cross(state.up, state.facing)),
                                  absolute(state.up)};
        const double ahead = greater(state.length / 2, state.radius),
                     aside = state.shape == AMBLE_LENT_SHAPE ? state.lent->half.y : state.radius;
        const double rise = fabs(state.pitch) * ahead;
        half = direction_to_world(&outward, make_vec(ahead, aside, state.height / 2 + rise));
    }
    half = add(half, splat(gContactBreakingThreshold));
    return {sub(state.centre, half), add(state.centre, half)};
}

// Bullet retires the proxies on a list that is two steps old. One that is linked to itself is on no list,
// and Bullet can still unlink it.
void link_to_itself(btDbvtProxy &proxy, btDbvtProxy *&list) {
    (proxy.links[0] ? proxy.links[0]->links[1] : list) = proxy.links[1];
    if (proxy.links[1]) proxy.links[1]->links[0] = proxy.links[0];
    proxy.links[0] = proxy.links[1] = &proxy;
}

// Whether a proxy holds its body until the next tick.
bool covers(const btBroadphaseProxy &proxy, const amb_body_state &state) {
    // Bullet's next step stretches a dynamic body's bounds along its velocity.
    const amb_aabb covered = {from_bullet(proxy.m_aabbMin), from_bullet(proxy.m_aabbMax)},
                   tight = tight_bounds(state),
                   needed = state.dynamic ? box_swept(tight, scale(state.velocity, state.seconds)) : tight;
    return box_holds(&covered, &needed);
}

// The same for one that is parked.
bool still_covers(btDbvtProxy &proxy, const amb_body_state &state) {
    // Bullet sets the bounds of an active body too, or of every body, and then the leaf is all that holds.
    if (proxy.links[0] != &proxy) {
        proxy.m_aabbMin = proxy.leaf->volume.Mins();
        proxy.m_aabbMax = proxy.leaf->volume.Maxs();
    }
    return covers(proxy, state);
}

int depth_of(const btDbvtNode *node) {
    int depth = 0;
    while ((node = node->parent)) depth++;
    return depth;
}

btDbvtNode *&sibling_of(const btDbvtNode &node) {
    return node.parent->childs[node.parent->childs[0] == &node];
}

btScalar size_of(const btDbvtVolume &volume) { return volume.Lengths().dot({1, 1, 1}); }

// A tree rotation: the node changes places with its parent's sibling, if that leaves the parent smaller.
void try_rotation(btDbvtNode &node) {
    btDbvtNode &parent = *node.parent, &sibling = *sibling_of(node), &uncle = *sibling_of(parent);
    btDbvtVolume rotated = sibling.volume;
    Merge(sibling.volume, uncle.volume, rotated);
    if (!(size_of(rotated) < size_of(parent.volume))) return;
    std::swap(sibling_of(sibling), sibling_of(parent));
    std::swap(node.parent, uncle.parent);
    parent.volume = rotated;
}

} // namespace

void Accel::attach(bool enable) {
    enabled = enable;
    tree = tree_of(bullet);
}

btDbvtBroadphase *Accel::tree_of(btCollisionWorld &bullet) {
    btNullPairCache no_pairs;
    const btDbvtBroadphase model(&no_pairs);
    const btBroadphaseInterface *own = bullet.getBroadphase();
    const bool is_one = own && is_same_class<btBroadphaseInterface>(*own, model);
    return is_one ? static_cast<btDbvtBroadphase *>(bullet.getBroadphase()) : nullptr;
}

// Bullet would ask about these on every step, for as long as the bounds meet.
void Accel::drop_scenery_pairs(btDbvtProxy &proxy) {
    const btDbvtVolume &volume = proxy.leaf->volume;
    visit_broadphase(bullet, volume.Mins(), volume.Maxs(), [&](btCollisionObject &other) {
        if (is_scenery(other))
            bullet.getPairCache()->removeOverlappingPair(&proxy, other.getBroadphaseHandle(),
                                                         bullet.getDispatcher());
    });
}

void Accel::park(btDbvtProxy &proxy, const amb_aabb &bounds) {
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
        proxy.leaf->volume = volume;
        for (btDbvtNode *node = proxy.leaf->parent; node && !node->volume.Contain(volume);
             node = node->parent)
            Merge(node->volume, volume, node->volume);
    }
    link_to_itself(proxy, tree->m_stageRoots[proxy.stage]);
    proxy.stage = tree->m_stageCurrent;
    tree->m_needcleanup = true;
}

void Accel::update_bounds(btCollisionObject &object, PerBody &body, const amb_body_state &state) {
    btBroadphaseProxy *proxy = object.getBroadphaseHandle();
    AMB_ASSERT(proxy);
    const amb_aabb &region = state.gathered, tight = tight_bounds(state);
    const bool wide = enabled && body.eligible && !needs_contacts(state) && box_holds(&region, &tight) &&
                      largest_part(sub(region.high, region.low)) <= widest_bounds * state.height;
    const bool was_parked = std::exchange(body.parked, wide && may_park(body));
    if (body.parked) {
        auto &in_tree = static_cast<btDbvtProxy &>(*proxy);
        if (!was_parked) drop_scenery_pairs(in_tree);
        if (!was_parked || !still_covers(in_tree, state)) return park(in_tree, region);
        return link_to_itself(in_tree, tree->m_stageRoots[in_tree.stage]); // Bullet may have listed it again
    }
    btVector3 low = to_bullet(wide ? region.low : tight.low),
              high = to_bullet(wide ? region.high : tight.high);
    if (was_parked && has_tree()) // finds the pairs that parking left out
        tree->setAabbForceUpdate(proxy, low, high, bullet.getDispatcher());
    if (!wide) return bullet.updateSingleAabb(&object);
    // Near something that moves, the region is new on every tick.
    if (covers(*proxy, state)) bullet.getBroadphase()->getAabb(proxy, low, high);
    bullet.getBroadphase()->setAabb(proxy, low, high, bullet.getDispatcher());
}

bool Accel::stays_parked(btCollisionObject &object, const PerBody &body, const amb_body_state &state) const {
    return body.parked && may_park(body) && !needs_contacts(state) && object.getBroadphaseHandle() &&
           still_covers(static_cast<btDbvtProxy &>(*object.getBroadphaseHandle()), state);
}

void Accel::update_activation(btCollisionObject &object, const PerBody &body,
                              const amb_body_state &state) const {
    const bool asleep = enabled && body.eligible && !state.dynamic && !needs_contacts(state);
    const int wanted = asleep ? ISLAND_SLEEPING : DISABLE_DEACTIVATION;
    // A needless write from another thread would take a cache line that Bullet reads many times a step.
    if (object.getActivationState() != wanted) object.forceActivationState(wanted);
}

void Accel::balance_tree(const btCollisionObject &object) {
    if (!enabled || !has_tree()) return;
    btDbvtNode *node = static_cast<const btDbvtProxy *>(object.getBroadphaseHandle())->leaf;
    if (depth_of(node) <= deepest_leaf) return;
    for (; node->parent && node->parent->parent; node = node->parent) try_rotation(*node);
}

void Accel::scatter_new_manifolds() {
    if (!enabled || !bullet.getDispatcher()) return;
    const int count = bullet.getDispatcher()->getNumManifolds();
    btPersistentManifold **manifolds = bullet.getDispatcher()->getInternalManifoldPointer();
    for (int i = btMax(std::exchange(known_manifolds, count), few_manifolds); i < count; i++) {
        if (is_character(*manifolds[i]->getBody0()) || is_character(*manifolds[i]->getBody1()))
            scatter_manifold(*bullet.getDispatcher(), *manifolds[i]);
    }
}

void Accel::scatter_manifold(btDispatcher &dispatcher, btPersistentManifold &manifold) {
    const int place = manifold.m_index1a;
    if (place < few_manifolds || place >= dispatcher.getNumManifolds()) return;
    btPersistentManifold **manifolds = dispatcher.getInternalManifoldPointer();
    if (manifolds[place] != &manifold) return;
    Hash hash;
    hash.add(uint64_t(place));
    btPersistentManifold *&other = manifolds[(hash.value() >> 32) % uint64_t(place)];
    std::swap(manifold.m_index1a, other->m_index1a);
    std::swap(manifolds[place], other);
}

amb_aabb Accel::fat_bounds(const btCollisionObject &object, const amb_aabb &bounds) const {
    if (is_scenery(object) || !has_tree()) return bounds;
    const btDbvtVolume &volume = static_cast<const btDbvtProxy *>(object.getBroadphaseHandle())->leaf->volume;
    return box_union({from_bullet(volume.Mins()), from_bullet(volume.Maxs())}, bounds);
}

} // namespace amble
