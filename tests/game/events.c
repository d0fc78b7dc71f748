/* Events, and the list of contacts. */
#include "tests/game/rig.h"

typedef struct journal {
    int count;
    amble_event events[64];
} journal;

static journal read_events(const rig *r) {
    journal read = {0};
    AMBLE_SIZED(amble_event, event);
    while (amble_world_next_event(r->f.world, &event).code == AMBLE_OK &&
           CHECK(read.count < (int)COUNT_OF(read.events))) {
        CHECK_EQUAL(event.character, r->who.id);
        read.events[read.count++] = event;
    }
    return read;
}

/* The one event of that type. */
static amble_event only(const journal *read, amble_event_type type) {
    amble_event found = {0};
    int count = 0;
    for (int i = 0; i < read->count; i++)
        if (read->events[i].type == type && count++ == 0) found = read->events[i];
    CHECK_EQUAL(count, 1);
    return found;
}

static void a_jump_reports_each_stage_in_order(amble_mode mode) {
    AT_EACH_RATE(r) {
        stand(&r, mode, NULL);
        jump(&r, 5);
        run_for(&r.f, 1.5);
        const amble_event_type order[] = {AMBLE_EVENT_JUMPED, AMBLE_EVENT_LEFT_GROUND,
                                          AMBLE_EVENT_CONTACT_ENDED, AMBLE_EVENT_LANDED,
                                          AMBLE_EVENT_CONTACT_BEGAN};
        journal read = read_events(&r);
        CHECK_EQUAL(read.count, COUNT_OF(order));
        for (size_t i = 0; i < COUNT_OF(order); i++) {
            CHECK_EQUAL(read.events[i].type, order[i]);
            CHECK_EQUAL(read.events[i].object, r.floor);
        }
        CHECK_NEAR(read.events[0].value, 5, 0);
        CHECK_NEAR(read.events[3].value, 5, 0.02);
        CHECK_NEAR((double)(read.events[3].tick - read.events[0].tick) * r.f.tick, 10 / GRAVITY,
                   r.f.tick + 1e-3);
    }
}

static void the_impact_speed_is_relative_to_the_ground(amble_mode mode) {
    SWEEP(lift, -1, 0, 2) AT_EACH_RATE(r) {
        add_mover(&r.f, xyz(0, 0, -0.5), xyz(4, 4, 1), xyz(0, 0, lift));
        drop(&r, mode, xyz(0, 0, 3 + SKIN), NULL);
        run_for(&r.f, 1.2);
        journal read = read_events(&r);
        CHECK_NEAR(only(&read, AMBLE_EVENT_LANDED).value, sqrt(lift * lift + 2 * GRAVITY * 3),
                   0.02 + fabs(lift) * 2 * r.f.tick);
    }
}

static void the_impact_speed_is_no_more_than_terminal(amble_mode mode) {
    AT_EACH_RATE(r) {
        amble_settings settings = amble_default_settings(1);
        settings.terminal_speed = 4;
        add_floor(&r.f);
        drop(&r, mode, xyz(0, 0, 3), &settings);
        run_for(&r.f, 1.2);
        journal read = read_events(&r);
        CHECK_RANGE(only(&read, AMBLE_EVENT_LANDED).value, 4 - GRAVITY * r.f.tick, 4);
    }
}

static void walking_off_an_edge_leaves_the_ground_once(amble_mode mode) {
    SWEEP(speed, 0.5, 4) AT_EACH_RATE(r) {
        add_block(&r.f, xyz(-5, -5, -1), xyz(0.2, 5, 0));
        enter(&r, mode, xyz(0, 0, 0), NULL);
        walk(r.who, speed, 0);
        run_for(&r.f, 1.5);
        journal read = read_events(&r);
        only(&read, AMBLE_EVENT_LEFT_GROUND);
        only(&read, AMBLE_EVENT_CONTACT_ENDED);
        CHECK_EQUAL(read.count, 2);
    }
}

static void a_step_is_reported_once_with_its_height(amble_mode mode) {
    SWEEP(height, 0.05, 0.2, 0.38) AT_EACH_RATE(r) {
        stand(&r, mode, NULL);
        add_block(&r.f, xyz(1, -5, 0), xyz(5, 5, height));
        SWEEP(way, 1, -1) {
            walk(r.who, 2 * way, 0);
            run_for(&r.f, 1);
            journal read = read_events(&r);
            CHECK_NEAR(only(&read, AMBLE_EVENT_STEPPED).value, way * height, 2e-3);
        }
    }
}

