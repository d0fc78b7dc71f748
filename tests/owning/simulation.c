/* amble_character_simulate. */
#include "tests/game/arena.h"
#include "tests/game/rig.h"

enum { longest_path = 480 };

static amble_forecast simulate(actor who, amble_simulation simulation, amble_vec3 *path) {
    AMBLE_SIZED(amble_forecast, forecast);
    simulation.size = sizeof simulation;
    CHECK_OK(
        amble_character_simulate(who.world, who.id, &simulation, path, path ? longest_path : 0, &forecast));
    return forecast;
}

static amble_forecast check_jump_comes_true(const rig *r, amble_vec3 move, double tolerance) {
    static amble_vec3 path[longest_path];
    const amble_forecast forecast =
        simulate(r->who, (amble_simulation){.seconds = 2, .move = &move, .jump_speed = 5}, path);
    CHECK_EQUAL(forecast.ticks, ticks_in(&r->f, 2));
    walk(r->who, move.x, move.y);
    jump(r, 5);
    for (uint64_t tick = 0; tick < forecast.ticks; tick++) {
        run_tick(&r->f);
        if (!CHECK_VEC(path[tick], feet_of(r->who), tolerance)) break;
    }
    return forecast;
}

static void a_forecast_of_a_jump_comes_true(amble_mode mode) {
    AT_EACH_RATE(r) {
        const amble_object ledge = add_block(&r.f, xyz(2, -9, 0), xyz(9, 9, 0.8));
        add_block(&r.f, xyz(5, -9, 0), xyz(6, 9, 4));
        stand(&r, mode, NULL);
        const amble_forecast forecast = check_jump_comes_true(&r, xyz(4, 1, 0), 0);
        const double speed = sqrt(25 - 2 * GRAVITY * 0.8), flight = (5 + speed) / GRAVITY;
        CHECK(forecast.landed && forecast.landing_object == ledge);
        CHECK_RANGE(forecast.landing_seconds, flight - 0.001, flight + r.f.tick);
        CHECK_NEAR(forecast.landing_speed, speed, 0.05);
        CHECK_VEC(forecast.landing_position, xyz(4 * forecast.landing_seconds, forecast.landing_seconds, 0.8),
                  TOUCH);
        CHECK_VEC(forecast.velocity, xyz(0, 1, 0), EXACT);
    }
}

static void platforms_move_on_in_a_forecast(amble_mode mode) {
    SWEEP(spin, 0, 20) SWEEP(mesh, 0, 1) {
        set_case("spin %g, mesh %g", spin, mesh);
        rig r = {.f = open_fixture(60, NULL)};
        const amble_vec3 corners[] = {{-3, -3, 0}, {3, -3, 0}, {3, 3, 0}, {-3, 3, 0}};
        amble_body_def def =
            body_def(AMBLE_BODY_KINEMATIC,
                     mesh ? mesh_shape(&r.f, corners, 4, (const uint32_t[]){0, 1, 2, 0, 2, 3}, 2)
                          : box_shape(&r.f, xyz(6, 6, 0.01)),
                     xyz(12, 12, -0.2));
        def.velocity = xyz(0, -8, 0);
        def.spin = xyz(0, 0, spin);
        const amble_object ferry = add_body(&r.f, &def),
                           raft = add_mover(&r.f, xyz(0, 0, -0.5), xyz(2, 2, 1), xyz(0, 0, 0));
        enter(&r, mode, xyz(0, 0, 0), NULL);
        CHECK_OK(amble_sim_set_velocity(r.f.sim, raft, &(amble_vec3){7, 0, 0}, NULL));
        run_for(&r.f, 0.2);
        CHECK_EQUAL(check_jump_comes_true(&r, xyz(2, 0, 0), 0.01).landing_object, ferry);
        close_fixture(&r.f);
    }
}

static void a_crate_underfoot_does_not_sink_in_a_forecast(amble_mode mode) {
    rig r = {.f = open_on_floor(60, false)};
    const amble_object crate = add_crate(&r.f, xyz(0, 0, 0.5), xyz(1, 1, 1), 20);
    enter(&r, mode, xyz(0, 0, 1), NULL);
    const amble_forecast forecast = simulate(r.who, (amble_simulation){.seconds = 2, .jump_speed = 4}, NULL);
    CHECK_EQUAL(forecast.landing_object, crate);
    CHECK_VEC(forecast.position, r.start, 0.01);
    close_fixture(&r.f);
}

