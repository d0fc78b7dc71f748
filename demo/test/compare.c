#include "demo/test/compare.h"

#include "demo/base/vector.h"
#include "demo/run/trace.h"

#include <errno.h>
#include <stdarg.h>
#include <stdlib.h>

enum { TICK, NAME, X, Y, Z, FIELD_COUNT };
enum { LONGEST_ROW = 1 << 20 };

/* Reads a row of CSV that is not blank. False at the end of the file, or with a problem. */
static bool read_row(Comparison *comparison, const char *fields[FIELD_COUNT]) {
    size_t starts[FIELD_COUNT] = {0}, count = 1;
    bool quoted = false;
    int before = 0, c = 0;
    comparison->row.count = 0;
    comparison->line++;
    for (; (c = getc(comparison->file)) != EOF && comparison->row.count < LONGEST_ROW; before = c) {
        if (c == '"') {
            quoted = !quoted;
            if (quoted && before == '"') LIST_ADD(comparison->row, '"');
        } else if (c == '\n' && !quoted) {
            if (comparison->row.count > 0) break;
            comparison->line++;
        } else if (c == ',' && !quoted) {
            LIST_ADD(comparison->row, '\0');
            if (count < FIELD_COUNT) starts[count++] = comparison->row.count;
        } else if (c != '\r' || quoted) {
            comparison->line += c == '\n';
            LIST_ADD(comparison->row, (char)c);
        }
    }
    if (ferror(comparison->file))
        return fail(comparison->problem, "%s: cannot read it: %s", comparison->path, strerror(errno));
    if (comparison->row.count == 0) return false;
    if (count < FIELD_COUNT || quoted || comparison->row.count >= LONGEST_ROW)
        return fail(comparison->problem, "%s:%zu: is not a row of a trace, with tick,name,x,y,z",
                    comparison->path, comparison->line);
    LIST_ADD(comparison->row, '\0');
    for (size_t i = 0; i < FIELD_COUNT; i++) fields[i] = comparison->row.items + starts[i];
    return true;
}

bool comparison_open(Comparison *comparison, const char *path, double tolerance, Problem *problem) {
    static const char *const names[FIELD_COUNT] = {"tick", "name", "x", "y", "z"};
    static const char utf8_mark[] = "\xEF\xBB\xBF";
    *comparison =
        (Comparison){.file = fopen(path, "rb"), .path = path, .tolerance = tolerance, .problem = problem};
    if (!comparison->file)
        return fail(problem, "%s: cannot read it: %s; save a trace with amble run --trace", path,
                    strerror(errno));
    const char *fields[FIELD_COUNT] = {"", "", "", "", ""};
    if (read_row(comparison, fields) && strncmp(fields[0], utf8_mark, strlen(utf8_mark)) == 0)
        fields[0] += strlen(utf8_mark);
    for (size_t i = 0; i < FIELD_COUNT; i++) {
        if (strcmp(fields[i], names[i]) != 0)
            return fail(problem, "%s: is not a trace: it must start with tick,name,x,y,z", path);
    }
    return true;
}

PRINTF_LIKE(2) static void differ(Comparison *comparison, const char *format, ...) {
    va_list values;
    va_start(values, format);
    vsnprintf(comparison->verdict.reason, sizeof comparison->verdict.reason, format, values);
    va_end(values);
    comparison->verdict.decided = true;
}

static double read_number_field(Comparison *comparison, const char *field) {
    char *end = NULL;
    const double number = strtod(field, &end);
    if (*end || end == field || !isfinite(number))
        fail(comparison->problem, "%s:%zu: \"%.32s\" is not a number", comparison->path, comparison->line,
             field);
    return number;
}

static void compare_row(void *user, const TraceRow *row) {
    Comparison *comparison = user;
    const char *fields[FIELD_COUNT] = {"", "", "", "", ""};
    if (comparison->verdict.decided || comparison->problem->found) return;
    if (!read_row(comparison, fields)) {
        differ(comparison, "the saved trace ends before tick %lld", (long long)row->tick);
        return;
    }
    const double tick = read_number_field(comparison, fields[TICK]);
    const amble_vec3 saved = {read_number_field(comparison, fields[X]),
                              read_number_field(comparison, fields[Y]),
                              read_number_field(comparison, fields[Z])};
    const char *name = fields[NAME] + (fields[NAME][0] == '\'' && is_like_formula(row->name));
    const double distance = vec_distance(saved, row->position);
    if (tick != (double)row->tick || strcmp(name, row->name) != 0) {
        differ(comparison, "line %zu has \"%.64s\" at tick %.0f, where the run has \"%.64s\" at tick %lld",
               comparison->line, name, tick, row->name, (long long)row->tick);
    } else if (!(distance <= comparison->tolerance)) {
        differ(
            comparison,
            "%.64s was %.3g from the saved trace at tick %lld: at [%.6g, %.6g, %.6g], not [%.6g, %.6g, %.6g]",
            row->name, distance, (long long)row->tick, row->position.x, row->position.y, row->position.z,
            saved.x, saved.y, saved.z);
    }
}

void comparison_tick(Comparison *comparison, const Stage *stage) {
    comparison->tick = stage->tick;
    each_trace_row(stage, compare_row, comparison);
}

void comparison_finish(Comparison *comparison) {
    const char *fields[FIELD_COUNT];
    if (!comparison->verdict.decided && read_row(comparison, fields))
        differ(comparison, "the saved trace goes on after tick %lld", (long long)comparison->tick);
    comparison->verdict.held = !comparison->verdict.decided;
}

void comparison_close(Comparison *comparison) {
    if (comparison->file) fclose(comparison->file);
    free(comparison->row.items);
}
