/* Finds the height at which the end of a walker's stride rests. This is where ramps are followed, steps
 * are climbed and the ground is clamped to. */
#include "controller/move/mover.h"

enum { max_settling_passes = 12, max_reversals = 2, max_deflections = 3 };

/* How far up the capsule must go to touch, or down if negative. Too little rather than too much. */
static double lift_for(const amb_mover *mover, const amb_contact *contact, vec position, vec top) {
    const amb_probe *probe = &mover->probe;
    double rise = amb_along_up(mover, contact->normal), rounding = probe->rounding;
    if (contact->gap >= -probe->tolerance.slop ||
        ((contact->flat || amb_is_flat(probe)) && amb_in_zone(mover, contact)))
        return -contact->gap / rise;
    double distance = greater(rounding + contact->gap, 0);
    double over_point = sqrt(greater(square(rounding) - square(distance) * (1 - square(rise)), 0));
    /* A side meets a step anywhere up its riser, so the foot goes by the top. */
    const bool by_side = rise < AMB_SIDE_TILT || amb_is_flat(probe);
    return over_point + (by_side ? amb_along_up(mover, sub(top, position)) + (probe->radius - rounding)
                                 : -distance * rise);
}

/* Orders candidates: what overlaps comes first, and what is merely touched defers to the ground zone. */
static double priority(const amb_mover *mover, const amb_contact *contact, vec position, double range) {
    double slop = mover->probe.tolerance.slop, rise = amb_along_up(mover, contact->normal);
    if (contact->gap < -slop) return range + greater(lift_for(mover, contact, position, contact->point), 0);
    if (rise < AMB_WALL_TILT || amb_is_tall(mover, contact)) return -INFINITY;
    return amb_in_zone(mover, contact) ? -contact->gap / rise : -(greater(contact->gap, 0) + slop) / rise;
}

static const amb_contact *deepest_wall(const amb_mover *mover) {
    const amb_contacts *around = &mover->around;
    const amb_contact *wall = NULL;
    for (const amb_contact *contact = around->items; contact < around->items + around->count; contact++)
        if (contact->gap < (wall ? wall->gap : -mover->probe.tolerance.slop) && amb_is_tall(mover, contact))
            wall = contact;
    return wall;
}

/* The contact that decides the height. It is ground, or else it blocks. Null if none is within `range` below.
 */
static const amb_contact *deciding_contact(amb_mover *mover, vec stride, double range, amb_trial *trial,
                                           bool *is_ground) {
    const amb_contacts *around = &mover->around;
    const amb_contact *wall = deepest_wall(mover);
    *is_ground = false;
    if (wall) return wall;
    double priorities[AMB_MAX_CONTACTS];
    for (int i = 0; i < around->count; i++)
        priorities[i] = priority(mover, &around->items[i], trial->end, range);
    for (;;) {
        int best = -1;
        for (int i = 0; i < around->count; i++)
            if (priorities[i] > (best < 0 ? -range : priorities[best])) best = i;
        if (best < 0) return NULL;
        const amb_contact *contact = &around->items[best];
        *is_ground = amb_is_ground(mover, contact, trial->end, stride, &trial->ground);
        if (*is_ground || contact->gap < -mover->probe.tolerance.slop) return contact;
        priorities[best] = -INFINITY;
    }
}

/* Lowers the end until it meets ground. It may slip sideways by a stride, so a leaning wall hides no floor.
 */
