#include "tests/support/checks.h"

extern const test_case driving_tests[], feel_tests[], jumping_tests[], ledge_tests[], media_tests[],
    event_tests[], view_tests[], query_tests[], hosting_tests[], rollback_tests[], transition_tests[],
    blob_tests[], old_blob_tests[];

int main(int argc, char **argv) {
    const test_case *const tables[] = {driving_tests, feel_tests, blob_tests, old_blob_tests, NULL};
    const test_case *const shaped_tables[] = {jumping_tests,    ledge_tests, media_tests,   event_tests,
                                              view_tests,       query_tests, hosting_tests, rollback_tests,
                                              transition_tests, NULL};
    return run_shaped_suite("game", tables, shaped_tables, argc, argv);
}
