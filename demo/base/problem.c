#include "demo/base/problem.h"

#include <stdarg.h>
#include <stdio.h>

bool fail(Problem *problem, const char *format, ...) {
    if (problem->found) return false;
    problem->found = true;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(problem->text, sizeof problem->text, format, arguments);
    va_end(arguments);
    return false;
}
