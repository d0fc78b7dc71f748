/* Getting out of overlaps. What the capsule is clear of is never entered, so nothing pushes it through a
 * wall. */
#include "controller/move/mover.h"
#include "controller/query/one_way.h"

enum { max_passes = 64, max_compromises = 3 };

/* A way out that is longer than the first of these times the depth of the overlap is a squeeze. Past the
 * second, there is none. */
static const double squeezed_way_out = 1.5, longest_way_out = 3;
/* Overlaps that crush, as shares of the radius. Loose bodies dip in further before the solver stops them. */
static const double crush_share = 0.1, loose_crush_share = 0.4;
/* Harmless ground that rises further into the foot than these shares of the radius lifts it all the same. A
 * small thing rocks, and would shake the character. */
static const double deepest_small_share = 0.25, deepest_wide_share = 0.04;

/* A light thing does not shove the character, or litter would fling it. Nor does one that the host has said
 * never knocks it back. */
static bool is_harmless(const amb_probe *probe, const amb_contact *contact) {
    if (!amb_is_loose(contact)) return false;
    return (contact->flags & AMB_OBJECT_LIGHT) ||
           !amb_knocks_back(amb_surface_of(&probe->environment->surfaces, amb_object_of(probe, contact)->id,
                                           contact->sub_shape));
}

/* One that is thrown up lifts nobody: the weight on it is about to stop it. */
static double need_of_harmless_ground(const amb_mover *mover, const amb_contact *contact) {
    const amb_probe *probe = &mover->probe;
    const double excess =
        -contact->gap -
        probe->radius * (contact->flags & AMB_OBJECT_SMALL ? deepest_small_share : deepest_wide_share);
    const bool lifts = excess > 0 && amb_along_up(mover, amb_contact_velocity(probe, contact)) <=
                                         AMB_LEAST_STRIKE_SPEED * probe->tolerance.metre;
    return lifts ? excess : lesser(-contact->gap, 0);
}

/* How far the contact asks the capsule to go, or, if negative, lets it come. */
static double need(const amb_mover *mover, const amb_contact *contact) {
    if (is_harmless(&mover->probe, contact)) {
        if (amb_in_zone(mover, contact)) return need_of_harmless_ground(mover, contact);
        /* One that is being pushed, and is stuck, must get its room back. */
        if (dot(mover->steered, contact->normal) >= 0) return lesser(-contact->gap, 0);
    }
    /* Bullet rests loose bodies on the capsule itself, inside the skin. */
    double tolerated = amb_is_loose(contact) ? 2 * mover->probe.tolerance.skin : mover->probe.tolerance.slop;
    return contact->gap < -tolerated ? -contact->gap : lesser(-contact->gap, 0);
}

static bool pierces(const amb_contacts *contacts, int32_t source) {
    for (int i = 0; i < contacts->count; i++)
        if (contacts->items[i].pierced && contacts->items[i].source == source) return true;
    return false;
}

/* A loose body that leans on a walker shoves it along the ground, and does not prise it up. */
static vec way_from(const amb_mover *mover, const amb_contact *contact) {
    bool leans = mover->grounded && amb_is_loose(contact) && !amb_in_zone(mover, contact) &&
                 amb_along_up(mover, contact->normal) > 0;
    return leans ? square_to(contact->normal, mover->probe.up) : contact->normal;
}

/* Inside a mesh, seams and inner faces would push sideways. */
static bool is_misleading(const amb_mover *mover, const amb_contact *contact) {
    return need(mover, contact) > 0 && ((!contact->pierced && pierces(&mover->around, contact->source)) ||
                                        amb_is_hidden(&mover->around, contact, mover->probe.tolerance.slop));
}

/* Where needs conflict, the lower rank is met first. */
typedef enum rank { CLEAR, FIXED, DRIVEN, LOOSE, IGNORED } rank;

