#include "bullet_shim/hulls.hpp"

#include <LinearMath/btConvexHullComputer.h>

namespace amble {
namespace {

constexpr int most_points = 1024;
constexpr size_t spare_entries = 16;
constexpr int least_faces = 4;

// The computer rounds to a grid, so each of its vertices is replaced by the point that it stands for.
vec original_of(const btVector3 &rounded, const Array<vec> &points) {
    vec target = from_bullet(rounded);
    return *std::min_element(points.begin(), points.end(), [target](vec a, vec b) {
        return dot(sub(a, target), sub(a, target)) < dot(sub(b, target), sub(b, target));
    });
}

amb_plane face_from(const btConvexHullComputer::Edge *first, const vec *vertices, int vertex_count) {
    vec corner = vertices[first->getSourceVertex()], area = AMB_ZERO;
    for (const auto *edge = first->getNextEdgeOfFace(); edge != first; edge = edge->getNextEdgeOfFace())
        area = add(area, cross(sub(vertices[edge->getSourceVertex()], corner),
                               sub(vertices[edge->getTargetVertex()], corner)));
    amb_plane face = {unit_or(area, make_vec(0, 0, 1)), -HUGE_VAL};
    for (int i = 0; i < vertex_count; i++) face.offset = greater(face.offset, dot(face.normal, vertices[i]));
    return face;
}

// Each edge is two half-edges, stored side by side.
void note_edges(const btConvexHullComputer &computer, int face, amb_edge *edges) {
    const btConvexHullComputer::Edge *first = &computer.edges[computer.faces[face]], *edge = first;
    do {
        ptrdiff_t half = edge - &computer.edges[0];
        edges[half / 2].vertex[half % 2] = uint8_t(edge->getSourceVertex());
        edges[half / 2].face[half % 2] = uint8_t(face);
        edge = edge->getNextEdgeOfFace();
    } while (edge != first);
}

bool fit_box(Hull &hull) {
    const amb_hull &features = hull.features;
    if (features.vertex_count != 8 || features.face_count != 6) return false;
    vec x = features.faces[0].normal, y = features.faces[1].normal, centre = AMB_ZERO;
    y = square_to(fabs(dot(x, y)) < 0.5 ? y : features.faces[2].normal, x);
    for (int i = 0; i < 8; i++) centre = along(centre, features.vertices[i], 1.0 / 8);
    hull.box = {centre, x, y, cross(x, y)};
    hull.half_extents = absolute(point_to_local(&hull.box, features.vertices[0]));
    return std::all_of(features.vertices, features.vertices + 8, [&](vec vertex) {
        vec error = sub(absolute(point_to_local(&hull.box, vertex)), hull.half_extents);
        return length(error) <= AMB_BOX_FIT_ROUNDING * length(hull.half_extents);
    });
}

size_t count_hulls(const btCollisionShape *shape) {
    if (!shape || !shape->isCompound()) return shape && shape->getShapeType() == CONVEX_HULL_SHAPE_PROXYTYPE;
    const auto &compound = static_cast<const btCompoundShape &>(*shape);
    size_t count = 0;
    for (int i = 0; i < compound.getNumChildShapes(); i++) count += count_hulls(compound.getChildShape(i));
    return count;
}

} // namespace

// Once most entries must be of deleted or edited shapes, all are dropped, to be built again as they are met.
void Hulls::drop_stale() {
    if (entries.size() < most_entries) return;
    most_entries = spare_entries;
    for (int i = 0; i < bullet.getNumCollisionObjects(); i++)
        most_entries += 2 * count_hulls(bullet.getCollisionObjectArray()[i]->getCollisionShape());
    if (entries.size() >= most_entries) clear();
}

bool Hulls::build(const btConvexHullShape &shape, Entry &entry) {
    points.truncate(0);
    for (int i = 0; i < shape.getNumPoints(); i++) {
        vec point = from_bullet(shape.getScaledPoint(i));
        if (!is_sane_vec(point)) return true;
        if (!points.push(point)) return false;
    }
    btConvexHullComputer computer;
    computer.compute(&points[0].x, int(sizeof(vec)), int(points.size()), 0, 0);
    int vertex_count = computer.vertices.size(), face_count = computer.faces.size(),
        edge_count = computer.edges.size() / 2;
    if (face_count < least_faces || face_count > AMB_MAX_HULL_FEATURES ||
        vertex_count > AMB_MAX_HULL_FEATURES)
        return true;
    entry.size = size_t(vertex_count) * sizeof(vec) + size_t(face_count) * sizeof(amb_plane) +
                 size_t(edge_count) * sizeof(amb_edge);
    entry.memory = amb_allocate(amb_world_memory(world), entry.size);
    if (!entry.memory) return false;
    auto *vertices = static_cast<vec *>(entry.memory);
    auto *faces = reinterpret_cast<amb_plane *>(vertices + vertex_count);
    auto *edges = reinterpret_cast<amb_edge *>(faces + face_count);
    for (int i = 0; i < vertex_count; i++) vertices[i] = original_of(computer.vertices[i], points);
    for (int i = 0; i < face_count; i++) {
        faces[i] = face_from(&computer.edges[computer.faces[i]], vertices, vertex_count);
        note_edges(computer, i, edges);
    }
    entry.hull.features = {vertices, faces, edges, vertex_count, face_count, edge_count};
    entry.hull.is_box = fit_box(entry.hull);
    return true;
}

const Hull *Hulls::find(const btConvexHullShape &shape) {
    if (shape.getNumPoints() < least_faces || shape.getNumPoints() > most_points) return nullptr;
    Hash hash;
    for (int i = 0; i < shape.getNumPoints(); i++) hash.add(shape.getScaledPoint(i));
    const Entry *entry = entries.find(hash.value());
    if (!entry) {
        drop_stale();
        Entry built = {hash.value(), {}, nullptr, 0};
        if (!entries.reserve(entries.size() + 1) || !build(shape, built)) {
            out_of_memory = true;
            return nullptr;
        }
        entry = entries.add_sorted(built);
    }
    return entry->memory ? &entry->hull : nullptr;
}

void Hulls::clear() {
    for (const Entry &entry : entries) amb_release(amb_world_memory(world), entry.memory, entry.size);
    entries.truncate(0);
}

} // namespace amble
