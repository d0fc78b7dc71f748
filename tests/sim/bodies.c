/* Stepping, and how bodies move. */
#include "tests/sim/suite.h"

static uint64_t ticks_run(const amble_sim *sim) {
    AMBLE_SIZED(amble_world_stats, stats);
    CHECK_OK(amble_world_get_stats(amble_sim_world(sim), &stats));
    return stats.ticks;
}

static void a_step_runs_exactly_its_substeps(void) {
    amble_sim *sim = new_sim();
    SWEEP(rate, 24, 30, 50, 60, 90, 144, 240, 1000) {
        for (uint32_t substeps = 1; substeps <= 13; substeps++) {
            set_case("%g Hz, %u substeps", rate, substeps);
            const uint64_t before = ticks_run(sim);
            for (int i = 0; i < 100; i++) CHECK_OK(amble_sim_step(sim, 1 / rate, substeps));
            CHECK_EQUAL(ticks_run(sim) - before, 100 * substeps);
        }
    }
    CHECK_REFUSED(amble_sim_step(sim, 0, 1), AMBLE_INVALID_ARGUMENT, "seconds");
    CHECK_REFUSED(amble_sim_step(sim, NAN, 1), AMBLE_INVALID_ARGUMENT, "seconds");
    CHECK_REFUSED(amble_sim_step(sim, 0.1, 0), AMBLE_INVALID_ARGUMENT, "substeps");
    amble_sim_destroy(sim);
}

static void frames_of_any_length_keep_time(void) {
    amble_sim *sim = new_sim();
    uint64_t seed = 1;
    double elapsed = 0;
    double blend = 0;
    for (int frame = 0; frame < 1000; frame++) {
        const double seconds = random_in(&seed, 0, 0.05);
        elapsed += seconds;
        CHECK_OK(amble_sim_advance(sim, seconds, 0.01, 8, &blend));
        CHECK_NEAR((double)ticks_run(sim) + blend, elapsed / 0.01, 1e-6);
        CHECK_RANGE(blend, 0, 1);
    }
    const uint64_t before = ticks_run(sim);
    CHECK_OK(amble_sim_advance(sim, 1, 0.01, 8, NULL));
    CHECK_OK(amble_sim_advance(sim, 0, 0.01, 8, NULL));
    CHECK_EQUAL(ticks_run(sim) - before, 8);
    amble_sim_destroy(sim);
}

static void a_platform_does_not_drift_far_from_the_origin(void) {
    amble_sim *sim = new_sim();
    const amble_object platform = new_ball(sim, AMBLE_BODY_KINEMATIC, xyz(5000, 0, 0));
    /* Each tick's move is smaller than the spacing of floats out there. */
    const amble_vec3 velocity = {0.01, 0, 0};
    const amble_vec3 spin = {0, 0, 45};
    CHECK_OK(amble_sim_set_velocity(sim, platform, &velocity, &spin));
    run_ticks(sim, 60 * 50);
    const amble_body_state state = body_state(sim, platform);
    CHECK_VEC(state.position, xyz(5000.5, 0, 0), 1e-3);
    CHECK_VEC(turned(state.rotation, xyz(1, 0, 0)), xyz(0, 1, 0), 1e-5);
    CHECK_VEC(state.spin, spin, 0.1);
    amble_sim_destroy(sim);
}

static void impulses_forces_and_gravity_follow_newton(void) {
    amble_sim *sim = new_sim();
    const amble_object ball = new_ball(sim, AMBLE_BODY_DYNAMIC, xyz(0, 0, 0));
    CHECK_OK(amble_sim_apply_impulse(sim, ball, xyz(4, 0, 0), NULL));
    CHECK_OK(amble_sim_apply_force(sim, ball, xyz(0, 12, 0), NULL));
    CHECK_OK(amble_sim_step(sim, 0.5, 5));
    CHECK_VEC(body_state(sim, ball).velocity, xyz(2, 3, -5), 1e-4);

    const amble_vec3 upward = {0, 0, 4};
    CHECK_OK(amble_sim_set_body_gravity(sim, ball, &upward));
    CHECK_OK(amble_sim_step(sim, 0.5, 5)); /* the force is over */
    CHECK_VEC(body_state(sim, ball).velocity, xyz(2, 3, -3), 1e-4);

    /* A solid ball's inertia is 2/5 m r^2 = 0.2. */
    const amble_vec3 rim = plus(body_state(sim, ball).position, xyz(0.5, 0, 0));
    CHECK_OK(amble_sim_apply_impulse(sim, ball, xyz(0, 0.4, 0), &rim));
    CHECK_VEC(body_state(sim, ball).spin, xyz(0, 0, 180 / HALF_TURN), 1e-2);
    amble_sim_destroy(sim);
}

static void a_character_takes_impulses_and_forces(void) {
    amble_sim *sim = new_sim();
    amble_character_id id = 0;
    amble_state state = new_character(sim, &id);
    CHECK_OK(amble_sim_apply_impulse(sim, state.body, xyz(140, 0, 0), NULL));
    for (int tick = 0; tick < 60; tick++) {
        CHECK_OK(amble_sim_apply_force(sim, state.body, xyz(0, 70, 0), NULL));
        run_ticks(sim, 1);
    }
    CHECK_OK(amble_character_get_state(amble_sim_world(sim), id, &state));
    CHECK_VEC(state.velocity, xyz(2, 1, -10), 0.1);
    CHECK_REFUSED(amble_sim_destroy_body(sim, state.body), AMBLE_UNSUPPORTED, "character");
    amble_sim_destroy(sim);
}

