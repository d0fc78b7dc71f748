// Tells whether meshes were edited in place within a region, for less than it takes to copy them again. A
// search finds the same triangles for as long as the nodes that it tested and those triangles are the same.
#ifndef AMBLE_SHIM_MESH_CHECKSUM_HPP
#define AMBLE_SHIM_MESH_CHECKSUM_HPP

#include "bullet_shim/support.hpp"

namespace amble {

class MeshChecksum {
  public:
    explicit MeshChecksum(amble_world *world) : meshes(world), visits(world) {}

    // Only a btBvhTriangleMeshShape with a quantized tree.
    static bool can_cover(const btCollisionShape &shape);

    void clear();
    // Returns false for want of memory.
    bool cover(const btCollisionObject &object, const amb_aabb &region);
    // The shapes must still be alive.
    bool has_changed() const;
    amb_memory_span memory() const { return amb_span_over(visits.begin(), visits.end()); }

  private:
    struct Mesh {
        btBvhTriangleMeshShape *shape;
        amb_aabb region; // in its own frame
        size_t first_visit, end_visit;
        uint64_t sum;
    };
    struct Visit {
        uint32_t node : 31;
        uint32_t found_triangle : 1;
    };

    uint64_t sum_of(const Mesh &mesh) const;

    Array<Mesh> meshes;
    Array<Visit> visits;
};

} // namespace amble

#endif
