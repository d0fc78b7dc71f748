#include "bullet_shim/sim/sim.hpp"

#include <BulletCollision/CollisionShapes/btHeightfieldTerrainShape.h>

using namespace amble_sim_detail;

namespace {

constexpr size_t MAX_QUANTIZED_TRIANGLES = size_t{1} << 21; // what older Bullets' compact tree can number
constexpr int Z_AXIS = 2;

amble_result check_points(const amble_shape_def &def) {
    SIM_CHECK(def.points, "points is null");
    SIM_CHECK(def.point_count >= 1 && def.point_count <= AMBLE_MAX_SHAPE_ITEMS,
              "point_count must be from 1 to 20000000");
    for (size_t i = 0; i < def.point_count; i++) SIM_SANE(def.points[i], "points");
    return OK;
}

amble_result build_box(const Heap &heap, const amble_shape_def &def, Shape &shape) {
    SIM_POSITIVE(def.extents.x, "extents.x");
    SIM_POSITIVE(def.extents.y, "extents.y");
    SIM_POSITIVE(def.extents.z, "extents.z");
    SIM_CHECK(2 * def.margin <= std::fmin(def.extents.x, std::fmin(def.extents.y, def.extents.z)),
              "margin must fit inside the box");
    shape.bullet = heap.make<btBoxShape>(amble::to_bullet(scaled(def.extents, 0.5)));
    return OK;
}

amble_result build_round(const Heap &heap, const amble_shape_def &def, Shape &shape) {
    SIM_POSITIVE(def.radius, "radius");
    if (def.type != AMBLE_SHAPE_SPHERE) SIM_POSITIVE(def.height, "height");
    const auto radius = btScalar(def.radius);
    if (def.type == AMBLE_SHAPE_SPHERE) {
        shape.bullet = heap.make<btSphereShape>(radius);
    } else if (def.type == AMBLE_SHAPE_CAPSULE) {
        SIM_CHECK(def.height >= 2 * def.radius, "height must be at least two radii");
        shape.bullet = heap.make<btCapsuleShapeZ>(radius, btScalar(def.height - 2 * def.radius));
    } else if (def.type == AMBLE_SHAPE_CYLINDER) {
        SIM_CHECK(def.margin <= std::fmin(def.radius, def.height / 2), "margin must fit inside the cylinder");
        shape.bullet = heap.make<btCylinderShapeZ>(btVector3(radius, radius, btScalar(def.height / 2)));
    } else {
        shape.bullet = heap.make<btConeShapeZ>(radius, btScalar(def.height));
    }
    return OK;
}

amble_result build_hull(const Heap &heap, const amble_shape_def &def, Shape &shape) {
    SIM_TRY(check_points(def));
    auto *hull = heap.make<btConvexHullShape>();
    if (!hull) return NO_MEMORY;
    for (size_t i = 0; i < def.point_count; i++) hull->addPoint(amble::to_bullet(def.points[i]), false);
    if (def.margin >= 0) hull->setMargin(btScalar(def.margin)); // its bounds include the margin
    hull->recalcLocalAabb();
    shape.bullet = hull;
    return OK;
}

amble_result build_plane(const Heap &heap, const amble_shape_def &def, Shape &shape) {
    SIM_DIRECTION(def.normal, "normal");
    shape.bullet = heap.make<btStaticPlaneShape>(to_direction(def.normal), btScalar(0));
    shape.has_volume = false;
    return OK;
}

amble_result build_mesh(const Heap &heap, const amble_shape_def &def, Shape &shape) {
    SIM_TRY(check_points(def));
    SIM_CHECK(def.indices, "indices is null");
    SIM_CHECK(def.triangle_count >= 1 && def.triangle_count <= AMBLE_MAX_SHAPE_ITEMS,
              "triangle_count must be from 1 to 20000000");
    shape.numbers = heap.array<btScalar>(3 * def.point_count);
    shape.indices = heap.array<int>(3 * def.triangle_count);
    if (!shape.numbers || !shape.indices) return NO_MEMORY;
    for (size_t i = 0; i < def.point_count; i++) {
        const btVector3 point = amble::to_bullet(def.points[i]);
        memcpy(shape.numbers + 3 * i, point.m_floats, 3 * sizeof(btScalar));
    }
    for (size_t i = 0; i < 3 * def.triangle_count; i++) {
        SIM_CHECK(def.indices[i] < def.point_count, "indices must be less than point_count");
        shape.indices[i] = static_cast<int>(def.indices[i]);
    }
    shape.mesh = heap.make<btTriangleIndexVertexArray>(
        static_cast<int>(def.triangle_count), shape.indices, static_cast<int>(3 * sizeof(int)),
        static_cast<int>(def.point_count), shape.numbers, static_cast<int>(3 * sizeof(btScalar)));
    if (!shape.mesh) return NO_MEMORY;
    shape.bullet =
        heap.make<btBvhTriangleMeshShape>(shape.mesh, def.triangle_count < MAX_QUANTIZED_TRIANGLES);
    shape.has_volume = false;
    return OK;
}

amble_result build_heightfield(const Heap &heap, const amble_shape_def &def, Shape &shape) {
    SIM_CHECK(def.heights, "heights is null");
    SIM_CHECK(def.columns >= 2 && def.rows >= 2, "columns and rows must be at least 2");
    SIM_CHECK(def.columns <= AMBLE_MAX_SHAPE_ITEMS / def.rows, "columns times rows must be at most 20000000");
    SIM_POSITIVE(def.spacing, "spacing");
    const size_t count = size_t{def.columns} * def.rows;
    shape.numbers = heap.array<btScalar>(count);
    if (!shape.numbers) return NO_MEMORY;
    btScalar reach = 0;
    for (size_t i = 0; i < count; i++) {
        SIM_SANE(def.heights[i], "heights");
        shape.numbers[i] = btScalar(def.heights[i]);
        reach = btMax(reach, btFabs(shape.numbers[i]));
    }
    // Bullet centres the shape on its range of heights, so an even range leaves them as they were given.
    shape.bullet = heap.make<btHeightfieldTerrainShape>(static_cast<int>(def.columns),
                                                        static_cast<int>(def.rows), shape.numbers,
                                                        btScalar(1), -reach, reach, Z_AXIS, PHY_FLOAT, false);
    if (shape.bullet) shape.bullet->setLocalScaling(amble::to_bullet({def.spacing, def.spacing, 1}));
    shape.has_volume = false;
    return OK;
}

amble_result build_compound(const amble_sim *sim, const amble_shape_def &def, Shape &shape) {
    SIM_CHECK(def.children, "children is null");
    SIM_CHECK(def.child_count >= 1 && def.child_count <= AMBLE_MAX_SHAPE_ITEMS,
              "child_count must be from 1 to 20000000");
    auto *compound = sim->heap.make<btCompoundShape>();
    if (!compound) return NO_MEMORY;
    shape.bullet = compound;
    for (size_t i = 0; i < def.child_count; i++) {
        const amble_shape_child &placed = def.children[i];
        Shape *child = nullptr;
        SIM_TRY(find_shape(sim, placed.shape, &child));
        SIM_SANE(placed.position, "a child's position");
        SIM_DIRECTION(placed.rotation, "a child's rotation");
        SIM_CHECK(child->depth < AMBLE_MAX_SHAPE_DEPTH, "children must not nest more than 16 deep");
        compound->addChildShape(to_transform(placed.position, placed.rotation), child->bullet);
        shape.depth = btMax(shape.depth, child->depth + 1);
        shape.has_volume = shape.has_volume && child->has_volume;
    }
    return OK;
}

amble_result build(const amble_sim *sim, const amble_shape_def &def, Shape &shape) {
    switch (def.type) {
    case AMBLE_SHAPE_BOX: return build_box(sim->heap, def, shape);
    case AMBLE_SHAPE_SPHERE:
    case AMBLE_SHAPE_CAPSULE:
    case AMBLE_SHAPE_CYLINDER:
    case AMBLE_SHAPE_CONE: return build_round(sim->heap, def, shape);
    case AMBLE_SHAPE_HULL: return build_hull(sim->heap, def, shape);
    case AMBLE_SHAPE_PLANE: return build_plane(sim->heap, def, shape);
    case AMBLE_SHAPE_MESH: return build_mesh(sim->heap, def, shape);
    case AMBLE_SHAPE_HEIGHTFIELD: return build_heightfield(sim->heap, def, shape);
    case AMBLE_SHAPE_COMPOUND: return build_compound(sim, def, shape);
    }
    return {AMBLE_INVALID_ARGUMENT, "type is not an amble_shape_type"};
}

template <class Visit> void for_each_child(const Shape *shape, Visit visit) {
    if (!shape->bullet->isCompound()) return;
    const auto *compound = static_cast<const btCompoundShape *>(shape->bullet);
    for (int i = 0; i < compound->getNumChildShapes(); i++) visit(shape_of(compound->getChildShape(i)));
}

} // namespace

