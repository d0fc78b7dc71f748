#include "bullet_shim/body.hpp"

namespace amble {
namespace {

constexpr int static_mask = btBroadphaseProxy::AllFilter ^ btBroadphaseProxy::StaticFilter;

#define NOT_A_CAPSULE(name) "shape must be a capsule, not " name

const char *refusal_for(const btCollisionShape &shape) {
    switch (shape.getShapeType()) {
    case BOX_SHAPE_PROXYTYPE: return NOT_A_CAPSULE("a box (btBoxShape)");
    case SPHERE_SHAPE_PROXYTYPE: return NOT_A_CAPSULE("a sphere (btSphereShape)");
    case CYLINDER_SHAPE_PROXYTYPE: return NOT_A_CAPSULE("a cylinder (btCylinderShape)");
    case CONE_SHAPE_PROXYTYPE: return NOT_A_CAPSULE("a cone (btConeShape)");
    case CONVEX_HULL_SHAPE_PROXYTYPE: return NOT_A_CAPSULE("a hull (btConvexHullShape)");
    case MULTI_SPHERE_SHAPE_PROXYTYPE: return NOT_A_CAPSULE("a multi-sphere (btMultiSphereShape)");
    case COMPOUND_SHAPE_PROXYTYPE: return NOT_A_CAPSULE("a compound (btCompoundShape)");
    case STATIC_PLANE_PROXYTYPE: return NOT_A_CAPSULE("a plane (btStaticPlaneShape)");
    case TERRAIN_SHAPE_PROXYTYPE: return NOT_A_CAPSULE("a heightfield (btHeightfieldTerrainShape)");
    default:
        return shape.isConcave() ? NOT_A_CAPSULE("a triangle mesh") : NOT_A_CAPSULE("another convex shape");
    }
}

btCollisionShape *shape_in(const amble_character_def &def) {
    if (def.shape || !def.body) return static_cast<btCollisionShape *>(def.shape);
    return static_cast<btCollisionObject *>(def.body)->getCollisionShape();
}

double height_of(const btCapsuleShape &capsule) {
    return 2 * (double(capsule.getHalfHeight()) + capsule.getRadius());
}

amb_aabb tight_bounds(const amb_body_state &state) {
    vec half = add(scale(absolute(state.up), state.height / 2 - state.radius),
                   splat(state.radius + gContactBreakingThreshold));
    return {sub(state.centre, half), add(state.centre, half)};
}

// Bullet's next step stretches a dynamic body's bounds along its velocity.
amb_aabb coming_bounds(const amb_body_state &state) {
    const amb_aabb tight = tight_bounds(state);
    return state.dynamic ? box_swept(tight, scale(state.velocity, state.seconds)) : tight;
}

bool needs_contacts(const amb_body_state &state) {
    return state.near_sensor || state.near_loose_body || state.keep_static_contacts;
}

} // namespace

amble_result check_body(const Host &host, const amble_character_def &def) {
    if (host.is_guest() && (!def.keep_body_shape || !is_ghost(*static_cast<btCollisionObject *>(def.body))))
        return amb_fail(AMBLE_UNSUPPORTED, "a guest needs keep_body_shape, and a ghost as its body");
    if (const auto *own = static_cast<const btCollisionObject *>(def.body)) {
        const btCollisionObjectArray &objects = host.bullet.getCollisionObjectArray();
        int rank = own->getWorldArrayIndex();
        AMB_REQUIRE(!host.bodies.find(object_id(own)), "body is another character's already");
        AMB_REQUIRE(!own->getBroadphaseHandle() ||
                        (rank >= 0 && rank < objects.size() && objects[rank] == own),
                    "body is in another Bullet world");
        AMB_REQUIRE(def.keep_body_shape ? own->getCollisionShape() : shape_in(def), "body has no shape");
        // The controller checks these too, but only once the body has been taken over.
        AMB_REQUIRE(is_sane_vec(from_bullet(own->getWorldTransform().getOrigin())),
                    "body has a position that is not finite");
        if (def.mode == AMBLE_DYNAMIC &&
            (!host.is_action() || own->getInternalType() != btCollisionObject::CO_RIGID_BODY))
            return amb_fail(AMBLE_UNSUPPORTED, AMB_CANNOT_BE_DYNAMIC);
        if (own->getInternalType() &
            (btCollisionObject::CO_SOFT_BODY | btCollisionObject::CO_FEATHERSTONE_LINK))
            return amb_fail(AMBLE_UNSUPPORTED, "body must not be a soft body or a multibody's link");
    }
    const btCollisionShape *shape = shape_in(def);
    if (shape && !def.keep_body_shape && shape->getShapeType() != CAPSULE_SHAPE_PROXYTYPE)
        return amb_fail(AMBLE_UNSUPPORTED, refusal_for(*shape));
    return amb_ok();
}

// Bullet gives a static or kinematic body a filter that meets no floor.
bool Body::must_rejoin() const {
    return original.group == btBroadphaseProxy::StaticFilter && original.mask == static_mask;
}

void Body::take_over(amb_body_def &plan) {
    const amble_character_def &def = *plan.def;
    const btBroadphaseProxy *proxy = object.getBroadphaseHandle();
    original = {object.getCollisionShape(),
                object.getUserPointer(),
                object.getCollisionFlags(),
                object.getActivationState(),
                proxy ? proxy->m_collisionFilterGroup : 0,
                proxy ? proxy->m_collisionFilterMask : 0,
                proxy != nullptr,
                false};
    original.rejoined = proxy && must_rejoin();
    if (original.rejoined) leave_world();
    const bool keeps_filter = proxy && !Body::must_rejoin();
    group = keeps_filter ? original.group : def.group;
    mask = keeps_filter ? original.mask : def.mask;
    keeps_shape = def.keep_body_shape;
    host_capsule = keeps_shape ? nullptr : static_cast<btCapsuleShape *>(shape_in(def));
    if (host_capsule) {
        axis = host_capsule->getUpAxis();
        plan.radius = host_capsule->getRadius();
        plan.height = height_of(*host_capsule);
    }
    if (borrowed) plan.centre = from_bullet(object.getWorldTransform().getOrigin());
    if (def.body_user) object.setUserPointer(def.body_user);
    object.setCollisionFlags((original.flags & ~btCollisionObject::CF_STATIC_OBJECT) |
                             btCollisionObject::CF_CHARACTER_OBJECT |
                             (is_ghost(object) ? 0 : btCollisionObject::CF_KINEMATIC_OBJECT));
    object.forceActivationState(DISABLE_DEACTIVATION);
    plan.id = object_id(&object);
    count_as_pair_reader(is_ghost(object));
}

void Body::count_as_pair_reader(bool reads) {
    host.pair_readers += int(reads) - int(std::exchange(reads_pairs, reads));
}

void Body::give_back() {
    object.setCollisionFlags(original.flags);
    object.setUserPointer(original.user);
    object.forceActivationState(original.activation);
    if (!keeps_shape) object.setCollisionShape(original.shape);
}

void Body::succeed(Body &old, amb_body_def &plan) {
    void *user = object.getUserPointer();
    while (old.muted.size()) old.set_muted(old.muted[0].object, false);
    old.enable(false);
    old.give_back();
    old.succeeded = true;
    take_over(plan);
    object.setUserPointer(user);
    original = old.original;
    group = old.group;
    mask = old.mask;
}

void Body::destroy() {
    count_as_pair_reader(false);
    if (host.is_guest() || succeeded) return free_self();
    while (muted.size()) set_muted(muted[0].object, false);
    if (!borrowed || !original.in_world || original.rejoined) enable(false);
    if (borrowed) {
        give_back();
        if (original.in_world && taken_out && !object.getBroadphaseHandle())
            join_world(original.group, original.mask);
        if (object.getBroadphaseHandle()) host.bullet.updateSingleAabb(&object);
    }
    free_self();
}

void Body::leave_world() {
    const btBroadphaseProxy *proxy = object.getBroadphaseHandle();
    if (!proxy) return;
    group = proxy->m_collisionFilterGroup;
    mask = proxy->m_collisionFilterMask;
    host.bullet.removeCollisionObject(&object);
    parked = false;
    taken_out = true;
}

void Body::enable(bool enabled) {
    if (!enabled) return leave_world();
    if (!object.getBroadphaseHandle()) join_world(group, mask);
    taken_out = false;
    mute_surroundings();
}

uint64_t Body::filter_digest() const {
    const btBroadphaseProxy *proxy = object.getBroadphaseHandle();
    Digest digest;
    if (proxy)
        digest.add(uint64_t(uint32_t(proxy->m_collisionFilterGroup)) << 32 |
                   uint32_t(proxy->m_collisionFilterMask));
    digest.add(uint64_t(serial_of(object)));
    return digest.value() + (size_t(ignore_list(object).size()) - muted.size());
}

void Body::read(bool, amb_body_changes &changes) {
    uint64_t filter = filter_digest();
    changes.filter_changed = std::exchange(known_filter, filter) != filter;
    const btVector3 &origin = object.getWorldTransform().getOrigin();
    changes.moved_by_host = !equal(origin, written_origin);
    changes.centre = from_bullet(origin);
    written_origin = origin;
}

void Body::wear_shape(const amb_body_state &state) {
    radius = state.radius;
    height = state.height;
    if (keeps_shape) return;
    const double touch_metres = 0.005; // across the skin
    own_capsule.resize(axis, radius, height);
    own_capsule.reach =
        keeps_contacts ? btScalar(touch_metres * amb_world_def(host.world)->units_per_metre) : 0;
    bool fits_hosts = host_capsule && !keeps_contacts && radius == host_capsule->getRadius() &&
                      height == height_of(*host_capsule);
    object.setCollisionShape(fits_hosts ? host_capsule : &own_capsule);
}

// The host's own body keeps its heading, and is only stood upright.
void Body::turn(const amb_body_state &state) {
    btMatrix3x3 &basis = object.getWorldTransform().getBasis();
    up = state.up;
    facing = state.facing;
    if (borrowed && equal(basis.getColumn(axis), to_bullet(up))) return;
    vec columns[3];
    columns[axis] = up;
    columns[(axis + 1) % 3] = borrowed ? square_to(from_bullet(basis.getColumn((axis + 1) % 3)), up) : facing;
    columns[(axis + 2) % 3] = cross(up, columns[(axis + 1) % 3]);
    basis = transform_from({AMB_ZERO, columns[0], columns[1], columns[2]}).getBasis();
}

bool Body::may_park(const amb_body_state &state) const {
    return secluded && !needs_contacts(state) && host.pair_readers == 0 && host.parking.is_open();
}

// The broadphase works whenever a body leaves its bounds, so these are the whole gathered region. Near
// a ghost, whose pairs the host may read, or a loose body, which would cost narrowphase, they are tight.
void Body::update_bounds(const amb_body_state &state) {
    const double roomiest = 4; // times the height; Bullet never shrinks bounds that still hold the body
    btBroadphaseProxy &proxy = *object.getBroadphaseHandle();
    const amb_aabb &region = state.gathered, tight = tight_bounds(state);
    const bool roomy = !borrowed && !needs_contacts(state) && box_holds(&region, &tight) &&
                       largest_part(sub(region.high, region.low)) <= roomiest * height;
    const bool was_parked = std::exchange(parked, roomy && may_park(state));
    if (parked) {
        if (!was_parked) host.parking.drop_static_pairs(proxy);
        if (was_parked && Parking::keeps_covering(proxy, coming_bounds(state)))
            return host.parking.stay(proxy);
        return host.parking.park(proxy, region);
    }
    if (was_parked && host.parking.is_open()) host.parking.unpark(proxy, tight);
    if (!roomy) return host.bullet.updateSingleAabb(&object);
    host.bullet.getBroadphase()->setAabb(&proxy, to_bullet(region.low), to_bullet(region.high),
                                         host.bullet.getDispatcher());
}

bool Body::stays_parked(const amb_body_state &state) {
    return parked && may_park(state) && state.radius == radius && state.height == height &&
           state.no_clip == no_clip && state.ridden == ridden && object.getBroadphaseHandle() &&
           Parking::keeps_covering(*object.getBroadphaseHandle(), coming_bounds(state));
}

void Body::set_pose(const amb_body_state &state) {
    bool upright = equal(object.getWorldTransform().getBasis().getColumn(axis), to_bullet(state.up));
    if (!keeps_shape && (borrowed || !upright || !same(state.up, up) || !same(state.facing, facing)))
        turn(state);
    if (keeps_shape) up = state.up;
    const btVector3 origin = to_bullet(state.centre);
    object.getWorldTransform().setOrigin(origin);
    written_origin = origin;
}

void Body::place(const amb_body_state &state) {
    const bool kept_contacts = std::exchange(keeps_contacts, state.keep_static_contacts);
    // In a dynamics world, the bodies that can be parked refuse contacts with other characters anyway.
    count_as_pair_reader(is_ghost(object) || (keeps_contacts && !host.has_dynamics()));
    if (kept_contacts && !keeps_contacts && object.getBroadphaseHandle())
        host.bullet.getPairCache()->cleanProxyFromPairs(object.getBroadphaseHandle(),
                                                        host.bullet.getDispatcher());
    if (state.radius != radius || state.height != height || kept_contacts != keeps_contacts)
        wear_shape(state);
    if (state.no_clip != no_clip) {
        no_clip = state.no_clip;
        const int passive = btCollisionObject::CF_NO_CONTACT_RESPONSE;
        object.setCollisionFlags((object.getCollisionFlags() & ~passive) |
                                 (no_clip ? passive : original.flags & passive));
    }
    bool jumped = borrowed && (to_bullet(state.centre) - written_origin).length2() > btScalar(square(radius));
    set_pose(state);
    if (!object.getBroadphaseHandle()) return;
    update_bounds(state);
    if (jumped && state.dynamic) mute_surroundings();
}

void Body::write(const amb_body_state &state) {
    place(state);
    ridden = state.ridden;
    object.setInterpolationWorldTransform(object.getWorldTransform());
}

bool Body::write_alone(const amb_body_state &state) {
    if (!stays_parked(state)) return false;
    set_pose(state);
    object.setInterpolationWorldTransform(object.getWorldTransform());
    return true;
}

} // namespace amble
