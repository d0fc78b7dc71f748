#include "bullet_shim/body.hpp"

namespace amble {
namespace {

constexpr size_t objects_ahead = 4;

bool has_bounds(const btCollisionObject &object) {
    return object.getCollisionShape() && object.getBroadphaseHandle();
}

amb_aabb tracked_bounds(const Host &host, const btCollisionObject &object) {
    if (!has_bounds(object)) return AMB_EMPTY_BOX;
    return host.accel.fat_bounds(object, bounds_of(*object.getCollisionShape(), object.getWorldTransform()));
}

void report_box(amble_world *world, const amb_aabb &box) {
    if (!(box.low.x > box.high.x)) amb_world_changed(world, &box);
}

} // namespace

uint64_t hash_of(const btCollisionObject &object) {
    if (!has_bounds(object)) return 0;
    const btCollisionShape *shape = object.getCollisionShape();
    const btBroadphaseProxy *proxy = object.getBroadphaseHandle();
    Hash hash;
    // A shape that is edited in place shows only in the bounds that Bullet has for it.
    hash.add_bytes(proxy->m_aabbMin);
    hash.add_bytes(proxy->m_aabbMax);
    if (shape->isSoftBody()) return hash.value();
    const btVector3 &scaling = shape->getLocalScaling();
    const btScalar sizes[4] = {scaling.x(), scaling.y(), scaling.z(), shape->getMargin()};
    const int revision = shape->isCompound()
                             ? static_cast<const btCompoundShape *>(shape)->getUpdateRevision()
                             : shape->getShapeType();
    Hash pose; // apart, so that the two chains of multiplications overlap
    pose.add_bytes(object.getWorldTransform());
    hash.add_bytes(sizes);
    hash.add(shape);
    hash.add(object.getUpdateRevisionInternal(), revision);
    hash.add(object.getCollisionFlags(), ignore_list(object).size());
    for (int i = 0; i < ignore_list(object).size(); i++) hash.add(ignore_list(object)[i]);
    hash.add(proxy->m_collisionFilterGroup, proxy->m_collisionFilterMask);
    hash.add(uint64_t(proxy->getUid()));
    hash.add(pose.value());
    return hash.value();
}

// An object is fetched well ahead of its turn, and what it points to once it has arrived.
void ChangeTracker::prefetch(const btCollisionObjectArray &objects, size_t rank) const {
    const size_t near = rank + objects_ahead, far = near + objects_ahead;
    if (far >= seen.size()) return;
    if (!seen[far].is_character) amb_prefetch(objects[int(far)], sizeof(btCollisionObject));
    if (seen[near].is_character) return;
    amb_prefetch(objects[int(near)]->getBroadphaseHandle(), sizeof(btBroadphaseProxy));
    amb_prefetch(objects[int(near)]->getCollisionShape(), sizeof(btConvexInternalShape));
}

void ChangeTracker::report(const Host &host, size_t rank, uint64_t hash) {
    const btCollisionObject *object = host.bullet.getCollisionObjectArray()[int(rank)];
    Seen &last = seen[rank];
    Body *character = host.body_of(object);
    if (character) character->tracked_rank = uint32_t(rank);
    const bool same_object = last.object == object;
    const amb_aabb &before = bvh.entries.items[rank].bounds,
                   now = character ? AMB_EMPTY_BOX : tracked_bounds(host, *object);
    if (same_object && boxes_meet(&now, &before)) {
        report_box(host.world, box_union(now, before));
    } else {
        report_box(host.world, before);
        report_box(host.world, now);
    }
    last = {object, hash, character != nullptr, !character && same_object && hash != last.hash};
    amb_bvh_move(&bvh, rank, &now);
}

bool ChangeTracker::report_changes(const Host &host) {
    const btCollisionObjectArray &objects = host.bullet.getCollisionObjectArray();
    const auto count = size_t(objects.size());
    if (!std::exchange(in_use, true)) {
        amb_world_changed(host.world, nullptr);
        amb_bvh_resize(&bvh, memory, 0);
    }
    for (size_t rank = count; rank < seen.size(); rank++)
        report_box(host.world, bvh.entries.items[rank].bounds);
    if (!seen.reserve(count) || !amb_bvh_resize(&bvh, memory, count)) return false;
    while (seen.size() < count) seen.push({});
    seen.truncate(count);
    for (size_t rank = 0; rank < count; rank++) {
        const btCollisionObject *object = objects[int(rank)];
        const Seen &last = seen[rank];
        prefetch(objects, rank);
        if (last.is_character && last.object == object) continue;
        uint64_t hash = hash_of(*object);
        if (last.object != object || last.hash != hash || last.just_changed) report(host, rank, hash);
    }
    return true;
}

void ChangeTracker::forget_object(const btCollisionObject &object, size_t rank) {
    if (rank < seen.size() && seen[rank].object == &object) seen[rank].object = nullptr;
}

bool ChangeTracker::find(const btCollisionObjectArray &objects, const amb_aabb &region,
                         Array<btCollisionObject *> &found) {
    bool complete = true;
    visit_bvh(bvh, region, [&](size_t rank) {
        complete = complete && rank < size_t(objects.size()) && objects[int(rank)] == seen[rank].object &&
                   found.push(objects[int(rank)]);
    });
    return complete;
}

} // namespace amble
