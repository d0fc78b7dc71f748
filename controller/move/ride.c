#include "controller/move/mover.h"

void amb_yield_to_fast_movers(amb_mover *mover, int32_t ridden) {
    amb_probe *probe = &mover->probe;
    for (int32_t source = 0; source < (int32_t)probe->nearby->sources.count; source++) {
        const amb_object *object = &probe->nearby->sources.items[source].object;
        if (source == ridden || object->flags != AMB_OBJECT_MOVABLE) continue;
        vec travel = scale(velocity_at(object, mover->centre), probe->seconds);
        double distance = length(travel);
        if (distance <= amb_longest_stride(mover) ||
            distance > mover->settings->max_platform_speed * probe->seconds)
            continue;
        /* Seen from the object, it was the capsule that moved. */
        amb_contact hit;
        probe->only_source = source;
        double share = amb_probe_sweep(probe, add(mover->centre, travel), negate(travel), NULL, &hit);
        probe->only_source = AMB_NO_SOURCE;
        if (share >= 1) continue;
        probe->skipped_source = source;
        amb_move_in_air(mover, scale(hit.normal, (1 - share) * dot(hit.normal, travel)), AMB_ZERO, NULL);
        probe->skipped_source = AMB_NO_SOURCE;
    }
}
