#include "controller/query/triangle_search.h"

void amb_triangle_search_begin(amb_triangle_search *search, const amb_aabb *bounds) {
    /* The region holds the bounds, with the overlap to spare, so no cell is out of range. */
    const amb_triangles *triangles = search->triangles;
    const int shift = triangles->coarse_shift;
    const vec low = scale(sub(bounds->low, triangles->origin), triangles->cells_per_unit),
              high = scale(sub(bounds->high, triangles->origin), triangles->cells_per_unit);
    const int64_t overlap = AMB_CELLS_OF_OVERLAP - 1;
    search->box = (amb_coarse_box){
        {amb_coarse_cell((int64_t)low.x - overlap, shift), amb_coarse_cell((int64_t)low.y - overlap, shift),
         amb_coarse_cell((int64_t)low.z - overlap, shift)},
        {amb_coarse_cell((int64_t)high.x + overlap, shift), amb_coarse_cell((int64_t)high.y + overlap, shift),
         amb_coarse_cell((int64_t)high.z + overlap, shift)}};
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
    const double cell = 1.0 / (1 << AMB_CELL_BITS), per_unit = triangles->cells_per_unit * cell;
    vec from = scale(sub(segment->from, triangles->origin), per_unit), span = scale(segment->span, per_unit);
    move = scale(move, per_unit);
    double extent = INT32_MAX * cell + largest_part(add(absolute(from), add(absolute(span), absolute(move))));
    narrow(search->query.from, from);
    narrow(search->query.span, span);
    narrow(search->query.move, move);
    search->query.cell = (float)cell;
    search->query.reach =
        (float)((reach + triangles->widest_margin) * per_unit + AMB_KERNEL_ROUNDING * extent);
    search->measures = true;
}

static uint32_t screen_next_boxes(amb_triangle_search *search) {
    size_t index = search->next_boxes++, left = search->triangles->packed.count - index * AMB_SCREEN_LANES;
    uint32_t lanes = search->kernels->screen(&search->triangles->boxes.items[index], &search->box);
    if (left < AMB_SCREEN_LANES) lanes &= (1U << left) - 1;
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
