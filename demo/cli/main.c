/* The amble program. Commands that draw are a second program, so that the others load no graphics library. */
#include "demo/cli/commands.h"

#include "demo/base/files.h"
#include "demo/cli/guards.h"

#include <errno.h>
#include <unistd.h>

static int hand_to_viewer(char **argv) {
    Problem problem = {0};
    Arena arena = {0};
    const char *viewer = find_own_file(&arena, DEMO_VIEWER);
    if (viewer) {
        execv(viewer, argv);
        fail(&problem, "cannot start %s: %s", viewer, strerror(errno));
    } else {
        fail(&problem, "this build cannot %s, as graphics packages were missing; scripts/demo installs them",
             argv[1]);
    }
    arena_free(&arena);
    return conclude(&problem);
}

int main(int argc, char **argv) {
    guard_program();
    const Arguments arguments = parse_arguments(argc, argv);
    switch (arguments.command) {
    case COMMAND_RUN: return command_run(&arguments);
    case COMMAND_TEST: return command_test(&arguments);
    case COMMAND_CHECK: return command_check(&arguments);
    default: return hand_to_viewer(argv);
    }
}
