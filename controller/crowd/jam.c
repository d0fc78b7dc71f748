/* Right of way. Walkers that press through one gap form an arch that would stand for ever, so of two that
 * stall each other the one behind steps back, and passes that on to the walkers behind it. Nobody who stands
 * still, or comes head-on, is moved. */
#include "controller/character/stages.h"

/* A walker that makes under this share of its speed is stalled. */
static const double stalled_share = 0.1;
/* It steps back at this share of its speed, for as long as it would take to walk this many radii. */
static const double retreat_share = 0.5, retreat_radii = 1;
/* Headings further apart than this cosine's angle are head-on. */
static const double head_on_cosine = -0.9;
/* One walker is in another's way when it lies within this cosine of where that is going. */
static const double in_the_way_cosine = 0.1;
enum { longest_chain = 64 };

static bool was_stalled_by(const amb_character *character, const amb_character *other) {
    for (int i = 0; i < character->jam.blocker_count; i++)
        if (character->jam.blockers[i] == other->id) return true;
    return false;
}

void amb_give_way(amb_character *character) {
    amb_jam *jam = &character->jam;
    double speed = length(character->plan.steered);
    jam->distance_left -= speed * character->plan.seconds;
    if (speed == 0 || jam->distance_left < 0 || !amb_is_grounded(&character->motion)) jam->urgency = 0;
    if (jam->urgency > 0) character->plan.steered = scale(jam->retreat, retreat_share * speed);
}

int amb_claim(const amb_character *claimant, const amb_character *other, vec toward_other) {
    if (!claimant->awake || !other->awake || is_zero(other->plan.steered)) return 0;
    vec heading = unit_or(claimant->motion.wanted, AMB_ZERO),
        other_heading = unit_or(other->motion.wanted, AMB_ZERO);
    if (dot(heading, other_heading) < head_on_cosine) return 0;
    if (claimant->jam.urgency > 0) {
        bool in_the_way =
            dot(claimant->jam.retreat, toward_other) > in_the_way_cosine && dot(heading, toward_other) < 0;
        return in_the_way && claimant->jam.urgency > other->jam.urgency ? claimant->jam.urgency - 1 : 0;
    }
    if (!was_stalled_by(claimant, other) || !was_stalled_by(other, claimant)) return 0;
    double lead = -dot(add(heading, other_heading), toward_other);
    return lead > 0 || (lead == 0 && claimant->id < other->id) ? longest_chain : 0;
}

void amb_note_jam(const amb_mover *mover, amb_character *character) {
    const amb_probe *probe = &mover->probe;
    amb_jam *jam = &character->jam;
    jam->blocker_count = 0;
    if (probe->fence_count == 0) return;
    vec heading = unit_or(character->motion.wanted, AMB_ZERO);
    for (const amb_fence *fence = probe->fences; fence < probe->fences + probe->fence_count; fence++) {
        if (fence->urgency == 0 || fence->urgency < jam->urgency) continue;
        jam->urgency = fence->urgency;
        jam->distance_left = retreat_radii * character->settings.radius;
        jam->retreat = square_to(sub(fence->plane.normal, heading), probe->up);
    }
    vec wanted = scale(character->plan.steered, character->plan.seconds);
    if (!mover->grounded || jam->urgency > 0 ||
        dot(mover->pace, mover->pace) >= square(stalled_share) * dot(wanted, wanted))
        return;
    const amb_contacts *blockers = &mover->blockers;
    for (const amb_contact *blocker = blockers->items; blocker < blockers->items + blockers->count; blocker++)
        if (amb_is_fence(blocker) && jam->blocker_count < AMB_MAX_JAM_BLOCKERS)
            jam->blockers[jam->blocker_count++] = amb_fence_of(probe, blocker)->character;
}
