#include "tests/support/checks.h"

extern const test_case alone_tests[], call_tests[];

int main(int argc, char **argv) {
    const test_case *const tables[] = {alone_tests, call_tests, NULL};
    return run_suite("going", tables, argc, argv);
}
