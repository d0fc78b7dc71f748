#include "controller/character/volumes.h"

/* A wall behind a ladder leans no further from upright than this sine. */
static const double ladder_lean = 0.95;

/* A ladder's volume stands out from its wall by at most this many times its width. */
static const double deepest_ladder = 2;
/* A climber's wall goes on as long as it faces within this cosine of the way that it did. */
static const double same_wall_cosine = 0.5;

static double submerged_share(amb_mover *mover, const amb_contact *water) {
    amb_probe *probe = &mover->probe;
    vec head = along(add(mover->centre, probe->span), probe->up, mover->settings->radius);
    amb_contact surface;
    probe->only_source = water->source;
    const bool breaks_surface = amb_probe_ray(probe, head, scale(probe->up, -mover->height), &surface);
    probe->only_source = AMB_NO_SOURCE;
    return breaks_surface ? 1 - surface.gap / mover->height : water->gap <= -probe->radius;
}

/* How far above the feet is the walkable top of a wall that has stopped a swimmer at the surface, or 0. */
static double bank_height(amb_mover *mover, double submerged) {
    amb_probe *probe = &mover->probe;
    const double feet = amb_along_up(mover, mover->centre) - mover->settings->radius,
                 reach = (1 + submerged) * mover->height;
    double height = 0;
    for (const amb_contact *wall = mover->blockers.items;
         wall < mover->blockers.items + mover->blockers.count; wall++) {
        if (amb_is_separation(wall) || amb_in_zone(mover, wall)) continue;
        const vec beyond = along(wall->point, square_to(wall->normal, probe->up), -probe->radius);
        amb_contact top;
        if (amb_probe_ray(probe, along(beyond, probe->up, feet + reach - amb_along_up(mover, beyond)),
                          scale(probe->up, -reach), &top) &&
            amb_in_zone(mover, &top))
            height = greater(height, reach - top.gap);
    }
    return height;
}

static const amb_contact *overlap_with(amb_mover *mover, int32_t volume, vec position,
                                       amb_contacts *contacts) {
    mover->probe.only_source = volume;
    amb_probe_contacts(&mover->probe, position, 0, contacts);
    mover->probe.only_source = AMB_NO_SOURCE;
    return amb_deepest(contacts, mover->probe.tolerance.skin);
}

/* Of a volume along a direction: between its nearest points to a capsule that is some way off on either side.
 */
static double thickness(amb_mover *mover, int32_t volume, vec position, vec direction) {
    const double reach = 4 * mover->probe.radius;
    double sum = 0;
    mover->probe.only_source = volume;
    for (int side = -1; side <= 1; side += 2) {
        const double nose = mover->probe.has_form
                                ? amb_extent(&mover->probe, scale(direction, -side)) - mover->probe.radius
                                : 0;
        amb_contacts contacts;
        amb_probe_contacts(&mover->probe, along(position, direction, side * (reach + nose)),
                           reach + 2 * fabs(nose), &contacts);
        const amb_contact *nearest = amb_deepest(&contacts, -INFINITY);
        sum += nearest ? side * dot(direction, sub(nearest->point, position)) : 0;
    }
    mover->probe.only_source = AMB_NO_SOURCE;
    return sum;
}

/* A ladder holds until its wall ends. A walker has to touch the wall; in the air it need only be near, so
 * that stepping off the top catches hold. A wall that the ladder stands out from edgeways is only beside it.
 * The edge that the character has just `left` is a wall even where it is in the ground zone. */
static vec wall_normal(amb_mover *mover, vec position, const amb_contact *ladder, vec known, bool left) {
    amb_probe *probe = &mover->probe;
    const amb_contact *wall = NULL;
    amb_contacts near;
    amb_probe_contacts(probe, position, mover->grounded ? probe->tolerance.touch : probe->radius, &near);
    for (const amb_contact *contact = near.items; contact < near.items + near.count; contact++) {
        if ((wall && contact->gap >= wall->gap) || (contact->flags & AMB_OBJECT_CHARACTER) ||
            (amb_in_zone(mover, contact) && (contact->flat || !left)) ||
            fabs(amb_along_up(mover, contact->normal)) >= ladder_lean)
            continue;
        const vec normal = square_to(contact->normal, probe->up);
        if (!is_zero(known)
                ? dot(normal, known) > same_wall_cosine
                : thickness(mover, ladder->source, position, normal) <=
                      deepest_ladder * thickness(mover, ladder->source, position, cross(probe->up, normal)))
            wall = contact;
    }
    if (!wall) return AMB_ZERO;
    return is_zero(known) ? square_to(wall->normal, probe->up) : known;
}

