#include "bullet_shim/sim/sim.hpp"

#include <BulletCollision/CollisionShapes/btHeightfieldTerrainShape.h>

using namespace amble_sim_detail;

namespace {

constexpr size_t MAX_QUANTIZED_TRIANGLES = size_t{1} << 21; // what older Bullets' compact tree can number
constexpr int Z_AXIS = 2;

amble_result check_points(const amble_shape_def &def) {
    AMB_REQUIRE(def.points, "points is null");
    AMB_REQUIRE(def.point_count >= 1 && def.point_count <= AMBLE_MAX_SHAPE_ITEMS,
                "point_count must be from 1 to 20000000");
    for (size_t i = 0; i < def.point_count; i++)
        AMB_REQUIRE(is_sane_vec(def.points[i]), "points" AMB_SANE_RULE);
    return amb_ok();
}

amble_result build_box(const Heap &heap, const amble_shape_def &def, Shape &shape) {
    AMB_REQUIRE(is_positive(def.extents.x), "extents.x" AMB_POSITIVE_RULE);
    AMB_REQUIRE(is_positive(def.extents.y), "extents.y" AMB_POSITIVE_RULE);
    AMB_REQUIRE(is_positive(def.extents.z), "extents.z" AMB_POSITIVE_RULE);
    AMB_REQUIRE(2 * def.margin <= lesser(def.extents.x, lesser(def.extents.y, def.extents.z)),
                "margin must fit inside the box");
    shape.bullet = heap.make<btBoxShape>(amble::to_bullet(scale(def.extents, 0.5)));
    return amb_ok();
}

amble_result build_round(const Heap &heap, const amble_shape_def &def, Shape &shape) {
    AMB_REQUIRE(is_positive(def.radius), "radius" AMB_POSITIVE_RULE);
    if (def.type != AMBLE_SHAPE_SPHERE) AMB_REQUIRE(is_positive(def.height), "height" AMB_POSITIVE_RULE);
    const auto radius = btScalar(def.radius);
    if (def.type == AMBLE_SHAPE_SPHERE) {
        shape.bullet = heap.make<btSphereShape>(radius);
    } else if (def.type == AMBLE_SHAPE_CAPSULE) {
        AMB_REQUIRE(def.height >= 2 * def.radius, "height must be at least two radii");
        shape.bullet = heap.make<btCapsuleShapeZ>(radius, btScalar(def.height - 2 * def.radius));
    } else if (def.type == AMBLE_SHAPE_CYLINDER) {
        AMB_REQUIRE(def.margin <= lesser(def.radius, def.height / 2), "margin must fit inside the cylinder");
        shape.bullet = heap.make<btCylinderShapeZ>(btVector3(radius, radius, btScalar(def.height / 2)));
    } else {
        shape.bullet = heap.make<btConeShapeZ>(radius, btScalar(def.height));
    }
    return amb_ok();
}

amble_result build_hull(const Heap &heap, const amble_shape_def &def, Shape &shape) {
    AMB_TRY(check_points(def));
    auto *hull = heap.make<btConvexHullShape>();
    if (!hull) return amb_no_memory();
    for (size_t i = 0; i < def.point_count; i++) hull->addPoint(amble::to_bullet(def.points[i]), false);
    if (def.margin >= 0) hull->setMargin(btScalar(def.margin)); // its bounds include the margin
    hull->recalcLocalAabb();
    shape.bullet = hull;
    return amb_ok();
}

amble_result build_plane(const Heap &heap, const amble_shape_def &def, Shape &shape) {
    AMB_REQUIRE(is_positive(length(def.normal)), "normal" AMB_NONZERO_RULE);
    shape.bullet = heap.make<btStaticPlaneShape>(to_direction(def.normal), btScalar(0));
    shape.has_volume = false;
    return amb_ok();
}

amble_result build_mesh(const Heap &heap, const amble_shape_def &def, Shape &shape) {
    AMB_TRY(check_points(def));
    AMB_REQUIRE(def.indices, "indices is null");
    AMB_REQUIRE(def.triangle_count >= 1 && def.triangle_count <= AMBLE_MAX_SHAPE_ITEMS,
                "triangle_count must be from 1 to 20000000");
    shape.numbers = heap.array<btScalar>(3 * def.point_count);
    shape.indices = heap.array<int>(3 * def.triangle_count);
    if (!shape.numbers || !shape.indices) return amb_no_memory();
    for (size_t i = 0; i < def.point_count; i++) {
        const btVector3 point = amble::to_bullet(def.points[i]);
        memcpy(shape.numbers + 3 * i, point.m_floats, 3 * sizeof(btScalar));
    }
    for (size_t i = 0; i < 3 * def.triangle_count; i++) {
        AMB_REQUIRE(def.indices[i] < def.point_count, "indices must be less than point_count");
        shape.indices[i] = static_cast<int>(def.indices[i]);
    }
    shape.mesh = heap.make<btTriangleIndexVertexArray>(
        static_cast<int>(def.triangle_count), shape.indices, static_cast<int>(3 * sizeof(int)),
        static_cast<int>(def.point_count), shape.numbers, static_cast<int>(3 * sizeof(btScalar)));
    if (!shape.mesh) return amb_no_memory();
    shape.bullet =
        heap.make<btBvhTriangleMeshShape>(shape.mesh, def.triangle_count < MAX_QUANTIZED_TRIANGLES);
    shape.has_volume = false;
    return amb_ok();
}

amble_result build_heightfield(const Heap &heap, const amble_shape_def &def, Shape &shape) {
    AMB_REQUIRE(def.heights, "heights is null");
    AMB_REQUIRE(def.columns >= 2 && def.rows >= 2, "columns and rows must be at least 2");
    AMB_REQUIRE(def.columns <= AMBLE_MAX_SHAPE_ITEMS / def.rows,
                "columns times rows must be at most 20000000");
    AMB_REQUIRE(is_positive(def.spacing), "spacing" AMB_POSITIVE_RULE);
    const size_t count = size_t{def.columns} * def.rows;
    shape.numbers = heap.array<btScalar>(count);
    if (!shape.numbers) return amb_no_memory();
    btScalar reach = 0;
    for (size_t i = 0; i < count; i++) {
        AMB_REQUIRE(is_sane(def.heights[i]), "heights" AMB_SANE_RULE);
        shape.numbers[i] = btScalar(def.heights[i]);
        reach = btMax(reach, btFabs(shape.numbers[i]));
    }
    // Bullet centres the shape on its range of heights, so an even range leaves them as they were given.
    shape.bullet = heap.make<btHeightfieldTerrainShape>(static_cast<int>(def.columns),
                                                        static_cast<int>(def.rows), shape.numbers,
                                                        btScalar(1), -reach, reach, Z_AXIS, PHY_FLOAT, false);
    if (shape.bullet) shape.bullet->setLocalScaling(amble::to_bullet({def.spacing, def.spacing, 1}));
    shape.has_volume = false;
    return amb_ok();
}

amble_result build_compound(const amble_sim *sim, const amble_shape_def &def, Shape &shape) {
    AMB_REQUIRE(def.children, "children is null");
    AMB_REQUIRE(def.child_count >= 1 && def.child_count <= AMBLE_MAX_SHAPE_ITEMS,
                "child_count must be from 1 to 20000000");
    auto *compound = sim->heap.make<btCompoundShape>();
    if (!compound) return amb_no_memory();
    shape.bullet = compound;
    for (size_t i = 0; i < def.child_count; i++) {
        const amble_shape_child &placed = def.children[i];
        Shape *child = nullptr;
        AMB_TRY(find_shape(sim, placed.shape, &child));
        AMB_REQUIRE(is_sane_vec(placed.position), "a child's position" AMB_SANE_RULE);
        AMB_REQUIRE(is_positive(norm(placed.rotation)), "a child's rotation" AMB_NONZERO_RULE);
        AMB_REQUIRE(child->depth < AMBLE_MAX_SHAPE_DEPTH, "children must not nest more than 16 deep");
        compound->addChildShape(to_transform(placed.position, placed.rotation), child->bullet);
        shape.depth = btMax(shape.depth, child->depth + 1);
        shape.has_volume = shape.has_volume && child->has_volume;
    }
    return amb_ok();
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
    if (!found) return amb_fail(AMBLE_STALE_ID, "shape was destroyed, or never existed");
    *shape = *found;
    return amb_ok();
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
    AMB_REQUIRE_SIZED(amble_shape_def, def);
    amble_shape_def whole = {};
    whole.type = type;
    whole.normal.z = 1;
    whole.spacing = 1;
    whole.margin = -1;
    AMB_WRITE_SIZED(def, &whole);
    return amb_ok();
}

amble_result amble_sim_create_shape(amble_sim *sim, const amble_shape_def *def, amble_shape_id *shape) {
    AMB_TRY(check_idle(sim));
    AMB_REQUIRE_SIZED(amble_shape_def, def);
    AMB_REQUIRE_SET(shape);
    const amble_shape_def whole = with_defaults(def, amble_default_shape_def(def->type));
    AMB_REQUIRE(is_sane(whole.margin), "margin" AMB_SANE_RULE);
    auto *made = sim->heap.make<Shape>();
    if (!made) return amb_no_memory();
    const amble_result built = build(sim, whole, *made);
    if (built.code != AMBLE_OK || !made->bullet) {
        free_shape(sim, made);
        return built.code != AMBLE_OK ? built : amb_no_memory();
    }
    if (whole.margin >= 0) made->bullet->setMargin(btScalar(whole.margin));
    made->bullet->setUserPointer(made);
    for_each_child(made, [](Shape *child) { child->users++; });
    *shape = ++sim->last_id;
    sim->shapes.insert({*shape}, made);
    return amb_ok();
}

amble_result amble_sim_destroy_shape(amble_sim *sim, amble_shape_id shape) {
    AMB_TRY(check_idle(sim));
    Shape *found = nullptr;
    AMB_TRY(find_shape(sim, shape, &found));
    if (found->users > 0) return amb_fail(AMBLE_BUSY, "shape is still used by a body or a compound");
    for_each_child(found, [](Shape *child) { child->users--; });
    sim->shapes.remove({shape});
    free_shape(sim, found);
    return amb_ok();
}
