/* amble test, from outside: its expectations, folders, reports and saved traces. */
#include "tests/demo/support.h"

#include <sys/stat.h>
#include <unistd.h>

#define GATE ", {'name': 'gate', 'box': [0.5, 2, 2], 'position': [2, 0, 1], 'medium': 'trigger'}"
#define WALL ", {'name': 'wall', 'box': [1, 9, 4], 'position': [2, 0, 2]}"
#define PRESS ", {'box': [9, 9, 1], 'position': [0, 0, 3], 'velocity': [0, 0, -0.4]}"
#define LEDGE "{'box': [2, 2, 1], 'position': [0, 0, -0.5]}"
#define BELT(speed) "{'box': [9, 9, 1], 'position': [0, 0, -0.5], 'surface_velocity': [" speed ", 0, 0]}"
#define WALKS "'script': [{'move': [2, 0, 0]}]"

static void write_scene(const char *path, const char *bodies, const char *keys, const char *expect) {
    write_file(path, "{'duration': 4, 'bodies': [%s], 'characters': [{'name': 'hero', %s, 'expect': [%s]}]}",
               bodies, keys, expect);
}

static void events_triggers_progress_and_falls_are_judged(void) {
    static const char *const cases[][4] = {
        {FLOOR, WALKS, "{'never_reports': 'crushed'}, {'never_stuck': true}, {'stays_in_world': true}", NULL},
        {FLOOR PRESS, "'mass': 70", "{'never_reports': 'crushed'}", "reported \"crushed\" at 1."},
        {FLOOR PRESS, "'mass': 70", "{'never_reports': 'crushed', 'until': 1}", NULL},
        {FLOOR PRESS, "'event_mask': 1", "{'never_reports': 'crushed'}", "leaves out \"crushed\""},
        {FLOOR GATE, WALKS, "{'reaches': 'gate'}, {'avoids': 'gate', 'from': 2}", NULL},
        {FLOOR GATE, WALKS, "{'reaches': 'gate', 'from': 1}, {'stays_in': 'gate', 'from': 0.9, 'until': 1.1}",
         NULL},
        {FLOOR GATE, WALKS, "{'reaches': 'gate', 'until': 0.5}", "did not reach \"gate\" by 0.5 s"},
        {FLOOR GATE, WALKS, "{'reaches': 'gate', 'from': 2}", "did not reach \"gate\""},
        {FLOOR GATE, WALKS, "{'avoids': 'gate'}", "was inside the trigger at 0.7"},
        {FLOOR GATE, "'position': [2, 0, 0]", "{'stays_in': 'gate'}", NULL},
        {FLOOR WALL, WALKS, "{'never_stuck': true}", "had been stuck for 2 s at 2.6"},
        {FLOOR WALL, "'script': [{'move': [2, 0, 0]}, {'at': 2, 'move': [0, 0, 0]}]", "{'never_stuck': true}",
         NULL},
        {FLOOR WALL, "'script': [{'move': [2, 0, 0]}, {'at': 2, 'move': [0, 0, 0]}]", "{'never_stuck': 1}",
         "stuck for 1 s"},
        {FLOOR WALL, "'script': [{'move': [2, 1, 0]}]", "{'never_stuck': 0.5}", NULL},
        {FLOOR, "'script': [{'move': [0.02, 0, 0]}]", "{'never_stuck': 0.5}", NULL},
        {"{'compound': [" FLOOR ", {'box': [1, 9, 4], 'position': [2, 0, 2]}], 'velocity': [3, 0, 0]}", WALKS,
         "{'never_stuck': true}", "stuck"},
        {FLOOR WALL, "'repeat': 1, 'script': [{'move': [2, 0, 0], 'jump': 4}]", "{'never_stuck': true}",
         "stuck"},
        {FLOOR ", {'box': [1, 9, 200], 'position': [2, 0, 100]}", "'position': [1, 0, 150], " WALKS,
         "{'never_stuck': true}", NULL},
        {BELT("1") WALL, WALKS, "{'never_stuck': true}", "stuck"},
        {BELT("-1") WALL, WALKS, "{'never_stuck': true}", "stuck"},
        {BELT("-2"), WALKS, "{'never_stuck': true}", NULL},
        {FLOOR WALL, WALKS, "{'never_below': -1}, {'never_below': 1}", "hero: never_below (2): was too low"},
        {LEDGE, WALKS, "{'label': 'goes no lower', 'never_below': -100}", "fell out of the world from [1."},
        {LEDGE, WALKS, "{'label': 'falls', 'never_below': -100}", NULL},
        {FLOOR WALL, "'script': [{'go_to': [2, 0, 0]}]",
         "{'reports': 'no_way'}, {'never_reports': 'arrived'}", NULL},
        {FLOOR WALL, "'script': [{'go_to': [2, 0, 0]}]", "{'never_stuck': true}", "had found no way"},
        {FLOOR, "'script': [{'go_to': [2, 0, 0]}]",
         "{'reports': 'arrived', 'until': 0.6}, {'never_stuck': true}", NULL},
        {LEDGE, WALKS, "{'stays_in_world': true}", "fell out of the world from [1."},
        {"{'plane': [0, 0, 1]}", "'position': [0, 0, 30]", "{'stays_in_world': true}", NULL},
        {FLOOR, "'script': [{'locomotion': 'no_clip', 'move': [0, 0, -9]}]", "{'stays_in_world': true}",
         NULL},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        set_case("case %zu: %s", i, cases[i][2]);
        write_scene("scene.json", cases[i][0], cases[i][1], cases[i][2]);
        const Outcome outcome = AMBLE("test", "scene.json");
        CHECK_EQUAL(outcome.status, cases[i][3] != NULL);
        CHECK_HOLDS(outcome.out, cases[i][3] ? cases[i][3] : "expectations hold");
    }
    write_scene("scene.json", FLOOR WALL, WALKS, "{'reaches': 'wall'}");
    CHECK_HOLDS(AMBLE("test", "scene.json").err, "reaches: must name a trigger");
    write_scene("scene.json", FLOOR GATE, WALKS, "{'reaches': 'gaet'}");
    CHECK_HOLDS(AMBLE("test", "scene.json").err, "did you mean \"gate\"");
}

