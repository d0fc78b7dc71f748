/* Says how a long job is going, on standard error: in place on a terminal, and now and then in a log. */
#ifndef DEMO_PROGRESS_H
#define DEMO_PROGRESS_H

#include "demo/base/problem.h"

/* Zeroed, it has not begun. */
typedef struct Progress {
    double due;
    bool drawn;
} Progress;

PRINTF_LIKE(2) void progress_show(Progress *progress, const char *format, ...);
void progress_clear(Progress *progress);

#endif
