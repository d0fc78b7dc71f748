/* Paths, and files that are replaced whole or not at all. */
#ifndef DEMO_FILES_H
#define DEMO_FILES_H

#include "demo/base/memory.h"

#include <stdio.h>

/* `path` itself if it is absolute, and otherwise taken from the folder that holds `file`. */
const char *path_beside(Arena *arena, const char *file, const char *path);

/* The shortest way to name the existing file `target` from the folder that holds `file`. */
const char *path_from(Arena *arena, const char *file, const char *target);

/* With each %20 and the like as the byte that it stands for. */
const char *path_of_uri(Arena *arena, const char *uri);

bool is_same_file(const char *a, const char *b);

/* Whether writing one would replace the other. Neither need exist yet. */
bool is_same_output(const char *a, const char *b);

/* In any case. `extension` starts with its dot. */
bool has_extension(const char *path, const char *extension);

/* A file that comes with the program, in a build folder or installed. Null if it is missing. */
const char *find_own_file(Arena *arena, const char *name);

/* Writes go to a file beside `path`, which replaces it on a commit. "-" is standard output. */
typedef struct Output {
    FILE *file;
    const char *path, *target;
    char *draft; /* null where writes go straight to a device or a pipe */
    Arena arena;
} Output;

bool output_open(Output *output, const char *path, Problem *problem);

/* Commits unless `problem` has been found. Does nothing to a zeroed Output. */
bool output_close(Output *output, Problem *problem);

/* Of the outputs that are open, for a program that is about to end. Safe in a signal handler. */
void remove_drafts(void);

#endif
