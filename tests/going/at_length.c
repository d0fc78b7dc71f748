#include "tests/support/checks.h"

extern const test_case brink_tests[], crowd_tests[];

int main(int argc, char **argv) {
    const test_case *const tables[] = {brink_tests, crowd_tests, NULL};
    return run_suite("going at length", tables, argc, argv);
}
