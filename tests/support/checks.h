/* Checks on top of cmocka that print their values and the case of a sweep, and a runner for both modes. */
#ifndef TESTS_SUPPORT_CHECKS_H
#define TESTS_SUPPORT_CHECKS_H

#include "amble/amble.h"

#include <setjmp.h>
#include <stdarg.h>

#ifdef __cplusplus
extern "C" {
#endif

#include <cmocka.h>

/* A table of these ends with END_OF_TESTS. */
typedef struct test_case {
    const char *name;
    void (*run)(void);
    void (*run_in_mode)(amble_mode mode);
    amble_mode mode;
    unsigned left_out; /* a bit for each shape that the test does not apply to */
} test_case;

#define THE_CAPSULE (1U << AMBLE_CAPSULE)
#define ROUND_FEET (THE_CAPSULE | 1U << AMBLE_LYING_CAPSULE)
#define FLAT_BASES (1U << AMBLE_CYLINDER | 1U << AMBLE_BOX)
#define UPRIGHT_SHAPES (THE_CAPSULE | FLAT_BASES)

// clang-format off
#define ONCE_FOR(shapes, test) {#test, test, NULL, AMBLE_KINEMATIC, ~(shapes)}
#define IN_BOTH_MODES_FOR(shapes, test)                                                                      \
    {#test "/kinematic", NULL, test, AMBLE_KINEMATIC, ~(shapes)},                                            \
    {#test "/dynamic", NULL, test, AMBLE_DYNAMIC, ~(shapes)}
#define ONCE(test) ONCE_FOR(~0U, test)
#define IN_BOTH_MODES(test) IN_BOTH_MODES_FOR(~0U, test)
#define END_OF_TESTS {NULL, NULL, NULL, AMBLE_KINEMATIC, 0}
// clang-format on

/* Runs a null-ended list of tables, or only the tests that match a pattern such as "step*" in argv[1].
 * Under it a failed check lets its test finish, so a sweep shows all its bad cases and no destructor is
 * skipped. Under cmocka's own runner a failed check ends the test at once. */
int run_suite(const char *name, const test_case *const *tables, int argc, char **argv);

/* The same, and then `shaped_tables` with each built-in shape as the subject: see subject.h. The pattern
 * "*box" runs one shape's tests. */
int run_shaped_suite(const char *name, const test_case *const *tables, const test_case *const *shaped_tables,
                     int argc, char **argv);
amble_character_shape subject_shape(void);

/* Names the case of a sweep in later failures. */
void set_case(const char *format, ...) CMOCKA_PRINTF_ATTRIBUTE(1, 2);

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* Loops over a list of numbers: SWEEP(rate, 30, 60, 240) { ... } */
#define SWEEP(name, ...)                                                                                     \
    for (double name##s_[] = {__VA_ARGS__, 0}, *name##_at = name##s_, name = *name##_at;                     \
         name##_at != name##s_ + COUNT_OF(name##s_) - 1; name = *++name##_at)

/* Each returns whether it held. NaN fails them all. */
#define CHECK(condition) check_true(condition, #condition, __FILE__, __LINE__)
#define CHECK_EQUAL(value, expected)                                                                         \
    check_equal((uint64_t)(value), (uint64_t)(expected), #value, __FILE__, __LINE__)
#define CHECK_RANGE(value, low, high) check_range(value, low, high, #value, __FILE__, __LINE__)
#define CHECK_NEAR(value, expected, tolerance)                                                               \
    check_near(value, expected, tolerance, #value, __FILE__, __LINE__)
#define CHECK_VEC(value, expected, tolerance)                                                                \
    check_vec(value, expected, tolerance, #value, __FILE__, __LINE__)
#define CHECK_OK(call) check_result(call, AMBLE_OK, "", #call, __FILE__, __LINE__)
/* The call must fail with `code` and a message that holds `word`. */
#define CHECK_REFUSED(call, code, word) check_result(call, code, word, #call, __FILE__, __LINE__)

bool check_true(bool held, const char *text, const char *file, int line);
bool check_equal(uint64_t value, uint64_t expected, const char *text, const char *file, int line);
bool check_range(double value, double low, double high, const char *text, const char *file, int line);
bool check_near(double value, double expected, double tolerance, const char *text, const char *file,
                int line);
bool check_vec(amble_vec3 value, amble_vec3 expected, double tolerance, const char *text, const char *file,
               int line);
bool check_result(amble_result result, amble_code code, const char *word, const char *text, const char *file,
                  int line);

#ifdef __cplusplus
}
#endif

#endif
