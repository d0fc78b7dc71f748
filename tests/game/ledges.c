/* Staying on ledges, the flat foot and the overhang. */
#include "tests/game/rig.h"

/* Its top is at z = 0, and ends at x = 1 and at y = 1. */
static void add_plateau(const rig *r) { add_block(&r->f, xyz(-20, -20, -1), xyz(1, 1, 0)); }

static amble_settings careful(void) {
    amble_settings settings = amble_default_settings(1);
    settings.stay_on_ledges = true;
    return settings;
}

static void a_careful_walker_stops_with_its_axis_at_the_edge(amble_mode mode) {
    SWEEP(mesh, 0, 1) SWEEP(speed, 0.7, 4, 25) AT_EACH_RATE(r) {
        amble_settings settings = careful();
        r.f.mesh_blocks = mesh != 0;
        add_plateau(&r);
        enter(&r, mode, xyz(0.6, 0, 0), &settings);
        walk(r.who, speed, 0);
        EACH_TICK(&r.f, 1) CHECK(is_grounded(r.who));
        CHECK_VEC(feet_of(r.who), xyz(1, 0, SKIN), 0.01);
        CHECK_VEC(state_of(r.who).velocity, xyz(0, 0, 0), 0.01);
    }
}

static void a_careful_walker_crosses_a_crack_but_not_a_gap(amble_mode mode) {
    SWEEP(gap, 0.01, 0.08, 0.3, 0.5) AT_EACH_RATE(r) {
        amble_settings settings = careful();
        add_plateau(&r);
        add_block(&r.f, xyz(1 + gap, -20, -1), xyz(20, 1, 0));
        enter(&r, mode, xyz(0, 0, 0), &settings);
        walk(r.who, 2, 0);
        EACH_TICK(&r.f, 1) CHECK(is_grounded(r.who));
        CHECK_VEC(feet_of(r.who), xyz(gap < STEP_HEIGHT ? 2 : 1, 0, SKIN), 0.02);
    }
}

static void a_careful_walker_slides_along_the_edge_into_a_corner(amble_mode mode) {
    AT_EACH_RATE(r) {
        amble_settings settings = careful();
        add_plateau(&r);
        enter(&r, mode, xyz(0, -3, 0), &settings);
        walk(r.who, 3, 2);
        run_for(&r.f, 1);
        CHECK_VEC(feet_of(r.who), xyz(1, -1, SKIN), 0.01);
        EACH_TICK(&r.f, 2) CHECK(is_grounded(r.who));
        CHECK_VEC(feet_of(r.who), xyz(1, 1, SKIN), 0.02);
    }
}

static void a_careful_walker_turns_back_from_the_edge_at_once(amble_mode mode) {
    AT_EACH_RATE(r) {
        amble_settings settings = careful();
        settings.acceleration = settings.braking = 4;
        add_plateau(&r);
        enter(&r, mode, xyz(0, 0, 0), &settings);
        walk(r.who, 4, 0);
        run_for(&r.f, 1.5);
        walk(r.who, -4, 0);
        run_for(&r.f, 0.5);
        CHECK_NEAR(feet_of(r.who).x, 1 - 4 * 0.5 * 0.5 / 2, 0.01);
    }
}

static void a_careful_walker_takes_a_step_down_but_no_more(amble_mode mode) {
    SWEEP(depth, 0.1, 0.39, 0.42, 1) AT_EACH_RATE(r) {
        amble_settings settings = careful();
        add_plateau(&r);
        add_block(&r.f, xyz(1, -20, -2), xyz(20, 20, -depth));
        enter(&r, mode, xyz(0, 0, 0), &settings);
        walk(r.who, 3, 0);
        EACH_TICK(&r.f, 1) CHECK(is_grounded(r.who));
        CHECK_VEC(feet_of(r.who), depth < STEP_HEIGHT ? xyz(3, 0, -depth) : xyz(1, 0, 0), 0.1);
    }
}

static void a_careful_walker_goes_over_a_crest_unless_it_is_too_steep(amble_mode mode) {
    SWEEP(degrees, 20, 40, 60) AT_EACH_RATE(r) {
        amble_settings settings = careful();
        const double hill[4][2] = {
            {-5, -10 * tan_deg(degrees)}, {11, -10 * tan_deg(degrees)}, {1, 0}, {-5, 0}};
        add_prism(&r.f, hill, 4);
        enter(&r, mode, xyz(0, 0, 0), &settings);
        walk(r.who, 3, 0);
        EACH_TICK(&r.f, 1) CHECK(is_grounded(r.who));
        CHECK_NEAR(feet_of(r.who).x, degrees < 45 ? 1 + 2 * cos_deg(degrees) : 1, 0.1);
    }
}

static void add_island(const fixture *f, uint64_t kind, uint64_t *seed) {
    if (kind == 0) {
        add_block(f, xyz(-1, -1, -1), xyz(1, 1, 0));
        for (int i = 0; i < 6; i++) {
            amble_vec3 top = random_vec(seed, 2);
            add_block(f, xyz(top.x - 0.7, top.y - 0.7, -1), xyz(top.x + 0.7, top.y + 0.7, top.z / 10));
        }
    } else if (kind == 1) {
        amble_vec3 axis = random_vec(seed, 1);
        add_static(f, box_shape(f, xyz(3, 3, 1)), xyz(0, 0, -0.5), turn_about(axis, random_in(seed, 0, 30)));
    } else {
        add_static(f, round_shape(f, AMBLE_SHAPE_SPHERE, 2, 0), xyz(0, 0, -2), no_turn());
    }
}

