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

static inline amb_pose frame_in_world(const amb_pose *frame, const amb_pose *inner) {
    return (amb_pose){point_to_world(frame, inner->origin), direction_to_world(frame, inner->x),
                      direction_to_world(frame, inner->y), direction_to_world(frame, inner->z)};
}

/* The rotation that takes the x and z axes to these, which are unit and square to each other. */
static inline amble_quat rotation_onto(amble_vec3 x, amble_vec3 z) {
    amble_vec3 y = cross(z, x);
    /* Each row is the answer times four times one of its own components. The longest is the most exact. */
    const amble_quat rows[4] = {{1 + x.x - y.y - z.z, x.y + y.x, x.z + z.x, y.z - z.y},
                                {x.y + y.x, 1 - x.x + y.y - z.z, y.z + z.y, z.x - x.z},
                                {x.z + z.x, y.z + z.y, 1 - x.x - y.y + z.z, x.y - y.x},
                                {y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z}};
    const double diagonal[4] = {rows[0].x, rows[1].y, rows[2].z, rows[3].w};
    int best = 3;
    for (int i = 0; i < 3; i++)
        if (diagonal[i] > diagonal[best]) best = i;
    double k = 0.5 / sqrt(diagonal[best]);
    return (amble_quat){rows[best].x * k, rows[best].y * k, rows[best].z * k, rows[best].w * k};
}

#endif