namespace amble_sim_detail {

amble_result find_shape(const amble_sim *sim, amble_shape_id id, Shape **shape) {
    Shape *const *found = sim->shapes.find({id});
    SIM_REQUIRE(found, AMBLE_STALE_ID, "shape was destroyed, or never existed");
    *shape = *found;
    return OK;
}

void free_shape(amble_sim *sim, Shape *shape) {
    sim->heap.destroy(shape->bullet);
    sim->heap.destroy(shape->mesh);
    sim->heap.release(shape->numbers);
    sim->heap.release(shape->indices);
    sim->heap.destroy(shape);
}

} // namespace amble_sim_detail

amble_result amble_shape_def_init(amble_shape_def *def, amble_shape_type type) {
    SIM_SIZED(def);
    *def = {};
    def->size = sizeof *def;
    def->type = type;
    def->normal.z = 1;
    def->spacing = 1;
    def->margin = -1;
    return OK;
}

amble_result amble_sim_create_shape(amble_sim *sim, const amble_shape_def *def, amble_shape_id *shape) {
    SIM_IDLE(sim);
    SIM_SIZED(def);
    SIM_NOT_NULL(shape);
    SIM_SANE(def->margin, "margin");
    auto *made = sim->heap.make<Shape>();
    if (!made) return NO_MEMORY;
    const amble_result built = build(sim, *def, *made);
    if (built.code != AMBLE_OK || !made->bullet) {
        free_shape(sim, made);
        return built.code != AMBLE_OK ? built : NO_MEMORY;
    }
    if (def->margin >= 0) made->bullet->setMargin(btScalar(def->margin));
    made->bullet->setUserPointer(made);
    for_each_child(made, [](Shape *child) { child->users++; });
    *shape = ++sim->last_id;
    sim->shapes.insert({*shape}, made);
    return OK;
}

amble_result amble_sim_destroy_shape(amble_sim *sim, amble_shape_id shape) {
    SIM_IDLE(sim);
    Shape *found = nullptr;
    SIM_TRY(find_shape(sim, shape, &found));
    SIM_REQUIRE(found->users == 0, AMBLE_BUSY, "shape is still used by a body or a compound");
    for_each_child(found, [](Shape *child) { child->users--; });
    sim->shapes.remove({shape});
    free_shape(sim, found);
    return OK;
}