static void a_ramp_is_no_step(amble_mode mode) {
    AT_EACH_RATE(r) {
        stand(&r, mode, NULL);
        const double ramp[4][2] = {{1, 0}, {7, 0}, {4.5, 1}, {3, 1}};
        add_prism(&r.f, ramp, 4);
        walk(r.who, 4, 0);
        run_for(&r.f, 2.2);
        CHECK_EQUAL(drain_events(r.f.world, AMBLE_EVENT_STEPPED, NULL), 0);
    }
}

static void hitting_the_head_reports_the_speed(amble_mode mode) {
    AT_EACH_RATE(r) {
        stand(&r, mode, NULL);
        amble_object ceiling = add_block(&r.f, xyz(-5, -5, tallness() + 0.5), xyz(5, 5, 4));
        jump(&r, 5);
        run_for(&r.f, 1);
        journal read = read_events(&r);
        amble_event hit = only(&read, AMBLE_EVENT_HIT_HEAD);
        CHECK_EQUAL(hit.object, ceiling);
        CHECK_VEC(hit.normal, xyz(0, 0, -1), EXACT);
        CHECK_NEAR(hit.value, sqrt(25 - 2 * GRAVITY * 0.5), GRAVITY * r.f.tick + 0.02);
    }
}

static void a_wall_is_listed_while_it_is_touched(amble_mode mode) {
    AT_EACH_RATE(r) {
        stand(&r, mode, NULL);
        amble_object wall = add_block(&r.f, xyz(1, -5, 0), xyz(2, 5, 3));
        walk(r.who, 2, 1);
        run_for(&r.f, 1);
        journal read = read_events(&r);
        CHECK_EQUAL(only(&read, AMBLE_EVENT_CONTACT_BEGAN).object, wall);
        CHECK_EQUAL(state_of(r.who).contact_count, 2);
        AMBLE_SIZED(amble_contact, contact);
        for (uint32_t i = 0; i < 2; i++) {
            CHECK_OK(amble_character_get_contact(WHO(r), i, &contact));
            CHECK_VEC(contact.normal, contact.object == wall ? xyz(-1, 0, 0) : xyz(0, 0, 1), EXACT);
            CHECK_NEAR(contact.distance, SKIN, 1e-3);
        }
        CHECK_REFUSED(amble_character_get_contact(WHO(r), 2, &contact), AMBLE_INVALID_ARGUMENT, "index");
        walk(r.who, -1, 0);
        run_for(&r.f, 0.1);
        read = read_events(&r);
        CHECK_EQUAL(only(&read, AMBLE_EVENT_CONTACT_ENDED).object, wall);
        CHECK_EQUAL(state_of(r.who).contact_count, 1);
    }
}

static void a_thin_trigger_is_entered_and_left_at_any_speed(amble_mode mode) {
    SWEEP(speed, 3, 20, 70) AT_EACH_RATE(r) {
        stand(&r, mode, NULL);
        amble_body_def def = body_def(AMBLE_BODY_STATIC, box_shape(&r.f, xyz(0.1, 4, 4)), xyz(1.5, 0, 2));
        def.sensor = true;
        amble_object trigger = add_body(&r.f, &def);
        uint64_t first_tick = stats_of(r.f.world).ticks;
        walk(r.who, speed, 0);
        run_for(&r.f, 1);
        CHECK_NEAR(travel(&r).x, speed, 1e-3);
        journal read = read_events(&r);
        amble_event entered = only(&read, AMBLE_EVENT_TRIGGER_ENTERED),
                    left = only(&read, AMBLE_EVENT_TRIGGER_LEFT);
        CHECK(entered.object == trigger && left.object == trigger && left.tick > entered.tick);
        CHECK_NEAR((double)(entered.tick - first_tick) * r.f.tick, (1.45 - nose()) / speed, r.f.tick + 1e-3);
    }
}

