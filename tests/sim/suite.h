/* Tests of amble/sim.h. */
#ifndef TESTS_SIM_SUITE_H
#define TESTS_SIM_SUITE_H

#include "amble/sim.h"
#include "tests/support/checks.h"
#include "tests/support/vectors.h"

extern const test_case body_tests[], joint_tests[], lifetime_tests[], shape_tests[];

/* With gravity of 10 along -z. */
amble_sim *new_sim(void);
amble_shape_id new_ball_shape(amble_sim *sim, double radius);
amble_object new_body(amble_sim *sim, amble_body_type type, amble_shape_id shape, amble_vec3 position);

/* Of radius 0.5 and, if dynamic, mass 2. */
amble_object new_ball(amble_sim *sim, amble_body_type type, amble_vec3 position);

/* In dynamic mode, with its feet at the origin. */
amble_state new_character(amble_sim *sim, amble_character_id *id);

amble_body_state body_state(const amble_sim *sim, amble_object body);

/* At 60 Hz. */
void run_ticks(amble_sim *sim, int count);

#endif
