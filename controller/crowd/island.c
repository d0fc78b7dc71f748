#include "controller/crowd/island.h"

#include "controller/crowd/bearer.h"
#include "controller/crowd/jam.h"
#include "controller/crowd/neighbours.h"
#include "controller/crowd/pair.h"
#include "controller/crowd/roster.h"
#include "controller/crowd/separation.h"

/* A push needs this share of its normal. With less, one is over the other, and would squeeze it out. */
static const double least_pushable_share = 0.5;

enum { in_no_island = 0, in_earlier_island = INT32_MAX };

/* A Shell sort. */
static void sort_keys(amb_sort_key *keys, size_t count) {
    size_t gap = 1;
    while (gap < count / 3) gap = 3 * gap + 1;
    for (; gap > 0; gap /= 3)
        for (size_t i = gap; i < count; i++) {
            const amb_sort_key item = keys[i];
            size_t place = i;
            for (; place >= gap && amb_lies_before(item.key, keys[place - gap].key); place -= gap)
                keys[place] = keys[place - gap];
            keys[place] = item;
        }
}

static amb_character *character_at(const amb_crowd *crowd, size_t turn) {
    return crowd->turns.items[turn].character;
}

static vec wanted_move(const amb_character *character) {
    return amb_pushable_part(character, amb_own_move(character));
}

/* Fastest first, as nobody is pushed further than the fastest of an island goes. */
static bool list_pushers(amb_crowd *crowd) {
    amb_pushing *pushing = &crowd->pushing;
    pushing->pushers.count = 0;
    for (uint32_t turn = 0; turn < crowd->turns.count; turn++) {
        const amb_character *character = character_at(crowd, turn);
        if (crowd->turns.items[turn].progress == AMB_RESTING || !character->config.settings.pushes_characters)
            continue;
        const double travel = length(wanted_move(character));
        if (travel == 0) continue;
        if (!AMB_ROOM(&crowd->environment->memory, pushing->pushers, 1)) return false;
        pushing->pushers.items[pushing->pushers.count++] = (amb_sort_key){{-travel, 0, 0}, turn};
    }
    sort_keys(pushing->pushers.items, pushing->pushers.count);
    return true;
}

/* A stack is pushed as one. */
static bool weigh_all(amb_crowd *crowd) {
    amb_pushing *pushing = &crowd->pushing;
    const size_t count = crowd->turns.count;
    if (!AMB_ROOM(&crowd->environment->memory, pushing->places, count)) return false;
    for (size_t turn = 0; turn < count; turn++)
        pushing->places.items[turn] = (amb_island_place){in_no_island, 0};
    for (size_t turn = 0; crowd->environment->has_bearers && turn < count; turn++) {
        const amb_character *rider = character_at(crowd, turn), *bearer = rider;
        for (size_t depth = 0; depth < amb_tallest_stack(crowd) && (bearer = amb_bearer_of(crowd, bearer));
             depth++)
            pushing->places.items[amb_turn_of(crowd, bearer)].load += rider->config.settings.mass;
    }
    return true;
}

static bool add_particle(amb_crowd *crowd, amb_particle particle, size_t turn) {
    amb_pushing *pushing = &crowd->pushing;
    amb_memory *memory = &crowd->environment->memory;
    if (!AMB_ROOM(memory, pushing->particles, 1) || !AMB_ROOM(memory, pushing->members, 1)) return false;
    pushing->particles.items[pushing->particles.count++] = particle;
    pushing->members.items[pushing->members.count++] = (amb_member){.turn = (uint32_t)turn};
    return true;
}

static bool add_member(amb_crowd *crowd, size_t turn) {
    amb_island_place *place = &crowd->pushing.places.items[turn];
    if (place->member != in_no_island) return true;
    const amb_character *character = character_at(crowd, turn);
    const amble_settings *settings = &character->config.settings;
    place->member = (uint32_t)crowd->pushing.members.count;
    return add_particle(crowd,
                        (amb_particle){.wanted = wanted_move(character),
                                       .inverse_mass = 1 / (settings->mass + place->load),
                                       .pushes = settings->pushes_characters},
                        turn);
}

/* Whether the character will get onto the other, rather than push it. */
static bool mounts(const amb_character *character, const amb_character *other, vec from_other) {
    return amb_rides(character, other) ||
           (amb_may_stand_on(character, other) &&
            (!amb_is_grounded(&character->saved.motion) || dot(wanted_move(character), from_other) < 0));
}

