/* Checks of arguments. */
#ifndef AMBLE_SURVEY_CHECKS_H
#define AMBLE_SURVEY_CHECKS_H

#include "amble/vector.h"

static inline amble_result survey_result(amble_code code, const char *message) {
    const amble_result result = {code, message};
    return result;
}

#define SURVEY_OK survey_result(AMBLE_OK, "ok")
#define SURVEY_NO_MEMORY survey_result(AMBLE_OUT_OF_MEMORY, "out of memory")

#define SURVEY_TRY(call)                                                                                     \
    do {                                                                                                     \
        const amble_result tried = (call);                                                                   \
        if (tried.code != AMBLE_OK) return tried;                                                            \
    } while (0)

#define SURVEY_REQUIRE(condition, message)                                                                   \
    do {                                                                                                     \
        if (!(condition)) return survey_result(AMBLE_INVALID_ARGUMENT, message);                             \
    } while (0)

#define SURVEY_REQUIRE_SET(pointer) SURVEY_REQUIRE(pointer, #pointer " is null")

/* For a struct that has not grown since its first release. */
#define SURVEY_REQUIRE_SIZED(pointer)                                                                        \
    do {                                                                                                     \
        SURVEY_REQUIRE_SET(pointer);                                                                         \
        SURVEY_REQUIRE((pointer)->size >= sizeof *(pointer), #pointer "->size is not set");                  \
        if ((pointer)->size > sizeof *(pointer))                                                             \
            return survey_result(AMBLE_MISMATCH, #pointer "->size is from a newer release, or is not set");  \
    } while (0)

#define SURVEY_REQUIRE_LENGTH(value, name)                                                                   \
    SURVEY_REQUIRE((value) >= 0 && (value) <= AMBLE_MAX_MAGNITUDE, name " must be a number from 0 to 1e12")

#define SURVEY_REQUIRE_POINT(point, name)                                                                    \
    SURVEY_REQUIRE(amble_length(point) <= AMBLE_MAX_MAGNITUDE, name " must be finite, and within 1e12")

#endif
