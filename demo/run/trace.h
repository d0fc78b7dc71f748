/* A run as CSV. */
#ifndef DEMO_TRACE_H
#define DEMO_TRACE_H

#include "demo/run/stage.h"

#include <stdio.h>

void trace_header(FILE *file);

/* The rows of the tick that has just run. */
void trace_rows(FILE *file, const Stage *stage);

typedef struct TraceRow {
    int64_t tick;
    const char *name;
    amble_vec3 position;
    const char *ground;
} TraceRow;

void each_trace_row(const Stage *stage, void (*take)(void *user, const TraceRow *row), void *user);

/* A spreadsheet would take it for a formula, so a trace marks it as text with an apostrophe. */
bool is_like_formula(const char *name);

#endif
