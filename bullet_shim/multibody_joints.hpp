// A multibody world's own joints, which Bullet keeps apart from the other constraints.
#ifndef AMBLE_SHIM_MULTIBODY_JOINTS_HPP
#define AMBLE_SHIM_MULTIBODY_JOINTS_HPP

class btCollisionObject;
class btDynamicsWorld;
class btMultiBodyDynamicsWorld;

namespace amble {

// In any other kind of world, there are none.
class MultiBodyJoints {
  public:
    explicit MultiBodyJoints(btDynamicsWorld &dynamics);

    int count() const;
    bool hold(btCollisionObject &body) const;

  private:
    btMultiBodyDynamicsWorld *const world;
};

} // namespace amble

#endif
