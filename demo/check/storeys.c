#include "demo/check/storeys.h"

#include <stdlib.h>

static void add_tile(const Check *check, Storeys *storeys, amble_vec3 point, TileKind kind, bool is_broad) {
    const amble_vec3 place = lattice_point(check, point);
    LIST_ADD(storeys->tiles, ((Tile){(int)lround(place.x), (int)lround(place.y), place.z, kind,
                                     kind == TILE_WATER, is_broad, 0}));
    bounds_add(&storeys->cells, place);
}

static int by_place(const void *a, const void *b) {
    const Tile *first = a, *second = b;
    if (first->x != second->x) return first->x < second->x ? -1 : 1;
    if (first->y != second->y) return first->y < second->y ? -1 : 1;
    return (first->height > second->height) - (first->height < second->height);
}

static void gather_tiles(const Check *check, Storeys *storeys) {
    for (uint32_t i = 0; i < check->info.spots; i++) {
        const amble_spot spot = spot_at(check, i);
        add_tile(check, storeys, spot.position, spot.swimming ? TILE_WATER : TILE_FLOOR, spot.open);
    }
    for (size_t i = 0; i < check->findings.count; i++) {
        const Finding *finding = &check->findings.items[i];
        if (finding->kind != FINDING_UNREACHABLE) continue;
        for (size_t j = 0; j < finding->points.count; j++)
            add_tile(check, storeys, finding->points.items[j], TILE_UNREACHABLE, true);
    }
    for (uint32_t i = 0; i < check->info.spots; i++)
        if (!spot_at(check, i).returns) storeys->tiles.items[i].kind = TILE_TRAP;
    if (storeys->tiles.items) qsort(storeys->tiles.items, storeys->tiles.count, sizeof(Tile), by_place);
}

/* The height of the lowest tile that hides one at `base` or above. Water hides nothing, nor does the rim of a
 * pit. */
static double next_base(const Check *check, const Storeys *storeys, double base) {
    double next = INFINITY;
    for (size_t i = 1; i < storeys->tiles.count; i++) {
        const Tile *lower = &storeys->tiles.items[i - 1], *upper = lower + 1;
        if (lower->x == upper->x && lower->y == upper->y && lower->height >= base && !upper->is_wet &&
            (lower->is_broad || upper->is_broad) && upper->height - lower->height >= check->player.height)
            next = fmin(next, upper->height);
    }
    return next;
}

/* A little under that tile, where the cut splits the least floor. */
static double choose_cut(const Check *check, const Storeys *storeys, double highest) {
    enum { CHOICES = 8 };
    const double step = check->player.height / CHOICES;
    size_t near[CHOICES] = {0}, best = 0;
    for (size_t i = 0; i < storeys->tiles.count; i++) {
        const double place = round((highest - storeys->tiles.items[i].height) / step);
        if (place >= 0 && place < CHOICES) near[(size_t)place]++;
    }
    for (size_t i = 1; i < CHOICES; i++)
        if (near[i] < near[best]) best = i;
    return highest - (double)best * step;
}

Storeys find_storeys(const Check *check) {
    Storeys storeys = {0};
    gather_tiles(check, &storeys);
    double base = -INFINITY;
    while (base < INFINITY) {
        double next = storeys.count + 1 < MAX_STOREYS ? next_base(check, &storeys, base) : INFINITY;
        if (next < INFINITY) next = choose_cut(check, &storeys, next);
        Storey storey = {INFINITY, -INFINITY};
        for (Tile *tile = storeys.tiles.items; tile < storeys.tiles.items + storeys.tiles.count; tile++) {
            if (tile->height < base || tile->height >= next) continue;
            tile->storey = storeys.count;
            storey = (Storey){fmin(storey.low, tile->height), fmax(storey.high, tile->height)};
        }
        storeys.items[storeys.count++] = storey;
        base = next;
    }
    return storeys;
}

size_t storey_at(const Storeys *storeys, double height) {
    size_t i = 0;
    while (i + 1 < storeys->count && height > (storeys->items[i].high + storeys->items[i + 1].low) / 2) i++;
    return i;
}

const Tile *first_tile_from(const Storeys *storeys, int x, int y) {
    const Tile wanted = {.x = x, .y = y, .height = -INFINITY};
    size_t low = 0;
    for (size_t high = storeys->tiles.count; low < high;) {
        const size_t middle = (low + high) / 2;
        if (by_place(&storeys->tiles.items[middle], &wanted) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return &storeys->tiles.items[low];
}
