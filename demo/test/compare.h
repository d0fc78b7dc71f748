/* Compares a run with a saved trace, as it goes. */
#ifndef DEMO_COMPARE_H
#define DEMO_COMPARE_H

#include "demo/run/judge.h"

#include <stdio.h>

typedef struct Comparison {
    FILE *file;
    const char *path;
    double tolerance;
    size_t line;
    LIST(char) row; /* its fields, each ending with a zero */
    int64_t tick;
    Verdict verdict;
    Problem *problem; /* for a file that is no trace */
} Comparison;

/* Close it even on failure. */
bool comparison_open(Comparison *comparison, const char *path, double tolerance, Problem *problem);
void comparison_tick(Comparison *comparison, const Stage *stage);

/* Decides the verdict, after the last tick. */
void comparison_finish(Comparison *comparison);
void comparison_close(Comparison *comparison);

#endif
