/* The event queue. */
#include "tests/support/fixture.h"

static amble_event next_event(const fixture *f) {
    AMBLE_SIZED(amble_event, event);
    CHECK_OK(amble_world_next_event(f->world, &event));
    return event;
}

static void events_wait_in_order_until_drained(amble_mode mode) {
    fixture f = open_fixture(60, NULL);
    amble_object floor = add_floor(&f);
    amble_settings settings = amble_default_settings(1);
    settings.event_mask = 1U << AMBLE_EVENT_JUMPED | 1U << AMBLE_EVENT_LANDED;
    actor who = spawn_settled(&f, mode, xyz(0, 0, 0), &settings);
    queue_jump(who, 5);
    run_for(&f, 3);
    CHECK_EQUAL(stats_of(f.world).events_queued, 2);
    amble_event jumped = next_event(&f), landed = next_event(&f);
    CHECK(jumped.type == AMBLE_EVENT_JUMPED && jumped.character == who.id && jumped.object == floor);
    CHECK(landed.type == AMBLE_EVENT_LANDED && landed.character == who.id && landed.object == floor);
    CHECK_EQUAL(jumped.tick, 16);
    CHECK_EQUAL(landed.tick, 15 + ceil(60 * 10 / GRAVITY));
    CHECK_NEAR(jumped.value, 5, 1e-9);
    CHECK_NEAR(landed.value, 5, GRAVITY * f.tick);
    CHECK_REFUSED(amble_world_next_event(f.world, &landed), AMBLE_NOT_FOUND, "event");
    close_fixture(&f);
}

static void toggle(actor who, int count) {
    for (int i = 0; i < count; i++)
        CHECK_OK(amble_character_set_mode(who.world, who.id, (amble_mode)!state_of(who).mode));
}

/* Each event is stamped with its place in the series, as the height of the feet. */
static void a_full_queue_drops_the_oldest_and_keeps_its_order_as_it_grows(void) {
    amble_world_def def = amble_default_world_def();
    def.event_capacity = 4;
    fixture f = open_fixture(60, &def);
    actor who = spawn(f.world, AMBLE_KINEMATIC, xyz(0, 0, 0), NULL);
    for (int i = 0; i < 60; i++) {
        if (i == 50) spawn(f.world, AMBLE_KINEMATIC, xyz(9, 0, 0), NULL);
        CHECK_OK(amble_character_teleport(f.world, who.id, xyz(0, 0, i)));
        toggle(who, 1);
    }
    CHECK_EQUAL(stats_of(f.world).events_dropped, 50 - (4 + 16));
    for (int i = 30; i < 60; i++) CHECK_NEAR(next_event(&f).point.z, i, 1e-9);
    CHECK_EQUAL(stats_of(f.world).events_queued, 0);
    close_fixture(&f);
}

static void contacts_list_what_is_touched(amble_mode mode) {
    fixture f = open_fixture(60, NULL);
    amble_object floor = add_floor(&f), wall = add_block(&f, xyz(1, -9, 0), xyz(2, 9, 3));
    actor who = spawn_settled(&f, mode, xyz(0, 0, 0), NULL);
    drain_events(f.world, AMBLE_EVENT_CONTACT_BEGAN, NULL);
    walk(who, 2, 0);
    run_for(&f, 1);
    amble_event event;
    CHECK_EQUAL(drain_events(f.world, AMBLE_EVENT_CONTACT_BEGAN, &event), 1);
    CHECK_EQUAL(event.object, wall);
    CHECK_EQUAL(state_of(who).contact_count, 2);
    for (uint32_t i = 0; i < 2; i++) {
        AMBLE_SIZED(amble_contact, contact);
        CHECK_OK(amble_character_get_contact(f.world, who.id, i, &contact));
        CHECK(contact.object == floor || contact.object == wall);
        CHECK_VEC(contact.normal, contact.object == wall ? xyz(-1, 0, 0) : xyz(0, 0, 1), 1e-6);
        CHECK_RANGE(contact.distance, 0, TOUCH);
    }
    walk(who, -2, 0);
    run_for(&f, 1);
    CHECK_EQUAL(drain_events(f.world, AMBLE_EVENT_CONTACT_ENDED, &event), 1);
    CHECK_EQUAL(event.object, wall);
    close_fixture(&f);
}

const test_case event_tests[] = {
    IN_BOTH_MODES(events_wait_in_order_until_drained),
    ONCE(a_full_queue_drops_the_oldest_and_keeps_its_order_as_it_grows),
    IN_BOTH_MODES(contacts_list_what_is_touched),
    END_OF_TESTS,
};
