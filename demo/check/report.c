/* The findings as text and as JSON. */
#include "demo/check/check.h"

const char *const FINDING_NAMES[] = {"leak", "trap", "unreachable", NULL};

static const char *const DOUBTS[] = {[DOUBT_NOT_REPLAYED] = "no replay could show it",
                                     [DOUBT_MOVING_BODY] = "a moving body may be the way out"};

size_t count_new_flaws(const Check *check) {
    size_t count = 0;
    for (size_t i = 0; i < check->findings.count; i++)
        count += check->findings.items[i].replay && !check->findings.items[i].accepted;
    return count;
}

/* To the centimetre, and as --spawn takes it. */
static void print_point(const Check *check, amble_vec3 point, FILE *file) {
    const amble_vec3 rounded = tidy_vector(point, 100 * check->metre);
    fprintf(file, "%.10g,%.10g,%.10g", rounded.x, rounded.y, rounded.z);
}

static void print_finding(const Check *check, const Finding *finding, FILE *file) {
    if (finding->doubt)
        fprintf(file, "unconfirmed %s at ", FINDING_NAMES[finding->kind]);
    else
        fprintf(file, "%s%s %zu at ", finding->accepted ? "accepted " : "", FINDING_NAMES[finding->kind],
                finding->number);
    print_point(check, finding->position, file);
    if (finding->kind == FINDING_LEAK)
        fprintf(file, ": %.1f m across", 2 * bounds_radius(&finding->bounds) / check->metre);
    else
        fprintf(file, ": %.1f square metres", finding->area);
    if (finding->doubt || finding->replay)
        fprintf(file, "; %s", finding->doubt ? DOUBTS[finding->doubt] : finding->replay);
    fputc('\n', file);
}

static const char *plural(size_t count) { return count == 1 ? "" : "s"; }

void print_report(const Check *check, FILE *file) {
    size_t counts[FINDING_KINDS] = {0}, unconfirmed = 0;
    for (size_t i = 0; i < check->findings.count; i++) {
        const Finding *finding = &check->findings.items[i];
        counts[finding->kind] += !finding->doubt;
        unconfirmed += finding->doubt != DOUBT_NONE;
        if (finding->kind != FINDING_UNREACHABLE || finding->number <= MAX_LISTED_PATCHES)
            print_finding(check, finding, file);
    }
    const size_t leaks = counts[FINDING_LEAK], traps = counts[FINDING_TRAP],
                 areas = counts[FINDING_UNREACHABLE];
    if (areas > MAX_LISTED_PATCHES)
        fprintf(file, "and %zu smaller, which --json lists\n", areas - MAX_LISTED_PATCHES);
    fprintf(file, "%s: %zu leak%s and %zu trap%s", check->level.path, leaks, plural(leaks), traps,
            plural(traps));
    if (check->arguments->check.accept) fprintf(file, " (%zu new)", count_new_flaws(check));
    if (unconfirmed) fprintf(file, ", %zu unconfirmed", unconfirmed);
    fprintf(file, ", %zu unreachable area%s; %.0f square metres reached from ", areas, plural(areas),
            check->reached_area);
    print_point(check, check->level.spawn, file);
    fputc('\n', file);
}

static json_t *point_json(const Check *check, amble_vec3 point) {
    return vector_json(tidy_vector(point, 10 * check->metre));
}

/* Null if the replay's path is not UTF-8. */
static json_t *finding_json(const Check *check, const Finding *finding) {
    json_t *area = finding->kind == FINDING_LEAK ? NULL : json_real(round(100 * finding->area) / 100);
    return json_pack("{ss so ss? so so so* sb}", "kind", FINDING_NAMES[finding->kind], "position",
                     point_json(check, finding->position), "replay", finding->replay, "min",
                     point_json(check, finding->bounds.min), "max", point_json(check, finding->bounds.max),
                     "area", area, "accepted", finding->accepted);
}

/* By hand, to have one finding on each line. */
static void write_findings(const Check *check, bool doubted, FILE *file, Arena *arena, Problem *problem) {
    size_t written = 0;
    fprintf(file, "  \"%s\": [", doubted ? "unconfirmed" : "findings");
    for (size_t i = 0; i < check->findings.count; i++) {
        const Finding *finding = &check->findings.items[i];
        if ((finding->doubt != DOUBT_NONE) != doubted) continue;
        json_t *entry = finding_json(check, finding);
        if (!entry) fail(problem, "%s: its path must be UTF-8", finding->replay);
        fprintf(file, "%s\n    %s", written++ ? "," : "", json_text(arena, entry));
        json_decref(entry);
    }
    fputs(written ? "\n  ],\n" : "],\n", file);
}

bool write_json(const Check *check, FILE *file, Problem *problem) {
    Arena arena = {0};
    fputs("{\n", file);
    write_findings(check, false, file, &arena, problem);
    write_findings(check, true, file, &arena, problem);
    json_t *spawn = vector_json(check->level.spawn);
    fprintf(file, "  \"spawn\": %s,\n  \"reached_area\": %.2f\n}\n", json_text(&arena, spawn),
            check->reached_area);
    json_decref(spawn);
    arena_free(&arena);
    return !problem->found;
}
