/* Characters that are not upright capsules. */
#include "tests/support/checks.h"

extern const test_case changing_tests[], company_tests[], pitching_tests[], walking_tests[];

int main(int argc, char **argv) {
    const test_case *const tables[] = {changing_tests, company_tests, pitching_tests, walking_tests, NULL};
    return run_suite("shapes", tables, argc, argv);
}
