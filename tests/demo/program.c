/* The amble program, from outside. */
#include "tests/demo/support.h"

#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/wait.h>

#define WALKER(keys)                                                                                         \
    "{'duration': 1, 'bodies': [" FLOOR                                                                      \
    "], 'characters': [{'name': 'hero', 'script': [{'move': [2, 0, 0]}]" keys "}]}"

static void every_command_has_help_and_a_version(void) {
    static const char *const commands[] = {"run", "test", "render", "play"};
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        const Outcome help = AMBLE(commands[i], "--help");
        CHECK_EQUAL(help.status, 0);
        CHECK_HOLDS(help.out, "--threads N");
        CHECK_HOLDS(AMBLE("--help").out, commands[i]);
        CHECK_HOLDS(AMBLE(commands[i], "--version").out, amble_version());
    }
    CHECK_HOLDS(AMBLE("--version").out, amble_version());
}

static void a_wrong_command_line_is_explained(void) {
    const struct {
        Outcome outcome;
        const char *message;
    } cases[] = {{AMBLE("rnu"), "did you mean run?"},
                 {AMBLE("run"), "needs a scene file"},
                 {AMBLE("run", "a.json", "b.json"), "takes one file"},
                 {AMBLE("run", "a.json", "--trcae", "t.csv"), "did you mean --trace?"},
                 {AMBLE("run", "a.json", "--trace"), "--trace needs a value"},
                 {AMBLE("run", "a.json", "--threads", "0"), "--threads must be from 1"},
                 {AMBLE("run", "absent.json"), "absent.json: cannot read it"},
                 {AMBLE("render", "a.json"), "needs --out"},
                 {AMBLE("render", "a.json", "--out", "a.GIF"), "writes .png and .webp, not .gif"},
                 {AMBLE("play", "--size", "big"), "--size must be like"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        CHECK_EQUAL(cases[i].outcome.status, 2);
        CHECK_HOLDS(cases[i].outcome.err, cases[i].message);
    }
}

static void a_trace_has_characters_and_named_moving_bodies(void) {
    write_file("scene.json",
               "{'duration': 0.5, 'rate': 4, 'gravity': [0, 0, 0], 'bodies': [{'name': 'still', 'sphere': 1, "
               "'position': [9, 0, 0]}, {'sphere': 1, 'position': [0, 9, 0], 'mass': 1}, {'name': 'lift', "
               "'sphere': 1, "
               "'position': [-9, 0, 0], 'velocity': [0, 0, 1]}], 'characters': [{'name': 'hero', 'position': "
               "[0.1, 0, 0]}]}");
    CHECK_EQUAL(AMBLE("run", "--trace", "trace.csv", "scene.json").status, 0);
    CHECK(strcmp(read_file("trace.csv"),
                 "tick,name,x,y,z,ground\n1,hero,0.10000000000000001,0,0,air\n1,lift,-9,0,0.25,\n"
                 "2,hero,0.10000000000000001,0,0,air\n2,lift,-9,0,0.5,\n") == 0);
}

static void names_stay_text_in_a_trace(void) {
    write_file("scene.json", "{'duration': 0.02, 'characters': [{'name': 'a,b'}, {'name': 'say \\'hi\\''}, "
                             "{'name': '=1+1'}, {'name': 'two\\nlines'}]}");
    const char *trace = AMBLE("run", "scene.json", "--trace", "-").out;
    CHECK_HOLDS(trace, "1,\"a,b\",");
    CHECK_HOLDS(trace, "1,\"say \"\"hi\"\"\",");
    CHECK_HOLDS(trace, "1,\"'=1+1\",");
    CHECK_HOLDS(trace, "1,\"two\nlines\",");
}

static void a_trace_that_cannot_be_written_loses_nothing(void) {
    write_file("scene.json", WALKER(""));
    const char *before = read_file("scene.json");
    CHECK_HOLDS(AMBLE("run", "scene.json", "--trace", "./scene.json").err, "is an input");
    CHECK(strcmp(read_file("scene.json"), before) == 0);
    CHECK_HOLDS(AMBLE("run", "scene.json", "--trace", "absent/trace.csv").err,
                "absent/trace.csv: cannot write it");
    write_file("scene.json", "{'duration': 1, 'characters': [{'script': [{'at': 0.5, 'height': 0}]}]}");
    CHECK_EQUAL(AMBLE("run", "scene.json", "--trace", "half.csv").status, 2);
    glob_t found;
    CHECK_EQUAL(glob("half.csv*", 0, NULL, &found), GLOB_NOMATCH);
    globfree(&found);
}

/* Runs the program after a line of shell that limits it. */
static int run_limited(const char *limit, const char *arguments) {
    Arena arena = {0};
    const int status = system(arena_format(&arena, "%s; '%s' %s 2>err", limit, PROGRAM, arguments));
    arena_free(&arena);
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

static void output_that_is_lost_is_a_failure(void) {
    static const char *const commands[] = {"test scene.json", "run scene.json --summary",
                                           "run scene.json --trace -", "--help"};
    write_file("scene.json", WALKER(", 'expect': [{'never_below': -1}]"));
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        set_case("%s", commands[i]);
        CHECK_EQUAL(run_limited("exec >/dev/null", commands[i]), 0);
        CHECK_EQUAL(run_limited("exec 1<scene.json", commands[i]), 2);
        CHECK_HOLDS(read_file("err"), "cannot write");
        CHECK(!strstr(read_file("err"), "\namble"));
    }
    write_file("kept.csv", "as it was");
    CHECK_EQUAL(run_limited("ulimit -f 1", "run scene.json --trace kept.csv"), 2);
    CHECK_HOLDS(read_file("err"), "kept.csv: cannot write it");
    CHECK_HOLDS(read_file("kept.csv"), "as it was");
}

static void running_out_of_memory_is_a_message(void) {
    write_file("scene.json", WALKER(""));
    if (run_limited("ulimit -v 40000", "run scene.json") != 0) skip(); /* a sanitizer reserves far more */
    FILE *file = fopen("large.json", "wb");
    fputs("{\"duration\": 0, \"bodies\": [{\"sphere\": 1}", file);
    for (int i = 0; i < 30000; i++)
        fprintf(file, ", {\"box\": [1, 1, 1], \"position\": [%d, %d, 0]}", i % 200 * 2, i / 200 * 2);
    fputs("]}", file);
    fclose(file);
    int refusals = 0;
    SWEEP(megabytes, 20, 30, 40, 50, 60, 70, 80) {
        char limit[32];
        snprintf(limit, sizeof limit, "ulimit -v %.0f", 1024 * megabytes);
        const int status = run_limited(limit, "run large.json");
        if (status == 0) continue;
        CHECK_EQUAL(status, 2);
        CHECK_HOLDS(read_file("err"), "memory");
        refusals++;
    }
    CHECK(refusals >= 3);
}

static void threads_change_nothing(void) {
    write_file("scene.json", "{'include': '%s/demo/scenes/tour.json', 'duration': 3}", SOURCE_DIR);
    const Outcome one = AMBLE("run", "scene.json", "--trace", "-");
    CHECK_HOLDS(one.out, "\n180,Stairs,");
    CHECK(strcmp(AMBLE("run", "--threads", "3", "scene.json", "--trace", "-").out, one.out) == 0);
}

static void expectations_hold_or_say_why(void) {
    static const char *const cases[][2] = {
        {"'reaches': {'centre': [1, 0, 0], 'radius': 0.1}", NULL},
        {"'reaches': {'centre': [2, 0, 0], 'radius': 0.1}, 'until': 0.5",
         "did not reach the region by 0.5 s; came within 0.9"},
        {"'reaches': {'centre': [0, 0, 0], 'radius': 0.1}, 'from': 0.5", "did not reach"},
        {"'stays_in': {'min': [0, -1, -1], 'max': [1.01, 1, 1]}, 'until': 0.5", NULL},
        {"'stays_in': {'min': [0, -1, -1], 'max': [1.01, 1, 1]}",
         "was outside the region at 0.517 s (tick 31)"},
        {"'avoids': {'centre': [1, 1, 0], 'radius': 0.9}", NULL},
        {"'avoids': {'centre': [1, 0, 0], 'radius': 0.5}", "was inside the region"},
        {"'never_below': -0.1}, {'never_above': 0.1}, {'stays_grounded': true", NULL},
        {"'never_below': 0.1, 'label': 'floats'", "FAIL  hero: floats: was too low"},
        {"'never_above': -0.1", "was too high"},
        {"'reports': 'jumped'", "did not report \"jumped\""},
        {"'never_below': -1, 'from': 2", "not within the run"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        set_case("%s", cases[i][0]);
        write_file("scene.json", WALKER(", 'expect': [{%s}]"), cases[i][0]);
        const Outcome outcome = AMBLE("test", "scene.json");
        CHECK_EQUAL(outcome.status, cases[i][1] != NULL);
        CHECK_HOLDS(outcome.out, cases[i][1] ? cases[i][1] : "expectations hold");
    }
    write_file("falls.json", "{'duration': 1, 'characters': [{'expect': [{'stays_grounded': true}]}]}");
    write_file("empty.json", WALKER(""));
    const Outcome both = AMBLE("test", "empty.json", "falls.json");
    CHECK_EQUAL(both.status, 2);
    CHECK_HOLDS(both.err, "empty.json: has nothing to test");
    CHECK_HOLDS(both.out, "was in the air");
}

static void a_model_is_found_beside_its_scene(void) {
    mkdir("étage", 0700);
    write_file("étage/sol é.obj", "v -1 -1 1\r\nv 1 -1 1\r\nv 1 1 1\r\nv -1 1 1\r\nf 1 2 3 4\r\n");
    write_file("étage/scene.json",
               "{'duration': 1, 'bodies': [{'mesh': 'sol é.obj', 'scale': 3}], 'characters': [{"
               "'position': [2, 2, 4], 'expect': [{'from': 1, 'reaches': {'centre': [2, 2, 3], 'radius': "
               "0.01}}]}]}");
    const Outcome outcome = AMBLE("test", "étage/scene.json");
    CHECK_HOLDS(HAS_MODELS ? outcome.out : outcome.err, HAS_MODELS ? "1 of 1" : "install Assimp");
}

int main(int argc, char **argv) {
    static const test_case tests[] = {ONCE(every_command_has_help_and_a_version),
                                      ONCE(a_wrong_command_line_is_explained),
                                      ONCE(a_trace_has_characters_and_named_moving_bodies),
                                      ONCE(names_stay_text_in_a_trace),
                                      ONCE(a_trace_that_cannot_be_written_loses_nothing),
                                      ONCE(output_that_is_lost_is_a_failure),
                                      ONCE(running_out_of_memory_is_a_message),
                                      ONCE(threads_change_nothing),
                                      ONCE(expectations_hold_or_say_why),
                                      ONCE(a_model_is_found_beside_its_scene),
                                      END_OF_TESTS};
    const test_case *const tables[] = {tests,      event_tests,   format_tests,  going_tests,
                                       pool_tests, station_tests, testing_tests, NULL};
    return run_in_scratch_folder("program", tables, argc, argv);
}
