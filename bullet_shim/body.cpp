#include "bullet_shim/body.hpp"

namespace amble {
namespace {

constexpr int static_mask = btBroadphaseProxy::AllFilter ^ btBroadphaseProxy::StaticFilter;

btCollisionShape *shape_in(const amble_character_def &def) {
    if (def.shape || !def.body) return static_cast<btCollisionShape *>(def.shape);
    return static_cast<btCollisionObject *>(def.body)->getCollisionShape();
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
    return shape && !def.keep_body_shape ? check_lendable(*shape) : amb_ok();
}

// Bullet gives a static or kinematic body a filter that meets no floor.
bool Body::must_rejoin() const {
    return cold.original.group == btBroadphaseProxy::StaticFilter && cold.original.mask == static_mask;
}

void Body::borrow_shape(amb_body_def &def) {
    const btCollisionShape &lent = *cold.host_shape;
    const bool is_capsule = lent.getShapeType() == CAPSULE_SHAPE_PROXYTYPE;
    if (is_capsule || lent.getShapeType() == SPHERE_SHAPE_PROXYTYPE) {
        const auto *capsule = is_capsule ? static_cast<const btCapsuleShape *>(&lent) : nullptr;
        def.radius = cold.host_radius = capsule ? capsule->getRadius() : lent.getMargin();
        def.height = cold.host_height = 2 * (def.radius + (capsule ? capsule->getHalfHeight() : 0));
        axis = capsule ? capsule->getUpAxis()
                       : (to_bullet(def.up) * object.getWorldTransform().getBasis()).closestAxis();
        return;
    }
    const bool is_new = !def.lent.convex.support;
    if (is_new)
        def.lent = borrowed ? measure(lent, object.getWorldTransform().getBasis(), def.def->facing, def.up)
                            : measure(lent, standing_basis(lent, def.up), make_vec(1, 0, 0), def.up);
    const amb_pose &pose = def.lent.convex.pose;
    axis = btVector3(btScalar(pose.x.z), btScalar(pose.y.z), btScalar(pose.z.z)).closestAxis();
    if (!is_new) return;
    def.radius = def.lent.radius;
    def.height = 2 * def.lent.half.z;
    const amb_pose placed = pose_from(object.getWorldTransform());
    centre_offset = direction_to_world(&placed, point_to_local(&pose, AMB_ZERO));
}

void Body::take_over(amb_body_def &def) {
    const amble_character_def &character = *def.def;
    const btBroadphaseProxy *proxy = object.getBroadphaseHandle();
    cold.original = {object.getCollisionShape(),
                     object.getUserPointer(),
                     object.getCollisionFlags(),
                     object.getActivationState(),
                     proxy ? proxy->m_collisionFilterGroup : 0,
                     proxy ? proxy->m_collisionFilterMask : 0,
                     proxy != nullptr,
                     false};
    cold.original.rejoined = proxy && must_rejoin();
    if (cold.original.rejoined) leave_world();
    const bool keeps_filter = proxy && !Body::must_rejoin();
    cold.group = keeps_filter ? cold.original.group : character.group;
    cold.mask = keeps_filter ? cold.original.mask : character.mask;
    keeps_shape = character.keep_body_shape;
    cold.host_shape = keeps_shape ? nullptr : shape_in(character);
    if (cold.host_shape) borrow_shape(def);
    if (borrowed) def.centre = add(from_bullet(object.getWorldTransform().getOrigin()), centre_offset);
    if (character.body_user) object.setUserPointer(character.body_user);
    object.setCollisionFlags((cold.original.flags & ~btCollisionObject::CF_STATIC_OBJECT) |
                             btCollisionObject::CF_CHARACTER_OBJECT |
                             (is_ghost(object) ? 0 : btCollisionObject::CF_KINEMATIC_OBJECT));
    object.forceActivationState(DISABLE_DEACTIVATION);
    host.accel.set_reads_pairs(accel, is_ghost(object));
}

void Body::give_back() {
    object.setCollisionFlags(cold.original.flags);
    object.setUserPointer(cold.original.user);
    object.forceActivationState(cold.original.activation);
    if (!keeps_shape) object.setCollisionShape(cold.original.shape);
}

void Body::transfer_from(Body &old, amb_body_def &def) {
    AMB_ASSERT(old.borrowed && &old.object == &object);
    void *user = object.getUserPointer();
    old.suppress_nothing();
    old.enable(false);
    old.give_back();
    old.cold.transferred = true;
    take_over(def);
    object.setUserPointer(user);
    cold.original = old.cold.original;
    cold.group = old.cold.group;
    cold.mask = old.cold.mask;
    cold.regrouped = old.cold.regrouped;
}

void Body::destroy() {
    host.accel.set_reads_pairs(accel, false);
    if (host.is_guest() || cold.transferred) return cold.free_storage(host);
    suppress_nothing();
    if (!borrowed || !cold.original.in_world || cold.original.rejoined) enable(false);
    if (borrowed) {
        if (cold.regrouped && cold.original.in_world) set_groups(cold.original.group, cold.original.mask);
        give_back();
        if (cold.original.in_world && cold.taken_out && !object.getBroadphaseHandle())
            join_world(cold.original.group, cold.original.mask);
        if (object.getBroadphaseHandle()) host.bullet.updateSingleAabb(&object);
    }
    cold.free_storage(host);
}

void Body::leave_world() {
    const btBroadphaseProxy *proxy = object.getBroadphaseHandle();
    if (!proxy) return;
    cold.group = proxy->m_collisionFilterGroup;
    cold.mask = proxy->m_collisionFilterMask;
    host.bullet.removeCollisionObject(&object);
    accel.parked = false;
    cold.taken_out = true;
}

void Body::enable(bool enabled) {
    if (!enabled) return leave_world();
    if (!object.getBroadphaseHandle()) join_world(cold.group, cold.mask);
    cold.taken_out = false;
    host.accel.balance_tree(object);
    suppress_surroundings();
}

uint64_t Body::filter_hash() const {
    const btBroadphaseProxy *proxy = object.getBroadphaseHandle();
    Hash hash;
    if (proxy) hash.add(proxy->m_collisionFilterGroup, proxy->m_collisionFilterMask);
    hash.add(uint64_t(serial_of(object)));
    // Only the host's entries count, in any order.
    uint64_t ignored = 0;
    const auto hash_of_entry = [](const btCollisionObject *entry) {
        Hash of_entry;
        of_entry.add(entry);
        of_entry.add(of_entry.value());
        return of_entry.value();
    };
    for (int i = 0; i < ignore_list(object).size(); i++) ignored += hash_of_entry(ignore_list(object)[i]);
    for (const Suppressed &entry : suppressed) ignored -= hash_of_entry(entry.object);
    return hash.value() + ignored;
}

void Body::read(bool, amb_body_changes &changes) {
    uint64_t filter = filter_hash();
    changes.filter_changed = std::exchange(known_filter, filter) != filter;
    const btVector3 &origin = object.getWorldTransform().getOrigin();
    changes.moved_by_host = !equal(origin, written_origin);
    if (changes.moved_by_host) changes.centre = add(from_bullet(origin), centre_offset);
    written_origin = origin;
}

bool Body::has_shape_of(const amb_body_state &state) const {
    return state.radius == radius && state.height == height && state.length == length && state.shape == shape;
}

btConvexShape *Body::flat_shape_for(const amb_body_state &state) {
    if (shape != AMBLE_LENT_SHAPE) return cold.own_flat_shape.make(state, axis);
    if (height == 2 * state.lent->half.z) return static_cast<btConvexShape *>(cold.host_shape);
    cold.own_squashed_shape.resize(*state.lent, height);
    return &cold.own_squashed_shape;
}

btCollisionShape *Body::shape_for(const amb_body_state &state) {
    const btScalar reach =
        keeps_contacts ? btScalar(AMB_TOUCH_METRES * amb_world_def(host.world)->units_per_metre) : 0;
    if (shape != AMBLE_CAPSULE && shape != AMBLE_LYING_CAPSULE) {
        btConvexShape *flat = flat_shape_for(state);
        return keeps_contacts ? cold.own_reaching_shape.wrap(*flat, reach) : flat;
    }
    const bool lies = shape == AMBLE_LYING_CAPSULE;
    cold.own_capsule.resize(lies ? (axis + 1) % 3 : axis, radius, lies ? greater(length, height) : height);
    cold.own_capsule.reach = reach;
    const bool fits_hosts =
        !lies && !keeps_contacts && radius == cold.host_radius && height == cold.host_height;
    return fits_hosts ? cold.host_shape : &cold.own_capsule;
}

void Body::update_shape(const amb_body_state &state) {
    const bool changes_shape = std::exchange(shape, state.shape) != state.shape;
    length = state.length;
    radius = state.radius;
    height = state.height;
    if (keeps_shape) return;
    if (changes_shape) facing = AMB_ZERO;
    // Each pair has an algorithm for the types of its two shapes.
    const bool is_paired = object.getBroadphaseHandle() != nullptr;
    const int type = is_paired ? object.getCollisionShape()->getShapeType() : 0;
    btCollisionShape *worn = shape_for(state);
    if (is_paired && (changes_shape || type != worn->getShapeType()))
        host.bullet.getPairCache()->cleanProxyFromPairs(object.getBroadphaseHandle(),
                                                        host.bullet.getDispatcher());
    object.setCollisionShape(worn);
}

// The host's own body keeps its heading while its shape is round, and is only stood upright.
void Body::turn(const amb_body_state &state) {
    btMatrix3x3 &basis = object.getWorldTransform().getBasis();
    up = state.up;
    facing = state.facing;
    pitch = state.pitch;
    centre_offset = AMB_ZERO;
    if (shape == AMBLE_LENT_SHAPE) {
        const amb_pose axes = {AMB_ZERO, facing, cross(up, facing), up},
                       pose = pose_to_world(&axes, &state.lent->convex.pose);
        basis = transform_from(pose).getBasis();
        centre_offset = negate(pose.origin);
        return;
    }
    const bool keeps_heading = borrowed && shape < AMBLE_BOX;
    if (keeps_heading && equal(basis.getColumn(axis), to_bullet(up))) return;
    vec columns[3];
    const double level = sqrt(1 - square(pitch));
    columns[axis] = pitch == 0 ? up : along(scale(up, level), facing, -pitch);
    columns[(axis + 1) % 3] = keeps_heading ? square_to(from_bullet(basis.getColumn((axis + 1) % 3)), up)
                                            : along(scale(facing, level), up, pitch);
    columns[(axis + 2) % 3] = cross(columns[axis], columns[(axis + 1) % 3]);
    basis = transform_from({AMB_ZERO, columns[0], columns[1], columns[2]}).getBasis();
}

bool Body::can_write_alone(const amb_body_state &state) {
    return has_shape_of(state) && state.no_clip == no_clip && state.loose_ground == loose_ground &&
           host.accel.stays_parked(object, accel, state);
}

void Body::set_pose(const amb_body_state &state) {
    bool upright = equal(object.getWorldTransform().getBasis().getColumn(axis), to_bullet(state.up));
    if (!keeps_shape &&
        (borrowed || !upright || !same(state.up, up) || !same(state.facing, facing) || state.pitch != pitch))
        turn(state);
    if (keeps_shape) up = state.up;
    const btVector3 origin = to_bullet(sub(state.centre, centre_offset));
    object.getWorldTransform().setOrigin(origin);
    written_origin = origin;
}

void Body::place(const amb_body_state &state) {
    const bool kept_contacts = std::exchange(keeps_contacts, state.keep_static_contacts);
    // In a dynamics world, the bodies that can be parked refuse contacts with other characters anyway.
    host.accel.set_reads_pairs(accel, is_ghost(object) || (keeps_contacts && !host.has_dynamics()));
    if (kept_contacts && !keeps_contacts && object.getBroadphaseHandle())
        host.bullet.getPairCache()->cleanProxyFromPairs(object.getBroadphaseHandle(),
                                                        host.bullet.getDispatcher());
    if (!has_shape_of(state) || kept_contacts != keeps_contacts) update_shape(state);
    if (state.no_clip != no_clip) {
        no_clip = state.no_clip;
        const int passive = btCollisionObject::CF_NO_CONTACT_RESPONSE;
        object.setCollisionFlags((object.getCollisionFlags() & ~passive) |
                                 (no_clip ? passive : cold.original.flags & passive));
    }
    bool jumped =
        (to_bullet(sub(state.centre, centre_offset)) - written_origin).length2() > btScalar(square(radius));
    set_pose(state);
    if (!object.getBroadphaseHandle()) return;
    // Only within its own tick is a guest sure that nothing else has moved.
    if (host.is_lone_guest() && amb_world_is_busy(host.world))
        host.search.update_bounds(object);
    else
        host.accel.update_bounds(object, accel, state);
    if (jumped && state.dynamic) suppress_surroundings();
}

void Body::write(const amb_body_state &state) {
    place(state);
    loose_ground = state.loose_ground;
    object.setInterpolationWorldTransform(object.getWorldTransform());
}

bool Body::write_alone(const amb_body_state &state) {
    if (!can_write_alone(state)) return false;
    set_pose(state);
    object.setInterpolationWorldTransform(object.getWorldTransform());
    return true;
}

} // namespace amble
