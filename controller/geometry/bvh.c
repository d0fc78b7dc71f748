/* A complete tree, eight wide. Nodes only grow as entries move, until searches waste a rebuild's worth. */
#include "controller/geometry/bvh.h"

#include "controller/geometry/kernel.h"
#include "controller/invariant.h"

#include <float.h>

enum { bvh_width = 8, bvh_fair_visits_per_level = 4, bvh_visits_to_rebuild_a_leaf = 16 };
static const uint32_t bvh_no_leaf = UINT32_MAX;
static const double bvh_furthest = 1e30; /* fits a float */

typedef struct bvh_box {
    float low[3], high[3];
} bvh_box;

/* The bounds of eight leaves, or of eight nodes of the level below. */
typedef struct amb_bvh_node {
    float low[3][bvh_width], high[3][bvh_width];
} amb_bvh_node;

typedef struct amb_bvh_leaf {
    uint32_t entry;
    float key; /* its centre, along the axis that is being split */
} amb_bvh_leaf;

static float bvh_round(double value, float outward) {
    float rounded = (float)clamp(value, -bvh_furthest, bvh_furthest);
    return rounded + outward * fabsf(rounded) * FLT_EPSILON;
}

static bvh_box bvh_round_box(const amb_aabb *box) {
    return (bvh_box){{bvh_round(box->low.x, -1), bvh_round(box->low.y, -1), bvh_round(box->low.z, -1)},
                     {bvh_round(box->high.x, 1), bvh_round(box->high.y, 1), bvh_round(box->high.z, 1)}};
}

static void bvh_clear_lane(amb_bvh_node *nodes, size_t lane) {
    for (int axis = 0; axis < 3; axis++) {
        nodes[lane / bvh_width].low[axis][lane % bvh_width] = INFINITY;
        nodes[lane / bvh_width].high[axis][lane % bvh_width] = -INFINITY;
    }
}

static void bvh_set_leaf(amb_bvh *bvh, size_t lane, const amb_aabb *bounds) {
    bvh_clear_lane(bvh->nodes.items, lane);
    if (!at_most(bounds->low, bounds->high)) return;
    const bvh_box box = bvh_round_box(bounds);
    for (size_t level = 0; level < bvh->levels; level++, lane /= bvh_width) {
        amb_bvh_node *node = &bvh->nodes.items[bvh->first_node[level] + lane / bvh_width];
        for (int axis = 0; axis < 3; axis++) {
            float *low = &node->low[axis][lane % bvh_width], *high = &node->high[axis][lane % bvh_width];
            *low = box.low[axis] < *low ? box.low[axis] : *low;
            *high = box.high[axis] > *high ? box.high[axis] : *high;
        }
    }
}

void amb_bvh_move(amb_bvh *bvh, size_t index, const amb_aabb *bounds) {
    AMB_ASSERT(index < bvh->count);
    amb_bvh_entry *entry = &bvh->entries.items[index];
    entry->bounds = *bounds;
    if (entry->leaf == bvh_no_leaf) {
        if (!at_most(bounds->low, bounds->high)) return;
        bvh->overflowed |= bvh->leaves.count >= bvh->leaf_limit;
        if (bvh->overflowed) return;
        entry->leaf = (uint32_t)bvh->leaves.count++;
        bvh->leaves.items[entry->leaf].entry = (uint32_t)index;
    }
    if (!bvh->overflowed) bvh_set_leaf(bvh, entry->leaf, bounds);
    bvh->has_moved = true;
}

/* With room for entries to appear before the next rebuild. */
static size_t bvh_leaves_for(size_t count) { return count + count / 4 + bvh_width; }

static size_t bvh_nodes_above(size_t count) { return (count + bvh_width - 1) / bvh_width; }

static bool bvh_reserve(amb_bvh *bvh, amb_memory *memory, size_t count) {
    const size_t leaves = bvh_leaves_for(count);
    size_t nodes = 0;
    for (size_t below = leaves; below > 1; nodes += below) below = bvh_nodes_above(below);
    return AMB_ROOM(memory, bvh->entries, count - bvh->entries.count) &&
           AMB_ROOM(memory, bvh->leaves, leaves - bvh->leaves.count) && AMB_ROOM(memory, bvh->nodes, nodes);
}

bool amb_bvh_resize(amb_bvh *bvh, amb_memory *memory, size_t count) {
    const amb_bvh_entry empty = {AMB_EMPTY_BOX, bvh_no_leaf};
    if (count > bvh->entries.count && !bvh_reserve(bvh, memory, count)) return false;
    while (bvh->entries.count < count) bvh->entries.items[bvh->entries.count++] = empty;
    for (size_t index = count; index < bvh->count; index++) amb_bvh_move(bvh, index, &empty.bounds);
    bvh->count = count;
    return true;
}

/* Quickselect: afterwards no key before `nth` is greater than any from there on. */
static void bvh_partition(amb_bvh_leaf *leaves, ptrdiff_t count, ptrdiff_t nth) {
    for (ptrdiff_t first = 0, last = count - 1; first < last;) {
        const float pivot = leaves[nth].key;
        ptrdiff_t left = first, right = last;
        while (left <= right) {
            while (leaves[left].key < pivot) left++;
            while (leaves[right].key > pivot) right--;
            if (left > right) break;
            const amb_bvh_leaf swapped = leaves[left];
            leaves[left++] = leaves[right];
            leaves[right--] = swapped;
        }
        if (right < nth) first = left;
        if (nth < left) last = right;
    }
}

