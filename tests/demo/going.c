/* The `go_to` event, from outside. */
#include "tests/demo/support.h"

#define ARRIVES(x, y, z) "{'from': 9.5, 'stays_in': {'centre': [" #x ", " #y ", " #z "], 'radius': 0.1}}"
/* A room 8 m square, with a wall across it that has a door. */
#define ROOM                                                                                                 \
    FLOOR ", {'compound': [{'box': [8, 0.2, 6], 'position': [0, 4, 0]}, {'box': [8, 0.2, 6], 'position': "   \
          "[0, -4, 0]},"                                                                                     \
          "{'box': [0.2, 8, 6], 'position': [4, 0, 0]}, {'box': [0.2, 8, 6], 'position': [-4, 0, 0]},"       \
          "{'box': [0.2, 6, 6], 'position': [0, -1, 0]}, {'box': [0.2, 1, 6], 'position': [0, 3.5, 0]}]}"
#define DOOR(keys) ", {'box': [0.2, 1, 3], 'position': [0, 2.5, 1.5], 'name': 'door'" keys "}"

static Outcome try_trip(const char *bodies, const char *script, const char *expect) {
    set_case("%s", script);
    write_file("scene.json",
               "{'duration': 10, 'bodies': [%s], 'characters': [{'name': 'hero', 'position': [-2, 0, 0], "
               "'script': [%s], 'expect': [%s]}]}",
               bodies, script, expect);
    return AMBLE("test", "scene.json");
}

static void check_trip(const char *bodies, const char *script, const char *expect) {
    const Outcome outcome = try_trip(bodies, script, expect);
    CHECK_HOLDS("", outcome.err);
    if (outcome.status != 0) CHECK_HOLDS("", outcome.out);
}

static void a_character_goes_where_it_is_sent(void) {
    check_trip(ROOM, "{'go_to': [2, 0, 0]}", ARRIVES(2, 0, 0));
    check_trip(ROOM, "{'go_to': [2, 0, 0], 'mode': 'dynamic'}, {'at': 4, 'go_to': [-3, -3, 0]}",
               ARRIVES(-3, -3, 0));
    check_trip("{'plane': [0, 0, 1]}, {'box': [2, 2, 1.6], 'position': [3, 0, 0]}", "{'go_to': [3, 0, 0.8]}",
               ARRIVES(3, 0, 0.8));
    check_trip(FLOOR, "{'go_to': [2, 0, 0], 'via': [[0, 5, 0]]}",
               ARRIVES(2, 0, 0) ", {'reaches': {'centre': [0, 5, 0], 'radius': 0.3}}");
    check_trip(ROOM, "{'go_to': [2, 0, 0]}, {'at': 0.2, 'teleport': [3, -3, 0]}", ARRIVES(2, 0, 0));
}

static void other_input_ends_a_trip(void) {
    check_trip(FLOOR, "{'go_to': [20, 0, 0]}, {'at': 1, 'go_to': null}", ARRIVES(2, 0, 0));
    check_trip(FLOOR, "{'go_to': [20, 0, 0]}, {'at': 1, 'move': [0, 1, 0]}, {'at': 3, 'move': [0, 0, 0]}",
               ARRIVES(2, 2, 0));
}

static void routes_follow_changes_to_the_scenery(void) {
    check_trip(ROOM DOOR(", 'script': [{'at': 1, 'remove': true}]"),
               "{'go_to': [-2, 1, 0]}, {'at': 2, 'go_to': [2, 0, 0]}", ARRIVES(2, 0, 0));
    check_trip(ROOM DOOR(", 'script': [{'at': 1, 'velocity': [0, 0, 3]}, {'at': 2, 'velocity': [0, 0, 0]}]"),
               "{'go_to': [-2, 1, 0]}, {'at': 3, 'go_to': [2, 0, 0]}", ARRIVES(2, 0, 0));
    check_trip(ROOM DOOR(", 'repeat': 20, 'script': [{'at': 3, 'velocity': [0, 0, 3]}]"),
               "{'go_to': [2, 0, 0]}", ARRIVES(2, 0, 0));
    check_trip(ROOM ", {'box': [0.5, 0.5, 0.7], 'position': [0, 2.5, 0.35], 'mass': 3}",
               "{'settings': {'jumping_enabled': false}, 'go_to': [2, 0, 0]}", ARRIVES(2, 0, 0));
}

