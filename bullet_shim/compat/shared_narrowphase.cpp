#include "bullet_shim/compat/shared_narrowphase.hpp"
#include "bullet_shim/accel/accel.hpp"
#include "bullet_shim/compat/capsule_narrowphase.hpp"
#include "bullet_shim/support.hpp"

#include <BulletCollision/BroadphaseCollision/btCollisionAlgorithm.h>
#include <BulletCollision/CollisionDispatch/btConvexConvexAlgorithm.h>

namespace amble {
namespace {

// Takes no memory from the heap, unless a compound has many children in touch.
struct Manifolds : btManifoldArray {
    explicit Manifolds(btCollisionAlgorithm &algorithm) {
        initializeFromBuffer(static_cast<void *>(buffer), 0, room);
        algorithm.getAllContactManifolds(*this);
    }
    static constexpr int room = 16;
    btPersistentManifold *buffer[room];
};

bool copy_points(const Manifolds &from, const Manifolds &to) {
    if (from.size() != to.size()) return false;
    for (int i = 0; i < from.size(); i++)
        if (from[i]->getBody0() != to[i]->getBody0()) return false;
    for (int i = 0; i < from.size(); i++) {
        to[i]->setNumContacts(from[i]->getNumContacts());
        for (int k = 0; k < from[i]->getNumContacts(); k++)
            to[i]->getContactPoint(k) = from[i]->getContactPoint(k);
    }
    return true;
}

uint64_t narrowphase_hash(const btCollisionObject &object) {
    Hash hash;
    hash.add_bytes(object.getWorldTransform());
    hash.add(object.getCollisionShape());
    hash.add(object.getCollisionShape()->getLocalScaling());
    // A shape that is edited in place shows only in its bounds.
    hash.add(object.getBroadphaseHandle()->m_aabbMin);
    hash.add(object.getBroadphaseHandle()->m_aabbMax);
    return hash.value();
}

// Whether the solver or one of the host's callbacks has a part in the pair's points.
bool is_watched(btDispatcher &dispatcher, const detail::ContactHooks &hooks, const btCollisionObject &a,
                const btCollisionObject &b) {
    const int flags = a.getCollisionFlags() | b.getCollisionFlags();
    return is_loose(a) || is_loose(b) || *hooks.started || *hooks.ended || *hooks.processed ||
           *hooks.destroyed || (*hooks.added && (flags & btCollisionObject::CF_CUSTOM_MATERIAL_CALLBACK)) ||
           static_cast<btCollisionDispatcher &>(dispatcher).getNearCallback() != hooks.default_near_callback;
}

// Stands in a pair for Bullet's own algorithm, and owns that.
class SharedAlgorithm final : public btCollisionAlgorithm {
  public:
    enum Role { source, copy };

    SharedAlgorithm(btDispatcher *dispatcher, const detail::ContactHooks &hooks, btCollisionAlgorithm *inner,
                    Role role)
        : inner(inner), hooks(hooks), role(role) {
        m_dispatcher = dispatcher;
    }
    SharedAlgorithm(const SharedAlgorithm &) = delete;
    SharedAlgorithm &operator=(const SharedAlgorithm &) = delete;

    ~SharedAlgorithm() override {
        if (twin) twin->twin = nullptr;
        if (!inner) return;
        inner->~btCollisionAlgorithm();
        m_dispatcher->freeCollisionAlgorithm(inner);
    }

    static SharedAlgorithm *in(const btBroadphasePair &pair) {
        const SharedAlgorithm model(nullptr, {}, nullptr, source);
        const bool is_one = is_same_class<btCollisionAlgorithm>(*pair.m_algorithm, model);
        return is_one ? static_cast<SharedAlgorithm *>(pair.m_algorithm) : nullptr;
    }

    // Null for want of memory.
    static SharedAlgorithm *put_in(btBroadphasePair &pair, btDispatcher *dispatcher,
                                   const detail::ContactHooks &hooks, Role role) {
        if (SharedAlgorithm *present = in(pair)) return present;
        void *memory = dispatcher->allocateCollisionAlgorithm(sizeof(SharedAlgorithm));
        if (!memory) return nullptr;
        auto *made = ::new (memory) SharedAlgorithm(dispatcher, hooks, pair.m_algorithm, role);
        pair.m_algorithm = made;
        return made;
    }

    bool is_linked() const { return twin; }
    void link(SharedAlgorithm &other) {
        if (twin || other.twin) return;
        twin = &other;
        other.twin = this;
    }

    void processCollision(const btCollisionObjectWrapper *a, const btCollisionObjectWrapper *b,
                          const btDispatcherInfo &info, btManifoldResult *result) override {
        const btCollisionObject &first = *a->getCollisionObject(), &second = *b->getCollisionObject();
        inputs = {narrowphase_hash(first), narrowphase_hash(second)};
        if (!is_watched(*m_dispatcher, hooks, first, second) && take_short_cut(*result)) return;
        inner->processCollision(a, b, info, result);
    }

    btScalar calculateTimeOfImpact(btCollisionObject *a, btCollisionObject *b, const btDispatcherInfo &info,
                                   btManifoldResult *result) override {
        return inner->calculateTimeOfImpact(a, b, info, result);
    }

    void getAllContactManifolds(btManifoldArray &manifolds) override {
        inner->getAllContactManifolds(manifolds);
    }

  private:
    bool take_short_cut(btManifoldResult &result) {
        const Manifolds own(*inner);
        // Points are copied only once, so an edit that leaves no trace still shows while the controller is
        // paused.
        if (role == copy && twin && std::exchange(twin->inputs, {}) == inputs &&
            copy_points(Manifolds(*twin->inner), own))
            return true;
        return own.size() == 1 && collide_capsule(*own[0], result);
    }

    btCollisionAlgorithm *const inner;
    SharedAlgorithm *twin = nullptr;
    std::pair<uint64_t, uint64_t> inputs; // of the last pass
    const detail::ContactHooks hooks;
    const Role role;
};

static_assert(sizeof(SharedAlgorithm) <= sizeof(btConvexConvexAlgorithm),
              "it must fit the dispatcher's pool");

} // namespace

void share_narrowphase(btCollisionWorld &bullet, const detail::ContactHooks &hooks,
                       btBroadphasePair &ghost_pair) {
    if (!ghost_pair.m_algorithm) return;
    const SharedAlgorithm *present = SharedAlgorithm::in(ghost_pair);
    if (present && present->is_linked()) return;
    btBroadphasePair *world_pair =
        bullet.getPairCache()->findPair(ghost_pair.m_pProxy0, ghost_pair.m_pProxy1);
    if (!world_pair || !world_pair->m_algorithm) return;
    btDispatcher *dispatcher = bullet.getDispatcher();
    SharedAlgorithm *source = SharedAlgorithm::put_in(ghost_pair, dispatcher, hooks, SharedAlgorithm::source);
    SharedAlgorithm *copy = SharedAlgorithm::put_in(*world_pair, dispatcher, hooks, SharedAlgorithm::copy);
    if (!source || !copy) return;
    source->link(*copy);
    // A crowd's ghosts get theirs in order, after the world's: the worst case of Bullet's sort by island.
    const Manifolds manifolds(*source);
    for (int i = 0; i < manifolds.size(); i++) Accel::scatter_manifold(*dispatcher, *manifolds[i]);
}

} // namespace amble
