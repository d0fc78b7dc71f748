#include "tests/support/checks.h"

extern const test_case beam_tests[], door_tests[], frame_tests[], head_tests[], melee_tests[],
    pushing_tests[], shoving_tests[], standing_tests[], touch_tests[];

int main(int argc, char **argv) {
    const test_case *const tables[] = {beam_tests,    door_tests,    frame_tests,    head_tests,  melee_tests,
                                       pushing_tests, shoving_tests, standing_tests, touch_tests, NULL};
    return run_suite("crowd", tables, argc, argv);
}
