// Copies the true surfaces of Bullet's shapes out to the controller.
#include "bullet_shim/accel/heightfield.hpp"
#include "bullet_shim/body.hpp"
#include "bullet_shim/compat/capsule_fit.hpp"
#include "bullet_shim/convex.hpp"
#include "bullet_shim/leaves.hpp"

namespace amble {
namespace {

void copy_round(const Leaf &leaf, vec half_axis, double radius, amb_gather *sink) {
    const amb_capsule capsule = {point_to_world(&leaf.pose, negate(half_axis)),
                                 point_to_world(&leaf.pose, half_axis), radius};
    amb_gather_capsule(sink, &capsule, leaf.child);
}

// Bullet centres both cylinders and cones halfway up.
void copy_frustum(const Leaf &leaf, int up_axis, double height, double base_radius, double top_radius,
                  double margin, amb_gather *sink) {
    const vec axes[3] = {leaf.pose.x, leaf.pose.y, leaf.pose.z};
    const vec axis = unit_or(scale(axes[up_axis], height < 0 ? -1 : 1), leaf.pose.z);
    const amb_frustum frustum = {along(leaf.pose.origin, axis, -fabs(height) / 2), axis, fabs(height),
                                 fabs(base_radius), fabs(top_radius)};
    amb_gather_frustum(sink, &frustum, margin, leaf.child);
}

void copy_leaf(Host &host, const Leaf &leaf, const amb_aabb &region, amb_gather *sink) {
    const btCollisionShape &shape = leaf.shape;
    switch (shape.getShapeType()) {
    case BOX_SHAPE_PROXYTYPE: {
        const Rounded box = rounded(static_cast<const btBoxShape &>(shape));
        return amb_gather_box(sink, &leaf.pose, from_bullet(box.core), box.margin, leaf.child);
    }
    case SPHERE_SHAPE_PROXYTYPE:
        return copy_round(leaf, AMB_ZERO, static_cast<const btSphereShape &>(shape).getRadius(), sink);
    case CAPSULE_SHAPE_PROXYTYPE: {
        const auto &capsule = static_cast<const btCapsuleShape &>(shape);
        btVector3 half_axis(0, 0, 0);
        half_axis[capsule.getUpAxis()] = capsule.getHalfHeight();
        return copy_round(leaf, from_bullet(half_axis), capsule.getRadius(), sink);
    }
    case CYLINDER_SHAPE_PROXYTYPE: {
        const auto &cylinder = static_cast<const btCylinderShape &>(shape);
        const auto [core, margin] = rounded(cylinder);
        const int up_axis = cylinder.getUpAxis();
        const double radius = core[up_axis == 0 ? 1 : 0]; // it stays round however it is scaled
        return copy_frustum(leaf, up_axis, 2.0 * core[up_axis], radius, radius, margin, sink);
    }
    case CONE_SHAPE_PROXYTYPE: {
        const auto &cone = static_cast<const btConeShape &>(shape);
        return copy_frustum(leaf, cone.getConeUpIndex(), cone.getHeight(), cone.getRadius(), 0,
                            shape.getMargin(), sink);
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
        const auto copy = [&](const vec *corners, double margin, amble_sub_shape id) {
            amb_gather_triangle(sink, corners, margin, id);
        };
        if (amb_world_def(host.world)->portable_broadphase) return visit_triangles(leaf, region, copy);
        visit_triangles(leaf, region, copy, slack_in_bounds(shape));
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

void copy_sharp(const Leaf &leaf, amb_gather *sink) {
    if (leaf.shape.getShapeType() == BOX_SHAPE_PROXYTYPE) {
        const btVector3 half = static_cast<const btBoxShape &>(leaf.shape).getHalfExtentsWithMargin();
        return amb_gather_box(sink, &leaf.pose, from_bullet(half), 0, leaf.child);
    }
    const auto &cylinder = static_cast<const btCylinderShape &>(leaf.shape);
    const int up_axis = cylinder.getUpAxis();
    copy_frustum(leaf, up_axis, 2.0 * cylinder.getHalfExtentsWithMargin()[up_axis], cylinder.getRadius(),
                 cylinder.getRadius(), 0, sink);
}

// A guest meets a character as it meets the guest, or the corner of one's box would shove the other without
// being stopped.
bool copy_character(const Body &guest, const btCollisionObject &object, const amb_pose &pose,
                    const amb_aabb &region, amb_gather *sink) {
    if (!is_character(object) || is_sensor(object) || !object.getCollisionShape()->isConvex()) return false;
    const vec up = guest.upward();
    // Only another guest tolerates an overlap; any other character would back away.
    const double clearance =
        is_ghost(object) ? 0 : detail::thinning_metres * amb_world_def(guest.host.world)->units_per_metre;
    if (guest.host.meets_true_shapes) {
        const btCollisionShape &shape = ReachingShape::unwrap(*object.getCollisionShape());
        if (FlatShape::is(shape))
            copy_sharp({shape, pose, -1}, sink);
        else
            copy_object(guest.host, object, pose, region, sink);
        amb_gather_pad(sink, clearance);
        return true;
    }
    const detail::CapsuleFit fit =
        detail::fit_capsule(*static_cast<const btConvexShape *>(object.getCollisionShape()),
                            object.getWorldTransform().getBasis(), to_bullet(up));
    const double half_axis = fit.height / 2 - fit.radius;
    const amb_capsule capsule = {along(pose.origin, up, fit.middle - half_axis),
                                 along(pose.origin, up, fit.middle + half_axis), fit.radius + clearance};
    amb_gather_capsule(sink, &capsule, -1);
    return true;
}

void sort_by_rank(Array<btCollisionObject *> &objects) {
    std::sort(objects.begin(), objects.end(), [](const btCollisionObject *a, const btCollisionObject *b) {
        return a->getWorldArrayIndex() < b->getWorldArrayIndex();
    });
}

} // namespace

bool Host::find_candidates(const amb_aabb &region, bool use_tracker) {
    bool complete = true;
    candidates.truncate(0);
    if (!use_tracker || !tracker.find(bullet.getCollisionObjectArray(), region, candidates)) {
        candidates.truncate(0);
        btVector3 low, high;
        local_bounds({AMB_ZERO, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}}, region, 0, low, high);
        search.visit(low, high, [&](btCollisionObject &found) { complete &= candidates.push(&found); });
    }
    if (platforms.has_sweeps)
        visit_bvh(platforms.swept_bounds, region, [&](size_t place) {
            amb_platform_sweep &sweep = platforms.sweeps.items[place];
            if (locate(sweep.id, sweep.rank) && !candidates.holds(object_of(sweep.id)))
                complete &= candidates.push(object_of(sweep.id));
        });
    sort_by_rank(candidates);
    return complete;
}

// In a crowd, the two compact trees miss the cache far less than Bullet's.
bool Host::find_neighbours(const btBroadphaseProxy &proxy, bool with_characters) {
    const amb_aabb bounds = {from_bullet(proxy.m_aabbMin), from_bullet(proxy.m_aabbMax)};
    if (!tracker_is_current || !accel.has_tree()) return find_candidates(bounds, false);
    const amb_aabb padded =
        box_around(bounds.low, bounds.high, gContactBreakingThreshold); // as Bullet pads the others
    if (!with_characters) return find_candidates(padded, true);
    if (!find_candidates(padded, true) || !candidates.reserve(candidates.size() + bodies.size()))
        return false;
    const auto add = [](void *list, amble_object body) {
        auto &found = *static_cast<decltype(candidates) *>(list);
        if (object_of(body)->getBroadphaseHandle() && !found.holds(object_of(body)))
            found.push(object_of(body));
    };
    amb_world_visit_bodies(world, &padded, add, &candidates);
    sort_by_rank(candidates);
    return true;
}

bool Host::gather(Body &body, const amb_aabb &region, amb_gather *sink) {
    bool is_query = amb_gather_is_query(sink), only_scenery = true;
    if (!find_candidates(region, tracker_is_current && !is_query)) return false;
    hulls.out_of_memory = false;
    if (!is_query) body.begin_gather();
    for (btCollisionObject *object : candidates) {
        if (body_of(object)) continue;
        only_scenery = only_scenery && Accel::is_scenery(*object);
        if (is_soft(*object) || !body.meets(*object)) continue;
        const amb_object description = describe(*object);
        bool wanted = amb_gather_object(sink, &description);
        if (wanted && !(is_guest() && copy_character(body, *object, description.pose, region, sink)))
            copy_object(*this, *object, description.pose, region, sink);
        if (!is_query && !body.filter_contacts(*object, wanted && amb_gather_is_solid(sink))) return false;
    }
    if (is_query) return !hulls.out_of_memory;
    body.end_gather(only_scenery);
    if (!tracker_is_current) body.neighbourhood.remember(*this, region);
    return !hulls.out_of_memory;
}

} // namespace amble
