#include "demo/cli/commands.h"

#include "demo/base/files.h"
#include "demo/run/playback.h"
#include "demo/test/compare.h"
#include "demo/test/folders.h"
#include "demo/test/junit.h"

#include <stdlib.h>
#include <unistd.h>

static const double USUAL_TOLERANCE_METRES = 0.01;

typedef struct Session {
    const Arguments *arguments;
    Arena arena;
    LIST(TestSuite) suites;
    Problem fatal; /* ends the session, with no report */
} Session;

typedef struct Observers {
    Verdict *verdicts;
    Comparison comparison;
} Observers;

static void observe(void *user, const Stage *stage) {
    Observers *observers = user;
    judge_tick(stage, observers->verdicts);
    if (observers->comparison.file) comparison_tick(&observers->comparison, stage);
}

static void add_case(Session *session, TestSuite *suite, const char *name, CaseResult result,
                     const char *reason) {
    LIST_ADD(suite->cases, ((TestCase){name, arena_format(&session->arena, "%s", reason), result}));
    if (result == CASE_FAILED) printf("FAIL  %s: %s\n", name, reason);
    if (result == CASE_PASSED && session->arguments->verbose) printf("ok    %s\n", name);
    if (result == CASE_SKIPPED) printf("%s: skipped: %s\n", suite->path, reason);
    if (result == CASE_ERROR) fprintf(stderr, "amble: %s\n", reason);
}

static size_t count_cases(const TestSuite *suite, CaseResult result) {
    size_t count = 0;
    for (size_t i = 0; i < suite->cases.count; i++) count += suite->cases.items[i].result == result;
    return count;
}

static void add_verdict(Session *session, TestSuite *suite, const char *name, const Verdict *verdict) {
    add_case(session, suite, name, verdict->held ? CASE_PASSED : CASE_FAILED, verdict->reason);
}

/* CI servers merge cases of one name, so those that are alike are numbered. An actor's come together. */
static const char *case_name(Session *session, const Scene *scene, size_t index) {
    const Expectation *all = scene->expectations.items, *own = &all[index];
    size_t number = 1;
    for (size_t i = index;
         i-- > 0 && all[i].actor.kind == own->actor.kind && all[i].actor.index == own->actor.index;)
        number += strcmp(all[i].label, own->label) == 0;
    const char *name = arena_format(&session->arena, "%s: %s", actor_name(scene, own->actor), own->label);
    return number == 1 ? name : arena_format(&session->arena, "%s (%zu)", name, number);
}

static void judge_scene(Session *session, TestSuite *suite, const Scene *scene, const char *trace,
                        Problem *problem) {
    const TestOptions *options = &session->arguments->test;
    const double tolerance = options->has_tolerance ? options->tolerance : USUAL_TOLERANCE_METRES;
    Stage stage = {0};
    Observers observers = {0};
    if ((!trace ||
         comparison_open(&observers.comparison, trace, tolerance * scene->units_per_metre, problem)) &&
        stage_open(&stage, scene, &session->arguments->stage, problem)) {
        observers.verdicts = ARENA_ARRAY(&stage.arena, Verdict, scene->expectations.count);
        if (play_back(&stage, observe, &observers, problem) && trace)
            comparison_finish(&observers.comparison);
    }
    if (observers.verdicts && !problem->found) {
        judge_finish(scene, observers.verdicts);
        for (size_t i = 0; i < scene->expectations.count; i++)
            add_verdict(session, suite, case_name(session, scene, i), &observers.verdicts[i]);
        if (trace) add_verdict(session, suite, "matches its saved trace", &observers.comparison.verdict);
        printf("%s: %zu of %zu expectations hold\n", suite->path, count_cases(suite, CASE_PASSED),
               suite->cases.count);
    }
    comparison_close(&observers.comparison);
    stage_close(&stage);
}

/* In a folder of traces, a scene's has its name with .csv for the extension. */
static const char *trace_for(Session *session, const char *name) {
    const char *saved = session->arguments->test.baseline;
    if (!saved || !is_folder(saved)) return saved;
    const char *extension = strrchr(name, '.');
    const size_t length = extension ? (size_t)(extension - name) : strlen(name);
    return arena_format(&session->arena, "%s/%.*s.csv", saved, (int)length, name);
}

