#include "tests/support/checks.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { MAX_TESTS = 2048, MAX_PRINTED_FAILURES = 12 };

#ifdef CAPSULE_ONLY
enum { SHAPES_TESTED = 1 };
#else
enum { SHAPES_TESTED = AMBLE_LYING_CAPSULE + 1 };
#endif

typedef struct shaped_case {
    const test_case *test;
    amble_character_shape shape;
    char name[160];
} shaped_case;

typedef struct suite {
    struct CMUnitTest tests[MAX_TESTS];
    shaped_case cases[MAX_TESTS];
    size_t count;
} suite;

static amble_character_shape current_shape;
static char current_case[256];
static char last_failure[512];
static bool deferring;
static int failure_count, printed_count;

amble_character_shape subject_shape(void) { return current_shape; }

void set_case(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(current_case, sizeof current_case, format, arguments);
    va_end(arguments);
}

static bool failed(const char *file, int line, const char *format, ...) {
    char what[512], where[sizeof last_failure];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(what, sizeof what, format, arguments);
    va_end(arguments);

    /* A check made on every tick is printed once for each case. */
    snprintf(where, sizeof where, "%.200s:%d: [%s]", file, line, current_case);
    if (strcmp(where, last_failure) != 0 && printed_count++ < MAX_PRINTED_FAILURES)
        print_error("%s %s\n", where, what);
    memcpy(last_failure, where, sizeof where);
    failure_count++;
    if (!deferring) _fail(file, line);
    return false;
}

bool check_true(bool held, const char *text, const char *file, int line) {
    return held || failed(file, line, "%s is false", text);
}

bool check_equal(uint64_t value, uint64_t expected, const char *text, const char *file, int line) {
    return value == expected ||
           failed(file, line, "%s is %lld, not %lld", text, (long long)value, (long long)expected);
}

bool check_range(double value, double low, double high, const char *text, const char *file, int line) {
    return (value >= low && value <= high) ||
           failed(file, line, "%s is %.9g, not in %.9g..%.9g", text, value, low, high);
}

bool check_near(double value, double expected, double tolerance, const char *text, const char *file,
                int line) {
    return fabs(value - expected) <= tolerance ||
           failed(file, line, "%s is %.9g, not within %g of %.9g", text, value, tolerance, expected);
}

bool check_vec(amble_vec3 value, amble_vec3 expected, double tolerance, const char *text, const char *file,
               int line) {
    return hypot(hypot(value.x - expected.x, value.y - expected.y), value.z - expected.z) <= tolerance ||
           failed(file, line, "%s is (%.7g, %.7g, %.7g), not within %g of (%.7g, %.7g, %.7g)", text, value.x,
                  value.y, value.z, tolerance, expected.x, expected.y, expected.z);
}

bool check_result(amble_result result, amble_code code, const char *word, const char *text, const char *file,
                  int line) {
    return (result.code == code && result.message && strstr(result.message, word)) ||
           failed(file, line, "%s gave %d \"%s\", not %d with \"%s\"", text, (int)result.code,
                  result.message ? result.message : "(null)", (int)code, word);
}

static void run_case(void **state) {
    const shaped_case *one = *state;
    const test_case *test = one->test;
    current_shape = one->shape;
    current_case[0] = last_failure[0] = '\0';
    failure_count = printed_count = 0;
    deferring = true;
    if (test->run)
        test->run();
    else
        test->run_in_mode(test->mode);
    deferring = false;
    if (failure_count > 0) fail_msg("%d checks failed", failure_count);
}

/* Returns false if there are too many. */
static bool add_tests(suite *all, const test_case *const *tables, unsigned shape_count) {
    static const char *const suffixes[] = {"", "/cylinder", "/box", "/lying_capsule"};
    for (; tables && *tables; tables++) {
        for (const test_case *test = *tables; test->name; test++) {
            for (unsigned shape = 0; shape < shape_count; shape++) {
                if (test->left_out & 1U << shape) continue;
                if (all->count == MAX_TESTS) return false;
                shaped_case *one = &all->cases[all->count];
                *one = (shaped_case){.test = test, .shape = (amble_character_shape)shape};
                snprintf(one->name, sizeof one->name, "%s%s", test->name, suffixes[shape]);
                all->tests[all->count++] = (struct CMUnitTest){one->name, run_case, NULL, NULL, one};
            }
        }
    }
    return true;
}

int run_shaped_suite(const char *name, const test_case *const *tables, const test_case *const *shaped_tables,
                     int argc, char **argv) {
    static suite all;
    all.count = 0;
    if (!add_tests(&all, tables, 1) || !add_tests(&all, shaped_tables, SHAPES_TESTED)) {
        print_error("a suite holds %d tests at most\n", MAX_TESTS);
        return EXIT_FAILURE;
    }
    if (argc > 1) cmocka_set_test_filter(argv[1]);
    return _cmocka_run_group_tests(name, all.tests, all.count, NULL, NULL) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}

int run_suite(const char *name, const test_case *const *tables, int argc, char **argv) {
    return run_shaped_suite(name, tables, NULL, argc, argv);
}
