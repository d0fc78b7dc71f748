#include "bullet_shim/body.hpp"

namespace amble {
namespace {

// With more objects than this for each character, gathering on every tick is cheaper than watching them all.
constexpr size_t most_watched_per_character = 100;

Host &host_of(void *self) { return *static_cast<Host *>(self); }
Body &body_from(amb_body *body) { return *reinterpret_cast<Body *>(body); }

amble_vec3 begin(void *self, amble_world *world, double seconds) {
    Host &host = host_of(self);
    bool dense =
        size_t(host.bullet.getNumCollisionObjects()) <= most_watched_per_character * host.bodies.size();
    if (dense) host.meet_new_hulls();
    host.watch_is_current = false;
    if (seconds > 0) {
        host.ticks++;
        host.platforms.advance(host.bullet, seconds);
        host.watch_is_current = dense && host.watch.report_changes(host);
        if (!host.watch_is_current) {
            host.watch.forget();
            amb_world_changed(world, nullptr);
        }
    }
    host.meet_new_platforms();
    return from_bullet(host.gravity());
}

bool find_by_rank(void *self, uint32_t rank, amb_object *object) {
    Host &host = host_of(self);
    if (rank >= uint32_t(host.bullet.getNumCollisionObjects())) return false;
    *object = host.describe(*host.bullet.getCollisionObjectArray()[int(rank)]);
    return true;
}

amble_result create_body(void *self, amb_body_def *plan, amb_body **made) {
    Host &host = host_of(self);
    auto *own = static_cast<btCollisionObject *>(plan->def->body);
    AMB_TRY(check_body(host, *plan->def));
    Body *body = host.bodies.reserve(host.bodies.size() + 1) ? host.make_body(own) : nullptr;
    if (!body) return amb_no_memory();
    if (own) host.watch.forget_object(*own, size_t(own->getWorldArrayIndex()));
    body->take_over(*plan);
    host.bodies.add_sorted({plan->id, body});
    *made = reinterpret_cast<amb_body *>(body);
    return amb_ok();
}

amble_result inherit_body(void *self, amb_body *from, amb_body_def *plan, amb_body **made) {
    Host &host = host_of(self);
    Body &old = body_from(from);
    if (host.is_guest() || old.host.is_guest())
        return amb_fail(AMBLE_UNSUPPORTED, "a guest's body cannot be transferred");
    if (old.is_jointed()) return amb_fail(AMBLE_BUSY, "a joint still holds the body; remove the joint first");
    Body *body = host.bodies.reserve(host.bodies.size() + 1) ? host.make_body(&old.object) : nullptr;
    if (!body) return amb_no_memory();
    body->succeed(old, *plan);
    host.bodies.add_sorted({plan->id, body});
    *made = reinterpret_cast<amb_body *>(body);
    return amb_ok();
}

void destroy_body(void *self, amb_body *handle) {
    Host &host = host_of(self);
    Body &body = body_from(handle);
    host.bodies.erase(host.bodies.find(object_id(&body.object)));
    host.watch.forget_object(body.object, body.watched_rank);
    body.destroy();
}

void push(void *self, amble_object id, amble_vec3 point, amble_vec3 impulse, bool wake) {
    btCollisionObject &object = *object_of(id);
    if (wake) object.activate();
    if (object.isActive()) host_of(self).push(object, to_bullet(point), to_bullet(impulse));
}

amb_backend backend_table() {
    amb_backend table = {};
    table.begin = begin;
    table.gather = [](void *self, amb_body *body, amb_aabb region, amb_gather *sink) {
        return host_of(self).gather(body_from(body), region, sink);
    };
    table.find_by_rank = find_by_rank;
    table.object_teleported = [](void *self, amble_object id) {
        host_of(self).platforms.note_teleport(host_of(self).bullet, id);
    };
    table.bodies_meet = [](void *, amb_body *a, amb_body *b) {
        return body_from(a).meets_character(body_from(b));
    };
    table.contacts = query_contacts;
    table.ray = query_ray;
    table.sweep = query_sweep;
    table.inverse_effective_mass = [](void *self, amble_object id, amble_vec3 point, amble_vec3 direction) {
        return host_of(self).inverse_effective_mass(*object_of(id), to_bullet(point), to_bullet(direction));
    };
    table.push = push;
    table.create_body = create_body;
    table.inherit_body = inherit_body;
    table.enable_body = [](void *, amb_body *body, bool enabled) { body_from(body).enable(enabled); };
    table.body_is_held = [](void *, amb_body *body) { return body_from(body).is_held(); };
    table.destroy_body = destroy_body;
    table.read_body = [](void *, amb_body *body, bool stepped, amb_body_changes *changes) {
        body_from(body).read(stepped, *changes);
    };
    table.write_body = [](void *, amb_body *body, const amb_body_state *state) {
        body_from(body).write(*state);
    };
    table.write_body_alone = [](void *, amb_body *body, const amb_body_state *state) {
        return body_from(body).write_alone(*state);
    };
    table.destroy = [](void *self) { host_of(self).destroy(); };
    return table;
}

} // namespace

Host::Host(amble_world *world, btCollisionWorld &bullet)
    : world(world), bullet(bullet), bullet_queries(amb_world_def(world)->bullet_queries), bodies(world),
      candidates(world), watch(world), parking(bullet), platforms(world), hulls(world, bullet) {}

void Host::attach() {
    amb_backend table = backend_table();
    if (!is_guest()) parking.open();
    table.is_action = is_action();
    table.single_precision = sizeof(btScalar) == sizeof(float);
    amb_world_attach(world, &table, this);
}

void Host::meet_new_hulls() {
    const btCollisionObjectArray &objects = bullet.getCollisionObjectArray();
    for (int rank = hulls_met; rank < objects.size() && !bullet_queries; rank++) {
        const btCollisionShape *shape = objects[rank]->getCollisionShape();
        if (shape && shape->getShapeType() == CONVEX_HULL_SHAPE_PROXYTYPE)
            hulls.find(static_cast<const btConvexHullShape &>(*shape));
    }
    hulls_met = objects.size();
}

void Host::meet_new_platforms() {
    if (is_guest()) return; // one character's own world, which would follow them all for itself
    const btCollisionObjectArray &objects = bullet.getCollisionObjectArray();
    for (int rank = objects_met; rank < objects.size(); rank++)
        if (objects[rank]->isKinematicObject() && !body_of(objects[rank])) describe(*objects[rank]);
    objects_met = objects.size();
}

Body *Host::make_body(btCollisionObject *own) {
    if (own) return make<Body>(world, *this, *own, true);
    return make<Owning<Body, btCollisionObject>>(world, *this);
}

Body *Host::body_of(const btCollisionObject *object) const {
    if (!(object->getCollisionFlags() & btCollisionObject::CF_CHARACTER_OBJECT)) return nullptr;
    const BodyEntry *entry = bodies.find(object_id(object));
    return entry ? entry->body : nullptr;
}

amble_result begin_adoption(const void *host, size_t scalar_size, int bullet_version,
                            const amble_world_def *def, amble_world **world) {
    AMB_REQUIRE_SET(host);
    if (scalar_size != sizeof(btScalar))
        return amb_fail(
            AMBLE_MISMATCH,
            sizeof(btScalar) == sizeof(float)
                ? "precision: the host uses double-precision Bullet, but Amble was built for single"
                : "precision: the host uses single-precision Bullet, but Amble was built for double");
    if (bullet_version != BT_BULLET_VERSION)
        return amb_fail(AMBLE_MISMATCH,
                        "version: the host and Amble were built with different versions of Bullet");
    // Naming a symbol that has btScalar in its signature makes linking the other precision's library fail.
    btVector3 inertia;
    btSphereShape(1).btSphereShape::calculateLocalInertia(1, inertia);
    return amb_world_create(def, world);
}

} // namespace amble

amble_result amble_adopt_collision_world(void *host, size_t scalar_size, int bullet_version,
                                         const amble_world_def *def, amble_world **world) {
    return amble::adopt_as<amble::Host, btCollisionWorld>(host, scalar_size, bullet_version, def, world);
}
