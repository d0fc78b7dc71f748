#include "controller/character/volumes.h"

/* A wall behind a ladder leans no further from upright than this sine. */
static const double ladder_lean = 0.95;

static double submerged_share(amb_mover *mover, const amb_contact *water) {
    amb_probe *probe = &mover->probe;
    vec head = along(add(mover->centre, probe->span), probe->up, mover->settings->radius);
    amb_contact surface;
    if (amb_probe_ray(probe, head, scale(probe->up, -mover->height), &surface))
        return 1 - surface.gap / mover->height;
    return water->gap <= -probe->radius;
}

/* A ladder holds until its wall ends. A walker has to touch the wall; in the air it need only be near, so
 * that stepping off the top catches hold. */
static vec wall_normal(amb_mover *mover, vec known) {
    amb_probe *probe = &mover->probe;
    amb_contacts near;
    const amb_contact *wall = NULL;
    probe->only_source = AMB_NO_SOURCE;
    amb_probe_contacts(probe, mover->centre, mover->grounded ? probe->tolerance.touch : probe->radius, &near);
    for (const amb_contact *contact = near.items; contact < near.items + near.count; contact++)
        if ((!wall || contact->gap < wall->gap) && !(contact->flags & AMB_OBJECT_CHARACTER) &&
            !amb_is_separation(contact) && !amb_in_zone(mover, contact) &&
            fabs(amb_along_up(mover, contact->normal)) < ladder_lean)
            wall = contact;
    if (!wall) return AMB_ZERO;
    return is_zero(known) ? square_to(wall->normal, probe->up) : known;
}

/* Whether a move went right through the probe's only source. A move under a radius can only graze one. */
static bool passed_through(amb_mover *mover) {
    amb_probe *probe = &mover->probe;
    vec move = sub(mover->centre, probe->start);
    if (!probe->came_from || dot(move, move) < square(probe->radius)) return false;
    amb_contacts contacts;
    amb_probe_contacts(probe, probe->start, 0, &contacts);
    amb_contact hit;
    return !amb_deepest(&contacts, 0) && amb_probe_sweep(probe, probe->start, move, NULL, &hit) < 1;
}

void amb_sense_volumes(const amb_character *character, amb_outcome *outcome) {
    amb_mover *mover = &outcome->mover;
    amb_medium *medium = &outcome->medium;
    amb_object_set *triggers = &outcome->triggers;
    amb_probe *probe = &mover->probe;
    for (int32_t source = 0; source < (int32_t)probe->nearby->sources.count; source++) {
        const amb_object *object = &probe->nearby->sources.items[source].object;
        if (!(object->flags & AMB_OBJECT_SENSOR)) continue;
        amb_contacts contacts;
        probe->only_source = source;
        amb_probe_contacts(probe, mover->centre, 0, &contacts);
        const amb_contact *overlap = amb_deepest(&contacts, probe->tolerance.skin);
        if (!overlap && !passed_through(mover)) continue;
        if (triggers->count < AMB_MAX_TOUCHES) triggers->items[triggers->count++] = object->id;
        if (!overlap) continue;
        const amble_surface *surface =
            amb_surface_of(&probe->environment->surfaces, object->id, AMB_WHOLE_OBJECT);
        if (surface->medium == AMBLE_LADDER)
            medium->ladder_normal = wall_normal(mover, character->saved.motion.medium.ladder_normal);
        double submerged = surface->medium == AMBLE_WATER ? submerged_share(mover, overlap) : 0;
        if (submerged > medium->submerged)
            *medium =
                (amb_medium){submerged, surface->buoyancy, surface->drag,
                             direction_to_world(&object->pose, surface->velocity), medium->ladder_normal};
    }
    probe->only_source = AMB_NO_SOURCE;
}
