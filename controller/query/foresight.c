#include "controller/query/foresight.h"

static vec rotated(vec a, vec axis, double radians) {
    const vec across = flatten(a, axis);
    return along(along(a, across, amble_cos(radians) - 1), cross(axis, across), amble_sin(radians));
}

amb_pose amb_motion_ahead(const amb_object *object, double seconds) {
    const vec axis = unit_or(object->spin, AMB_ZERO), pivot = object->pose.origin;
    const double radians = is_zero(axis) ? 0 : length(object->spin) * seconds;
    return (amb_pose){along(sub(pivot, rotated(pivot, axis, radians)), object->velocity, seconds),
                      rotated((vec){1, 0, 0}, axis, radians), rotated((vec){0, 1, 0}, axis, radians),
                      rotated((vec){0, 0, 1}, axis, radians)};
}
