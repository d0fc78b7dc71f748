#include "demo/check/groups.h"

#include "demo/base/vector.h"

#include <stdlib.h>

Groups groups_create(Arena *arena, uint32_t count) {
    const Groups groups = {arena, ARENA_ARRAY(arena, uint32_t, count), count};
    for (uint32_t i = 0; i < count; i++) groups.parents[i] = i;
    return groups;
}

uint32_t group_of(Groups *groups, uint32_t item) {
    uint32_t *parents = groups->parents;
    while (parents[item] != item) item = parents[item] = parents[parents[item]];
    return item;
}

void groups_join(Groups *groups, uint32_t a, uint32_t b) {
    const uint32_t first = group_of(groups, a), second = group_of(groups, b);
    groups->parents[first > second ? first : second] = first > second ? second : first;
}

/* A point in a cube whose side is the reach. */
typedef struct Filed {
    double cube[3];
    uint32_t item;
} Filed;

static int by_cube(const void *a, const void *b) {
    const double *first = ((const Filed *)a)->cube, *second = ((const Filed *)b)->cube;
    int axis = 0;
    while (axis < 2 && first[axis] == second[axis]) axis++;
    return (first[axis] > second[axis]) - (first[axis] < second[axis]);
}

/* In sorted order, the cubes around one are runs whose starts only move forward. Half of them see every pair.
 */
void groups_join_near(Groups *groups, const amble_vec3 *points, double reach) {
    const uint32_t count = groups->count;
    Arena arena = {0};
    Filed *filed = ARENA_ARRAY(&arena, Filed, count);
    for (uint32_t i = 0; i < count; i++)
        filed[i] =
            (Filed){{floor(points[i].x / reach), floor(points[i].y / reach), floor(points[i].z / reach)}, i};
    qsort(filed, count, sizeof *filed, by_cube);
    for (int x = 0; x <= 1; x++) {
        for (int y = -x; y <= 1; y++) {
            for (uint32_t i = 0, start = 0; i < count; i++) {
                const double *cube = filed[i].cube;
                const Filed first = {{cube[0] + x, cube[1] + y, cube[2] - 1}, 0},
                            last = {{cube[0] + x, cube[1] + y, cube[2] + 1}, 0};
                while (start < count && by_cube(&filed[start], &first) < 0) start++;
                for (uint32_t j = start; j < count && by_cube(&filed[j], &last) <= 0; j++) {
                    if (vec_distance(points[filed[i].item], points[filed[j].item]) <= reach)
                        groups_join(groups, filed[i].item, filed[j].item);
                }
            }
        }
    }
    arena_free(&arena);
}

const uint32_t *groups_chain(Groups *groups) {
    uint32_t *next = ARENA_ARRAY(groups->arena, uint32_t, groups->count);
    for (uint32_t i = groups->count; i-- > 0;) {
        const uint32_t first = group_of(groups, i);
        if (first == i) continue;
        next[i] = next[first];
        next[first] = i;
    }
    return next;
}

size_t middle_point(const amble_vec3 *points, size_t count) {
    amble_vec3 mean = {0, 0, 0};
    for (size_t i = 0; i < count; i++) mean = vec_along(mean, points[i], 1 / (double)count);
    size_t best = 0;
    for (size_t i = 1; i < count; i++)
        if (vec_distance(points[i], mean) < vec_distance(points[best], mean)) best = i;
    return best;
}
