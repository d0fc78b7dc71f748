/* Ways of using Amble other than a roaming crowd, each timed beside a control that should cost about as much.
 */
#ifndef BENCHMARK_USES_H
#define BENCHMARK_USES_H

#include <stdbool.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

bool is_use(const char *name);

/* Prints a Markdown table of the one that is named, or with null of all. */
void run_uses(const char *name, size_t walkers, size_t seconds);

#ifdef __cplusplus
}
#endif

#endif
