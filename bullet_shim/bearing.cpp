#include "bullet_shim/bearing.hpp"

namespace amble {
namespace {

constexpr int most_props = 16;
constexpr uint64_t remembered_ticks = 30;
constexpr double opposing_cosine = 0.7;

// Whether the origin is among the points, seen along `axis`, or within `margin` of being so.
bool surround(const vec *points, int count, vec origin, vec axis, double margin) {
    for (int i = 0; i < count; i++) {
        for (int k = 0; k < count; k++) {
            vec outward = unit_or(cross(sub(points[k], points[i]), axis), AMB_ZERO);
            double furthest = -HUGE_VAL;
            for (int n = 0; n < count; n++)
                furthest = greater(furthest, dot(outward, sub(points[n], origin)));
            if (furthest < -margin) return false;
        }
    }
    return count >= 3;
}

bool is_propped(btDispatcher &dispatcher, const btCollisionObject &body, vec point, vec direction) {
    vec props[most_props], centre = from_bullet(body.getWorldTransform().getOrigin());
    int count = 0;
    for (int i = 0; i < dispatcher.getNumManifolds(); i++) {
        const btPersistentManifold &manifold = *dispatcher.getManifoldByIndexInternal(i);
        bool first = manifold.getBody0() == &body;
        if ((!first && manifold.getBody1() != &body) ||
            is_sensor(first ? *manifold.getBody1() : *manifold.getBody0()))
            continue;
        for (int k = 0; k < manifold.getNumContacts() && count < most_props; k++) {
            const btManifoldPoint &contact = manifold.getContactPoint(k);
            if (dot(from_bullet(contact.m_normalWorldOnB), direction) * (first ? -1 : 1) > opposing_cosine)
                props[count++] = from_bullet(contact.getPositionWorldOnB());
        }
    }
    // A box often rests on three corners for a step, with its centre right on the line between two.
    double margin = length(flatten(sub(point, centre), direction)) / 20;
    return surround(props, count, centre, direction, margin) && surround(props, count, point, direction, 0);
}

} // namespace

bool Bearings::bears_torque(btDispatcher &dispatcher, const btCollisionObject &body, vec point, vec direction,
                            uint64_t tick) {
    borne.truncate(
        size_t(std::remove_if(borne.begin(), borne.end(),
                              [tick](const Borne &old) { return tick - old.tick > remembered_ticks; }) -
               borne.begin()));
    Borne *known = borne.find(object_id(&body));
    if (!is_propped(dispatcher, body, point, direction))
        return known && length(sub(point, known->point)) <
                            body.getCollisionShape()->getContactBreakingThreshold(gContactBreakingThreshold);
    if (known) borne.erase(known);
    borne.add_sorted({object_id(&body), tick, point});
    return true;
}

} // namespace amble
