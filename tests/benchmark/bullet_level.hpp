// A level in an ordinary Bullet world. Amble and Bullet's own controllers all run in one of these.
#ifndef BENCHMARK_BULLET_LEVEL_HPP
#define BENCHMARK_BULLET_LEVEL_HPP

#include "tests/benchmark/crowd.h"

#include <btBulletDynamicsCommon.h>

#include <memory>
#include <vector>

class BulletLevel {
    // Declared before the world, which looks at its objects as it goes.
    btTriangleMesh triangles;
    std::vector<btScalar> heights;
    std::vector<std::unique_ptr<btCollisionShape>> shapes;
    std::vector<std::unique_ptr<btCollisionObject>> objects;
    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher{&configuration};
    btDbvtBroadphase broadphase;
    btSequentialImpulseConstraintSolver solver;

    void add_static(btCollisionShape *shape, const btVector3 &position);
    void add_block(const Block &block, bool as_hull);
    void add_heightfield(const Level &level);

  public:
    btDiscreteDynamicsWorld world{&dispatcher, &broadphase, &solver, &configuration};

    explicit BulletLevel(const Level &level);
    void step() { world.stepSimulation(TICK_SECONDS, 0); }

    // Takes ownership.
    template <class Object> Object *keep(Object *object) {
        objects.emplace_back(object);
        return object;
    }

    // Removing an object searches every pair, so call this before removing a crowd.
    void drop_pairs();
    ~BulletLevel() { drop_pairs(); }
};

inline btVector3 to_bullet(Point point) { return {point.x, point.y, point.z}; }

#endif
