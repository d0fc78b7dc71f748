#include "bullet_shim/compat/ghost_pairs.hpp"
#include "bullet_shim/compat/shared_narrowphase.hpp"
#include "bullet_shim/host.hpp"

namespace amble {
namespace {

// Where the ghost yields, the solver still stops a body that has sunk this far into it.
constexpr double deepest_yield_metres = 0.02;

bool is_among_scenery(const btGhostObject &ghost) {
    for (int i = 0; i < ghost.getNumOverlappingObjects(); i++) {
        const btCollisionObject &other = *ghost.getOverlappingObject(i);
        if (!other.isStaticObject() || other.isKinematicObject() || !other.hasContactResponse() ||
            is_ghost(other))
            return false;
    }
    return true;
}

btVector3 normal_out_of(const btCollisionObject &object, const btPersistentManifold &manifold) {
    const btVector3 &normal = manifold.getContactPoint(0).m_normalWorldOnB;
    return manifold.getBody0() == &object ? -normal : normal;
}

} // namespace

void GhostPairs::update(const Step &step) {
    btHashedOverlappingPairCache &pairs = *step.ghost.getOverlappingPairCache();
    btDispatcher *dispatcher = step.bullet.getDispatcher();
    // A manifold would keep its points on the old surface.
    if (shape && (shape != step.ghost.getCollisionShape() || fit.height != step.fit.height ||
                  fit.radius != step.fit.radius))
        pairs.cleanProxyFromPairs(step.ghost.getBroadphaseHandle(), dispatcher);
    shape = step.ghost.getCollisionShape();
    fit = step.fit;
    set_asleep(step, !step.keeps_static_contacts && is_among_scenery(step.ghost));
    if (asleep) return;
    dispatcher->dispatchAllCollisionPairs(&pairs, step.bullet.getDispatchInfo(), dispatcher);
    for (int i = 0; i < pairs.getNumOverlappingPairs(); i++) {
        btBroadphasePair &own = pairs.getOverlappingPairArray()[i];
        const btBroadphaseProxy *theirs =
            own.m_pProxy0->m_clientObject == &step.ghost ? own.m_pProxy1 : own.m_pProxy0;
        const auto &other = *static_cast<const btCollisionObject *>(theirs->m_clientObject);
        if (!own.m_algorithm || is_ghost(other)) continue;
        if (other.isStaticOrKinematicObject())
            share_narrowphase(step.bullet, step.hooks, own);
        else
            yield_in_solver(step, own, other);
    }
}

// Bullet skips a pair of which both sleep, as static bodies do. Unlike an ignore list, this leaves no pointer
// behind on the host's ghost.
void GhostPairs::set_asleep(const Step &step, bool wanted) {
    if (wanted || asleep) step.ghost.forceActivationState(wanted ? ISLAND_SLEEPING : DISABLE_DEACTIVATION);
    if (std::exchange(asleep, wanted) || !wanted) return;
    // Skipped pairs would keep their last points, which hosts would read as contacts.
    btHashedOverlappingPairCache &pairs = *step.ghost.getOverlappingPairCache();
    btOverlappingPairCache &world_pairs = *step.bullet.getPairCache();
    for (int i = 0; i < pairs.getNumOverlappingPairs(); i++) {
        btBroadphasePair &own = pairs.getOverlappingPairArray()[i];
        pairs.cleanOverlappingPair(own, step.bullet.getDispatcher());
        if (btBroadphasePair *shared = world_pairs.findPair(own.m_pProxy0, own.m_pProxy1))
            world_pairs.cleanOverlappingPair(*shared, step.bullet.getDispatcher());
    }
}

// To Bullet's solver a ghost is immovable, which is right for a crate that hits it. But it must not hold down
// what it stands on, nor add to the bounded force with which Amble pushes. Nor may it press a crate into a
// wall: an exact solver would launch that.
void GhostPairs::yield_in_solver(const Step &step, const btBroadphasePair &own,
                                 const btCollisionObject &other) {
    find_manifolds(step.bullet, own.m_pProxy0, own.m_pProxy1, manifolds);
    own.m_algorithm->getAllContactManifolds(manifolds);
    bool yields = false;
    for (int i = 0; i < manifolds.size() && !yields; i++) {
        if (manifolds[i]->getNumContacts() == 0) continue;
        const btVector3 toward = normal_out_of(step.ghost, *manifolds[i]);
        yields = toward.dot(step.displacement) > 0 || is_backed(step, other, toward);
    }
    btScalar threshold =
        btMin(step.ghost.getContactProcessingThreshold(), other.getContactProcessingThreshold());
    if (yields) threshold = btScalar(-deepest_yield_metres * step.metre);
    if (object_id(&other) == step.ground) threshold = -BT_LARGE_FLOAT;
    for (int i = 0; i < manifolds.size(); i++) manifolds[i]->setContactProcessingThreshold(threshold);
}

// Whether something fixed keeps a body from going along `direction`.
bool GhostPairs::is_backed(const Step &step, const btCollisionObject &body, const btVector3 &direction) {
    auto *own = const_cast<btBroadphaseProxy *>(body.getBroadphaseHandle());
    bool backed = false;
    visit_broadphase(step.bullet, own->m_aabbMin, own->m_aabbMax, [&](btCollisionObject &other) {
        if (!other.isStaticOrKinematicObject() || is_sensor(other) || &other == &step.ghost) return;
        find_manifolds(step.bullet, own, other.getBroadphaseHandle(), backing_manifolds);
        for (int i = 0; i < backing_manifolds.size(); i++)
            backed =
                backed || (backing_manifolds[i]->getNumContacts() > 0 &&
                           normal_out_of(body, *backing_manifolds[i]).dot(direction) > AMB_OPPOSING_COSINE);
    });
    return backed;
}

} // namespace amble
