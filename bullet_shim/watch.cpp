#include "bullet_shim/body.hpp"

namespace amble {
namespace {

uint64_t pair_of(int high, int low) { return uint64_t(uint32_t(high)) << 32 | uint32_t(low); }

bool has_bounds(const btCollisionObject &object) {
    return object.getCollisionShape() && object.getBroadphaseHandle();
}

uint64_t digest_of(const btCollisionObject &object) {
    if (!has_bounds(object)) return 0;
    const btCollisionShape *shape = object.getCollisionShape();
    const btBroadphaseProxy *proxy = object.getBroadphaseHandle();
    Digest digest;
    // A shape that is edited in place shows only in the bounds that Bullet has for it.
    digest.add_bytes(proxy->m_aabbMin);
    digest.add_bytes(proxy->m_aabbMax);
    if (shape->isSoftBody()) return digest.value();
    const btVector3 &scaling = shape->getLocalScaling();
    const btScalar sizes[4] = {scaling.x(), scaling.y(), scaling.z(), shape->getMargin()};
    const int revision = shape->isCompound()
                             ? static_cast<const btCompoundShape *>(shape)->getUpdateRevision()
                             : shape->getShapeType();
    digest.add_bytes(object.getWorldTransform());
    digest.add_bytes(sizes);
    digest.add(shape);
    digest.add(pair_of(object.getUpdateRevisionInternal(), revision));
    digest.add(pair_of(object.getCollisionFlags(), ignore_list(object).size()));
    digest.add(pair_of(proxy->m_collisionFilterGroup, proxy->m_collisionFilterMask));
    digest.add(uint64_t(proxy->getUid()));
    return digest.value();
}

amb_aabb watched_bounds(const Host &host, const btCollisionObject &object) {
    if (!has_bounds(object)) return Atlas::nowhere;
    const amb_aabb bounds = bounds_of(*object.getCollisionShape(), object.getWorldTransform());
    if (Parking::is_scenery(object) || !host.parking.is_open()) return bounds;
    return box_union(Parking::free_range(*object.getBroadphaseHandle()), bounds);
}

void report_box(amble_world *world, const amb_aabb &box) {
    if (!(box.low.x > box.high.x)) amb_world_changed(world, &box);
}

} // namespace

void Watch::report(const Host &host, size_t rank, uint64_t digest) {
    const btCollisionObject *object = host.bullet.getCollisionObjectArray()[int(rank)];
    Seen &last = seen[rank];
    Body *character = host.body_of(object);
    if (character) character->watched_rank = uint32_t(rank);
    const bool same_object = last.object == object, is_character = character != nullptr;
    const amb_aabb &before = atlas.bounds(rank),
                   now = is_character ? Atlas::nowhere : watched_bounds(host, *object);
    if (same_object && boxes_meet(&now, &before)) {
        report_box(host.world, box_union(now, before));
    } else {
        report_box(host.world, before);
        report_box(host.world, now);
    }
    last = {object, digest, is_character, !is_character && same_object && digest != last.digest};
    atlas.move(rank, now);
}

inline void Watch::look_ahead(const btCollisionObjectArray &objects, size_t rank) const {
    const size_t distant = rank + 8, close = rank + 4, records_ahead = 48;
    if (distant >= seen.size()) return;
    amb_prefetch_line(&seen[rank], records_ahead * sizeof(Seen));
    if (!seen[distant].is_character) prefetch_object(*objects[int(distant)]);
    if (!seen[close].is_character) prefetch_proxy_and_shape(*objects[int(close)]);
}

bool Watch::report_changes(const Host &host) {
    const btCollisionObjectArray &objects = host.bullet.getCollisionObjectArray();
    const auto count = size_t(objects.size());
    if (seen.size() == 0) {
        amb_world_changed(host.world, nullptr);
        atlas.resize(0);
    }
    for (size_t rank = count; rank < seen.size(); rank++) report_box(host.world, atlas.bounds(rank));
    if (!seen.reserve(count) || !atlas.resize(count)) return false;
    while (seen.size() < count) seen.push({});
    seen.truncate(count);
    for (size_t rank = 0; rank < count; rank++) {
        look_ahead(objects, rank);
        const btCollisionObject *object = objects[int(rank)];
        const Seen &last = seen[rank];
        if (last.is_character && last.object == object) continue;
        uint64_t digest = digest_of(*object);
        if (last.object != object || last.digest != digest || last.just_changed) report(host, rank, digest);
    }
    return atlas.settle();
}

void Watch::forget_object(const btCollisionObject &object, size_t rank) {
    if (rank < seen.size() && seen[rank].object == &object) seen[rank].object = nullptr;
}

bool Watch::find(const btCollisionObjectArray &objects, const amb_aabb &region,
                 Array<btCollisionObject *> &found) {
    bool complete = true;
    atlas.search(region, [&](size_t rank) {
        complete = complete && rank < size_t(objects.size()) && objects[int(rank)] == seen[rank].object &&
                   found.push(objects[int(rank)]);
    });
    return complete;
}

} // namespace amble
