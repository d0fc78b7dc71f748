#include "demo/models/bullet_shapes.hpp"

#include "amble/sim.h"

#include <BulletCollision/Gimpact/btGImpactShape.h>

#include <cmath>
#include <string>

namespace {

constexpr double THINNEST = 1e-6;    // Bullet lets a box be flat, and a scene does not
constexpr int HULL_DIRECTIONS = 500; // these leave a sphere about 1% of its radius short

json_t *vector_json(const btVector3 &v) {
    return json_pack("[fff]", checked(v.x()), checked(v.y()), checked(v.z()));
}

btVector3 read_vector(const btVector3FloatData &data) {
    btVector3 vector;
    vector.deSerializeFloat(data);
    return vector;
}

ImportedShape round_shape(const char *kind, double radius, double height, int axis) {
    ImportedShape shape;
    json_object_set_new(
        shape.keys.get(), kind,
        json_pack("[ff]", fmax(checked(radius), THINNEST), fmax(checked(height), 2 * THINNEST)));
    shape.offset.setRotation(shortestArcQuat({0, 0, 1}, btVector3(axis == 0, axis == 1, axis == 2)));
    return shape;
}

// Points all over the surface, for a convex shape that a scene has no word for.
ImportedShape sampled_hull(const btConvexShape &convex) {
    const double golden_angle = M_PI * (3 - sqrt(5));
    ImportedShape shape;
    json_t *points = json_array();
    json_object_set_new(shape.keys.get(), "hull", points);
    for (int i = 0; i < HULL_DIRECTIONS; i++) {
        const double z = 1 - 2.0 * i / (HULL_DIRECTIONS - 1), across = sqrt(1 - z * z);
        const btVector3 direction(btScalar(across * cos(golden_angle * i)),
                                  btScalar(across * sin(golden_angle * i)), btScalar(z));
        json_array_append_new(points, vector_json(convex.localGetSupportingVertex(direction)));
    }
    return shape;
}

ImportedShape describe(const btCollisionShape &made) {
    ImportedShape shape;
    switch (made.getShapeType()) {
    case BOX_SHAPE_PROXYTYPE: {
        btVector3 extents = 2 * static_cast<const btBoxShape &>(made).getHalfExtentsWithMargin().absolute();
        extents.setMax(btVector3(1, 1, 1) * btScalar(THINNEST));
        set_vector(shape.keys, "box", extents);
        return shape;
    }
    case SPHERE_SHAPE_PROXYTYPE:
        set_number(shape.keys, "sphere",
                   fmax(static_cast<const btSphereShape &>(made).getRadius(), THINNEST));
        return shape;
    case CAPSULE_SHAPE_PROXYTYPE: {
        const auto &capsule = static_cast<const btCapsuleShape &>(made);
        return round_shape("capsule", capsule.getRadius(),
                           2.0 * capsule.getHalfHeight() + 2.0 * capsule.getRadius(), capsule.getUpAxis());
    }
    case CYLINDER_SHAPE_PROXYTYPE: {
        const auto &cylinder = static_cast<const btCylinderShape &>(made);
        const int axis = cylinder.getUpAxis();
        return round_shape("cylinder", cylinder.getRadius(), 2 * cylinder.getHalfExtentsWithMargin()[axis],
                           axis);
    }
    case CONE_SHAPE_PROXYTYPE: {
        const auto &cone = static_cast<const btConeShape &>(made);
        shape = round_shape("cone", cone.getRadius(), cone.getHeight(), cone.getConeUpIndex());
        set_number(shape.keys, "margin", cone.getMargin());
        return shape;
    }
    case CONVEX_HULL_SHAPE_PROXYTYPE: {
        const auto &hull = static_cast<const btConvexHullShape &>(made);
        json_t *points = json_array();
        json_object_set_new(shape.keys.get(), "hull", points);
        for (int i = 0; i < hull.getNumPoints(); i++)
            json_array_append_new(points, vector_json(hull.getScaledPoint(i)));
        set_number(shape.keys, "margin", hull.getMargin());
        return shape;
    }
    case STATIC_PLANE_PROXYTYPE: {
        const auto &plane = static_cast<const btStaticPlaneShape &>(made);
        set_vector(shape.keys, "plane", plane.getPlaneNormal());
        shape.offset.setOrigin(plane.getPlaneNormal() * plane.getPlaneConstant());
        shape.can_move = false;
        return shape;
    }
    default: return sampled_hull(static_cast<const btConvexShape &>(made));
    }
}

btVector3 mesh_point(const btIndexedMesh &part, int i) {
    const unsigned char *at = part.m_vertexBase + size_t(i) * size_t(part.m_vertexStride);
    btVector3 point;
    if (part.m_vertexType == PHY_FLOAT) return read_vector(*reinterpret_cast<const btVector3FloatData *>(at));
    point.deSerializeDouble(*reinterpret_cast<const btVector3DoubleData *>(at));
    return point;
}

json_int_t mesh_corner(const btIndexedMesh &part, size_t i) {
    if (part.m_indexType == PHY_UCHAR) return part.m_triangleIndexBase[i];
    if (part.m_indexType == PHY_SHORT) return reinterpret_cast<const uint16_t *>(part.m_triangleIndexBase)[i];
    return reinterpret_cast<const int *>(part.m_triangleIndexBase)[i];
}

} // namespace

