/* Right of way. Avoidance alone leaves two who meet in a door facing each other for ever. So a walker that is
 * held up claims the lane ahead of it. Those in the lane who rank after it step aside and back, and pass the
 * claim on to those behind them, as in priority inheritance.
 *
 * Whoever has least far to go ranks first. Going on improves that and giving way worsens it, so a decision
 * only gets firmer, and the first in rank is never sent back. */
#include "addons/navigation/going/walker.h"

/* A walker claims its lane after being held up for the first time, and until it has been clear for the
 * second. */
static const double claim_after_seconds = 0.25, claim_for_seconds = 0.7;
/* One that is only going back to its place waits longer. */
static const double reclaim_after_seconds = 0.75;
/* A lane reaches this many of the claimant's radii past touching, or the second for a claim passed on. */
static const double lane_radii = 2.3, passed_lane_radii = 1.7;
/* One that gives way goes this many times as far aside as back. */
static const double aside_ratio = 2;
/* One that waits its turn presses on at only this share of its speed, which leaves room for giving way. */
static const double queue_share = 0.4;
/* It is this much wider than two who brush past each other need. */
static const double lane_widening = 1.3;
/* It keeps this much more than touching from what stands still. */
static const double standing_room = 1.15;
/* One whose own way is within this cosine of the claim's clears the lane best by going on. */
static const double same_way_cosine = 0.5;
/* One that is slower than this share of a walker's speed is not worth waiting for. */
static const double passing_share = 0.05;
/* In ranks, which are metres: more than any route, and more than a rank changes while a claim is passed on,
 * or a walker would give way to the echo of its own. */
static const double setback_rank = 1e7, hop_rank = 0.5;
enum { most_hops = 12 };

double amb_rank_of(const amb_walker *walker) {
    const amb_journey *journey = &walker->journey;
    /* Those who only go back to their places come after all on a trip, and those who stand come last. */
    const int lateness = journey->status == AMBLE_TRIP_GOING ? 0 : journey->travelling ? 1 : 2;
    return ((double)journey->setbacks + lateness * (AMB_MAX_SETBACKS + 1)) * setback_rank +
           journey->remaining / walker->senses.metre;
}

bool amb_goes_before(const amb_disc *self, double rank, const amb_disc *other) {
    return rank < other->claim.rank || (rank == other->claim.rank && self->order < other->order);
}

static bool is_in_lane(const amb_walker *walker, const amb_disc *claimant, amble_vec3 direction,
                       double length, const amb_disc *other) {
    const amble_vec3 offset = amb_level_offset(walker, claimant->centre, other->centre);
    const double touching = claimant->radius + other->radius;
    return amble_dot(offset, direction) > 0 && amble_length(offset) < touching + length &&
           amble_length(amble_flatten(offset, direction)) < lane_widening * touching;
}

/* It ends at the goal, or those who stand close together would move each other for ever. */
static double own_lane_length(const amb_walker *walker) {
    return amble_min(lane_radii * walker->senses.radius, walker->journey.remaining);
}

static bool share_goal(const amb_disc *a, const amb_disc *b) {
    return amble_length(amble_sub(a->goal, b->goal)) < a->radius + b->radius;
}

/* The first in rank of those whose lanes the walker is in, if that is before itself. */
static const amb_disc *find_claimant(const amb_walker *walker, const amb_neighbours *near) {
    const amb_disc *first = NULL;
    for (int i = 0; i < near->count; i++) {
        const amb_disc *other = near->discs[i];
        const amb_claim *claim = &other->claim;
        if (claim->hops == 0 || claim->hops >= most_hops) continue;
        if (amb_goes_before(walker->disc, amb_rank_of(walker), other)) continue;
        if (walker->disc->arrived && share_goal(walker->disc, other)) continue;
        if (first && amb_goes_before(first, first->claim.rank, other)) continue;
        if (is_in_lane(walker, other, claim->direction, claim->length, walker->disc)) first = other;
    }
    return first;
}

