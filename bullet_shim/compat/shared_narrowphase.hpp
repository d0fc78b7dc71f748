// A ghost's pair is in two caches, each with its own manifolds. The controller runs the narrowphase for the
// ghost's after a move, and the world's next step does so for its own, mostly at the very same poses.
#ifndef AMBLE_COMPAT_SHARED_NARROWPHASE_HPP
#define AMBLE_COMPAT_SHARED_NARROWPHASE_HPP

#include "amble/kinematic_character_controller.hpp"

namespace amble {

// From now on, the world's pair copies the points of the ghost's pair wherever it would find the same ones.
// Bullet frees what this leaves in the two pairs, so nothing has to be undone.
void share_narrowphase(btCollisionWorld &bullet, const detail::ContactHooks &hooks,
                       btBroadphasePair &ghost_pair);

} // namespace amble

#endif
