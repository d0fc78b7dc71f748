/* amble check, on rooms with a planted flaw and on their sound twins. */
#include "tests/demo/support.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#if DEMO_HAS_MAPS
#include <stb_image.h>
#endif

/* ---- Rooms. Each spans x from -2 to 4 and y from -2 to 2, with the spawn point at -1.5,0,0. ---- */

static Arena arena;
static const char *bodies = "";
static double metre = 1;
static json_t *report;

static void add(const char *keys) {
    bodies = arena_format(&arena, "%s%s{%s}", bodies, *bodies ? "," : "", keys);
}

static void block_with(amble_vec3 low, amble_vec3 high, const char *keys) {
    const amble_vec3 size = times(minus(high, low), metre), middle = times(plus(high, low), metre / 2);
    if (size.x <= 0 || size.y <= 0 || size.z <= 0) return;
    add(arena_format(&arena, "'box': [%.9g, %.9g, %.9g], 'position': [%.9g, %.9g, %.9g]%s", size.x, size.y,
                     size.z, middle.x, middle.y, middle.z, keys));
}

static void block(amble_vec3 low, amble_vec3 high) { block_with(low, high, ""); }

/* Too thin for their tops to count as floor. The one at x = 4 is left out. */
static void three_walls(void) {
    bodies = "";
    block(xyz(-2.1, -2.1, -4), xyz(-2, 2.1, 8));
    block(xyz(-2, -2.1, -4), xyz(4.1, -2, 8));
    block(xyz(-2, 2, -4), xyz(4.1, 2.1, 8));
}

static void walls(void) {
    three_walls();
    block(xyz(4, -2, -4), xyz(4.1, 2, 8));
}

static void ground(double low_x, double low_y, double high_x, double high_y) {
    block(xyz(low_x, low_y, -4), xyz(high_x, high_y, 0));
}

static void room_with_hole(double low_x, double low_y, double high_x, double high_y) {
    walls();
    ground(-2, -2, low_x, 2);
    ground(high_x, -2, 4, 2);
    ground(low_x, -2, high_x, low_y);
    ground(low_x, high_y, high_x, 2);
}

/* The pit takes up all from x = 1. */
static void room_with_pit(double depth) {
    room_with_hole(1, -2, 4, 2);
    block(xyz(1, -2, -4), xyz(4, 2, -depth));
}

static void save_with(const char *keys) {
    write_file("level.json",
               "{'duration': 0, %s 'bodies': [%s], 'stations': [{'name': 'Start', 'position': [%g, 0, 0]}]}",
               keys, bodies, -1.5 * metre);
}

/* ---- Reports ---- */

static Outcome read_report(Outcome outcome) {
    json_decref(report);
    report = json_load_file("found.json", 0, NULL);
    CHECK(json_is_array(json_object_get(report, "findings")));
    return outcome;
}

#define CHECK_FILE(...) (remove("found.json"), read_report(AMBLE("check", "--json=found.json", __VA_ARGS__)))
#define CHECK_ROOM(...) (save_with(""), CHECK_FILE("level.json", __VA_ARGS__))
#define AS_USUAL "--threads=1"

static json_t *nth(const char *kind, size_t wanted) {
    const json_t *findings = json_object_get(report, "findings");
    for (size_t i = 0; i < json_array_size(findings); i++) {
        json_t *finding = json_array_get(findings, i);
        if (strcmp(json_string_value(json_object_get(finding, "kind")), kind) == 0 && wanted-- == 0)
            return finding;
    }
    return NULL;
}

static size_t count_of(const char *kind) {
    size_t count = 0;
    while (nth(kind, count)) count++;
    return count;
}

static amble_vec3 position_of(const json_t *finding) {
    amble_vec3 at = {NAN, NAN, NAN};
    json_unpack(json_object_get(finding, "position"), "[FFF]", &at.x, &at.y, &at.z);
    return times(at, 1 / metre);
}

static const char *replay_of(const json_t *finding) {
    const char *path = json_string_value(json_object_get(finding, "replay"));
    return path ? path : "no replay";
}

