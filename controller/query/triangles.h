/* The triangles of a copied region, packed small. */
#ifndef AMBLE_QUERY_TRIANGLES_H
#define AMBLE_QUERY_TRIANGLES_H

#include "controller/geometry/kernel.h"
#include "controller/geometry/shapes.h"
#include "controller/memory.h"

typedef struct amb_triangle {
    vec corners[3];
    amble_sub_shape sub_shape;
    int32_t source;
    double margin;
} amb_triangle;

/* What a run of triangles has in common. */
typedef struct amb_mesh {
    int32_t source, child;
    double margin;
} amb_mesh;

enum { AMB_CELL_BITS = 22 }; /* of a metre */
/* Packing moves a corner, and a ray hits beyond an edge, by less than this many cells. */
enum { AMB_CELLS_OF_OVERLAP = 8 };

/* All corners are rounded to one grid, of about a quarter of a micrometre, so the region that they are
 * counted from changes no bit of them. */
typedef struct amb_triangles {
    AMB_ARRAY(amb_packed_triangle) packed;
    AMB_ARRAY(amb_coarse_boxes) boxes;
    AMB_ARRAY(amb_mesh) meshes;
    vec origin;
    double cell, cells_per_unit;
    double widest_margin;
    int coarse_shift; /* from a cell to a coarse one */
} amb_triangles;

static inline int8_t amb_coarse_cell(int64_t cells, int shift) {
    return (int8_t)((cells >> shift) + INT8_MIN);
}

/* What packing needs to know of the region. */
typedef struct amb_packer {
    amb_triangles *triangles;
    amb_memory *memory;
    int64_t origin[3], size[3]; /* in cells */
    bool in_range;              /* of the grid */
} amb_packer;

/* Empties them, and lays the grids over a region. */
amb_packer amb_triangles_begin(amb_triangles *triangles, amb_memory *memory, amb_aabb region, double metre);

typedef enum amb_packing { AMB_PACKED, AMB_OUTSIDE, AMB_TOO_LARGE, AMB_NO_ROOM } amb_packing;

amb_packing amb_pack_triangle(const amb_packer *packer, const vec corners[3], const amb_mesh *mesh,
                              amble_sub_shape sub_shape);

#endif
