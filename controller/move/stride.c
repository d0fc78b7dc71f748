/* What moves on the ground and in the air share: turning the contacts at the end of a stride into planes. */
#include "controller/move/mover.h"

vec amb_slide_mover(const amb_mover *mover, const amb_planes *planes, vec wanted, double allowance) {
    if (!mover->plane_normal) return amb_slide(planes, wanted, allowance);
    amb_planes restricted;
    amb_restrict_planes(planes, *mover->plane_normal, &restricted);
    return amb_slide(&restricted, amb_on_plane(mover, wanted), allowance);
}

bool amb_project_mover(const amb_mover *mover, const amb_planes *planes, vec wanted, vec *nearest) {
    if (!mover->plane_normal) return amb_project(planes, wanted, nearest);
    amb_planes restricted;
    amb_restrict_planes(planes, *mover->plane_normal, &restricted);
    return amb_project(&restricted, amb_on_plane(mover, wanted), nearest);
}

static void list_hit(const amb_mover *mover, const amb_contact *blocker, amb_hits *hits) {
    for (const amb_contact *known = hits->items; known < hits->items + hits->count; known++)
        if (known->source == blocker->source &&
            dot(known->normal, blocker->normal) > AMB_SIMILAR_NORMAL_COSINE)
            return;
    if (hits->count == AMBLE_MAX_SLIDE_HITS) return;
    hits->items[hits->count] = *blocker;
    hits->items[hits->count++].gap =
        length(sub(along(mover->centre, blocker->normal, -blocker->gap), mover->probe.start));
}

void amb_note_blocker(amb_mover *mover, const amb_contact *blocker, bool is_first) {
    if (is_first) mover->blockers.count = 0;
    amb_contacts_add(&mover->blockers, blocker, mover->probe.up);
    if (mover->hits) list_hit(mover, blocker, mover->hits);
}

double amb_stride_range(const amb_mover *mover, vec stride) {
    /* Whatever a stride grazed is no further than this from its end. */
    if (amb_is_flat(&mover->probe)) return length(stride) + 2 * mover->probe.tolerance.touch;
    return lesser(dot(stride, stride) / (2 * mover->probe.radius), mover->probe.radius) +
           2 * mover->probe.tolerance.touch;
}

static double gap_at_start(const amb_mover *mover, vec end, const amb_contact *contact) {
    return contact->gap + dot(contact->normal, sub(mover->centre, end));
}

/* A flat form's edges are as round as its skin, so within a sweep's tolerance a seam can stop it before the
 * face does, and at a steep angle. The face is still the nearer. */
static void take_nearest_instead(amb_mover *mover, vec stride, double share, amb_contact *hit) {
    amb_contacts near;
    amb_probe_contacts(&mover->probe, along(mover->centre, stride, share), mover->probe.tolerance.skin,
                       &near);
    const amb_contact *nearest = NULL;
    for (const amb_contact *contact = near.items; contact < near.items + near.count; contact++)
        if (dot(contact->normal, hit->normal) > AMB_SAME_SIDE_COSINE &&
            contact->gap + (1 - share) * dot(contact->normal, stride) < -mover->probe.tolerance.slop &&
            (!nearest || contact->gap < nearest->gap))
            nearest = contact;
    if (!nearest) return;
    *hit = *nearest;
    hit->gap -= share * dot(hit->normal, stride);
}

bool amb_first_touch(amb_mover *mover, vec end, const amb_contact *contact, amb_contact *hit) {
    const vec stride = sub(end, mover->centre);
    double share = amb_probe_sweep(&mover->probe, mover->centre, stride, contact, hit);
    if (!amb_is_flat(&mover->probe)) return share < 1;
    /* The shortest way out of a flat form may be by quite another side than it went in by. */
    if (share >= 1)
        share = amb_probe_sweep(&mover->probe, mover->centre, stride,
                                &(amb_contact){.source = contact->source}, hit);
    if (share < 1 && !hit->flat) take_nearest_instead(mover, stride, share, hit);
    return share < 1;
}

amb_contact amb_stopping_plane(amb_mover *mover, vec end, const amb_contact *contact) {
    amb_contact plane = *contact, hit;
    plane.gap = gap_at_start(mover, end, contact);
    /* Round a corner, the plane at the end would push through a gap that the capsule cannot enter. And where
     * a flat form's corner is in a seam, each piece has a way out that is not the wall's. */
    if ((plane.gap < -2 * mover->probe.tolerance.slop || (amb_is_flat(&mover->probe) && !contact->flat)) &&
        amb_first_touch(mover, end, contact, &hit))
        return hit;
    return plane;
}

bool amb_grazes(amb_mover *mover, vec end, bool walking, amb_contact *plane) {
    const amb_contacts *around = &mover->around;
    double slop = mover->probe.tolerance.slop;
    for (const amb_contact *contact = around->items; contact < around->items + around->count; contact++) {
        if (gap_at_start(mover, end, contact) >= -2 * slop) continue;
        if ((walking && !amb_is_tall(mover, contact)) || amb_is_hidden(around, contact, slop)) continue;
        if (amb_first_touch(mover, end, contact, plane) && (!walking || amb_is_tall(mover, plane)))
            return true;
    }
    return false;
}

void amb_look_around(amb_mover *mover) {
    if (!mover->around_known)
        amb_probe_contacts(&mover->probe, mover->centre, amb_stride_range(mover, AMB_ZERO), &mover->around);
    mover->around_known = true;
}

double amb_room_along_up(amb_mover *mover, double distance) {
    amb_contact hit;
    return distance *
           amb_probe_sweep(&mover->probe, mover->centre, scale(mover->probe.up, distance), NULL, &hit);
}

double amb_shift_along_up(amb_mover *mover, double distance) {
    distance = amb_room_along_up(mover, distance);
    mover->centre = along(mover->centre, mover->probe.up, distance);
    mover->risen += distance;
    mover->around_known = false;
    return distance;
}
