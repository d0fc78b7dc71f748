#include "controller/query/triangles.h"

#include <string.h>

enum { coarse_cells = 256 };

/* In cells: the longest side of a packed triangle's bounds, and the furthest that a region may lie. */
static const int64_t longest_side = INT32_MAX / 2;
static const double furthest_region = 1e15;

/* The nearest whole number. For what is too large, or no number, the result is far from any region's. */
static int64_t whole_cells(double cells) {
    const double whole = 6755399441055744.0; /* 1.5 * 2^52: adding this leaves no room for a fraction */
    const double sum = cells + whole;
    uint64_t bits, zero;
    memcpy(&bits, &sum, sizeof bits);
    memcpy(&zero, &whole, sizeof zero);
    return (int64_t)(bits - zero);
}

amb_packer amb_triangles_begin(amb_triangles *triangles, amb_memory *memory, amb_aabb region, double metre) {
    triangles->packed.count = triangles->boxes.count = triangles->meshes.count = 0;
    triangles->widest_margin = 0;
    triangles->cell = ldexp(1, ilogb(metre) - AMB_CELL_BITS);
    triangles->cells_per_unit = 1 / triangles->cell;
    vec low = scale(region.low, triangles->cells_per_unit),
        high = scale(region.high, triangles->cells_per_unit);
    amb_packer packer = {.triangles = triangles,
                         .memory = memory,
                         .in_range = at_most(highest(absolute(low), absolute(high)), splat(furthest_region))};
    if (!packer.in_range) return packer;
    const double lows[3] = {low.x, low.y, low.z}, highs[3] = {high.x, high.y, high.z};
    int shift = 0;
    for (int axis = 0; axis < 3; axis++) {
        packer.origin[axis] = whole_cells(lows[axis] - AMB_CELLS_OF_OVERLAP);
        packer.size[axis] = whole_cells(highs[axis] + AMB_CELLS_OF_OVERLAP) - packer.origin[axis];
        while (packer.size[axis] >> shift >= coarse_cells) shift++;
    }
    triangles->coarse_shift = shift;
    triangles->origin =
        scale(make_vec((double)packer.origin[0], (double)packer.origin[1], (double)packer.origin[2]),
              triangles->cell);
    return packer;
}

static int64_t fewer(int64_t a, int64_t b) { return a < b ? a : b; }
static int64_t more(int64_t a, int64_t b) { return a > b ? a : b; }

static bool join_mesh(amb_triangles *triangles, amb_memory *memory, const amb_mesh *mesh) {
    if (triangles->meshes.count) {
        const amb_mesh *last = &triangles->meshes.items[triangles->meshes.count - 1];
        if (last->source == mesh->source && last->child == mesh->child && last->margin == mesh->margin)
            return true;
    }
    if (!AMB_ROOM(memory, triangles->meshes, 1)) return false;
    triangles->meshes.items[triangles->meshes.count++] = *mesh;
    triangles->widest_margin = greater(triangles->widest_margin, mesh->margin);
    return true;
}

static bool make_room_for_triangle(amb_triangles *triangles, amb_memory *memory) {
    if (triangles->packed.count < triangles->boxes.count * AMB_SCREEN_LANES) return true;
    if (!AMB_ROOM(memory, triangles->boxes, 1) || !AMB_ROOM(memory, triangles->packed, AMB_SCREEN_LANES))
        return false;
    memset(&triangles->boxes.items[triangles->boxes.count++], 0, sizeof(amb_coarse_boxes));
    return true;
}

/* Fills in one axis of the next triangle. */
static inline amb_packing pack_axis(const amb_packer *packer, int axis, vec coordinates, int64_t margin) {
    amb_triangles *triangles = packer->triangles;
    const size_t index = triangles->packed.count;
    const uint64_t origin = (uint64_t)packer->origin[axis];
    const vec cells = scale(coordinates, triangles->cells_per_unit);
    const int64_t a = (int64_t)((uint64_t)whole_cells(cells.x) - origin),
                  b = (int64_t)((uint64_t)whole_cells(cells.y) - origin),
                  c = (int64_t)((uint64_t)whole_cells(cells.z) - origin);
    const int64_t low = fewer(fewer(a, b), c), high = more(more(a, b), c), size = packer->size[axis];
    if (low < INT32_MIN || high > INT32_MAX || high - low > longest_side) return AMB_TOO_LARGE;
    if (high < -margin || low - margin > size) return AMB_OUTSIDE;
    const int shift = triangles->coarse_shift;
    amb_coarse_boxes *boxes = &triangles->boxes.items[index / AMB_SCREEN_LANES];
    amb_packed_triangle *packed = &triangles->packed.items[index];
    packed->corners[0][axis] = (int32_t)a;
    packed->corners[1][axis] = (int32_t)b;
    packed->corners[2][axis] = (int32_t)c;
    boxes->low[axis][index % AMB_SCREEN_LANES] = amb_coarse_cell(more(low - margin, 0), shift);
    boxes->high[axis][index % AMB_SCREEN_LANES] = amb_coarse_cell(fewer(high + margin, size), shift);
    return AMB_PACKED;
}

amb_packing amb_pack_triangle(const amb_packer *packer, const vec corners[3], const amb_mesh *mesh,
                              amble_sub_shape sub_shape) {
    amb_triangles *triangles = packer->triangles;
    const double margin_cells = mesh->margin * triangles->cells_per_unit;
    if (!packer->in_range || !(fabs(margin_cells) < furthest_region)) return AMB_TOO_LARGE;
    if (!make_room_for_triangle(triangles, packer->memory)) return AMB_NO_ROOM;
    const int64_t margin = more((int64_t)margin_cells, 0);
    const vec *a = &corners[0], *b = &corners[1], *c = &corners[2];
    amb_packing packing = pack_axis(packer, 0, make_vec(a->x, b->x, c->x), margin);
    if (packing == AMB_PACKED) packing = pack_axis(packer, 1, make_vec(a->y, b->y, c->y), margin);
    if (packing == AMB_PACKED) packing = pack_axis(packer, 2, make_vec(a->z, b->z, c->z), margin);
    if (packing != AMB_PACKED) return packing;
    if (!join_mesh(triangles, packer->memory, mesh)) return AMB_NO_ROOM;
    amb_packed_triangle *packed = &triangles->packed.items[triangles->packed.count++];
    packed->part = sub_shape.part;
    packed->index = sub_shape.triangle;
    packed->mesh = (int32_t)triangles->meshes.count - 1;
    return AMB_PACKED;
}
