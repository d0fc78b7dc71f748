/* The plain data that a movement mode works on. All but the plan is saved for rollback. */
#ifndef AMBLE_MODES_MOTION_H
#define AMBLE_MODES_MOTION_H

#include "controller/move/mover.h"

typedef enum amb_drive { AMB_BY_VELOCITY, AMB_BY_HEADING, AMB_BY_DISPLACEMENT, AMB_BY_MOMENTUM } amb_drive;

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
    vec plane_normal;     /* or zero */
    double crouch_height; /* or 0 */
} amb_input;

typedef enum amb_teleport { AMB_NO_TELEPORT, AMB_TELEPORT_BRINGS, AMB_TELEPORT_LEAVES } amb_teleport;

/* One of the host's objects, as it was when last seen. */
typedef struct amb_object_ref {
    amble_object id; /* 0 for none */
    uint32_t serial, rank, flags;
    amb_pose pose;
} amb_object_ref;

/* The frame that a character moves in: an object's or, with none, one that keeps its velocity. */
typedef struct amb_base {
    amb_object_ref object;
    vec velocity;              /* where the character is */
    amb_teleport teleport;     /* what the object's next change of pose does to the character */
    double still_time, period; /* since its pose last changed, and how long that change is taken to last */
    double clock_drift;        /* the object's, at that change */
} amb_base;

/* The object that the ground belongs to. A loose one that can carry the character stays so through a jump. */
typedef struct amb_underfoot {
    amb_object_ref object;
    vec belt;     /* of a conveyor */
    vec velocity; /* with the belt's */
    double slipperiness;
} amb_underfoot;

/* What the character is in. */
typedef struct amb_medium {
    double submerged, buoyancy, drag;
    vec current;       /* relative to the water's object */
    double bank;       /* how far above the feet is the top of the wall that it swims against, or 0 */
    vec ladder_normal; /* of the wall behind the ladder that it is in; zero until one is touched */
} amb_medium;

typedef struct amb_motion {
    vec centre; /* of the lower sphere */
    vec up, facing;
    double height;
    amb_figure figure;

    /* The velocity's parts, relative to the base. On foot, the first three are horizontal. */
    vec own_velocity;      /* from the input */
    vec resisted_velocity; /* of that, what other bodies have stopped. It recovers at force over mass */
    vec knockback;
    vec fall_velocity;   /* off the ground: from gravity and jumps */
    vec external_change; /* by the solver or the host, and not yet shared out among the parts above */
    vec unreported;      /* launches and impulses since the last tick, which are in those parts already */
    vec wanted_velocity, velocity; /* as reported */

    amble_ground_state ground_state;
    unsigned mode;                    /* off the ground: its place in the list in mode.c */
    const amble_movement *added_mode; /* or one of the host's, which has taken over */
    uint32_t air_jumps_used;
    bool ground_found;
    bool placed;      /* put here rather than moved here, so ground is still to be found */
    bool pivoted;     /* and put by a sudden turn about its lower sphere */
    bool jumping;     /* rising from a jump that can still be cut short */
    bool stepped_off; /* it left the ground without a jump, so coyote time applies */
    bool crushed;
    bool in_medium; /* it climbs or swims, so the ladder or the water is its base */
    double ground_distance;
    double air_time;
    double time_on_heads;    /* of other characters, since it last had ground */
    double jump_start_speed; /* along up, before the last jump was added */
    double foot_lift;        /* how far a flat foot holds it above where the round one would rest */
    double eye_lag;          /* of the smoothed eye, along up */
    /* Its velocity as loose ground feels it, along up and across. In the air, that is the takeoff's. */
    double sink_speed;
    vec load_velocity;
    amb_medium medium;
    amb_ground ground;
    amb_underfoot underfoot;
    amb_base base;      /* what it stands on, climbs or swims in; in the air, what it has kept of that */
    amb_base held;      /* what the host has told it to stay with. See amb_base_of */
    vec stack_velocity; /* for a rider, that of the base under its whole stack */
} amb_motion;

