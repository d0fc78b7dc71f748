/* Ends the program with a message, where it cannot go on. No half-written file is left behind. */
#ifndef DEMO_FATAL_H
#define DEMO_FATAL_H

#include <stddef.h>

enum { EXIT_PROBLEM = 2 };

void out_of_memory(void) __attribute__((noreturn));

/* As malloc, but never null. */
void *allocate_or_exit(size_t size);

/* Makes it a failure, at exit, if anything that was printed could not be written. */
void watch_standard_output(void);

/* The libraries that read levels trust parts of a file. Between these calls, a crash is reported as the
 * file's. */
void begin_reading(const char *path);
void end_reading(void);

#endif
