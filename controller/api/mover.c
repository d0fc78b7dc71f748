/* The calls that a movement mode makes during a tick. */
#include "controller/modes/kinematics.h"
#include "controller/move/cast.h"
#include "controller/sized.h"

static bool can_fill(const amble_contact *hit) {
    return !hit || (hit->size >= AMB_FIRST_SIZE_amble_contact && hit->size <= sizeof *hit);
}

static bool cast_for_mode(bool (*cast)(amb_mover *, vec, vec, amble_contact *), amble_mover *handle, vec from,
                          vec span, amble_contact *hit) {
    amble_contact whole;
    if (!handle || !is_sane_vec(from) || !is_sane_vec(span) || !can_fill(hit)) return false;
    /* In a lone step other characters are among the objects, and a mode must see the same there as in a
     * crowd. */
    amb_probe *probe = &handle->mover->probe;
    probe->skipped_flags = AMB_OBJECT_CHARACTER;
    const bool found = cast(handle->mover, from, span, &whole);
    probe->skipped_flags = 0;
    if (found && hit) AMB_WRITE_SIZED(hit, &whole);
    return found;
}

bool amble_mover_sweep(amble_mover *mover, amble_vec3 position, amble_vec3 displacement, amble_contact *hit) {
    return cast_for_mode(amb_cast_capsule, mover, position, displacement, hit);
}

bool amble_mover_ray(amble_mover *mover, amble_vec3 from, amble_vec3 span, amble_contact *hit) {
    return cast_for_mode(amb_cast_ray, mover, from, span, hit);
}

bool amble_mover_fits(amble_mover *mover, amble_vec3 position) {
    if (!mover || !is_sane_vec(position)) return false;
    mover->mover->probe.skipped_flags = AMB_OBJECT_CHARACTER;
    amble_contact overlap;
    const bool fits = !amb_capsule_overlaps(mover->mover, position, &overlap);
    mover->mover->probe.skipped_flags = 0;
    return fits;
}

size_t amble_mover_contacts(amble_mover *mover, double range, amble_contact *contacts, size_t capacity) {
    if (!mover || !contacts || !capacity || !can_fill(contacts) ||
        !(range >= 0 && range <= AMBLE_MAX_MAGNITUDE))
        return 0;
    amb_probe *probe = &mover->mover->probe;
    amb_contacts near;
    probe->skipped_flags = AMB_OBJECT_CHARACTER;
    amb_find_contacts(mover->mover, range, &near);
    probe->skipped_flags = 0;
    size_t count = 0;
    for (const amb_contact *contact = near.items; contact < near.items + near.count && count < capacity;
         contact++) {
        if (contact->gap > range || amb_is_hidden(&near, contact, probe->tolerance.slop)) continue;
        amble_contact whole;
        amb_describe_hit(mover->mover, contact, contact->gap + probe->tolerance.skin, &whole);
        /* The caller's structs may be shorter than the library's. */
        whole.size = contacts->size;
        memcpy((char *)contacts + count++ * whole.size, &whole, whole.size);
    }
    return count;
}

amble_vec3 amble_mover_position(const amble_mover *mover) {
    return mover ? along(mover->mover->centre, mover->mover->probe.up, -mover->mover->settings->radius)
                 : AMB_ZERO;
}

amble_vec3 amble_mover_displacement(const amble_mover *mover) {
    return mover && mover->plan ? amb_displacement(mover) : AMB_ZERO;
}

void amble_mover_slide(amble_mover *mover, amble_vec3 displacement) {
    if (mover && mover->plan && is_sane_vec(displacement))
        amb_move_in_air(mover->mover, displacement, AMB_ZERO, NULL);
}

void amble_mover_hold(amble_mover *mover, amble_object object) {
    if (!mover) return;
    const amb_nearby *nearby = mover->mover->probe.nearby;
    for (const amb_source *source = nearby->sources.items;
         source < nearby->sources.items + nearby->sources.count; source++)
        if (source->object.id == object && amb_carries(source->object.flags)) mover->held = &source->object;
}
