// Contacts and rays for a btSdfCollisionShape. Bullet's own queries meet one only with a sphere or with the
// corners of a polyhedron.
#ifndef AMBLE_SHIM_DISTANCE_FIELD_HPP
#define AMBLE_SHIM_DISTANCE_FIELD_HPP

#include "bullet_shim/leaves.hpp"

#include <BulletCollision/CollisionShapes/btSdfCollisionShape.h>

namespace amble {

class DistanceField {
  public:
    explicit DistanceField(const Leaf &leaf)
        : leaf(leaf), shape(static_cast<btSdfCollisionShape &>(const_cast<btCollisionShape &>(leaf.shape))) {
        shape.getAabb(btTransform::getIdentity(), low, high);
        const btVector3 inset =
            btVector3(1, 1, 1) * shape.getMargin() + (high - low) * btScalar(domain_inset);
        low += inset;
        high -= inset;
    }

    // Reports each point along the axis that is nearer to the surface than those beside it.
    void report_contacts(const amb_capsule &capsule, double range, amb_contact_sink *sink) const {
        const int gaps =
            int(clamp(ceil(length(sub(capsule.high, capsule.low)) * samples_per_radius / capsule.radius), 1,
                      most_samples));
        double before = HUGE_VAL;
        amb_hit here = nearest_to(capsule.low);
        for (int i = 1; i <= gaps + 1; i++) {
            const amb_hit next =
                i <= gaps ? nearest_to(mix(capsule.low, capsule.high, double(i) / gaps)) : nothing();
            const bool nearest = here.distance < before && here.distance <= next.distance;
            before = here.distance;
            here.distance -= capsule.radius;
            if (nearest && here.distance <= range) amb_report_contact(sink, &here);
            here = next;
        }
    }

    // Shortens `share` where the ray meets the surface sooner. One that begins inside meets nothing.
    void cast(vec from, vec span, double &share, amb_hit &hit) const {
        const double size = length(span), arrived = arrival_share * size;
        double gone = 0;
        for (int step = 0; step < most_samples && gone < share * size; step++) {
            const amb_hit here = nearest_to(along(from, span, gone / size));
            if (here.distance > arrived) {
                gone += here.distance;
                continue;
            }
            if (step == 0) return;
            share = (gone + here.distance) / size;
            hit = here;
            return;
        }
    }

  private:
    static constexpr int samples_per_radius = 4, most_samples = 256;
    static constexpr double domain_inset = 1e-5, arrival_share = 1e-4;

    static amb_hit nothing() { return {AMB_ZERO, AMB_ZERO, HUGE_VAL, {}}; }

    // Outside the field's domain, by way of the nearest point within it.
    amb_hit nearest_to(vec point) const {
        const btVector3 local = to_bullet(point_to_local(&leaf.pose, point));
        btVector3 within = local, gradient(0, 0, 0);
        within.setMax(low);
        within.setMin(high);
        btScalar distance = 0;
        if (!shape.queryPoint(within, distance, gradient) || gradient.fuzzyZero()) return nothing();
        vec normal = direction_to_world(&leaf.pose, from_bullet(gradient.normalized()));
        const vec surface = along(point_to_world(&leaf.pose, from_bullet(within)), normal, -distance);
        if (equal(within, local)) return {surface, normal, distance, {leaf.child, -1, -1}};
        return {
            surface, unit_or(sub(point, surface), normal), length(sub(point, surface)), {leaf.child, -1, -1}};
    }

    const Leaf &leaf;
    btSdfCollisionShape &shape;
    btVector3 low, high; // of the domain
};

} // namespace amble

#endif
