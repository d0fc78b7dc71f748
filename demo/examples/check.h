/* The examples' error handling. */
#ifndef EXAMPLES_CHECK_H
#define EXAMPLES_CHECK_H

#include <amble/base.h>

#include <stdio.h>
#include <stdlib.h>

static inline void check(amble_result result) {
    if (result.code == AMBLE_OK) return;
    fprintf(stderr, "amble: %s\n", result.message);
    exit(EXIT_FAILURE);
}

#endif
