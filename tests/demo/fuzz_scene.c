/* A libFuzzer target: any bytes are a scene or an error, and a scene builds and starts, or is an error. */
#include "demo/run/judge.h"

#include <ctype.h>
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

size_t LLVMFuzzerMutate(uint8_t *bytes, size_t size, size_t most);

/* Most changes of bytes only break the JSON, so two times in three this swaps a number for an awkward one. */
size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t most, unsigned seed) {
    static const char *const numbers[] = {"0",  "1",   "-1",  "2",   "0.5",  "1e-9",  "1e-5",
                                          "89", "1e3", "1e6", "1e9", "1e12", "-1e12", "1e30"};
    const char *number = numbers[seed / 3 % COUNT_OF(numbers)];
    const size_t length = strlen(number);
    size_t start = size ? seed / 64 % size : 0;
    while (start < size && !isdigit(bytes[start])) start++;
    if (seed % 3 == 0 || start == size || size + length > most) return LLVMFuzzerMutate(bytes, size, most);
    size_t end = start;
    while (start > 0 && strchr("0123456789.e-", bytes[start - 1])) start--;
    while (end < size && strchr("0123456789.e-", bytes[end])) end++;
    memmove(bytes + start + length, bytes + end, size - end);
    for (size_t i = 0; i < length; i++) bytes[start + i] = (uint8_t)number[i];
    return size - (end - start) + length;
}