/* The player's, from the last row of the trace. */
static amble_vec3 end_of_replay(const json_t *finding) {
    const Outcome run = AMBLE("run", replay_of(finding), "--trace", "-");
    CHECK_EQUAL(run.status, 0);
    double parts[3] = {NAN, NAN, NAN};
    for (const char *row = run.out; (row = strstr(row, ",player,"));) {
        row += strlen(",player,");
        char *end = NULL;
        for (int i = 0; i < 3; i++, row = end + 1) parts[i] = strtod(row, &end);
    }
    return times(xyz(parts[0], parts[1], parts[2]), 1 / metre);
}

static void expect_sound(Outcome outcome) {
    CHECK_EQUAL(outcome.status, 0);
    CHECK_EQUAL(count_of("leak") + count_of("trap"), 0);
    CHECK_EQUAL(json_array_size(json_object_get(report, "unconfirmed")), 0);
}

static void expect_leak(Outcome outcome, amble_vec3 near, double range) {
    CHECK_EQUAL(outcome.status, 1);
    CHECK_EQUAL(count_of("trap"), 0);
    if (!CHECK_EQUAL(count_of("leak"), 1)) return;
    CHECK_VEC(position_of(nth("leak", 0)), near, range);
    CHECK_NEAR(position_of(nth("leak", 0)).z, near.z, 0.2);
    CHECK(end_of_replay(nth("leak", 0)).z < -30);
}

static void expect_trap(Outcome outcome, amble_vec3 near) {
    CHECK_EQUAL(outcome.status, 1);
    CHECK_EQUAL(count_of("leak"), 0);
    if (!CHECK_EQUAL(count_of("trap"), 1)) return;
    CHECK_VEC(position_of(nth("trap", 0)), near, 1);
    CHECK_VEC(end_of_replay(nth("trap", 0)), position_of(nth("trap", 0)), 0.002);
}

static void expect_refusal(Outcome outcome, const char *words) {
    CHECK_EQUAL(outcome.status, 2);
    CHECK_HOLDS(outcome.err, words);
}

/* ---- Leaks ---- */

static void a_sound_room_passes_and_leaves_no_files(void) {
    walls();
    ground(-2, -2, 4, 2);
    const Outcome outcome = CHECK_ROOM("--replays", "none");
    expect_sound(outcome);
    CHECK_HOLDS(outcome.out, "0 leaks and 0 traps, 0 unreachable areas");
    CHECK(access("none", F_OK) != 0);
}

/* The player is 0.6 m wide, and the spots are 0.45 m apart. */
static void a_hole_is_found_wherever_it_lies_if_the_player_fits(void) {
    uint64_t seed = 18;
    SWEEP(side, 0.55, 0.65, 0.65, 0.65, 0.7, 1.5) SWEEP(is_crack, 0, 1) {
        const double x = random_in(&seed, 0.5, 2), y = is_crack ? -2 : random_in(&seed, -1, 0);
        set_case("%g m at %g, %g", side, x, y);
        room_with_hole(x, y, x + side, is_crack ? 2 : y + side);
        const Outcome outcome = CHECK_ROOM(AS_USUAL);
        if (side < 0.6) expect_sound(outcome);
        if (side > 0.6)
            expect_leak(outcome, xyz(x + side / 2, is_crack ? 0 : y + side / 2, 0), side + is_crack);
    }
}

static void a_gap_in_a_wall_is_found_if_the_player_fits(void) {
    uint64_t seed = 4;
    SWEEP(width, 0.55, 0.65, 0.65, 0.65, 1) {
        const double y = random_in(&seed, -1.5, 0.5);
        set_case("%g m at %g", width, y);
        three_walls();
        ground(-2, -2, 4.1, 2);
        block(xyz(3.5, -2, 0), xyz(4.1, y, 8));
        block(xyz(3.5, y + width, 0), xyz(4.1, 2, 8));
        const Outcome outcome = CHECK_ROOM(AS_USUAL);
        if (width < 0.6) expect_sound(outcome);
        if (width > 0.6) expect_leak(outcome, xyz(4.1, y + width / 2, 0), 0.7);
    }
}

