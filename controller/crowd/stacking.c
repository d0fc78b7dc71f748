#include "controller/crowd/stacking.h"

#include "controller/character/base.h"
#include "controller/character/gather.h"
#include "controller/crowd/bearer.h"
#include "controller/crowd/pair.h"
#include "controller/crowd/rest.h"
#include "controller/crowd/roster.h"
#include "controller/crowd/separation.h"

/* ---- Before the move ---- */

static void pair_with_bearer(amb_crowd *crowd, size_t turn) {
    amb_character *rider = crowd->turns.items[turn].character, *bearer = amb_bearer_of(crowd, rider);
    if (!bearer || !amb_characters_meet(rider, bearer)) {
        amb_lose_bearer(rider);
        return;
    }
    amb_stack_pair(rider, bearer);
    amb_turn *below = &crowd->turns.items[amb_turn_of(crowd, bearer)];
    if (below->progress == AMB_RESTING) below->progress = AMB_DISTURBED;
    below->may_collide = crowd->turns.items[turn].may_collide = true;
}

/* How far the rider could be lifted, of `distance`, after the whole stack has been carried. */
static double headroom(amb_character *rider, vec carry, double distance) {
    amb_nearby *nearby = &rider->cache.nearby;
    amb_mover mover;
    for (int attempt = 0; amb_gather_for_attempt(rider, nearby, attempt, &mover.probe); attempt++) {
        amb_begin_mover(rider, nearby, &mover);
        mover.probe.skipped_flags = AMB_OBJECT_CHARACTER;
        mover.centre = add(mover.centre, carry);
        const double room = amb_room_along_up(&mover, distance);
        if (!mover.probe.out_of_region) return room;
    }
    return 0;
}

static double greatest_rise(const amb_character *character) {
    const double growth = amb_wanted_height(character) - character->saved.motion.height,
                 travel = length(amb_own_move(character));
    return greater(growth, 0) + (travel > 0 ? travel + character->config.settings.step_height : 0);
}

/* The rider's ceiling is one for all who are under it. */
static void share_ceiling(const amb_crowd *crowd, amb_character *rider) {
    const size_t tallest = amb_tallest_stack(crowd);
    amb_character *bearer = rider;
    vec carry = AMB_ZERO;
    double rise = 0;
    for (size_t depth = 0; depth < tallest && (bearer = amb_bearer_of(crowd, bearer)); depth++) {
        rise += greatest_rise(bearer);
        carry = bearer->tick.plan.carry;
    }
    const double room = rise > 0 ? headroom(rider, carry, rise) : 0;
    if (room >= rise) return;
    bearer = rider;
    for (size_t depth = 0; depth < tallest && (bearer = amb_bearer_of(crowd, bearer)); depth++)
        amb_limit_rise(bearer, rider, room);
}

static bool is_rider(const amb_crowd *crowd, size_t turn) {
    return amb_is_rider(&crowd->turns.items[turn].character->saved.motion);
}

void amb_pair_riders(amb_crowd *crowd) {
    for (size_t turn = 0; turn < crowd->turns.count; turn++)
        if (is_rider(crowd, turn)) pair_with_bearer(crowd, turn);
    for (size_t turn = 0; turn < crowd->turns.count; turn++)
        if (is_rider(crowd, turn)) share_ceiling(crowd, crowd->turns.items[turn].character);
}

void amb_hold_riders(amb_crowd *crowd) {
    for (amb_turn *turn = crowd->turns.items; turn < crowd->turns.items + crowd->turns.count; turn++) {
        amb_character *character = turn->character;
        const amb_separation_plane *planes = character->tick.separations.memory;
        for (int i = 0; i < character->tick.separation_count; i++) turn->over_bearer |= planes[i].bears;
        if (!turn->over_bearer) continue;
        turn->progress = AMB_MOVED;
        amb_invalidate_nearby(character);
    }
}

/* ---- From the bottom up ---- */

static bool must_wait(const amb_crowd *crowd, const amb_character *character) {
    const amb_separation_plane *planes = character->tick.separations.memory;
    for (int i = 0; i < character->tick.separation_count; i++) {
        const amb_character *bearer =
            planes[i].bears ? amb_character_by_id(crowd, planes[i].character) : NULL;
        if (bearer && crowd->turns.items[amb_turn_of(crowd, bearer)].waiting) return true;
    }
    return false;
}

/* Each reads only those under it, so their order is of no account. */
void amb_visit_upward(amb_crowd *crowd, void (*visit)(amb_crowd *crowd, size_t turn)) {
    size_t left = 0;
    for (amb_turn *turn = crowd->turns.items; turn < crowd->turns.items + crowd->turns.count; turn++)
        left += turn->waiting = turn->over_bearer;
    for (bool in_ring = false; left > 0;) {
        const size_t before = left;
        for (size_t i = 0; i < crowd->turns.count; i++) {
            amb_turn *turn = &crowd->turns.items[i];
            if (!turn->waiting || (!in_ring && must_wait(crowd, turn->character))) continue;
            turn->waiting = false;
            left--;
            visit(crowd, i);
        }
        in_ring = left == before;
    }
}

/* Its planes were drawn for the carry that was expected. They bind only its own move, so they go along. */
void amb_prepare_rider(amb_character *character) {
    const vec expected = character->tick.plan.carry;
    character->tick.rode = amb_is_rider(&character->saved.motion);
    if (character->tick.rode) amb_follow_bearer(character);
    const vec surprise = sub(character->tick.plan.carry, expected);
    amb_separation_plane *planes = character->tick.separations.memory;
    for (int i = 0; i < character->tick.separation_count; i++)
        planes[i].plane.offset += dot(planes[i].plane.normal, surprise);
    amb_gather_for_plan(character);
}

static void catch_up(amb_crowd *crowd, size_t turn) {
    amb_character *rider = crowd->turns.items[turn].character;
    amb_nearby *nearby = &rider->cache.nearby;
    const amb_character *bearer = amb_bearer_of(crowd, rider);
    if (!bearer) return;
    const amb_motion *below = &bearer->saved.motion;
    rider->saved.motion.stack_velocity =
        amb_is_rider(below) ? below->stack_velocity : amb_base_of(below)->velocity;
    amb_invalidate_nearby(rider); /* it has the bearer where that was before */
    const vec shift = amb_track_bearer(rider);
    if (is_zero(shift)) return;
    amb_reopen_turn(crowd, &crowd->turns.items[turn]);
    amb_mover mover;
    for (int attempt = 0; amb_gather_for_attempt(rider, nearby, attempt, &mover.probe); attempt++) {
        amb_begin_mover(rider, nearby, &mover);
        mover.probe.separation_count = 0;
        amb_ride(&mover, shift, AMB_NO_SOURCE);
        if (mover.probe.out_of_region) continue;
        rider->saved.motion.centre = mover.centre;
        return;
    }
}

void amb_settle_riders(amb_crowd *crowd) { amb_visit_upward(crowd, catch_up); }

void amb_release_riders(amb_crowd *crowd) {
    for (amb_turn *turn = crowd->turns.items; turn < crowd->turns.items + crowd->turns.count; turn++) {
        if (!turn->over_bearer) continue;
        amb_invalidate_nearby(turn->character);
        turn->over_bearer = turn->character->tick.rode = false;
    }
}
