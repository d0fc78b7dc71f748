// A host that owns its Bullet world and works it with Bullet's own calls, as a C++ program would. z is up.
#ifndef TESTS_SUPPORT_HOST_HPP
#define TESTS_SUPPORT_HOST_HPP

#include "amble/bullet.hpp"
#include "tests/support/fixture.h"

#include <btBulletDynamicsCommon.h>

#include <utility>

enum class WorldClass { Discrete, MultiBody, SoftRigid, Threaded };
enum class Broadphase { Tree, AxisSweep };

class Host {
  public:
    explicit Host(WorldClass kind = WorldClass::Discrete, Broadphase broadphase = Broadphase::Tree,
                  const amble_world_def *def = nullptr);
    ~Host();
    Host(const Host &) = delete;
    Host &operator=(const Host &) = delete;

    // Makes something that outlives the Bullet world and goes with the host, last made first.
    template <class T, class... Arguments> T *make(Arguments &&...arguments) {
        T *made = new T(std::forward<Arguments>(arguments)...);
        owned.push_back({made, [](void *object) { delete static_cast<T *>(object); }});
        return made;
    }

    // Frees it now, so that a sanitizer catches any later use. A collision object must have left the world.
    void free(void *made);

    // Static if `mass` is 0.
    btRigidBody *add(btCollisionShape *shape, const btVector3 &centre, btScalar mass = 0,
                     const btQuaternion &rotation = btQuaternion::getIdentity());
    btRigidBody *add_kinematic(btCollisionShape *shape, const btVector3 &centre);
    btBoxShape *box(const btVector3 &extents);

    // A box 200 m square with its top at z = 0.
    btRigidBody *add_floor();

    void step();
    void run(double seconds);

    btDiscreteDynamicsWorld *bullet = nullptr;
    amble_world *world = nullptr;
    btScalar tick = btScalar(1) / 60;

  private:
    struct Owned {
        void *object;
        void (*destroy)(void *object);
    };
    btAlignedObjectArray<Owned> owned;
};

btRigidBody *body_of(actor who);

inline btTransform placed(const btVector3 &origin,
                          const btQuaternion &rotation = btQuaternion::getIdentity()) {
    return btTransform(rotation, origin);
}

// For expected values, which are doubles whatever Bullet's precision.
inline btVector3 bt(double x, double y, double z) { return amble::to_bullet(xyz(x, y, z)); }

#endif