static void room_with_fence(double height) {
    three_walls();
    ground(-2, -2, 4, 2);
    block(xyz(4, -2, -4), xyz(4.1, 2, height));
}

static void a_fence_holds_only_a_player_that_cannot_jump_it(void) {
    room_with_fence(1);
    expect_leak(CHECK_ROOM(AS_USUAL), xyz(4, 0, 1), 1);
    expect_sound(CHECK_ROOM("--jump", "0"));
    expect_sound(CHECK_ROOM("--preset", "pedestrian"));
    room_with_fence(2);
    expect_sound(CHECK_ROOM(AS_USUAL));
    expect_leak(CHECK_ROOM("--jump", "2.2"), xyz(4, 0, 2), 1);
    expect_leak(CHECK_ROOM("--preset", "platformer"), xyz(4, 0, 2), 1);
    write_file("mine.json", "{'air_jumps': 1}");
    expect_leak(CHECK_ROOM("--settings", "mine.json"), xyz(4, 0, 2), 1);
    block(xyz(2, 0.5, 0), xyz(2.6, 1.1, 1));
    expect_leak(CHECK_ROOM(AS_USUAL), xyz(4, 0, 2), 1.5);
}

static void two_holes_are_two_findings(void) {
    walls();
    ground(-2, -2, -0.5, 2);
    ground(0.5, -2, 2.5, 2);
    ground(3.5, -2, 4, 2);
    CHECK_EQUAL(CHECK_ROOM(AS_USUAL).status, 1);
    if (!CHECK_EQUAL(count_of("leak"), 2)) return;
    const double first = position_of(nth("leak", 0)).x, second = position_of(nth("leak", 1)).x;
    CHECK_NEAR(fmin(first, second), 0, 0.6);
    CHECK_NEAR(fmax(first, second), 3, 0.6);
}

static void a_replay_fails_until_the_hole_is_mended(void) {
    room_with_hole(1, -0.5, 2, 0.5);
    CHECK_ROOM("--replays", "with space");
    const Outcome before = AMBLE("test", "with space/leak-1.json");
    CHECK_EQUAL(before.status, 1);
    CHECK_HOLDS(before.out, "stays in the world");
    /* After an edit that delays the fall, the replay ends before the player is as deep. */
    save_with("'gravity': [0, 0, -9],");
    const Outcome delayed = AMBLE("test", "with space/leak-1.json");
    CHECK_EQUAL(delayed.status, 1);
    CHECK_HOLDS(delayed.out, "fell out of the world from");
    ground(1, -0.5, 2, 0.5);
    save_with("");
    CHECK_EQUAL(AMBLE("test", "with space/leak-1.json").status, 0);
}

/* ---- Traps, and floor that is out of reach ---- */

static void a_pit_is_a_trap_unless_there_is_a_way_out(void) {
    room_with_pit(2);
    expect_trap(CHECK_ROOM(AS_USUAL), xyz(2.5, 0, -2));
    CHECK_EQUAL(AMBLE("test", replay_of(nth("trap", 0))).status, 1);
    expect_sound(CHECK_ROOM("--spawn", "2,0,-2"));
    CHECK_EQUAL(count_of("unreachable"), 1);
    CHECK_VEC(position_of(nth("unreachable", 0)), xyz(-0.5, 0, 0), 0.6);
    CHECK(json_is_null(json_object_get(nth("unreachable", 0), "replay")));

    block(xyz(2, 1.2, -2), xyz(2.5, 1.7, -1));
    expect_sound(CHECK_ROOM(AS_USUAL));
    room_with_pit(3);
    block_with(xyz(1, -0.4, -3), xyz(1.2, 0.4, 0.5), ", 'medium': 'ladder'");
    expect_sound(CHECK_ROOM(AS_USUAL));
    room_with_pit(1);
    expect_sound(CHECK_ROOM(AS_USUAL));
    expect_trap(CHECK_ROOM("--jump", "0.3"), xyz(2.5, 0, -1));
}

