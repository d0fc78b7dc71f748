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

const test_case reach_tests[] = {IN_BOTH_MODES(a_sound_room_is_covered),
                                 IN_BOTH_MODES(a_step_is_reached_up_to_the_limit),
                                 IN_BOTH_MODES(a_pit_is_a_trap_unless_a_jump_gets_out),
                                 IN_BOTH_MODES(a_gap_is_jumped_up_to_the_limit),
                                 IN_BOTH_MODES(a_ladder_is_climbed_both_ways),
                                 IN_BOTH_MODES(a_swimmer_dives_under_a_wall),
                                 END_OF_TESTS};
