#include "controller/crowd/neighbours.h"

#include "controller/crowd/pair.h"
#include "controller/crowd/prefetch.h"
#include "controller/crowd/separation.h"

#include <float.h>

/* Another axis is taken when the crowd has spread this many times as far along it. */
static const double better_spread = 1.5;
enum { ticks_between_axis_checks = 256 };
enum { moves_when_nearly_sorted = 32 }; /* for each interval */

static void narrow_corner(const amb_neighbour_index *index, vec point, float sign, float values[3]) {
    vec offset = sub(point, index->origin);
    if (index->axis == 1) offset = make_vec(offset.y, offset.z, offset.x);
    if (index->axis == 2) offset = make_vec(offset.z, offset.x, offset.y);
    const float parts[3] = {(float)offset.x, (float)offset.y, (float)offset.z};
    for (int i = 0; i < 3; i++) values[i] = parts[i] + sign * fabsf(parts[i]) * FLT_EPSILON;
}

amb_aabb amb_reach_of(const amb_turn *turn) {
    const amb_character *character = turn->character;
    const amb_motion *motion = &character->saved.motion;
    double travel = length(amb_own_move(character)),
           step = turn->progress != AMB_RESTING ? character->config.settings.step_height : 0;
    vec top = along(
        add(motion->centre, amb_span(character)), motion->up,
        greater(step, amb_height_as(character, (amble_character_shape)character->config.settings.shape) -
                          motion->height));
    const double margin = amb_girth(character) + travel + 2 * character->environment->tolerance.touch;
    const amb_aabb reach = box_around(along(motion->centre, motion->up, -step), top, margin);
    return is_zero(character->tick.plan.carry) ? reach : box_swept(reach, character->tick.plan.carry);
}

/* An insertion sort of the intervals that lie `gap` apart. It gives up after `most_moves`. */
static bool sort_pass(amb_neighbour_index *index, size_t gap, size_t most_moves) {
    amb_interval *items = index->intervals.items;
    size_t moves = 0;
    for (size_t i = gap; i < index->intervals.count && moves <= most_moves; i++) {
        if (items[i - gap].low[0] <= items[i].low[0]) continue;
        amb_interval item = items[i];
        size_t place = i;
        for (; place >= gap && items[place - gap].low[0] > item.low[0]; place -= gap)
            items[place] = items[place - gap];
        items[place] = item;
        moves += i - place;
    }
    return moves <= most_moves;
}

/* A Shell sort. Its last pass alone serves, unless the list is new or many were teleported. */
static void sort(amb_neighbour_index *index) {
    const size_t count = index->intervals.count;
    if (sort_pass(index, 1, moves_when_nearly_sorted * count)) return;
    size_t gap = 1;
    while (gap < count / 3) gap = 3 * gap + 1;
    for (; gap > 0; gap /= 3) sort_pass(index, gap, SIZE_MAX);
}

/* Those that remain keep their order, so that one arrival does not cost a whole sort. */
static void relist(amb_crowd *crowd) {
    amb_interval *items = crowd->index.intervals.items;
    amb_turn *turns = crowd->turns.items;
    size_t count = 0;
    for (size_t i = 0; i < crowd->index.intervals.count; i++) {
        const uint32_t slot = items[i].slot, turn = crowd->slots.items[slot].turn;
        if (turn == AMB_NO_TURN) continue;
        items[count++] = (amb_interval){.turn = turn, .slot = slot};
        turns[turn].indexed = true;
    }
    for (uint32_t turn = 0; turn < crowd->turns.count; turn++)
        if (!turns[turn].indexed)
            items[count++] = (amb_interval){.turn = turn, .slot = amb_slot_of(turns[turn].character)};
    crowd->index.intervals.count = count;
}

static void choose_axis(amb_crowd *crowd) {
    amb_neighbour_index *index = &crowd->index;
    vec sum = AMB_ZERO, spread = AMB_ZERO;
    const amb_turn *turns = crowd->turns.items;
    for (size_t i = 0; i < crowd->turns.count; i++) sum = add(sum, turns[i].reach.low);
    index->origin = scale(sum, 1 / greater((double)crowd->turns.count, 1));
    for (size_t i = 0; i < crowd->turns.count; i++)
        spread = add(spread, absolute(sub(turns[i].reach.low, index->origin)));
    const double spreads[3] = {spread.x, spread.y, spread.z};
    for (int axis = 0; axis < 3; axis++)
        if (spreads[axis] > better_spread * spreads[index->axis]) index->axis = axis;
}

