/* A run as CSV. */
#ifndef DEMO_TRACE_H
#define DEMO_TRACE_H

#include "demo/run/stage.h"

#include <stdio.h>

void trace_header(FILE *file);

/* The rows of the tick that has just run. */
void trace_rows(FILE *file, const Stage *stage);

#endif
