/* Two characters report each other on the tick in which they come to touch, and no sooner. */
#include "tests/crowd/throng.h"

static bool touches(actor who, actor other) {
    for (uint32_t i = 0; i < state_of(who).contact_count; i++) {
        amble_contact contact = {.size = sizeof contact};
        CHECK_OK(amble_character_get_contact(who.world, who.id, i, &contact));
        if (contact.character == other.id) return true;
    }
    return false;
}

static void check_touch(const throng *pair) {
    const double gap = least_gap(pair);
    if (gap > TOUCH && gap < 2 * TOUCH) return;
    CHECK_EQUAL(touches(pair->members[0], pair->members[1]), gap <= TOUCH);
    CHECK_EQUAL(touches(pair->members[1], pair->members[0]), gap <= TOUCH);
}

static void a_meeting_is_reported_by_both_on_its_tick(amble_mode mode) {
    SWEEP(speed, 1, 9, 600) SWEEP(oncoming, 0, 4) {
        set_case("%g m/s, oncoming at %g", speed, oncoming);
        fixture f = open_on_floor(60, false);
        throng pair = {0};
        actor runner = join(&pair, &f, mode, xyz(0, 0, 0), NULL),
              other = join(&pair, &f, mode, xyz(1.5, 0, 0), NULL);
        run_for(&f, 0.25);
        drain_events(f.world, AMBLE_EVENT_CONTACT_BEGAN, NULL);
        walk(runner, speed, 0);
        walk(other, -oncoming, 0);
        bool touched = false;
        EACH_TICK(&f, 1) {
            check_touch(&pair);
            const bool began = !touched && touches(runner, other);
            CHECK_EQUAL(drain_events(f.world, AMBLE_EVENT_CONTACT_BEGAN, NULL), began ? 2 : 0);
            touched |= began;
        }
        CHECK(touched);
        walk(other, 2, 0);
        run_tick(&f);
        check_touch(&pair);
        close_fixture(&f);
    }
}

static void one_shoved_into_another_reports_it_and_forgets_it_when_it_goes(amble_mode mode) {
    fixture f = open_on_floor(30, false);
    throng pair = {0};
    actor pushed = join(&pair, &f, mode, xyz(0, 0, 0), NULL),
          other = join(&pair, &f, mode, xyz(1.5, 0, 0), NULL);
    add_mover(&f, xyz(-5, 0, 2.02), xyz(0.1, 9, 4), xyz(20, 0, 0));
    EACH_TICK(&f, 0.5) check_touch(&pair);
    CHECK(touches(other, pushed));
    CHECK_OK(amble_character_destroy(f.world, pushed.id));
    CHECK(!touches(other, pushed));
    close_fixture(&f);
}

const test_case touch_tests[] = {
    IN_BOTH_MODES(a_meeting_is_reported_by_both_on_its_tick),
    IN_BOTH_MODES(one_shoved_into_another_reports_it_and_forgets_it_when_it_goes),
    END_OF_TESTS,
};
