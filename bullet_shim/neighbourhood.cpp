#include "bullet_shim/neighbourhood.hpp"
#include "bullet_shim/leaves.hpp"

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

} // namespace

void Neighbourhood::remember(const Host &host, const amb_aabb &region) {
    local_bounds({AMB_ZERO, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}}, region, 0, low, high);
    can_last =
        !has_overlap_filter(*host.bullet.getPairCache()) &&
        std::all_of(host.candidates.begin(), host.candidates.end(), [&](const btCollisionObject *object) {
            return host.body_of(object) || shows_every_change(*object);
        });
    if (!can_last) return;
    sum_of_hashes = 0;
    meshes.clear();
    for (const btCollisionObject *object : host.candidates) {
        if (host.body_of(object)) continue;
        sum_of_hashes += hash_of(*object) + object_id(object);
        if (MeshChecksum::can_cover(*object->getCollisionShape()) && !meshes.cover(*object, region))
            can_last = false;
    }
}

bool Neighbourhood::has_changed(const Host &host) const {
    if (!can_last || has_overlap_filter(*host.bullet.getPairCache())) return true;
    uint64_t sum = 0;
    visit_broadphase(host.bullet, low, high, [&](const btCollisionObject &object) {
        if (!host.body_of(&object)) sum += hash_of(object) + object_id(&object);
    });
    return sum != sum_of_hashes || meshes.has_changed();
}

bool Neighbourhood::reaches(const btCollisionObject &object) const {
    const btBroadphaseProxy *proxy = object.getBroadphaseHandle();
    return proxy && TestAabbAgainstAabb2(low, high, proxy->m_aabbMin, proxy->m_aabbMax);
}

} // namespace amble
