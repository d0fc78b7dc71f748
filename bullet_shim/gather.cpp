// Copies the true surfaces of Bullet's shapes out to the controller.
#include "bullet_shim/body.hpp"
#include "bullet_shim/compat/capsule_fit.hpp"
#include "bullet_shim/leaves.hpp"

#include <BulletDynamics/Dynamics/btRigidBody.h>

namespace amble {
namespace {

struct TriangleCopier : btTriangleCallback {
    TriangleCopier(const Leaf &leaf, amb_gather *sink)
        : leaf(leaf), sink(sink), margin(leaf.shape.getMargin()) {
        const btVector3 &scaling = leaf.shape.getLocalScaling();
        const amb_pose unturned = {leaf.pose.origin, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
        turned = !same_pose(&leaf.pose, &unturned);
        mirrored = scaling.x() * scaling.y() * scaling.z() < 0;
        // A GImpact shape's margin is not part of its surface in Bullet's own queries.
        if (leaf.shape.getShapeType() == GIMPACT_SHAPE_PROXYTYPE) margin = 0;
    }

    void processTriangle(btVector3 *vertices, int part, int index) override {
        vec corners[3] = {from_bullet(vertices[0]), from_bullet(vertices[mirrored ? 2 : 1]),
                          from_bullet(vertices[mirrored ? 1 : 2])};
        for (vec &corner : corners)
            corner = turned ? point_to_world(&leaf.pose, corner) : add(leaf.pose.origin, corner);
        amb_gather_triangle(sink, corners, margin, {leaf.child, part, index});
    }

    const Leaf &leaf;
    amb_gather *sink;
    double margin;
    bool turned, mirrored;
};

void copy_round(const Leaf &leaf, vec half_axis, double radius, amb_gather *sink) {
    const amb_capsule capsule = {point_to_world(&leaf.pose, negate(half_axis)),
                                 point_to_world(&leaf.pose, half_axis), radius};
    amb_gather_capsule(sink, &capsule, leaf.child);
}

void copy_leaf(Host &host, const Leaf &leaf, const amb_aabb &region, amb_gather *sink) {
    const btCollisionShape &shape = leaf.shape;
    switch (shape.getShapeType()) {
    case BOX_SHAPE_PROXYTYPE: {
        vec core = from_bullet(static_cast<const btBoxShape &>(shape).getHalfExtentsWithoutMargin());
        return amb_gather_box(sink, &leaf.pose, absolute(core), shape.getMargin(), leaf.child);
    }
    case SPHERE_SHAPE_PROXYTYPE:
        return copy_round(leaf, AMB_ZERO, static_cast<const btSphereShape &>(shape).getRadius(), sink);
    case CAPSULE_SHAPE_PROXYTYPE: {
        const auto &capsule = static_cast<const btCapsuleShape &>(shape);
        btVector3 half_axis(0, 0, 0);
        half_axis[capsule.getUpAxis()] = capsule.getHalfHeight();
        return copy_round(leaf, from_bullet(half_axis), capsule.getRadius(), sink);
    }
    case CONVEX_HULL_SHAPE_PROXYTYPE: {
        const Hull *hull = host.hulls.find(static_cast<const btConvexHullShape &>(shape));
        if (!hull) return;
        if (!hull->is_box)
            return amb_gather_hull(sink, &leaf.pose, &hull->features, shape.getMargin(), leaf.child);
        const amb_pose box = pose_to_world(&leaf.pose, &hull->box);
        return amb_gather_box(sink, &box, hull->half_extents, shape.getMargin(), leaf.child);
    }
    case STATIC_PLANE_PROXYTYPE: {
        const auto &plane = static_cast<const btStaticPlaneShape &>(shape);
        vec normal =
            unit_or(direction_to_world(&leaf.pose, from_bullet(plane.getPlaneNormal())), leaf.pose.z);
        return amb_gather_plane(sink, {normal, dot(normal, leaf.pose.origin) + plane.getPlaneConstant()},
                                leaf.child);
    }
    default: {
        TriangleCopier copier(leaf, sink);
        btVector3 low, high;
        local_bounds(leaf.pose, region, copier.margin, low, high);
        static_cast<const btConcaveShape &>(shape).processAllTriangles(&copier, low, high);
    }
    }
}

void copy_object(Host &host, const btCollisionObject &object, const amb_pose &pose, const amb_aabb &region,
                 amb_gather *sink) {
    bool queried = false;
    visit_leaves({*object.getCollisionShape(), pose, -1}, region, [&](const Leaf &leaf) {
        if (is_copied(host, leaf.shape))
            copy_leaf(host, leaf, region, sink);
        else
            queried = true;
    });
    if (queried) amb_gather_queried(sink, bounds_of(*object.getCollisionShape(), transform_from(pose)));
}

// Guests meet capsule to capsule, or the corner of one's box would shove another without being stopped.
bool copy_character(const Body &guest, const btCollisionObject &object, const amb_pose &pose,
                    amb_gather *sink) {
    if (!(object.getCollisionFlags() & btCollisionObject::CF_CHARACTER_OBJECT) || is_sensor(object) ||
        !object.getCollisionShape()->isConvex())
        return false;
    const vec up = guest.upward();
    // Only another guest bears being dipped into; any other character would back away.
    const double berth =
        is_ghost(object) ? 0 : detail::thinning_metres * amb_world_def(guest.host.world)->units_per_metre;
    const detail::CapsuleFit fit =
        detail::fit_capsule(*static_cast<const btConvexShape *>(object.getCollisionShape()),
                            object.getWorldTransform().getBasis(), to_bullet(up));
    const double half_axis = fit.height / 2 - fit.radius;
    const amb_capsule capsule = {along(pose.origin, up, fit.middle - half_axis),
                                 along(pose.origin, up, fit.middle + half_axis), fit.radius + berth};
    amb_gather_capsule(sink, &capsule, -1);
    return true;
}

struct CandidateFinder : btBroadphaseAabbCallback {
    explicit CandidateFinder(Array<btCollisionObject *> &found) : found(found) {}

