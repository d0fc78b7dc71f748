#include "controller/crowd/pushing.h"

#include "controller/character/tick.h"
#include "controller/crowd/island.h"
#include "controller/crowd/neighbours.h"
#include "controller/crowd/pair.h"

/* Each round may find a wall that the last one's moves did not reach. */
enum { max_rounds = 3 };

static double negligible_in(const amb_environment *environment) {
    return AMB_NEGLIGIBLE_SLOPS * environment->tolerance.slop;
}

static amb_island island_of(const amb_crowd *crowd) {
    const amb_pushing *pushing = &crowd->pushing;
    return (amb_island){pushing->particles.items, pushing->constraints.items, pushing->particles.count,
                        pushing->constraints.count,
                        AMB_PUSH_SOLVED_SLOPS * crowd->environment->tolerance.slop};
}

static amb_character *member_at(const amb_crowd *crowd, size_t member) {
    return crowd->turns.items[crowd->pushing.members.items[member].turn].character;
}

/* What must be added to the plan's velocity for it to ask for this move. */
static vec push_for(const amb_character *character, vec move) {
    return scale(sub(move, amb_pushable_part(character, amb_own_move(character))),
                 1 / character->tick.seconds);
}

static void wake_members(amb_crowd *crowd) {
    for (size_t i = AMB_FIRST_MEMBER; i < crowd->pushing.members.count; i++) {
        amb_turn *turn = &crowd->turns.items[crowd->pushing.members.items[i].turn];
        if (turn->progress != AMB_RESTING) continue;
        turn->progress = AMB_DISTURBED;
        turn->character->tick.seconds = crowd->environment->seconds;
    }
}

/* Adds a constraint, if the member fell short of its move against this normal. Returns whether it did. */
static bool add_wall(amb_crowd *crowd, size_t member, vec normal) {
    amb_pushing *pushing = &crowd->pushing;
    const vec made = pushing->members.items[member].made, move = pushing->particles.items[member].move;
    normal = unit_or(amb_pushable_part(member_at(crowd, member), normal), AMB_ZERO);
    const double gap = greater(-dot(normal, made), 0);
    if (-dot(normal, move) - gap <= negligible_in(crowd->environment) ||
        !AMB_ROOM(&crowd->environment->memory, pushing->constraints, 1))
        return false;
    pushing->constraints.items[pushing->constraints.count++] =
        (amb_constraint){.particles = {(uint32_t)member, AMB_SCENERY}, .normals = {normal}, .gap = gap};
    return true;
}

/* Only the mover can tell a step from a wall, so the move is tried. Returns whether it found a new wall. */
static bool try_request(amb_crowd *crowd, size_t index, vec request) {
    amb_character *character = member_at(crowd, index);
    amb_member *member = &crowd->pushing.members.items[index];
    amb_plan *plan = &character->tick.plan;
    const vec passive = plan->passive;
    amb_outcome outcome;
    member->request = request;
    member->made = AMB_ZERO;
    if (is_zero(request)) return false;
    plan->passive = add(passive, push_for(character, request));
    const bool moved = amb_move_and_sense(character, &character->cache.nearby, &outcome);
    plan->passive = passive;
    if (!moved) return false;
    const amb_mover *mover = &outcome.mover;
    member->made = sub(mover->centre, add(amb_carried_centre(character), outcome.travel.pushed));
    /* A mode may hold the character in place, with nothing in its way. */
    if (character->saved.motion.added_mode) return add_wall(crowd, index, sub(member->made, request));
    bool found = false;
    for (const amb_contact *blocker = mover->blockers.items;
         blocker < mover->blockers.items + mover->blockers.count; blocker++)
        if (!amb_mode_of(&character->saved.motion)->on_foot || !amb_in_zone(mover, blocker))
            found |= add_wall(crowd, index, blocker->normal);
    for (int i = 0; i < mover->ledges.count; i++)
        found |= add_wall(crowd, index, mover->ledges.faces[i].normal);
    return found;
}

