/* Ceilings and crouching. */
#include "tests/game/arena.h"
#include "tests/game/rig.h"

static void a_ceiling_within_the_limit_does_not_deflect_a_jump(amble_mode mode) {
    SWEEP(limit, 0, 29, 31) AT_EACH_RATE(r) {
        add_static(&r.f, box_shape(&r.f, xyz(6, 6, 0.2)), xyz(0, 0, 2.4), turn_about(xyz(0, 1, 0), 30));
        amble_settings settings = amble_default_settings(1);
        settings.ceiling_limit = limit;
        stand(&r, mode, &settings);
        jump(&r, 7);
        run_for(&r.f, 2);
        CHECK_EQUAL(drain_events(r.f.world, AMBLE_EVENT_HIT_HEAD, NULL) > 0, true);
        if (limit > 30) CHECK_VEC(travel(&r), xyz(0, 0, 0), EXACT);
        if (limit < 30) CHECK(travel(&r).x < -1);
    }
}

static void a_crouch_outlasts_the_settings_and_a_rollback(amble_mode mode) {
    rig r = {.f = open_fixture(60, NULL)};
    add_block(&r.f, xyz(1, -9, 1.2), xyz(3, 9, 2));
    stand(&r, mode, NULL);
    CHECK_OK(amble_character_crouch(WHO(r), 1.1, AMBLE_ANCHOR_FEET));
    const saved crouched = save(r.who);
    amble_settings reloaded = amble_default_settings(1);
    reloaded.height = 2;
    apply_settings(r.who, &reloaded);
    run_for(&r.f, 2);
    CHECK(state_of(r.who).height == 1.1 && settings_of(r.who).height == 2);
    CHECK_EQUAL(stats_of(r.f.world).resting_characters, 1);
    walk(r.who, 2, 0);
    run_for(&r.f, 1);
    CHECK_OK(amble_character_crouch(WHO(r), 0, AMBLE_ANCHOR_FEET));
    run_for(&r.f, 0.3);
    CHECK(state_of(r.who).height == 1.1);
    run_for(&r.f, 0.7);
    CHECK(state_of(r.who).height == 2);
    restore(r.who, &crouched);
    run_for(&r.f, 0.1);
    CHECK(state_of(r.who).height == 1.1);
    SWEEP(bad, -1, 0.5, 2.1, NAN)
    CHECK_REFUSED(amble_character_crouch(WHO(r), bad, AMBLE_ANCHOR_FEET), AMBLE_INVALID_ARGUMENT, "height");
    close_fixture(&r.f);
}

const test_case headroom_tests[] = {IN_BOTH_MODES(a_ceiling_within_the_limit_does_not_deflect_a_jump),
                                    IN_BOTH_MODES(a_crouch_outlasts_the_settings_and_a_rollback),
                                    END_OF_TESTS};
