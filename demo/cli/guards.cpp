extern "C" {
#include "demo/cli/guards.h"

#include "demo/base/fatal.h"
}

#include <LinearMath/btAlignedAllocator.h>
#include <jansson.h>

#include <cstdlib>
#include <new>

void guard_program(void) {
    // Bullet would use a null pointer, and jansson would call the file invalid.
    btAlignedAllocSetCustom(allocate_or_exit, free);
    json_set_alloc_funcs(allocate_or_exit, free);
    std::set_new_handler(out_of_memory);
    watch_standard_output();
}