static bool descend(amb_mover *mover, vec stride, amb_trial *trial) {
    amb_probe *probe = &mover->probe;
    double run = length(stride), slip = run + probe->tolerance.touch;
    double depth = mover->settings->step_height +
                   greater(amb_along_up(mover, sub(trial->end, mover->centre)), 0) +
                   run * lesser(mover->slope_tangent, 2) + probe->tolerance.touch;
    vec end = trial->end, move = scale(probe->up, -depth), normal;
    amb_planes planes;
    planes.count = 0;
    amb_contact hit, opposing = {0};
    for (int i = 0; i < max_deflections; i++) {
        double share = amb_probe_sweep(probe, end, move, NULL, &hit);
        if (share >= 1) return false;
        end = along(end, move, share);
        slip -= share * length(flatten(move, probe->up));
        amb_add_plane(&planes, hit.normal, 0);
        if (amb_planes_support(mover, &planes, &normal) ||
            (!amb_is_tall(mover, &hit) && amb_is_ground(mover, &hit, end, stride, &trial->ground))) {
            /* What the end slipped back from has undone some of the stride. */
            if (!is_zero(opposing.normal)) amb_note_blocker(mover, &opposing, false);
            trial->end = end;
            return true;
        }
        if (dot(hit.normal, stride) < -AMB_UPHILL_COSINE * run) opposing = hit;
        vec way = amb_slide_mover(mover, &planes, negate(probe->up), 0);
        double fall = -amb_along_up(mover, way),
               depth_left = depth - amb_along_up(mover, sub(trial->end, end));
        move = scale(
            way, lesser(depth_left / (fall + AMB_TINY), slip / (length(flatten(way, probe->up)) + AMB_TINY)));
    }
    return false;
}

static double steepness(const amb_mover *mover, vec normal) {
    return length(flatten(normal, mover->probe.up)) / greater(amb_along_up(mover, normal), AMB_WALL_TILT);
}

/* Whether more than a step and the slopes lie between the two treads. */
static bool is_real_drop(const amb_mover *mover, const amb_ground *below) {
    vec way = sub(below->tread, mover->ground.tread);
    double slope = greater(steepness(mover, below->face), steepness(mover, mover->ground.face));
    /* The two may be under either end of a shape that lies along stairs. */
    if (mover->figure.pitch != 0) slope = greater(slope, steepness(mover, mover->probe.form.pose.z));
    return -amb_along_up(mover, way) > mover->settings->step_height + mover->probe.tolerance.skin +
                                           slope * length(flatten(way, mover->probe.up));
}

/* After a small lift onto a face, the planes that are known answer as well as a new query would. */
static bool lift_in_place(amb_mover *mover, double lift, amb_ground *ground) {
    amb_contacts *around = &mover->around;
    for (amb_contact *contact = around->items; contact < around->items + around->count; contact++)
        contact->gap += lift * amb_along_up(mover, contact->normal);
    ground->point = ground->tread = along(ground->point, flatten(mover->probe.up, ground->normal), lift);
    return !amb_deepest(around, mover->probe.tolerance.slop);
}

/* The search for a height. */
typedef struct settling {
    bool lowered;     /* by the last pass, from `clear` */
    bool was_lowered; /* by any pass */
    bool to_zone;     /* for a contact in the ground zone */
    vec clear;        /* where the end overlapped nothing */
    bool touched;     /* it was touching its ground there */
    int reversals;
    bool is_final; /* it is lowered no more */
} settling;

static void note_lift(const amb_mover *mover, const amb_contact *contact, const amb_trial *trial,
                      settling *search) {
    search->lowered = contact->gap > 0;
    search->was_lowered |= search->lowered;
    search->to_zone = amb_in_zone(mover, contact);
    /* Among noisy contacts the first height that touches is kept, or a still capsule would jitter. */
    if (!search->lowered ||
        (search->touched && (trial->noisy || contact->gap > mover->probe.tolerance.touch)))
        return;
    search->clear = trial->end;
    search->touched = contact->gap <= mover->probe.tolerance.touch;
}

/* Whether, on the way down to other ground, the foot has met the edge that it is leaving, which is no wall.
 */
static bool meets_edge_left(const amb_mover *mover, const amb_contact *overlap, bool is_ground, vec stride,
                            const settling *search) {
    const amb_ground *ground = &mover->ground;
    /* The normal of the edge underfoot turns as the foot is lowered. */
    const bool is_underfoot =
        ground->on_edge && dot(ground->normal, overlap->normal) > AMB_SIMILAR_NORMAL_COSINE;
    return (dot(overlap->normal, stride) >= 0 || (is_underfoot && dot(ground->normal, stride) >= 0)) &&
           (!is_ground || (search->to_zone && !amb_in_zone(mover, overlap)));
}

