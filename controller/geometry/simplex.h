/* The point of a simplex that is nearest to the origin: the inner step of the GJK distance algorithm. */
#ifndef AMBLE_GEOMETRY_SIMPLEX_H
#define AMBLE_GEOMETRY_SIMPLEX_H

#include "controller/vec.h"

/* A point of the difference of two shapes, and the point of the first that it came from. */
typedef struct amb_simplex_corner {
    vec offset, on_first;
} amb_simplex_corner;

typedef struct amb_simplex {
    int count;
    amb_simplex_corner corners[3];
    amb_simplex_corner nearest; /* a blend of the corners; its offset is zero once they enclose the origin */
} amb_simplex;

/* Adds a corner, and keeps those that the nearest point needs. Returns false if that is no nearer. */
bool amb_simplex_add(amb_simplex *simplex, amb_simplex_corner corner);

#endif
