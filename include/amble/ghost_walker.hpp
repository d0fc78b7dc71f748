// The working part of amble::KinematicCharacterController: moves a host's ghost as an Amble character.
// Nothing here is public API.
#ifndef AMBLE_GHOST_WALKER_HPP
#define AMBLE_GHOST_WALKER_HPP

#include "amble/bullet.hpp"
#include "amble/capsule_fit.hpp"

#include <BulletCollision/BroadphaseCollision/btCollisionAlgorithm.h>
#include <BulletCollision/CollisionDispatch/btGhostObject.h>
#include <BulletCollision/NarrowPhaseCollision/btPersistentManifold.h>

namespace amble {
namespace detail {

inline amble_result no_error() { return {AMBLE_OK, ""}; }

// What one step asks for.
struct Stride {
    CapsuleFit fit;
    btVector3 up;
    btVector3 walk;   // a displacement
    btVector3 launch; // a velocity, whose part along up replaces the character's
    bool launches;
    double gravity, seconds;
    amble_settings settings; // but for the capsule
};

// Each walker has an Amble world to itself, in which other characters' ghosts are obstacles like any other.
// So walkers share nothing, and the ghost and Bullet's world are touched only during the calls given them.
class GhostWalker {
  public:
    GhostWalker() = default;
    ~GhostWalker() { leave(); }
    // A copy joins a world by itself, at its first step.
    GhostWalker(const GhostWalker &) {}
    GhostWalker &operator=(const GhostWalker &other) {
        if (this != &other) leave();
        return *this;
    }

    // False too once the ghost has been taken out of the world and put back.
    bool has_joined(const btCollisionWorld &bullet, const btCollisionObject &ghost) const {
        return world && host == &bullet && body == &ghost && proxy == ghost.getBroadphaseHandle() &&
               proxy_id == proxy->getUid();
    }

    amble_result join(btCollisionWorld &bullet, btCollisionObject &ghost, const Stride &stride, double units,
                      amble_filter *filter, void *filter_user) {
        leave();
        metre = units;
        amble_world_def world_def = amble_default_world_def();
        world_def.units_per_metre = metre;
        world_def.event_capacity = 0;
        world_def.allocator = {[](void *, size_t size) { return btAlignedAlloc(size, 16); },
                               [](void *, void *memory, size_t) { btAlignedFree(memory); }, nullptr};
        applied = settings_for(stride);
        amble_character_def def = amble_default_character_def();
        def.settings = &applied;
        def.up = from_bullet(up = stride.up);
        def.up_follows_gravity = false;
        def.body = &ghost;
        def.keep_body_shape = true;
        def.group = ghost.getBroadphaseHandle()->m_collisionFilterGroup;
        def.mask = ghost.getBroadphaseHandle()->m_collisionFilterMask;
        result = no_error();
        if (!holds(adopt_as_guest(&bullet, &world, &world_def)) ||
            !holds(amble_world_set_filter(world, filter, filter_user)) ||
            !holds(amble_character_create(world, &def, &id))) {
            leave();
            return result;
        }
        host = &bullet;
        body = &ghost;
        proxy = ghost.getBroadphaseHandle();
        proxy_id = proxy->getUid();
        shown = centre = ghost.getWorldTransform().getOrigin();
        placed = false;
        stopping = true;
        return result;
    }

    void leave() {
        amble_world_destroy(world);
        world = nullptr;
        id = 0;
    }

    // Forgets all velocity at the next step.
    void stop() { stopping = true; }

    // Amble keeps its body at the capsule's centre, so the ghost is there meanwhile.
    amble_result step(btCollisionWorld &bullet, btCollisionObject &ghost, const Stride &stride) {
        btVector3 &origin = ghost.getWorldTransform().getOrigin();
        const btVector3 start = origin;
        origin = centre;
        result = no_error();
        const bool moved = reshape(stride) && place(start, stride) && steer(stride) &&
                           holds(amble_world_step(world, stride.seconds));
        centre = origin;
        origin = start;
        if (moved) {
            AMBLE_SIZED(amble_state, now);
            amble_character_get_state(world, id, &now);
            grounded = is_on_ground(now);
            ground = grounded ? now.ground.object : 0;
            rise = grounded && !flying ? 0 : to_bullet(now.velocity).dot(up);
            const double unfilled = applied.height - now.height; // while there is no room to grow
            origin = shown = centre + up * btScalar(unfilled / 2 - stride.fit.middle);
        }
        if (origin != centre) bullet.updateSingleAabb(&ghost);
        return result;
    }

    // Hosts read contacts from the ghost's own pairs, which only its controller updates.
    void update_pairs(btCollisionWorld &bullet, btPairCachingGhostObject &ghost, const btVector3 &walk) {
        btHashedOverlappingPairCache &pairs = *ghost.getOverlappingPairCache();
        btDispatcher *dispatcher = bullet.getDispatcher();
        if (shape && shape != ghost.getCollisionShape())
            pairs.cleanProxyFromPairs(ghost.getBroadphaseHandle(), dispatcher);
        shape = ghost.getCollisionShape();
        dispatcher->dispatchAllCollisionPairs(&pairs, bullet.getDispatchInfo(), dispatcher);
        for (int i = 0; i < pairs.getNumOverlappingPairs(); i++)
            yield_in_solver(bullet, ghost, pairs.getOverlappingPairArray()[i], walk);
    }

    amble_world *world = nullptr;
    amble_character_id id = 0;
    double metre = 1;
    // After the last step.
    bool grounded = false;
    btScalar rise = 0; // the speed along up, in the air

  private:
    bool holds(amble_result latest) { return (result = latest).code == AMBLE_OK; }

