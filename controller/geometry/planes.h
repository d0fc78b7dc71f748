/* The nearest point that satisfies a few half-spaces. */
#ifndef AMBLE_GEOMETRY_PLANES_H
#define AMBLE_GEOMETRY_PLANES_H

#include "controller/vec.h"

enum { AMB_MAX_PLANES = 32 };

/* Each face asks that normal . x >= offset. */
typedef struct amb_planes {
    int count;
    amb_plane faces[AMB_MAX_PLANES];
} amb_planes;

static inline void amb_add_plane(amb_planes *planes, vec normal, double offset) {
    if (planes->count < AMB_MAX_PLANES) planes->faces[planes->count++] = (amb_plane){normal, offset};
}

/* Returns false where the half-spaces have no point in common. */
bool amb_project(const amb_planes *planes, vec wanted, vec *nearest);

/* Like amb_project, but gives up whatever the planes ask beyond standing still if that would conflict, or
 * take it further than `wanted` and `allowance` together. */
vec amb_slide(const amb_planes *planes, vec wanted, double allowance);

/* What the half-spaces are within the plane through the origin that has this normal. */
void amb_restrict_planes(const amb_planes *planes, vec normal, amb_planes *restricted);

#endif