static void sensors_and_masks_let_bodies_through(void) {
    for (int kind = 0; kind < 3; kind++) {
        set_case("%s", (const char *[]){"solid", "sensor", "masked"}[kind]);
        amble_sim *sim = new_sim();
        amble_body_def def = amble_default_body_def();
        def.shape = new_ball_shape(sim, 5);
        def.position.z = -5;
        def.sensor = kind == 1;
        def.mask = kind == 2 ? ~1 : -1;
        amble_object ground = 0;
        CHECK_OK(amble_sim_create_body(sim, &def, &ground));
        const amble_object ball = new_ball(sim, AMBLE_BODY_DYNAMIC, xyz(0, 0, 0.5));
        run_ticks(sim, 60);
        CHECK_NEAR(body_state(sim, ball).position.z, kind ? -4.5 : 0.5, 0.1);
        amble_sim_destroy(sim);
    }
}

static void a_sleeper_wakes_when_its_ground_goes(void) {
    for (int moved = 0; moved < 2; moved++) {
        amble_sim *sim = new_sim();
        const amble_object ground = new_ball(sim, AMBLE_BODY_STATIC, xyz(0, 0, 0));
        const amble_object ball = new_ball(sim, AMBLE_BODY_DYNAMIC, xyz(0, 0, 1));
        run_ticks(sim, 180);
        CHECK(body_state(sim, ball).asleep);
        CHECK_OK(moved ? amble_sim_set_pose(sim, ground, xyz(9, 0, 0), no_turn())
                       : amble_sim_destroy_body(sim, ground));
        run_ticks(sim, 60);
        CHECK_NEAR(body_state(sim, ball).position.z, -4, 0.1);
        amble_sim_destroy(sim);
    }
}

static void a_bad_body_is_refused_by_name(void) {
    amble_sim *sim = new_sim();
    amble_body_def good = amble_default_body_def();
    good.shape = new_ball_shape(sim, 1);
    good.type = AMBLE_BODY_DYNAMIC;
    amble_body_def def;
    amble_object body = 0;
#define REFUSES(change, code, word)                                                                          \
    (def = good, def.change, CHECK_REFUSED(amble_sim_create_body(sim, &def, &body), code, word))
    REFUSES(position.y = NAN, AMBLE_INVALID_ARGUMENT, "position");
    REFUSES(rotation.w = 0, AMBLE_INVALID_ARGUMENT, "rotation");
    REFUSES(velocity.x = INFINITY, AMBLE_INVALID_ARGUMENT, "velocity");
    REFUSES(mass = 0, AMBLE_INVALID_ARGUMENT, "mass");
    REFUSES(friction = -1, AMBLE_INVALID_ARGUMENT, "friction");
    REFUSES(spin_damping = 2, AMBLE_INVALID_ARGUMENT, "spin_damping");
    REFUSES(shape = 99, AMBLE_STALE_ID, "shape");
    REFUSES(size = 0, AMBLE_INVALID_ARGUMENT, "size");
    REFUSES(size += 8, AMBLE_MISMATCH, "newer");
    CHECK_REFUSED(amble_sim_create_body(NULL, &good, &body), AMBLE_INVALID_ARGUMENT, "sim");
    CHECK_EQUAL(body, 0);
    CHECK_OK(amble_sim_destroy_shape(sim, good.shape)); /* none of them kept hold of it */
    amble_sim_destroy(sim);
}

static void a_box_that_slides_fast_stays_on_a_plane(void) {
    amble_sim *sim = new_sim();
    amble_shape_def shape = amble_default_shape_def(AMBLE_SHAPE_PLANE);
    amble_shape_id plane, box;
    shape.normal = xyz(0, 0, 1);
    CHECK_OK(amble_sim_create_shape(sim, &shape, &plane));
    shape = amble_default_shape_def(AMBLE_SHAPE_BOX);
    shape.extents = xyz(8, 8, 0.5);
    CHECK_OK(amble_sim_create_shape(sim, &shape, &box));
    new_body(sim, AMBLE_BODY_STATIC, plane, xyz(0, 0, 0));
    const amble_object sledge = new_body(sim, AMBLE_BODY_DYNAMIC, box, xyz(0, 0, 0.25));
    CHECK_OK(amble_sim_set_velocity(sim, sledge, &(amble_vec3){30, 9, 0}, NULL));
    for (int tick = 0; tick < 120; tick++) {
        run_ticks(sim, 1);
        CHECK_NEAR(body_state(sim, sledge).position.z, 0.25, 0.03);
    }
    amble_sim_destroy(sim);
}

const test_case body_tests[] = {ONCE(a_box_that_slides_fast_stays_on_a_plane),
                                ONCE(a_step_runs_exactly_its_substeps),
                                ONCE(frames_of_any_length_keep_time),
                                ONCE(a_platform_does_not_drift_far_from_the_origin),
                                ONCE(impulses_forces_and_gravity_follow_newton),
                                ONCE(a_character_takes_impulses_and_forces),
                                ONCE(sensors_and_masks_let_bodies_through),
                                ONCE(a_sleeper_wakes_when_its_ground_goes),
                                ONCE(a_bad_body_is_refused_by_name),
                                END_OF_TESTS};
