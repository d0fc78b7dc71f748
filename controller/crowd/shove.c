#include "controller/crowd/shove.h"

#include "controller/crowd/heads.h"
#include "controller/crowd/neighbours.h"
#include "controller/crowd/pair.h"
#include "controller/crowd/parting.h"
#include "controller/crowd/rest.h"
#include "controller/crowd/roster.h"
#include "controller/crowd/touches.h"

/* Rounds go on while a wall's push reaches someone new, and then for this many. The next tick does the rest.
 */
enum { settling_rounds = 16 };
enum { undriven = INT32_MAX };

typedef struct shoving {
    amb_crowd *crowd;
    size_t count; /* of the turns involved, which are listed in the crowd's `shoves` */
    double slack; /* no character is further than this outside its reach */
    int round, last_round;
} shoving;

/* Whether something took it further than it meant to go. */
static bool outran_plan(const amb_character *character, const amb_mover *mover) {
    const vec carry = character->tick.plan.carry;
    const vec moved = sub(sub(mover->centre, character->saved.motion.centre), carry),
              planned = amb_own_move(character);
    const double touch = character->environment->tolerance.touch;
    if (dot(moved, moved) <= dot(planned, planned) + square(touch)) return false;
    const double rise = dot(moved, character->saved.motion.up),
                 excess = greater(fabs(rise) - character->config.settings.step_height, 0);
    return dot(moved, moved) - square(rise) + square(excess) > square(length(planned) + touch);
}

void amb_note_need_of_room(amb_crowd *crowd, amb_turn *turn, const amb_mover *mover) {
    const amb_probe *probe = &mover->probe;
    turn->driven = amb_may_be_driven(turn->character) && outran_plan(turn->character, mover);
    double least_gap = INFINITY;
    for (int i = 0; i < probe->separation_count; i++) {
        const amb_plane *plane = &probe->separations[i].plane;
        least_gap = lesser(least_gap, dot(plane->normal, mover->centre) - plane->offset);
    }
    turn->at_plane = least_gap <= probe->tolerance.touch;
    turn->driven |= least_gap < -AMB_SWEEP_AIM_SLOPS * probe->tolerance.slop;
    turn->on_heads =
        turn->at_plane &&
        amb_is_on_heads(turn->character, mover, &crowd->shoves.items[turn - crowd->turns.items].way_off);
    if (turn->on_heads) turn->character->saved.motion.time_on_heads += turn->character->tick.seconds;
}

static amb_shove *shove_of(const shoving *work, size_t turn) { return &work->crowd->shoves.items[turn]; }
static size_t involved_at(const shoving *work, size_t place) { return shove_of(work, place)->listed_turn; }

static amb_character *character_of(const shoving *work, size_t turn) {
    return work->crowd->turns.items[turn].character;
}

static int links_of(const shoving *work, size_t turn) {
    return work->crowd->turns.items[turn].involved ? shove_of(work, turn)->links : undriven;
}

static amb_shove *involve(shoving *work, size_t turn) {
    amb_shove *shove = shove_of(work, turn);
    if (work->crowd->turns.items[turn].involved) return shove;
    work->crowd->turns.items[turn].involved = true;
    shove_of(work, work->count++)->listed_turn = (uint32_t)turn;
    shove->sum = AMB_ZERO;
    shove->longest = 0;
    shove->links = shove->next_links = undriven;
    shove->moved = false;
    return shove;
}

/* Moves are counted in whole grains, which add up to the same bits in any order. */
static double grain_of(const shoving *work) {
    return AMB_SHOVE_GRAIN_SLOPS * work->crowd->environment->tolerance.slop;
}

static void ask_to_move(shoving *work, size_t turn, vec direction, double distance) {
    if (distance <= 0) return;
    const amb_motion *motion = &character_of(work, turn)->saved.motion;
    if (amb_is_grounded(motion)) direction = square_to(direction, motion->up);
    const vec grains = scale(direction, distance / grain_of(work));
    amb_shove *shove = involve(work, turn);
    shove->sum = add(shove->sum, (vec){round(grains.x), round(grains.y), round(grains.z)});
    shove->longest = greater(shove->longest, distance);
}

static bool went_along(const amb_character *character, vec direction) {
    const vec moved = sub(amb_moved_by(character), character->tick.plan.carry);
    return dot(moved, direction) > AMB_SAME_SIDE_COSINE * length(moved);
}

/* The share of a parting that the first goes. One that a wall drives stands firm against those ahead of it,
 * so a row of any length parts in one pass. */
static double share_of_first(const shoving *work, size_t first, size_t second, vec normal) {
    const amb_character *a = character_of(work, first), *b = character_of(work, second);
    const int links_a = links_of(work, first), links_b = links_of(work, second);
    /* A fast wall sweeps up several of a row at once, so their links do not tell which is ahead. */
    if (links_a != undriven && links_b != undriven) {
        if (went_along(a, normal) && went_along(b, normal)) return 1;
        if (went_along(a, negate(normal)) && went_along(b, negate(normal))) return 0;
    }
    return links_a != links_b ? links_a > links_b : amb_share_of_parting(a, b, normal);
}

static void part_pair(shoving *work, size_t first, size_t second) {
    const amb_character *a = character_of(work, first), *b = character_of(work, second);
    const int links_a = links_of(work, first), links_b = links_of(work, second);
    const bool askew = work->round > 0 && links_a == undriven && links_b == undriven;
    amb_parting parting;
    if (!amb_find_parting(a, b, askew, &parting) || !amb_characters_meet(a, b)) return;
    const double share = share_of_first(work, first, second, parting.normal);
    ask_to_move(work, first, parting.normal, share * parting.depth);
    ask_to_move(work, second, negate(parting.normal), (1 - share) * parting.depth);
    if (links_a == links_b) return;
    amb_shove *pushed = involve(work, links_a > links_b ? first : second);
    const int links = 1 + (links_a > links_b ? links_b : links_a);
    if (links < pushed->next_links) pushed->next_links = links;
}

