/* Adds Amble to a Bullet world that the host owns. In C++, use amble/bullet.hpp, which calls these and says
 * what each kind of world gives. They are for bindings from other languages.
 *
 * `scalar_size` and `bullet_version` are sizeof(btScalar) and BT_BULLET_VERSION, such as 324, of the Bullet
 * that made `host`. A null `def` gives the defaults. */
#ifndef AMBLE_ADOPT_H
#define AMBLE_ADOPT_H

#include "amble/world.h"

/* `host` is a btDynamicsWorld. */
AMBLE_API amble_result amble_adopt_dynamics_world(void *host, size_t scalar_size, int bullet_version,
                                                  const amble_world_def *def, amble_world **world);

/* For these two it is a btCollisionWorld. */
AMBLE_API amble_result amble_adopt_collision_world(void *host, size_t scalar_size, int bullet_version,
                                                   const amble_world_def *def, amble_world **world);
AMBLE_API amble_result amble_adopt_world_as_guest(void *host, size_t scalar_size, int bullet_version,
                                                  const amble_world_def *def, amble_world **world);

#endif