static void a_steep_groove_and_a_narrow_shaft_are_traps(void) {
    SWEEP(depth, 3.5, 1.2) {
        set_case("a groove %g m deep", depth);
        room_with_pit(3.9);
        for (int side = 1; side <= 4; side += 3) {
            add(arena_format(
                &arena,
                "'hull': [[%d, -2, 0], [%d, 2, 0], [%d, -2, -4], [%d, 2, -4], [2.5, -2, %g], [2.5, 2, %g]]",
                side, side, side, side, -depth, -depth));
        }
        const Outcome outcome = CHECK_ROOM(AS_USUAL);
        if (depth > 2) expect_trap(outcome, xyz(2.5, 0, -3));
        if (depth < 2) expect_sound(outcome);
    }
    room_with_hole(1.1, 0.3, 1.8, 1);
    block(xyz(1.1, 0.3, -4), xyz(1.8, 1, -2.5));
    expect_trap(CHECK_ROOM(AS_USUAL), xyz(1.45, 0.65, -2.5));
}

static void a_pool_is_a_trap_if_its_sides_are_high(void) {
    SWEEP(surface, -0.05, -2) {
        room_with_pit(3.9);
        block_with(xyz(1, -2, -3.9), xyz(4, 2, surface), ", 'medium': 'water'");
        const Outcome outcome = CHECK_ROOM(AS_USUAL);
        if (surface > -1) expect_sound(outcome);
        if (surface > -1) continue;
        expect_trap(outcome, xyz(2.5, 0, -3.4));
        CHECK_NEAR(json_number_value(json_object_get(nth("trap", 0), "area")), 3 * 4, 2);
    }
}

static void floor_counts_once_however_many_spots_it_has(void) {
    SWEEP(is_flooded, 0, 1) {
        room_with_hole(1, -2, 4, 2);
        block_with(xyz(1, -2, -4), xyz(4, 2, -3.9), is_flooded ? "" : ", 'standable': false");
        if (is_flooded) block_with(xyz(1, -2, -3.9), xyz(4, 2, -2), ", 'medium': 'water', 'buoyancy': 0");
        CHECK_ROOM(AS_USUAL);
        CHECK_NEAR(json_number_value(json_object_get(nth("trap", 0), "area")), 3 * 4, 2);
        CHECK_NEAR(json_number_value(json_object_get(report, "reached_area")), 6 * 4, 4);
    }
}

/* The water ends level with the pool's floor, and a diver can turn back until its head is out of it. */
static void a_hole_under_water_is_a_leak(void) {
    SWEEP(side, 0.7, 1.5) SWEEP(current, 0, 0.5) {
        const double depth = 2 + side;
        set_case("%g m wide, in a current of %g m/s", side, current);
        room_with_hole(1, -2, 4, 2);
        block(xyz(1, -2, -4), xyz(2, 2, -depth));
        block(xyz(2 + side, -2, -4), xyz(4, 2, -depth));
        block(xyz(2, -2, -4), xyz(2 + side, 0, -depth));
        block(xyz(2, side, -4), xyz(2 + side, 2, -depth));
        block_with(xyz(1, -2, -depth), xyz(4, 2, -0.05),
                   arena_format(&arena, ", 'medium': 'water', 'surface_velocity': [%g, 0, 0]", current));
        const Outcome outcome = CHECK_ROOM(AS_USUAL);
        CHECK_EQUAL(outcome.status, 1);
        CHECK_EQUAL(count_of("unreachable"), 0);
        if (!CHECK_EQUAL(count_of("leak"), 1)) continue;
        CHECK_VEC(position_of(nth("leak", 0)), xyz(2 + side / 2, side / 2, -depth - 1), 1.2);
        CHECK(end_of_replay(nth("leak", 0)).z < -30);
    }
}

/* ---- With other things ---- */

