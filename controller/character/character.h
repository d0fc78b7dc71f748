/* All that the controller keeps about one character. */
#ifndef AMBLE_CONTROLLER_CHARACTER_H
#define AMBLE_CONTROLLER_CHARACTER_H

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

/* The object under the footing, as it was when last seen. */
typedef struct amb_support {
    amble_object object;
    uint32_t serial, rank, flags;
    amb_teleport teleport; /* what its next change of pose does to the rider */
    vec velocity;          /* under the character, with the belt's */
    vec belt;
    double slipperiness;
    double still_time, period; /* since its pose last changed, and between its last two changes */
    amb_pose pose;
} amb_support;

/* What the character is in. */
typedef struct amb_medium {
    double submerged, buoyancy, drag;
    vec current;
    vec ladder_normal; /* of the wall behind the ladder that it is in; zero until one is touched */
} amb_medium;

/* With the input, everything that a replay needs. */
typedef struct amb_motion {
    vec centre; /* of the lower sphere */
    vec up, facing;
    double height;

    /* The velocity's parts. The first three are level and relative to the ground. */
    vec walk;
    vec resisted; /* of walking, what other bodies have stopped. It recovers at force over mass */
    vec knock;
    vec fall;             /* in the air: from gravity, a jump and the platform that was left */
    vec kick;             /* from outside, and not yet shared out among the parts above */
    vec wanted, velocity; /* only reported */

    amble_ground_state ground_state;
    amble_locomotion locomotion;
    uint32_t air_jumps_used;
    uint32_t calm_ticks; /* in a row, in which nothing about it changed */
    bool ground_found;
    bool placed;      /* put here rather than moved here, so ground is still to be found */
    bool cramped;     /* it may overlap something, though nothing near has changed */
    bool jumping;     /* rising from a jump that can still be cut short */
    bool stepped_off; /* it left the ground without a jump, so coyote time applies */
    bool crushed;
    double ground_distance;
    double air_time;
    double jump_base; /* the speed along up that the last jump began from */
    double hover;     /* how far a flat foot holds it above where the round one would rest */
    double eye_lag;   /* of the smoothed eye, along up */
    double sink;      /* its speed along up, as loose ground feels it */
    amb_medium medium;
    amb_support support;
    amb_footing footing;
} amb_motion;

/* One tick's intent, as mean velocities. */
typedef struct amb_plan {
    double seconds;
    vec gravity;
    vec carry;   /* a displacement, by the ground and the parent */
    vec steered; /* from the input */
    vec passive; /* the rest */
} amb_plan;

enum { AMB_MAX_TOUCHES = 8 };

/* After this many calm ticks, another would change nothing, so it may be skipped. */
enum { AMB_CALM_TICKS = 2 };

typedef struct amb_touch {
    amble_object object;
    amble_character_id character;
    amble_sub_shape sub_shape;
    uint32_t flags;
    vec point, normal, velocity;
    double gap;
} amb_touch;

typedef struct amb_object_set {
    int count;
    amble_object items[AMB_MAX_TOUCHES];
} amb_object_set;

/* An event that the stages of a tick have noted, to be queued in order at its end. */
typedef struct amb_note {
    amble_event_type type;
    amble_object object;
    vec point, normal;
    double value;
} amb_note;

enum { AMB_MAX_NOTES = 6 };

enum { AMB_MAX_JAM_BLOCKERS = 4 };

/* How the last tick went among other characters. */
typedef struct amb_jam {
    int urgency; /* with which it was asked to step back, or 0 */
    int blocker_count;
    double distance_left; /* that it could have walked by the time that it may walk on */
    vec retreat;          /* the way that it was asked to go */
    amble_character_id blockers[AMB_MAX_JAM_BLOCKERS]; /* those that stalled it */
} amb_jam;

typedef struct amb_pose_sample {
    vec feet, up, facing;
    double eye_height;
} amb_pose_sample;

/* In the order that a tick reads it: see turns.c. */
typedef struct amb_character {
    amb_pose_sample before; /* the last tick */
    amble_character_id id;
    amb_body *body;
    amble_object object;
    bool enabled, can_be_dynamic;
    bool doomed; /* destroyed during a tick, and freed at its end */
    bool awake;  /* in this tick */
    bool landed; /* in this tick */
    bool probed;
    bool moved_by_host; /* to `hosts_centre`, and still to follow */
    int fence_count, note_count;
    amb_jam jam;
    amb_input input;
    amb_plan plan;
    amble_settings settings;
    amb_motion motion;
    amb_nearby nearby;

    double min_up, max_slope; /* from the slope limit */
    amb_block fences;
    amble_character_id struck;      /* the character that stopped its knock-back in this tick, or 0 */
    int touch_count, near_count;    /* touches come first, then loose bodies that are only near */
    amb_object_set touched, inside; /* as last reported */
    amb_object_set sensors;
    amb_touch touches[AMB_MAX_TOUCHES];
    amb_note notes[AMB_MAX_NOTES];
    vec strike;               /* the velocity that it lost to `struck` */
    vec probe_from, probe_to; /* the last step probe, for drawing */
    vec hosts_centre;
    AMB_ARRAY(amble_object) ignored;
    uint64_t lone_round; /* the last in which it was stepped alone */
    amble_character_def def;
} amb_character;

static inline bool amb_is_grounded(const amb_motion *motion) {
    return motion->ground_state == AMBLE_WALKABLE;
}

static inline vec amb_feet(const amb_character *character) {
    return along(character->motion.centre, character->motion.up, -character->settings.radius);
}

static inline vec amb_span(const amb_character *character) {
    return scale(character->motion.up, character->motion.height - 2 * character->settings.radius);
}

/* Forward, left and up. */
static inline amb_pose amb_axes_of(const amb_motion *motion) {
    return (amb_pose){AMB_ZERO, motion->facing, cross(motion->up, motion->facing), motion->up};
}

/* From the feet to the host's origin. */
static inline vec amb_origin_offset(const amb_character *character) {
    const amble_settings *settings = &character->settings;
    const amb_pose frame = amb_axes_of(&character->motion);
    return direction_to_world(&frame,
                              (vec){settings->origin_forward, settings->origin_left, settings->origin_up});
}

static inline amb_pose_sample amb_sample_pose(const amb_character *character) {
    const amb_motion *motion = &character->motion;
    return (amb_pose_sample){amb_feet(character), motion->up, motion->facing,
                             motion->height - character->settings.eye_depth + motion->eye_lag};
}

/* Where the plan would take it, if nothing were in the way. */
static inline vec amb_planned_move(const amb_character *character) {
    const amb_plan *plan = &character->plan;
    return character->awake ? along(plan->carry, add(plan->steered, plan->passive), plan->seconds) : AMB_ZERO;
}

static inline void amb_wake(amb_character *character) { character->motion.calm_ticks = 0; }

/* Forgets the nearby geometry. */
static inline void amb_unsettle(amb_character *character) { character->nearby.valid = false; }

static inline void amb_note_event(amb_character *character, amb_note note) {
    if (character->note_count < AMB_MAX_NOTES) character->notes[character->note_count++] = note;
}

/* Notes an event that is about the ground. */
static inline void amb_note_ground_event(amb_character *character, amble_event_type type, double value) {
    const amb_motion *motion = &character->motion;
    amb_note_event(character, (amb_note){type, motion->support.object, motion->footing.point,
                                         motion->footing.normal, value});
}

#endif
