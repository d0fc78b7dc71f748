/* Between Bullet's arrays and quaternions and the controller's vectors and frames. */
#ifndef AMBLE_PLUGIN_FRAMES_H
#define AMBLE_PLUGIN_FRAMES_H

#include "controller/vec.h"

typedef struct triple {
    double at[3];
} triple;

static inline amble_vec3 from_array(const double v[3]) { return (amble_vec3){v[0], v[1], v[2]}; }
static inline triple to_array(amble_vec3 v) { return (triple){{v.x, v.y, v.z}}; }

static inline amb_pose frame_of(const double position[3], const double quaternion[4]) {
    double x = quaternion[0], y = quaternion[1], z = quaternion[2], w = quaternion[3];
    double s = 2 / (x * x + y * y + z * z + w * w);
    return (amb_pose){from_array(position),
                      {1 - s * (y * y + z * z), s * (x * y + w * z), s * (x * z - w * y)},
                      {s * (x * y - w * z), 1 - s * (x * x + z * z), s * (y * z + w * x)},
                      {s * (x * z + w * y), s * (y * z - w * x), 1 - s * (x * x + y * y)}};
}

#endif
