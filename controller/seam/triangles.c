#include "controller/seam/triangles.h"

#include "controller/prefetch.h"

#include <string.h>

enum { cell_bits = 22 }; /* of a metre */
enum { coarse_cells = 256 };

/* In cells: the longest side of a packed triangle's bounds, and the furthest that a region may lie. */
static const int64_t longest_side = INT32_MAX / 2;
static const double furthest_region = 1e15;
/* Packing moves a corner, and a ray hits beyond an edge, by less than this many cells. */
enum { cells_of_overlap = 8 };
/* Bounds the kernel's rounding, as a share of the largest coordinate. */
static const double kernel_rounding = 2e-6;

/* The nearest whole number. For what is too large, or no number, the result is far from any region's. */
static int64_t whole_cells(double cells) {
    const double whole = 6755399441055744.0; /* 1.5 * 2^52: adding this leaves no room for a fraction */
    const double sum = cells + whole;
    uint64_t bits, zero;
    memcpy(&bits, &sum, sizeof bits);
    memcpy(&zero, &whole, sizeof zero);
    return (int64_t)(bits - zero);
}

amb_packer amb_triangles_begin(amb_triangles *triangles, amble_world *world, amb_box region, double metre) {
    triangles->packed.count = triangles->boxes.count = triangles->meshes.count = 0;
    triangles->widest_margin = 0;
    triangles->wear = (amb_wear){{0}};
    triangles->cell = ldexp(1, ilogb(metre) - cell_bits);
    triangles->cells_per_unit = 1 / triangles->cell;
    vec low = scale(region.low, triangles->cells_per_unit),
        high = scale(region.high, triangles->cells_per_unit);
    amb_packer packer = {.triangles = triangles,
                         .world = world,
                         .in_range = at_most(highest(absolute(low), absolute(high)), splat(furthest_region))};
    if (!packer.in_range) return packer;
    const double lows[3] = {low.x, low.y, low.z}, highs[3] = {high.x, high.y, high.z};
    int shift = 0;
    for (int axis = 0; axis < 3; axis++) {
        packer.origin[axis] = whole_cells(lows[axis] - cells_of_overlap);
        packer.size[axis] = whole_cells(highs[axis] + cells_of_overlap) - packer.origin[axis];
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

static int8_t coarse_cell(int64_t cells, int shift) { return (int8_t)((cells >> shift) + INT8_MIN); }

static bool join_mesh(amb_triangles *triangles, amble_world *world, const amb_mesh *mesh) {
    if (triangles->meshes.count) {
        const amb_mesh *last = &triangles->meshes.items[triangles->meshes.count - 1];
        if (last->source == mesh->source && last->child == mesh->child && last->margin == mesh->margin)
            return true;
    }
    if (!AMB_ROOM(world, triangles->meshes, 1)) return false;
    triangles->meshes.items[triangles->meshes.count++] = *mesh;
    triangles->widest_margin = greater(triangles->widest_margin, mesh->margin);
    return true;
}

static bool make_room_for_triangle(amb_triangles *triangles, amble_world *world) {
    if (triangles->packed.count < triangles->boxes.count * AMB_SCREEN_LANES) return true;
    if (!AMB_ROOM(world, triangles->boxes, 1) || !AMB_ROOM(world, triangles->packed, AMB_SCREEN_LANES))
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
    boxes->low[axis][index % AMB_SCREEN_LANES] = coarse_cell(more(low - margin, 0), shift);
    boxes->high[axis][index % AMB_SCREEN_LANES] = coarse_cell(fewer(high + margin, size), shift);
    return AMB_PACKED;
}

amb_packing amb_pack_triangle(const amb_packer *packer, const vec corners[3], const amb_mesh *mesh,
                              amble_sub_shape sub_shape) {
    amb_triangles *triangles = packer->triangles;
    const double margin_cells = mesh->margin * triangles->cells_per_unit;
    if (!packer->in_range || !(fabs(margin_cells) < furthest_region)) return AMB_TOO_LARGE;
    if (!make_room_for_triangle(triangles, packer->world)) return AMB_NO_ROOM;
    const int64_t margin = more((int64_t)margin_cells, 0);
    const vec *a = &corners[0], *b = &corners[1], *c = &corners[2];
    amb_packing packing = pack_axis(packer, 0, make_vec(a->x, b->x, c->x), margin);
    if (packing == AMB_PACKED) packing = pack_axis(packer, 1, make_vec(a->y, b->y, c->y), margin);
    if (packing == AMB_PACKED) packing = pack_axis(packer, 2, make_vec(a->z, b->z, c->z), margin);
    if (packing != AMB_PACKED) return packing;
    if (!join_mesh(triangles, packer->world, mesh)) return AMB_NO_ROOM;
    amb_packed_triangle *packed = &triangles->packed.items[triangles->packed.count++];
    packed->part = sub_shape.part;
    packed->index = sub_shape.triangle;
    packed->mesh = (int32_t)triangles->meshes.count - 1;
    return AMB_PACKED;
}

void amb_triangles_prefetch(const amb_triangles *triangles) {
    if (triangles->meshes.count) amb_prefetch_line(triangles->meshes.items, 0);
    for (size_t i = 0; i * AMB_SCREEN_LANES < triangles->packed.count && i < AMB_NOTED_SCREENS; i++) {
        amb_prefetch_part(&triangles->boxes.items[i], 0, sizeof(amb_coarse_boxes));
        const amb_packed_triangle *first = &triangles->packed.items[i * AMB_SCREEN_LANES];
        for (uint32_t lanes = triangles->wear.lanes[i]; lanes; lanes &= lanes - 1)
            amb_prefetch_part(first + amb_first_lane(lanes), 0, sizeof *first);
    }
}

void amb_triangle_search_begin(amb_triangle_search *search, const amb_box *bounds) {
    /* The region holds the bounds, with the overlap to spare, so no cell is out of range. */
    const amb_triangles *triangles = search->triangles;
    const int shift = triangles->coarse_shift;
    const vec low = scale(sub(bounds->low, triangles->origin), triangles->cells_per_unit),
              high = scale(sub(bounds->high, triangles->origin), triangles->cells_per_unit);
    const int64_t overlap = cells_of_overlap - 1;
    search->box = (amb_coarse_box){
        {coarse_cell((int64_t)low.x - overlap, shift), coarse_cell((int64_t)low.y - overlap, shift),
         coarse_cell((int64_t)low.z - overlap, shift)},
        {coarse_cell((int64_t)high.x + overlap, shift), coarse_cell((int64_t)high.y + overlap, shift),
         coarse_cell((int64_t)high.z + overlap, shift)}};
    search->measures = false;
    search->next_boxes = 0;
    search->screened = search->passed = 0;
}

static void narrow(float values[3], vec v) {
    values[0] = (float)v.x;
    values[1] = (float)v.y;
    values[2] = (float)v.z;
}

/* The kernel works in units near a metre, whatever the world's, so that its products fit a float. */
void amb_triangle_search_near(amb_triangle_search *search, const amb_segment *segment, vec move,
                              double reach) {
    const amb_triangles *triangles = search->triangles;
    const double cell = 1.0 / (1 << cell_bits), per_unit = triangles->cells_per_unit * cell;
    vec from = scale(sub(segment->from, triangles->origin), per_unit), span = scale(segment->span, per_unit);
    move = scale(move, per_unit);
    double extent = INT32_MAX * cell + largest_part(add(absolute(from), add(absolute(span), absolute(move))));
    narrow(search->query.from, from);
    narrow(search->query.span, span);
    narrow(search->query.move, move);
    search->query.cell = (float)cell;
    search->query.reach = (float)((reach + triangles->widest_margin) * per_unit + kernel_rounding * extent);
    search->measures = true;
}

static uint32_t screen_next_boxes(amb_triangle_search *search) {
    size_t index = search->next_boxes++, left = search->triangles->packed.count - index * AMB_SCREEN_LANES;
    uint32_t lanes = search->kernels->screen(&search->triangles->boxes.items[index], &search->box);
    if (left < AMB_SCREEN_LANES) lanes &= (1U << left) - 1;
    if (index < AMB_NOTED_SCREENS) search->wear->lanes[index] |= lanes;
    return lanes;
}

/* Returns false where none is left. */
static bool take_batch(amb_triangle_search *search) {
    const amb_triangles *triangles = search->triangles;
    uint32_t screened = search->screened;
    int count = 0;
    while (count < AMB_LANES &&
           (screened || search->next_boxes * AMB_SCREEN_LANES < triangles->packed.count)) {
        if (!screened) screened = screen_next_boxes(search);
        const amb_packed_triangle *first =
            &triangles->packed.items[(search->next_boxes - 1) * AMB_SCREEN_LANES];
        for (; screened && count < AMB_LANES; screened &= screened - 1)
            search->batch[count++] = first + amb_first_lane(screened);
    }
    search->screened = screened;
    search->passed = (1U << count) - 1;
    /* The kernel costs about as much as one exact distance, or several exact rays. */
    if (search->measures && count > 1) {
        for (int i = count; i < AMB_LANES; i++) search->batch[i] = search->batch[0];
        search->passed &= search->kernels->measure(search->batch, &search->query, &search->clearances);
    } else {
        search->clearances.gap[0] = search->clearances.approach[0] = 0;
    }
    return count > 0;
}

static const amb_triangle *unpack(const amb_triangles *triangles, const amb_packed_triangle *packed,
                                  amb_triangle *triangle) {
    const amb_mesh *mesh = &triangles->meshes.items[packed->mesh];
    const vec origin = triangles->origin;
    const double cell = triangles->cell;
    for (int i = 0; i < 3; i++) {
        const int32_t *cells = packed->corners[i];
        triangle->corners[i] = along(origin, make_vec(cells[0], cells[1], cells[2]), cell);
    }
    triangle->sub_shape = (amble_sub_shape){mesh->child, packed->part, packed->index};
    triangle->source = mesh->source;
    triangle->margin = mesh->margin;
    return triangle;
}

const amb_triangle *amb_triangle_search_next(amb_triangle_search *search, double share) {
    for (;;) {
        while (!search->passed)
            if (!take_batch(search)) return NULL;
        unsigned lane = amb_first_lane(search->passed);
        search->passed &= search->passed - 1;
        const amb_clearances *clearances = &search->clearances;
        if (share == 1 || !(clearances->gap[lane] - share * clearances->approach[lane] > search->query.reach))
            return unpack(search->triangles, search->batch[lane], &search->unpacked);
    }
}
