/* Sorts numbered items into groups, by joining pairs. */
#ifndef DEMO_GROUPS_H
#define DEMO_GROUPS_H

#include "amble/base.h"
#include "demo/base/memory.h"

typedef struct Groups {
    Arena *arena;
    uint32_t *parents;
    uint32_t count;
} Groups;

/* Each item starts alone. */
Groups groups_create(Arena *arena, uint32_t count);
void groups_join(Groups *groups, uint32_t a, uint32_t b);

/* `points` has one for each item. */
void groups_join_near(Groups *groups, const amble_vec3 *points, double reach);

/* A group is named by its first item. */
uint32_t group_of(Groups *groups, uint32_t item);

/* For each item, the next in its group, or 0 after the last. */
const uint32_t *groups_chain(Groups *groups);

/* The index of the point that is nearest to their mean. */
size_t middle_point(const amble_vec3 *points, size_t count);

#endif
