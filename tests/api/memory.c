/* The host's allocator. */
#include "tests/api/playground.h"

#include <stdlib.h>

typedef struct ledger {
    long allocations, bytes;
    long refused; /* the number of an allocation to refuse, or 0 */
    bool exhausted;
} ledger;

static void *allocate(void *user, size_t size) {
    ledger *books = user;
    if (++books->allocations == books->refused || books->exhausted) return NULL;
    books->bytes += (long)size;
    return malloc(size);
}

static void release(void *user, void *memory, size_t size) {
    ((ledger *)user)->bytes -= (long)size;
    free(memory);
}

static amble_world_def counted_in(ledger *books) {
    amble_world_def def = amble_default_world_def();
    def.allocator = (amble_allocator){allocate, release, books};
    return def;
}

static void all_that_is_taken_is_given_back(amble_mode mode) {
    ledger books = {0};
    amble_world_def def = counted_in(&books);
    playground p = open_playground(mode, &def);
    while (p.tick < 30) play(&p);
    long before = books.bytes, reported = (long)stats_of(p.f.world).bytes;
    CHECK(reported > 0);
    CHECK_OK(amble_world_destroy(p.f.world));
    CHECK_EQUAL(before - books.bytes, reported);
    close_fixture(&p.f);
    CHECK_EQUAL(books.bytes, 0);
}

/* The walkers lap their own circles over the same geometry, with jumps, switches and undrained events. */
static void a_steady_tick_allocates_nothing(amble_mode mode) {
    enum { lap = 120, walkers = 4 };
    ledger books = {0};
    amble_world_def def = counted_in(&books);
    playground p = open_playground(mode, &def);
    for (int i = 0; i < CROWD_SIZE; i++)
        if (i % 16 != 10) CHECK_OK(amble_character_destroy(p.f.world, p.crowd[i].id));
    long warm = 0;
    for (int tick = 0; tick < 6 * lap; tick++) {
        if (tick == 3 * lap) warm = books.allocations;
        for (int i = 0; i < walkers; i++) {
            actor who = p.crowd[16 * i + 10];
            if (tick % lap == 0)
                CHECK_OK(amble_character_teleport(who.world, who.id, xyz(3 * i - 5, 2 * i - 4, 1)));
            if (tick % lap == 70) queue_jump(who, 3);
            if (tick % 20 == 0)
                CHECK_OK(amble_character_set_mode(who.world, who.id, (amble_mode)!state_of(who).mode));
            walk(who, 3 * cos_deg(3 * tick), 3 * sin_deg(3 * tick));
        }
        run_tick(&p.f);
    }
    CHECK_EQUAL(books.allocations, warm);
    close_fixture(&p.f);
}

static void characters_that_come_and_go_take_no_more_memory(amble_mode mode) {
    enum { count = 50, rounds = 6 };
    fixture f = open_fixture(60, NULL);
    add_floor(&f);
    uint64_t settled = 0;
    for (int round = 0; round < rounds; round++) {
        actor crowd[count];
        for (int i = 0; i < count; i++) crowd[i] = spawn(f.world, mode, xyz(i - 25, 0, 0), NULL);
        run_tick(&f);
        for (int i = 0; i < count; i++) CHECK_VEC(feet_of(crowd[i]), xyz(i - 25, 0, 0), TOUCH);
        for (int i = 0; i < count; i++) CHECK_OK(amble_character_destroy(f.world, crowd[i * 7 % count].id));
        if (round == 1) settled = stats_of(f.world).bytes;
    }
    CHECK_EQUAL(stats_of(f.world).bytes, settled);
    close_fixture(&f);
}

static bool meet_all(void *user, amble_character_id character, amble_object object) {
    (void)user;
    (void)character;
    (void)object;
    return true;
}

