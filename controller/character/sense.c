/* What is around the end of a move. */
#include "controller/character/stages.h"

static const amb_contact *flattest_touched(const amb_mover *mover) {
    const amb_contacts *contacts = &mover->around;
    const amb_contact *best = NULL;
    for (const amb_contact *contact = contacts->items; contact < contacts->items + contacts->count; contact++)
        if (contact->gap <= mover->probe.tolerance.touch &&
            amb_level_of(mover, contact->normal) > (best ? amb_level_of(mover, best->normal) : AMB_LEVEL) &&
            (contact->flat || !amb_is_hidden(contacts, contact, mover->probe.tolerance.slop)))
            best = contact;
    return best;
}

amb_below amb_look_below(amb_mover *mover, amble_locomotion locomotion) {
    if (locomotion == AMBLE_NO_CLIP) return (amb_below){AMBLE_AIR, false, 0};
    const amb_contact *touched = flattest_touched(mover);
    if (touched && !amb_in_zone(mover, touched)) {
        amb_footing_from(touched, &mover->footing);
        amb_find_faces(mover, &mover->footing);
        return (amb_below){AMBLE_STEEP, true, 0};
    }
    amb_contact hit;
    double range = mover->settings->ground_range;
    double share = amb_probe_sweep(&mover->probe, mover->centre, scale(mover->probe.up, -range), NULL, &hit);
    if (share >= 1) return (amb_below){AMBLE_AIR, false, 0};
    amb_footing_from(&hit, &mover->footing);
    mover->footing.on_edge = false;
    return (amb_below){AMBLE_AIR, true, share * range};
}

static void add_touch(const amb_mover *mover, amb_character *character, const amb_contact *contact) {
    if (character->near_count == AMB_MAX_TOUCHES) return;
    const amb_fence *fence = amb_is_fence(contact) ? amb_fence_of(&mover->probe, contact) : NULL;
    if (fence && !fence->close) return;
    character->touches[character->near_count++] =
        (amb_touch){amb_object_met(&mover->probe, contact),
                    fence ? fence->character : mover->probe.nearby->sources.items[contact->source].character,
                    contact->sub_shape,
                    contact->flags,
                    contact->point,
                    contact->normal,
                    amb_contact_velocity(&mover->probe, contact),
                    contact->gap};
}

void amb_list_touches(const amb_mover *mover, amb_character *character, const amb_contacts *near) {
    const amb_contacts *around = &mover->around;
    const amb_tolerances *tolerance = &mover->probe.tolerance;
    character->near_count = 0;
    for (const amb_contact *contact = around->items; contact < around->items + around->count; contact++)
        if (contact->gap <= tolerance->touch && !amb_is_hidden(around, contact, tolerance->slop))
            add_touch(mover, character, contact);
    character->touch_count = character->near_count;
    for (const amb_contact *contact = near->items; contact < near->items + near->count; contact++)
        if (amb_is_loose(contact) && contact->gap > tolerance->touch) add_touch(mover, character, contact);
}
