/* For tests of the files that a level comes in. */
#ifndef TESTS_DEMO_LEVELS_H
#define TESTS_DEMO_LEVELS_H

#include "tests/demo/support.h"

#include "demo/play/level.h"

typedef struct Opened {
    Level level;
    Recording recording;
    Problem problem;
} Opened;

/* A preset of 0 stands for none. */
void open_level(Opened *opened, char *path, Arguments arguments);
void close_level(Opened *opened);

/* It lasts until the next call. */
const char *refusal_of(char *path, Arguments arguments);

#endif