/* Null for an object that blocks. */
static const amble_surface *volume_at(const amb_probe *probe, int32_t source) {
    const amb_object *object = &probe->nearby->sources.items[source].object;
    return object->flags & AMB_OBJECT_SENSOR
               ? amb_surface_of(&probe->environment->surfaces, object->id, AMB_WHOLE_OBJECT)
               : NULL;
}

void amb_catch_ladder(amb_outcome *outcome) {
    amb_mover *mover = &outcome->mover;
    for (int32_t source = 0; source < (int32_t)mover->probe.nearby->sources.count; source++) {
        const amble_surface *surface = volume_at(&mover->probe, source);
        amb_contacts contacts;
        const amb_contact *ladder = surface && surface->medium == AMBLE_LADDER
                                        ? overlap_with(mover, source, outcome->travel.takeoff, &contacts)
                                        : NULL;
        if (!ladder || is_zero(wall_normal(mover, outcome->travel.takeoff, ladder, AMB_ZERO, true))) continue;
        mover->centre = outcome->travel.takeoff;
        mover->around_known = false;
    }
}

/* Whether the move, as a volume saw it, went right through that. A move under a radius can only graze one. */
static bool passed_through(amb_mover *mover, int32_t volume) {
    amb_probe *probe = &mover->probe;
    const vec start =
        along(probe->start, velocity_at(&probe->nearby->sources.items[volume].object, probe->start),
              probe->seconds);
    const vec move = sub(mover->centre, start);
    if (!probe->came_from || dot(move, move) < square(probe->radius)) return false;
    amb_contacts contacts;
    amb_contact hit;
    probe->only_source = volume;
    amb_probe_contacts(probe, start, 0, &contacts);
    const bool passed = !amb_deepest(&contacts, 0) && amb_probe_sweep(probe, start, move, NULL, &hit) < 1;
    probe->only_source = AMB_NO_SOURCE;
    return passed;
}

void amb_sense_volumes(const amb_character *character, amb_outcome *outcome) {
    amb_mover *mover = &outcome->mover;
    amb_medium *medium = &outcome->medium;
    const amb_object *ladder = NULL, *water = NULL;
    for (int32_t source = 0; source < (int32_t)mover->probe.nearby->sources.count; source++) {
        const amb_object *object = &mover->probe.nearby->sources.items[source].object;
        const amble_surface *surface = volume_at(&mover->probe, source);
        if (!surface) continue;
        amb_contacts contacts;
        const amb_contact *overlap = overlap_with(mover, source, mover->centre, &contacts);
        if (overlap || passed_through(mover, source)) amb_add_to_set(&outcome->triggers, object->id);
        if (!overlap) continue;
        if (surface->medium == AMBLE_LADDER && !ladder) {
            medium->ladder_normal =
                wall_normal(mover, mover->centre, overlap, character->saved.motion.medium.ladder_normal,
                            outcome->travel.left_ground);
            if (!is_zero(medium->ladder_normal)) ladder = object;
        }
        double submerged = surface->medium == AMBLE_WATER ? submerged_share(mover, overlap) : 0;
        if (submerged <= medium->submerged) continue;
        *medium = (amb_medium){submerged,
                               surface->buoyancy,
                               surface->drag,
                               direction_to_world(&object->pose, surface->velocity),
                               0,
                               medium->ladder_normal};
        water = object;
    }
    if (water && !mover->grounded && medium->submerged < 1)
        medium->bank = bank_height(mover, medium->submerged);
    /* A static volume that the host moves, such as a sea that follows the player, carries nobody. */
    const amb_object *base = ladder ? ladder : water;
    if (!base || character->saved.input.locomotion != AMBLE_WALKING) return;
    outcome->in_static_medium = !(base->flags & AMB_OBJECT_MOVABLE);
    outcome->base = outcome->in_static_medium ? NULL : base;
}
