/* Any file that holds a level, as a scene: upright, in metres, and without what the options leave out. */
#ifndef DEMO_LEVEL_FILE_H
#define DEMO_LEVEL_FILE_H

#include "demo/cli/arguments.h"

typedef struct LevelFile {
    Arena arena;
    Scene scene;
    json_t *document;    /* the same scene, which names the file by its full path; null if it has none */
    ModelLoader *loader; /* for reading `document` while this is open */
    const char *advice;  /* on what had to be guessed or left out; or null */
    Model model;         /* of a model file; the scene's one body places it */
    double scale;        /* from its units to metres */
    const bool *kept;    /* for each of its pieces */
} LevelFile;

/* Close it even on failure. One is open at a time. */
bool level_file_open(LevelFile *file, const char *path, const Arguments *arguments, Problem *problem);
void level_file_close(LevelFile *file);

#endif
