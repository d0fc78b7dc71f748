#include "demo/cli/commands.h"

#include "demo/base/files.h"
#include "demo/base/suggest.h"
#include "demo/play/level_file.h"

#include <stdlib.h>

int with_stage(const Arguments *arguments, StageJob *job) {
    Problem problem = {0};
    const char *path = arguments->files[0];
    LevelFile file = {0};
    Stage stage = {0};
    /* A bare level has nothing to run, but it can be drawn. */
    const bool loaded = arguments->command == COMMAND_RUN ? scene_load(&file.scene, path, &problem)
                                                          : level_file_open(&file, path, arguments, &problem);
    if (loaded && stage_open(&stage, &file.scene, &arguments->stage, &problem)) {
        if (file.advice) fprintf(stderr, "amble: %s: %s\n", path, file.advice);
        job(&stage, arguments, &problem);
    }
    stage_close(&stage);
    level_file_close(&file);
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
