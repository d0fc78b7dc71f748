/* AMB_ASSERT states what a stage relies on. It is checked where AMBLE_ASSERTS is defined, as it is in debug
 * and sanitizer builds. Bad input never reaches one: that gets a result code. */
#ifndef AMBLE_INVARIANT_H
#define AMBLE_INVARIANT_H

#ifdef AMBLE_ASSERTS
#undef NDEBUG
#include <assert.h>
#define AMB_ASSERT(condition) assert(condition)
#else
#define AMB_ASSERT(condition) ((void)sizeof !(condition))
#endif

#endif
