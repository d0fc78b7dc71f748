/* Results and argument checks. Shared with the shim. */
#ifndef AMBLE_RESULT_H
#define AMBLE_RESULT_H

#include "amble/base.h"

#define AMB_TRY(call)                                                                                        \
    do {                                                                                                     \
        amble_result tried = (call);                                                                         \
        if (tried.code != AMBLE_OK) return tried;                                                            \
    } while (0)

#define AMB_REQUIRE(condition, message)                                                                      \
    do {                                                                                                     \
        if (!(condition)) return amb_fail(AMBLE_INVALID_ARGUMENT, message);                                  \
    } while (0)

#define AMB_REQUIRE_SET(pointer) AMB_REQUIRE(pointer, #pointer " is null")

#define AMB_CANNOT_BE_DYNAMIC                                                                                \
    "mode: a dynamic character needs a rigid body, in a world that steps it as an action"

#define AMB_SANE_RULE " must be finite, and within 1e12"
#define AMB_REQUIRE_SANE(value) AMB_REQUIRE(is_sane(value), #value AMB_SANE_RULE)
#define AMB_REQUIRE_SANE_VEC(value) AMB_REQUIRE(is_sane_vec(value), #value AMB_SANE_RULE)

#define AMB_REQUIRE_DIRECTION(value, name)                                                                   \
    AMB_REQUIRE(is_sane_vec(value) && dot(value, value) > AMB_TINY, name " must be finite, and not zero")

static inline amble_result amb_fail(amble_code code, const char *message) {
    amble_result result = {code, message};
    return result;
}

static inline amble_result amb_ok(void) { return amb_fail(AMBLE_OK, "ok"); }
static inline amble_result amb_no_memory(void) { return amb_fail(AMBLE_OUT_OF_MEMORY, "out of memory"); }

#endif
