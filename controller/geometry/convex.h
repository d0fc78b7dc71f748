/* Distances and rays to convex shapes that are known only by their support functions. Margins are left to
 * the caller, as they are for other shapes. */
#ifndef AMBLE_GEOMETRY_CONVEX_H
#define AMBLE_GEOMETRY_CONVEX_H

#include "controller/geometry/shapes.h"

/* Where `shape` is nearest to `mover`, or, if they overlap, a way out that no nearby direction shortens.
 * False when it is further away than `reach`. */
bool amb_nearest_between(const amb_convex *mover, const amb_convex *shape, double reach,
                         amb_nearest *nearest);

/* The same, starting from whichever of some unit normals parts them most. It is much quicker for an overlap,
 * and as good if they include those of the faces that may meet. */
bool amb_nearest_from(const amb_convex *mover, const amb_convex *shape, const vec *normals, size_t count,
                      double reach, amb_nearest *nearest);

bool amb_nearest_on_convex(const amb_segment *axis, const amb_convex *shape, double reach,
                           amb_nearest *nearest);

/* It refers to the segment, and has no margin. */
amb_convex amb_segment_as_convex(const amb_segment *segment);

/* A plane that a shape lies wholly behind, and that is as far from `point` as any. */
typedef amb_plane amb_plane_facing(const void *shape, vec point);

/* To the rounded surface that lies `margin` outside the shape. `size` is the scale of the shape's rounding
 * errors. A ray that starts inside misses. */
bool amb_ray_by_planes(const amb_segment *ray, amb_plane_facing *facing, const void *shape, double margin,
                       double size, amb_ray_hit *hit);

#endif
