#include "tests/survey/site.h"

int main(int argc, char **argv) {
    return run_suite(
        "survey", (const test_case *const[]){hosting_tests, reach_tests, route_tests, steering_tests, NULL},
        argc, argv);
}
