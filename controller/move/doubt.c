/* An engine's own contact test now and then misses the ground, or reports a wall that is not there. A walker
 * gets a second opinion before it falls or stops for that. */
#include "controller/move/mover.h"

enum { max_doubts = 2 };

/* The capsule would have been well inside this blocker's plane already. */
static bool is_implausible(const amb_mover *mover, const amb_trial *trial) {
    return trial->blocker.gap + dot(trial->blocker.normal, sub(mover->centre, trial->end)) <
           -mover->probe.tolerance.touch;
}

/* A ray that meets ground where the foot last had it stands in for the missing contact. */
static bool feel_for_ground(amb_mover *mover, vec stride, amb_trial *trial) {
    amb_probe *probe = &mover->probe;
    const vec normal = mover->ground.normal;
    const double reach = amb_extent(probe, negate(normal));
    amb_contact hit;
    if (amb_along_up(mover, normal) < mover->ground.slope_cosine ||
        !amb_probe_ray(probe, trial->end, scale(normal, -AMB_FEELER_RADII * reach), &hit) ||
        !amb_in_zone(mover, &hit) || dot(hit.normal, normal) < AMB_SIMILAR_NORMAL_COSINE)
        return false;
    double lift = (reach - hit.gap) / amb_along_up(mover, normal);
    if (!mover->settings->clamp_to_ground && lift < -probe->tolerance.touch) return false;
    const vec end = along(trial->end, probe->up, lift);
    amb_contacts around;
    amb_probe_contacts(probe, end, amb_stride_range(mover, stride), &around);
    for (int i = 0; i < around.count; i++)
        if (around.items[i].gap < -probe->tolerance.slop && !amb_in_zone(mover, &around.items[i]))
            return false;
    hit.gap = 0;
    hit.point = along(end, normal, -reach);
    mover->around = around;
    amb_contacts_add(&mover->around, &hit, probe->up);
    amb_ground_from(&hit, &trial->ground);
    trial->end = end;
    return true;
}

amb_snap_result amb_snap_again(amb_mover *mover, vec stride, vec guess, amb_snap_result result,
                               amb_trial *trial) {
    for (int doubts = 1;; doubts++) {
        if (result == AMB_UNSUPPORTED && feel_for_ground(mover, stride, trial)) return AMB_STANDING;
        if (result == AMB_STANDING || doubts > max_doubts ||
            (result == AMB_BLOCKED && !is_implausible(mover, trial)))
            return result;
        /* The same question would get the same answer. */
        trial->end = along(guess, mover->probe.up, doubts * AMB_DOUBT_SLOPS * mover->probe.tolerance.slop);
        result = amb_snap_to_ground(mover, stride, trial);
    }
}