/* Fills in all but the particles, if the two may push each other. */
static bool find_constraint(const amb_character *a, const amb_character *b, double fastest,
                            amb_constraint *constraint) {
    const double reach = greater(length(wanted_move(a)), fastest) + greater(length(wanted_move(b)), fastest);
    amb_nearest plane;
    if (!amb_find_division(a, b, reach, &plane)) return false;
    const double gap = plane.distance - amb_clearance(a, b);
    *constraint = (amb_constraint){
        .normals = {amb_pushable_part(a, plane.normal), amb_pushable_part(b, negate(plane.normal))},
        .gap = greater(gap, 0)};
    const bool overlapping = amb_is_overlap(a, gap);
    return lesser(length(constraint->normals[0]), length(constraint->normals[1])) >= least_pushable_share &&
           !mounts(a, b, plane.normal) && !mounts(b, a, negate(plane.normal)) &&
           !amb_squeezes_past(a, b, overlapping) && !amb_squeezes_past(b, a, overlapping) &&
           amb_characters_meet(a, b);
}

static bool link_pair(amb_crowd *crowd, size_t one, size_t other, double fastest) {
    amb_pushing *pushing = &crowd->pushing;
    amb_memory *memory = &crowd->environment->memory;
    const vec here = character_at(crowd, one)->saved.motion.centre,
              there = character_at(crowd, other)->saved.motion.centre;
    const size_t first = amb_lies_before(here, there) ? one : other, second = one + other - first;
    amb_constraint link;
    if (!find_constraint(character_at(crowd, first), character_at(crowd, second), fastest, &link))
        return true;
    if (!add_member(crowd, other) || !AMB_ROOM(memory, pushing->links, 1) ||
        !AMB_ROOM(memory, pushing->order, 1))
        return false;
    link.particles[0] = pushing->places.items[first].member;
    link.particles[1] = pushing->places.items[second].member;
    pushing->order.items[pushing->order.count++] =
        (amb_sort_key){add(here, there), (uint32_t)pushing->links.count};
    pushing->links.items[pushing->links.count++] = link;
    return true;
}

static bool link_neighbours(amb_crowd *crowd, size_t member, double fastest) {
    const size_t turn = crowd->pushing.members.items[member].turn;
    const amb_aabb reach = crowd->turns.items[turn].reach;
    amb_neighbour_search search =
        amb_search_neighbours(crowd, box_around(reach.low, reach.high, 2 * fastest));
    for (size_t other; amb_next_neighbour(crowd, &search, &other);) {
        const size_t place = crowd->pushing.places.items[other].member;
        const bool is_new = place == in_no_island || (place > member && place != in_earlier_island);
        if (is_new && !link_pair(crowd, turn, other, fastest)) return false;
    }
    return true;
}

/* Its constraints go in order of where they are. */
static bool find_island(amb_crowd *crowd, size_t pusher, double fastest) {
    amb_pushing *pushing = &crowd->pushing;
    pushing->members.count = pushing->particles.count = 0;
    pushing->links.count = pushing->order.count = pushing->constraints.count = 0;
    if (!add_particle(crowd, (amb_particle){.inverse_mass = 0}, AMB_NO_TURN) || !add_member(crowd, pusher))
        return false;
    for (size_t member = AMB_FIRST_MEMBER; member < pushing->members.count; member++)
        if (!link_neighbours(crowd, member, fastest)) return false;
    for (size_t member = AMB_FIRST_MEMBER; member < pushing->members.count; member++)
        pushing->places.items[pushing->members.items[member].turn].member = in_earlier_island;
    if (!AMB_ROOM(&crowd->environment->memory, pushing->constraints, pushing->links.count)) return false;
    sort_keys(pushing->order.items, pushing->order.count);
    for (size_t i = 0; i < pushing->order.count; i++)
        pushing->constraints.items[pushing->constraints.count++] =
            pushing->links.items[pushing->order.items[i].index];
    return true;
}

bool amb_visit_islands(amb_crowd *crowd, void (*visit)(amb_crowd *crowd)) {
    const amb_pushing *pushing = &crowd->pushing;
    if (!list_pushers(crowd) || (pushing->pushers.count > 0 && !weigh_all(crowd))) return false;
    for (size_t i = 0; i < pushing->pushers.count; i++) {
        const amb_sort_key pusher = pushing->pushers.items[i];
        if (pushing->places.items[pusher.index].member != in_no_island) continue;
        if (!find_island(crowd, pusher.index, -pusher.key.x)) return false;
        if (pushing->constraints.count > 0) visit(crowd);
    }
    return true;
}

void amb_free_pushing(amb_pushing *pushing, amb_memory *memory) {
    AMB_FREE(memory, pushing->pushers);
    AMB_FREE(memory, pushing->places);
    AMB_FREE(memory, pushing->members);
    AMB_FREE(memory, pushing->particles);
    AMB_FREE(memory, pushing->links);
    AMB_FREE(memory, pushing->order);
    AMB_FREE(memory, pushing->constraints);
}
