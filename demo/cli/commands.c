#include "demo/cli/commands.h"

#include "demo/base/files.h"

#include <stdlib.h>

int with_stage(const Arguments *arguments, StageJob *job) {
    Problem problem = {0};
    Scene scene;
    Stage stage = {0};
    if (scene_load(&scene, arguments->files[0], &problem) &&
        stage_open(&stage, &scene, &arguments->stage, &problem)) {
        job(&stage, arguments, &problem);
    }
    stage_close(&stage);
    scene_free(&scene);
    return conclude(&problem);
}

int conclude(const Problem *problem) {
    if (!problem->found) return EXIT_SUCCESS;
    fprintf(stderr, "amble: %s\n", problem->text);
    return EXIT_PROBLEM;
}

bool check_output(const Scene *scene, const char *path, Problem *problem) {
    for (size_t i = 0; i < scene->files.count; i++) {
        if (is_same_file(path, scene->files.items[i]))
            return fail(problem, "%s: is an input, so it will not be overwritten", path);
    }
    return true;
}
