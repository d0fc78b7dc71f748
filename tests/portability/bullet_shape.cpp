#include "tests/portability/bullet_shape.h"

#include "amble/bullet.hpp"

#include <BulletCollision/CollisionDispatch/btCollisionObject.h>

void *bullet_shape_of(amble_object body) { return amble::object_of(body)->getCollisionShape(); }
