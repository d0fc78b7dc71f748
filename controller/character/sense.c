/* Finds what is around the end of a move: the ground below, loose bodies, and volumes. */
#include "controller/character/volumes.h"

/* Bullet makes contacts with loose bodies from about this far, in metres. */
static const double loose_range = 0.05;

static const amb_contact *flattest_touched(const amb_mover *mover) {
    const amb_contacts *contacts = &mover->around;
    const amb_contact *best = NULL;
    for (const amb_contact *contact = contacts->items; contact < contacts->items + contacts->count; contact++)
        if (contact->gap <= mover->probe.tolerance.touch &&
            amb_along_up(mover, contact->normal) >
                (best ? amb_along_up(mover, best->normal) : AMB_WALL_TILT) &&
            (contact->flat || !amb_is_hidden(contacts, contact, mover->probe.tolerance.slop)))
            best = contact;
    return best;
}

/* For a capsule without support: steep ground that it touches, or else whatever it would drop onto. */
static void look_below(amb_outcome *outcome) {
    amb_mover *mover = &outcome->mover;
    const amb_contact *touched = flattest_touched(mover);
    if (touched && !amb_in_zone(mover, touched)) {
        amb_ground_from(touched, &mover->ground);
        amb_find_faces(mover, &mover->ground);
        outcome->ground_state = AMBLE_STEEP;
        outcome->ground_found = true;
        return;
    }
    amb_contact hit;
    double range = mover->settings->ground_range;
    double share = amb_probe_sweep(&mover->probe, mover->centre, scale(mover->probe.up, -range), NULL, &hit);
    if (share >= 1) return;
    amb_ground_from(&hit, &mover->ground);
    mover->ground.on_edge = false;
    outcome->ground_found = true;
    outcome->ground_distance = share * range;
}

/* A body behind a thin wall never arrives, however fast it comes. */
static bool is_behind_wall(amb_probe *probe, const amb_contact *body) {
    if (!amb_is_loose(body) || body->gap <= probe->tolerance.touch) return false;
    const vec way = scale(body->normal, body->gap + probe->tolerance.skin);
    amb_contact wall;
    probe->skipped_flags = AMB_OBJECT_LOOSE;
    const bool found = amb_probe_ray(probe, add(body->point, way), negate(way), &wall);
    probe->skipped_flags = 0;
    return found && dot(wall.normal, body->normal) > AMB_SAME_SIDE_COSINE;
}

/* Objects move before the character does. So one that it is leaving behind can shove it from as far as it
 * goes in a tick. */
static void find_loose_bodies(const amb_character *character, amb_outcome *outcome) {
    amb_mover *mover = &outcome->mover;
    amb_contacts *near = &outcome->near;
    const double range = loose_range * mover->probe.tolerance.metre;
    const vec move = scale(add(mover->steered, amb_unsteered_velocity(&character->saved.motion)),
                           character->environment->seconds);
    amb_probe_contacts(&mover->probe, mover->centre, range + length(move), near);
    const int count = near->count;
    near->count = 0;
    for (const amb_contact *contact = near->items; contact < near->items + count; contact++)
        if (contact->gap <= range + greater(dot(contact->normal, move), 0) &&
            !is_behind_wall(&mover->probe, contact))
            near->items[near->count++] = *contact;
}

void amb_sense(const amb_character *character, amb_outcome *outcome) {
    amb_mover *mover = &outcome->mover;
    amb_probe *probe = &mover->probe;
    outcome->ground_state = mover->grounded ? AMBLE_WALKABLE : AMBLE_AIR;
    outcome->ground_found = mover->grounded;
    outcome->ground_distance = 0;
    outcome->base = NULL;
    outcome->in_static_medium = outcome->holds = false;
    outcome->medium = (amb_medium){0};
    outcome->triggers.count = outcome->near.count = 0;
    if (amb_is_intangible(&character->saved.motion)) {
        mover->around.count = 0;
        return;
    }
    if (outcome->travel.left_ground && (probe->nearby->flags & AMB_OBJECT_SENSOR)) amb_catch_ladder(outcome);
    amb_look_around(mover);
    if (!mover->grounded) look_below(outcome);
    if (probe->vehicle && outcome->ground_found) amb_stay_aboard(mover, outcome->ground_distance);
    if (probe->nearby->flags & AMB_OBJECT_LOOSE) find_loose_bodies(character, outcome);
    if (probe->nearby->flags & AMB_OBJECT_SENSOR) amb_sense_volumes(character, outcome);
    if (mover->grounded) outcome->base = amb_find_carrier(mover);
}
