/* The plain data that a movement mode works on. All but the plan is saved for rollback. */
#ifndef AMBLE_MODES_MOTION_H
#define AMBLE_MODES_MOTION_H

#include "controller/move/mover.h"

typedef enum amb_drive { AMB_BY_VELOCITY, AMB_BY_HEADING, AMB_BY_DISPLACEMENT } amb_drive;

typedef struct amb_jump {
    bool queued, by_height, released;
    double amount; /* a speed or a height */
    double waited;
    vec direction; /* zero for up */
} amb_jump;

/* What the host has asked for. */
typedef struct amb_input {
    amb_drive drive;
    amble_mode mode;
    amble_locomotion locomotion;
    amble_anchor anchor;
    bool own_gravity, fixed_up;
    vec velocity, parent_velocity;
    double forward, turn;
    double seconds_left; /* of a displacement */
    amb_jump jump;
    vec gravity;
} amb_input;

typedef enum amb_teleport { AMB_NO_TELEPORT, AMB_TELEPORT_BRINGS, AMB_TELEPORT_LEAVES } amb_teleport;

/* The object under the character, as it was when last seen. */
typedef struct amb_base {
    amble_object object;
    uint32_t serial, rank, flags;
    amb_teleport teleport; /* what its next change of pose does to the rider */
    vec velocity;          /* under the character, with the belt's */
    vec belt;
    double slipperiness;
    double still_time, period; /* since its pose last changed, and between its last two changes */
    amb_pose pose;
} amb_base;

/* What the character is in. */
typedef struct amb_medium {
    double submerged, buoyancy, drag;
    vec current;
    vec ladder_normal; /* of the wall behind the ladder that it is in; zero until one is touched */
} amb_medium;

typedef struct amb_motion {
    vec centre; /* of the lower sphere */
    vec up, facing;
    double height;

    /* The velocity's parts. On foot, the first three are horizontal and relative to the ground. */
    vec own_velocity;      /* from the input */
    vec resisted_velocity; /* of that, what other bodies have stopped. It recovers at force over mass */
    vec knockback;
    vec fall_velocity;   /* in the air: from gravity, a jump and the platform that was left */
    vec external_change; /* by the solver or the host, and not yet shared out among the parts above */
    vec wanted_velocity, velocity; /* as reported */

    amble_ground_state ground_state;
    amble_locomotion locomotion;
    uint32_t air_jumps_used;
    bool ground_found;
    bool placed;      /* put here rather than moved here, so ground is still to be found */
    bool pivoted;     /* and put by a sudden turn about its lower sphere */
    bool jumping;     /* rising from a jump that can still be cut short */
    bool stepped_off; /* it left the ground without a jump, so coyote time applies */
    bool crushed;
    double ground_distance;
    double air_time;
    double jump_start_speed; /* along up, before the last jump was added */
    double foot_lift;        /* how far a flat foot holds it above where the round one would rest */
    double eye_lag;          /* of the smoothed eye, along up */
    double sink_speed;       /* along up, as loose ground feels it */
    amb_medium medium;
    amb_base base;
    amb_ground ground;
} amb_motion;

/* One tick's intent. Velocities are means over the tick. */
typedef struct amb_plan {
    vec carry;   /* a displacement, by the base and the parent */
    vec steered; /* from the input */
    vec passive; /* the rest */
} amb_plan;

static inline bool amb_is_grounded(const amb_motion *motion) {
    return motion->ground_state == AMBLE_WALKABLE;
}

#endif
