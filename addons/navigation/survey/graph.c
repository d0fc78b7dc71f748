#include "addons/navigation/survey/graph.h"

#include <stdlib.h>

enum { least_capacity = 64 };

/* Cells are numbered no further from the start, so that differences of them fit 32 bits. */
static const double farthest_cell = 1e9;
/* Any link but a walk or a swim costs as much more as walking this many heights of the character. */
static const double stunt_cost = 2;

void *amb_survey_allocate(survey_memory *memory, size_t size) {
    const amble_allocator *allocator = &memory->allocator;
    void *block = allocator->allocate ? allocator->allocate(allocator->user, size) : malloc(size);
    if (!block) return NULL;
    memory->bytes += size;
    return memset(block, 0, size);
}

void amb_survey_release(survey_memory *memory, void *block, size_t size) {
    if (!block) return;
    memory->bytes -= size;
    if (memory->allocator.release)
        memory->allocator.release(memory->allocator.user, block, size);
    else
        free(block);
}

bool amb_survey_grow(survey_memory *memory, void *items, size_t *capacity, size_t wanted, size_t item_size) {
    size_t larger = *capacity + *capacity / 2 + least_capacity;
    if (larger < wanted) larger = wanted;
    void *old,
        *block = larger > SIZE_MAX / item_size ? NULL : amb_survey_allocate(memory, larger * item_size);
    if (!block) return false;
    memcpy((void *)&old, items, sizeof old);
    if (old) memcpy(block, old, *capacity * item_size);
    amb_survey_release(memory, old, *capacity * item_size);
    memcpy(items, (void *)&block, sizeof block);
    *capacity = larger;
    return true;
}

/* ---- The lattice ---- */

static int32_t cell_along(const amble_survey *survey, amble_vec3 point, int axis) {
    const double cells =
        amble_dot(amble_sub(point, survey->origin), survey->axes[axis]) / survey->def.spacing;
    return (int32_t)floor(amble_max(amble_min(cells, farthest_cell), -farthest_cell) + 0.5);
}

survey_cell amb_survey_cell_at(const amble_survey *survey, amble_vec3 point) {
    return (survey_cell){cell_along(survey, point, 0), cell_along(survey, point, 1)};
}

amble_vec3 amb_survey_centre(const amble_survey *survey, survey_cell cell, amble_vec3 level) {
    const double spacing = survey->def.spacing;
    const amble_vec3 centre = amble_along(amble_along(survey->origin, survey->axes[0], cell.x * spacing),
                                          survey->axes[1], cell.y * spacing);
    return amble_along(centre, survey->up, height_of(survey, amble_sub(level, centre)));
}

/* The cell's own, or the empty one that it would take. */
static uint32_t *slot_of(const amble_survey *survey, survey_cell cell) {
    const uint64_t key = (uint64_t)(uint32_t)cell.x << 32 | (uint32_t)cell.y;
    for (size_t place = (size_t)((key ^ key >> 29) * 0x9E3779B97F4A7C15U >> 32);; place++) {
        uint32_t *slot = &survey->cells.items[place & (survey->cells.count - 1)];
        if (*slot == AMBLE_NO_SPOT || same_cell(survey->spots.items[*slot].cell, cell)) return slot;
    }
}

uint32_t amb_survey_first_in(const amble_survey *survey, survey_cell cell) {
    return survey->cells.count ? *slot_of(survey, cell) : AMBLE_NO_SPOT;
}

bool amb_survey_has_spot_at(const amble_survey *survey, amble_vec3 point, uint32_t oldest) {
    const survey_spot *spots = survey->spots.items;
    for (uint32_t i = amb_survey_first_in(survey, amb_survey_cell_at(survey, point));
         i != AMBLE_NO_SPOT && i >= oldest; i = spots[i].next_in_cell)
        if (same_storey(survey, spots[i].position, point)) return true;
    return false;
}

typedef struct nearest_search {
    amble_vec3 point;
    double distance;
    uint32_t spot;
} nearest_search;

static void consider(const amble_survey *survey, uint32_t spot, nearest_search *search) {
    const double distance = distance_between(survey->spots.items[spot].position, search->point);
    if (distance > search->distance || (distance == search->distance && spot > search->spot)) return;
    search->distance = distance;
    search->spot = spot;
}

uint32_t amb_survey_nearest(const amble_survey *survey, amble_vec3 point, double range) {
    nearest_search search = {point, range, AMBLE_NO_SPOT};
    const survey_cell middle = amb_survey_cell_at(survey, point);
    for (int ring = 0; (ring - 1) * survey->def.spacing <= search.distance; ring++) {
        /* By now, looking at every spot is the quicker way. */
        if ((size_t)ring * (size_t)ring > survey->spots.count) {
            for (uint32_t i = 0; i < survey->spots.count; i++) consider(survey, i, &search);
            break;
        }
        for (int y = -ring; y <= ring; y++)
            for (int x = -ring; x <= ring; x += abs(y) == ring ? 1 : 2 * ring)
                for (uint32_t i = amb_survey_first_in(survey, (survey_cell){middle.x + x, middle.y + y});
                     i != AMBLE_NO_SPOT; i = survey->spots.items[i].next_in_cell)
                    consider(survey, i, &search);
    }
    return search.spot;
}

