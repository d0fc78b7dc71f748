#include "demo/base/fatal.h"

#include "demo/base/files.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const int CRASHES[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT};

static const char *volatile being_read;
static struct sigaction usual_actions[COUNT_OF(CRASHES)];
static stack_t usual_stack;

/* Safe in a signal handler, and with no memory. */
static _Noreturn void stop(const char *subject, const char *reason) {
    remove_drafts();
    const char *const parts[] = {"amble: ", subject ? subject : "", subject ? ": " : "", reason, "\n"};
    for (size_t i = 0; i < COUNT_OF(parts) && write(STDERR_FILENO, parts[i], strlen(parts[i])) >= 0;) i++;
    _exit(EXIT_PROBLEM);
}

void out_of_memory(void) { stop(being_read, "out of memory"); }

void *allocate_or_exit(size_t size) {
    void *memory = malloc(size ? size : 1);
    if (!memory) out_of_memory();
    return memory;
}

static void check_standard_output(void) {
    if (fflush(stdout) != 0) stop("cannot write to standard output", strerror(errno));
    if (ferror(stdout)) stop(NULL, "cannot write to standard output");
}

void watch_standard_output(void) {
    signal(SIGXFSZ, SIG_IGN); /* a write past the limit on a file's size then fails like any other */
    atexit(check_standard_output);
}

static void blame_the_file(int number) {
    (void)number;
    stop(being_read, "the library that reads it crashed; the file is probably damaged");
}

void begin_reading(const char *path) {
    static char stack[1 << 16]; /* endless recursion leaves no room on the usual one */
    being_read = path;
    sigaltstack(&(stack_t){.ss_sp = stack, .ss_size = sizeof stack}, &usual_stack);
    const struct sigaction action = {.sa_handler = blame_the_file, .sa_flags = SA_ONSTACK};
    for (size_t i = 0; i < COUNT_OF(CRASHES); i++) sigaction(CRASHES[i], &action, &usual_actions[i]);
}

void end_reading(void) {
    for (size_t i = 0; i < COUNT_OF(CRASHES); i++) sigaction(CRASHES[i], &usual_actions[i], NULL);
    sigaltstack(&usual_stack, NULL);
    being_read = NULL;
}
