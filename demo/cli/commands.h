/* The commands, which return the program's exit status, and what they share. */
#ifndef DEMO_COMMANDS_H
#define DEMO_COMMANDS_H

#include "demo/cli/arguments.h"

int command_run(const Arguments *arguments);
int command_test(const Arguments *arguments);
int command_check(const Arguments *arguments);
int command_render(const Arguments *arguments);
int command_play(const Arguments *arguments);
int command_watch(const Arguments *arguments);

typedef void StageJob(Stage *stage, const Arguments *arguments, Problem *problem);

/* Loads and builds the scene or level named first, does the job, and concludes. */
int with_stage(const Arguments *arguments, StageJob *job);

/* Prints the problem, if there is one, and returns the exit status. */
int conclude(const Problem *problem);

/* The character with this name or, for null, the last: that is a recording's player. */
bool find_subject(const Scene *scene, const char *name, size_t *index, Problem *problem);

/* Refuses an output that is one of the scene's own files. */
bool check_output(const Scene *scene, const char *path, Problem *problem);

#endif
