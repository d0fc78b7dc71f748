/* The laws of movement hold in random rooms.
 *
 *     test_property                 the first rooms, for ctest
 *     test_property FIRST COUNT     that many seeds: a long run
 *     test_property SEED            one room, printed as a scene for `amble run` and then tick by tick
 */
#include "tests/property/laws.h"

#include <stdlib.h>

enum { default_rooms = 40, default_shaped_rooms = 12 };
/* One room in this many is played again for each law that compares two plays. */
enum { twin_period = 8 };

static const char *const fault_names[FAULT_KINDS] = {[FELT_THE_DRIFT] = "walked otherwise in a drifting room",
                                                     [GAINED_SPEED] = "gained speed",
                                                     [STALLED] = "stalled with nothing in its way",
                                                     [WAS_STUCK] = "was stuck",
                                                     [DID_NOT_LAND] = "did not land",
                                                     [DID_NOT_JUMP] = "did not leave the ground in a jump",
                                                     [HUNG] = "hung in the air",
                                                     [FLICKERED] = "kept losing the ground",
                                                     [STOOD_ON_NOTHING] = "stood on nothing",
                                                     [MOVED_AT_REST] = "moved at rest",
                                                     [LEFT_THE_ROOM] = "left the room",
                                                     [WENT_THROUGH] = "went through a surface",
                                                     [SANK] = "sank",
                                                     [SANK_INTO_A_MOVER] = "sank into a mover",
                                                     [CHANGED_BY_LOOKING] = "was changed by a query"};

typedef struct survey {
    uint64_t first, count;
    FILE *trace;
    long long character_ticks;
    int drifted, watched;   /* rooms that were compared with a twin */
    int failed;             /* rooms with any fault */
    int rooms[FAULT_KINDS]; /* with a fault of each kind */
    bool seen[FAULT_KINDS]; /* in this room */
} survey;

typedef struct record {
    speed_budget budget;
    progress progress;
    footing footing;
} record;

static void note(survey *all, uint64_t seed, verdict found) {
    if (found.kind == NO_FAULT || all->seen[found.kind]) return;
    all->seen[found.kind] = true;
    all->rooms[found.kind]++;
    print_message("seed %llu: walker%d in tick %d %s\n", (unsigned long long)seed, found.walker, found.tick,
                  fault_names[found.kind]);
}

static void check_walker(survey *all, uint64_t seed, const play *game, int index, record *kept) {
    const player *one = &game->players[index];
    const nearby near = look_near(game, one);
    const fault speed = check_speed(game, one, &near, &kept->budget);
    const fault faults[] = {speed, check_solidity(game, one, &near),
                            check_footing(game, one, &near, &kept->footing),
                            check_progress(game, one, &near, &kept->budget, &kept->progress)};
    for (size_t i = 0; i < sizeof faults / sizeof faults[0]; i++)
        note(all, seed, (verdict){.kind = faults[i], .tick = game->tick, .walker = index});
    all->character_ticks++;
}

static void check_each_tick(survey *all, uint64_t seed, const room *drawn) {
    static play game;
    record kept[MAX_WALKERS] = {0};
    open_play(&game, drawn, false);
    while (game.tick < ticks_of(drawn) && !all->seen[LEFT_THE_ROOM]) {
        play_tick(&game);
        if (all->trace) print_tick(all->trace, &game);
        for (int i = 0; i < drawn->walker_count; i++) check_walker(all, seed, &game, i, &kept[i]);
    }
    close_play(&game);
}

static void check_room(survey *all, uint64_t seed) {
    static room drawn;
    draw_room(seed, &drawn);
    if (all->trace) print_room(all->trace, &drawn);
    memset(all->seen, 0, sizeof all->seen);
    check_each_tick(all, seed, &drawn);
    if (seed % twin_period == 0) {
        const verdict found = compare_drifting(&drawn, seed, all->trace);
        all->drifted += found.compared;
        note(all, seed, found);
    } else if (seed % twin_period == 1) {
        all->watched++;
        note(all, seed, compare_watched(&drawn, seed));
    }
    all->failed += memchr(all->seen, true, sizeof all->seen) != NULL;
}

static void cluttered_rooms_hold(void **state) {
    survey *all = *state;
    for (uint64_t seed = all->first; seed < all->first + all->count; seed++) check_room(all, seed);
    print_message(
        "%lld character-ticks in %llu rooms, of which %d failed; %d compared drifting and %d watched\n",
        all->character_ticks, (unsigned long long)all->count, all->failed, all->drifted, all->watched);
    for (int kind = NO_FAULT + 1; kind < FAULT_KINDS; kind++)
        print_message("%8d %s\n", all->rooms[kind], fault_names[kind]);
    assert_int_equal(all->failed, 0);
}

static void rooms_with_other_shapes_hold(void **state) {
    (void)state;
    survey shaped = {0};
    for (uint64_t seed = FIRST_SHAPED_SEED; seed < FIRST_SHAPED_SEED + default_shaped_rooms; seed++)
        check_room(&shaped, seed);
    assert_int_equal(shaped.failed, 0);
}

static void rooms_with_rare_meetings_hold(void **state) {
    (void)state;
    const uint64_t seeds[] = {
        3261,
        7510,
        8251, /* pinched on an edge that a landing and a stride would judge differently */
        1611,
        4488, /* beside an edge that is a step only when it is overlapped */
        1879,
        3850,  /* down a crevice that curves within one stride */
        7634,  /* giving way on a ledge */
        9105,  /* a flat foot that a mover blocks from below */
        12624, /* stepping down into a slot beside a steep face */
        18019, /* not quite clear of a one-way surface */
        13661, /* up a one-way edge that holds only when it is overlapped */
        2427,  /* down a crevice that grows shallower */
        4698,
        24590,
        14248, /* along an edge that it is leaving */
        5409,  /* down an edge that a landing takes for a step */
        2574,
        6690,  /* a foot that would be left just clear of its ground */
        20239, /* a flat foot whose round one meets a loose body */
        13325, /* a slow walker that gives way */
        8442,
        19964, /* squeezed out from between a mover and a wall */
        8119,
        20406, /* walking out of such a squeeze */
        FIRST_SHAPED_SEED + 53,
        FIRST_SHAPED_SEED + 139, /* turning beside another character */
        FIRST_SHAPED_SEED + 132  /* a box between a wall and an edge that it would fall past */
    };
    survey rare = {0};
    for (size_t i = 0; i < sizeof seeds / sizeof seeds[0]; i++) check_room(&rare, seeds[i]);
    assert_int_equal(rare.failed, 0);
}

int main(int argc, char **argv) {
    survey all = {.first = 1, .count = default_rooms};
    if (argc > 1) all.first = strtoull(argv[1], NULL, 10);
    if (argc > 1) all.count = argc > 2 ? strtoull(argv[2], NULL, 10) : 1;
    if (argc == 2) all.trace = stdout;
    const struct CMUnitTest tests[] = {cmocka_unit_test_prestate(cluttered_rooms_hold, &all),
                                       cmocka_unit_test(rooms_with_other_shapes_hold),
                                       cmocka_unit_test(rooms_with_rare_meetings_hold)};
    if (argc > 1) cmocka_set_test_filter("cluttered_rooms_hold");
    return cmocka_run_group_tests(tests, NULL, NULL);
}
