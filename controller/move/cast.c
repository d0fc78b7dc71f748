#include "controller/move/cast.h"

/* A probe for a capsule that has been put at `centre`. Separation planes and tolerated overlaps are only true
 * of where the mover is. */
static amb_probe probe_at(const amb_mover *mover, vec centre) {
    amb_probe probe = mover->probe;
    probe.start = centre;
    probe.came_from = NULL;
    probe.pivoted = probe.dynamic = false;
    probe.seconds = 0;
    probe.separation_count = probe.tolerated_count = 0;
    return probe;
}

static void keep_needs(amb_mover *mover, const amb_probe *probe) {
    mover->probe.out_of_region = probe->out_of_region;
    if (probe->out_of_region) mover->probe.needed = probe->needed;
}

void amb_describe_hit(const amb_mover *mover, const amb_contact *contact, double distance,
                      amble_contact *hit) {
    const amb_probe *probe = &mover->probe;
    const amb_source *source = &probe->nearby->sources.items[contact->source];
    *hit = (amble_contact){
        .object = source->object.id,
        .character = source->character,
        .sub_shape = contact->sub_shape,
        .point = contact->point,
        .normal = contact->normal,
        .distance = distance,
        .velocity = amb_contact_velocity(probe, contact),
        .tag = amb_surface_of(&probe->environment->surfaces, source->object.id, contact->sub_shape)->tag,
        .walkable = amb_in_zone(mover, contact),
        .loose = amb_is_loose(contact),
        .carries = amb_carries(source->object.flags),
        .firm = amb_is_firm(source->object.flags)};
}

bool amb_cast_capsule(amb_mover *mover, vec position, vec displacement, amble_contact *hit) {
    amb_probe probe = probe_at(mover, along(position, mover->probe.up, mover->settings->radius));
    amb_contact contact;
    const double share = amb_probe_sweep(&probe, probe.start, displacement, NULL, &contact);
    keep_needs(mover, &probe);
    if (share < 1) amb_describe_hit(mover, &contact, share * length(displacement), hit);
    return share < 1;
}

bool amb_cast_ray(amb_mover *mover, vec from, vec span, amble_contact *hit) {
    amb_probe probe = probe_at(mover, from);
    amb_contact contact;
    const bool found = amb_probe_ray(&probe, from, span, &contact);
    keep_needs(mover, &probe);
    if (found) amb_describe_hit(mover, &contact, contact.gap, hit);
    return found;
}

bool amb_capsule_overlaps(amb_mover *mover, vec position, amble_contact *hit) {
    amb_probe probe = probe_at(mover, along(position, mover->probe.up, mover->settings->radius));
    amb_contacts contacts;
    amb_probe_contacts(&probe, probe.start, 0, &contacts);
    keep_needs(mover, &probe);
    const amb_contact *deepest = amb_deepest(&contacts, probe.tolerance.skin + probe.tolerance.slop);
    if (deepest) amb_describe_hit(mover, deepest, 0, hit);
    return deepest;
}

void amb_find_contacts(amb_mover *mover, double range, amb_contacts *contacts) {
    amb_probe probe = probe_at(mover, mover->centre);
    amb_probe_contacts(&probe, probe.start, range, contacts);
    keep_needs(mover, &probe);
}
