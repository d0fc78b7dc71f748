/* Makes one finding of all the moves that leave the world by the same hole. */
#include "demo/check/check.h"
#include "demo/check/groups.h"

#include <stdlib.h>

/* Points of a rim that are within this many cells of each other belong to one hole. */
static const double RIM_CELLS = 3;

typedef struct Way {
    uint32_t index;
    amble_vec3 last_ground, brink;
    bool jumps;
    double awkwardness;
} Way;

static Way way_at(const Check *check, uint32_t index) {
    AMBLE_SIZED(amble_leak, leak);
    AMBLE_SIZED(amble_leg, leg);
    amble_survey_get_leak(check->survey, index, &leak, &leg);
    return (Way){index, leak.last_ground, leak.brink, leg.kind == AMBLE_LEG_JUMP, 0};
}

static int plainest_first(const void *a, const void *b) {
    const Way *first = a, *second = b;
    if (first->jumps != second->jumps) return first->jumps - second->jumps;
    if (first->awkwardness != second->awkwardness) return first->awkwardness < second->awkwardness ? -1 : 1;
    return first->index < second->index ? -1 : 1;
}

/* The best way to show a hole needs no jump, and leaves the ground close to it, near the middle of its rim.
 */
static void choose_ways(Finding *finding, Way *ways, size_t count) {
    const amble_vec3 middle = finding->points.items[middle_point(finding->points.items, count)];
    for (Way *way = ways; way < ways + count; way++)
        way->awkwardness = vec_distance(way->last_ground, way->brink) + vec_distance(way->brink, middle) / 4;
    qsort(ways, count, sizeof *ways, plainest_first);
    /* The reserves are spread out, so that what foils one does not foil them all. */
    finding->way_count = count < MAX_WAYS ? count : MAX_WAYS;
    for (size_t i = 0; i < finding->way_count; i++)
        finding->ways[i] = ways[i + i * i * (count - finding->way_count) / MAX_WAYS / MAX_WAYS].index;
    finding->position = ways[0].last_ground;
}

static bool is_brink_far_below(const Check *check, Way way) {
    return vec_dot(vec_sub(way.last_ground, way.brink), check->info.up) > check->player.height;
}

/* A long fall may pass over a wall or a roof. That is no hole of its own, if a way out from beside its start
 * has been found. */
static void join_long_falls(const Check *check, Groups *groups) {
    bool *has_own_rim = ARENA_ARRAY(groups->arena, bool, groups->count);
    for (uint32_t i = 0; i < groups->count; i++)
        has_own_rim[group_of(groups, i)] |= !is_brink_far_below(check, way_at(check, i));
    for (uint32_t first = 0; first < groups->count; first++) {
        if (group_of(groups, first) != first || has_own_rim[first]) continue;
        const amble_vec3 start = way_at(check, first).last_ground;
        double nearest = RIM_CELLS * check->info.spacing;
        uint32_t other = first;
        for (uint32_t i = 0; i < groups->count; i++) {
            const double distance = vec_distance(way_at(check, i).last_ground, start);
            if (distance >= nearest || group_of(groups, i) == first) continue;
            nearest = distance;
            other = i;
        }
        has_own_rim[first] = has_own_rim[group_of(groups, other)];
        groups_join(groups, first, other);
    }
}

void find_leaks(Check *check) {
    const uint32_t count = check->info.leaks;
    Arena arena = {0};
    amble_vec3 *brinks = ARENA_ARRAY(&arena, amble_vec3, count);
    for (uint32_t i = 0; i < count; i++) brinks[i] = way_at(check, i).brink;
    Groups groups = groups_create(&arena, count);
    groups_join_near(&groups, brinks, RIM_CELLS * check->info.spacing);
    join_long_falls(check, &groups);

    const uint32_t *next = groups_chain(&groups);
    Way *ways = ARENA_ARRAY(&arena, Way, count);
    for (uint32_t first = 0; first < count; first++) {
        if (group_of(&groups, first) != first) continue;
        Finding finding = {.kind = FINDING_LEAK};
        for (uint32_t i = first; i || finding.points.count == 0; i = next[i]) {
            ways[finding.points.count] = way_at(check, i);
            finding_add_point(&finding, brinks[i]);
        }
        choose_ways(&finding, ways, finding.points.count);
        LIST_ADD(check->findings, finding);
    }
    arena_free(&arena);
}
