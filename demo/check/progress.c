#include "demo/check/progress.h"

#include "demo/run/playback.h"

#include <stdarg.h>
#include <stdio.h>
#include <unistd.h>

static const double TERMINAL_SECONDS = 0.2, LOG_SECONDS = 3;

void progress_show(Progress *progress, const char *format, ...) {
    const double now = monotonic_seconds();
    if (now < progress->due) return;
    const bool on_terminal = isatty(STDERR_FILENO), is_first = progress->due == 0;
    progress->due = now + (on_terminal ? TERMINAL_SECONDS : LOG_SECONDS);
    if (is_first) return;
    progress_clear(progress);
    va_list values;
    va_start(values, format);
    vfprintf(stderr, format, values);
    va_end(values);
    if (!on_terminal) fputc('\n', stderr);
    progress->drawn = on_terminal;
}

void progress_clear(Progress *progress) {
    if (progress->drawn) fputs("\r\033[K", stderr);
    progress->drawn = false;
}
