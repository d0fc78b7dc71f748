#include "demo/cli/commands.h"

#include "demo/run/judge.h"
#include "demo/run/playback.h"

#include <stdio.h>
#include <stdlib.h>

static void observe(void *verdicts, const Stage *stage) { judge_tick(stage, verdicts); }

static bool print_verdicts(const Scene *scene, const Verdict *verdicts, bool verbose) {
    size_t held = 0;
    for (size_t i = 0; i < scene->expectations.count; i++) {
        const Expectation *expectation = &scene->expectations.items[i];
        const char *name = actor_name(scene, expectation->actor);
        held += verdicts[i].held;
        if (!verdicts[i].held) {
            printf("FAIL  %s: %s: %s\n", name, expectation->label, verdicts[i].reason);
        } else if (verbose) {
            printf("ok    %s: %s\n", name, expectation->label);
        }
    }
    printf("%s: %zu of %zu expectations hold\n", scene->path, held, scene->expectations.count);
    fflush(stdout);
    return held == scene->expectations.count;
}

static int test_file(const char *path, const Arguments *arguments) {
    Problem problem = {0};
    Scene scene;
    Stage stage = {0};
    bool held = false;
    if (scene_load(&scene, path, &problem) && scene.expectations.count == 0) {
        fail(&problem, "%s: has nothing to test: give a character an \"expect\" list", path);
    }
    if (!problem.found && stage_open(&stage, &scene, &arguments->stage, &problem)) {
        Verdict *verdicts = ARENA_ARRAY(&stage.arena, Verdict, scene.expectations.count);
        if (play_back(&stage, observe, verdicts, &problem)) {
            judge_finish(&scene, verdicts);
            held = print_verdicts(&scene, verdicts, arguments->verbose);
        }
    }
    stage_close(&stage);
    scene_free(&scene);
    if (problem.found) return conclude(&problem);
    return held ? EXIT_SUCCESS : EXIT_EXPECTATION_FAILED;
}

int command_test(const Arguments *arguments) {
    int worst = EXIT_SUCCESS;
    for (int i = 0; i < arguments->file_count; i++) {
        const int status = test_file(arguments->files[i], arguments);
        if (status > worst) worst = status;
    }
    return worst;
}
