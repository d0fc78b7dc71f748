/* Steep faces that hold the capsule up together. */
#include "controller/move/mover.h"

bool amb_planes_support(const amb_mover *mover, const amb_planes *planes, vec *normal) {
    /* The plane that a mover keeps to props it as a wall would. */
    if (planes->count < (mover->plane_normal ? 1 : 2)) return false;
    vec up = mover->probe.up;
    *normal = unit_or(add(amb_slide_mover(mover, planes, negate(up), 0), up), AMB_ZERO);
    /* If one of them could do this alone, it is a surface that may not be stood on. */
    for (int i = 0; i < planes->count; i++)
        if (dot(*normal, planes->faces[i].normal) > AMB_SMOOTH_COSINE) return false;
    return dot(*normal, up) >= mover->probe.slope_cosine;
}

/* A loose body is the last choice: as ground it would carry the capsule, and the solver would not stop it. */
static bool bears_more(const amb_mover *mover, const amb_contact *contact, const amb_contact *other) {
    if (amb_is_loose(contact) != amb_is_loose(other)) return amb_is_loose(other);
    return amb_along_up(mover, contact->normal) > amb_along_up(mover, other->normal);
}

/* Another character props the capsule from the side, but its head is no support. */
static bool can_prop(const amb_mover *mover, const amb_contact *separation) {
    return amb_separation_of(&mover->probe, separation)->close &&
           amb_along_up(mover, separation->normal) <= AMB_WALL_TILT;
}

/* A flat base is only as round as its skin, so it would fall past an edge that is a skin away. */
static bool is_touched(const amb_mover *mover, const amb_contact *contact) {
    const amb_tolerances *tolerance = &mover->probe.tolerance;
    const bool may_miss =
        amb_is_flat(&mover->probe) && !contact->flat && amb_along_up(mover, contact->normal) > AMB_WALL_TILT;
    return contact->gap <=
           (may_miss ? AMB_SWEEP_AIM_SLOPS * tolerance->slop : tolerance->skin - tolerance->slop);
}

bool amb_is_wedged(const amb_mover *mover, amb_ground *ground) {
    const amb_contacts *around = &mover->around;
    const amb_contact *lowest = NULL;
    amb_planes planes;
    planes.count = 0;
    for (const amb_contact *contact = around->items; contact < around->items + around->count; contact++) {
        if (!is_touched(mover, contact)) continue;
        if (amb_is_separation(contact) && !can_prop(mover, contact)) continue;
        amb_add_plane(&planes, contact->normal, 0);
        if (!lowest || bears_more(mover, contact, lowest)) lowest = contact;
    }
    vec normal;
    if (!lowest || !amb_planes_support(mover, &planes, &normal)) return false;
    amb_ground_from(lowest, ground);
    ground->normal = ground->face = normal;
    ground->slope_cosine = mover->probe.slope_cosine;
    ground->on_edge = false;
    return true;
}

bool amb_would_wedge(amb_mover *mover, const amb_contact *edge, vec outward, double lowest, double *level) {
    amb_probe *probe = &mover->probe;
    const double top = amb_along_up(mover, edge->point),
                 depth = lesser(top - lowest - probe->tolerance.skin, probe->radius),
                 above = probe->radius - depth;
    if (edge->flat || depth <= 0 || probe->has_form) return false;
    const vec sunk =
        along(along(edge->point, probe->up, above), outward, sqrt(square(probe->radius) - square(above)));
    amb_contacts across;
    amb_probe_contacts(probe, sunk, 0, &across);
    for (const amb_contact *contact = across.items; contact < across.items + across.count; contact++) {
        if (contact->gap >= -probe->tolerance.skin || amb_is_loose(contact) ||
            (contact->flags & AMB_OBJECT_CHARACTER))
            continue;
        amb_planes planes;
        planes.count = 0;
        amb_add_plane(&planes, edge->normal, 0);
        amb_add_plane(&planes, contact->normal, 0);
        vec normal;
        if (!amb_planes_support(mover, &planes, &normal)) continue;
        *level = top - depth;
        return true;
    }
    return false;
}
