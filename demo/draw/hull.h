#ifndef DEMO_HULL_H
#define DEMO_HULL_H

#include "amble/base.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef void TriangleSink(void *user, amble_vec3 a, amble_vec3 b, amble_vec3 c);

/* The faces of the convex hull of some points. */
void hull_triangles(const amble_vec3 *points, size_t count, TriangleSink *sink, void *user);

#ifdef __cplusplus
}
#endif

#endif
