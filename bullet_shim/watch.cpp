#include "bullet_shim/host.hpp"
#include "controller/prefetch.h"

namespace amble {
namespace {

constexpr amb_box nowhere = {{1, 1, 1}, {-1, -1, -1}};

uint64_t digest_of(const btCollisionObject &object) {
    const btTransform &transform = object.getWorldTransform();
    const btCollisionShape *shape = object.getCollisionShape();
    // Several short chains run side by side, where one long one would not.
    Digest pose, identity, form;
    pose.add(transform.getOrigin());
    pose.add(transform.getBasis()[0]);
    pose.add(transform.getBasis()[1]);
    identity.add(uint64_t(uint32_t(object.getCollisionFlags())) << 32 |
                 uint32_t(object.getNumObjectsWithoutCollision()));
    if (const btBroadphaseProxy *proxy = object.getBroadphaseHandle()) {
        identity.add(uint64_t(uint32_t(proxy->m_collisionFilterGroup)) << 32 |
                     uint32_t(proxy->m_collisionFilterMask));
        identity.add(uint64_t(uint32_t(proxy->getUid())));
    }
    form.add(shape);
    if (shape && shape->getShapeType() != SOFTBODY_SHAPE_PROXYTYPE) {
        form.add(shape->getLocalScaling());
        int revision =
            shape->isCompound() ? static_cast<const btCompoundShape *>(shape)->getUpdateRevision() : 0;
        form.add(btVector3(shape->getMargin(), btScalar(revision), btScalar(shape->getShapeType())));
    }
    return pose.value() + identity.value() + form.value();
}

void report_box(amble_world *world, const amb_box &box) {
    if (!(box.low.x > box.high.x)) amb_world_changed(world, &box);
}

} // namespace

void Watch::report(const Host &host, size_t rank, uint64_t digest) {
    const btCollisionObject *object = host.bullet.getCollisionObjectArray()[int(rank)];
    Seen &last = seen[rank];
    bool same_object = last.object == object, is_character = host.body_of(object);
    amb_box now = is_character || !object->getCollisionShape()
                      ? nowhere
                      : bounds_of(*object->getCollisionShape(), object->getWorldTransform());
    if (same_object && boxes_meet(&now, &bounds[rank])) {
        report_box(host.world, box_union(now, bounds[rank]));
    } else {
        report_box(host.world, bounds[rank]);
        report_box(host.world, now);
    }
    last = {object, digest, is_character, !is_character && same_object && digest != last.digest};
    bounds[rank] = now;
}

void Watch::look_ahead(const btCollisionObjectArray &objects, size_t rank) const {
    const size_t distant = rank + 16, close = rank + 8;
    if (distant < seen.size() && !seen[distant].is_character)
        amb_prefetch(objects[int(distant)], sizeof(btCollisionObject));
    if (close >= seen.size() || seen[close].is_character) return;
    amb_prefetch(objects[int(close)]->getBroadphaseHandle(), 1);
    amb_prefetch(objects[int(close)]->getCollisionShape(), sizeof(btBoxShape));
}

bool Watch::report_changes(const Host &host) {
    const btCollisionObjectArray &objects = host.bullet.getCollisionObjectArray();
    const auto count = size_t(objects.size());
    if (!seen.reserve(count) || !bounds.reserve(count)) return false;
    if (seen.size() == 0) amb_world_changed(host.world, nullptr);
    bounds.truncate(seen.size());
    for (size_t rank = count; rank < seen.size(); rank++) report_box(host.world, bounds[rank]);
    while (seen.size() < count) {
        seen.push({});
        bounds.push(nowhere);
    }
    seen.truncate(count);
    for (size_t rank = 0; rank < count; rank++) {
        look_ahead(objects, rank);
        const btCollisionObject *object = objects[int(rank)];
        const Seen &last = seen[rank];
        if (last.is_character && last.object == object) continue;
        uint64_t digest = digest_of(*object);
        if (last.object != object || last.digest != digest || last.just_changed) report(host, rank, digest);
    }
    return true;
}

void Watch::forget_object(const btCollisionObject &object) {
    for (Seen &last : seen)
        if (last.object == &object) last.object = nullptr;
}

} // namespace amble