static vec bvh_centre(const amb_bvh *bvh, amb_bvh_leaf leaf) {
    const amb_aabb *box = &bvh->entries.items[leaf.entry].bounds;
    return mix(highest(box->low, splat(-bvh_furthest)), lowest(box->high, splat(bvh_furthest)), 0.5);
}

/* Splits across the widest spread, at a power of two, so that each node's leaves lie together. */
static void bvh_sort(const amb_bvh *bvh, amb_bvh_leaf *leaves, size_t count) {
    if (count <= bvh_width) return;
    amb_aabb spread = {splat(HUGE_VAL), splat(-HUGE_VAL)};
    for (size_t i = 0; i < count; i++) {
        vec centre = bvh_centre(bvh, leaves[i]);
        spread = box_union(spread, make_box(centre, centre));
    }
    vec size = sub(spread.high, spread.low);
    for (size_t i = 0; i < count; i++) {
        vec at = bvh_centre(bvh, leaves[i]);
        leaves[i].key = bvh_round(size.x == largest_part(size) ? at.x : size.y > size.z ? at.y : at.z, 0);
    }
    size_t half = bvh_width;
    while (2 * half < count) half *= 2;
    bvh_partition(leaves, (ptrdiff_t)count, (ptrdiff_t)half);
    bvh_sort(bvh, leaves, half);
    bvh_sort(bvh, leaves + half, count - half);
}

static void bvh_rebuild(amb_bvh *bvh) {
    amb_bvh_entry *entries = bvh->entries.items;
    size_t count = 0, node_count = 0;
    for (size_t i = 0; i < bvh->count; i++) count += at_most(entries[i].bounds.low, entries[i].bounds.high);
    if (bvh->leaf_limit < bvh_leaves_for(count)) bvh->leaf_limit = bvh_leaves_for(count);
    bvh->levels = bvh->leaves.count = bvh->wasted_visits = 0;
    for (size_t below = bvh->leaf_limit; below > 1; node_count += below) {
        bvh->first_node[bvh->levels++] = node_count;
        below = bvh_nodes_above(below);
    }
    AMB_ASSERT(bvh->leaf_limit <= bvh->leaves.capacity && node_count <= bvh->nodes.capacity);
    bvh->overflowed = false;

    for (size_t lane = 0; lane < node_count * bvh_width; lane++) bvh_clear_lane(bvh->nodes.items, lane);
    amb_bvh_leaf *leaves = bvh->leaves.items;
    for (uint32_t i = 0; i < bvh->entries.count; i++) {
        entries[i].leaf = bvh_no_leaf;
        if (at_most(entries[i].bounds.low, entries[i].bounds.high)) leaves[bvh->leaves.count++].entry = i;
    }
    bvh_sort(bvh, leaves, count);
    for (uint32_t i = 0; i < count; i++) {
        entries[leaves[i].entry].leaf = i;
        bvh_set_leaf(bvh, i, &entries[leaves[i].entry].bounds);
    }
    bvh->has_moved = false;
}

/* Returns how many nodes it visited. The test has no branches, so that compilers vectorise it. */
static size_t bvh_descend(const amb_bvh *bvh, size_t level, size_t index, const bvh_box *box,
                          amb_bvh_visit *visit, void *context) {
    static const unsigned bits[bvh_width] = {1, 2, 4, 8, 16, 32, 64, 128};
    const amb_bvh_node *node = &bvh->nodes.items[bvh->first_node[level] + index];
    unsigned lanes = 0;
    for (size_t lane = 0; lane < bvh_width; lane++) {
        unsigned bit = bits[lane];
        for (int axis = 0; axis < 3; axis++)
            bit &= (node->low[axis][lane] <= box->high[axis] ? ~0U : 0U) &
                   (node->high[axis][lane] >= box->low[axis] ? ~0U : 0U);
        lanes |= bit;
    }
    size_t visited = 1;
    for (; lanes; lanes &= lanes - 1) {
        const size_t child = index * bvh_width + amb_first_lane(lanes);
        if (level > 0)
            visited += bvh_descend(bvh, level - 1, child, box, visit, context);
        else
            visit(context, bvh->leaves.items[child].entry);
    }
    return visited;
}

void amb_bvh_search(amb_bvh *bvh, const amb_aabb *region, amb_bvh_visit *visit, void *context) {
    if (bvh->overflowed || bvh->wasted_visits > bvh_visits_to_rebuild_a_leaf * bvh->leaves.count)
        bvh_rebuild(bvh);
    if (bvh->levels == 0) return;
    const bvh_box box = bvh_round_box(region);
    size_t visited = bvh_descend(bvh, bvh->levels - 1, 0, &box, visit, context),
           fair = bvh_fair_visits_per_level * bvh->levels;
    if (bvh->has_moved && visited > fair) bvh->wasted_visits += visited - fair;
}

void amb_bvh_free(amb_bvh *bvh, amb_memory *memory) {
    AMB_FREE(memory, bvh->entries);
    AMB_FREE(memory, bvh->leaves);
    AMB_FREE(memory, bvh->nodes);
}