/* ---- Spots and links ---- */

static bool keep_cells_sparse(amble_survey *survey) {
    if (2 * survey->spots.count < survey->cells.count) return true;
    const size_t count = survey->cells.count ? 2 * survey->cells.count : least_capacity;
    if (!SURVEY_RESERVE(&survey->memory, survey->cells, count)) return false;
    survey->cells.count = count;
    for (size_t i = 0; i < count; i++) survey->cells.items[i] = AMBLE_NO_SPOT;
    for (uint32_t i = 0; i < survey->spots.count; i++) *slot_of(survey, survey->spots.items[i].cell) = i;
    return true;
}

bool amb_survey_add_spot(amble_survey *survey, survey_spot spot) {
    if (!keep_cells_sparse(survey)) return false;
    const survey_cell cell = spot.cell = amb_survey_cell_at(survey, spot.position);
    uint32_t *slot = slot_of(survey, cell);
    spot.next_in_cell = *slot;
    spot.first_link = AMBLE_NO_LINK;
    for (int heading = 0; heading < HEADINGS; heading++) spot.beside[heading] = AMBLE_NO_SPOT;
    if (!SURVEY_ADD(&survey->memory, survey->spots, spot)) return false;
    *slot = (uint32_t)survey->spots.count - 1;
    return true;
}

bool amb_survey_add_link(amble_survey *survey, survey_link link) {
    survey_spot *from = &survey->spots.items[link.from];
    const double distance = distance_between(from->position, survey->spots.items[link.to].position);
    const bool is_plain = link.kind == AMBLE_LEG_WALK || link.kind == AMBLE_LEG_SWIM;
    link.cost = (float)(is_plain ? distance
                                 : amble_max(distance, link.seconds * survey->def.speed) +
                                       stunt_cost * survey->settings.height);
    link.next = from->first_link;
    if (!SURVEY_ADD(&survey->memory, survey->links, link)) return false;
    from->first_link = (uint32_t)survey->links.count - 1;
    return true;
}

/* Floods backward along the links from the starts. */
bool amb_survey_mark_returns(amble_survey *survey, uint32_t round) {
    const size_t spots = survey->spots.count, links = survey->links.count,
                 size = (2 * spots + links) * sizeof(uint32_t);
    uint32_t *first_in = amb_survey_allocate(&survey->memory, size);
    if (!first_in) return false;
    uint32_t *queue = first_in + spots, *next_in = queue + spots;
    size_t queued = 0;
    for (uint32_t i = 0; i < spots; i++) {
        survey_spot *spot = &survey->spots.items[i];
        first_in[i] = AMBLE_NO_LINK;
        if (i < survey->start_count && !spot->returns_since) spot->returns_since = round;
        if (spot->returns_since) queue[queued++] = i;
    }
    for (uint32_t i = 0; i < links; i++) {
        next_in[i] = first_in[survey->links.items[i].to];
        first_in[survey->links.items[i].to] = i;
    }
    for (size_t taken = 0; taken < queued; taken++) {
        for (uint32_t i = first_in[queue[taken]]; i != AMBLE_NO_LINK; i = next_in[i]) {
            const uint32_t from = survey->links.items[i].from;
            if (survey->spots.items[from].returns_since) continue;
            survey->spots.items[from].returns_since = round;
            queue[queued++] = from;
        }
    }
    amb_survey_release(&survey->memory, first_in, size);
    return true;
}

amble_leg amb_survey_leg_of(const amble_survey *survey, const survey_link *link) {
    const survey_move *move = &link->move;
    AMBLE_SIZED(amble_leg, leg);
    leg.start = survey->spots.items[link->from].position;
    leg.aim = amble_add(leg.start, amble_vec(move->aim[0], move->aim[1], move->aim[2]));
    leg.end = link->to == AMBLE_NO_SPOT ? leg.aim : survey->spots.items[link->to].position;
    leg.speed = survey->def.speed;
    leg.takeoff = move->takeoff;
    leg.jump_height = move->jumps ? survey->def.jump_height : 0;
    leg.seconds = link->seconds;
    leg.kind = (amble_leg_kind)link->kind;
    leg.jumps = move->jumps;
    leg.from = link->from;
    leg.to = link->to;
    leg.link = leg.next_link = AMBLE_NO_LINK;
    leg.runs_on = move->runs_on;
    return leg;
}