/* `name` is the end of `path`, after the folder that it was found in. */
static void test_file(Session *session, const char *path, const char *name, bool was_found) {
    const char *junit = session->arguments->test.junit, *trace = trace_for(session, name);
    const double start = monotonic_seconds();
    TestSuite suite = {.path = path};
    Problem problem = {0};
    Scene scene = {0};
    if (junit && (is_same_file(junit, path) || (trace && is_same_file(junit, trace))))
        fail(&session->fatal, "%s: is an input, so it will not be overwritten", junit);
    if (was_found && !may_be_scene(path)) {
        add_case(session, &suite, "scene", CASE_SKIPPED, "it is not a whole scene");
    } else if (scene_load(&scene, path, &problem) &&
               (!junit || check_output(&scene, junit, &session->fatal))) {
        /* A level that other scenes include needs no trace. */
        if (scene.expectations.count > 0 || (trace && (!was_found || access(trace, F_OK) == 0)))
            judge_scene(session, &suite, &scene, trace, &problem);
        else if (was_found)
            add_case(session, &suite, "scene", CASE_SKIPPED, "it has no expectations");
        else
            fail(&problem, "%s: has nothing to test: give a character an \"expect\" list", path);
    }
    scene_free(&scene);
    if (problem.found) add_case(session, &suite, "scene", CASE_ERROR, problem.text);
    fflush(stdout);
    suite.seconds = monotonic_seconds() - start;
    LIST_ADD(session->suites, suite);
}

static void test_folder(Session *session, const char *folder) {
    Problem problem = {0};
    Paths paths = {0};
    list_json_files(folder, &session->arena, &paths, &problem);
    size_t tested = 0;
    for (size_t i = 0; i < paths.count && !session->fatal.found; i++) {
        const char *name = paths.items[i] + strlen(folder);
        test_file(session, paths.items[i], name + (*name == '/'), true);
        tested += count_cases(&session->suites.items[session->suites.count - 1], CASE_SKIPPED) == 0;
    }
    free((void *)paths.items);
    if (tested == 0) fail(&problem, "%s: has no scene with anything to test", folder);
    if (!problem.found) return;
    TestSuite suite = {.path = folder};
    add_case(session, &suite, "folder", CASE_ERROR, problem.text);
    LIST_ADD(session->suites, suite);
}

static int sum_up(const Session *session) {
    size_t scenes[CASE_RESULT_COUNT] = {0};
    for (size_t i = 0; i < session->suites.count; i++) {
        CaseResult worst = CASE_SKIPPED;
        while (worst > CASE_PASSED && count_cases(&session->suites.items[i], worst) == 0) worst--;
        scenes[worst]++;
    }
    if (session->suites.count > 1 && !session->fatal.found) {
        printf("Scenes: %zu passed, %zu failed, %zu in error, %zu skipped\n", scenes[CASE_PASSED],
               scenes[CASE_FAILED], scenes[CASE_ERROR], scenes[CASE_SKIPPED]);
    }
    if (scenes[CASE_ERROR]) return EXIT_PROBLEM;
    return scenes[CASE_FAILED] ? EXIT_EXPECTATION_FAILED : EXIT_SUCCESS;
}

static bool check_options(const Arguments *arguments, Problem *problem) {
    const TestOptions *options = &arguments->test;
    if (options->has_tolerance && !options->baseline)
        return fail(problem, "--tolerance goes with --baseline");
    if (options->junit && strcmp(options->junit, "-") == 0)
        return fail(problem, "--junit needs a file, as the results go to standard output");
    /* As in `--junit *.json`, where the first scene would be taken for the report. */
    const char *extension = options->junit ? strrchr(options->junit, '.') : NULL;
    if (extension && strcmp(extension, ".json") == 0)
        return fail(problem, "%s: --junit writes XML, not JSON", options->junit);
    if (options->baseline && !is_folder(options->baseline) &&
        (arguments->file_count > 1 || is_folder(arguments->files[0])))
        return fail(problem, "%s: --baseline needs a folder of traces for more than one scene",
                    options->baseline);
    return true;
}

int command_test(const Arguments *arguments) {
    Session session = {.arguments = arguments};
    Output junit = {0};
    if (check_options(arguments, &session.fatal) && arguments->test.junit)
        output_open(&junit, arguments->test.junit, &session.fatal);
    for (int i = 0; i < arguments->file_count && !session.fatal.found; i++) {
        const char *path = arguments->files[i], *slash = strrchr(path, '/');
        if (is_folder(path))
            test_folder(&session, path);
        else
            test_file(&session, path, slash ? slash + 1 : path, false);
    }
    const int status = sum_up(&session);
    if (junit.file) write_junit(junit.file, session.suites.items, session.suites.count);
    output_close(&junit, &session.fatal);
    for (size_t i = 0; i < session.suites.count; i++) free(session.suites.items[i].cases.items);
    free(session.suites.items);
    arena_free(&session.arena);
    return session.fatal.found ? conclude(&session.fatal) : status;
}
