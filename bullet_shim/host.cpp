#include "bullet_shim/body.hpp"

#include <BulletDynamics/Dynamics/btRigidBody.h>

namespace amble {
namespace {

// A search of the broadphase around a character costs as much as tracking this many objects.
constexpr size_t objects_per_search = 100;

Host &host_of(void *self) { return *static_cast<Host *>(self); }
Body &body_from(amb_body *body) { return *reinterpret_cast<Body *>(body); }

bool sample_platform(void *self, amble_object id, uint32_t *rank, amb_platform_sample *sample) {
    if (!host_of(self).locate(id, *rank)) return false;
    // Or each drop-in would go on following every other that it has ever met.
    if (host_of(self).is_lone_guest() && is_character(*object_of(id)) &&
        !host_of(self).bodies.begin()->body->neighbourhood.reaches(*object_of(id)))
        return false;
    const btRigidBody *body = btRigidBody::upcast(object_of(id));
    *sample = {serial_of(*object_of(id)), pose_from(object_of(id)->getWorldTransform()), 0, 0};
    if (!body || !body->isKinematicObject()) return true;
    // Where the two poses differ, the body has moved since Bullet worked out its velocity.
    const amb_pose measured = pose_from(body->getInterpolationWorldTransform());
    if (!same_pose(&measured, &sample->pose)) return true;
    sample->speed = body->getLinearVelocity().length();
    sample->angular_speed = body->getAngularVelocity().length();
    return true;
}

amb_aabb platform_bounds(amble_object id, const amb_pose *pose) {
    return bounds_of(*object_of(id)->getCollisionShape(), transform_from(*pose));
}

// A crowd reaches most hulls sooner or later, so they are built as they arrive, not in some later tick.
void build_new_hulls(Host &host) {
    const btCollisionObjectArray &objects = host.bullet.getCollisionObjectArray();
    for (int rank = std::exchange(host.scanned_for_hulls, objects.size()); rank < objects.size(); rank++) {
        const btCollisionShape *shape = objects[rank]->getCollisionShape();
        if (shape && shape->getShapeType() == CONVEX_HULL_SHAPE_PROXYTYPE)
            host.hulls.find(static_cast<const btConvexHullShape &>(*shape));
    }
}

// Otherwise what a character sees of a platform would depend on when it first came near.
void track_new_platforms(Host &host) {
    const btCollisionObjectArray &objects = host.bullet.getCollisionObjectArray();
    for (int rank = std::exchange(host.scanned_for_platforms, objects.size()); rank < objects.size(); rank++)
        if (objects[rank]->isKinematicObject() && !host.body_of(objects[rank])) host.describe(*objects[rank]);
}

void report_changes(Host &host, bool tracks) {
    host.tracker_is_current = tracks && host.tracker.report_changes(host);
    // Only the tree gives a refreshed proxy a new id, which is how a host says that its filter has changed.
    if (!host.accel.has_tree() && has_overlap_filter(*host.bullet.getPairCache()))
        amb_world_changed(host.world, nullptr);
    if (host.tracker_is_current) return;
    if (host.tracker.reset()) amb_world_changed(host.world, nullptr); // its gathers remembered nothing
    for (const BodyEntry &entry : host.bodies) entry.body->neighbourhood.report_changes(host);
}

amble_vec3 begin(void *self, amble_world *world, double seconds) {
    Host &host = host_of(self);
    const bool tracks = !host.is_lone_guest() && size_t(host.bullet.getNumCollisionObjects()) <=
                                                     objects_per_search * host.bodies.size();
    if (tracks && !host.bullet_queries) build_new_hulls(host);
    host.tracker_is_current = false;
    host.search.forget();
    if (seconds > 0) {
        host.ticks++;
        const double lead = host.clock_lead();
        const double last_lead = std::exchange(host.last_clock_lead, lead);
        host.clock_drift = host.ticks > 1 ? lead - last_lead : 0;
        if (fabs(host.clock_drift) < AMB_CLOCK_ROUNDING * seconds) host.clock_drift = 0;
        amb_platforms_advance(&host.platforms, seconds, host.clock_drift);
        if (!amb_world_is_stepping_one(world)) report_changes(host, tracks);
        host.accel.scatter_new_manifolds();
    }
    // Each guest has a world of its own, and each of those would track every platform.
    if (!host.is_guest() && !amb_world_is_answering(world)) track_new_platforms(host);
    return from_bullet(host.gravity());
}

bool find_object(void *self, amble_object id, uint32_t rank, amb_object *object) {
    Host &host = host_of(self);
    if (id ? !host.locate(id, rank) : rank >= uint32_t(host.bullet.getNumCollisionObjects())) return false;
    *object = host.describe(*host.bullet.getCollisionObjectArray()[int(rank)]);
    return true;
}

// `from`, if not null, has the host's body in another world.
amble_result add_body(Host &host, btCollisionObject *own, Body *from, amb_body_def &def, amb_body **made) {
    Body *body = host.bodies.reserve_one() ? host.make_body(own, def) : nullptr;
    if (!body) return amb_no_memory();
    if (own && !from) host.tracker.forget_object(*own, size_t(own->getWorldArrayIndex()));
    from ? body->transfer_from(*from, def) : body->take_over(def);
    def.id = object_id(&body->object);
    host.bodies.add(def.id, body);
    *made = reinterpret_cast<amb_body *>(body);
    return amb_ok();
}

amble_result create_body(void *self, amb_body_def *def, amb_body **made) {
    AMB_TRY(check_body(host_of(self), *def->def));
    return add_body(host_of(self), static_cast<btCollisionObject *>(def->def->body), nullptr, *def, made);
}

amble_result inherit_body(void *self, amb_body *from, amb_body_def *def, amb_body **made) {
    Body &old = body_from(from);
    if (host_of(self).is_guest() || old.host.is_guest())
        return amb_fail(AMBLE_UNSUPPORTED, "a guest's body cannot be transferred");
    if (old.is_jointed()) return amb_fail(AMBLE_BUSY, "a joint still holds the body; remove the joint first");
    return add_body(host_of(self), &old.object, &old, *def, made);
}

void destroy_body(void *self, amb_body *handle) {
    Host &host = host_of(self);
    Body &body = body_from(handle);
    host.bodies.erase(object_id(&body.object));
    host.tracker.forget_object(body.object, body.tracked_rank);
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
    table.find_object = find_object;
    table.object_teleported = [](void *self, amble_object id) {
        // Until Bullet's next step, its broadphase has the platforms where they were.
        host_of(self).platforms.rewound |= !id && host_of(self).is_action();
        amb_platforms_teleported(&host_of(self).platforms, id);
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
    table.speed_at = [](void *self, amble_object id, amble_vec3 point, amble_vec3 direction) {
        return host_of(self).speed_at(*object_of(id), point, direction);
    };
    table.push = push;
    table.objects_ahead = [](void *self, amble_object id, amble_vec3 direction, amb_object *found, int most) {
        return host_of(self).objects_ahead(*object_of(id), direction, found, most);
    };
    table.create_body = create_body;
    table.inherit_body = inherit_body;
    table.enable_body = [](void *, amb_body *body, bool enabled) { body_from(body).enable(enabled); };
    table.ignore_object = [](void *, amb_body *body, amble_object id, bool ignore) {
        return body_from(body).ignore(id, ignore);
    };
    table.set_body_groups = [](void *, amb_body *body, int32_t group, int32_t mask) {
        body_from(body).set_groups(group, mask);
    };
    table.body_is_held = [](void *, amb_body *body) { return body_from(body).is_held(); };
    // Bullet's solver would read outside its array of bodies.
    table.body_must_stay_dynamic = [](void *self, amb_body *body) {
        return host_of(self).has_multibody_joint(body_from(body).object);
    };
    table.destroy_body = destroy_body;
    table.read_body = [](void *, amb_body *body, bool stepped, amb_body_changes *changes) {
        body_from(body).read(stepped, *changes);
    };
    table.peek_body = [](void *, amb_body *body) { return body_from(body).velocity_change_so_far(); };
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
      candidates(world), tracker(world), accel(bullet),
      search(bullet), platforms{world, this, sample_platform, platform_bounds, {}, {}, {}, false, false},
      hulls(world, bullet) {}

Host::~Host() {
    amb_platforms_free(&platforms);
    for (BodyBins &bins : body_bins) {
        amb_slabs_free(&bins.hot.slabs);
        amb_slabs_free(&bins.cold.slabs);
    }
}

void Host::attach() {
    amb_backend table = backend_table();
    if (!is_guest()) accel.attach(!amb_world_def(world)->portable_broadphase);
    if (is_guest() && !amb_world_def(world)->portable_broadphase) search.attach();
    table.is_action = is_action();
    table.single_precision = sizeof(btScalar) == sizeof(float);
    amb_world_attach(world, &table, this);
}

Body *Host::make_body(btCollisionObject *own, amb_body_def &def) {
    return own ? allocate_body<borrowed_object, Body, btCollisionObject &>(*this, def, *own)
               : allocate_body<own_object, Body, btCollisionObject>(*this, def);
}

amb_object Host::describe(btCollisionObject &object) {
    amb_object description = {};
    description.id = object_id(&object);
    description.serial = serial_of(object);
    description.rank = uint32_t(object.getWorldArrayIndex());
    description.pose = pose_from(object.getWorldTransform());
    bool loose = is_loose(object), sensor = is_sensor(object),
         movable = !object.isStaticObject() || object.isKinematicObject();
    if (movable) description.flags |= AMB_OBJECT_MOVABLE;
    if (loose && !sensor) description.flags |= AMB_OBJECT_LOOSE;
    if (sensor) description.flags |= AMB_OBJECT_SENSOR;
    if (is_character(object)) description.flags |= AMB_OBJECT_CHARACTER;
    const btRigidBody *body = btRigidBody::upcast(&object);
    if (body && movable && body->isActive()) {
        description.velocity = from_bullet(body->getLinearVelocity());
        description.spin = from_bullet(body->getAngularVelocity());
    }
    description.clock_drift = clock_drift;
    if (description.flags & AMB_OBJECT_LOOSE) {
        btVector3 low, high;
        object.getCollisionShape()->getAabb(btTransform::getIdentity(), low, high);
        description.width = broadest_width(from_bullet(high - low));
        description.mass = mass_of(object);
    }
    if (movable && !(body && loose)) amb_platforms_describe(&platforms, &description);
    return description;
}

double Host::speed_at(const btCollisionObject &object, vec point, vec direction) {
    const btRigidBody *body = btRigidBody::upcast(&object);
    if (!body || !body->isActive()) return 0;
    const vec lever = sub(point, from_bullet(body->getCenterOfMassPosition()));
    return dot(direction, add(from_bullet(body->getLinearVelocity()),
                              cross(from_bullet(body->getAngularVelocity()), lever)));
}

bool Host::locate(amble_object id, uint32_t &rank) const {
    const btCollisionObjectArray &objects = bullet.getCollisionObjectArray();
    if (rank >= uint32_t(objects.size()) || objects[int(rank)] != object_of(id))
        rank = uint32_t(objects.findLinearSearch(object_of(id)));
    return rank < uint32_t(objects.size());
}

Body *Host::body_of(const btCollisionObject *object) const {
    return is_character(*object) ? bodies.find(object_id(object)) : nullptr;
}

void find_manifolds(btCollisionWorld &bullet, btBroadphaseProxy *a, btBroadphaseProxy *b,
                    btManifoldArray &manifolds) {
    const btBroadphasePair *pair = bullet.getPairCache()->findPair(a, b);
    manifolds.resize(0);
    if (pair && pair->m_algorithm) pair->m_algorithm->getAllContactManifolds(manifolds);
}

amble_result begin_adoption(const void *host, size_t scalar_size, int bullet_version,
                            const amble_world_def *def, amble_world **world) {
    AMB_REQUIRE_SET(host);
    AMB_TRY(check_host_bullet(scalar_size, bullet_version));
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
