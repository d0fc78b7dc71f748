/* Would it fit, where is a free spot, and where would a move end. */
#include "tests/game/rig.h"

static bool fits(const rig *r, amble_vec3 feet, double height) {
    bool answer = false;
    CHECK_OK(amble_character_fits(WHO(*r), &feet, height, &answer));
    return answer;
}

static amble_vec3 predicted(const rig *r, amble_vec3 move) {
    amble_vec3 end = xyz(NAN, NAN, NAN);
    CHECK_OK(amble_character_predict_move(WHO(*r), move, &end));
    return end;
}

static rig standing(amble_mode mode) {
    rig r = {.f = open_fixture(60, NULL)};
    stand(&r, mode, NULL);
    return r;
}

static void the_capsule_fits_where_it_overlaps_nothing(amble_mode mode) {
    rig r = standing(mode);
    const amble_surface water = medium_surface(AMBLE_WATER);
    amble_object beam = add_block(&r.f, xyz(50, -1, 1.2), xyz(52, 1, 3));
    add_volume(&r.f, xyz(-9, -9, 0), xyz(-5, 9, 3), &water);
    spawn(r.f.world, mode, xyz(0, 3, 0), NULL);
    CHECK(fits(&r, xyz(0, 0, 0), HEIGHT) && !fits(&r, xyz(0, 0, -0.005), HEIGHT));
    CHECK(fits(&r, xyz(51, 0, 0), 1.195) && !fits(&r, xyz(51, 0, 0), 1.205));
    CHECK(fits(&r, xyz(50 - RADIUS - 0.005, 0, 0), HEIGHT) &&
          !fits(&r, xyz(50 - RADIUS + 0.005, 0, 0), HEIGHT));
    CHECK(fits(&r, xyz(0, 2.39, 0), HEIGHT) && !fits(&r, xyz(0, 2.41, 0), HEIGHT));
    CHECK(fits(&r, xyz(-7, 0, 0), HEIGHT));
    CHECK_OK(amble_character_ignore(WHO(r), beam, true));
    CHECK(fits(&r, xyz(51, 0, 0), HEIGHT));
    bool answer = false;
    CHECK_REFUSED(amble_character_fits(WHO(r), NULL, (is_flat_based() ? RADIUS : 2 * RADIUS) - 0.1, &answer),
                  AMBLE_INVALID_ARGUMENT, "height");
    close_fixture(&r.f);
}

static void a_croucher_can_ask_for_room_to_stand(amble_mode mode) {
    rig r = standing(mode);
    add_block(&r.f, xyz(1, -1, 1.2), xyz(3, 1, 3));
    CHECK_OK(amble_character_resize(WHO(r), 1, AMBLE_ANCHOR_FEET));
    walk(r.who, 2, 0);
    SWEEP(expected, 0, 1) {
        run_for(&r.f, 1);
        bool answer = !expected;
        CHECK_OK(amble_character_fits(WHO(r), NULL, HEIGHT, &answer));
        CHECK_EQUAL(answer, expected);
    }
    close_fixture(&r.f);
}

static void the_free_spot_is_the_nearest_whatever_the_range(amble_mode mode) {
    rig r = standing(mode);
    add_block(&r.f, xyz(10, -3, 0), xyz(16, 3, 9));
    add_block(&r.f, xyz(30, -3, tallness() / 1.8), xyz(36, 3, 9)); /* too low to stand under */
    const double gap = nose() + SKIN;
    const amble_vec3 cases[][2] = {{{5, 0, 1}, {5, 0, 1}},
                                   {{5, 0, -0.2}, {5, 0, SKIN}},
                                   {{9.9, 0, SKIN}, {10 - gap, 0, SKIN}},
                                   {{13, 2, SKIN}, {13, 3 + RADIUS + SKIN, SKIN}},
                                   {{is_lying() ? 30.2 : 31.2, 0.5, SKIN}, {30 - gap, 0.5, SKIN}}};
    SWEEP(range, 2, 1000) for (size_t i = 0; i < COUNT_OF(cases); i++) {
        set_case("range %g, case %zu", range, i);
        amble_vec3 spot = {0};
        CHECK_OK(amble_character_find_free_spot(WHO(r), cases[i][0], range, &spot));
        CHECK_VEC(spot, cases[i][1], 0.01);
        CHECK(fits(&r, spot, HEIGHT));
    }
    amble_vec3 untouched = xyz(1, 2, 3);
    CHECK_REFUSED(amble_character_find_free_spot(WHO(r), xyz(13, 0, 3), 2, &untouched), AMBLE_NOT_FOUND,
                  "range");
    CHECK_VEC(untouched, xyz(1, 2, 3), 0);
    CHECK_VEC(travel(&r), xyz(0, 0, 0), 0);
    close_fixture(&r.f);
}

static void a_predicted_move_slides_steps_and_flies(amble_mode mode) {
    rig r = {.f = open_fixture(60, NULL)};
    add_floor(&r.f);
    add_block(&r.f, xyz(1, -9, 0), xyz(9, 9, 0.3));
    add_block(&r.f, xyz(3, -9, 0), xyz(4, 9, 3));
    add_block(&r.f, xyz(-9, -9, 3), xyz(9, 9, 4));
    drop(&r, mode, xyz(0, 0, 0), NULL);
    SWEEP(wait, 0, 0.1) {
        set_case("after %g s", wait);
        run_for(&r.f, wait);
        CHECK_VEC(predicted(&r, xyz(-40, 30, 0)), xyz(-40, 30, SKIN), 1e-3);
        CHECK_VEC(predicted(&r, xyz(5, 2, 0)), xyz(3 - nose() - SKIN, 2, 0.3 + SKIN), 0.02);
        CHECK_VEC(predicted(&r, xyz(-1, 0, 5)), xyz(-1, 0, 3 - tallness() - SKIN), 1e-3);
    }
    CHECK_OK(amble_character_set_locomotion(WHO(r), AMBLE_NO_CLIP));
    CHECK_VEC(predicted(&r, xyz(5, 0, -5)), xyz(5, 0, SKIN - 5), 1e-3);
    CHECK_VEC(travel(&r), xyz(0, 0, SKIN), 1e-3);
    close_fixture(&r.f);
}

static void a_prediction_is_where_walking_ends(amble_mode mode) {
    AT_EACH_RATE(r) {
        stand(&r, mode, NULL);
        const double ramp[4][2] = {{1, 0}, {9, 0}, {9, 1}, {3, 1}};
        add_prism(&r.f, ramp, 4);
        add_block(&r.f, xyz(-9, 1, 0), xyz(9, 2, 5));
        amble_vec3 end = predicted(&r, xyz(5, 1, 0));
        walk(r.who, 5, 1);
        run_for(&r.f, 1);
        CHECK_VEC(feet_of(r.who), end, 0.03);
    }
}

const test_case query_tests[] = {
    IN_BOTH_MODES_FOR(UPRIGHT_SHAPES, the_capsule_fits_where_it_overlaps_nothing),
    IN_BOTH_MODES_FOR(UPRIGHT_SHAPES, a_croucher_can_ask_for_room_to_stand),
    IN_BOTH_MODES(the_free_spot_is_the_nearest_whatever_the_range),
    IN_BOTH_MODES(a_predicted_move_slides_steps_and_flies),
    IN_BOTH_MODES(a_prediction_is_where_walking_ends),
    END_OF_TESTS};
