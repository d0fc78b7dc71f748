#include "tests/support/checks.h"

extern const test_case beam_tests[], door_tests[], frame_tests[], head_tests[], melee_tests[],
    pushing_tests[], shoving_tests[], standing_tests[], touch_tests[];

int main(int argc, char **argv) {
    const test_case *const tables[] = {melee_tests, pushing_tests, standing_tests, NULL};
    const test_case *const shaped_tables[] = {beam_tests,    door_tests,  frame_tests, head_tests,
                                              shoving_tests, touch_tests, NULL};
    return run_shaped_suite("crowd", tables, shaped_tables, argc, argv);
}
