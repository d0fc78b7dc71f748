#ifndef TESTS_PORTABILITY_BULLET_SHAPE_H
#define TESTS_PORTABILITY_BULLET_SHAPE_H

#include "amble/base.h"

#ifdef __cplusplus
extern "C" {
#endif

/* A body's btCollisionShape, which C cannot reach. */
void *bullet_shape_of(amble_object body);

#ifdef __cplusplus
}
#endif

#endif
