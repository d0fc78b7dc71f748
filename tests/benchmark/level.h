/* Generated levels for crowds, as plain data that any physics engine can load. Up is +z. */
#ifndef BENCHMARK_LEVEL_H
#define BENCHMARK_LEVEL_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct Point {
    float x, y, z;
} Point;

typedef struct Block {
    Point low, high;
} Block;

typedef struct Level {
    Block *blocks;
    size_t block_count;
    bool blocks_are_hulls;

    Point *corners; /* three for each triangle of a mesh */
    size_t corner_count;

    float *heights; /* a square heightfield, row by row, centred on the origin */
    int side;
    float spacing;

    Point *spawns; /* where each walker's feet start */
    size_t spawn_count;
    float bottom; /* whoever is below this has fallen out */
} Level;

/* Each level grows with its crowd, so that the density stays the same. */
typedef Level LevelMaker(size_t walkers);
LevelMaker level_storeys, level_terrain, level_boxes, level_hulls;

/* Not raced on: a bare floor with its walkers 8 m apart, and a mesh of 5 cm cells beside a town. */
LevelMaker level_floor, level_cobbles;

void level_free(Level *level);

#ifdef __cplusplus
}
#endif

#endif