/* A filter makes it gather on every tick, here some thousands of triangles. */
static void a_very_fine_mesh_allocates_nothing_either(amble_mode mode) {
    enum { side = 100 };
    static const double heights[side * side];
    ledger books = {0};
    amble_world_def def = counted_in(&books);
    fixture f = open_fixture(60, &def);
    amble_shape_def field = amble_default_shape_def(AMBLE_SHAPE_HEIGHTFIELD);
    field.heights = heights;
    field.columns = field.rows = side;
    field.spacing = 0.03;
    add_static(&f, make_shape(&f, &field), xyz(0, 0, 0), no_turn());
    actor who = spawn(f.world, mode, xyz(0, 0, 0), NULL);
    CHECK_OK(amble_world_set_filter(f.world, meet_all, NULL));
    run_for(&f, 0.1);
    long warm = books.allocations;
    run_for(&f, 0.2);
    CHECK(is_grounded(who));
    CHECK_EQUAL(books.allocations, warm);
    close_fixture(&f);
}

static fixture open_room(ledger *books) {
    amble_world_def def = counted_in(books);
    fixture f = open_fixture(60, &def);
    add_prism(&f, (const double[][2]){{2, 0}, {3, 0}, {3, 3}, {2, 3}}, 4);
    add_mover(&f, xyz(0, 1.2, 1), xyz(1, 1, 1), xyz(0.1, 0, 0));
    f.mesh_blocks = true;
    add_floor(&f);
    return f;
}

static void any_one_allocation_may_fail(amble_mode mode) {
    bool reached = true;
    for (long nth = 1; reached; nth++) {
        set_case("allocation %ld", nth);
        ledger books = {0};
        fixture f = open_room(&books);
        books.refused = books.allocations + nth;
        actor pair[2];
        for (int i = 0; i < 2; i++) {
            amble_character_def def = amble_default_character_def();
            def.mode = mode;
            def.position = xyz(-0.7 * i, 0, 0);
            pair[i].world = f.world;
            amble_result result = amble_character_create(f.world, &def, &pair[i].id);
            if (result.code != AMBLE_OK) {
                CHECK_REFUSED(result, AMBLE_OUT_OF_MEMORY, "memory");
                CHECK_EQUAL(stats_of(f.world).characters, i);
                pair[i] = spawn_from(f.world, &def);
            }
            walk(pair[i], 4, 0);
        }
        run_for(&f, 0.75);
        CHECK_VEC(feet_of(pair[0]), xyz(2 - RADIUS, 0, 0), TOUCH);
        CHECK_VEC(feet_of(pair[1]), xyz(2 - 3 * RADIUS, 0, 0), 2 * TOUCH);
        reached = books.allocations >= books.refused;
        close_fixture(&f);
        CHECK_EQUAL(books.bytes, 0);
    }
}

static void without_memory_a_character_waits_and_does_not_fall_through(amble_mode mode) {
    ledger books = {0};
    fixture f = open_room(&books);
    actor who = spawn(f.world, mode, xyz(0, 0, 0), NULL);
    walk(who, 4, 0);
    books.exhausted = true;
    run_for(&f, 1);
    CHECK_VEC(feet_of(who), xyz(0, 0, 0), TOUCH);
    CHECK(stats_of(f.world).starved_moves >= 60);
    books.exhausted = false;
    run_for(&f, 1);
    CHECK_VEC(feet_of(who), xyz(2 - RADIUS, 0, 0), TOUCH);
    close_fixture(&f);
}

static void half_an_allocator_is_refused(void) {
    amble_world_def def = amble_default_world_def();
    def.allocator.allocate = allocate;
    amble_sim *sim = NULL;
    CHECK_REFUSED(amble_sim_create(&def, &sim), AMBLE_INVALID_ARGUMENT, "allocator");
}

const test_case memory_tests[] = {
    IN_BOTH_MODES(all_that_is_taken_is_given_back),
    IN_BOTH_MODES(a_steady_tick_allocates_nothing),
    IN_BOTH_MODES(characters_that_come_and_go_take_no_more_memory),
    IN_BOTH_MODES(a_very_fine_mesh_allocates_nothing_either),
    IN_BOTH_MODES(any_one_allocation_may_fail),
    IN_BOTH_MODES(without_memory_a_character_waits_and_does_not_fall_through),
    ONCE(half_an_allocator_is_refused),
    END_OF_TESTS,
};