static void a_lift_keeps_a_pit_from_being_called_a_trap(void) {
    room_with_pit(3);
    block_with(
        xyz(1.1, -1, -0.2), xyz(2.5, 1, 0),
        ", 'repeat': 6, 'script': [{'at': 0, 'velocity': [0, 0, -0.9]}, {'at': 3, 'velocity': [0, 0, 0.9]}]");
    const Outcome outcome = CHECK_ROOM(AS_USUAL);
    CHECK_EQUAL(outcome.status, 0);
    CHECK_HOLDS(outcome.out, "a moving body may be the way out");
    CHECK_HOLDS(outcome.out, "0 leaks and 0 traps, 1 unconfirmed");
    room_with_pit(3);
    block_with(xyz(1.1, -1, 4), xyz(2.5, 1, 4.2), ", 'spin': [0, 0, 30]");
    expect_trap(CHECK_ROOM(AS_USUAL), xyz(2.5, 0, -3));
}

static void a_belt_or_ice_is_crossed_both_ways_and_a_fast_belt_one_way(void) {
    static const char *const surfaces[] = {", 'surface_velocity': [2, 0, 0]",
                                           ", 'surface_velocity': [0, 3, 0]", ", 'slipperiness': 0.85",
                                           ", 'surface_velocity': [6, 0, 0]"};
    for (size_t i = 0; i < COUNT_OF(surfaces); i++) {
        set_case("%s", surfaces[i]);
        room_with_hole(-0.5, -2, 2, 2);
        block_with(xyz(-0.5, -2, -1), xyz(2, 2, 0), surfaces[i]);
        const Outcome outcome = CHECK_ROOM("--jump=0");
        if (i < 3) {
            expect_sound(outcome);
            CHECK_EQUAL(count_of("unreachable"), 0);
        } else {
            expect_trap(outcome, xyz(3, 0, 0));
        }

        room_with_hole(-0.5, -2, 4, 2);
        block_with(xyz(-0.5, -2, -1), xyz(2, 2, 0), surfaces[i]);
        ground(2, -2, 3, 2);
        CHECK_ROOM("--jump=0");
        CHECK_EQUAL(count_of("leak"), 1);
    }
}

static void a_hole_behind_a_door_counts_if_the_door_opens(void) {
    SWEEP(opens, 1, 0) {
        room_with_hole(2, -0.5, 3, 0.5);
        block_with(xyz(0.5, -2, 0), xyz(0.7, 2, 4),
                   opens ? ", 'script': [{'at': 9, 'remove': true}]"
                         : ", 'script': [{'at': 9, 'velocity': [0, 0, 0]}]");
        const Outcome outcome = CHECK_ROOM(AS_USUAL);
        if (opens) {
            expect_leak(outcome, xyz(2.5, 0, 0), 1);
        } else {
            CHECK_EQUAL(outcome.status, 0);
            CHECK_HOLDS(outcome.out, "no replay could show it");
        }
    }
}

static void a_replay_goes_round_a_crate_and_a_bystander(void) {
    room_with_hole(2.5, -0.5, 3.5, 0.5);
    block_with(xyz(0, -0.7, 0), xyz(1, 0.7, 2), ", 'mass': 5000");
    save_with("'characters': [{'position': [0.5, 1.2, 0]}],");
    expect_leak(CHECK_FILE("level.json"), xyz(3, 0, 0), 1);
}

static void other_modes_rates_units_and_bodies_find_the_same(void) {
    static const struct {
        const char *keys, *option, *settings;
        double metre;
    } cases[] = {{"", "--mode=dynamic", "{}", 1},
                 {"", "--bullet-queries", "{}", 1},
                 {"'rate': 30,", AS_USUAL, "{}", 1},
                 {"'rate': 50, 'substeps': 3,", AS_USUAL, "{}", 1},
                 {"'units_per_metre': 100,", AS_USUAL, "{}", 100},
                 {"", "--preset=shooter", "{}", 1},
                 {"", AS_USUAL, "{'preset': 'quake'}", 1},
                 {"", AS_USUAL, "{'shape': 'box'}", 1},
                 {"", AS_USUAL, "{'shape': 'cylinder'}", 1},
                 {"", AS_USUAL, "{'radius': 0.45, 'height': 2.4}", 1}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        set_case("%s %s %s", cases[i].keys, cases[i].option, cases[i].settings);
        metre = cases[i].metre;
        write_file("mine.json", "%s", cases[i].settings);
        room_with_hole(1, -0.6, 2.2, 0.6);
        save_with(cases[i].keys);
        expect_leak(CHECK_FILE("level.json", cases[i].option, "--settings=mine.json"), xyz(1.6, 0, 0), 1.1);
        room_with_pit(2.5);
        block(xyz(-0.5, -2, 0), xyz(0.5, 2, 0.9));
        save_with(cases[i].keys);
        expect_trap(CHECK_FILE("level.json", cases[i].option, "--settings=mine.json"), xyz(2.5, 0, -2.5));
    }
    metre = 1;
}