/* Aside and back at once. Against a wall it goes back along that, and so out of a passage. */
static amble_vec3 way_out_of_lane(const amb_walker *walker, const amb_walls *walls,
                                  const amb_disc *claimant) {
    const amble_vec3 back = claimant->claim.direction, left = amble_cross(walker->senses.up, back);
    const double beside = amble_dot(amble_sub(walker->disc->centre, claimant->centre), left);
    const amble_vec3 way = amble_unit(amble_along(back, left, beside < 0 ? -aside_ratio : aside_ratio));
    for (int i = 0; i < walls->count; i++) {
        if (amble_dot(way, walls->normals[i]) >= 0) continue;
        const amble_vec3 along = amble_cross(walker->senses.up, walls->normals[i]);
        const amble_vec3 away = amble_unit(amb_level_offset(walker, claimant->centre, walker->disc->centre));
        return amble_scale(along, amble_dot(along, amble_add(way, away)) < 0 ? -1 : 1);
    }
    return way;
}

bool amb_is_passing(const amb_walker *walker, const amb_disc *other) {
    return amble_length(amble_sub(other->velocity, walker->senses.base_velocity)) >
           passing_share * walker->senses.speed;
}

amb_hindrance amb_find_hindrance(const amb_walker *walker, const amb_neighbours *near, amble_vec3 wish) {
    const amble_vec3 heading = amble_unit(wish);
    amb_hindrance found = AMB_NOBODY;
    for (int i = 0; i < near->count; i++) {
        const amb_disc *other = near->discs[i];
        const bool makes_room = other->kind == AMB_DISC_WALKER || other->kind == AMB_DISC_PARKED;
        if (!is_in_lane(walker, walker->disc, heading, own_lane_length(walker), other)) continue;
        if (makes_room && amb_goes_before(walker->disc, amb_rank_of(walker), other))
            found = AMB_ONE_WHO_SHOULD_YIELD;
        else if (makes_room)
            return AMB_ONE_TO_WAIT_FOR;
        else if (found == AMB_NOBODY && amb_is_passing(walker, other))
            found = AMB_SOMETHING_PASSING;
    }
    return found;
}

amble_vec3 amb_settle_right_of_way(amb_walker *walker, const amb_neighbours *near, const amb_walls *walls,
                                   amble_vec3 wish) {
    amb_journey *journey = &walker->journey;
    const amble_vec3 heading = amble_unit(wish);
    const bool presses_on =
        journey->held_up >=
            (journey->status == AMBLE_TRIP_GOING ? claim_after_seconds : reclaim_after_seconds) ||
        (journey->insisting > 0 && amb_find_hindrance(walker, near, wish) != AMB_NOBODY);
    journey->insisting =
        presses_on ? claim_for_seconds : amble_max(journey->insisting - AMB_DECISION_SECONDS, 0);

    const amb_disc *claimant = find_claimant(walker, near);
    journey->giving_way = claimant && amble_dot(heading, claimant->claim.direction) < same_way_cosine;
    if (!claimant) {
        const bool queues =
            journey->insisting > 0 && amb_find_hindrance(walker, near, wish) == AMB_ONE_TO_WAIT_FOR;
        const bool claims = journey->insisting > 0 && journey->avoids && journey->travelling && !queues;
        if (queues) wish = amble_scale(wish, queue_share);
        journey->claim = (amb_claim){heading, own_lane_length(walker), amb_rank_of(walker), claims};
        return wish;
    }
    const amble_vec3 direction = journey->giving_way ? way_out_of_lane(walker, walls, claimant) : heading;
    journey->claim = (amb_claim){direction, passed_lane_radii * walker->senses.radius,
                                 claimant->claim.rank + hop_rank, claimant->claim.hops + 1};
    return journey->giving_way ? amble_scale(direction, amb_dodging_speed(walker)) : wish;
}

bool amb_is_goal_full(const amb_walker *walker, const amb_neighbours *near) {
    /* A route that is much longer than the straight line has a wall in it. */
    const double most_winding = 1.5;
    const amb_disc *self = walker->disc;
    const double distance = amble_length(amb_level_offset(walker, self->centre, self->goal));
    if (walker->journey.remaining > most_winding * distance + walker->senses.height) return false;
    for (int i = 0; i < near->count; i++) {
        const amb_disc *other = near->discs[i];
        const double touching = self->radius + other->radius;
        const double from_goal = amble_length(amb_level_offset(walker, other->centre, self->goal));
        const bool shares_goal = other->arrived && share_goal(self, other) && from_goal < distance;
        const bool stands_on_goal = other->kind == AMB_DISC_FIRM && from_goal < standing_room * touching &&
                                    !amb_is_passing(walker, other);
        if ((shares_goal || stands_on_goal) &&
            amble_length(amb_level_offset(walker, self->centre, other->centre)) < touching + self->radius / 2)
            return true;
    }
    return false;
}
