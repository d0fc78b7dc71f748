#include "tests/sim/suite.h"

static void a_pendulum_keeps_its_length_and_period(void) {
    amble_sim *sim = new_sim();
    amble_joint_def def = amble_default_joint_def();
    def.a = new_ball(sim, AMBLE_BODY_DYNAMIC, xyz(10 * sin_deg(10), 0, -10 * cos_deg(10)));
    amble_joint_id joint = 0;
    CHECK_OK(amble_sim_create_joint(sim, &def, &joint));
    run_ticks(sim, (int)(60 * HALF_TURN)); /* half of 2 pi sqrt(l / g) */
    CHECK_VEC(body_state(sim, def.a).position, xyz(-10 * sin_deg(10), 0, -10 * cos_deg(10)), 0.05);
    CHECK_OK(amble_sim_destroy_joint(sim, joint));
    CHECK_REFUSED(amble_sim_destroy_joint(sim, joint), AMBLE_STALE_ID, "joint");
    run_ticks(sim, 60);
    CHECK_NEAR(body_state(sim, def.a).velocity.z, -10, 0.1);
    amble_sim_destroy(sim);
}

static void a_hinge_turns_about_its_axis_within_its_limits(void) {
    amble_sim *sim = new_sim();
    amble_joint_def def = amble_default_joint_def();
    def.type = AMBLE_JOINT_HINGE;
    def.a = new_ball(sim, AMBLE_BODY_DYNAMIC, xyz(2, 0, 0));
    def.axis = xyz(0, 1, 0); /* falling is a positive turn */
    def.low = -10;
    def.high = 30;
    amble_joint_id joint = 0;
    CHECK_OK(amble_sim_create_joint(sim, &def, &joint));
    CHECK_OK(amble_sim_apply_impulse(sim, def.a, xyz(0, 2, 0), NULL));
    run_ticks(sim, 180);
    CHECK_VEC(body_state(sim, def.a).position, xyz(2 * cos_deg(30), 0, -2 * sin_deg(30)), 0.05);
    def.high = -20;
    CHECK_REFUSED(amble_sim_create_joint(sim, &def, &joint), AMBLE_INVALID_ARGUMENT, "high");
    amble_sim_destroy(sim);
}

static void a_joint_holds_a_character(void) {
    amble_sim *sim = new_sim();
    amble_world *world = amble_sim_world(sim);
    amble_character_id id = 0;
    amble_state state = new_character(sim, &id);
    amble_joint_def def = amble_default_joint_def();
    def.a = state.body;
    def.pivot = xyz(0, 0, 3);
    amble_joint_id joint = 0;
    CHECK_OK(amble_sim_create_joint(sim, &def, &joint));
    run_ticks(sim, 60);
    CHECK_OK(amble_character_get_state(world, id, &state));
    CHECK_VEC(state.position, xyz(0, 0, 0), 0.03);
    CHECK_REFUSED(amble_character_destroy(world, id), AMBLE_BUSY, "joint");

    CHECK_OK(amble_sim_destroy_joint(sim, joint));
    CHECK_OK(amble_character_set_enabled(world, id, false));
    CHECK_REFUSED(amble_sim_apply_impulse(sim, state.body, xyz(1, 0, 0), NULL), AMBLE_STALE_ID, "disabled");
    CHECK_OK(amble_character_destroy(world, id));
    run_ticks(sim, 1);
    amble_sim_destroy(sim);
}

const test_case joint_tests[] = {ONCE(a_pendulum_keeps_its_length_and_period),
                                 ONCE(a_hinge_turns_about_its_axis_within_its_limits),
                                 ONCE(a_joint_holds_a_character), END_OF_TESTS};
