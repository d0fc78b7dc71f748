#include "tests/survey/site.h"

int main(int argc, char **argv) {
    return run_suite("survey", (const test_case *const[]){reach_tests, route_tests, NULL}, argc, argv);
}