static void make_suite(void) {
    mkdir("suite", 0700);
    mkdir("suite/more", 0700);
    write_file("suite/level.json", "{'duration': 0, 'bodies': [" FLOOR "]}");
    write_file("suite/settings.json", "{'radius': 0.4}");
    write_file("suite/notes.txt", "not JSON");
    write_file("suite/.hidden.json", "not JSON");
    write_scene("suite/walks.json", FLOOR, WALKS, "{'never_stuck': true}");
    write_scene("suite/more/wall.json", FLOOR WALL, WALKS,
                "{'never_below': -1}, {'never_stuck': true, 'label': '<a> & \\'b\\' \\u0001 é'}");
}

static void a_folder_is_searched_and_reported_as_junit(void) {
    make_suite();
    CHECK_EQUAL(symlink("..", "suite/more/loop"), 0);
    Outcome outcome = AMBLE("test", "suite/", "--junit", "report.xml");
    CHECK_EQUAL(outcome.status, 1);
    CHECK_HOLDS(outcome.out, "suite/level.json: skipped");
    CHECK_HOLDS(outcome.out, "suite/more/wall.json: 1 of 2 expectations hold\nsuite/settings.json: skipped");
    CHECK_HOLDS(outcome.out, "1 passed, 1 failed, 0 in error, 2 skipped");
    const char *report = read_file("report.xml");
    CHECK_HOLDS(report, "<testsuites name=\"amble\" tests=\"5\" failures=\"1\" errors=\"0\" skipped=\"2\"");
    CHECK_HOLDS(report, "name=\"hero: &#60;a&#62; &#38; &#34;b&#34; &#xFFFD; é\"");
    CHECK_HOLDS(report, "<failure message=\"had been stuck");

    write_file("suite/broken.json", "{'duration': ");
    outcome = AMBLE("test", "suite", "--junit", "report.xml");
    CHECK_EQUAL(outcome.status, 2);
    CHECK_HOLDS(outcome.out, "1 passed, 1 failed, 1 in error");
    CHECK_HOLDS(read_file("report.xml"), "<error message=\"suite/broken.json:1");
    remove("suite/broken.json");

    mkdir("bare", 0700);
    CHECK_HOLDS(AMBLE("test", "bare").err, "bare: has no scene with anything to test");
    CHECK_HOLDS(AMBLE("test", "--junit", "suite/walks.json", "suite/level.json").err, "writes XML");
    CHECK_HOLDS(read_file("suite/walks.json"), "never_stuck");
}