static void the_manuals_house_has_its_flaws(void) {
    const char *house = SOURCE_DIR "/demo/scenes/flawed.json";
    CHECK_EQUAL(CHECK_FILE(house).status, 1);
    CHECK(count_of("leak") == 2 && count_of("trap") == 1 && count_of("unreachable") == 1);
}

static void threads_make_no_difference(void) {
    room_with_hole(1, -0.5, 2, 0.5);
    CHECK_ROOM("--threads=1");
    const char *found = read_file("found.json"), *replay = read_file(replay_of(nth("leak", 0)));
    CHECK_ROOM("--threads=3");
    CHECK(strcmp(found, read_file("found.json")) == 0);
    CHECK(strcmp(replay, read_file(replay_of(nth("leak", 0)))) == 0);
}

static void an_endless_plane_is_no_leak(void) {
    bodies = "";
    add("'plane': [0, 0, 1]");
    expect_sound(CHECK_ROOM("--jump=0"));
}

/* A box as faces with y up, anticlockwise from outside, or with `inward` from inside. */
static const char *obj_box(amble_vec3 low, amble_vec3 high, bool inward) {
    static const int faces[6][4] = {{0, 2, 3, 1}, {4, 5, 7, 6}, {0, 1, 5, 4},
                                    {2, 6, 7, 3}, {0, 4, 6, 2}, {1, 3, 7, 5}};
    const char *text = "";
    for (unsigned i = 0; i < 8; i++)
        text = arena_format(&arena, "%sv %g %g %g\n", text, i & 1U ? high.x : low.x, i & 2U ? high.y : low.y,
                            i & 4U ? high.z : low.z);
    for (int i = 0; i < 6; i++)
        text = arena_format(&arena, "%sf %d %d %d %d\n", text, faces[i][0] - 8, faces[i][inward ? 3 : 1] - 8,
                            faces[i][2] - 8, faces[i][inward ? 1 : 3] - 8);
    return text;
}

static void a_balcony_is_unreachable_but_not_a_ceiling_or_the_inside_of_a_pillar(void) {
    if (!HAS_MODELS) return;
    SWEEP(flipped, 0, 1) {
        write_file("hall.obj", "%s%s%s", obj_box(xyz(-4, 0, -3), xyz(4, 6, 3), !flipped),
                   obj_box(xyz(-3, -0.1, -2), xyz(-0.5, 5.9, 0.5), flipped != 0),
                   obj_box(xyz(2, 2.9, -3), xyz(4, 3, 3), flipped != 0));
        expect_sound(CHECK_FILE("hall.obj", "--spawn=1,0,0", "--jump=0"));
        CHECK_EQUAL(count_of("unreachable"), 1);
        CHECK_VEC(position_of(nth("unreachable", 0)), xyz(3, 0, 3), 0.6);
    }
}

/* ---- Files ---- */

