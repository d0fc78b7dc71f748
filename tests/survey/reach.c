/* What a survey reaches, on either side of each of the character's limits. */
#include "tests/game/rig.h"
#include "tests/survey/site.h"

/* Along x from -2 to 8, with ground as far as x = 1. */
static site open_corridor(bool meshes) {
    const site s = open_site(60, meshes);
    add_walls(&s, -2, -1, 8, 1);
    add_ground(&s, -2, -1, 1, 1, 0);
    return s;
}

static void a_sound_room_is_covered(amble_mode mode) {
    SWEEP(meshes, 0, 1) {
        site s = open_site(60, meshes != 0);
        add_walls(&s, -2.2, -2.2, 2.2, 2.2);
        add_ground(&s, -2.2, -2.2, 2.2, 2.2, 0);
        place_surveyor(&s, mode, xyz(0, 0, 0), NULL);
        s.def.jump_height = 1;
        const amble_survey_info info = run_survey(&s);
        CHECK_EQUAL(info.spots, 9 * 9);
        CHECK_EQUAL(info.leaks + count_trapped(&s), 0);
        close_site(&s);
    }
}

static void a_step_is_reached_up_to_the_limit(amble_mode mode) {
    SWEEP(meshes, 0, 1) SWEEP(height, STEP_HEIGHT - 0.01, STEP_HEIGHT + 0.01) {
        set_case("%g m, meshes %g", height, meshes);
        site s = open_corridor(meshes != 0);
        add_ground(&s, 1, -1, 8, 1, height);
        place_surveyor(&s, mode, xyz(0, 0, 0), NULL);
        run_survey(&s);
        CHECK_EQUAL(has_spot_near(&s, xyz(5, 0, height)), height < STEP_HEIGHT);
        if (height < STEP_HEIGHT) CHECK_EQUAL(travel_to(&s, xyz(5, 0, height)), KIND(WALK));
        close_site(&s);
    }
}

static void a_pit_is_a_trap_unless_a_jump_gets_out(amble_mode mode) {
    SWEEP(depth, 0.9, 1.6) {
        set_case("%g m", depth);
        site s = open_corridor(true);
        add_ground(&s, 1, -1, 8, 1, -depth);
        place_surveyor(&s, mode, xyz(0, 0, 0), NULL);
        s.def.jump_height = 1;
        CHECK_EQUAL(run_survey(&s).leaks, 0);
        CHECK_EQUAL(count_trapped(&s) > 0, depth > 1);
        CHECK(travel_to(&s, xyz(5, 0, -depth)) & (KIND(DROP) | KIND(JUMP)));
        if (depth < 1) CHECK(travel_to(&s, xyz(0, 0, 0)) & KIND(JUMP));
        close_site(&s);
    }
}

/* A jump of 1 m at 4 m/s covers 3.6 m, and the capsule stands a little past each edge. */
static void a_gap_is_jumped_up_to_the_limit(amble_mode mode) {
    SWEEP(gap, 1, 3.5, 4.6) {
        set_case("%g m", gap);
        site s = open_corridor(false);
        add_ground(&s, 1 + gap, -1, 8, 1, 0);
        place_surveyor(&s, mode, xyz(0, 0, 0), NULL);
        s.def.jump_height = 1;
        CHECK(run_survey(&s).leaks > 0);
        CHECK_EQUAL(has_spot_near(&s, xyz(7, 0, 0)), gap < 4);
        if (gap < 4) CHECK_EQUAL(travel_to(&s, xyz(7, 0, 0)), KIND(WALK) | KIND(JUMP));
        close_site(&s);
    }
}

static void a_ladder_is_climbed_both_ways(amble_mode mode) {
    const amble_surface ladder = medium_surface(AMBLE_LADDER);
    site s = open_corridor(false);
    add_ground(&s, 1, -1, 8, 1, 4);
    add_volume(&s.f, xyz(0.8, -0.4, 0), xyz(1, 0.4, 4.5), &ladder);
    place_surveyor(&s, mode, xyz(-1, 0, 0), NULL);
    run_survey(&s);
    CHECK_EQUAL(count_trapped(&s), 0);
    CHECK_EQUAL(travel_to(&s, xyz(5, 0, 4)), KIND(WALK) | KIND(LADDER));
    CHECK(travel_to(&s, xyz(-1, 0, 0)) & (KIND(LADDER) | KIND(DROP)));
    close_site(&s);
}

