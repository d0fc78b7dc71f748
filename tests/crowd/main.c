#include "tests/support/checks.h"

extern const test_case door_tests[], frame_tests[], head_tests[], shoving_tests[], touch_tests[];

int main(int argc, char **argv) {
    const test_case *const tables[] = {door_tests, frame_tests, head_tests, shoving_tests, touch_tests, NULL};
    return run_suite("crowd", tables, argc, argv);
}
