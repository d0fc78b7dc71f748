#include "controller/seam/search.h"

#include "controller/world.h"

/* Bounds on the kernel's single-precision error: from near-parallel edges, and from large coordinates. */
static const double kernel_skew_error = 1e-3, kernel_rounding = 2e-5;

static void narrow(float values[3], vec v) {
    values[0] = (float)v.x;
    values[1] = (float)v.y;
    values[2] = (float)v.z;
}

static void aim_kernel(amb_search *search, const amb_segment *segment, double reach) {
    const amb_nearby *nearby = search->probe->nearby;
    vec from = sub(segment->from, nearby->grid_origin), span = segment->span;
    double extent = nearby->block_extent + fabs(from.x) + fabs(from.y) + fabs(from.z);
    double size = fabs(span.x) + fabs(span.y) + fabs(span.z);
    double limit = reach + nearby->block_margin + kernel_skew_error * sqrt((extent + size) * size) +
                   kernel_rounding * extent;
    amb_box box = box_around(from, add(from, span), limit);
    narrow(search->segment.from, from);
    narrow(search->segment.span, span);
    narrow(search->segment.low, box.low);
    narrow(search->segment.high, box.high);
    search->segment.limit_squared = (float)square(limit);
}

bool amb_search_begin(amb_search *search, amb_probe *probe, const amb_segment *segment, double reach) {
    search->bounds = box_around(segment->from, add(segment->from, segment->span), reach);
    if (probe->escaped) return false;
    if (!box_holds(&probe->nearby->region, &search->bounds)) {
        probe->needed = search->bounds;
        probe->escaped = true;
        return false;
    }
    search->probe = probe;
    search->next_solid = search->next_block = 0;
    search->next_fence = 0;
    search->lanes = 0;
    search->is_ray = reach == 0;
    if (probe->nearby->blocks.count) aim_kernel(search, segment, reach);
    return true;
}

static bool is_wanted(const amb_probe *probe, int32_t source) {
    if (probe->only_source != AMB_NO_SOURCE) return source == probe->only_source;
    if (source == probe->skipped_source) return false;
    return source < 0 || !(probe->nearby->flags & AMB_OBJECT_SENSOR) ||
           !(probe->nearby->sources.items[source].object.flags & AMB_OBJECT_SENSOR);
}

static bool misses_block(const amb_screening *segment, const amb_triangle_block *block) {
    return block->low[0] > segment->high[0] || block->high[0] < segment->low[0] ||
           block->low[1] > segment->high[1] || block->high[1] < segment->low[1] ||
           block->low[2] > segment->high[2] || block->high[2] < segment->low[2];
}

static unsigned near_lanes(const amb_search *search, const amb_triangle_block *block) {
    const amb_screening *segment = &search->segment;

    unsigned screened = search->probe->world->screen(block, segment), lanes = 0;
    /* The full kernel costs about as much as one exact distance, or several exact rays. */
    if (search->is_ray || (screened & (screened - 1)) == 0) return screened;
    float squared[AMB_LANES];
    search->probe->world->kernel(block, segment->from, segment->span, squared);
    for (unsigned i = 0; i < AMB_LANES; i++) lanes |= (unsigned)!(squared[i] > segment->limit_squared) << i;
    return lanes & screened;
}

static const amb_triangle *next_triangle(amb_search *search) {
    const amb_nearby *nearby = search->probe->nearby;
    while (!search->lanes) {
        if (search->next_block == nearby->blocks.count) return NULL;
        size_t block = search->next_block++;
        if (misses_block(&search->segment, &nearby->blocks.items[block])) continue;
        search->lanes = near_lanes(search, &nearby->blocks.items[block]);
        if (block >= AMB_NOTED_BLOCKS) continue;
        search->probe->wear.blocks |= 1U << block;
        search->probe->wear.lanes[block] |= (uint8_t)search->lanes;
    }
    size_t index = (search->next_block - 1) * AMB_LANES + amb_first_lane(search->lanes);
    search->lanes &= search->lanes - 1;
    if (index >= nearby->triangles.count) return NULL;
    const amb_packed_triangle *packed = &nearby->triangles.items[index];
    for (int i = 0; i < 3; i++)
        search->unpacked.corners[i] = add(nearby->grid_origin, amb_grid_offset(nearby, packed->corners[i]));
    search->unpacked.sub_shape = packed->sub_shape;
    search->unpacked.source = packed->source;
    search->unpacked.margin = packed->margin;
    return &search->unpacked;
}

bool amb_search_next(amb_search *search, amb_piece *piece) {
    const amb_probe *probe = search->probe;
    while (search->next_solid < probe->nearby->solids.count) {
        const amb_solid *solid = &probe->nearby->solids.items[search->next_solid++];
        if (!boxes_meet(&solid->bounds, &search->bounds) || !is_wanted(probe, solid->source)) continue;
        *piece = solid->kind == AMB_TRIANGLE ? (amb_piece){NULL, &solid->shape.triangle, solid->source}
                                             : (amb_piece){solid, NULL, solid->source};
        return true;
    }
    for (const amb_triangle *triangle; (triangle = next_triangle(search));) {
        *piece = (amb_piece){NULL, triangle, triangle->source};
        if (is_wanted(probe, piece->source)) return true;
    }
    while (search->next_fence < probe->fence_count) {
        *piece = (amb_piece){NULL, NULL, -1 - search->next_fence++};
        if (is_wanted(probe, piece->source)) return true;
    }
    return false;
}
