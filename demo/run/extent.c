#include "demo/run/extent.h"

#include "demo/base/vector.h"

Extent extent_with(Extent extent, amble_vec3 point) {
    const amble_vec3 low = extent.low, high = extent.high;
    return (Extent){{fmin(low.x, point.x), fmin(low.y, point.y), fmin(low.z, point.z)},
                    {fmax(high.x, point.x), fmax(high.y, point.y), fmax(high.z, point.z)}};
}

Extent extent_joined(Extent a, Extent b) { return extent_with(extent_with(a, b.low), b.high); }

bool extent_holds(Extent extent, amble_vec3 point) {
    return point.x >= extent.low.x && point.y >= extent.low.y && point.z >= extent.low.z &&
           point.x <= extent.high.x && point.y <= extent.high.y && point.z <= extent.high.z;
}

Extent extent_placed(Extent extent, amble_vec3 position, amble_quat rotation) {
    Extent placed = {0};
    for (unsigned i = 0; i < 8; i++) {
        const amble_vec3 corner = {i & 1U ? extent.high.x : extent.low.x,
                                   i & 2U ? extent.high.y : extent.low.y,
                                   i & 4U ? extent.high.z : extent.low.z};
        const amble_vec3 point = vec_add(position, vec_rotate(rotation, corner));
        placed = i ? extent_with(placed, point) : (Extent){point, point};
    }
    return placed;
}

static Extent centred(double x, double y, double z) { return (Extent){{-x, -y, -z}, {x, y, z}}; }

Extent shape_extent(const SceneShape *shape) {
    const amble_shape_def *def = &shape->def;
    Extent extent = {0};
    switch (def->type) {
    case AMBLE_SHAPE_BOX: return centred(def->extents.x / 2, def->extents.y / 2, def->extents.z / 2);
    case AMBLE_SHAPE_SPHERE: return centred(def->radius, def->radius, def->radius);
    case AMBLE_SHAPE_CAPSULE:
    case AMBLE_SHAPE_CYLINDER:
    case AMBLE_SHAPE_CONE: return centred(def->radius, def->radius, def->height / 2);
    case AMBLE_SHAPE_HEIGHTFIELD:
        extent = centred(def->spacing * (def->columns - 1) / 2, def->spacing * (def->rows - 1) / 2, 0);
        for (size_t i = 0; i < (size_t)def->columns * def->rows; i++)
            extent = extent_with(extent, vec(0, 0, def->heights[i]));
        return extent;
    case AMBLE_SHAPE_COMPOUND:
        for (size_t i = 0; i < shape->part_count; i++) {
            const ScenePart *part = &shape->parts[i];
            const Extent placed = extent_placed(shape_extent(&part->shape), part->position, part->rotation);
            extent = i ? extent_joined(extent, placed) : placed;
        }
        return extent;
    default:
        for (size_t i = 0; i < def->point_count; i++)
            extent = i ? extent_with(extent, def->points[i]) : (Extent){def->points[0], def->points[0]};
        return extent;
    }
}
