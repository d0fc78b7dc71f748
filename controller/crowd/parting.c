#include "controller/crowd/parting.h"

#include "controller/character/conclude.h"
#include "controller/character/gather.h"
#include "controller/crowd/bearer.h"
#include "controller/crowd/jam.h"
#include "controller/crowd/pair.h"

/* How far a parting is turned aside, for each unit of its depth. */
static const double askew_share = 0.25;

/* Whether the first, in going straight from `start` by `move`, came into the other. */
static bool crossed_other(const amb_character *a, const amb_character *b, vec start, vec move) {
    for (double share = 0; share < 1;) {
        amb_nearest nearest;
        amb_nearest_of_pair(a, along(start, move, share), b, b->saved.motion.centre, &nearest);
        const double gap = nearest.distance - amb_clearance(a, b), closing = -dot(nearest.normal, move);
        if (gap < -a->environment->tolerance.touch) return true;
        if (closing <= 0) break;
        share += (gap + 2 * a->environment->tolerance.touch) / closing;
    }
    return false;
}

static vec way_aside(const amb_character *a, const amb_character *b, const amb_nearest *now) {
    const vec across = cross(add(a->saved.motion.up, b->saved.motion.up),
                             sub(a->saved.motion.centre, b->saved.motion.centre));
    const bool needs_no_ids =
        (amb_pushes_or_bears(a) || amb_pushes_or_bears(b)) && length(across) > a->environment->tolerance.slop;
    return unit_or(needs_no_ids ? across : sub(amb_own_direction(a), amb_own_direction(b)), now->normal);
}

bool amb_find_parting(const amb_character *a, const amb_character *b, bool askew, amb_parting *parting) {
    if (amb_rides(a, b) || amb_rides(b, a)) return false;
    const double clearance = amb_clearance(a, b);
    amb_nearest now, before;
    amb_nearest_now(a, b, &now);
    const bool overlapping = amb_is_overlap(a, now.distance - clearance);
    if (amb_squeezes_past(a, b, overlapping) || amb_squeezes_past(b, a, overlapping)) return false;

    /* After a long move the nearest way out may be on the far side, so they keep the sides they had. */
    const vec move = sub(amb_moved_by(a), amb_moved_by(b));
    if (length(move) > clearance / 4) {
        const vec start = sub(a->saved.motion.centre, move);
        amb_nearest_of_pair(a, start, b, b->saved.motion.centre, &before);
        const bool lost_sides =
            now.distance < clearance / 2 || dot(before.normal, now.normal) < AMB_SAME_SIDE_COSINE;
        if (lost_sides && !amb_is_overlap(a, before.distance - clearance) &&
            crossed_other(a, b, start, move)) {
            *parting = (amb_parting){before.normal, clearance - before.distance - dot(before.normal, move)};
            return true;
        }
    }
    if (!overlapping) return false;
    *parting = (amb_parting){now.normal, clearance - now.distance};
    if (askew || now.distance < a->environment->tolerance.slop) {
        const vec aside = way_aside(a, b, &now);
        parting->normal =
            unit_or(along(scale(now.normal, greater(now.distance, 0)), aside, askew_share * parting->depth),
                    now.normal);
    }
    return true;
}

static bool is_over(const amb_character *character, const amb_character *other, vec from_other) {
    return !amb_is_grounded(&character->saved.motion) &&
           dot(from_other, other->saved.motion.up) > AMB_SIDE_TILT && amb_is_grounded(&other->saved.motion);
}

double amb_share_of_parting(const amb_character *a, const amb_character *b, vec normal) {
    if (is_over(a, b, normal)) return 1;
    if (is_over(b, a, negate(normal))) return 0;
    /* A bearer cannot push with its rider, who is held back as by a wall. */
    if (a->tick.rode != b->tick.rode) return a->tick.rode;
    const bool a_gives = a->config.settings.gives_way, b_gives = b->config.settings.gives_way;
    return a_gives == b_gives ? 0.5 : a_gives;
}

double amb_displace(amb_character *character, vec move) {
    const amb_motion *motion = &character->saved.motion;
    amb_nearby *nearby = &character->cache.nearby;
    amb_outcome outcome;
    amb_mover *mover = &outcome.mover;
    for (int attempt = 0; amb_gather_for_attempt(character, nearby, attempt, &mover->probe); attempt++) {
        outcome.travel = (amb_travel){.foot_lift = motion->foot_lift};
        amb_begin_mover(character, nearby, mover);
        amb_contact crush;
        mover->probe.separation_count = 0;
        amb_depenetrate(mover, &crush);
        amb_nudge(mover, move, &outcome.travel.foot_lift);
        amb_sense(character, &outcome);
        if (mover->probe.out_of_region) continue;
        const double distance = length(sub(mover->centre, motion->centre));
        amb_conclude_shove(character, &outcome);
        return distance;
    }
    character->environment->starved_moves++;
    return 0;
}