static void a_swimmer_dives_under_a_wall(amble_mode mode) {
    const amble_surface water = medium_surface(AMBLE_WATER);
    site s = open_corridor(false);
    add_ground(&s, 1, -1, 8, 1, -5);
    add_volume(&s.f, xyz(1, -1, -5), xyz(8, 1, -0.1), &water);
    add_block(&s.f, xyz(4, -1, -2), xyz(4.5, 1, 12));
    place_surveyor(&s, mode, xyz(0, 0, 0), NULL);
    run_survey(&s);
    uint32_t beyond = 0;
    AMBLE_SIZED(amble_spot, spot);
    CHECK_OK(amble_survey_nearest_spot(s.survey, xyz(6.5, 0, -1.3), 1, &beyond));
    CHECK_OK(amble_survey_get_spot(s.survey, beyond, &spot));
    CHECK(spot.swimming && travel_to(&s, spot.position) & KIND(SWIM));
    close_site(&s);
}

static void a_pool_has_one_spot_for_each_depth_and_is_left_by_its_bank(amble_mode mode) {
    const amble_surface water = medium_surface(AMBLE_WATER);
    site s = open_corridor(false);
    add_ground(&s, 1, -1, 8, 1, -2);
    add_volume(&s.f, xyz(1, -1, -2), xyz(8, 1, -0.3), &water);
    place_surveyor(&s, mode, xyz(0, 0, 0), NULL);
    s.def.jump_height = 1;
    CHECK_RANGE(run_survey(&s).spots, 60, 150);
    CHECK_EQUAL(count_trapped(&s), 0);
    CHECK(travel_to(&s, xyz(5, 0, -1.6)) & KIND(SWIM));
    CHECK(travel_to(&s, xyz(0, 0, 0)) & KIND(JUMP));
    close_site(&s);
}

/* Cell centres fall at every distance from the rim of a slab that is askew. */
static void no_spot_on_an_edge_is_a_false_trap(void) {
    SWEEP(tilt, 0, 12) {
        site s = open_site(60, false);
        amble_settings settings = amble_default_settings(1);
        settings.acceleration = settings.braking = 45;
        add_static(&s.f, box_shape(&s.f, xyz(8, 8, 1)), xyz(0, 0, -0.5),
                   turn_about(xyz(tilt / 7, 0, 1), 7 + tilt));
        place_surveyor(&s, AMBLE_KINEMATIC, xyz(0, 0, 0.1), &settings);
        s.def.longest_fall = 3;
        const amble_survey_info info = run_survey(&s);
        CHECK_EQUAL(count_trapped(&s), 0);
        CHECK(info.leaks > 0);
        AMBLE_SIZED(amble_leak, leak);
        AMBLE_SIZED(amble_leg, leg);
        for (uint32_t i = 0; tilt == 0 && i < info.leaks; i++) {
            CHECK_OK(amble_survey_get_leak(s.survey, i, &leak, &leg));
            const amble_vec3 brink = turned(turn_about(xyz(0, 0, 1), -7), leak.brink);
            CHECK_NEAR(fmax(fabs(brink.x), fabs(brink.y)), 4, RADIUS);
        }
        close_site(&s);
    }
}

/* Among tumbled blocks. A live character that starts where a link does must end where it says. */
static void links_hold_for_a_live_character(amble_mode mode) {
    uint64_t seed = 7;
    SWEEP(rate, 30, 120) {
        site s = open_site(rate, true);
        add_walls(&s, -2, -2, 2, 2);
        add_ground(&s, -2, -2, 2, 2, 0);
        for (int i = 0; i < 6; i++) {
            const amble_vec3 centre = xyz(random_in(&seed, -0.5, 2), random_in(&seed, -2, 2), 0);
            add_static(&s.f, box_shape(&s.f, xyz(1, 1.2, 0.8)), centre, random_turn(&seed));
        }
        place_surveyor(&s, mode, xyz(-1.6, 0, 0), NULL);
        s.def.jump_height = 1;
        const uint32_t links = run_survey(&s).links;
        double tried = 0, held = 0;
        AMBLE_SIZED(amble_leg, link);
        for (uint32_t i = 0; i < links; i += 3, tried++) {
            CHECK_OK(amble_survey_get_link(s.survey, i, &link));
            CHECK_OK(amble_character_reset(s.who.world, s.who.id));
            CHECK_OK(amble_character_teleport(s.who.world, s.who.id, link.start));
            run_tick(&s.f);
            held += carry_out(&s, &link);
        }
        set_case("%g Hz, %g links", rate, tried);
        CHECK_RANGE(held / tried, 0.99, 1);
        close_site(&s);
    }
}

