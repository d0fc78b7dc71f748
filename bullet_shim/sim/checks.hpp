// Input checks. They are macros so that each static message can name its field.
#ifndef AMBLE_SIM_CHECKS_HPP
#define AMBLE_SIM_CHECKS_HPP

#include "amble/base.h"

#include <cmath>

namespace amble_sim_detail {

constexpr amble_result OK = {AMBLE_OK, "ok"};
constexpr amble_result NO_MEMORY = {AMBLE_OUT_OF_MEMORY, "out of memory"};

// Below this, squares and reciprocals leave a float's range.
constexpr double MIN_MAGNITUDE = 1e-9;

inline bool within(double value, double low, double high) { return value >= low && value <= high; }
inline bool is_sane(double value) { return within(value, -AMBLE_MAX_MAGNITUDE, AMBLE_MAX_MAGNITUDE); }
inline bool is_sane(const amble_vec3 &v) { return is_sane(v.x) && is_sane(v.y) && is_sane(v.z); }
inline bool is_positive(double value) { return within(value, MIN_MAGNITUDE, AMBLE_MAX_MAGNITUDE); }
inline double length(const amble_vec3 &v) { return std::sqrt(v.x * v.x + v.y * v.y + v.z * v.z); }
inline double length(const amble_quat &q) { return std::sqrt(q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w); }

} // namespace amble_sim_detail

#define SIM_TRY(call)                                                                                        \
    do {                                                                                                     \
        const amble_result tried = (call);                                                                   \
        if (tried.code != AMBLE_OK) return tried;                                                            \
    } while (false)

#define SIM_REQUIRE(condition, code, message)                                                                \
    do {                                                                                                     \
        if (!(condition)) return {code, message};                                                            \
    } while (false)

#define SIM_CHECK(condition, message) SIM_REQUIRE(condition, AMBLE_INVALID_ARGUMENT, message)
#define SIM_NOT_NULL(pointer) SIM_CHECK((pointer) != nullptr, #pointer " is null")
#define SIM_SANE(value, name) SIM_CHECK(is_sane(value), name " must be finite, and at most 1e12")
#define SIM_POSITIVE(value, name) SIM_CHECK(is_positive(value), name " must be from 1e-9 to 1e12")
#define SIM_DIRECTION(value, name) SIM_CHECK(is_positive(length(value)), name " must be finite and not zero")

#define SIM_SIZED(pointer)                                                                                   \
    do {                                                                                                     \
        SIM_NOT_NULL(pointer);                                                                               \
        SIM_CHECK((pointer)->size >= sizeof(*(pointer)), #pointer "->size is not set");                      \
        SIM_REQUIRE((pointer)->size == sizeof(*(pointer)), AMBLE_MISMATCH,                                   \
                    #pointer "->size is that of a newer release");                                           \
    } while (false)

// For calls that change the world or run Bullet's queries.
#define SIM_IDLE(sim)                                                                                        \
    do {                                                                                                     \
        SIM_NOT_NULL(sim);                                                                                   \
        SIM_REQUIRE(!(sim)->busy, AMBLE_BUSY, "not allowed during a step or a query");                       \
    } while (false)

#endif
