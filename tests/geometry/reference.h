/* Slow, plain geometry by search and enumeration, to hold the controller's closed forms against. */
#ifndef TESTS_GEOMETRY_REFERENCE_H
#define TESTS_GEOMETRY_REFERENCE_H

#include "controller/geometry/shapes.h"
#include "tests/support/checks.h"
#include "tests/support/vectors.h"

enum { MAX_CORNERS = 10, MAX_FACETS = 32 };

/* The hull of a few points, both as the controller wants it and as triangles. */
typedef struct polytope {
    vec corners[MAX_CORNERS];
    amb_plane faces[MAX_FACETS];
    amb_edge edges[MAX_FACETS];
    vec triangles[MAX_FACETS][3];
    int corner_count, face_count, edge_count, triangle_count;
} polytope;

polytope polytope_of_box(const amb_oriented_box *box);
polytope random_polytope(uint64_t *seed);
amb_hull hull_of(const polytope *solid);

/* On even rounds, input lies on a coarse grid, so that parallels, ties and zero lengths are common. */
vec random_point(uint64_t *seed, int round, double reach);
amb_segment random_segment(uint64_t *seed, int round);
void random_triangle(uint64_t *seed, int round, vec corners[3]);
amb_oriented_box random_box(uint64_t *seed, int round);

typedef double distance_function(const void *shape, vec point);
distance_function distance_to_segment;  /* an amb_segment */
distance_function distance_to_triangle; /* three corners */
distance_function distance_to_polytope; /* negative inside */

vec point_at(const amb_segment *segment, double share);

/* Where along a segment a convex shape is nearest, and how near. */
double nearest_share(const amb_segment *segment, distance_function *distance, const void *shape);
double least_distance(const amb_segment *segment, distance_function *distance, const void *shape);

#endif
