/* Finds characters that are near each other, or near a change, by keeping them sorted along one axis. */
#include "controller/character/stages.h"
#include "controller/prefetch.h"

#include <float.h>

/* Another axis is taken when the crowd has spread this many times as far along it. */
static const double better_spread = 1.5;
enum { ticks_between_axis_checks = 256, reaches_ahead = 8 };
/* While the order is out of date each change costs a pass over the crowd, so past this many all gather again.
 */
enum { most_unindexed_changes = 32 };

static void narrow_corner(const amb_crowd *crowd, vec point, float sign, float values[3]) {
    vec offset = sub(point, crowd->origin);
    const double parts[5] = {offset.x, offset.y, offset.z, offset.x, offset.y};
    for (int i = 0; i < 3; i++) {
        float value = (float)parts[crowd->axis + i];
        values[i] = value + sign * fabsf(value) * FLT_EPSILON;
    }
}

amb_aabb amb_reach_of(const amble_world *world, const amb_character *character) {
    const amb_motion *motion = &character->motion;
    double travel = length(amb_planned_move(character)),
           step = character->awake ? character->settings.step_height : 0;
    vec top = along(add(motion->centre, amb_span(character)), motion->up,
                    greater(step, character->settings.height - motion->height));
    return box_around(along(motion->centre, motion->up, -step), top,
                      character->settings.radius + travel + 2 * world->tolerance.touch);
}

/* A Shell sort. Its last pass alone serves a list that is nearly in order. */
static void sort(amb_crowd *crowd, bool nearly_sorted) {
    amb_reach *items = crowd->reaches.items;
    size_t count = crowd->reaches.count, gap = 1;
    while (!nearly_sorted && gap < count / 3) gap = 3 * gap + 1;
    for (; gap > 0; gap /= 3) {
        for (size_t i = gap; i < count; i++) {
            if (items[i - gap].low[0] <= items[i].low[0]) continue;
            amb_reach item = items[i];
            size_t place = i;
            for (; place >= gap && items[place - gap].low[0] > item.low[0]; place -= gap)
                items[place] = items[place - gap];
            items[place] = item;
        }
    }
}

static void relist(amble_world *world) {
    amb_crowd *crowd = &world->crowd;
    vec sum = AMB_ZERO, spread = AMB_ZERO;
    const amb_turn *turns = world->turns.items;
    crowd->reaches.count = world->turns.count;
    crowd->widest_region = 0;
    for (size_t i = 0; i < world->turns.count; i++) {
        const amb_aabb *region = &turns[i].character->nearby.region;
        crowd->reaches.items[i].turn = (uint32_t)i;
        crowd->widest_region = greater(crowd->widest_region, largest_part(sub(region->high, region->low)));
        sum = add(sum, turns[i].reach.low);
    }
    crowd->origin = scale(sum, 1 / greater((double)world->turns.count, 1));
    for (size_t i = 0; i < world->turns.count; i++)
        spread = add(spread, absolute(sub(turns[i].reach.low, crowd->origin)));
    const double spreads[3] = {spread.x, spread.y, spread.z};
    for (int axis = 0; axis < 3; axis++)
        if (spreads[axis] > better_spread * spreads[crowd->axis]) crowd->axis = axis;
}

static void meet(amble_world *world, uint32_t first, uint32_t second) {
    if (!amb_fence_pair(world, world->turns.items[first].character, world->turns.items[second].character))
        return;
    amb_turn *a = &world->turns.items[first], *b = &world->turns.items[second];
    a->disturbed = a->disturbed || b->awake || a->character->motion.cramped;
    b->disturbed = b->disturbed || a->awake || b->character->motion.cramped;
}

/* The first reach from `first` on that meets this one, or the count. */
static size_t next_beside(const amb_crowd *crowd, const amb_reach *a, size_t first) {
    const amb_reach *items = crowd->reaches.items, *end = items + crowd->reaches.count;
    for (const amb_reach *b = items + first; b < end && b->low[0] <= a->high[0]; b++) {
        /* One test that nearly always fails, rather than two that go either way. */
        float low = b->low[1] > a->low[1] ? b->low[1] : a->low[1],
              high = b->high[1] < a->high[1] ? b->high[1] : a->high[1];
        if (low <= high && a->low[2] <= b->high[2] && b->low[2] <= a->high[2]) return (size_t)(b - items);
    }
    return crowd->reaches.count;
}