static void only_new_findings_fail_beside_accepted_ones(void) {
    room_with_hole(2.5, -1.5, 3.5, -0.5);
    CHECK_EQUAL(CHECK_ROOM(AS_USUAL).status, 1);
    rename("found.json", "known.json");
    Outcome outcome = CHECK_ROOM("--accept=known.json", "--spawn=-0.83,1.1,0");
    CHECK_EQUAL(outcome.status, 0);
    CHECK_HOLDS(outcome.out, "accepted leak 1");

    room_with_hole(-0.5, -1.5, 3.5, -0.5);
    CHECK_EQUAL(CHECK_ROOM("--accept=known.json").status, 1);
    write_file("by hand.json",
               "{'findings': [{'kind': 'leak', 'position': [3, -1, 0], 'comment': 'a chute'}]}");
    CHECK_EQUAL(CHECK_ROOM("--accept=by hand.json").status, 0);

    ground(0.5, -1.5, 2.5, -0.5);
    outcome = CHECK_ROOM("--accept=known.json");
    CHECK_EQUAL(outcome.status, 1);
    CHECK_HOLDS(outcome.out, "2 leaks and 0 traps (1 new)");

    ground(-0.5, -1.5, 3.5, -0.5);
    outcome = CHECK_ROOM("--accept=known.json");
    CHECK_EQUAL(outcome.status, 0);
    CHECK_HOLDS(outcome.out, "known.json: 1 of its leaks and traps are gone");
}

static void bad_input_is_refused_and_no_file_is_lost(void) {
    room_with_hole(1, -0.5, 2, 0.5);
    save_with("");
    write_file("kept.json", "{'findings': []}");
    expect_refusal(AMBLE("check", "level.json", "--json=kept.json", "--spawn=1.5,0,1"), "no fixed ground");
    expect_refusal(AMBLE("check", "level.json", "--json=kept.json", "--accept=kept.json"), "is an input");
    expect_refusal(AMBLE("check", "level.json", "--json=kept.json", "--replays=level.json/in"),
                   "cannot make the folder");
    CHECK_HOLDS(read_file("kept.json"), "{\"findings\": []}");
    expect_refusal(AMBLE("check", "level.json", "--json=level.json"), "is an input");
    expect_refusal(AMBLE("check", "level.json", "--json=no/folder.json"), "cannot write it");
    expect_refusal(AMBLE("check", "level.json", "--map=map.jpg"), "--map writes .png, not .jpg");
    expect_refusal(AMBLE("check", "level.json", "--map=map.webp"), "--map writes .png, not .webp");
    /* With no ground at the spawn point, which a survey would have complained of. */
    expect_refusal(AMBLE("check", "level.json", "--replays=no/folder", "--spawn=1.5,0,1"),
                   "cannot make the folder");
    expect_refusal(AMBLE("check", "level.json", "--jump=high"), "--jump must be");
    expect_refusal(AMBLE("check", "level.json", "--jump=1e9"), "--jump must be at most 36 m");
    expect_refusal(AMBLE("check", "level.json", "--spacing=50"), "--spacing must be at most 3 m");
    expect_refusal(AMBLE("check", "level.json", "--spacing=0.01"), "spacing must be at least");
    expect_refusal(AMBLE("check", "level.json", "--accept=missing.json"), "missing.json: cannot read it");
    write_file("odd.json", "{'findings': [{'kind': 'leek', 'position': [0, 0, 0]}]}");
    expect_refusal(AMBLE("check", "level.json", "--accept=odd.json"), "findings[0].kind");
    save_with("'gravity_toward': [0, 0, -9],");
    expect_refusal(AMBLE("check", "level.json"), "the same up everywhere");
}

static void a_level_past_the_limit_is_refused_with_options_that_work(void) {
    bodies = "";
    ground(-500, -500, 500, 500);
    save_with("");
    expect_refusal(AMBLE("check", "level.json"), "the limit is 1000000. Try --max-spots");
    ground(-5000, -5000, 5000, 5000);
    save_with("");
    expect_refusal(AMBLE("check", "level.json"), "the limit is 1000000. Try checking it in parts");
    room_with_hole(1, -0.5, 2, 0.5);
    save_with("");
    const Outcome refused = AMBLE("check", "level.json", "--max-spots=100");
    expect_refusal(refused, "--max-spots 162");
    expect_refusal(refused, "--spacing 0.58");
    CHECK_EQUAL(AMBLE("check", "level.json", "--max-spots=162").status, 1);
    CHECK_EQUAL(AMBLE("check", "level.json", "--max-spots=100", "--spacing=0.58").status, 1);
}