    bool is_on_ground(const amble_state &now) const {
        const double touch_metres = 0.005;
        if (!flying) return now.ground.state == AMBLE_WALKABLE;
        return now.ground.found && now.ground.distance <= touch_metres * metre &&
               to_bullet(now.ground.normal).dot(up) >= btCos(btRadians(btScalar(applied.slope_limit)));
    }

    // To Bullet's solver a ghost is immovable, which is right for a crate that hits it. But it must not hold
    // down what it stands on, nor add to the bounded force with which Amble pushes.
    void yield_in_solver(btCollisionWorld &bullet, const btCollisionObject &ghost,
                         const btBroadphasePair &own, const btVector3 &walk) {
        const btBroadphaseProxy *theirs =
            own.m_pProxy0->m_clientObject == &ghost ? own.m_pProxy1 : own.m_pProxy0;
        const auto *other = static_cast<const btCollisionObject *>(theirs->m_clientObject);
        if (!own.m_algorithm || other->isStaticOrKinematicObject() || btGhostObject::upcast(other)) return;
        manifolds.resize(0);
        own.m_algorithm->getAllContactManifolds(manifolds);
        const btBroadphasePair *shared = bullet.getPairCache()->findPair(own.m_pProxy0, own.m_pProxy1);
        if (shared && shared->m_algorithm) shared->m_algorithm->getAllContactManifolds(manifolds);
        for (int i = 0; i < manifolds.size(); i++) {
            btPersistentManifold &manifold = *manifolds[i];
            const btVector3 away = manifold.getBody0() == &ghost ? walk : -walk;
            btScalar solved_within =
                btMin(ghost.getContactProcessingThreshold(), other->getContactProcessingThreshold());
            if (manifold.getNumContacts() > 0 && manifold.getContactPoint(0).m_normalWorldOnB.dot(away) < 0)
                solved_within = btScalar(-thinning());
            manifold.setContactProcessingThreshold(object_id(other) == ground ? -BT_LARGE_FLOAT
                                                                              : solved_within);
        }
    }

    double thinning() const { return thinning_metres * metre; }

    amble_settings settings_for(const Stride &stride) const {
        amble_settings settings = stride.settings;
        settings.radius = stride.fit.radius - thinning();
        settings.height = stride.fit.height - 2 * thinning();
        settings.keep_static_contacts = true;
        return settings;
    }

    static bool same(const amble_settings &a, const amble_settings &b) {
        const size_t used = offsetof(amble_settings, keep_static_contacts) + sizeof(bool);
        static_assert(sizeof(amble_settings) - used < sizeof(double), "a new setting must be compared too");
        return memcmp(&a, &b, used) == 0; // NOLINT(bugprone-suspicious-memory-comparison): no padding in that
    }

    bool reshape(const Stride &stride) {
        const amble_settings settings = settings_for(stride);
        if (same(settings, applied)) return true;
        if (!holds(amble_character_set_settings(world, id, &settings))) return false;
        applied = settings;
        return true;
    }

    bool place(const btVector3 &origin, const Stride &stride) {
        // A host that passes the pose through its scene graph writes it back rounded: that is no teleport.
        const btScalar rounding = 4 * FLT_EPSILON * (origin.length() + btScalar(metre));
        // Past this cosine, turning about the feet could swing the capsule through the floor.
        const btScalar gentle_turn = btScalar(0.9);
        const bool stays = placed && origin.distance(shown) <= rounding && up.dot(stride.up) >= gentle_turn;
        if (up != stride.up) {
            const amble_vec3 new_up = from_bullet(stride.up);
            if (!holds(amble_character_set_up(world, id, &new_up))) return false;
            up = stride.up;
        }
        if (stays) return true;
        const double drop = applied.height / 2 - stride.fit.middle;
        const amble_vec3 feet = {origin.x() - up.x() * drop, origin.y() - up.y() * drop,
                                 origin.z() - up.z() * drop};
        return placed = holds(amble_character_teleport(world, id, feet));
    }

    // Without gravity, Bullet's controller goes wherever it is walked, up and down included.
    bool steer(const Stride &stride) {
        const bool flies = stride.gravity == 0, restarts = stopping || flies != flying;
        if (restarts && !holds(amble_character_reset(world, id))) return false;
        stopping = false;
        flying = flies;
        const amble_vec3 gravity = from_bullet(up * btScalar(-stride.gravity));
        const btVector3 drift = flies ? stride.launch * btScalar(stride.seconds) : btVector3(0, 0, 0);
        if (!holds(amble_character_set_locomotion(world, id, flies ? AMBLE_FLYING : AMBLE_WALKING)) ||
            !holds(amble_character_set_gravity(world, id, &gravity)) ||
            !holds(amble_character_displace(world, id, from_bullet(stride.walk + drift), stride.seconds)))
            return false;
        if (flies || !(stride.launches || restarts)) return true;
        const btVector3 change = stride.launch - up * (restarts ? 0 : rise);
        return holds(amble_character_launch(world, id, from_bullet(change)));
    }

    // Compared, and followed only when the host has just shown them again.
    const btCollisionWorld *host = nullptr;
    const btCollisionObject *body = nullptr;
    const btBroadphaseProxy *proxy = nullptr;
    int proxy_id = 0;
    const btCollisionShape *shape = nullptr;
    amble_object ground = 0;

    btVector3 centre{0, 0, 0}; // where Amble left the ghost
    btVector3 shown{0, 0, 0};  // where the host last saw it
    btVector3 up{0, 0, 1};
    amble_settings applied = {};
    btManifoldArray manifolds;
    amble_result result = no_error();
    bool placed = false, flying = false, stopping = false;
};

} // namespace detail
} // namespace amble

#endif