static rank rank_of(const amb_mover *mover, const amb_contact *contact) {
    if (need(mover, contact) <= 0) return CLEAR;
    if (is_misleading(mover, contact)) return IGNORED;
    return amb_is_loose(contact) ? LOOSE : contact->flags & AMB_OBJECT_MOVABLE ? DRIVEN : FIXED;
}

static vec compromise(const amb_mover *mover, const rank *ranks) {
    const amb_contacts *around = &mover->around;
    amb_planes planes; /* about the push so far */
    planes.count = 0;
    double missing[AMB_MAX_CONTACTS];
    vec push = AMB_ZERO;
    for (rank turn = CLEAR; turn < IGNORED; turn++) {
        /* No overlap is deepened for the sake of its equal. */
        int first = planes.count;
        for (int i = 0; i < around->count; i++) {
            if (ranks[i] != turn) continue;
            vec normal = way_from(mover, &around->items[i]);
            missing[planes.count] = need(mover, &around->items[i]) - dot(normal, push);
            amb_add_plane(&planes, normal, lesser(missing[planes.count], 0));
        }
        for (int i = first; i < planes.count; i++) {
            if (missing[i] <= 0) continue;
            vec more = amb_slide_mover(mover, &planes, scale(planes.faces[i].normal, missing[i]), 0);
            for (int k = 0; k < planes.count; k++) {
                double gained = dot(planes.faces[k].normal, more);
                missing[k] -= gained;
                planes.faces[k].offset = lesser(missing[k], 0);
            }
            push = add(push, more);
        }
    }
    return push;
}

/* Returns false where it is only a compromise. */
static bool way_out(const amb_mover *mover, double depth, vec *push) {
    const amb_contacts *around = &mover->around;
    rank ranks[AMB_MAX_CONTACTS];
    amb_planes planes;
    planes.count = 0;
    for (int i = 0; i < around->count; i++) {
        ranks[i] = rank_of(mover, &around->items[i]);
        if (ranks[i] != IGNORED)
            amb_add_plane(&planes, way_from(mover, &around->items[i]), need(mover, &around->items[i]));
    }
    if (amb_project_mover(mover, &planes, AMB_ZERO, push) && length(*push) <= longest_way_out * depth)
        return true;
    *push = compromise(mover, ranks);
    return false;
}

static double greatest_need(const amb_mover *mover) {
    double depth = 0;
    for (int i = 0; i < mover->around.count; i++)
        depth = greater(depth, need(mover, &mover->around.items[i]));
    return depth;
}

/* How far a squeeze may drive the capsule in this tick: far enough for all that the tick has added to an
 * overlap. What built up while there was no way out is so worked off by degrees, and does not end in a pop.
 */
static double squeeze_limit(const amb_mover *mover) {
    const amb_probe *probe = &mover->probe;
    const amb_contacts *around = &mover->around;
    double added = 0;
    for (const amb_contact *contact = around->items; contact < around->items + around->count; contact++) {
        if (contact->gap >= 0 || amb_is_loose(contact)) continue;
        const vec start = amb_start_seen_from(probe, amb_object_of(probe, contact), contact->point);
        added = greater(added, dot(contact->normal, sub(start, mover->centre)));
    }
    return added > probe->tolerance.slop ? longest_way_out * added + probe->tolerance.touch : INFINITY;
}

static void tolerate(amb_probe *probe, int32_t source, vec normal, double gap) {
    if (probe->tolerated_count < AMB_MAX_TOLERATED)
        probe->tolerated[probe->tolerated_count++] =
            (amb_tolerated_overlap){source, normal, -gap - AMB_SPENT_SLOP * probe->tolerance.slop};
}

static bool tolerate_the_rest(amb_mover *mover, amb_contact *crush) {
    amb_probe *probe = &mover->probe;
    const amb_contacts *around = &mover->around;
    bool crushed = false;
    for (const amb_contact *contact = around->items; contact < around->items + around->count; contact++) {
        if (contact->gap >= -probe->tolerance.slop) continue;
        tolerate(probe, contact->source, contact->normal, contact->gap);
        double bearable = probe->radius * (amb_is_loose(contact) ? loose_crush_share : crush_share);
        if (contact->gap > -bearable || (crushed && contact->gap >= crush->gap)) continue;
        *crush = *contact;
        crushed = true;
    }
    return crushed;
}

