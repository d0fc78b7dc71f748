#include "tests/sim/suite.h"

amble_sim *new_sim(void) {
    amble_sim *sim = NULL;
    CHECK_OK(amble_sim_create(NULL, &sim));
    CHECK_OK(amble_sim_set_gravity(sim, xyz(0, 0, -10)));
    return sim;
}

amble_shape_id new_ball_shape(amble_sim *sim, double radius) {
    amble_shape_def def = amble_default_shape_def(AMBLE_SHAPE_SPHERE);
    def.radius = radius;
    amble_shape_id shape = 0;
    CHECK_OK(amble_sim_create_shape(sim, &def, &shape));
    return shape;
}

amble_object new_body(amble_sim *sim, amble_body_type type, amble_shape_id shape, amble_vec3 position) {
    amble_body_def def = amble_default_body_def();
    def.type = type;
    def.shape = shape;
    def.position = position;
    def.mass = 2;
    amble_object body = 0;
    CHECK_OK(amble_sim_create_body(sim, &def, &body));
    return body;
}

amble_object new_ball(amble_sim *sim, amble_body_type type, amble_vec3 position) {
    return new_body(sim, type, new_ball_shape(sim, 0.5), position);
}

amble_state new_character(amble_sim *sim, amble_character_id *id) {
    amble_character_def def = amble_default_character_def();
    def.mode = AMBLE_DYNAMIC;
    AMBLE_SIZED(amble_state, state);
    CHECK_OK(amble_character_create(amble_sim_world(sim), &def, id));
    CHECK_OK(amble_character_get_state(amble_sim_world(sim), *id, &state));
    return state;
}

amble_body_state body_state(const amble_sim *sim, amble_object body) {
    AMBLE_SIZED(amble_body_state, state);
    CHECK_OK(amble_sim_get_body(sim, body, &state));
    return state;
}

void run_ticks(amble_sim *sim, int count) {
    for (int i = 0; i < count; i++) CHECK_OK(amble_sim_step(sim, 1.0 / 60, 1));
}

int main(int argc, char **argv) {
    const test_case *const tables[] = {body_tests, joint_tests, lifetime_tests, shape_tests, NULL};
    return run_suite("sim", tables, argc, argv);
}
