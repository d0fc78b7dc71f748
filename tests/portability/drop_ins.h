/* A few of amble::KinematicCharacterController, for scenes that are written in C. */
#ifndef TESTS_PORTABILITY_DROP_INS_H
#define TESTS_PORTABILITY_DROP_INS_H

#include "amble/sim.h"

#ifdef __cplusplus
extern "C" {
#endif

enum { DROP_IN_COUNT = 3 };

typedef struct drop_ins drop_ins;

/* They are in `group`, and meet nothing else that is. */
drop_ins *add_drop_ins(amble_sim *sim, int group);

/* Null is ignored. */
void remove_drop_ins(drop_ins *all);

/* It walks along `way`, turns by its z, and jumps if that is negative. */
void steer_drop_in(drop_ins *all, int index, amble_vec3 way);

/* The ghost's origin, and then the rows of its basis. */
void get_drop_in_pose(drop_ins *all, int index, amble_vec3 pose[4]);

#ifdef __cplusplus
}
#endif

#endif