static void a_run_is_compared_with_its_saved_trace(void) {
    static const char format[] = "{'duration': %g, 'bodies': [" FLOOR
                                 "], 'characters': [{'name': '%s', 'script': [{'move': [%g, 0, 0]}]}]}";
    static const char name[] = "=a,\\'b\\'\\nc";
    write_file("scene.json", format, 1.0, name, 2.0);
    CHECK_EQUAL(AMBLE("run", "scene.json", "--trace", "saved.csv").status, 0);
    CHECK_HOLDS(AMBLE("test", "scene.json", "--baseline", "saved.csv", "--tolerance", "0").out, "1 of 1");
    const struct {
        double duration, speed;
        const char *name, *tolerance, *message;
    } cases[] = {{1, 2.05, name, "0.06", "1 of 1"},
                 {1, 2.05, name, "0.0205", "from the saved trace at tick 25"},
                 {2, 2, name, "1", "ends before tick 61"},
                 {0.5, 2, name, "1", "goes on after tick 30"},
                 {1, 2, "other", "1", "where the run has \"other\" at tick 1"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_file("scene.json", format, cases[i].duration, cases[i].name, cases[i].speed);
        const Outcome outcome =
            AMBLE("test", "scene.json", "--baseline", "saved.csv", "--tolerance", cases[i].tolerance);
        CHECK_EQUAL(outcome.status, i > 0);
        CHECK_HOLDS(outcome.out, cases[i].message);
    }
    CHECK_HOLDS(AMBLE("test", "scene.json", "--baseline", "saved.csv", "--junit", "saved.csv").err,
                "is an input");
    CHECK_HOLDS(read_file("saved.csv"), "tick,name");
}

static void a_trace_is_read_as_a_spreadsheet_saves_it_or_refused(void) {
    static const char *const cases[][2] = {
        {"\xEF\xBB\xBF'tick','name','x','y','z'\r\n'1','hero',0,0,0.002\r\n\r\n", NULL},
        {"tick,name,x,y,z,ground\n1,hero,0,0,0.002,walkable", NULL},
        {"", "is not a trace"},
        {"tick;name;x;y;z\n", "saved.csv:1: is not a row of a trace"},
        {"tick,name,x,y,z\n1,hero,0,nan,0\n", "saved.csv:2: \"nan\" is not a number"},
        {"tick,name,x,y,z\n1,'hero,0,0,0\n", "is not a row of a trace"}};
    write_file("scene.json", "{'duration': 0.02, 'bodies': [" FLOOR "], 'characters': [{'name': 'hero'}]}");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        set_case("case %zu", i);
        write_file("saved.csv", "%s", cases[i][0]);
        const Outcome outcome = AMBLE("test", "scene.json", "--baseline", "saved.csv");
        CHECK_EQUAL(outcome.status, cases[i][1] ? 2 : 0);
        if (cases[i][1]) CHECK_HOLDS(outcome.err, cases[i][1]);
    }
}

static void a_folder_of_scenes_is_compared_with_a_folder_of_traces(void) {
    make_suite();
    mkdir("traces", 0700);
    AMBLE("run", "suite/walks.json", "--trace", "traces/walks.csv");
    const Outcome outcome = AMBLE("test", "suite", "--baseline", "traces");
    CHECK_HOLDS(outcome.out, "suite/walks.json: 2 of 2");
    CHECK_HOLDS(outcome.out, "suite/level.json: skipped");
    CHECK_HOLDS(outcome.err, "traces/more/wall.csv: cannot read it");
    CHECK_HOLDS(AMBLE("test", "suite", "--baseline", "traces/walks.csv").err, "needs a folder of traces");
    CHECK_HOLDS(AMBLE("test", "suite", "--tolerance", "1").err, "goes with --baseline");
}

const test_case testing_tests[] = {ONCE(events_triggers_progress_and_falls_are_judged),
                                   ONCE(a_folder_is_searched_and_reported_as_junit),
                                   ONCE(a_run_is_compared_with_its_saved_trace),
                                   ONCE(a_trace_is_read_as_a_spreadsheet_saves_it_or_refused),
                                   ONCE(a_folder_of_scenes_is_compared_with_a_folder_of_traces),
                                   END_OF_TESTS};
