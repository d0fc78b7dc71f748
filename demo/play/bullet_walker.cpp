#include "demo/play/bullet_walker.h"

#include "amble/bullet.hpp"

#include <BulletCollision/CollisionDispatch/btGhostObject.h>
#include <BulletDynamics/Character/btKinematicCharacterController.h>
#include <btBulletCollisionCommon.h>

#include <algorithm>
#include <vector>

namespace {

const btVector3 CAPSULE_AXIS(0, 0, 1);

} // namespace

struct BulletWalker {
    BulletWalker(const amble_settings &settings, size_t object_count)
        : capsule(btScalar(settings.radius), btScalar(std::max(0.0, settings.height - 2 * settings.radius))),
          copies(object_count),
          controller(upright(&ghost), &capsule, btScalar(settings.step_height), CAPSULE_AXIS) {}

    // The controller's constructor reads the ghost's pose.
    static btPairCachingGhostObject *upright(btPairCachingGhostObject *ghost) {
        ghost->getWorldTransform().setIdentity();
        return ghost;
    }

    btVector3 feet_to_centre() {
        return controller.getUp() * (capsule.getHalfHeight() + capsule.getRadius());
    }

    // After any change of up, as the controller then turns the ghost to suit a capsule along y.
    void stand_up() {
        ghost.getWorldTransform().setRotation(shortestArcQuat(CAPSULE_AXIS, controller.getUp()));
    }

    btCapsuleShapeZ capsule;
    btPairCachingGhostObject ghost;
    std::vector<btCollisionObject> copies;
    btGhostPairCallback ghost_pairs;
    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher{&configuration};
    btDbvtBroadphase broadphase;
    btCollisionWorld world{&dispatcher, &broadphase, &configuration};
    btKinematicCharacterController controller;
};

BulletWalker *bullet_walker_create(const amble_settings *settings, double units_per_metre,
                                   size_t object_count) {
    auto *walker = new BulletWalker(*settings, object_count);
    walker->world.getPairCache()->setInternalGhostPairCallback(&walker->ghost_pairs);
    // Its other settings are Bullet's defaults, which are in metres.
    const auto metre = btScalar(units_per_metre);
    walker->world.getDispatchInfo().m_allowedCcdPenetration *= metre;
    walker->controller.setMaxPenetrationDepth(walker->controller.getMaxPenetrationDepth() * metre);
    walker->controller.setFallSpeed(walker->controller.getFallSpeed() * metre);
    walker->controller.setMaxSlope(btRadians(btScalar(settings->slope_limit)));
    walker->ghost.setCollisionShape(&walker->capsule);
    walker->ghost.setCollisionFlags(btCollisionObject::CF_CHARACTER_OBJECT);
    walker->world.addCollisionObject(&walker->ghost, btBroadphaseProxy::CharacterFilter,
                                     btBroadphaseProxy::AllFilter);
    return walker;
}

void bullet_walker_destroy(BulletWalker *walker) {
    if (walker) walker->world.removeCollisionObject(&walker->ghost);
    delete walker;
}

void bullet_walker_copy(BulletWalker *walker, size_t index, amble_object object) {
    btCollisionObject &copy = walker->copies[index];
    btCollisionObject *original = amble::object_of(object);
    if (!original) {
        if (copy.getBroadphaseHandle()) walker->world.removeCollisionObject(&copy);
        return;
    }
    copy.setWorldTransform(original->getWorldTransform());
    if (copy.getBroadphaseHandle()) return;
    const btBroadphaseProxy *filter = original->getBroadphaseHandle();
    copy.setCollisionShape(original->getCollisionShape());
    walker->world.addCollisionObject(&copy, filter->m_collisionFilterGroup,
                                     filter->m_collisionFilterMask & btBroadphaseProxy::CharacterFilter);
}

void bullet_walker_place(BulletWalker *walker, amble_vec3 feet, amble_vec3 up) {
    // Not `reset`, which drops the ghost's pairs behind the broadphase's back.
    walker->controller.setLinearVelocity({0, 0, 0});
    walker->controller.setUp(amble::to_bullet(up));
    walker->controller.warp(amble::to_bullet(feet) + walker->feet_to_centre());
    walker->stand_up();
}

amble_vec3 bullet_walker_step(BulletWalker *walker, amble_vec3 velocity, double jump_speed,
                              amble_vec3 gravity, double seconds) {
    btKinematicCharacterController &controller = walker->controller;
    controller.setGravity(amble::to_bullet(gravity));
    walker->stand_up();
    walker->world.updateAabbs();
    walker->world.computeOverlappingPairs();
    controller.setWalkDirection(amble::to_bullet(velocity) * btScalar(seconds));
    if (jump_speed > 0 && controller.canJump()) controller.jump(controller.getUp() * btScalar(jump_speed));
    controller.updateAction(&walker->world, btScalar(seconds));
    return amble::from_bullet(walker->ghost.getWorldTransform().getOrigin() - walker->feet_to_centre());
}
