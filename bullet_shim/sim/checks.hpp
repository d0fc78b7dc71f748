// What a sim asks of its input, beyond the checks in controller/.
#ifndef AMBLE_SIM_CHECKS_HPP
#define AMBLE_SIM_CHECKS_HPP

#include "amble/sim.h"
#include "controller/sized.h"
#include "controller/vec.h"

// Where each struct ended when it was first released. These never change.
#define AMB_FIRST_SIZE_amble_body_def AMB_END_OF(amble_body_def, user)
#define AMB_FIRST_SIZE_amble_body_state AMB_END_OF(amble_body_state, user)
#define AMB_FIRST_SIZE_amble_hit AMB_END_OF(amble_hit, distance)
#define AMB_FIRST_SIZE_amble_joint_def AMB_END_OF(amble_joint_def, collide)
#define AMB_FIRST_SIZE_amble_query_filter AMB_END_OF(amble_query_filter, sensors)
#define AMB_FIRST_SIZE_amble_shape_def AMB_END_OF(amble_shape_def, margin)

#define AMB_POSITIVE_RULE " must be from 1e-9 to 1e12"
#define AMB_NONZERO_RULE " must be finite and not zero"

namespace amble_sim_detail {

// Below this, squares and reciprocals leave a float's range.
constexpr double MIN_MAGNITUDE = 1e-9;

inline bool within(double value, double low, double high) { return value >= low && value <= high; }
inline bool is_positive(double value) { return within(value, MIN_MAGNITUDE, AMBLE_MAX_MAGNITUDE); }
inline double norm(const amble_quat &q) { return sqrt(q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w); }

// The caller's struct, which may be null or an older one, over the defaults.
template <class Sized> Sized with_defaults(const Sized *callers, Sized whole) {
    if (callers) AMB_READ_SIZED(&whole, callers);
    return whole;
}

} // namespace amble_sim_detail

#endif
