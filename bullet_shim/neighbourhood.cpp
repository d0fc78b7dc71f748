#include "bullet_shim/neighbourhood.hpp"
#include "bullet_shim/leaves.hpp"

#include <BulletDynamics/Dynamics/btRigidBody.h>

namespace amble {
namespace {

// A drop-in's host knows nothing of amble_world_invalidate. So what can be edited without a trace, such as a
// heightfield or a compound, is copied on every tick.
bool shows_every_change(const btCollisionObject &object) {
    if (!object.isStaticObject() || object.isKinematicObject() || ignore_list(object).size() > 0)
        return false;
    switch (object.getCollisionShape()->getShapeType()) {
    case BOX_SHAPE_PROXYTYPE:
    case SPHERE_SHAPE_PROXYTYPE:
    case CAPSULE_SHAPE_PROXYTYPE:
    case CYLINDER_SHAPE_PROXYTYPE:
    case CONE_SHAPE_PROXYTYPE:
    case STATIC_PLANE_PROXYTYPE: return true;
    default: return MeshChecksum::can_cover(*object.getCollisionShape());
    }
}

bool suits_guest(const Host &host) {
    return !has_overlap_filter(*host.bullet.getPairCache()) &&
           std::all_of(host.candidates.begin(), host.candidates.end(), [&](const btCollisionObject *object) {
               return host.body_of(object) || shows_every_change(*object);
           });
}

// With velocities, as nothing else would show that a body has stopped.
uint64_t hash_with_motion(const btCollisionObject &object) {
    Hash hash;
    hash.add(&object);
    hash.add(object.getWorldArrayIndex(), object.isActive());
    hash.add(hash_of(object));
    const btRigidBody *body = btRigidBody::upcast(&object);
    if (body && !Accel::is_scenery(object)) {
        hash.add(body->getLinearVelocity());
        hash.add(body->getAngularVelocity());
        hash.add(body->getLinearFactor() * body->getInvMass());
    }
    return hash.value();
}

} // namespace

void Neighbourhood::remember(const Host &host, const amb_aabb &region) {
    local_bounds({AMB_ZERO, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}}, region, 0, low, high);
    is_copied = true;
    can_last = !host.is_guest() || suits_guest(host);
    if (!can_last) return;
    const uint64_t last = std::exchange(sum_of_hashes, 0);
    meshes.clear();
    for (const btCollisionObject *object : host.candidates) {
        if (host.body_of(object)) continue;
        sum_of_hashes += hash_with_motion(*object);
        if (host.is_guest() && MeshChecksum::can_cover(*object->getCollisionShape()) &&
            !meshes.cover(*object, region))
            can_last = false;
    }
    changing = changing && sum_of_hashes != last;
}

bool Neighbourhood::has_changed(Host &host) const {
    if (changing || !can_last || (host.is_guest() && has_overlap_filter(*host.bullet.getPairCache())))
        return true;
    uint64_t sum = 0;
    host.search.visit(low, high, [&](const btCollisionObject &object) {
        if (!host.body_of(&object)) sum += hash_with_motion(object);
    });
    return sum != sum_of_hashes || meshes.has_changed();
}

void Neighbourhood::report_changes(Host &host) {
    if (!is_copied || !has_changed(host)) return;
    changing = can_last;
    is_copied = false;
    const amb_aabb region = {from_bullet(low), from_bullet(high)};
    amb_world_changed(host.world, &region);
}

bool Neighbourhood::reaches(const btCollisionObject &object) const {
    const btBroadphaseProxy *proxy = object.getBroadphaseHandle();
    return proxy && TestAabbAgainstAabb2(low, high, proxy->m_aabbMin, proxy->m_aabbMax);
}

} // namespace amble
