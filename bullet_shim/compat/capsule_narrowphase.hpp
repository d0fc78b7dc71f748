// The points that Bullet's narrowphase finds between a capsule and a box or a mesh, from exact distances in
// place of GJK's iterations.
#ifndef AMBLE_COMPAT_CAPSULE_NARROWPHASE_HPP
#define AMBLE_COMPAT_CAPSULE_NARROWPHASE_HPP

class btManifoldResult;
class btPersistentManifold;

namespace amble {

// Updates the manifold of the result's two objects. Returns false if that is left to Bullet: for other
// shapes, and where more than one point would be right.
bool collide_capsule(btPersistentManifold &manifold, btManifoldResult &result);

} // namespace amble

#endif
