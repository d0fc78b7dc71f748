/* A level's floor as tiles, cut by height into storeys in which no tile hides another. */
#ifndef DEMO_STOREYS_H
#define DEMO_STOREYS_H

#include "demo/check/check.h"

enum { MAX_STOREYS = 16 };

typedef enum TileKind { TILE_FLOOR, TILE_WATER, TILE_TRAP, TILE_UNREACHABLE } TileKind;

typedef struct Tile {
    int x, y; /* the cell of the lattice, from the spawn point's */
    double height;
    TileKind kind;
    bool is_wet;
    bool is_broad; /* it is not by a wall or an edge */
    size_t storey;
} Tile;

typedef struct Storey {
    double low, high; /* of its tiles */
} Storey;

typedef struct Storeys {
    LIST(Tile) tiles; /* by x, then y, then height */
    Storey items[MAX_STOREYS];
    size_t count;
    Bounds cells;
} Storeys;

/* free(tiles.items) ends it. */
Storeys find_storeys(const Check *check);

/* The one whose heights are nearest. */
size_t storey_at(const Storeys *storeys, double height);

/* The first tile in that cell, or else the next after it. */
const Tile *first_tile_from(const Storeys *storeys, int x, int y);

#endif
