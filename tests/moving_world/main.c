#include "tests/support/checks.h"

extern const test_case platform_tests[], hosted_platform_tests[], base_tests[], body_tests[],
    honest_contact_tests[], momentum_tests[], character_tests[], gravity_tests[], surface_tests[],
    shape_tests[], change_tests[], broadphase_tests[], odd_host_tests[], resting_tests[], accel_tests[],
    large_crowd_tests[];

int main(int argc, char **argv) {
    const test_case *const tables[] = {
        hosted_platform_tests, change_tests, broadphase_tests, odd_host_tests, accel_tests,
        large_crowd_tests,     NULL};
    const test_case *const shaped_tables[] = {
        platform_tests, base_tests,      body_tests,    honest_contact_tests,
        momentum_tests, character_tests, gravity_tests, surface_tests,
        shape_tests,    resting_tests,   NULL};
    return run_shaped_suite("moving_world", tables, shaped_tables, argc, argv);
}
