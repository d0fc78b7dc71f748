#include "tests/support/checks.h"

extern const test_case convex_tests[], distance_tests[], form_tests[], kernel_tests[], ray_tests[],
    plane_tests[], provider_tests[];

int main(int argc, char **argv) {
    const test_case *const tables[] = {convex_tests, distance_tests, form_tests,     kernel_tests,
                                       ray_tests,    plane_tests,    provider_tests, NULL};
    return run_suite("geometry", tables, argc, argv);
}
