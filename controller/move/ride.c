/* Objects are seen where they end the tick. This brings the capsule to that instant too: it goes with its
 * base, and meets each object by their relative motion, so that a room which moves with it is not felt. */
#include "controller/move/mover.h"

enum { tallest_heap = 16 }; /* of things that cannot carry the character, in its heights */

bool amb_ride(amb_mover *mover, vec carry, int32_t base) {
    amb_probe *probe = &mover->probe;
    amb_contact crush;
    probe->skipped_source = base;
    probe->skipped_flags = AMB_OBJECT_MOVABLE | AMB_OBJECT_CHARACTER;
    amb_depenetrate(mover, &crush);
    const vec *plane_normal = mover->plane_normal;
    /* A carry across the plane moves that too. */
    if (plane_normal && fabs(dot(carry, *plane_normal)) > AMB_NEGLIGIBLE_SLOPS * probe->tolerance.slop)
        mover->plane_normal = NULL;
    amb_move_in_air(mover, carry, AMB_ZERO, NULL);
    mover->plane_normal = plane_normal;
    const bool free = mover->blockers.count == 0;
    probe->skipped_source = AMB_NO_SOURCE;
    probe->skipped_flags = 0;
    mover->blockers.count = 0;
    mover->around_known = false;
    return free;
}

/* A loose body that is lighter than the character is left to the solver, which stops it, unless it only
 * follows at the character's own `velocity`. */
static bool can_shove(const amb_mover *mover, const amb_object *object, vec velocity) {
    if (object->flags & (AMB_OBJECT_SENSOR | AMB_OBJECT_CHARACTER)) return false;
    if (!(object->flags & AMB_OBJECT_LOOSE)) return object->flags & AMB_OBJECT_MOVABLE;
    const bool follows =
        length(sub(velocity_at(object, mover->probe.start), velocity)) * mover->probe.seconds <=
        amb_longest_stride(mover);
    return object->mass >= mover->settings->mass || (follows && !(object->flags & AMB_OBJECT_LIGHT));
}

void amb_yield_to_fast_movers(amb_mover *mover, int32_t base, vec velocity) {
    amb_probe *probe = &mover->probe;
    for (int32_t source = 0; source < (int32_t)probe->nearby->sources.count; source++) {
        const amb_object *object = &probe->nearby->sources.items[source].object;
        if (source == base || !can_shove(mover, object, velocity)) continue;
        /* Seen from the object, it was only the capsule that moved. */
        const vec travel = scale(velocity_at(object, probe->start), probe->seconds);
        const vec start = add(probe->start, travel), path = sub(mover->centre, start);
        if (length(path) <= amb_longest_stride(mover) ||
            length(travel) > mover->settings->max_platform_speed * probe->seconds)
            continue;
        amb_contact hit;
        probe->only_source = source;
        double share = amb_probe_sweep(probe, start, path, NULL, &hit);
        probe->only_source = AMB_NO_SOURCE;
        if (share >= 1) continue;
        probe->skipped_source = source;
        probe->skipped_flags = AMB_OBJECT_CHARACTER;
        amb_move_in_air(mover, scale(hit.normal, (share - 1) * dot(hit.normal, path)), AMB_ZERO, NULL);
        probe->skipped_source = AMB_NO_SOURCE;
        probe->skipped_flags = 0;
    }
}

void amb_stay_aboard(amb_mover *mover, double height) {
    amb_probe *probe = &mover->probe;
    const amb_source *sources = probe->nearby->sources.items;
    const double depth = height + probe->radius + AMB_SUNK_FLOOR_METRES * probe->tolerance.metre;
    const int32_t found = mover->ground.source;
    if (found < 0 || found == AMB_NO_SOURCE || (sources[found].object.flags & AMB_OBJECT_MOVABLE)) return;
    amb_contact floor;
    for (int32_t source = 0; source < (int32_t)probe->nearby->sources.count; source++) {
        if (sources[source].object.id != probe->vehicle) continue;
        probe->only_source = source;
        if (amb_probe_ray(probe, mover->centre, scale(probe->up, -depth), &floor)) {
            mover->ground.source = source;
            mover->ground.sub_shape = floor.sub_shape;
        }
        probe->only_source = AMB_NO_SOURCE;
    }
}

const amb_object *amb_find_carrier(amb_mover *mover) {
    const uint32_t cannot_carry = AMB_OBJECT_LIGHT | AMB_OBJECT_SMALL;
    amb_probe *probe = &mover->probe;
    if (mover->ground.source < 0 || mover->ground.source == AMB_NO_SOURCE) return NULL;
    const amb_object *object = &probe->nearby->sources.items[mover->ground.source].object;
    if (!(object->flags & cannot_carry)) return object;
    amb_contact hit;
    probe->skipped_flags = cannot_carry;
    bool found = false;
    /* A ray needs the geometry along it, so the short ones go first. */
    for (int heights = 1; heights <= tallest_heap && !found; heights *= 2)
        found = amb_probe_ray(probe, mover->centre,
                              scale(probe->up, -heights * mover->height - probe->radius), &hit);
    probe->skipped_flags = 0;
    return found ? amb_object_of(probe, &hit) : NULL;
}
