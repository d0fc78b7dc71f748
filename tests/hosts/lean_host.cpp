// A subclass of the drop-in, in C++11 with neither RTTI nor exceptions. It prints the status if that is bad.
#include <amble/kinematic_character_controller_fwd.hpp>

// A host's own header can name the class before any of Bullet is included.
#ifdef BT_SCALAR_H
#error "the forward declaration must not include Bullet"
#endif
void steer(amble::KinematicCharacterController *player);

#include <amble/kinematic_character_controller.hpp>

#include <btBulletCollisionCommon.h>

#include <cstdio>

struct Player : amble::KinematicCharacterController {
    using KinematicCharacterController::KinematicCharacterController;
    bool needsCollision(const btCollisionObject *, const btCollisionObject *) override { return ++asked > 0; }
    btScalar height() const { return m_currentPosition.z(); }
    int asked = 0;
};

int main() {
    btBoxShape slab(btVector3(9, 9, 1));
    btCapsuleShapeZ capsule(0.5, 1);
    btCollisionObject floor;
    btPairCachingGhostObject ghost;
    floor.setCollisionShape(&slab);
    ghost.setCollisionShape(&capsule);

    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher(&configuration);
    btDbvtBroadphase broadphase;
    btCollisionWorld world(&dispatcher, &broadphase, &configuration);
    world.addCollisionObject(&floor);
    world.addCollisionObject(&ghost);

    Player original(&ghost, &capsule, 0.25, btVector3(0, 0, 1));
    original.warp(btVector3(0, 0, 3));
    original.updateAction(&world, btScalar(1) / 60);
    Player player = original;
    for (int tick = 0; tick < 60; tick++) player.updateAction(&world, btScalar(1) / 60);
    if (player.getAmbleStatus().code != AMBLE_OK) fprintf(stderr, "%s\n", player.getAmbleStatus().message);
    return player.onGround() && player.asked > original.asked && btFabs(player.height() - 2) < 0.01 ? 0 : 1;
}
