// Notices changes by comparing only the objects in the region of one character's last gather. That is cheaper
// than the change tracker for a player in a large level, and for drop-ins, of which each is alone in an Amble
// world.
#ifndef AMBLE_SHIM_NEIGHBOURHOOD_HPP
#define AMBLE_SHIM_NEIGHBOURHOOD_HPP

#include "bullet_shim/mesh_checksum.hpp"

namespace amble {

class Host;

class Neighbourhood {
  public:
    explicit Neighbourhood(amble_world *world) : meshes(world) {}

    // Of a gather that has just filled the host's `candidates`.
    void remember(const Host &host, const amb_aabb &region);
    void report_changes(Host &host);
    bool reaches(const btCollisionObject &object) const;
    amb_memory_span mesh_memory() const { return meshes.memory(); }

  private:
    bool has_changed(Host &host) const;

    btVector3 low{0, 0, 0}, high{0, 0, 0};
    MeshChecksum meshes;
    uint64_t sum_of_hashes = 0;
    bool is_copied = false; // and no change has been reported since
    bool can_last = false;
    bool changing = false; // until two gathers agree, a search between them would be wasted
};

} // namespace amble

#endif