static void a_forecast_includes_an_impulse_that_is_still_to_act(void) {
    rig r = {.f = open_fixture(60, NULL)};
    stand(&r, AMBLE_DYNAMIC, NULL);
    CHECK_OK(amble_sim_apply_impulse(r.f.sim, state_of(r.who).body, xyz(0, 0, 5 * MASS), NULL));
    const amble_forecast forecast = simulate(r.who, (amble_simulation){.seconds = 0.5}, NULL);
    run_for(&r.f, 0.5);
    CHECK_VEC(forecast.position, feet_of(r.who), EXACT);
    CHECK_NEAR(travel(&r).z, 2.5 - GRAVITY / 8, EXACT);
    close_fixture(&r.f);
}

static void a_forecast_starts_anywhere_and_stops_on_landing(void) {
    rig r = {.f = open_fixture(60, NULL)};
    stand(&r, AMBLE_KINEMATIC, NULL);
    const amble_forecast forecast = simulate(r.who,
                                             (amble_simulation){.seconds = 9,
                                                                .tick_seconds = 0.001,
                                                                .position = &(amble_vec3){50, 0, GRAVITY / 2},
                                                                .velocity = &(amble_vec3){0, 3, 0},
                                                                .stop_on_landing = true},
                                             NULL);
    CHECK_NEAR((double)forecast.ticks, 1000, 1);
    CHECK_VEC(forecast.position, xyz(50, 3, 0), 0.01);
    CHECK(!simulate(r.who, (amble_simulation){.seconds = 1}, NULL).landed);
    AMBLE_SIZED(amble_forecast, unused);
    const amble_simulation bad[] = {{sizeof *bad, .seconds = 1e9},
                                    {sizeof *bad, .tick_seconds = -1},
                                    {sizeof *bad, .jump_speed = NAN},
                                    {.seconds = 1}};
    const char *const causes[] = {"SIMULATED_TICKS", "tick_seconds", "jump_speed", "size"};
    for (size_t i = 0; i < COUNT_OF(bad); i++)
        CHECK_REFUSED(amble_character_simulate(WHO(r), &bad[i], NULL, 0, &unused), AMBLE_INVALID_ARGUMENT,
                      causes[i]);
    close_fixture(&r.f);
}

static void look_ahead(const arena *a, uint64_t *seed) {
    const amble_vec3 way = random_vec(seed, 6), feet = feet_of(a->who);
    AMBLE_SIZED(amble_contact, hit);
    amble_vec3 end;
    simulate(a->who, (amble_simulation){.seconds = 0.5, .move = &way, .jump_speed = random_in(seed, 0, 4)},
             NULL);
    (void)amble_character_sweep(a->who.world, a->who.id, feet, way, &hit);
    (void)amble_character_ray(a->who.world, a->who.id, feet, way, &hit);
    CHECK_OK(amble_character_slide(a->who.world, a->who.id, plus(feet, way), way, true, &end, &hit, 1, NULL));
}

static void looking_ahead_changes_no_later_bit(amble_mode mode) {
    for (uint64_t number = 0; number < 6; number++) {
        set_case("plan %d", (int)number);
        arena_plan plan = numbered_plan(number, mode);
        plan.crates = true;
        arena plain = open_arena(plan), watched = open_arena(plan);
        uint64_t seed = number;
        for (int frame = 0; frame < 200; frame++) {
            if (frame % 5 == 0) look_ahead(&watched, &seed);
            play_frame(&plain, frame, false);
            play_frame(&watched, frame, false);
        }
        const saved ends[] = {save(plain.who), save(watched.who)};
        CHECK(same_blob(&ends[0], &ends[1]));
        CHECK_EQUAL(stats_of(watched.f.world).events_queued, stats_of(plain.f.world).events_queued);
        for (int i = 0; i < CRATE_COUNT; i++)
            CHECK_VEC(body_state(&watched.f, watched.crates[i]).position,
                      body_state(&plain.f, plain.crates[i]).position, 0);
        close_fixture(&plain.f);
        close_fixture(&watched.f);
    }
}

const test_case simulation_tests[] = {IN_BOTH_MODES(a_forecast_of_a_jump_comes_true),
                                      IN_BOTH_MODES(platforms_move_on_in_a_forecast),
                                      IN_BOTH_MODES(a_crate_underfoot_does_not_sink_in_a_forecast),
                                      ONCE(a_forecast_includes_an_impulse_that_is_still_to_act),
                                      ONCE(a_forecast_starts_anywhere_and_stops_on_landing),
                                      IN_BOTH_MODES(looking_ahead_changes_no_later_bit),
                                      END_OF_TESTS};
