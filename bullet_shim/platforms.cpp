#include "bullet_shim/platforms.hpp"

#include <BulletDynamics/Dynamics/btRigidBody.h>

namespace amble {
namespace {

constexpr int most_steps_in_a_frame = 64;
// Further than this in a tick, in metres, an object may be outside the margin of a character's region.
constexpr double hurried_metres = 0.05;

// The axis of a turn, times its angle.
vec turn_between(const amb_pose &from, const amb_pose &to) {
    vec sine = scale(add(add(cross(from.x, to.x), cross(from.y, to.y)), cross(from.z, to.z)), 0.5);
    double cosine = (dot(from.x, to.x) + dot(from.y, to.y) + dot(from.z, to.z) - 1) / 2, size = length(sine);
    return size > 0 ? scale(sine, atan2(size, cosine) / size) : sine;
}

// Bullet has divided the frame's motion by the frame's length, which tells how many steps it has.
int steps_in_frame(const btCollisionObject &object, const amb_pose &from, const amb_pose &to,
                   double seconds) {
    const btRigidBody *body = btRigidBody::upcast(&object);
    if (!body || !body->isKinematicObject() ||
        !equal(body->getInterpolationWorldTransform(), body->getWorldTransform()))
        return 1;
    double speed = double(body->getLinearVelocity().length()),
           spin = double(body->getAngularVelocity().length());
    double frame = speed > spin * 1e-2 ? length(sub(to.origin, from.origin)) / speed
                                       : length(turn_between(from, to)) / spin;
    double steps = floor(frame / seconds + 0.5);
    return steps > 1 && steps <= most_steps_in_a_frame ? int(steps) : 1;
}

amb_pose part_way(const amb_pose &from, const amb_pose &to, double share) {
    amb_pose pose = to;
    pose.origin = mix(from.origin, to.origin, share);
    vec turn = turn_between(from, to);
    if (is_zero(turn)) return pose;
    vec axis = unit_or(turn, turn);
    double angle = length(turn) * share;
    auto turned = [&](vec v) {
        return along(along(v, flatten(v, axis), cos(angle) - 1), cross(axis, v), sin(angle));
    };
    return {pose.origin, turned(from.x), turned(from.y), turned(from.z)};
}

// Null if it has left the world.
template <class Entry> const btCollisionObject *locate(const btCollisionWorld &bullet, Entry &entry) {
    const btCollisionObjectArray &objects = bullet.getCollisionObjectArray();
    if (entry.rank >= objects.size() || object_id(objects[entry.rank]) != entry.key)
        entry.rank = objects.findLinearSearch(object_of(entry.key));
    return entry.rank < objects.size() ? objects[entry.rank] : nullptr;
}

} // namespace

void Platforms::advance(Entry &entry, const btCollisionObject &object, double seconds) {
    const amb_pose actual = pose_from(object.getWorldTransform()), before = entry.shown;
    bool was_moving = !is_zero(entry.velocity) || !is_zero(entry.spin), teleports = false;
    if (!same_pose(&actual, &entry.actual)) {
        teleports = std::exchange(entry.teleports, false);
        entry.steps_left = teleports ? 1 : steps_in_frame(object, entry.actual, actual, seconds);
        entry.actual = actual;
    }
    if (entry.steps_left == 0 && !was_moving) return;
    entry.shown = entry.steps_left > 1 ? part_way(before, actual, 1.0 / entry.steps_left) : actual;
    entry.steps_left = std::max(entry.steps_left - 1, 0);
    entry.velocity = teleports ? AMB_ZERO : scale(sub(entry.shown.origin, before.origin), 1 / seconds);
    entry.spin = teleports ? AMB_ZERO : scale(turn_between(before, entry.shown), 1 / seconds);
    if (teleports) return;
    const btCollisionShape &shape = *object.getCollisionShape();
    amb_aabb passed =
        box_union(bounds_of(shape, transform_from(before)), bounds_of(shape, transform_from(entry.shown)));
    amb_world_changed(world, &passed);
    double travel = length(entry.velocity) * seconds;
    if (entry.steps_left > 0 || travel > hurried_metres * amb_world_def(world)->units_per_metre)
        hurried.push({entry.key, entry.rank, passed});
}

void Platforms::advance(btCollisionWorld &bullet, double seconds) {
    hurried.truncate(0);
    size_t kept = 0;
    for (Entry &entry : entries) {
        const btCollisionObject *object = locate(bullet, entry);
        if (!object || serial_of(*object) != entry.serial) continue;
        advance(entry, *object, seconds);
        entries[kept++] = entry;
    }
    entries.truncate(kept);
}

void Platforms::describe(const btCollisionObject &object, amb_object &description) {
    const Entry *entry = entries.find(description.id);
    if (!entry) {
        // Reserved here, so that a tick in which platforms only move allocates nothing.
        if (hurried.reserve(entries.size() + 1))
            entries.add_sorted({description.id, description.serial, object.getWorldArrayIndex(), 0, false,
                                description.pose, description.pose, description.velocity, description.spin});
        return;
    }
    if (entry->serial != description.serial || !same_pose(&entry->actual, &description.pose)) return;
    description.pose = entry->shown;
    description.velocity = entry->velocity;
    description.spin = entry->spin;
}

void Platforms::note_teleport(btCollisionWorld &bullet, amble_object id) {
    for (Entry &entry : entries) {
        if (id) {
            entry.teleports = entry.teleports || entry.key == id;
        } else if (const btCollisionObject *object = locate(bullet, entry)) {
            entry.actual = entry.shown = pose_from(object->getWorldTransform());
            entry.steps_left = 0;
        }
    }
}

bool Platforms::add_passing(const btCollisionWorld &bullet, const amb_aabb &region,
                            Array<btCollisionObject *> &objects) const {
    for (Passage &passage : hurried) {
        if (!boxes_meet(&passage.bounds, &region) || !locate(bullet, passage)) continue;
        btCollisionObject *object = object_of(passage.key);
        if (!objects.holds(object) && !objects.push(object)) return false;
    }
    return true;
}

} // namespace amble
