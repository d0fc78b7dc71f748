/* The navigator's calls: bad input, lifetimes, memory and rollback. */
#include "tests/going/outing.h"

#include <stdlib.h>
#include <string.h>

static outing o;

enum { most_blob_bytes = 16384 };

typedef struct snapshot {
    unsigned char character[AMBLE_MAX_BLOB_SIZE], trip[most_blob_bytes];
    size_t character_size, trip_size;
} snapshot;

static void save_walker(int index, snapshot *saved) {
    const amble_character_id id = o.walkers[index].id;
    CHECK_OK(amble_character_save(o.f.world, id, saved->character, sizeof saved->character,
                                  &saved->character_size));
    CHECK_OK(amble_navigator_save(o.navigator, id, saved->trip, sizeof saved->trip, &saved->trip_size));
}

static void run_ticks(int count) {
    for (int i = 0; i < count; i++) run_outing_tick(&o);
}

/* A door that is half shut since the survey, and a ledge to jump onto beyond it. */
static void stage_busy_door(int count) {
    open_outing(&o, 60, AMBLE_KINEMATIC, AMBLE_PRESET_DEFAULT);
    add_block(&o.f, xyz(2, 3, 0), xyz(5, 5, 0.8));
    stage_door(&o, count, 3, 0.2);
    amble_survey *without_jumps = o.survey;
    survey_outing(&o, 5, 1);
    amble_survey_destroy(without_jumps);
    add_wall(&o, -0.1, -1.5, 0.1, 0.5);
    o.goals[0] = xyz(3.5, 4, 0.8);
    send_all(&o);
}

static void a_crowd_that_is_rolled_back_does_the_same_again(void) {
    enum { count = 6, span = 25 };
    static snapshot saved[count];
    stage_busy_door(count);
    while (o.seconds < 30 && run_outing(&o, 0) < count) {
        amble_vec3 ends[count];
        for (int i = 0; i < count; i++) save_walker(i, &saved[i]);
        run_ticks(span);
        for (int i = 0; i < count; i++) ends[i] = feet_of(o.walkers[i]);
        /* A new navigator has nothing but the blobs, and meets the walkers in another order. */
        CHECK_OK(amble_navigator_destroy(o.navigator));
        CHECK_OK(amble_navigator_create(o.f.world, NULL, &o.navigator));
        for (int i = count - 1; i >= 0; i--) {
            const amble_character_id id = o.walkers[i].id;
            CHECK_OK(amble_navigator_set_survey(o.navigator, id, o.survey));
            CHECK_OK(amble_character_restore(o.f.world, id, saved[i].character, saved[i].character_size));
            CHECK_OK(amble_navigator_restore(o.navigator, id, saved[i].trip, saved[i].trip_size));
        }
        run_ticks(span);
        set_case("at %g s", o.seconds);
        for (int i = 0; i < count; i++) CHECK_VEC(feet_of(o.walkers[i]), ends[i], 0);
    }
    CHECK_EQUAL(run_outing(&o, 0), count);
    close_outing(&o);
}

static void walkers_that_touch_are_rolled_back_exactly(void) {
    enum { count = 12 };
    static snapshot before[count], after[count], again;
    stage_busy_door(count);
    for (int tick = 0; tick < 300; tick++) {
        for (int i = 0; i < count; i++) save_walker(i, &before[i]);
        run_ticks(1);
        for (int i = 0; i < count; i++) save_walker(i, &after[i]);
        for (int i = 0; i < count; i++) {
            const amble_character_id id = o.walkers[i].id;
            CHECK_OK(amble_character_restore(o.f.world, id, before[i].character, before[i].character_size));
            CHECK_OK(amble_navigator_restore(o.navigator, id, before[i].trip, before[i].trip_size));
        }
        run_ticks(1);
        for (int i = 0; i < count; i++) {
            set_case("tick %d, walker %d", tick, i);
            save_walker(i, &again);
            CHECK(again.trip_size == after[i].trip_size &&
                  memcmp(again.trip, after[i].trip, again.trip_size) == 0);
        }
    }
    CHECK(o.touching_ticks > 0);
    close_outing(&o);
}

