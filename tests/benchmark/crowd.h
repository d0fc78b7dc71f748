/* A crowd on a level, whichever controller moves it. */
#ifndef BENCHMARK_CROWD_H
#define BENCHMARK_CROWD_H

#include "amble/amble.h"
#include "tests/benchmark/level.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Every controller gets the same size and limits. */
#define WALKER_RADIUS 0.3F
#define WALKER_HEIGHT 1.8F
#define WALKER_MASS 70.0F
#define WALKER_STEP_HEIGHT 0.4F
#define WALKER_SLOPE_DEGREES 45.0F
#define WALKER_JUMP_SPEED 5.0F
#define GRAVITY 9.81F
#define TICKS_PER_SECOND 60
#define TICK_SECONDS (1.0F / TICKS_PER_SECOND)

typedef enum CrowdMode { CROWD_KINEMATIC, CROWD_DYNAMIC, CROWD_TOGGLING } CrowdMode;

/* Jolt reads the shape. Only Amble reads the rest. */
typedef struct CrowdOptions {
    CrowdMode mode;
    amble_character_shape shape;
    amble_allocator allocator;
    amble_parallel_for *parallel_for;
    void *parallel_user;
    bool manual_step;
} CrowdOptions;

typedef struct Controller {
    void *(*create)(const Level *level, const CrowdOptions *options); /* the level must outlive the crowd */
    void (*steer)(void *crowd, size_t walker, float x, float y, bool jump);
    void (*tick)(void *crowd); /* moves the walkers and steps the physics world */
    Point (*feet)(void *crowd, size_t walker);
    void (*destroy)(void *crowd);
} Controller;

extern const Controller amble_controller, going_controller, bullet_controller, drop_in, lean_drop_in,
    rigid_capsules, jolt_controller;

/* How often Bullet has allocated, in any world. */
uint64_t bullet_allocations(void);

#ifdef __cplusplus
}

template <class Crowd> constexpr Controller controller_of() {
    return {
        [](const Level *level, const CrowdOptions *options) -> void * { return new Crowd(*level, *options); },
        [](void *crowd, size_t walker, float x, float y, bool jump) {
            static_cast<Crowd *>(crowd)->steer(walker, x, y, jump);
        },
        [](void *crowd) { static_cast<Crowd *>(crowd)->tick(); },
        [](void *crowd, size_t walker) { return static_cast<Crowd *>(crowd)->feet(walker); },
        [](void *crowd) { delete static_cast<Crowd *>(crowd); }};
}
#endif

#endif
