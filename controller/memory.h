/* Growing arrays on the world's allocator. */
#ifndef AMBLE_MEMORY_H
#define AMBLE_MEMORY_H

#include "controller/backend.h"

#define AMB_ARRAY(type)                                                                                      \
    struct {                                                                                                 \
        type *items;                                                                                         \
        size_t count, capacity;                                                                              \
    }

/* NOLINTBEGIN(bugprone-sizeof-expression): the items may be pointers */

/* Makes room for `extra` more items, and says whether it could. */
#define AMB_ROOM(world, array, extra)                                                                        \
    ((array).count + (extra) <= (array).capacity ||                                                          \
     amb_reserve(world, (void **)&(array).items, &(array).capacity, (array).count + (extra),                 \
                 sizeof *(array).items))

#define AMB_FREE(world, array) amb_release(world, (array).items, (array).capacity * sizeof *(array).items)

/* NOLINTEND(bugprone-sizeof-expression) */

#endif
