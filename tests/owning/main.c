/* What a game needs to own its movement. */
#include "tests/support/checks.h"

extern const test_case cast_tests[], headroom_tests[], mode_tests[], plane_tests[], simulation_tests[],
    surface_tests[], velocity_tests[];

int main(int argc, char **argv) {
    const test_case *const tables[] = {cast_tests,       headroom_tests, mode_tests,     plane_tests,
                                       simulation_tests, surface_tests,  velocity_tests, NULL};
    return run_suite("owning", tables, argc, argv);
}
