/* For tests of the amble program. In their JSON an apostrophe stands for a double quote. */
#ifndef TESTS_DEMO_SUPPORT_H
#define TESTS_DEMO_SUPPORT_H

#include "demo/run/stage.h"
#include "tests/support/checks.h"
#include "tests/support/vectors.h"

#define FLOOR "{'box': [100, 100, 1], 'position': [0, 0, -0.5]}"

extern const test_case figure_tests[], picture_tests[], station_tests[];
extern const test_case event_tests[], format_tests[], going_tests[], pool_tests[], testing_tests[];

/* Runs the tables in a new working folder, which goes afterwards. */
int run_in_scratch_folder(const char *name, const test_case *const *tables, int argc, char **argv);

/* Text that these return lasts until the suite ends. */
PRINTF_LIKE(2) void write_file(const char *path, const char *format, ...);
const char *read_file(const char *path);

typedef struct Outcome {
    int status;
    const char *out, *err;
} Outcome;

Outcome run_program(const char *const *arguments);
#define AMBLE(...) run_program((const char *[]){PROGRAM, __VA_ARGS__, NULL})

bool check_holds(const char *text, const char *part, const char *file, int line);
#define CHECK_HOLDS(text, part) check_holds(text, part, __FILE__, __LINE__)

#endif
