/* The motion of objects that the engine gives no true velocity for: kinematic bodies and multibody links.
 * A host moves a platform once a frame, and Bullet shows it at its final pose in each of the frame's ticks.
 * Here that motion is spread over the ticks again, so that riders meet it where it would have been. */
#ifndef AMBLE_PLATFORMS_H
#define AMBLE_PLATFORMS_H

#include "controller/geometry/bvh.h"

#ifdef __cplusplus
extern "C" {
#endif

/* A platform as the engine has it now. */
typedef struct amb_platform_sample {
    uint32_t serial;
    amb_pose pose;
    double speed, angular_speed; /* the engine's means over the host's last frame, or 0 if it has none */
} amb_platform_sample;

/* A platform whose path in this tick may be far from where the engine's broadphase has it. */
typedef struct amb_platform_sweep {
    amble_object id;
    uint32_t rank;
} amb_platform_sweep;

/* The backend sets the first four fields, and leaves the rest zero. */
typedef struct amb_platforms {
    amble_world *world;
    void *engine;
    /* Corrects `rank`, where the object was last seen. Returns false if it has left the world. */
    bool (*sample)(void *engine, amble_object id, uint32_t *rank, amb_platform_sample *sample);
    amb_aabb (*bounds_at)(amble_object id, const amb_pose *pose);
    AMB_ARRAY(struct amb_platform) tracked; /* in order of id */
    AMB_ARRAY(amb_platform_sweep) sweeps;
    amb_bvh swept_bounds; /* of each sweep, or empty. A gather must add those that meet its region */
    bool has_sweeps;
    bool rewound; /* the engine's own search may miss any of them, so each has a sweep */
} amb_platforms;

/* Moves each platform on by a tick, and tells the world where. The drift is as in amb_object. */
void amb_platforms_advance(amb_platforms *platforms, double seconds, double clock_drift);
/* Replaces the engine's pose and velocity with this tick's, and tracks the object from now on. */
void amb_platforms_describe(amb_platforms *platforms, amb_object *object);
/* As the backend's `object_teleported`. */
void amb_platforms_teleported(amb_platforms *platforms, amble_object id);
void amb_platforms_free(amb_platforms *platforms);

#ifdef __cplusplus
}
#endif

#endif