static void a_damaged_blob_is_refused_or_harmless(void) {
    static snapshot saved, damaged, after;
    stage_busy_door(1);
    run_ticks(30);
    save_walker(0, &saved);
    const amble_character_id id = o.walkers[0].id;
    for (size_t size = 0; size < saved.trip_size; size += 7)
        CHECK_REFUSED(amble_navigator_restore(o.navigator, id, saved.trip, size), AMBLE_INVALID_ARGUMENT,
                      "blob");
    save_walker(0, &after);
    CHECK(after.trip_size == saved.trip_size && memcmp(after.trip, saved.trip, saved.trip_size) == 0);
    for (size_t at = 0; at < saved.trip_size; at += at % 8 ? 1 : 7) {
        damaged = saved;
        damaged.trip[at] ^= at % 8 ? 0x41 : 0x01;
        if (amble_navigator_restore(o.navigator, id, damaged.trip, damaged.trip_size).code != AMBLE_OK)
            continue;
        for (int i = 0; i < 4; i++) amble_navigator_update(o.navigator, o.f.tick);
        CHECK(isfinite(norm(state_of(o.walkers[0]).wanted_velocity)));
    }
    damaged = saved;
    damaged.trip[8]++;
    CHECK_REFUSED(amble_navigator_restore(o.navigator, id, damaged.trip, damaged.trip_size), AMBLE_MISMATCH,
                  "newer");
    close_outing(&o);
}

static void bad_input_is_named_and_leaves_the_trip_alone(void) {
    open_outing(&o, 60, AMBLE_KINEMATIC, AMBLE_PRESET_DEFAULT);
    stage_circle(&o, 1, 2);
    send_all(&o);
    const amble_character_id id = o.walkers[0].id;
    amble_trip trip = amble_default_trip(xyz(NAN, 0, 0));
    CHECK_REFUSED(amble_navigator_go(o.navigator, id, &trip), AMBLE_INVALID_ARGUMENT, "goal");
    trip.goal.x = 0;
    trip.speed = -1;
    CHECK_REFUSED(amble_navigator_go(o.navigator, id, &trip), AMBLE_INVALID_ARGUMENT, "speed");
    trip.speed = 0;
    trip.waypoint_count = 1;
    CHECK_REFUSED(amble_navigator_go(o.navigator, id, &trip), AMBLE_INVALID_ARGUMENT, "waypoints");
    trip.waypoint_count = AMBLE_MAX_WAYPOINTS + 1;
    CHECK_REFUSED(amble_navigator_go(o.navigator, id, &trip), AMBLE_INVALID_ARGUMENT, "100,000");
    CHECK_REFUSED(amble_navigator_go(NULL, id, &trip), AMBLE_INVALID_ARGUMENT, "navigator");
    CHECK_REFUSED(amble_navigator_update(o.navigator, 0), AMBLE_INVALID_ARGUMENT, "seconds");
    const amble_obstacle obstacle = {.size = sizeof obstacle, .radius = -1};
    CHECK_REFUSED(amble_navigator_set_obstacles(o.navigator, &obstacle, 1), AMBLE_INVALID_ARGUMENT, "radius");
    amble_navigator_def def = amble_default_navigator_def(1);
    def.horizon = 0;
    CHECK_REFUSED(amble_navigator_create(o.f.world, &def, &o.navigator), AMBLE_INVALID_ARGUMENT, "horizon");
    const actor stranger = spawn(o.f.world, AMBLE_KINEMATIC, xyz(9, 9, 0), NULL);
    CHECK_REFUSED(amble_navigator_stop(o.navigator, stranger.id), AMBLE_NOT_FOUND, "not been added");
    CHECK_EQUAL(run_outing(&o, 2), 1);
    close_outing(&o);
}

static void walkers_may_be_stopped_disabled_and_destroyed_on_the_way(void) {
    stage_busy_door(4);
    run_ticks(10);
    CHECK_OK(amble_navigator_stop(o.navigator, o.walkers[0].id));
    CHECK_OK(amble_character_set_enabled(o.f.world, o.walkers[1].id, false));
    CHECK_OK(amble_character_destroy(o.f.world, o.walkers[3].id));
    o.count--;
    const amble_vec3 stopped = feet_of(o.walkers[0]);
    run_ticks(60);
    CHECK_VEC(feet_of(o.walkers[0]), stopped, TOUCH);
    CHECK_EQUAL(trip_of(&o, 0).status, AMBLE_TRIP_NONE);
    CHECK_REFUSED(amble_navigator_remove(o.navigator, o.walkers[3].id), AMBLE_STALE_ID, "");
    CHECK_OK(amble_character_set_enabled(o.f.world, o.walkers[1].id, true));
    CHECK_EQUAL(run_outing(&o, 20), 2);
    close_outing(&o);
}

