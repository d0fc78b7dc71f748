#include "controller/crowd/jam.h"

/* A walker that makes under this share of its speed is stalled. */
static const double stalled_share = 0.1;
/* It steps back for as long as it would take to walk this many radii. */
static const double retreat_radii = 1;
/* Headings further apart than this cosine's angle are head-on. */
static const double head_on_cosine = -0.9;
/* One walker is in another's way when it lies within this cosine of where that is going. */
static const double in_the_way_cosine = 0.1;
enum { longest_chain = 64 };

static bool was_stalled_by(const amb_character *character, const amb_character *other) {
    for (int i = 0; i < character->saved.blocker_count; i++)
        if (character->saved.blockers[i] == other->id) return true;
    return false;
}

int amb_claim(const amb_character *claimant, const amb_character *other, vec toward_other) {
    if (is_zero(other->tick.plan.steered)) return 0;
    vec heading = unit_or(claimant->saved.motion.wanted_velocity, AMB_ZERO),
        other_heading = unit_or(other->saved.motion.wanted_velocity, AMB_ZERO);
    if (dot(heading, other_heading) < head_on_cosine) return 0;
    if (claimant->saved.detour.urgency > 0) {
        bool in_the_way = dot(claimant->saved.detour.direction, toward_other) > in_the_way_cosine &&
                          dot(heading, toward_other) < 0;
        return in_the_way && claimant->saved.detour.urgency > other->saved.detour.urgency
                   ? claimant->saved.detour.urgency - 1
                   : 0;
    }
    if (!was_stalled_by(claimant, other) || !was_stalled_by(other, claimant)) return 0;
    double lead = -dot(add(heading, other_heading), toward_other);
    return lead > 0 || (lead == 0 && claimant->id < other->id) ? longest_chain : 0;
}

void amb_note_jam(amb_character *character, const amb_mover *mover) {
    const amb_probe *probe = &mover->probe;
    amb_saved *saved = &character->saved;
    amb_detour *detour = &saved->detour;
    saved->blocker_count = 0;
    if (probe->separation_count == 0) return;
    vec heading = unit_or(character->saved.motion.wanted_velocity, AMB_ZERO);
    for (const amb_separation_plane *separation = probe->separations;
         separation < probe->separations + probe->separation_count; separation++) {
        if (separation->urgency == 0 || separation->urgency < detour->urgency) continue;
        detour->urgency = separation->urgency;
        detour->distance_left = retreat_radii * character->config.settings.radius;
        detour->direction = square_to(sub(separation->plane.normal, heading), probe->up);
    }
    vec wanted = scale(character->tick.plan.steered, character->tick.seconds);
    if (!mover->grounded || detour->urgency > 0 ||
        dot(mover->pace, mover->pace) >= square(stalled_share) * dot(wanted, wanted))
        return;
    const amb_contacts *blockers = &mover->blockers;
    for (const amb_contact *blocker = blockers->items; blocker < blockers->items + blockers->count; blocker++)
        if (amb_is_separation(blocker) && saved->blocker_count < AMB_MAX_BLOCKERS)
            saved->blockers[saved->blocker_count++] = amb_separation_of(probe, blocker)->character;
}