static void bounds_end_a_survey_and_list_what_it_missed(void) {
    site s = open_site(60, false);
    add_floor(&s.f);
    add_block(&s.f, xyz(1, -1, 2.5), xyz(2, 1, 3));
    place_surveyor(&s, AMBLE_KINEMATIC, xyz(0, 0, 0), NULL);
    s.def.bounded = true;
    s.def.low = xyz(-2.3, -2.3, -1);
    s.def.high = xyz(2.3, 2.3, 4);
    const amble_survey_info info = run_survey(&s);
    CHECK_EQUAL(info.spots, 11 * 11);
    CHECK_EQUAL(info.unreached, 2 * 5);
    amble_vec3 point;
    CHECK_OK(amble_survey_get_unreached(s.survey, 0, &point));
    CHECK_NEAR(point.z, 3, TOUCH);
    close_site(&s);
}

static void a_side_scroller_keeps_to_its_plane(amble_mode mode) {
    site s = open_corridor(false);
    add_ground(&s, 3, -1, 8, 1, 0.8);
    place_surveyor(&s, mode, xyz(0, 0, 0), NULL);
    CHECK_OK(amble_character_set_plane_normal(s.who.world, s.who.id, &(amble_vec3){0, 1, 0}));
    s.def.jump_height = 1;
    CHECK_RANGE(run_survey(&s).spots, 15, 24);
    CHECK_EQUAL(count_trapped(&s), 0);
    CHECK(travel_to(&s, xyz(7, 0, 0.8)) & KIND(JUMP));
    close_site(&s);
}

static void up_may_be_any_direction(void) {
    const amble_quat turn = turn_about(xyz(1, 2, 0), 70);
    site s = open_site(60, false);
    CHECK_OK(amble_sim_set_gravity(s.f.sim, turned(turn, xyz(0, 0, -GRAVITY))));
    add_static(&s.f, box_shape(&s.f, xyz(2, 2, 1)), turned(turn, xyz(0, 0, -0.5)), turn);
    add_static(&s.f, box_shape(&s.f, xyz(2, 2, 1)), turned(turn, xyz(4, 0, 0)), turn);
    place_surveyor(&s, AMBLE_KINEMATIC, turned(turn, xyz(0, 0, 0.01)), NULL);
    s.def.jump_height = 1;
    CHECK(run_survey(&s).leaks > 0);
    CHECK_EQUAL(count_trapped(&s), 0);
    CHECK(travel_to(&s, turned(turn, xyz(4, 0, 0.5))) & KIND(JUMP));
    close_site(&s);
}

const test_case reach_tests[] = {IN_BOTH_MODES(a_sound_room_is_covered),
                                 IN_BOTH_MODES(a_step_is_reached_up_to_the_limit),
                                 IN_BOTH_MODES(a_pit_is_a_trap_unless_a_jump_gets_out),
                                 IN_BOTH_MODES(a_gap_is_jumped_up_to_the_limit),
                                 IN_BOTH_MODES(a_ladder_is_climbed_both_ways),
                                 IN_BOTH_MODES(a_swimmer_dives_under_a_wall),
                                 IN_BOTH_MODES(a_pool_has_one_spot_for_each_depth_and_is_left_by_its_bank),
                                 ONCE(no_spot_on_an_edge_is_a_false_trap),
                                 IN_BOTH_MODES(links_hold_for_a_live_character),
                                 ONCE(bounds_end_a_survey_and_list_what_it_missed),
                                 IN_BOTH_MODES(a_side_scroller_keeps_to_its_plane),
                                 ONCE(up_may_be_any_direction),
                                 END_OF_TESTS};
