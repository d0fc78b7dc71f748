/* Each returns the program's exit status. */
#ifndef DEMO_COMMANDS_H
#define DEMO_COMMANDS_H

#include "demo/cli/arguments.h"

int command_run(const Arguments *arguments);
int command_test(const Arguments *arguments);

#endif
