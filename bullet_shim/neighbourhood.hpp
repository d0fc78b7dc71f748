// Each drop-in is alone in an Amble world, where the change tracker would compare all of Bullet's objects for
// each of them. This compares only those in the region of the last gather.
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
    void forget() { can_last = false; }
    bool has_changed(const Host &host) const;
    bool reaches(const btCollisionObject &object) const;

  private:
    btVector3 low{0, 0, 0}, high{0, 0, 0};
    MeshChecksum meshes;
    uint64_t sum_of_hashes = 0;
    bool can_last = false;
};

} // namespace amble

#endif
