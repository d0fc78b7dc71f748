/* The results of `amble test`, and the JUnit XML that CI servers read. */
#ifndef DEMO_JUNIT_H
#define DEMO_JUNIT_H

#include "demo/base/memory.h"

#include <stdio.h>

typedef enum CaseResult { CASE_PASSED, CASE_FAILED, CASE_ERROR, CASE_SKIPPED, CASE_RESULT_COUNT } CaseResult;

typedef struct TestCase {
    const char *name, *reason;
    CaseResult result;
} TestCase;

/* One scene. */
typedef struct TestSuite {
    const char *path;
    double seconds;
    LIST(TestCase) cases;
} TestSuite;

void write_junit(FILE *file, const TestSuite *suites, size_t count);

#endif
