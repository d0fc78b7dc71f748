/* Bullet's own btKinematicCharacterController. It walks in a collision world of its own, among copies of
 * another world's objects, so that nothing there can notice it. */
#ifndef DEMO_BULLET_WALKER_H
#define DEMO_BULLET_WALKER_H

#include "amble/settings.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct BulletWalker BulletWalker;

/* It takes the radius, height, step height and slope limit. */
BulletWalker *bullet_walker_create(const amble_settings *settings, double units_per_metre,
                                   size_t object_count);
void bullet_walker_destroy(BulletWalker *walker);

/* Brings copy `index` up to date with an object, or with 0 removes it. */
void bullet_walker_copy(BulletWalker *walker, size_t index, amble_object object);

void bullet_walker_place(BulletWalker *walker, amble_vec3 feet, amble_vec3 up);

/* Runs a tick, and returns where the feet are. A `jump_speed` of 0 is no jump. */
amble_vec3 bullet_walker_step(BulletWalker *walker, amble_vec3 velocity, double jump_speed,
                              amble_vec3 gravity, double seconds);

#ifdef __cplusplus
}
#endif

#endif