static void a_trigger_that_comes_and_goes_is_noticed_at_rest(amble_mode mode) {
    AT_EACH_RATE(r) {
        stand(&r, mode, NULL);
        const amble_surface surface = medium_surface(AMBLE_TRIGGER);
        amble_object trigger = add_volume(&r.f, xyz(-5, -5, -5), xyz(5, 5, 5), &surface);
        run_for(&r.f, 0.2);
        CHECK_OK(amble_sim_destroy_body(r.f.sim, trigger));
        run_for(&r.f, 0.2);
        journal read = read_events(&r);
        CHECK(only(&read, AMBLE_EVENT_TRIGGER_ENTERED).tick < only(&read, AMBLE_EVENT_TRIGGER_LEFT).tick);
        CHECK_VEC(travel(&r), xyz(0, 0, 0), 0);
    }
}

static void a_press_crushes_once(amble_mode mode) {
    AT_EACH_RATE(r) {
        stand(&r, mode, NULL);
        amble_object press = add_mover(&r.f, xyz(0, 0, tallness() + 0.7), xyz(6, 6, 1), xyz(0, 0, -1));
        run_for(&r.f, 0.1);
        CHECK(!state_of(r.who).crushed);
        run_for(&r.f, 0.4);
        CHECK(state_of(r.who).crushed);
        journal read = read_events(&r);
        CHECK_EQUAL(only(&read, AMBLE_EVENT_CRUSHED).object, press);
        CHECK_NEAR(travel(&r).z, 0, SKIN);
    }
}

static void a_change_of_mode_is_reported_once(void) {
    rig r = {.f = open_fixture(60, NULL)};
    stand(&r, AMBLE_KINEMATIC, NULL);
    CHECK_OK(amble_character_set_mode(WHO(r), AMBLE_DYNAMIC));
    CHECK_OK(amble_character_set_mode(WHO(r), AMBLE_DYNAMIC));
    run_for(&r.f, 0.1);
    journal read = read_events(&r);
    CHECK_NEAR(only(&read, AMBLE_EVENT_MODE_CHANGED).value, AMBLE_DYNAMIC, 0);
    CHECK_EQUAL(read.count, 1);
    close_fixture(&r.f);
}

static void a_whole_jump_within_one_step_loses_no_event(amble_mode mode) {
    AT_EACH_RATE(r) {
        stand(&r, mode, NULL);
        add_block(&r.f, xyz(-5, -5, tallness() + 0.5), xyz(5, 5, 4));
        jump(&r, 5);
        CHECK_OK(amble_sim_step(r.f.sim, 1, (uint32_t)ticks_in(&r.f, 1)));
        journal read = read_events(&r);
        uint64_t hit = only(&read, AMBLE_EVENT_HIT_HEAD).tick;
        CHECK(only(&read, AMBLE_EVENT_JUMPED).tick < hit && hit < only(&read, AMBLE_EVENT_LANDED).tick);
        CHECK_EQUAL(stats_of(r.f.world).events_dropped, 0);
    }
}

static void the_mask_selects_events(amble_mode mode) {
    rig r = {.f = open_fixture(60, NULL)};
    amble_settings settings = amble_default_settings(1);
    settings.event_mask = 1U << AMBLE_EVENT_LANDED;
    stand(&r, mode, &settings);
    jump(&r, 3);
    run_for(&r.f, 1);
    journal read = read_events(&r);
    only(&read, AMBLE_EVENT_LANDED);
    CHECK_EQUAL(read.count, 1);
    close_fixture(&r.f);
}

const test_case event_tests[] = {IN_BOTH_MODES(a_jump_reports_each_stage_in_order),
                                 IN_BOTH_MODES(the_impact_speed_is_relative_to_the_ground),
                                 IN_BOTH_MODES(the_impact_speed_is_no_more_than_terminal),
                                 IN_BOTH_MODES(walking_off_an_edge_leaves_the_ground_once),
                                 IN_BOTH_MODES(a_step_is_reported_once_with_its_height),
                                 IN_BOTH_MODES(a_ramp_is_no_step),
                                 IN_BOTH_MODES(hitting_the_head_reports_the_speed),
                                 IN_BOTH_MODES(a_wall_is_listed_while_it_is_touched),
                                 IN_BOTH_MODES(a_thin_trigger_is_entered_and_left_at_any_speed),
                                 IN_BOTH_MODES(a_trigger_that_comes_and_goes_is_noticed_at_rest),
                                 IN_BOTH_MODES(a_press_crushes_once),
                                 ONCE(a_change_of_mode_is_reported_once),
                                 IN_BOTH_MODES(a_whole_jump_within_one_step_loses_no_event),
                                 IN_BOTH_MODES(the_mask_selects_events),
                                 END_OF_TESTS};
