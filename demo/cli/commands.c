#include "demo/cli/commands.h"

#include "demo/base/files.h"
#include "demo/base/suggest.h"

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

bool find_subject(const Scene *scene, const char *name, size_t *index, Problem *problem) {
    if (!scene->characters.count) return fail(problem, "%s: has no character to follow", scene->path);
    Suggestion suggestion = {.given = name};
    for (*index = scene->characters.count; (*index)-- > 0;) {
        if (!name || strcmp(name, scene->characters.items[*index].name) == 0) return true;
        suggestion_offer(&suggestion, scene->characters.items[*index].name);
    }
    if (!suggestion.best) return fail(problem, "%s: has no character \"%s\"", scene->path, name);
    return fail(problem, "%s: has no character \"%s\"; did you mean \"%s\"?", scene->path, name,
                suggestion.best);
}

bool check_output(const Scene *scene, const char *path, Problem *problem) {
    for (size_t i = 0; i < scene->files.count; i++) {
        if (is_same_file(path, scene->files.items[i]))
            return fail(problem, "%s: is an input, so it will not be overwritten", path);
    }
    return true;
}
