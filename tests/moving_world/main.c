#include "tests/support/checks.h"

extern const test_case platform_tests[], hosted_platform_tests[], base_tests[], body_tests[],
    honest_contact_tests[], character_tests[], gravity_tests[], surface_tests[], shape_tests[],
    change_tests[], broadphase_tests[], odd_host_tests[], resting_tests[], accel_tests[], large_crowd_tests[];

int main(int argc, char **argv) {
    const test_case *const tables[] = {
        platform_tests,       hosted_platform_tests, base_tests,        body_tests,
        honest_contact_tests, character_tests,       gravity_tests,     surface_tests,
        shape_tests,          change_tests,          broadphase_tests,  odd_host_tests,
        resting_tests,        accel_tests,           large_crowd_tests, NULL};
    return run_suite("moving_world", tables, argc, argv);
}