/* One tick's intent. Velocities are means over the tick, relative to the base. */
typedef struct amb_plan {
    vec carry;         /* a displacement, by the base and the parent */
    vec steered;       /* from the input */
    vec passive;       /* the rest */
    vec regained;      /* by pushing back against what other bodies had stopped */
    double jump_speed; /* of a jump straight up from the ground in this tick, or 0 */
} amb_plan;

/* By parts, as GCC clears a whole struct with a slow string instruction. */
static inline void amb_clear_plan(amb_plan *plan) {
    _Static_assert(sizeof *plan == 4 * sizeof(vec) + sizeof(double), "every part is cleared");
    plan->carry = plan->steered = plan->passive = plan->regained = AMB_ZERO;
    plan->jump_speed = 0;
}

/* The way that it really faces. `facing` is the way that it would, with room to turn. */
static inline vec amb_heading(const amb_motion *motion) {
    return amb_turns(&motion->figure) ? motion->figure.facing : motion->facing;
}

static inline bool amb_is_grounded(const amb_motion *motion) {
    return motion->ground_state == AMBLE_WALKABLE;
}

typedef struct amb_touch {
    amble_object object;
    amble_character_id character;
    amble_sub_shape sub_shape;
    uint32_t flags;
    vec point, normal, velocity;
    double gap;
    bool walkable;
} amb_touch;

/* Relative to the base, all that takes it along without its input. */
static inline vec amb_unsteered_velocity(const amb_motion *motion) {
    return add(motion->knockback, amb_is_grounded(motion) ? motion->underfoot.belt : motion->fall_velocity);
}

/* What the character moves with. That is the held base in the open air. Otherwise it is `base`: an object
 * that it stands on, climbs, swims in or is aboard, or else only the velocity that it has kept of one. */
static inline const amb_base *amb_base_of(const amb_motion *motion) {
    return motion->held.object.id && !amb_is_grounded(motion) && !motion->in_medium ? &motion->held
                                                                                    : &motion->base;
}

/* Its base is another character, which is then its bearer. */
static inline bool amb_is_rider(const amb_motion *motion) {
    return motion->base.object.id && (motion->base.object.flags & AMB_OBJECT_STANDABLE);
}

static inline bool amb_is_loose_carrier(uint32_t flags) {
    return (flags & AMB_OBJECT_HEAVY) ||
           (flags & (AMB_OBJECT_LOOSE | AMB_OBJECT_LIGHT | AMB_OBJECT_SMALL)) == AMB_OBJECT_LOOSE;
}

/* The loose object that it stands on or has jumped from, or 0. The controller alone couples the two, not the
 * solver, and a character cannot drive it by pushing. */
static inline amble_object amb_loose_ground(const amb_motion *motion) {
    const amb_object_ref *object = &motion->underfoot.object;
    const bool loose =
        amb_is_grounded(motion) ? object->flags & AMB_OBJECT_LOOSE : amb_is_loose_carrier(object->flags);
    return loose ? object->id : 0;
}

/* What the parent adds on an object with this velocity. One that moves more like the parent than like the
 * ground is the parent's own deck, and is not counted twice. */
static inline vec amb_parent_velocity_on(const amb_input *input, vec velocity) {
    const vec parent = input->parent_velocity;
    return 2 * dot(velocity, parent) > dot(parent, parent) ? AMB_ZERO : parent;
}

static inline vec amb_parent_velocity(const amb_input *input, const amb_motion *motion) {
    const amb_base *base = amb_base_of(motion);
    return base->object.id ? amb_parent_velocity_on(input, base->velocity) : input->parent_velocity;
}

/* What the velocity's parts are relative to. */
static inline vec amb_frame_velocity(const amb_input *input, const amb_motion *motion) {
    return add(amb_base_of(motion)->velocity, amb_parent_velocity(input, motion));
}

#endif
