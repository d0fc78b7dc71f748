/* Finds the engine's objects by their bounds. Its own broadphase could, but that is crowded with characters,
 * and a level that was added row by row leaves Bullet's tree very deep. */
#ifndef AMBLE_OBJECT_BVH_H
#define AMBLE_OBJECT_BVH_H

#include "controller/vec.h"

#ifdef __cplusplus
extern "C" {
#endif

#define AMB_EMPTY_BOX make_box(splat(1), splat(-1))

enum { AMB_BVH_MAX_LEVELS = 12 };

typedef struct amb_bvh_entry {
    amb_aabb bounds;
    uint32_t leaf;
} amb_bvh_entry;

/* Starts as all zeros. */
typedef struct amb_object_bvh {
    AMB_ARRAY(amb_bvh_entry) entries; /* those past `count` are empty, and keep their leaves for reuse */
    AMB_ARRAY(struct amb_bvh_leaf) leaves;
    AMB_ARRAY(struct amb_bvh_node) nodes;
    size_t count, leaf_limit, levels, first_node[AMB_BVH_MAX_LEVELS], wasted_visits;
    bool has_moved, overflowed;
} amb_object_bvh;

/* New entries are empty. This and the refresh return false for want of memory. */
bool amb_bvh_resize(amb_object_bvh *bvh, amb_memory *memory, size_t count);
void amb_bvh_move(amb_object_bvh *bvh, size_t index, const amb_aabb *bounds);
/* Must come between changes and a search. */
bool amb_bvh_refresh(amb_object_bvh *bvh, amb_memory *memory);
void amb_bvh_free(amb_object_bvh *bvh, amb_memory *memory);

/* Visits, in no set order, each entry whose bounds meet the region, and a few that miss it by rounding. */
typedef void amb_bvh_visit(void *context, size_t index);
void amb_bvh_search(amb_object_bvh *bvh, const amb_aabb *region, amb_bvh_visit *visit, void *context);

#ifdef __cplusplus
}
#endif

#endif
