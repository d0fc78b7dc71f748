/* The command line. */
#ifndef DEMO_ARGUMENTS_H
#define DEMO_ARGUMENTS_H

#include "demo/base/fatal.h"
#include "demo/run/stage.h"

typedef enum Command {
    COMMAND_RUN,
    COMMAND_TEST,
    COMMAND_RENDER,
    COMMAND_PLAY,
    COMMAND_WATCH,
    COMMAND_CHECK
} Command;

enum { EXIT_EXPECTATION_FAILED = 1 };
enum { MAX_WITHOUT = 256 };

typedef enum Cut { CUT_NONE, CUT_AUTO, CUT_AT_HEIGHT } Cut;

typedef struct CheckOptions {
    const char *json, *map, *replays, *accept;
    double jump;               /* negative if not given */
    double spacing, max_spots; /* 0 if not given */
} CheckOptions;

typedef struct TestOptions {
    const char *junit, *baseline;
    bool has_tolerance;
    double tolerance;
} TestOptions;

typedef struct Arguments {
    Command command;
    char **files;
    int file_count;
    StageOptions stage;
    CheckOptions check;
    const char *trace, *out, *record, *station, *spawn, *settings;
    bool summary, verbose;
    TestOptions test;
    int width, height;
    const char *follow;
    bool compare;
    Cut cut;
    double cut_height, from, until;
    amble_vec3 up;        /* of a level file; 0 if not given */
    double scale, relief; /* likewise */
    const char *without[MAX_WITHOUT];
    size_t without_count;
    int preset; /* or -1 */
} Arguments;

/* Ends the program after --help, --version or a mistake. */
Arguments parse_arguments(int argc, char **argv);

#endif
