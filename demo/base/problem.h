/* Why something failed, in words for the user. */
#ifndef DEMO_PROBLEM_H
#define DEMO_PROBLEM_H

#include <stdbool.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define PRINTF_LIKE(format_at) __attribute__((format(printf, format_at, (format_at) + 1)))

typedef struct Problem {
    bool found;
    char text[2048];
} Problem;

/* Keeps the first problem only, since later ones tend to follow from it. Returns false. */
PRINTF_LIKE(2) bool fail(Problem *problem, const char *format, ...);

#endif
