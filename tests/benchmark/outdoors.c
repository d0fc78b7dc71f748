/* Rolling terrain, a bare floor, and a town of houses and stepped plinths. */
#include "tests/benchmark/level.h"
#include "tests/benchmark/support.h"

#include <math.h>

static const float verge = 40; /* of open ground around the crowd */
static const float drop = 0.1F;

/* Spreads the walkers over a square about the origin, and returns half its width. */
static float spawn_on_grid(Level *level, size_t walkers, float pitch) {
    const size_t side = (size_t)ceil(sqrt((double)walkers));
    const float half = (float)side * pitch / 2;
    for (size_t i = 0; i < walkers; i++) {
        const size_t column = i % side, row = i / side;
        const Point feet = {(float)column * pitch - half, (float)row * pitch - half, drop};
        APPEND(level->spawns, level->spawn_count, feet);
    }
    return half;
}

static float hills(float x, float y) { return sinf(0.3F * x) + 0.8F * sinf(0.27F * y + 0.11F * x); }

Level level_terrain(size_t walkers) {
    Level level = {.spacing = 0.5F, .bottom = -3};
    const int middle = (int)((spawn_on_grid(&level, walkers, 4) + verge) / level.spacing);
    for (size_t i = 0; i < walkers; i++) level.spawns[i].z += hills(level.spawns[i].x, level.spawns[i].y);
    level.side = 2 * middle + 1;
    float *height = level.heights = must_have(calloc((size_t)level.side * level.side, sizeof(float)));
    for (int row = -middle; row <= middle; row++)
        for (int column = -middle; column <= middle; column++)
            *height++ = hills((float)column * level.spacing, (float)row * level.spacing);
    return level;
}

static void add_block(Level *level, Block block) { APPEND(level->blocks, level->block_count, block); }

static void add_plinth(Level *level, float x, float y) {
    const float width = 3, tread = 0.3F, rise = 0.18F;
    for (int tier = 0; tier < 4; tier++) {
        const float inset = (float)tier * tread, base = (float)tier * rise;
        add_block(level,
                  (Block){{x + inset, y + inset, base}, {x + width - inset, y + width - inset, base + rise}});
    }
}

Level level_boxes(size_t walkers) {
    Level level = {.bottom = -1};
    uint64_t random = 1;
    const float half = spawn_on_grid(&level, walkers, 5) + verge;
    add_block(&level, (Block){{-half, -half, -1}, {half, half, 0}});
    for (size_t i = 0; i < walkers; i++) {
        const float x = level.spawns[i].x + 1, y = level.spawns[i].y + 1;
        const float width = random_between(&random, 0.3F, 3), depth = random_between(&random, 0.3F, 3);
        if (random_between(&random, 0, 1) < 0.5F)
            add_plinth(&level, x, y);
        else
            add_block(&level, (Block){{x, y, 0}, {x + width, y + depth, 3}});
    }
    return level;
}

Level level_hulls(size_t walkers) {
    Level level = level_boxes(walkers);
    level.blocks_are_hulls = true;
    return level;
}

Level level_floor(size_t walkers) {
    Level level = {.bottom = -1};
    const float half = spawn_on_grid(&level, walkers, 8) + verge;
    add_block(&level, (Block){{-half, -half, -1}, {half, half, 0}});
    return level;
}

/* One walker has a yard to itself, high over a town for that many. */
Level level_cobbles(size_t walkers) {
    enum { half_cells = 80 };
    const float cell = 0.05F, altitude = 50, bump = 0.01F;
    static const int offsets[6][2] = {{0, 0}, {1, 0}, {1, 1}, {0, 0}, {1, 1}, {0, 1}};
    Level level = level_boxes(walkers);
    level.spawn_count = 0;
    APPEND(level.spawns, level.spawn_count, ((Point){0, 0, altitude + drop}));
    for (int row = -half_cells; row < half_cells; row++) {
        for (int column = -half_cells; column < half_cells; column++) {
            for (int i = 0; i < 6; i++) {
                const float x = (float)(column + offsets[i][0]) * cell,
                            y = (float)(row + offsets[i][1]) * cell;
                const Point corner = {x, y, altitude + bump * hills(30 * x, 30 * y)};
                APPEND(level.corners, level.corner_count, corner);
            }
        }
    }
    return level;
}

void level_free(Level *level) {
    free(level->blocks);
    free(level->corners);
    free(level->heights);
    free(level->spawns);
}
