// Answers for shapes that are not copied. The controller measures convex ones by their support functions.
// The rest go to Bullet's own contact test, ray test and convex sweep, each asked in a frame centred on the
// question, where single precision is at its best.
#include "bullet_shim/body.hpp"
#include "bullet_shim/convex.hpp"
#include "bullet_shim/distance_field.hpp"

#include <BulletCollision/NarrowPhaseCollision/btRaycastCallback.h>

namespace amble {
namespace {

// Bullet's convex queries have absolute tolerances of up to a centimetre, so convex shapes are asked about
// at a zoom that makes the question this large.
constexpr double zoomed_size = 4;

double zoom_for(const Leaf &leaf, double size) { return leaf.shape.isConvex() ? zoomed_size / size : 1; }

// A stand-in for one leaf of the host's object.
struct Target : btCollisionObject {
    Target(const Leaf &leaf, vec origin, double zoom)
        : zoomed(leaf.shape.isConvex()
                     ? static_cast<btConvexShape *>(const_cast<btCollisionShape *>(&leaf.shape))
                     : nullptr,
                 btScalar(zoom)) {
        amb_pose pose = leaf.pose;
        pose.origin = scale(sub(pose.origin, origin), zoom);
        setCollisionShape(leaf.shape.isConvex() ? &zoomed : const_cast<btCollisionShape *>(&leaf.shape));
        setWorldTransform(transform_from(pose));
    }

    btUniformScalingShape zoomed;
};

struct Caster : btCollisionObject {
    Caster(const amb_capsule &capsule, double extra_radius, double zoom)
        : centre(mix(capsule.low, capsule.high, 0.5)), zoom(zoom) {
        vec span = sub(capsule.high, capsule.low), z = unit_or(span, make_vec(0, 0, 1)),
            x = any_perpendicular(z);
        double radius = capsule.radius + extra_radius;
        shape.resize(2, radius * zoom, (length(span) + 2 * radius) * zoom);
        setCollisionShape(&shape);
        setWorldTransform(transform_from({AMB_ZERO, x, cross(z, x), z}));
    }

    Capsule shape;
    vec centre;
    double zoom;
};

template <class Visit>
void visit_queried(Host &host, const amb_object &object, const amb_aabb &region, Visit &&visit) {
    visit_leaves({*object_of(object.id)->getCollisionShape(), object.pose, -1}, region,
                 [&](const Leaf &leaf) {
                     if (!is_copied(host, leaf.shape)) visit(leaf);
                 });
}

bool is_measured(const Host &host, const Leaf &leaf) { return !host.bullet_queries && leaf.shape.isConvex(); }

struct ContactReader : btCollisionWorld::ContactResultCallback {
    ContactReader(const Caster &caster, const Leaf &leaf, double range, amb_contact_sink *sink)
        : caster(caster), leaf(leaf), range(range), sink(sink) {}

    btScalar addSingleResult(btManifoldPoint &point, const btCollisionObjectWrapper *first, int first_part,
                             int first_index, const btCollisionObjectWrapper *, int second_part,
                             int second_index) override {
        bool swapped = first->getCollisionObject() != &caster;
        bool has_parts = leaf.shape.isConcave() && !leaf.shape.isInfinite();
        amb_hit hit = {along(caster.centre,
                             from_bullet(swapped ? point.getPositionWorldOnA() : point.getPositionWorldOnB()),
                             1 / caster.zoom),
                       from_bullet(swapped ? -point.m_normalWorldOnB : point.m_normalWorldOnB),
                       point.getDistance() / caster.zoom + range,
                       {leaf.child, -1, -1}};
        if (has_parts)
            hit.sub_shape = {leaf.child, swapped ? first_part : second_part,
                             swapped ? first_index : second_index};
        amb_report_contact(sink, &hit);
        return 0;
    }

    const Caster &caster;
    const Leaf &leaf;
    double range;
    amb_contact_sink *sink;
};

struct RayReader : btCollisionWorld::RayResultCallback {
    btScalar addSingleResult(btCollisionWorld::LocalRayResult &result, bool in_world) override {
        if (result.m_hitFraction <= 0) return m_closestHitFraction; // it began inside
        normal = in_world
                     ? result.m_hitNormalLocal
                     : result.m_collisionObject->getWorldTransform().getBasis() * result.m_hitNormalLocal;
        sub_shape = {child, -1, -1};
        if (result.m_localShapeInfo)
            sub_shape = {child, result.m_localShapeInfo->m_shapePart,
                         result.m_localShapeInfo->m_triangleIndex};
        return m_closestHitFraction = result.m_hitFraction;
    }

