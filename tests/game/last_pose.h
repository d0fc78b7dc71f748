#ifndef TESTS_GAME_LAST_POSE_H
#define TESTS_GAME_LAST_POSE_H

#include "amble/base.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Bullet takes a kinematic body's velocity from its last pose, so a host rolls that back as well. */
void forget_last_pose(amble_object body);

#ifdef __cplusplus
}
#endif

#endif