static amb_snap_result leave_unsupported(amb_mover *mover, vec end, double range, amb_trial *trial) {
    trial->end = end;
    amb_probe_contacts(&mover->probe, end, range, &mover->around);
    return AMB_UNSUPPORTED;
}

amb_snap_result amb_snap_to_ground(amb_mover *mover, vec stride, amb_trial *trial) {
    amb_probe *probe = &mover->probe;
    const double range = amb_stride_range(mover, stride), slop = probe->tolerance.slop;
    double reach = mover->settings->clamp_to_ground ? range : probe->tolerance.touch;
    bool descended = false, is_ground;
    vec before_descent = trial->end;
    settling search = {0};
    trial->noisy = false;
    for (int pass = 0; pass < max_settling_passes; pass++) {
        trial->noisy |= amb_probe_contacts(probe, trial->end, range, &mover->around);
        const amb_contact *contact = deciding_contact(mover, stride, reach, trial, &is_ground);
        if (contact) {
            trial->blocker = *contact;
            if ((search.lowered || (search.was_lowered && !is_ground)) && contact->gap < -slop) {
                const bool leaves = meets_edge_left(mover, contact, is_ground, stride, &search);
                /* Exact contacts agree on a height at once. Noisy ones would go up and down for ever. */
                if (leaves || (is_ground && ++search.reversals == max_reversals)) {
                    /* An edge that is a step only when it is overlapped would leave the foot in the air. */
                    if (!leaves && !search.touched && !trial->noisy && !amb_in_zone(mover, contact))
                        return AMB_BLOCKED;
                    trial->end = search.clear;
                    search = (settling){.is_final = true};
                    if (leaves) reach = probe->tolerance.skin;
                    continue;
                }
            }
            if (!is_ground && (descended || amb_is_in_crevice(mover)) &&
                contact->gap >= -AMB_SWEEP_AIM_SLOPS * slop) {
                /* The descent's sweep, or the curve of a crevice, let the capsule graze this. It is no
                 * obstacle. */
                trial->end = along(trial->end, amb_on_plane(mover, contact->normal), -contact->gap);
                continue;
            }
            if (!is_ground && descended && dot(contact->normal, stride) >= 0)
                return leave_unsupported(mover, before_descent, range, trial);
            if (!is_ground) return AMB_BLOCKED;
        }
        if (contact && (contact->gap < -slop || (contact->gap > slop && !search.is_final))) {
            double lift = lift_for(mover, contact, trial->end, trial->ground.tread);
            double climb = amb_along_up(mover, sub(trial->end, mover->centre)) + lift;
            if (lift > 0 && !amb_in_zone(mover, contact) &&
                (trial->refuses_steps || climb > mover->settings->step_height +
                                                     length(stride) * mover->slope_tangent +
                                                     probe->tolerance.touch))
                return AMB_BLOCKED;
            note_lift(mover, contact, trial, &search);
            reach = greater(reach, lift); /* a lift onto a step may overshoot */
            trial->end = along(trial->end, probe->up, lift);
            trial->support = contact->normal;
            if (trial->ground.on_edge || !contact->flat || fabs(lift) > range / 2 ||
                !lift_in_place(mover, lift, &trial->ground))
                continue;
        }
        if (contact || amb_is_wedged(mover, &trial->ground)) {
            amb_find_faces(mover, &trial->ground);
            if (!descended || !is_real_drop(mover, &trial->ground)) return AMB_STANDING;
        } else if (!descended) {
            before_descent = trial->end;
            descended = mover->settings->clamp_to_ground && descend(mover, stride, trial);
            if (descended) continue;
            return AMB_UNSUPPORTED;
        }
        return leave_unsupported(mover, before_descent, range, trial);
    }
    /* No height would do, so whatever was last in the way is a wall. */
    trial->blocker.gap = lesser(trial->blocker.gap, -2 * probe->tolerance.slop);
    return AMB_BLOCKED;
}
