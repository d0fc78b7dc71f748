#include "tests/support/checks.h"

extern const test_case ground_tests[], ramp_tests[], step_tests[], collision_tests[], input_tests[],
    filter_tests[], switching_tests[], solver_tests[], rate_tests[];

int main(int argc, char **argv) {
    const test_case *const shaped_tables[] = {ground_tests,    ramp_tests,   step_tests,
                                              collision_tests, input_tests,  filter_tests,
                                              switching_tests, solver_tests, NULL};
    const test_case *const tables[] = {rate_tests, NULL};
    return run_shaped_suite("movement", tables, shaped_tables, argc, argv);
}
