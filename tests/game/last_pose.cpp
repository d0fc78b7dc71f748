#include "tests/game/last_pose.h"

#include "amble/bullet.hpp"

#include <BulletCollision/CollisionDispatch/btCollisionObject.h>

void forget_last_pose(amble_object body) {
    btCollisionObject *object = amble::object_of(body);
    object->setInterpolationWorldTransform(object->getWorldTransform());
}