#if DEMO_HAS_MAPS
/* Of the pixels of one colour under the legend: how many, and their middle. */
static int find_colour(uint32_t colour, amble_vec3 *middle) {
    enum { LEGEND = 70 };
    int width = 0, height = 0, count = 0;
    uint8_t *pixels = stbi_load("map.png", &width, &height, NULL, 3);
    *middle = xyz(0, 0, 0);
    for (int y = LEGEND; pixels && y < height; y++) {
        for (int x = 0; x < width; x++) {
            const uint8_t *pixel = pixels + 3 * (size_t)(y * width + x);
            if (((uint32_t)pixel[0] << 16U | (uint32_t)pixel[1] << 8U | pixel[2]) != colour) continue;
            *middle = plus(*middle, xyz(x, y, 0));
            count++;
        }
    }
    stbi_image_free(pixels);
    *middle = times(*middle, 1 / fmax(count, 1));
    return count;
}

static void the_map_marks_a_leak_and_hides_no_storey(void) {
    enum { LEAK = 0xD7191C, SPAWN = 0x1B7F3B, REACHED = 0x8FBF8F, UNREACHABLE = 0xB9A8D6 };
    amble_vec3 leak, spawn, other;
    room_with_hole(2, 0.5, 3, 1.5);
    CHECK_ROOM("--map=map.png");
    CHECK(find_colour(LEAK, &leak) > 100 && find_colour(SPAWN, &spawn) > 100);
    CHECK_NEAR((spawn.y - leak.y) / (leak.x - spawn.x), 1.0 / 4, 0.1);
    const int reached = find_colour(REACHED, &other);
    CHECK_EQUAL(find_colour(UNREACHABLE, &other), 0);
    ground(2, 0.5, 3, 1.5);
    block(xyz(-2, -2, 4), xyz(4, 2, 4.2));
    CHECK_ROOM("--map=map.png");
    CHECK_EQUAL(find_colour(LEAK, &leak), 0);
    CHECK(find_colour(UNREACHABLE, &other) > 10000 && find_colour(REACHED, &other) >= reached);
}
#endif

int main(int argc, char **argv) {
    const test_case tests[] = {
        ONCE(a_sound_room_passes_and_leaves_no_files),
        ONCE(a_hole_is_found_wherever_it_lies_if_the_player_fits),
        ONCE(a_gap_in_a_wall_is_found_if_the_player_fits),
        ONCE(a_fence_holds_only_a_player_that_cannot_jump_it),
        ONCE(two_holes_are_two_findings),
        ONCE(a_replay_fails_until_the_hole_is_mended),
        ONCE(a_pit_is_a_trap_unless_there_is_a_way_out),
        ONCE(a_steep_groove_and_a_narrow_shaft_are_traps),
        ONCE(a_pool_is_a_trap_if_its_sides_are_high),
        ONCE(floor_counts_once_however_many_spots_it_has),
        ONCE(a_hole_under_water_is_a_leak),
        ONCE(a_lift_keeps_a_pit_from_being_called_a_trap),
        ONCE(a_belt_or_ice_is_crossed_both_ways_and_a_fast_belt_one_way),
        ONCE(a_hole_behind_a_door_counts_if_the_door_opens),
        ONCE(a_replay_goes_round_a_crate_and_a_bystander),
        ONCE(other_modes_rates_units_and_bodies_find_the_same),
        ONCE(the_manuals_house_has_its_flaws),
        ONCE(threads_make_no_difference),
        ONCE(an_endless_plane_is_no_leak),
        ONCE(a_balcony_is_unreachable_but_not_a_ceiling_or_the_inside_of_a_pillar),
        ONCE(only_new_findings_fail_beside_accepted_ones),
        ONCE(bad_input_is_refused_and_no_file_is_lost),
        ONCE(a_level_past_the_limit_is_refused_with_options_that_work),
#if DEMO_HAS_MAPS
        ONCE(the_map_marks_a_leak_and_hides_no_storey),
#endif
        END_OF_TESTS
    };
    const int status = run_in_scratch_folder("check", (const test_case *const[]){tests, NULL}, argc, argv);
    json_decref(report);
    arena_free(&arena);
    return status;
}
