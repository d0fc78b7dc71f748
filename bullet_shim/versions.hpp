// Which builds of Bullet will do, and what 2.88 and 2.89 keep out of reach.
#ifndef AMBLE_SHIM_VERSIONS_HPP
#define AMBLE_SHIM_VERSIONS_HPP

#include "controller/result.h"

#include <btBulletCollisionCommon.h>

static_assert(BT_BULLET_VERSION >= 288, "Amble needs Bullet 2.88 or later");

namespace amble {

// The arguments describe the host's Bullet headers.
inline amble_result check_host_bullet(size_t scalar_size, int bullet_version) {
    if (scalar_size != sizeof(btScalar))
        return amb_fail(
            AMBLE_MISMATCH,
            sizeof(btScalar) == sizeof(float)
                ? "precision: the host uses double-precision Bullet, but Amble was built for single"
                : "precision: the host uses single-precision Bullet, but Amble was built for double");
    if (bullet_version != BT_BULLET_VERSION)
        return amb_fail(AMBLE_MISMATCH,
                        "version: the host and Amble were built with different versions of Bullet");
    return amb_ok();
}

inline const btAlignedObjectArray<const btCollisionObject *> &ignore_list(const btCollisionObject &object) {
    struct Access : btCollisionObject {
        static auto list() { return &Access::m_objectsWithoutCollisionCheck; }
    };
    return object.*Access::list();
}

inline bool has_overlap_filter(btOverlappingPairCache &pairs) {
#if BT_BULLET_VERSION >= 307
    return pairs.getOverlapFilterCallback();
#else
    return !pairs.hasDeferredRemoval() &&
           static_cast<btHashedOverlappingPairCache &>(pairs).getOverlapFilterCallback();
#endif
}

// By the world's overlap filter callback or, if it has none, by groups and masks.
inline bool would_pair(btOverlappingPairCache *pairs, btBroadphaseProxy *a, btBroadphaseProxy *b) {
#if BT_BULLET_VERSION >= 307
    return pairs->needsBroadphaseCollision(a, b);
#else
    // Of Bullet's pair caches, only the hashed one removes pairs at once.
    if (pairs->hasDeferredRemoval())
        return (a->m_collisionFilterGroup & b->m_collisionFilterMask) &&
               (b->m_collisionFilterGroup & a->m_collisionFilterMask);
    return static_cast<btHashedOverlappingPairCache *>(pairs)->needsBroadphaseCollision(a, b);
#endif
}

} // namespace amble

#endif
