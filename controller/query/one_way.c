#include "controller/query/one_way.h"

/* A surface whose way is within this cosine of up or down is a platform. Any other is a gate. */
static const double platform_cosine = 0.5;

bool amb_one_way_blocks(const amb_probe *probe, const amb_contact *contact, vec one_way,
                        const vec *position) {
    const amb_object *object = amb_object_of(probe, contact);
    const vec way = unit_or(direction_to_world(&object->pose, one_way), AMB_ZERO);
    const bool is_gate = fabs(dot(way, probe->up)) < platform_cosine;
    /* All that faces the way blocks, except the rim of a platform, which is walked into from the side. */
    if (dot(contact->normal, way) <= (is_gate || contact->flat ? AMB_ONE_WAY_COSINE : platform_cosine))
        return false;
    if (!position) return true;
    const vec start = amb_start_seen_from(probe, object, contact->point);
    const double approach = dot(contact->normal, sub(start, *position));
    /* The last of an overlap would otherwise be a wall to a capsule on its way out. Ground lifts it out. */
    const bool lifts = dot(contact->normal, probe->up) >= (is_gate ? contact->slope_cosine : AMB_SIDE_TILT);
    if (!lifts && approach <= 0 && contact->gap < -probe->tolerance.slop) return false;
    return contact->gap + approach >=
           -(contact->flat ? probe->tolerance.touch : AMB_ONE_WAY_EDGE_RADII * probe->radius);
}