static amb_neighbour_search search_around(const shoving *work, size_t turn) {
    const amb_character *character = character_of(work, turn);
    const amb_aabb own = amb_bounds_of(character),
                   bounds = box_around(own.low, own.high,
                                       2 * character->environment->tolerance.touch + work->slack);
    return amb_search_neighbours(work->crowd, box_swept(bounds, negate(amb_moved_by(character))));
}

static void part_from_neighbours(shoving *work, size_t turn) {
    amb_neighbour_search search = search_around(work, turn);
    for (size_t other; amb_next_neighbour(work->crowd, &search, &other);) {
        /* Where both have moved, the pair is the first's. */
        const bool both = work->crowd->turns.items[other].involved && shove_of(work, other)->moved;
        const bool swapped =
            amb_is_swapped(character_of(work, turn), character_of(work, other), other <= turn);
        if (!swapped)
            part_pair(work, turn, other);
        else if (!both)
            part_pair(work, other, turn);
    }
}

static double slip_of(const shoving *work, size_t turn) {
    const amb_character *character = character_of(work, turn);
    double slip = amb_slip_distance(character);
    amb_neighbour_search search = search_around(work, turn);
    for (size_t other; amb_next_neighbour(work->crowd, &search, &other);)
        if (other != turn) slip = greater(slip, amb_slip_distance_over(character, character_of(work, other)));
    return slip;
}

static void get_off_heads(shoving *work, size_t turn) {
    const amb_character *character = character_of(work, turn);
    vec way_out;
    const vec way_off = amb_is_in_pocket(character, &way_out) ? way_out : shove_of(work, turn)->way_off;
    if (!is_zero(way_off))
        ask_to_move(work, turn, way_off,
                    is_zero(way_out) ? slip_of(work, turn) : amb_slip_distance(character));
    if (!is_zero(way_off) && is_zero(way_out)) return;
    amb_neighbour_search search = search_around(work, turn);
    for (size_t other; amb_next_neighbour(work->crowd, &search, &other);) {
        const vec way = amb_way_from_under(character, character_of(work, other));
        if (!is_zero(way) && amb_characters_meet(character, character_of(work, other)))
            ask_to_move(work, other, is_zero(way_out) ? way : negate(way_out), amb_slip_distance(character));
    }
}

static void widen_slack(shoving *work, size_t turn) {
    work->slack = greater(work->slack, length(amb_moved_by(character_of(work, turn))));
}

/* None goes further than the most that one neighbour asked, or a pile would burst. Returns whether any did.
 */
static bool carry_out_shoves(shoving *work) {
    bool any_moved = false;
    for (size_t place = 0; place < work->count; place++) {
        const size_t turn = involved_at(work, place);
        const amb_shove asked = *shove_of(work, turn);
        amb_character *character = character_of(work, turn);
        bool moved = false;
        if (asked.longest > 0 && !character->destroy_pending) {
            amb_reopen_turn(work->crowd, &work->crowd->turns.items[turn]);
            amb_mark_changed(character);
            moved = amb_displace(character, limit_length(scale(asked.sum, grain_of(work)), asked.longest)) >
                    character->environment->tolerance.slop;
            widen_slack(work, turn);
        }
        if (asked.links == undriven && asked.next_links != undriven)
            work->last_round = work->round + settling_rounds;
        amb_shove *shove = shove_of(work, turn);
        shove->sum = AMB_ZERO;
        shove->longest = 0;
        shove->links = asked.next_links;
        shove->moved = asked.longest > 0;
        any_moved |= moved;
    }
    return any_moved;
}

static void list_first_shovers(shoving *work) {
    for (size_t i = 0; i < work->crowd->turns.count; i++) {
        amb_turn *turn = &work->crowd->turns.items[i];
        if (!(turn->driven | turn->on_heads | turn->may_collide)) continue;
        amb_shove *shove = involve(work, i);
        shove->moved = true;
        if (turn->driven) shove->links = shove->next_links = 0;
        if (turn->driven | turn->over_bearer) widen_slack(work, i);
    }
}

/* In order of slot, which decides whom a full list of touches leaves out. */
static void finish_shoving(shoving *work) {
    amb_crowd *crowd = work->crowd;
    for (size_t i = 0; i < crowd->turns.count; i++) {
        amb_turn *turn = &crowd->turns.items[i];
        if (!turn->involved) continue;
        turn->involved = turn->driven = turn->on_heads = turn->may_collide = false;
        turn->at_plane = true; /* it may have left one */
        amb_neighbour_search search = search_around(work, i);
        for (size_t other; amb_next_neighbour(crowd, &search, &other);)
            if (other != i) amb_correct_pair(crowd, i, other);
    }
}

void amb_make_room(amb_crowd *crowd) {
    shoving work = {.crowd = crowd, .last_round = settling_rounds};
    list_first_shovers(&work);
    if (work.count == 0) return;
    for (size_t place = 0, count = work.count; place < count; place++)
        if (crowd->turns.items[involved_at(&work, place)].on_heads)
            get_off_heads(&work, involved_at(&work, place));
    for (bool any_moved = true; any_moved && work.round < work.last_round; work.round++) {
        for (size_t place = 0, count = work.count; place < count; place++)
            if (shove_of(&work, involved_at(&work, place))->moved)
                part_from_neighbours(&work, involved_at(&work, place));
        any_moved = carry_out_shoves(&work);
    }
    finish_shoving(&work);
}
