// One piece of game code, run on Bullet's controller and on Amble's replacement. Only the type differs.
#include "game.hpp"

#include <amble/kinematic_character_controller.hpp>

#include <BulletDynamics/Character/btKinematicCharacterController.h>

#include <cstdio>
#include <cstdlib>

template <class Controller> btVector3 walk_onto_the_kerb() {
    btGhostPairCallback ghost_pairs;
    Game game;
    game.broadphase.getOverlappingPairCache()->setInternalGhostPairCallback(&ghost_pairs);

    btCapsuleShapeZ capsule(btScalar(0.4), 1); // both controllers turn z to up
    btPairCachingGhostObject ghost;
    ghost.setWorldTransform(btTransform(btQuaternion::getIdentity(), btVector3(0, 1, 0)));
    ghost.setCollisionShape(&capsule);
    ghost.setCollisionFlags(btCollisionObject::CF_CHARACTER_OBJECT);

    Controller controller(&ghost, &capsule, btScalar(0.35), btVector3(0, 1, 0));
    game.physics.addCollisionObject(&ghost, btBroadphaseProxy::CharacterFilter, btBroadphaseProxy::AllFilter);
    game.physics.addAction(&controller);

    controller.setWalkDirection(btVector3(btScalar(4) / 60, 0, 0));
    game.run(60);

    game.physics.removeAction(&controller);
    game.physics.removeCollisionObject(&ghost);
    return ghost.getWorldTransform().getOrigin();
}

int main() {
    const btVector3 before = walk_onto_the_kerb<btKinematicCharacterController>();
    const btVector3 after = walk_onto_the_kerb<amble::KinematicCharacterController>();
    printf("Bullet's ends at x = %.2f, y = %.2f; Amble's at x = %.2f, y = %.2f\n", before.x(), before.y(),
           after.x(), after.y());
    return after.distance(btVector3(4, btScalar(1.2), 0)) < 0.05 ? EXIT_SUCCESS : EXIT_FAILURE;
}