bool amb_depenetrate(amb_mover *mover, amb_contact *crush) {
    amb_probe *probe = &mover->probe;
    AMB_ASSERT(probe->separation_count == 0);
    probe->tolerated_count = 0;
    mover->around_known = false;
    amb_probe_contacts(probe, mover->centre, 0, &mover->around);
    double allowed = squeeze_limit(mover);
    for (int pass = 0, compromises = 0; pass < max_passes && compromises < max_compromises; pass++) {
        double depth = greatest_need(mover);
        if (depth <= 0) break;
        double range = lesser(longest_way_out * depth, amb_longest_stride(mover));
        amb_probe_contacts(probe, mover->centre, range, &mover->around);
        vec push;
        compromises += !way_out(mover, depth, &push);
        const bool is_squeezed = length(push) > squeezed_way_out * depth;
        push = limit_length(push, is_squeezed ? clamp(allowed, 0, range) : range);
        if (length(push) < probe->tolerance.slop / 2) break;
        allowed -= length(push);
        mover->centre = add(mover->centre, push);
        amb_probe_contacts(probe, mover->centre, 0, &mover->around);
    }
    return tolerate_the_rest(mover, crush);
}

void amb_admit_separations(amb_mover *mover, int count) {
    amb_probe *probe = &mover->probe;
    probe->separation_count = count;
    mover->around_known = false;
    for (int i = 0; i < count; i++) {
        const amb_plane *plane = &probe->separations[i].plane;
        const double gap = dot(plane->normal, mover->centre) - plane->offset;
        if (gap < -probe->tolerance.slop) tolerate(probe, -1 - i, plane->normal, gap);
    }
}

void amb_nudge(amb_mover *mover, vec move, double *foot_lift) {
    if (!mover->grounded) {
        amb_move_in_air(mover, move, AMB_ZERO, NULL);
        return;
    }
    if (*foot_lift > 0) amb_shift_along_up(mover, -*foot_lift);
    move = flatten(move, mover->probe.up);
    const double left = amb_walk(mover, move);
    if (left > 0) amb_move_in_air(mover, scale(move, left), AMB_ZERO, NULL);
    *foot_lift = mover->grounded ? amb_lift_flat_foot(mover) : 0;
}

void amb_back_out(amb_mover *mover, double *foot_lift) {
    amb_probe *probe = &mover->probe;
    const int tolerated = probe->tolerated_count;
    /* Objects are listed before separation planes. */
    if (tolerated == 0 || probe->tolerated[0].source < 0) return;
    amb_contacts real;
    probe->tolerated_count = 0;
    amb_probe_contacts(probe, mover->centre, 0, &real);
    probe->tolerated_count = tolerated;
    const amb_contact *deepest = amb_deepest(&real, probe->tolerance.slop);
    if (!deepest || (deepest->flags & (AMB_OBJECT_LOOSE | AMB_OBJECT_CHARACTER))) return;
    amb_mover eased = *mover;
    double eased_lift = *foot_lift;
    const vec out = scale(deepest->normal, -deepest->gap);
    /* A walk would follow sunk ground at the same depth. */
    if (mover->grounded && dot(deepest->normal, mover->ground.normal) > AMB_SMOOTH_COSINE)
        amb_move_in_air(&eased, out, AMB_ZERO, NULL);
    else
        amb_nudge(&eased, out, &eased_lift);
    /* The mode has settled whether the tick ends on the ground. */
    if (eased.grounded != mover->grounded && !eased.probe.out_of_region) return;
    eased.pace = mover->pace;
    eased.blockers = mover->blockers;
    eased.since_ceiling = mover->since_ceiling;
    *mover = eased;
    *foot_lift = eased_lift;
}