static void a_careful_walker_roams_stepped_tilted_and_round_islands(amble_mode mode) {
    for (uint64_t run = 0; run < 36; run++) {
        set_case("run %d", (int)run);
        uint64_t seed = run;
        rig r = {.f = open_fixture(run % 2 ? 30 : 120, NULL)};
        amble_settings settings = careful();
        settings.flat_foot = run % 4 >= 2;
        add_island(&r.f, run % 3, &seed);
        enter(&r, mode, xyz(0, 0, 0.2), &settings);
        for (int leg = 0; leg < 6; leg++) {
            amble_vec3 way = random_vec(&seed, 5);
            walk(r.who, way.x, way.y);
            run_for(&r.f, 1);
        }
        CHECK(is_grounded(r.who));
        CHECK_EQUAL(drain_events(r.f.world, AMBLE_EVENT_LEFT_GROUND, NULL), 0);
        close_fixture(&r.f);
    }
}

static void a_careful_walker_may_still_jump_off(amble_mode mode) {
    AT_EACH_RATE(r) {
        amble_settings settings = careful();
        add_plateau(&r);
        enter(&r, mode, xyz(0, 0, 0), &settings);
        walk(r.who, 2, 0);
        run_for(&r.f, 1);
        jump(&r, 3);
        run_for(&r.f, 1);
        CHECK_VEC(feet_of(r.who), xyz(3, 0, 3 - GRAVITY / 2), 0.01);
    }
}

static void a_round_foot_sinks_at_an_edge_and_a_flat_one_does_not(amble_mode mode) {
    SWEEP(flat, 0, 1) SWEEP(overhang, 0.05, 0.12, 0.2) AT_EACH_RATE(r) {
        amble_settings settings = amble_default_settings(1);
        settings.flat_foot = flat != 0;
        add_plateau(&r);
        enter(&r, mode, xyz(0.5, 0, 0), &settings);
        CHECK_NEAR(state_of(r.who).ground.overhang, 0, 0);
        CHECK_OK(amble_character_displace(WHO(r), xyz(0.5 + overhang, 0, 0), 0.5));
        run_for(&r.f, 1);
        amble_state state = state_of(r.who);
        double out = state.position.x - 1, reach = RADIUS + SKIN;
        CHECK_EQUAL(state.ground.state, AMBLE_WALKABLE);
        CHECK_NEAR(out, overhang, 1e-3);
        CHECK_NEAR(state.ground.overhang, overhang, 1e-3);
        CHECK_NEAR(travel(&r).z, flat ? 0 : sqrt(reach * reach - out * out) - reach, 1e-3);
        CHECK_EQUAL(drain_events(r.f.world, AMBLE_EVENT_CONTACT_ENDED, NULL), 0);
    }
}

static void a_flat_foot_leaves_an_edge_level_and_jumps_from_its_height(amble_mode mode) {
    AT_EACH_RATE(r) {
        amble_settings settings = amble_default_settings(1);
        settings.flat_foot = true;
        add_plateau(&r);
        enter(&r, mode, xyz(0, 0, 0), &settings);
        CHECK_OK(amble_character_displace(WHO(r), xyz(1.2, 0, 0), 0.3));
        run_for(&r.f, 0.4);
        CHECK_OK(amble_character_jump_to_height(WHO(r), 0.5));
        CHECK_NEAR(peak_in(&r, 1), 0.5, peak_error(&r) + 1e-3);
        CHECK_NEAR(travel(&r).z, 0, 1e-3);
        walk(r.who, 3, 0);
        run_until_grounded(&r, false);
        CHECK_RANGE(travel(&r).z, -GRAVITY * r.f.tick * r.f.tick, 1e-3);
    }
}

static void a_flat_foot_climbs_and_descends_stairs(amble_mode mode) {
    AT_EACH_RATE(r) {
        amble_settings settings = amble_default_settings(1);
        settings.flat_foot = true;
        stand(&r, mode, &settings);
        for (int i = 0; i < 4; i++) add_block(&r.f, xyz(1 + 0.3 * i, -2, 0), xyz(6, 2, 0.2 * (i + 1)));
        SWEEP(speed, 3, -3) {
            walk(r.who, speed, 0);
            EACH_TICK(&r.f, 1) CHECK(is_grounded(r.who));
            CHECK_NEAR(travel(&r).z, speed > 0 ? 0.8 : 0, 1e-3);
        }
    }
}

const test_case ledge_tests[] = {
    IN_BOTH_MODES(a_careful_walker_stops_with_its_axis_at_the_edge),
    IN_BOTH_MODES(a_careful_walker_crosses_a_crack_but_not_a_gap),
    IN_BOTH_MODES(a_careful_walker_slides_along_the_edge_into_a_corner),
    IN_BOTH_MODES(a_careful_walker_turns_back_from_the_edge_at_once),
    IN_BOTH_MODES(a_careful_walker_takes_a_step_down_but_no_more),
    IN_BOTH_MODES(a_careful_walker_goes_over_a_crest_unless_it_is_too_steep),
    IN_BOTH_MODES(a_careful_walker_roams_stepped_tilted_and_round_islands),
    IN_BOTH_MODES(a_careful_walker_may_still_jump_off),
    IN_BOTH_MODES_FOR(THE_CAPSULE, a_round_foot_sinks_at_an_edge_and_a_flat_one_does_not),
    IN_BOTH_MODES_FOR(THE_CAPSULE, a_flat_foot_leaves_an_edge_level_and_jumps_from_its_height),
    IN_BOTH_MODES(a_flat_foot_climbs_and_descends_stairs),
    END_OF_TESTS};