static void disturb(amb_turn *turn, const amb_turn *by, amb_separation separation) {
    turn->may_collide |= separation == AMB_MAY_COLLIDE;
    if (turn->progress == AMB_RESTING && (by->progress > AMB_DISTURBED || turn->may_collide))
        turn->progress = AMB_DISTURBED;
}

static void meet(amb_crowd *crowd, uint32_t first, uint32_t second) {
    const amb_separation separation =
        amb_separate_pair(crowd->turns.items[first].character, crowd->turns.items[second].character);
    if (separation == AMB_OUT_OF_REACH) return;
    disturb(&crowd->turns.items[first], &crowd->turns.items[second], separation);
    disturb(&crowd->turns.items[second], &crowd->turns.items[first], separation);
}

/* The first interval from `first` on that meets this one, or the count. */
static size_t next_beside(const amb_neighbour_index *index, const amb_interval *a, size_t first) {
    const amb_interval *items = index->intervals.items, *end = items + index->intervals.count;
    for (const amb_interval *b = items + first; b < end && b->low[0] <= a->high[0]; b++) {
        /* One test that nearly always fails, rather than two that go either way. */
        float low = b->low[1] > a->low[1] ? b->low[1] : a->low[1],
              high = b->high[1] < a->high[1] ? b->high[1] : a->high[1];
        if (low <= high && a->low[2] <= b->high[2] && b->low[2] <= a->high[2]) return (size_t)(b - items);
    }
    return index->intervals.count;
}

/* Each pair waits until the next is found, while its memory arrives. By index: a filter that creates a
 * character may move the arrays. */
void amb_separate_all(amb_crowd *crowd) {
    const amb_neighbour_index *index = &crowd->index;
    const size_t count = index->intervals.count;
    uint32_t first = 0, second = 0;
    for (size_t i = 0; i < count; i++) {
        const amb_interval a = index->intervals.items[i];
        for (size_t k = next_beside(index, &a, i + 1); k < count; k = next_beside(index, &a, k + 1)) {
            if (first != second) meet(crowd, first, second);
            first = a.turn;
            second = index->intervals.items[k].turn;
            amb_prefetch_to_separate(crowd->turns.items[first].character);
            amb_prefetch_to_separate(crowd->turns.items[second].character);
        }
    }
    if (first != second) meet(crowd, first, second);
}

void amb_index_neighbours(amb_crowd *crowd) {
    amb_neighbour_index *index = &crowd->index;
    if (!index->current) relist(crowd);
    if (!index->current || crowd->environment->ticks % ticks_between_axis_checks == 0) choose_axis(crowd);
    index->current = true;
    size_t count = index->intervals.count;
    float widest = 0;
    for (amb_interval *interval = index->intervals.items; interval < index->intervals.items + count;
         interval++) {
        const amb_aabb *box = &crowd->turns.items[interval->turn].reach;
        narrow_corner(index, box->low, -1, interval->low);
        narrow_corner(index, box->high, 1, interval->high);
        widest =
            interval->high[0] - interval->low[0] > widest ? interval->high[0] - interval->low[0] : widest;
    }
    index->widest = widest;
    sort(index);
}

amb_neighbour_search amb_search_neighbours(const amb_crowd *crowd, amb_aabb bounds) {
    const amb_neighbour_index *index = &crowd->index;
    amb_neighbour_search search = {.next = 0};
    narrow_corner(index, bounds.low, -1, search.bounds.low);
    narrow_corner(index, bounds.high, 1, search.bounds.high);
    for (size_t end = index->intervals.count; search.next < end;) {
        size_t middle = search.next + (end - search.next) / 2;
        if ((double)index->intervals.items[middle].low[0] + index->widest < search.bounds.low[0])
            search.next = middle + 1;
        else
            end = middle;
    }
    return search;
}

bool amb_next_neighbour(const amb_crowd *crowd, amb_neighbour_search *search, size_t *turn) {
    const size_t found = next_beside(&crowd->index, &search->bounds, search->next);
    if (found == crowd->index.intervals.count) return false;
    search->next = found + 1;
    *turn = crowd->index.intervals.items[found].turn;
    return true;
}
