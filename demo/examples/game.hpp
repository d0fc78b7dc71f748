// Stands in for your program: a Bullet world, y up, with ground at y = 0 and a 30 cm kerb from x = 2 on.
#ifndef EXAMPLES_GAME_HPP
#define EXAMPLES_GAME_HPP

#include <btBulletDynamicsCommon.h>

struct Game {
    btBoxShape slab{btVector3(20, 1, 20)};
    btRigidBody ground{0, nullptr, &slab}, kerb{0, nullptr, &slab};

    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher{&configuration};
    btDbvtBroadphase broadphase;
    btSequentialImpulseConstraintSolver solver;
    btDiscreteDynamicsWorld physics{&dispatcher, &broadphase, &solver, &configuration};

    Game() {
        ground.getWorldTransform().setOrigin(btVector3(0, -1, 0));
        kerb.getWorldTransform().setOrigin(btVector3(22, btScalar(-0.7), 0));
        physics.addRigidBody(&ground);
        physics.addRigidBody(&kerb);
    }

    void run(int frames) {
        while (frames-- > 0) physics.stepSimulation(btScalar(1) / 60);
    }
};

#endif
