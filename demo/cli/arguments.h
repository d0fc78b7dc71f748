/* The command line. */
#ifndef DEMO_ARGUMENTS_H
#define DEMO_ARGUMENTS_H

#include "demo/run/stage.h"

typedef enum Command { COMMAND_RUN, COMMAND_TEST, COMMAND_RENDER, COMMAND_PLAY, COMMAND_WATCH } Command;

enum { EXIT_EXPECTATION_FAILED = 1, EXIT_PROBLEM = 2 };

typedef enum Cut { CUT_NONE, CUT_AUTO, CUT_AT_HEIGHT } Cut;

typedef struct Arguments {
    Command command;
    char **files;
    int file_count;
    StageOptions stage;
    const char *trace, *out, *record, *station, *spawn, *settings;
    bool summary, verbose;
    int width, height;
    const char *follow;
    bool compare;
    Cut cut;
    double cut_height, from, until;
    amble_vec3 up; /* of a model file; 0 if not given */
    double scale;  /* likewise */
    int preset;    /* or -1 */
} Arguments;

/* Ends the program after --help, --version or a mistake. */
Arguments parse_arguments(int argc, char **argv);

#endif
