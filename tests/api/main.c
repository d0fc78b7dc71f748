#include "tests/support/checks.h"

extern const test_case bad_input_tests[], settings_tests[], event_tests[], memory_tests[], crowd_tests[],
    drawing_tests[], hosting_tests[];

int main(int argc, char **argv) {
    const test_case *const tables[] = {bad_input_tests, settings_tests, event_tests,   memory_tests,
                                       crowd_tests,     drawing_tests,  hosting_tests, NULL};
    return run_suite("api", tables, argc, argv);
}
