/* The checks that the moves share. Copy it along with any of them. */
#ifndef AMBLE_MOVES_CHECKS_H
#define AMBLE_MOVES_CHECKS_H

#include "amble/amble.h"
#include "amble/vector.h"

static inline amble_result move_result(amble_code code, const char *message) {
    const amble_result result = {code, message};
    return result;
}

#define MOVE_OK move_result(AMBLE_OK, "ok")

#define MOVE_TRY(call)                                                                                       \
    do {                                                                                                     \
        const amble_result tried = (call);                                                                   \
        if (tried.code != AMBLE_OK) return tried;                                                            \
    } while (0)

#define MOVE_REQUIRE(condition, message)                                                                     \
    do {                                                                                                     \
        if (!(condition)) return move_result(AMBLE_INVALID_ARGUMENT, message);                               \
    } while (0)

/* For a definition that has not grown since its first release. */
#define MOVE_REQUIRE_DEF(def)                                                                                \
    do {                                                                                                     \
        MOVE_REQUIRE(def, #def " is null");                                                                  \
        MOVE_REQUIRE((def)->size >= sizeof *(def), #def "->size is not set");                                \
        if ((def)->size > sizeof *(def))                                                                     \
            return move_result(AMBLE_MISMATCH, #def "->size is from a newer release, or is not set");        \
    } while (0)

#define MOVE_REQUIRE_RANGE(def, field, low, high)                                                            \
    MOVE_REQUIRE((def)->field >= (low) && (def)->field <= (high),                                            \
                 #field " must be a number from " #low " to " #high)

#define MOVE_REQUIRE_UNITS(units)                                                                            \
    MOVE_REQUIRE((units) >= 1e-4 && (units) <= 1e6, "units_per_metre must be a number from 1e-4 to 1e6")

#define MOVE_REQUIRE_VECTOR(vector)                                                                          \
    MOVE_REQUIRE(amble_length(vector) <= AMBLE_MAX_MAGNITUDE, #vector " must be finite, and within 1e12")

/* Less time than this is none: the rest is the rounding of a single-precision tick's length. */
#define MOVE_TIME_ROUNDING 1e-6

static inline bool is_in_air(const amble_state *character) {
    return character->locomotion == AMBLE_WALKING && character->ground.state != AMBLE_WALKABLE;
}

#endif
