// What a character's body meets, by the host's filters, and which of Bullet's contacts are muted.
#include "bullet_shim/body.hpp"

namespace amble {

Body::Mute *Body::find_mute(const btCollisionObject *other) const {
    Mute *mute =
        std::find_if(muted.begin(), muted.end(), [other](const Mute &each) { return each.object == other; });
    return mute == muted.end() ? nullptr : mute;
}

// Mutes share the object's ignore list with the host's own entries, which may name the same object again.
bool Body::ignores(const btCollisionObject &other) const {
    int entries = 0;
    for (int i = 0; i < ignore_list(object).size(); i++) entries += ignore_list(object)[i] == &other;
    if (entries == 0) return borrowed && !object.checkCollideWith(&other);
    return entries > 1 || !find_mute(&other);
}

static bool broadphase_pairs(const Host &host, btBroadphaseProxy *a, btBroadphaseProxy *b) {
    return b && would_pair(host.bullet.getPairCache(), a, b);
}

bool Body::meets(const btCollisionObject &other) const {
    btBroadphaseProxy absent(written_origin, written_origin, &object, group, mask);
    btBroadphaseProxy *own = object.getBroadphaseHandle() ? object.getBroadphaseHandle() : &absent;
    if (!broadphase_pairs(host, own, const_cast<btBroadphaseProxy *>(other.getBroadphaseHandle())) ||
        ignores(other))
        return false;
    // Another world's character mutes this one for reasons of its own.
    return (other.getCollisionFlags() & btCollisionObject::CF_CHARACTER_OBJECT) ||
           other.checkCollideWith(&object);
}

bool Body::meets_character(Body &other) {
    if (!meets(other.object) || other.ignores(object)) return false;
    if (!mutes_by_itself() && !other.mutes_by_itself() && !keeps_contacts && !other.keeps_contacts &&
        set_muted(&other.object, true))
        find_mute(&other.object)->kept_until = host.ticks + 2;
    return true;
}

bool Body::set_muted(const btCollisionObject *other, bool mute) {
    if (host.is_guest()) return true; // it could never take a mute off the host's object again
    Mute *found = find_mute(other);
    if (found && mute) return found->current = true;
    if (!found && !mute) return true;
    if (mute && !muted.push({other, 0, true})) return false;
    if (found) muted.erase(found);
    object.setIgnoreCollisionCheck(other, mute);
    if (mute) drop_contacts(*other);
    return true;
}

// A muted pair is no longer updated, so the solver would go on using its old points.
void Body::drop_contacts(const btCollisionObject &other) {
    btBroadphaseProxy *own = object.getBroadphaseHandle(),
                      *theirs = const_cast<btBroadphaseProxy *>(other.getBroadphaseHandle());
    btOverlappingPairCache *pairs = host.bullet.getPairCache();
    btBroadphasePair *pair = own && theirs ? pairs->findPair(own, theirs) : nullptr;
    if (pair) pairs->cleanOverlappingPair(*pair, host.bullet.getDispatcher());
}

void Body::begin_muting() {
    for (Mute &mute : muted) mute.current = false;
}

bool Body::sort_out(const btCollisionObject &other, bool blocks) {
    // The solver would take a ghost that has a contact response for a wall.
    if (is_sensor(other)) return set_muted(&other, other.hasContactResponse());
    if (is_loose(other)) return set_muted(&other, !blocks || object_id(&other) == ridden);
    if (keeps_contacts) return true;
    if (!mutes_by_itself()) return set_muted(&other, true);
    if (!other.isStaticObject()) drop_contacts(other); // it may have been loose a moment ago
    return true;
}

void Body::end_muting() {
    for (size_t i = muted.size(); i-- > 0;)
        if (!muted[i].current && muted[i].kept_until <= host.ticks) set_muted(muted[i].object, false);
}

// Between a teleport and the next gather lies one step of Bullet's solver.
void Body::mute_surroundings() {
    if (mutes_by_itself() || keeps_contacts || amb_world_is_busy(host.world)) return;
    amb_aabb bounds = bounds_of(*object.getCollisionShape(), object.getWorldTransform());
    if (!host.find_candidates(box_around(bounds.low, bounds.high, radius), false)) return;
    for (const btCollisionObject *other : host.candidates)
        if (other != &object && !is_soft(*other) && !is_sensor(*other) &&
            (!is_loose(*other) || host.body_of(other)))
            set_muted(other, true);
}

} // namespace amble