    int32_t child = -1;
    btVector3 normal{0, 0, 0};
    amble_sub_shape sub_shape = {};
};

struct SweepReader : btCollisionWorld::ConvexResultCallback {
    btScalar addSingleResult(btCollisionWorld::LocalConvexResult &result, bool) override {
        return m_closestHitFraction = result.m_hitFraction;
    }
};

btTransform at(vec position) { return btTransform(btMatrix3x3::getIdentity(), to_bullet(position)); }

void cast_by_bullet(const Leaf &leaf, vec from, vec span, double &share, amb_hit &hit) {
    const double zoom = zoom_for(leaf, length(span));
    Target target(leaf, from, zoom);
    RayReader reader;
    reader.child = leaf.child;
    reader.m_closestHitFraction = btScalar(share);
    auto cast = [&](unsigned flags) {
        reader.m_flags = flags;
        btCollisionWorld::rayTestSingle(at(AMB_ZERO), at(scale(span, zoom)), &target,
                                        target.getCollisionShape(), target.getWorldTransform(), reader);
        return reader.m_closestHitFraction < btScalar(share);
    };
    // Bullet's usual convex ray has the better normals, but misses large turned boxes now and then.
    if (!cast(0) && !(leaf.shape.isConvex() && cast(btTriangleRaycastCallback::kF_UseGjkConvexCastRaytest)))
        return;
    share = reader.m_closestHitFraction;
    hit.normal = from_bullet(reader.normal);
    hit.sub_shape = reader.sub_shape;
}

} // namespace

// Bullet reports separated points erratically, so the capsule is fattened by the range instead.
void query_contacts(void *self, const amb_object *object, const amb_capsule *capsule, double range,
                    amb_contact_sink *sink) {
    Host &host = *static_cast<Host *>(self);
    const amb_aabb region = box_around(capsule->low, capsule->high, capsule->radius + range);
    // Bullet rounds the edges of a box or a cylinder, and a flat base needs them sharp. So it is measured.
    amb_flat_shape core;
    double core_range;
    const bool is_flat = amb_sink_flat_shape(sink, &core, &core_range);
    visit_queried(host, *object, region, [&](const Leaf &leaf) {
        if (is_distance_field(leaf.shape)) return DistanceField(leaf).report_contacts(*capsule, range, sink);
        if (is_measured(host, leaf) || (is_flat && leaf.shape.isConvex())) {
            const amb_convex convex = convex_from(leaf.shape, leaf.pose);
            return amb_report_convex(sink, &convex, leaf.child);
        }
        if (is_flat)
            return visit_triangles(leaf, region, [&](const vec *corners, double margin, amble_sub_shape id) {
                amb_report_triangle(sink, corners, margin, id);
            });
        // Bullet passes over a triangle until the capsule reaches it, whatever its margin.
        double extra = range + (leaf.shape.isConcave() ? leaf.shape.getMargin() : 0);
        Caster caster(*capsule, extra, zoom_for(leaf, capsule->radius));
        Target target(leaf, caster.centre, caster.zoom);
        ContactReader reader(caster, leaf, extra, sink);
        host.bullet.contactPairTest(&caster, &target, reader);
    });
}

bool query_ray(void *self, const amb_object *object, amble_vec3 from, amble_vec3 to, amb_hit *hit) {
    Host &host = *static_cast<Host *>(self);
    double share = 1;
    *hit = {};
    visit_queried(host, *object, box_around(from, to, 0), [&](const Leaf &leaf) {
        if (is_distance_field(leaf.shape)) return DistanceField(leaf).cast(from, sub(to, from), share, *hit);
        if (!is_measured(host, leaf)) return cast_by_bullet(leaf, from, sub(to, from), share, *hit);
        const amb_convex convex = convex_from(leaf.shape, leaf.pose);
        if (amb_cast_at_convex(&convex, from, to, &share, &hit->normal))
            hit->sub_shape = {leaf.child, -1, -1};
    });
    hit->point = mix(from, to, share);
    hit->distance = share * length(sub(to, from));
    return share < 1;
}

double query_sweep(void *self, const amb_object *object, const amb_capsule *capsule, amble_vec3 move) {
    SweepReader reader;
    amb_aabb start = box_around(capsule->low, capsule->high, capsule->radius);
    Host &host = *static_cast<Host *>(self);
    visit_queried(host, *object, box_swept(start, move), [&](const Leaf &leaf) {
        // Exact contacts need no head start.
        if (is_measured(host, leaf) || is_distance_field(leaf.shape)) reader.m_closestHitFraction = 0;
        if (reader.m_closestHitFraction == 0) return;
        Caster caster(*capsule, 0, zoom_for(leaf, capsule->radius));
        Target target(leaf, caster.centre, caster.zoom);
        const btTransform end = at(scale(move, caster.zoom)) * caster.getWorldTransform();
        btCollisionWorld::objectQuerySingle(&caster.shape, caster.getWorldTransform(), end, &target,
                                            target.getCollisionShape(), target.getWorldTransform(), reader,
                                            0);
    });
    return reader.m_closestHitFraction;
}

} // namespace amble
