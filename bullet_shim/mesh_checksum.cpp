#include "bullet_shim/mesh_checksum.hpp"
#include "bullet_shim/leaves.hpp"

#include <BulletCollision/CollisionShapes/btOptimizedBvh.h>

namespace amble {
namespace {

struct QuantizedBox {
    QuantizedBox(const btOptimizedBvh &tree, const amb_aabb &box) {
        tree.quantizeWithClamp(low, to_bullet(box.low), 0);
        tree.quantizeWithClamp(high, to_bullet(box.high), 1);
    }
    unsigned short low[4] = {}, high[4] = {}; // a whole word each
};

// Keeps one part of a mesh locked at a time.
class TriangleHasher {
  public:
    explicit TriangleHasher(const btStridingMeshInterface &mesh) : mesh(mesh) {}
    TriangleHasher(const TriangleHasher &) = delete;
    TriangleHasher &operator=(const TriangleHasher &) = delete;
    ~TriangleHasher() { unlock(); }

    void add(Hash &hash, const btQuantizedBvhNode &leaf) {
        if (leaf.getPartId() != part && !lock(leaf.getPartId())) return;
        if (leaf.getTriangleIndex() >= triangle_count) return;
        const unsigned char *triangle = indices + ptrdiff_t(leaf.getTriangleIndex()) * triangle_stride;
        for (size_t corner = 0; corner < 3; corner++) {
            const unsigned char *vertex = vertices + ptrdiff_t(index_at(triangle, corner)) * vertex_stride;
            if (vertex_type == PHY_FLOAT) {
                hash.add(read<uint64_t>(vertex, 0));
                hash.add(uint64_t(read<uint32_t>(vertex, 2)));
            } else {
                for (size_t axis = 0; axis < 3; axis++) hash.add(read<uint64_t>(vertex, axis));
            }
        }
    }

  private:
    template <class Item> static Item read(const unsigned char *items, size_t place) {
        Item item;
        memcpy(&item, items + place * sizeof item, sizeof item);
        return item;
    }

    uint32_t index_at(const unsigned char *triangle, size_t corner) const {
        if (index_type == PHY_INTEGER) return read<uint32_t>(triangle, corner);
        return index_type == PHY_SHORT ? read<uint16_t>(triangle, corner) : triangle[corner];
    }

    bool lock(int wanted) {
        unlock();
        if (wanted >= mesh.getNumSubParts()) return false;
        int vertex_count = 0;
        mesh.getLockedReadOnlyVertexIndexBase(&vertices, vertex_count, vertex_type, vertex_stride, &indices,
                                              triangle_stride, triangle_count, index_type, part = wanted);
        return true;
    }

    void unlock() {
        if (part >= 0) mesh.unLockReadOnlyVertexBase(std::exchange(part, -1));
    }

    const btStridingMeshInterface &mesh;
    const unsigned char *vertices = nullptr, *indices = nullptr;
    PHY_ScalarType vertex_type = PHY_FLOAT, index_type = PHY_INTEGER;
    int part = -1, vertex_stride = 0, triangle_stride = 0, triangle_count = 0;
};

} // namespace

bool MeshChecksum::can_cover(const btCollisionShape &shape) {
    if (shape.getShapeType() != TRIANGLE_MESH_SHAPE_PROXYTYPE) return false;
    btOptimizedBvh *tree =
        static_cast<btBvhTriangleMeshShape &>(const_cast<btCollisionShape &>(shape)).getOptimizedBvh();
    return tree && tree->isQuantized() && tree->getQuantizedNodeArray().size() > 0;
}

void MeshChecksum::clear() {
    meshes.truncate(0);
    visits.truncate(0);
}

bool MeshChecksum::cover(const btCollisionObject &object, const amb_aabb &region) {
    auto *shape =
        static_cast<btBvhTriangleMeshShape *>(const_cast<btCollisionShape *>(object.getCollisionShape()));
    btVector3 low, high;
    local_bounds(pose_from(object.getWorldTransform()), region, shape->getMargin(), low, high);
    Mesh mesh = {shape, {from_bullet(low), from_bullet(high)}, visits.size(), 0, 0};
    const QuantizedBox box(*shape->getOptimizedBvh(), mesh.region);
    const QuantizedNodeArray &nodes = shape->getOptimizedBvh()->getQuantizedNodeArray();
    // The nodes are in depth-first order, and an escape index skips a subtree.
    const auto size_under = [&](int index) {
        return nodes[index].isLeafNode() ? 1 : nodes[index].getEscapeIndex();
    };
    for (int index = 0, end = size_under(0); index < end;) {
        const btQuantizedBvhNode &node = nodes[index];
        const bool meets = testQuantizedAabbAgainstQuantizedAabb(box.low, box.high, node.m_quantizedAabbMin,
                                                                 node.m_quantizedAabbMax);
        if (!visits.push({uint32_t(index), meets && node.isLeafNode()})) return false;
        index += meets ? 1 : size_under(index);
    }
    mesh.end_visit = visits.size();
    mesh.sum = sum_of(mesh);
    return meshes.push(mesh);
}

uint64_t MeshChecksum::sum_of(const Mesh &mesh) const {
    const QuantizedNodeArray &nodes = mesh.shape->getOptimizedBvh()->getQuantizedNodeArray();
    TriangleHasher triangles(*mesh.shape->getMeshInterface());
    Hash quantization;
    quantization.add_bytes(QuantizedBox(*mesh.shape->getOptimizedBvh(), mesh.region));
    uint64_t sum = quantization.value();
    for (size_t i = mesh.first_visit; i < mesh.end_visit && int(visits[i].node) < nodes.size(); i++) {
        const btQuantizedBvhNode &node = nodes[int(visits[i].node)];
        Hash hash;
        hash.add_bytes(node);
        if (visits[i].found_triangle && node.isLeafNode()) triangles.add(hash, node);
        sum =
            (sum << 1 | sum >> 63) ^ hash.value(); // a short chain, so that the nodes are hashed side by side
    }
    return sum;
}

bool MeshChecksum::has_changed() const {
    return std::any_of(meshes.begin(), meshes.end(), [this](const Mesh &mesh) {
        return !can_cover(*mesh.shape) || sum_of(mesh) != mesh.sum;
    });
}

} // namespace amble