    bool process(const btBroadphaseProxy *proxy) override {
        complete = found.push(static_cast<btCollisionObject *>(proxy->m_clientObject)) && complete;
        return true;
    }

    Array<btCollisionObject *> &found;
    bool complete = true;
};

bool ask_broadphase(btCollisionWorld &bullet, const amb_aabb &region, Array<btCollisionObject *> &found) {
    CandidateFinder finder(found);
    btVector3 low, high;
    local_bounds({AMB_ZERO, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}}, region, 0, low, high);
    bullet.getBroadphase()->aabbTest(low, high, finder);
    return finder.complete;
}

} // namespace

amb_object Host::describe(btCollisionObject &object) {
    amb_object description = {object_id(&object),
                              serial_of(object),
                              uint32_t(object.getWorldArrayIndex()),
                              0,
                              pose_from(object.getWorldTransform()),
                              AMB_ZERO,
                              AMB_ZERO};
    bool loose = is_loose(object), sensor = is_sensor(object),
         movable = !object.isStaticObject() || object.isKinematicObject();
    bool character = object.getCollisionFlags() & btCollisionObject::CF_CHARACTER_OBJECT;
    if (movable) description.flags |= AMB_OBJECT_MOVABLE;
    if (loose && !sensor) description.flags |= AMB_OBJECT_LOOSE;
    if (sensor) description.flags |= AMB_OBJECT_SENSOR;
    if (character) description.flags |= AMB_OBJECT_CHARACTER;
    const btRigidBody *body = btRigidBody::upcast(&object);
    if (body && movable && body->isActive()) {
        description.velocity = from_bullet(body->getLinearVelocity());
        description.spin = from_bullet(body->getAngularVelocity());
    }
    if (movable && !sensor && !(body && loose)) platforms.describe(object, description);
    return description;
}

bool Host::find_candidates(const amb_aabb &region, bool by_watch) {
    candidates.truncate(0);
    if (!by_watch || !watch.find(bullet.getCollisionObjectArray(), region, candidates)) {
        candidates.truncate(0);
        if (!ask_broadphase(bullet, region, candidates)) return false;
    }
    if (!platforms.add_passing(bullet, region, candidates)) return false;
    for (const btCollisionObject *object : candidates) prefetch_object(*object);
    for (const btCollisionObject *object : candidates) prefetch_proxy_and_shape(*object);
    std::sort(candidates.begin(), candidates.end(),
              [](const btCollisionObject *a, const btCollisionObject *b) {
                  return a->getWorldArrayIndex() < b->getWorldArrayIndex();
              });
    return true;
}

bool Host::gather(Body &body, const amb_aabb &region, amb_gather *sink) {
    bool aside = amb_gather_is_aside(sink), secluded = true;
    if (!find_candidates(region, watch_is_current && !aside)) return false;
    hulls.starved = false;
    if (!aside) body.begin_muting();
    for (btCollisionObject *object : candidates) {
        if (body_of(object)) continue;
        secluded = secluded && Parking::is_scenery(*object);
        if (is_soft(*object) || !body.meets(*object)) continue;
        const amb_object description = describe(*object);
        bool wanted = amb_gather_object(sink, &description);
        if (wanted && !(is_guest() && copy_character(body, *object, description.pose, sink)))
            copy_object(*this, *object, description.pose, region, sink);
        if (!aside && !body.sort_out(*object, wanted && amb_gather_is_solid(sink))) return false;
    }
    if (!aside) body.end_muting();
    if (!aside) body.secluded = secluded;
    return !hulls.starved;
}

} // namespace amble
