#include "demo/base/files.h"

#include <ctype.h>
#include <errno.h>
#include <limits.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

#ifdef __APPLE__
#include <mach-o/dyld.h>
#endif

const char *path_beside(Arena *arena, const char *file, const char *path) {
    const char *slash = strrchr(file, '/');
    const int folder_length = slash && path[0] != '/' ? (int)(slash - file) + 1 : 0;
    return arena_format(arena, "%.*s%s", folder_length, file, path);
}

const char *path_from(Arena *arena, const char *file, const char *target) {
    char folder[PATH_MAX];
    char full[PATH_MAX];
    if (!realpath(target, full)) return target;
    const char *absolute = arena_format(arena, "%s", full);
    if (!realpath(path_beside(arena, file, "."), folder)) return absolute;
    const char *from = arena_format(arena, "%s/", folder);
    size_t shared = 0;
    for (size_t i = 0; from[i] && from[i] == full[i]; i++) {
        if (from[i] == '/') shared = i + 1;
    }
    if (shared <= 1) return absolute; /* they have only the root in common, so they will not move together */
    const char *relative = absolute + shared;
    for (const char *c = from + shared; *c; c++) {
        if (*c == '/') relative = arena_format(arena, "../%s", relative);
    }
    return relative;
}

const char *path_of_uri(Arena *arena, const char *uri) {
    char *path = ARENA_ARRAY(arena, char, strlen(uri) + 1);
    for (char *to = path; *uri; to++) {
        if (uri[0] == '%' && isxdigit((unsigned char)uri[1]) && isxdigit((unsigned char)uri[2])) {
            *to = (char)strtol((const char[]){uri[1], uri[2], '\0'}, NULL, 16);
            uri += 3;
        } else {
            *to = *uri++;
        }
    }
    return path;
}

bool is_same_file(const char *a, const char *b) {
    struct stat first;
    struct stat second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && S_ISREG(first.st_mode) &&
           first.st_dev == second.st_dev && first.st_ino == second.st_ino;
}

static const char *full_path(Arena *arena, const char *path) {
    char folder[PATH_MAX];
    if (strcmp(path, "-") == 0 || !realpath(path_beside(arena, path, "."), folder)) return path;
    const char *slash = strrchr(path, '/');
    return arena_format(arena, "%s/%s", folder, slash ? slash + 1 : path);
}

bool is_same_output(const char *a, const char *b) {
    struct stat existing;
    if (stat(a, &existing) == 0) return is_same_file(a, b);
    Arena arena = {0};
    const bool is_same = strcmp(full_path(&arena, a), full_path(&arena, b)) == 0;
    arena_free(&arena);
    return is_same;
}

bool has_extension(const char *path, const char *extension) {
    const char *dot = strrchr(path, '.');
    return dot && strcasecmp(dot, extension) == 0;
}

static bool find_program(char path[PATH_MAX]) {
#ifdef __APPLE__
    char link[PATH_MAX];
    uint32_t size = sizeof link;
    return _NSGetExecutablePath(link, &size) == 0 && realpath(link, path);
#else
    return realpath("/proc/self/exe", path);
#endif
}

const char *find_own_file(Arena *arena, const char *name) {
    static const char *const folders[] = {DEMO_OWN_FOLDERS};
    char program[PATH_MAX];
    if (!find_program(program)) return NULL;
    for (size_t i = 0; i < COUNT_OF(folders); i++) {
        const char *path = path_beside(arena, program, arena_format(arena, "%s/%s", folders[i], name));
        char tidy[PATH_MAX];
        if (realpath(path, tidy)) return arena_format(arena, "%s", tidy);
    }
    return NULL;
}

enum { MAX_OPEN_OUTPUTS = 4 };

static char *volatile open_drafts[MAX_OPEN_OUTPUTS];

static void replace_open_draft(const char *old, char *new) {
    size_t i = 0;
    while (i < MAX_OPEN_OUTPUTS && open_drafts[i] != old) i++;
    if (i < MAX_OPEN_OUTPUTS) open_drafts[i] = new;
}

void remove_drafts(void) {
    for (size_t i = 0; i < MAX_OPEN_OUTPUTS; i++) {
        if (open_drafts[i]) unlink(open_drafts[i]);
    }
}

static void remove_draft_and_stop(int number) {
    remove_drafts();
    signal(number, SIG_DFL);
    raise(number);
}

static void remove_draft_on_signals(void) {
    static const int numbers[] = {SIGINT, SIGTERM, SIGHUP, SIGPIPE};
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        struct sigaction now;
        if (sigaction(numbers[i], NULL, &now) == 0 && now.sa_handler == SIG_DFL) {
            signal(numbers[i], remove_draft_and_stop);
        }
    }
}

static FILE *open_draft_of(Output *output, const struct stat *old) {
    char resolved[PATH_MAX]; /* a link stays a link */
    if (old && access(output->path, W_OK) != 0) return NULL;
    output->target =
        arena_format(&output->arena, "%s", realpath(output->path, resolved) ? resolved : output->path);
    output->draft = arena_format(&output->arena, "%s.%ld.part", output->target, (long)getpid());
    FILE *file = fopen(output->draft, "wbx");
    if (!file) return NULL;
    if (old) fchmod(fileno(file), old->st_mode);
    replace_open_draft(NULL, output->draft);
    remove_draft_on_signals();
    return file;
}

bool output_open(Output *output, const char *path, Problem *problem) {
    *output = (Output){.path = path};
    struct stat old;
    const bool exists = stat(path, &old) == 0;
    if (strcmp(path, "-") == 0) {
        output->file = stdout;
    } else if (exists && !S_ISREG(old.st_mode)) {
        output->file = fopen(path, "wb");
    } else {
        output->file = open_draft_of(output, exists ? &old : NULL);
    }
    if (output->file) return true;
    fail(problem, "%s: cannot write it: %s", path, strerror(errno));
    arena_free(&output->arena);
    return false;
}

bool output_close(Output *output, Problem *problem) {
    if (!output->file) return !problem->found;
    const bool lost_writes = ferror(output->file);
    const bool is_standard = output->file == stdout;
    const bool closed = (is_standard ? fflush(stdout) : fclose(output->file)) == 0;
    if (lost_writes || !closed ||
        (output->draft && !problem->found && rename(output->draft, output->target) != 0)) {
        fail(problem, "%s: cannot write it: %s", output->path, strerror(errno));
    }
    if (is_standard) clearerr(stdout); /* it has been reported */
    if (output->draft && problem->found) unlink(output->draft);
    replace_open_draft(output->draft, NULL);
    arena_free(&output->arena);
    output->file = NULL;
    return !problem->found;
}