static void a_goal_on_moving_ground_is_reached(void) {
    static const char *const grounds[] = {"'surface_velocity': [-1, 0, 0]", "'surface_velocity': [0, 1, 0]",
                                          "'velocity': [0.5, -0.8, 0]", "'spin': [0, 0, 15]"};
    for (size_t i = 0; i < COUNT_OF(grounds); i++) {
        char floor[128];
        snprintf(floor, sizeof floor, "{'box': [30, 30, 1], 'position': [0, 0, -0.5], %s}", grounds[i]);
        check_trip(
            floor,
            "{'settings': {'move_speed': 2, 'acceleration': 4, 'braking': 4}, 'go_to': [3, 0, 0], 'via': []}",
            "{'reports': 'arrived'}, {'reaches': {'centre': [3, 0, 0], 'radius': 0.06}}");
    }
}

static void a_flyer_goes_to_a_goal_in_the_air(void) {
    check_trip(FLOOR, "{'locomotion': 'flying', 'go_to': [6, 0, 4]}",
               ARRIVES(6, 0, 4) ", {'reaches': {'centre': [2, 0, 2], 'radius': 0.1}, 'from': 1.05}");
    check_trip(ROOM, "{'locomotion': 'flying', 'go_to': [2, 0, 1], 'via': [[-2, 0, 5], [2, 0, 5]]}",
               ARRIVES(2, 0, 1));
}

static void a_walk_that_grazes_a_hole_is_not_taken_for_clear(void) {
    SWEEP(x, -1.9, -1.8, -1.7, -1.6) {
        char bodies[256];
        snprintf(
            bodies, sizeof bodies,
            "{'box': [40, 9, 1], 'position': [0, 4.5, -0.5]}, {'box': [9, 9, 1], 'position': [-5, 0, -0.5]}, "
            "{'box': [20, 9, 1], 'position': [%g, 0, -0.5]}",
            14.9 + x);
        check_trip(bodies, "{'teleport': [-2, 0.96, 0], 'go_to': [11.4, -2.24, 0]}", ARRIVES(11.4, -2.24, 0));
    }
}

static void a_walker_goes_through_one_whom_it_does_not_meet(void) {
    write_file(
        "scene.json",
        "{'duration': 10, 'bodies': [" ROOM "], 'characters': [{'name': 'ghost', 'position': [0, 2.5, 0]}, "
        "{'position': [-2, 0, 0], 'script': [{'ignore': 'ghost', 'go_to': [2, 0, 0]}], 'expect': [" ARRIVES(
            2, 0, 0) "]}]}");
    CHECK_HOLDS(AMBLE("test", "scene.json").out, "1 of 1");
}

static void a_walker_is_not_hit_by_a_moving_body(void) {
    check_trip(FLOOR ", {'box': [1, 3, 2], 'position': [4, -4, 1.1], 'velocity': [0, 2.5, 0]}",
               "{'go_to': [12, 0, 0]}",
               ARRIVES(12, 0, 0) ", {'from': 0.1, 'never_reports': 'contact_began'}");
}

static void no_way_is_said(void) {
    const Outcome outcome = try_trip(ROOM DOOR(""), "{'go_to': [2, 0, 0]}", ARRIVES(-2, 0, 0));
    CHECK_EQUAL(outcome.status, 0);
    CHECK_HOLDS(outcome.err, "scene.json: hero found no way to [2, 0, 0]");
    CHECK_HOLDS(AMBLE("run", "scene.json").err, "hero found no way");
}

static void a_wrong_trip_is_explained(void) {
    CHECK_HOLDS(try_trip(FLOOR, "{'via': []}", "").err, "via: goes with \"go_to\"");
    CHECK_HOLDS(try_trip(FLOOR, "{'go_to': null, 'via': []}", "").err, "via: needs a point to go to");
    CHECK_HOLDS(try_trip(FLOOR, "{'go_to': [0, 0, 0], 'via': [1, 2, 3]}", "").err, "via[0]");
}

const test_case going_tests[] = {ONCE(a_character_goes_where_it_is_sent),
                                 ONCE(other_input_ends_a_trip),
                                 ONCE(routes_follow_changes_to_the_scenery),
                                 ONCE(a_goal_on_moving_ground_is_reached),
                                 ONCE(a_flyer_goes_to_a_goal_in_the_air),
                                 ONCE(a_walk_that_grazes_a_hole_is_not_taken_for_clear),
                                 ONCE(a_walker_goes_through_one_whom_it_does_not_meet),
                                 ONCE(a_walker_is_not_hit_by_a_moving_body),
                                 ONCE(no_way_is_said),
                                 ONCE(a_wrong_trip_is_explained),
                                 END_OF_TESTS};
