/* A libFuzzer target: any bytes are a scene or an error, and a scene builds and starts, or is an error. */
#include "demo/run/judge.h"

#include <stdlib.h>

enum { TICKS = 4 };

static void start(const Scene *scene, Problem *problem) {
    Stage stage;
    if (stage_open(&stage, scene, &(StageOptions){0}, problem)) {
        Verdict *verdicts = ARENA_ARRAY(&stage.arena, Verdict, scene->expectations.count);
        while (stage.tick < TICKS && stage_tick(&stage, problem)) judge_tick(&stage, verdicts);
        judge_finish(scene, verdicts);
    }
    stage_close(&stage);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    Problem problem = {0};
    Scene scene = {0};
    json_t *document = scene_parse("fuzz.json", (const char *)bytes, size, &problem);
    json_object_del(document, "include"); /* no other file may be read, so this would end most runs early */
    if (document && scene_read(&scene, "fuzz.json", document, NULL, &problem)) start(&scene, &problem);
    if (problem.found && strncmp(problem.text, "fuzz.json", strlen("fuzz.json")) != 0) abort();
    scene_free(&scene);
    json_decref(document);
    return 0;
}
