/* Boxes around shapes. */
#ifndef DEMO_EXTENT_H
#define DEMO_EXTENT_H

#include "demo/scene/scene.h"

/* Square to the axes. */
typedef struct Extent {
    amble_vec3 low, high;
} Extent;

/* In the shape's own axes. A plane has no size. */
Extent shape_extent(const SceneShape *shape);

Extent extent_placed(Extent extent, amble_vec3 position, amble_quat rotation);
Extent extent_with(Extent extent, amble_vec3 point);
Extent extent_joined(Extent a, Extent b);
bool extent_holds(Extent extent, amble_vec3 point);

#endif
