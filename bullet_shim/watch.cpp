#include "bullet_shim/host.hpp"
#include "controller/prefetch.h"

namespace amble {
namespace {

constexpr amb_box nowhere = {{1, 1, 1}, {-1, -1, -1}};

// Sums a few words, each times a different odd number. It is cheap, and any one change shows.
template <size_t count> uint64_t weighted_sum(const uint64_t (&words)[count], uint64_t weight) {
    uint64_t sum = 0;
    for (uint64_t word : words) {
        weight *= 0x9E3779B97F4A7C15U;
        sum += (word ^ word >> 29) * weight;
    }
    return sum;
}

uint64_t pair_of(int high, int low) { return uint64_t(uint32_t(high)) << 32 | uint32_t(low); }

uint64_t digest_of(const btCollisionObject &object) {
    const btCollisionShape *shape = object.getCollisionShape();
    const btBroadphaseProxy *proxy = object.getBroadphaseHandle();
    if (!shape || !proxy || shape->isSoftBody()) return 0;
    uint64_t pose[sizeof(btTransform) / sizeof(uint64_t)], form[4 * sizeof(btScalar) / sizeof(uint64_t)];
    memcpy(pose, static_cast<const void *>(&object.getWorldTransform()), sizeof pose);
    const btVector3 &scaling = shape->getLocalScaling();
    const btScalar sizes[4] = {scaling.x(), scaling.y(), scaling.z(), shape->getMargin()};
    memcpy(form, sizes, sizeof form);
    int revision = shape->isCompound() ? static_cast<const btCompoundShape *>(shape)->getUpdateRevision()
                                       : shape->getShapeType();
    const uint64_t identity[] = {
        reinterpret_cast<uintptr_t>(shape), uint64_t(object.getUpdateRevisionInternal()),
        pair_of(proxy->getUid(), revision), pair_of(object.getCollisionFlags(), ignore_list(object).size()),
        pair_of(proxy->m_collisionFilterGroup, proxy->m_collisionFilterMask)};
    return weighted_sum(pose, 1) + weighted_sum(form, 0xC2B2AE3D27D4EB4FU) +
           weighted_sum(identity, 0x165667B19E3779F9U);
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
