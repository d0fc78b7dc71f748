/* Exact distances from a segment, and rays, to convex shapes. */
#ifndef AMBLE_GEOMETRY_SHAPES_H
#define AMBLE_GEOMETRY_SHAPES_H

#include "controller/vec.h"

#ifdef __cplusplus
extern "C" {
#endif

/* From `from` to `from + span`. */
typedef struct amb_segment {
    vec from, span;
} amb_segment;

/* Where a shape is nearest to a segment. Of equally near points it is the furthest along the segment, so
 * that a capsule beside a step finds the step's top edge. */
typedef struct amb_nearest {
    vec point;       /* on the shape */
    vec normal;      /* out of the shape, which lies wholly behind it */
    double distance; /* negative where the segment enters the shape */
    bool flat;       /* the point is within a face */
    bool pierced;    /* the segment passes through a triangle, so it could leave by either side */
} amb_nearest;

typedef struct amb_ray_hit {
    double share; /* of the ray; on the way in, the most that is of interest */
    vec normal;
} amb_ray_hit;

typedef struct amb_oriented_box {
    amb_pose pose;
    vec half;
} amb_oriented_box;

/* The functions that take a `reach` return false when the shape is further away than that. */
void amb_nearest_on_segment(const amb_segment *axis, const amb_segment *other, amb_nearest *nearest);
void amb_nearest_on_plane(const amb_segment *axis, amb_plane plane, amb_nearest *nearest);
bool amb_nearest_on_box(const amb_segment *axis, const amb_oriented_box *box, double reach,
                        amb_nearest *nearest);
/* The same, but faster, for one whose axes are the world's. */
bool amb_nearest_on_aligned_box(const amb_segment *axis, const amb_oriented_box *box, double reach,
                                amb_nearest *nearest);
bool amb_nearest_on_hull(const amb_segment *axis, const amb_hull *hull, double reach, amb_nearest *nearest);
bool amb_nearest_on_frustum(const amb_segment *axis, const amb_frustum *frustum, double reach,
                            amb_nearest *nearest);
/* A pierced triangle gives its front. */
bool amb_nearest_on_triangle(const amb_segment *axis, const vec corners[3], double reach,
                             amb_nearest *nearest);

/* How much higher the triangle goes, straight uphill from a point on it. */
double amb_triangle_above(const vec corners[3], vec point, vec normal, vec up);

/* It refers to the frustum, and its x axis points toward a point. */
amb_convex amb_frustum_as_convex(const amb_frustum *frustum, vec toward);

amb_aabb amb_frustum_bounds(const amb_frustum *frustum, double margin);

/* Rays meet faces moved out by `margin`, so they see a rounded box, hull or cylinder as sharp. A ray that
 * starts inside a solid misses it. */
bool amb_ray_to_capsule(const amb_segment *ray, const amb_segment *core, double radius, amb_ray_hit *hit);
bool amb_ray_to_box(const amb_segment *ray, const amb_oriented_box *box, double margin, amb_ray_hit *hit);
bool amb_ray_to_faces(const amb_segment *ray, const amb_plane *faces, int count, double margin,
                      amb_ray_hit *hit);
bool amb_ray_to_frustum(const amb_segment *ray, const amb_frustum *frustum, double margin, amb_ray_hit *hit);
bool amb_ray_to_triangle(const amb_segment *ray, const vec corners[3], double margin, amb_ray_hit *hit);

#ifdef __cplusplus
}
#else

/* The closest pair of points on two segments. */
typedef struct amb_pair {
    vec point;    /* on the second */
    vec offset;   /* from there to the first */
    double score; /* the squared distance, less a trifle for being further along the first */
} amb_pair;

static inline amb_pair amb_closest_pair(const amb_segment *axis, vec from, vec span) {
    vec r = sub(axis->from, from);
    double aa = dot(axis->span, axis->span), ab = dot(axis->span, span), bb = dot(span, span);
    double ar = dot(axis->span, r), br = dot(span, r);
    double skew = aa * bb - ab * ab;
    double t = skew > square(AMB_TIE) * aa * bb ? clamp((ab * br - ar * bb) / skew, 0, 1) : 1;
    double free_u = (br + ab * t) / (bb + AMB_TINY), u = clamp(free_u, 0, 1);
    if (u != free_u || bb == 0) t = clamp((ab * u - ar) / (aa + AMB_TINY), 0, 1);
    vec offset = sub(along(r, axis->span, t), scale(span, u));
    return (amb_pair){along(from, span, u), offset, dot(offset, offset) - square(AMB_TIE) * aa * t};
}

static inline void amb_nearest_from_pair(const amb_pair *pair, vec fallback_normal, amb_nearest *nearest) {
    double distance = length(pair->offset);
    vec normal = distance > square(AMB_TIE) ? scale(pair->offset, 1 / distance) : fallback_normal;
    *nearest = (amb_nearest){.point = pair->point, .normal = normal, .distance = distance};
}

#endif

#endif