static void prefetch_for_fencing(const amb_character *character) {
    amb_prefetch_part(character, offsetof(amb_character, id), offsetof(amb_character, jam));
    amb_prefetch_part(character, offsetof(amb_character, plan),
                      offsetof(amb_character, settings.step_height));
    amb_prefetch_part(character, offsetof(amb_character, motion),
                      offsetof(amb_character, motion.ground_distance));
    amb_prefetch_line(character, offsetof(amb_character, fences));
}

/* Each pair waits until the next is found, while its memory arrives. By index: a filter that creates a
 * character may move the arrays. */
static void meet_neighbours(amble_world *world) {
    const amb_crowd *crowd = &world->crowd;
    const size_t count = crowd->reaches.count;
    uint32_t first = 0, second = 0;
    for (size_t i = 0; i < count; i++) {
        const amb_reach a = crowd->reaches.items[i];
        for (size_t k = next_beside(crowd, &a, i + 1); k < count; k = next_beside(crowd, &a, k + 1)) {
            if (first != second) meet(world, first, second);
            first = a.turn;
            second = crowd->reaches.items[k].turn;
            prefetch_for_fencing(world->turns.items[first].character);
            prefetch_for_fencing(world->turns.items[second].character);
        }
    }
    if (first != second) meet(world, first, second);
}

void amb_fence_crowd(amble_world *world) {
    amb_crowd *crowd = &world->crowd;
    bool relisted = !crowd->current || world->stats.ticks % ticks_between_axis_checks == 0;
    if (relisted) relist(world);
    crowd->current = true;
    size_t count = crowd->reaches.count;
    float widest = 0;
    for (amb_reach *reach = crowd->reaches.items; reach < crowd->reaches.items + count; reach++) {
        if (reach + reaches_ahead < crowd->reaches.items + count)
            amb_prefetch_part(&world->turns.items[reach[reaches_ahead].turn].reach, 0, sizeof(amb_aabb));
        const amb_aabb *box = &world->turns.items[reach->turn].reach;
        narrow_corner(crowd, box->low, -1, reach->low);
        narrow_corner(crowd, box->high, 1, reach->high);
        widest = reach->high[0] - reach->low[0] > widest ? reach->high[0] - reach->low[0] : widest;
    }
    crowd->widest_reach = widest;
    sort(crowd, !relisted);
    meet_neighbours(world);
}

static void unsettle_within(amb_character *character, const amb_aabb *bounds) {
    if (character && (!bounds || boxes_meet(bounds, &character->nearby.region))) amb_unsettle(character);
}

void amb_world_changed(amble_world *world, const amb_aabb *bounds) {
    amb_crowd *crowd = &world->crowd;
    if (!crowd->current && bounds && ++crowd->unindexed_changes > most_unindexed_changes) {
        if (crowd->unindexed_changes > most_unindexed_changes + 1) return;
        bounds = NULL;
    }
    if (bounds && (isnan(bounds->low.x + bounds->low.y + bounds->low.z) ||
                   isnan(bounds->high.x + bounds->high.y + bounds->high.z)))
        bounds = NULL;
    if (!bounds || !crowd->current) {
        for (size_t slot = 0; slot < world->slots.count; slot++)
            unsettle_within(world->slots.items[slot].character, bounds);
        return;
    }
    /* A reach and a region both held the character. */
    amb_reach wide;
    narrow_corner(crowd, sub(bounds->low, splat(crowd->widest_region)), -1, wide.low);
    narrow_corner(crowd, add(bounds->high, splat(crowd->widest_region)), 1, wide.high);
    size_t first = 0, count = crowd->reaches.count;
    for (size_t end = count; first < end;) {
        size_t middle = first + (end - first) / 2;
        if ((double)crowd->reaches.items[middle].low[0] + crowd->widest_reach < wide.low[0])
            first = middle + 1;
        else
            end = middle;
    }
    for (size_t i = next_beside(crowd, &wide, first); i < count; i = next_beside(crowd, &wide, i + 1))
        unsettle_within(world->turns.items[crowd->reaches.items[i].turn].character, bounds);
}
