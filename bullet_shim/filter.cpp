// What a character's body meets, by the host's filters, and which of Bullet's contacts are suppressed.
#include "bullet_shim/body.hpp"

namespace amble {
namespace {

// What addRigidBody gives a static or kinematic body.
bool is_scenery_filter(int group, int mask) {
    return group == btBroadphaseProxy::StaticFilter && mask == ~btBroadphaseProxy::StaticFilter;
}

} // namespace

Body::Suppressed *Body::find_suppressed(const btCollisionObject *other) const {
    Suppressed *entry = std::find_if(suppressed.begin(), suppressed.end(),
                                     [other](const Suppressed &each) { return each.object == other; });
    return entry == suppressed.end() ? nullptr : entry;
}

// Suppressed objects share the ignore list with the host's own entries, which may name one of them again.
bool Body::ignores(const btCollisionObject &other) const {
    int entries = 0;
    for (int i = 0; i < ignore_list(object).size(); i++) entries += ignore_list(object)[i] == &other;
    if (entries == 0) return borrowed && !object.checkCollideWith(&other);
    return entries > 1 || !find_suppressed(&other);
}

bool Body::meets(const btCollisionObject &other) const {
    btBroadphaseProxy absent, *own = object.getBroadphaseHandle();
    if (!own) own = &(absent = {written_origin, written_origin, &object, cold.group, cold.mask});
    auto *theirs = const_cast<btBroadphaseProxy *>(other.getBroadphaseHandle());
    if (!theirs || !would_pair(host.bullet.getPairCache(), own, theirs) || ignores(other)) return false;
    // Another world's character suppresses contacts with this one for reasons of its own.
    return is_character(other) || other.checkCollideWith(&object);
}

bool Body::meets_character(Body &other) {
    if (!meets(other.object) || other.ignores(object)) return false;
    if (!filters_itself() && !other.filters_itself() && !keeps_contacts && !other.keeps_contacts &&
        suppress(&other.object, true))
        find_suppressed(&other.object)->kept_until = host.ticks + 2;
    return true;
}

bool Body::ignore(amble_object id, bool wanted) {
    const btCollisionObject *other = object_of(id); // it need not be in the world, nor alive
    uint32_t rank = 0;
    if (host.is_guest() || other == &object) return true;
    if (wanted && !find_suppressed(other)) {
        if (!suppressed.push({other, 0, true, false})) return false;
        object.setIgnoreCollisionCheck(other, true);
        if (host.locate(id, rank)) drop_contacts(*other);
    }
    if (Suppressed *entry = find_suppressed(other)) entry->ignored = wanted;
    return true;
}

void Body::set_groups(int group, int mask) {
    cold.group = group;
    cold.mask = mask;
    cold.regrouped = true;
    btBroadphaseProxy *proxy = object.getBroadphaseHandle();
    if (!proxy) return;
    proxy->m_collisionFilterGroup = group;
    proxy->m_collisionFilterMask = mask;
    host.bullet.refreshBroadphaseProxy(&object);
    accel.parked = false;
}

bool Body::suppress(const btCollisionObject *other, bool wanted) {
    if (host.is_guest()) return true; // it could never take the entry off the host's object again
    Suppressed *found = find_suppressed(other);
    if (found && wanted) return found->current = true;
    if (!wanted && (!found || found->ignored)) return true;
    if (wanted && !suppressed.push({other, 0, true, false})) return false;
    if (found) suppressed.erase(found);
    object.setIgnoreCollisionCheck(other, wanted);
    if (wanted) drop_contacts(*other);
    return true;
}

void Body::suppress_nothing() {
    for (const Suppressed &entry : suppressed) object.setIgnoreCollisionCheck(entry.object, false);
    suppressed.truncate(0);
}

// A suppressed pair is no longer updated, so the solver would go on using its old points.
void Body::drop_contacts(const btCollisionObject &other) {
    btBroadphaseProxy *own = object.getBroadphaseHandle(),
                      *theirs = const_cast<btBroadphaseProxy *>(other.getBroadphaseHandle());
    btOverlappingPairCache *pairs = host.bullet.getPairCache();
    btBroadphasePair *pair = own && theirs ? pairs->findPair(own, theirs) : nullptr;
    if (pair) pairs->cleanOverlappingPair(*pair, host.bullet.getDispatcher());
}

void Body::begin_gather() {
    // A host that adds the body again, kinematic as Amble has made it, gets the filter that meets no floor.
    const btBroadphaseProxy *proxy = object.getBroadphaseHandle();
    if (proxy && !host.is_guest() &&
        is_scenery_filter(proxy->m_collisionFilterGroup, proxy->m_collisionFilterMask) &&
        !is_scenery_filter(cold.group, cold.mask))
        set_groups(cold.group, cold.mask);
    for (Suppressed &entry : suppressed) entry.current = false;
}

bool Body::filter_contacts(const btCollisionObject &other, bool blocks) {
    // The solver would take a ghost that has a contact response for a wall.
    if (is_sensor(other)) return suppress(&other, other.hasContactResponse());
    if (is_loose(other)) return suppress(&other, !blocks || object_id(&other) == loose_ground);
    if (keeps_contacts) return true;
    if (!filters_itself()) return suppress(&other, true);
    if (!other.isStaticObject()) drop_contacts(other); // it may have been loose a moment ago
    return true;
}

void Body::end_gather(bool only_scenery) {
    accel.only_scenery_near = only_scenery;
    for (size_t i = suppressed.size(); i-- > 0;)
        if (!suppressed[i].current && suppressed[i].kept_until <= host.ticks)
            suppress(suppressed[i].object, false);
}

// Between being put down and the next gather lies one step of Bullet's solver, which would turn any overlap
// into speed.
void Body::suppress_surroundings() {
    if (amb_world_is_busy(host.world)) return;
    amb_aabb bounds = bounds_of(*object.getCollisionShape(), object.getWorldTransform());
    if (!host.find_candidates(box_around(bounds.low, bounds.high, radius), false)) return;
    for (const btCollisionObject *other : host.candidates) {
        if (other == &object || is_soft(*other) || is_sensor(*other)) continue;
        const amb_aabb theirs = bounds_of(*other->getCollisionShape(), other->getWorldTransform());
        if (is_loose(*other) && !host.body_of(other) ? boxes_meet(&bounds, &theirs)
                                                     : !filters_itself() && !keeps_contacts)
            suppress(other, true);
    }
}

} // namespace amble
