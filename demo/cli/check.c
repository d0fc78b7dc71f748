#include "demo/cli/commands.h"

#include "demo/base/files.h"
#include "demo/check/check.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static bool is_standard_output(const char *path) { return path && strcmp(path, "-") == 0; }

/* Named after the JSON file and beside it, or else after the level and in the working folder. */
static const char *replay_folder(Check *check) {
    const CheckOptions *options = &check->arguments->check;
    if (options->replays) return options->replays;
    const bool has_file =
        options->json && !is_standard_output(options->json) && strncmp(options->json, "/dev/", 5) != 0;
    const char *path = has_file ? options->json : check->level.path;
    const char *slash = strrchr(path, '/'), *name = slash ? slash + 1 : path, *dot = strrchr(name, '.');
    const char *start = has_file ? path : name;
    return arena_format(&check->arena, "%.*s-replays", (int)(dot ? (size_t)(dot - start) : strlen(start)),
                        start);
}

static bool may_write(const Check *check, const char *path, Problem *problem) {
    if (is_same_file(path, check->level.path))
        return fail(problem, "%s: is an input, so it will not be overwritten", path);
    return check_output(&check->recording.scene, path, problem);
}

static bool make_folder(const char *folder, Problem *problem) {
    return mkdir(folder, 0777) == 0 || errno == EEXIST ||
           fail(problem, "%s: cannot make the folder: %s", folder, strerror(errno));
}

/* It is not left behind, since a sound level has no replays. */
static bool could_make_folder(const char *folder, Problem *problem) {
    if (!folder || access(folder, F_OK) == 0) return true;
    if (make_folder(folder, problem)) rmdir(folder);
    return !problem->found;
}

static bool save_replay(Check *check, Finding *finding, Problem *problem) {
    const char *folder = replay_folder(check);
    if (!make_folder(folder, problem)) return false;
    finding->replay =
        arena_format(&check->arena, "%s/%s-%zu.json", folder, FINDING_NAMES[finding->kind], finding->number);
    return may_write(check, finding->replay, problem) && write_replay(check, finding, problem);
}

static int by_kind_then_size(const void *a, const void *b) {
    const Finding *first = a, *second = b;
    const double keys[] = {(double)first->kind - second->kind,
                           (double)second->points.count - (double)first->points.count,
                           first->position.x - second->position.x, first->position.y - second->position.y,
                           first->position.z - second->position.z};
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        if (keys[i] != 0) return keys[i] < 0 ? -1 : 1;
    return 0;
}

static bool confirm(Check *check, Problem *problem) {
    size_t counts[FINDING_KINDS] = {0}, to_replay = 0;
    if (check->findings.count)
        qsort(check->findings.items, check->findings.count, sizeof(Finding), by_kind_then_size);
    for (size_t i = 0; i < check->findings.count; i++)
        to_replay += check->findings.items[i].kind != FINDING_UNREACHABLE;
    for (size_t i = 0; i < check->findings.count && !problem->found; i++) {
        Finding *finding = &check->findings.items[i];
        if (i < to_replay) progress_show(&check->progress, "Replaying: %zu of %zu", i + 1, to_replay);
        if (i < to_replay && !finding->doubt && !replay_finding(check, finding, problem))
            finding->doubt = DOUBT_NOT_REPLAYED;
        if (finding->doubt) continue;
        finding->number = ++counts[finding->kind];
        if (i < to_replay) save_replay(check, finding, problem);
    }
    return !problem->found;
}

static bool inspect(Check *check, Problem *problem) {
    const Scene *scene = &check->recording.scene;
    const double jump = check->arguments->check.jump;
    check->metre = scene->units_per_metre;
    check->player = scene->characters.items[check->recording.player].settings;
    if (check->player.jumping_enabled)
        check->jump_height = (jump < 0 ? PLAYER_JUMP_METRES : jump) * check->metre;
    if (check->level.advice) fprintf(stderr, "amble: %s: %s\n", check->level.path, check->level.advice);
    if (!explore(check, problem) || !find_traps(check, problem)) return false;
    find_leaks(check);
    find_unreachable(check);
    return confirm(check, problem);
}

static bool open_if_wanted(const Check *check, Output *output, const char *path, Problem *problem) {
    return !path || (may_write(check, path, problem) && output_open(output, path, problem));
}

static bool read_inputs(Check *check, AcceptedList *accepted, Problem *problem) {
    const CheckOptions *options = &check->arguments->check;
    if (options->map && !DEMO_HAS_MAPS)
        fail(problem, "this build draws no maps, as stb was missing; scripts/demo installs it");
    if (options->json && options->map && strcmp(options->json, options->map) == 0)
        fail(problem, "--json and --map need a file each");
    if (problem->found) return false;
    if (options->accept && !read_accepted(options->accept, accepted, problem)) return false;
    if (!level_open(&check->level, &check->recording, check->arguments, problem)) return false;
    if (options->accept) LIST_ADD(check->recording.scene.files, options->accept);
    return true;
}

static void close_check(Check *check) {
    for (size_t i = 0; i < check->findings.count; i++) free(check->findings.items[i].points.items);
    free(check->findings.items);
    amble_survey_destroy(check->survey);
    recording_close(&check->recording);
    level_close(&check->level);
    arena_free(&check->arena);
}

int command_check(const Arguments *arguments) {
    const CheckOptions *options = &arguments->check;
    Problem problem = {0};
    Check check = {.arguments = arguments};
    AcceptedList accepted = {0};
    Output json = {0};
    Output map = {0};
    /* Outputs are opened first, so that a level is not surveyed only to lose the result. */
    const bool inspected = read_inputs(&check, &accepted, &problem) &&
                           could_make_folder(options->replays, &problem) &&
                           open_if_wanted(&check, &json, options->json, &problem) &&
                           open_if_wanted(&check, &map, options->map, &problem) && inspect(&check, &problem);
    progress_clear(&check.progress);
    if (inspected) {
        FILE *text = is_standard_output(options->json) || is_standard_output(options->map) ? stderr : stdout;
        const size_t gone = apply_accepted(&check, &accepted);
        if (gone)
            fprintf(text, "%s: %zu of its leaks and traps are gone or have changed\n", options->accept, gone);
        print_report(&check, text);
        if (json.file) write_json(&check, json.file, &problem);
#if DEMO_HAS_MAPS
        if (map.file) write_map(&check, map.file, &problem);
#endif
    }
    output_close(&map, &problem);
    output_close(&json, &problem);
    const bool is_flawed = count_new_flaws(&check) > 0;
    free(accepted.items);
    close_check(&check);
    if (problem.found) return conclude(&problem);
    return is_flawed ? EXIT_EXPECTATION_FAILED : EXIT_SUCCESS;
}
