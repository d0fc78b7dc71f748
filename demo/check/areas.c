/* Gives each spot its share of the floor. Deep water and broken ground have several spots to a cell. */
#include "demo/check/check.h"

#include <stdlib.h>

typedef struct Placed {
    double x, y, height;
    bool returns;
    uint32_t index;
} Placed;

amble_vec3 lattice_point(const Check *check, amble_vec3 point) {
    const amble_survey_info *info = &check->info;
    const amble_vec3 cells = vec_scale(vec_sub(point, check->level.spawn), 1 / info->spacing);
    return vec(vec_dot(cells, info->axes[0]), vec_dot(cells, info->axes[1]), vec_dot(point, info->up));
}

static int by_column_then_height(const void *a, const void *b) {
    const Placed *first = a, *second = b;
    const double keys[] = {first->x - second->x, first->y - second->y, first->returns - second->returns,
                           first->height - second->height, (double)first->index - second->index};
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        if (keys[i] != 0) return keys[i] < 0 ? -1 : 1;
    return 0;
}

/* Two floors are at least the player's height apart. The rim of a trap does not cover it. */
static bool covers(const Check *check, const Placed *upper, const Placed *lower) {
    return upper->x == lower->x && upper->y == lower->y && upper->returns == lower->returns &&
           upper->height - lower->height < check->player.height;
}

void measure_floor(Check *check) {
    const uint32_t count = check->info.spots;
    Arena arena = {0};
    Placed *spots = ARENA_ARRAY(&arena, Placed, count);
    for (uint32_t i = 0; i < count; i++) {
        const amble_spot spot = spot_at(check, i);
        const amble_vec3 place = lattice_point(check, spot.position);
        spots[i] = (Placed){round(place.x), round(place.y), place.z, spot.returns, i};
    }
    qsort(spots, count, sizeof *spots, by_column_then_height);
    check->spot_areas = ARENA_ARRAY(&check->arena, double, count);
    for (uint32_t i = 0; i < count; i++) {
        if (i + 1 < count && covers(check, &spots[i + 1], &spots[i])) continue;
        check->spot_areas[spots[i].index] = area_of(check, 1);
        check->reached_area += area_of(check, 1);
    }
    arena_free(&arena);
}
