#include "tests/portability/drop_ins.h"

#include "amble/kinematic_character_controller.hpp"
#include "tests/support/fixture.h"

#include <btBulletDynamicsCommon.h>

#include <optional>

struct drop_ins {
    btDynamicsWorld *world = nullptr;
    btGhostPairCallback pair_callback;
    btCapsuleShapeZ capsule{btScalar(0.3), 1};
    btBoxShape box{btVector3(btScalar(0.4), btScalar(0.3), btScalar(0.8))};
    btPairCachingGhostObject ghosts[DROP_IN_COUNT];
    std::optional<amble::KinematicCharacterController> controllers[DROP_IN_COUNT];
};

// A capsule, a box as the capsule that fits in it, and a box as itself.
drop_ins *add_drop_ins(amble_sim *sim, int group) {
    auto *all = new drop_ins;
    all->world = static_cast<btDynamicsWorld *>(amble_sim_bullet_world(sim));
    all->world->getPairCache()->setInternalGhostPairCallback(&all->pair_callback);
    for (int i = 0; i < DROP_IN_COUNT; i++) {
        btConvexShape *shape = i == 0 ? static_cast<btConvexShape *>(&all->capsule) : &all->box;
        btPairCachingGhostObject &ghost = all->ghosts[i];
        ghost.setCollisionShape(shape);
        ghost.setCollisionFlags(btCollisionObject::CF_CHARACTER_OBJECT);
        auto &controller = all->controllers[i].emplace(&ghost, shape, btScalar(0.35), btVector3(0, 0, 1));
        controller.warp(btVector3(btScalar(3 * i - 3), 0, 3));
        controller.setAmbleMoveTrueShape(i == 2);
        controller.setLinearDamping(btScalar(0.1));
        controller.setAngularDamping(btScalar(0.2));
        all->world->addCollisionObject(&ghost, group, ~group);
        all->world->addAction(&controller);
    }
    return all;
}

void remove_drop_ins(drop_ins *all) {
    if (!all) return;
    for (int i = 0; i < DROP_IN_COUNT; i++) {
        all->world->removeAction(&*all->controllers[i]);
        all->world->removeCollisionObject(&all->ghosts[i]);
    }
    all->world->getPairCache()->setInternalGhostPairCallback(nullptr);
    delete all;
}

void steer_drop_in(drop_ins *all, int index, amble_vec3 way) {
    amble::KinematicCharacterController &controller = *all->controllers[index];
    controller.setWalkDirection(amble::to_bullet({way.x / 20, way.y / 20, 0}));
    controller.setAngularVelocity(amble::to_bullet({0, 0, 3 * way.z}));
    if (way.z < 0 && controller.canJump()) controller.jump();
}

void get_drop_in_pose(drop_ins *all, int index, amble_vec3 pose[4]) {
    CHECK_OK(all->controllers[index]->getAmbleStatus());
    const btTransform &transform = all->ghosts[index].getWorldTransform();
    pose[0] = amble::from_bullet(transform.getOrigin());
    for (int row = 0; row < 3; row++) pose[1 + row] = amble::from_bullet(transform.getBasis()[row]);
}