/* A member still leans on a wall as far as it meant to, or it would stop pushing a crate. */
static void find_leans(amb_crowd *crowd) {
    amb_pushing *pushing = &crowd->pushing;
    for (size_t i = 0; i < pushing->members.count; i++) pushing->members.items[i].lean = AMB_ZERO;
    for (size_t i = 0; i < pushing->constraints.count; i++) {
        const amb_constraint *wall = &pushing->constraints.items[i];
        if (wall->particles[1] != AMB_SCENERY) continue;
        const amb_particle *particle = &pushing->particles.items[wall->particles[0]];
        vec *lean = &pushing->members.items[wall->particles[0]].lean;
        const double meant = dot(wall->normals[0], sub(add(particle->move, *lean), particle->wanted));
        *lean = along(*lean, wall->normals[0], -clamp(meant, 0, wall->impulse * particle->inverse_mass));
    }
}

/* Returns whether any found a new wall. */
static bool try_requests(amb_crowd *crowd) {
    const amb_pushing *pushing = &crowd->pushing;
    const double negligible = negligible_in(crowd->environment);
    bool found = false;
    find_leans(crowd);
    for (size_t i = AMB_FIRST_MEMBER; i < pushing->members.count; i++) {
        const amb_member *member = &pushing->members.items[i];
        const vec move = pushing->particles.items[i].move;
        const vec request = length(move) > negligible ? add(move, member->lean) : AMB_ZERO;
        if (is_zero(request) || length(sub(request, member->request)) > negligible)
            found |= try_request(crowd, i, request);
    }
    return found;
}

/* One that gets nowhere keeps its plan, and is stopped by its planes. So a queue at a wall is quite still. */
static void change_plans(amb_crowd *crowd) {
    const amb_pushing *pushing = &crowd->pushing;
    for (size_t i = AMB_FIRST_MEMBER; i < pushing->members.count; i++)
        pushing->particles.items[i].move =
            amb_pushable_part(member_at(crowd, i), pushing->members.items[i].made);
    const amb_island island = island_of(crowd);
    amb_hold_back_island(&island);
    for (size_t i = AMB_FIRST_MEMBER; i < pushing->members.count; i++) {
        const amb_member *member = &pushing->members.items[i];
        if (is_zero(member->request)) continue;
        amb_turn *turn = &crowd->turns.items[member->turn];
        amb_character *character = turn->character;
        amb_scratch *tick = &character->tick;
        tick->in_push = true;
        tick->sure_move =
            add(sub(member->made, amb_pushable_part(character, member->made)), island.particles[i].move);
        tick->plan.passive = add(tick->plan.passive, push_for(character, member->request));
        if (turn->progress == AMB_GATHERED) turn->progress = AMB_PLANNED;
        turn->reach = amb_reach_of(turn);
    }
}

static void push_island(amb_crowd *crowd) {
    amb_island island = island_of(crowd);
    amb_restrain_island(&island);
    if (!amb_solve_island(&island)) return;
    wake_members(crowd);
    for (int round = 1;; round++) {
        amb_hold_back_island(&island);
        if (!try_requests(crowd) || round == max_rounds) break;
        island = island_of(crowd);
        amb_solve_island(&island);
    }
    change_plans(crowd);
}

void amb_push_all(amb_crowd *crowd) {
    if (!amb_visit_islands(crowd, push_island)) crowd->environment->starved_moves++;
    amb_index_neighbours(crowd);
}

void amb_excuse_pushed(const amb_character *character, amb_mover *mover) {
    amb_contacts *blockers = &mover->blockers;
    const amb_scratch *tick = &character->tick;
    int kept = 0;
    for (const amb_contact *blocker = blockers->items; blocker < blockers->items + blockers->count; blocker++)
        if (!amb_is_separation(blocker) || dot(amb_pushable_part(character, blocker->normal),
                                               tick->sure_move) > -negligible_in(character->environment))
            blockers->items[kept++] = *blocker;
    blockers->count = kept;
}

void amb_end_push(amb_character *character) {
    amb_scratch *tick = &character->tick;
    tick->in_push = false;
    if (amb_is_grounded(&character->saved.motion)) return;
    /* Off the ground, the velocity that is reported is the sum of its parts, of which the push is none. */
    amb_motion *motion = &character->saved.motion;
    const vec reported = sub(motion->velocity, amb_frame_velocity_of(character));
    motion->velocity =
        add(motion->velocity,
            amb_pushable_part(character, sub(scale(tick->sure_move, 1 / tick->seconds), reported)));
}