typedef struct ledger {
    size_t bytes;
    int calls, failing_call;
    bool is_empty;
} ledger;

static void *lend(void *user, size_t size) {
    ledger *books = user;
    if (++books->calls == books->failing_call || books->is_empty) return NULL;
    books->bytes += size;
    return malloc(size);
}

static void take_back(void *user, void *block, size_t size) {
    ((ledger *)user)->bytes -= size;
    free(block);
}

/* Repeats a call that ran out of memory. */
#define RETRIED(call) CHECK((call).code == AMBLE_OK || (call).code == AMBLE_OK)

static void any_allocation_may_fail_and_none_is_lost(void) {
    stage_busy_door(1);
    const actor walker = o.walkers[0];
    const amble_vec3 start = feet_of(walker);
    const amble_trip trip = amble_default_trip(o.goals[0]);
    for (int failing = 1, calls = 1; failing <= calls; failing++) {
        set_case("call %d", failing);
        ledger books = {.failing_call = failing};
        amble_navigator_def def = amble_default_navigator_def(1);
        def.allocator = (amble_allocator){.allocate = lend, .release = take_back, .user = &books};
        amble_navigator *navigator = NULL;
        CHECK_OK(amble_character_teleport(o.f.world, walker.id, start));
        RETRIED(amble_navigator_create(o.f.world, &def, &navigator));
        RETRIED(amble_navigator_set_survey(navigator, walker.id, o.survey));
        RETRIED(amble_navigator_go(navigator, walker.id, &trip));
        EACH_TICK(&o.f, 8) RETRIED(amble_navigator_update(navigator, o.f.tick));
        CHECK_VEC(feet_of(walker), o.goals[0], 0.1);
        CHECK_OK(amble_navigator_destroy(navigator));
        CHECK_EQUAL(books.bytes, 0);
        calls = books.calls;
    }
    close_outing(&o);
}

/* The tiles are too many for the memory that the world has at hand, and lie only under the jump. */
static void a_jump_that_cannot_be_rehearsed_is_an_error_and_closes_no_way(void) {
    ledger books = {0};
    amble_world_def def = amble_default_world_def();
    def.allocator = (amble_allocator){.allocate = lend, .release = take_back, .user = &books};
    open_outing_in(&o, open_fixture(60, &def), AMBLE_KINEMATIC, AMBLE_PRESET_DEFAULT);
    add_block(&o.f, xyz(-4, -1, -1), xyz(0, 1, 0));
    add_block(&o.f, xyz(2.5, -1, -1), xyz(8, 1, 0));
    add_walker(&o, xyz(-3, 0, 0), xyz(7, 0, 0));
    survey_outing(&o, 9, 1.15);
    send_all(&o);
    run_outing_tick(&o);
    for (int i = 0; i < 300; i++) add_block(&o.f, xyz(2.5, -1, -0.5), xyz(4, 1, -0.0001 * i));
    int refusals = 0;
    EACH_TICK(&o.f, 5) {
        books.is_empty = true;
        refusals += amble_navigator_update(o.navigator, o.f.tick).code == AMBLE_OUT_OF_MEMORY;
        books.is_empty = false;
    }
    CHECK(refusals > 0);
    CHECK_EQUAL(run_outing(&o, 10), 1);
    CHECK_EQUAL(trip_of(&o, 0).detours, 0);
    close_outing(&o);
}

const test_case call_tests[] = {ONCE(a_crowd_that_is_rolled_back_does_the_same_again),
                                ONCE(walkers_that_touch_are_rolled_back_exactly),
                                ONCE(a_damaged_blob_is_refused_or_harmless),
                                ONCE(bad_input_is_named_and_leaves_the_trip_alone),
                                ONCE(walkers_may_be_stopped_disabled_and_destroyed_on_the_way),
                                ONCE(any_allocation_may_fail_and_none_is_lost),
                                ONCE(a_jump_that_cannot_be_rehearsed_is_an_error_and_closes_no_way),
                                END_OF_TESTS};
