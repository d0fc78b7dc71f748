// Declares the drop-in without Bullet's headers. It replaces `class btKinematicCharacterController;`.
#ifndef AMBLE_KINEMATIC_CHARACTER_CONTROLLER_FWD_HPP
#define AMBLE_KINEMATIC_CHARACTER_CONTROLLER_FWD_HPP

namespace amble {
class KinematicCharacterController;
} // namespace amble

#endif