double checked(double number) {
    if (!std::isfinite(number)) throw std::runtime_error("has a number that is not finite");
    return number;
}

void set_number(const Json &object, const char *key, double number) {
    json_object_set_new(object.get(), key, json_real(checked(number)));
}

void set_vector(const Json &object, const char *key, const btVector3 &vector) {
    json_object_set_new(object.get(), key, vector_json(vector));
}

void set_pose(const Json &object, const btTransform &pose) {
    const btQuaternion q = pose.getRotation();
    set_vector(object, "position", pose.getOrigin());
    json_object_set_new(object.get(), "rotation",
                        json_pack("[ffff]", checked(q.x()), checked(q.y()), checked(q.z()), checked(q.w())));
}

const char *shape_kind(int type) {
    switch (type) {
    case BOX_SHAPE_PROXYTYPE: return "box";
    case SPHERE_SHAPE_PROXYTYPE: return "sphere";
    case MULTI_SPHERE_SHAPE_PROXYTYPE: return "multisphere";
    case CAPSULE_SHAPE_PROXYTYPE: return "capsule";
    case CYLINDER_SHAPE_PROXYTYPE: return "cylinder";
    case CONE_SHAPE_PROXYTYPE: return "cone";
    case CONVEX_HULL_SHAPE_PROXYTYPE: return "hull";
    case CONVEX_TRIANGLEMESH_SHAPE_PROXYTYPE: return "convex mesh";
    case STATIC_PLANE_PROXYTYPE: return "plane";
    case TRIANGLE_MESH_SHAPE_PROXYTYPE:
    case SCALED_TRIANGLE_MESH_SHAPE_PROXYTYPE:
    case GIMPACT_SHAPE_PROXYTYPE: return "mesh";
    case TERRAIN_SHAPE_PROXYTYPE: return "heightfield";
    case COMPOUND_SHAPE_PROXYTYPE: return "compound";
    default: return "custom shape";
    }
}

const ImportedShape &ShapeImporter::import(btCollisionShapeData *data, int depth) {
    if (!data) throw std::runtime_error("has no shape");
    const auto known = shapes.find(data);
    return known != shapes.end() ? known->second : shapes.emplace(data, convert(data, depth)).first->second;
}

