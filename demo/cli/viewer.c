/* The program to which amble hands its commands that draw. */
#include "demo/cli/commands.h"

#include "demo/cli/guards.h"

int main(int argc, char **argv) {
    guard_program();
    const Arguments arguments = parse_arguments(argc, argv);
    if (arguments.command == COMMAND_RENDER) return command_render(&arguments);
    if (arguments.command == COMMAND_PLAY) return command_play(&arguments);
    if (arguments.command == COMMAND_WATCH) return command_watch(&arguments);
    Problem problem = {0};
    fail(&problem, "this is a part of amble; use amble %s", argv[1]);
    return conclude(&problem);
}
