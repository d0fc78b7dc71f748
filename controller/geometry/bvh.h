/* A bounding volume hierarchy over numbered boxes that move. */
#ifndef AMBLE_GEOMETRY_BVH_H
#define AMBLE_GEOMETRY_BVH_H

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
typedef struct amb_bvh {
    AMB_ARRAY(amb_bvh_entry) entries; /* those past `count` are empty, and keep their leaves for reuse */
    AMB_ARRAY(struct amb_bvh_leaf) leaves;
    AMB_ARRAY(struct amb_bvh_node) nodes;
    size_t count, leaf_limit, levels, first_node[AMB_BVH_MAX_LEVELS], wasted_visits;
    bool has_moved, overflowed;
} amb_bvh;

/* New entries are empty. Returns false for want of memory; nothing else here allocates. */
bool amb_bvh_resize(amb_bvh *bvh, amb_memory *memory, size_t count);
void amb_bvh_move(amb_bvh *bvh, size_t index, const amb_aabb *bounds);
void amb_bvh_free(amb_bvh *bvh, amb_memory *memory);

/* Visits, in no set order, each entry whose bounds meet the region, and a few that miss it by rounding.
 * The visitor must not change the hierarchy. */
typedef void amb_bvh_visit(void *context, size_t index);
void amb_bvh_search(amb_bvh *bvh, const amb_aabb *region, amb_bvh_visit *visit, void *context);

#ifdef __cplusplus
}
#endif

#endif