ImportedShape ShapeImporter::convert_mesh(btStridingMeshInterfaceData &data, const btVector3 &scale) {
    const IndexedMeshArray &parts =
        createMeshInterface(*createStridingMeshInterfaceData(&data))->getIndexedMeshArray();
    const size_t second = scale.x() * scale.y() * scale.z() < 0 ? 2 : 1; // a mirror keeps the front
    ImportedShape shape;
    json_t *points = json_array(), *triangles = json_array();
    const Json mesh(json_pack("{so so}", "vertices", points, "triangles", triangles));
    for (int p = 0; p < parts.size(); p++) {
        const btIndexedMesh &part = parts[p];
        const auto first = json_int_t(json_array_size(points));
        for (int i = 0; i < part.m_numVertices; i++)
            json_array_append_new(points, vector_json(mesh_point(part, i) * scale));
        for (size_t i = 0; i < 3 * size_t(part.m_numTriangles); i += 3) {
            json_array_append_new(triangles, json_pack("[III]", first + mesh_corner(part, i),
                                                       first + mesh_corner(part, i + second),
                                                       first + mesh_corner(part, i + 3 - second)));
        }
    }
    if (json_array_size(triangles)) json_object_set(shape.keys.get(), "mesh", mesh.get());
    shape.can_move = false;
    return shape;
}

ImportedShape ShapeImporter::convert_compound(const btCompoundShapeData &data, int depth) {
    if (depth == AMBLE_MAX_SHAPE_DEPTH)
        throw std::runtime_error("has compounds nested more than " + std::to_string(depth) + " deep");
    ImportedShape shape;
    const Json parts(json_array());
    for (int i = 0; i < data.m_numChildShapes; i++) {
        const ImportedShape &child = import(data.m_childShapePtr[i].m_childShape, depth + 1);
        if (!json_object_size(child.keys.get())) continue;
        btTransform pose;
        pose.deSerializeFloat(data.m_childShapePtr[i].m_transform);
        const Json part(json_copy(child.keys.get()));
        set_pose(part, pose * child.offset);
        json_array_append(parts.get(), part.get());
        shape.can_move &= child.can_move;
    }
    if (json_array_size(parts.get())) json_object_set(shape.keys.get(), "compound", parts.get());
    return shape;
}

// Meshes and compounds are taken apart here: the importer would build a tree for each mesh, and would drop
// a child that it cannot make without a word.
ImportedShape ShapeImporter::convert(btCollisionShapeData *data, int depth) {
    switch (data->m_shapeType) {
    case EMPTY_SHAPE_PROXYTYPE:
    case SOFTBODY_SHAPE_PROXYTYPE: return {};
    case COMPOUND_SHAPE_PROXYTYPE:
        return convert_compound(*reinterpret_cast<btCompoundShapeData *>(data), depth);
    case TRIANGLE_MESH_SHAPE_PROXYTYPE: {
        btStridingMeshInterfaceData &mesh =
            reinterpret_cast<btTriangleMeshShapeData *>(data)->m_meshInterface;
        return convert_mesh(mesh, read_vector(mesh.m_scaling));
    }
    case SCALED_TRIANGLE_MESH_SHAPE_PROXYTYPE: {
        auto *scaled = reinterpret_cast<btScaledTriangleMeshShapeData *>(data);
        btStridingMeshInterfaceData &mesh = scaled->m_trimeshShapeData.m_meshInterface;
        return convert_mesh(mesh, read_vector(mesh.m_scaling) * read_vector(scaled->m_localScaling));
    }
    case GIMPACT_SHAPE_PROXYTYPE: {
        auto *gimpact = reinterpret_cast<btGImpactMeshShapeData *>(data);
        return convert_mesh(gimpact->m_meshInterface, read_vector(gimpact->m_localScaling));
    }
    case BOX_SHAPE_PROXYTYPE:
    case CYLINDER_SHAPE_PROXYTYPE:
        // These are saved at their scaled size, and the importer would apply the scale again.
        btVector3(1, 1, 1).serializeFloat(
            reinterpret_cast<btConvexInternalShapeData *>(data)->m_localScaling);
        break;
    default: break;
    }
    const btCollisionShape *made = convertCollisionShape(data);
    if (!made) throw UnsavedShape(shape_kind(data->m_shapeType));
    return describe(*made);
}
