#include "tests/demo/support.h"

#include <fcntl.h>
#include <ftw.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ; // NOLINT(readability-redundant-declaration): only some systems declare it

static Arena texts;

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place) {
    (void)status, (void)kind, (void)place;
    return remove(path);
}

int run_in_scratch_folder(const char *name, const test_case *const *tables, int argc, char **argv) {
    char *folder = arena_format(&texts, "%s/amble-test-XXXXXX", getenv("TMPDIR") ? getenv("TMPDIR") : "/tmp");
    if (!mkdtemp(folder) || chdir(folder) != 0) return EXIT_FAILURE;
    const int status = run_suite(name, tables, argc, argv);
    nftw(folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
    arena_free(&texts);
    return status;
}

void write_file(const char *path, const char *format, ...) {
    static char text[1 << 16];
    va_list values;
    va_start(values, format);
    vsnprintf(text, sizeof text, format, values);
    va_end(values);
    for (char *c = text; (c = strchr(c, '\''));) *c = '"';
    FILE *file = fopen(path, "wb");
    if (!file) abort();
    fputs(text, file);
    fclose(file);
}

const char *read_file(const char *path) {
    FILE *file = fopen(path, "rb");
    if (!file) return "(no such file)";
    fseek(file, 0, SEEK_END);
    const size_t size = (size_t)ftell(file);
    char *text = ARENA_ARRAY(&texts, char, size + 1);
    rewind(file);
    CHECK_EQUAL(fread(text, 1, size, file), size);
    fclose(file);
    return text;
}

Outcome run_program(const char *const *arguments) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "out", O_WRONLY | O_CREAT | O_TRUNC, 0600);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "err", O_WRONLY | O_CREAT | O_TRUNC, 0600);
    pid_t child = 0;
    int status = -1;
    if (posix_spawn(&child, PROGRAM, &actions, NULL, (char *const *)arguments, environ) == 0)
        waitpid(child, &status, 0);
    posix_spawn_file_actions_destroy(&actions);
    return (Outcome){WIFEXITED(status) ? WEXITSTATUS(status) : -1, read_file("out"), read_file("err")};
}

bool check_holds(const char *text, const char *part, const char *file, int line) {
    return strstr(text, part) ||
           check_true(false, arena_format(&texts, "<%s> is in <%.600s>", part, text), file, line);
}
