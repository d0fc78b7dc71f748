/* What a character is like. All of it can change while the world runs. */
#ifndef AMBLE_SETTINGS_H
#define AMBLE_SETTINGS_H

#include "amble/base.h"

/* For air_acceleration and air_braking. */
#define AMBLE_SAME_AS_GROUND (-1.0)

/* Each stands on the character's position, which is its lowest point under the centre. */
typedef enum amble_character_shape {
    AMBLE_CAPSULE = 0,
    AMBLE_CYLINDER = 1,
    AMBLE_BOX = 2,           /* two radii wide, and `length` long along the heading */
    AMBLE_LYING_CAPSULE = 3, /* two radii high, and `length` long along the heading, overall */
    AMBLE_LENT_SHAPE = 4     /* the host's own, from amble_character_def */
} amble_character_shape;

typedef struct amble_settings {
    size_t size;

    double radius; /* 0.3 m */
    double height; /* overall: at least two radii, or one for a flat base. Growing waits for room; 1.8 m */
    double mass;   /* 70 kg */

    double step_height;  /* the highest step climbed or followed down; 0.4 m */
    double slope_limit;  /* the steepest walkable ground, 0..89; 45 degrees */
    double min_tread;    /* ledges shallower than this are part of a wall; 0.1 m */
    double ground_range; /* how far below an airborne character ground is reported; 0.5 m */

    double push_force;         /* the most that walking exerts on other bodies; 500 N */
    double knockback_fade;     /* how fast a knock-back fades on the ground; 10 m/s^2 */
    double inherit_momentum;   /* share of a platform's velocity kept on leaving it, 0..1; 1 */
    double max_platform_speed; /* ground that moves faster has teleported, and carries nobody; 200 m/s */

    double move_speed; /* at full forward input; 4 m/s */
    double turn_speed; /* at full turn input; 180 degrees/s */

    double acceleration;     /* toward a wanted velocity, m/s^2; AMBLE_UNLIMITED */
    double braking;          /* when slowing or turning back, m/s^2; AMBLE_UNLIMITED */
    double air_acceleration; /* m/s^2; AMBLE_SAME_AS_GROUND */
    double air_braking;      /* 0 keeps a jump's momentum, m/s^2; AMBLE_SAME_AS_GROUND */
    double air_control;      /* share of the wanted speed available in the air, 0..1; 1 */
    double top_speed;        /* caps the wanted speed, m/s; AMBLE_UNLIMITED */
    double terminal_speed;   /* caps a fall, m/s; AMBLE_UNLIMITED */

    double coyote_time;  /* a jump still works this long after walking off ground; 0 s */
    double jump_buffer;  /* a jump that cannot happen yet waits this long; 0 s */
    double jump_release; /* share of upward speed kept when a jump is released early, 0..1; 0.5 */

    double eye_depth;     /* of the eye below the top of the capsule; 0.12 m */
    double eye_smoothing; /* time constant with which the eye follows steps and crouching; 0.08 s */

    /* Where the host's origin for this character is, from the feet; 0 m */
    double origin_forward, origin_left, origin_up;

    uint32_t air_jumps;  /* extra jumps between landings, ladders and swims; 0 */
    uint32_t event_mask; /* bit (1 << type) for each amble_event_type to queue; all */

    bool jumping_enabled;      /* true */
    bool steer_only_rising;    /* input has no effect while falling; false */
    bool clamp_to_ground;      /* follow crests and stairs down; true */
    bool stay_on_ledges;       /* refuse to walk off a drop deeper than a step; false */
    bool flat_foot;            /* stay level with an edge, rather than sink around it; false */
    bool turn_with_platform;   /* true */
    bool moved_by_bodies;      /* loose bodies knock a kinematic character back, by their momentum; true */
    bool keep_static_contacts; /* let Bullet keep manifolds with static objects, at its usual cost; false */

    double climb_speed; /* caps the speed on a ladder, m/s; AMBLE_UNLIMITED */
    /* The most that a platform accelerates its rider, m/s^2. A more sudden start or stop throws the
     * rider. Under about 10, ordinary lifts and turntables do too; AMBLE_UNLIMITED */
    double platform_grip;
    bool gives_way; /* in a jam, steps aside or back against its own input. Turn it off for a player; true */

    /* A ceiling that slopes by up to this stops a jump, and does not turn it aside, 0..89; 0 degrees */
    double ceiling_limit;

    /* Of a box, at least one radius, or a lying capsule, at least two. 0 gives a box two radii, and a lying
     * capsule the `height`; 0 m */
    double length;
    uint32_t shape; /* an amble_character_shape. A change of it, or of the length, waits for room; capsule */
    bool square_to_world;   /* a box does not turn with the heading, and its length is along x; false */
    bool pitch_with_ground; /* a lying capsule lies along the ground under its two ends; false */

    /* It pushes the characters that it moves into, and is slowed by its share of all their masses; false */
    bool pushes_characters;
    bool standable; /* other characters may stand on it, and ride it as they would a platform; false */
} amble_settings;

typedef enum amble_preset {
    AMBLE_PRESET_DEFAULT = 0,    /* input takes effect at once */
    AMBLE_PRESET_SHOOTER = 1,    /* fast, with momentum in the air */
    AMBLE_PRESET_PLATFORMER = 2, /* forgiving jumps, one more in the air, and a flat foot */
    AMBLE_PRESET_PEDESTRIAN = 3  /* slow and smooth; never jumps or walks off a ledge */
} amble_preset;

AMBLE_API amble_result amble_settings_init(amble_settings *settings, amble_preset preset,
                                           double units_per_metre);

static inline amble_settings amble_default_settings(double units_per_metre) {
    AMBLE_SIZED(amble_settings, settings);
    amble_settings_init(&settings, AMBLE_PRESET_DEFAULT, units_per_metre);
    return settings;
}

/* Checks each field's range. A world also refuses a radius under 4 mm, which depends on its units. */
AMBLE_API amble_result amble_settings_check(const amble_settings *settings);

typedef enum amble_setting_type {
    AMBLE_SETTING_DOUBLE = 0,
    AMBLE_SETTING_UINT32 = 1,
    AMBLE_SETTING_BOOL = 2
} amble_setting_type;

/* One field of amble_settings, for file readers, bindings and editors. */
typedef struct amble_setting_info {
    const char *name;
    const char *unit; /* "m", "m/s", "s" and so on, or "" */
    amble_setting_type type;
    bool scales; /* with units_per_metre */
    size_t offset;
    double low, high; /* the allowed range */
} amble_setting_info;

/* Null past the last field. A newer library lists fields that an older amble_settings lacks: skip any whose
 * `offset` is not under its `size`. */
AMBLE_API const amble_setting_info *amble_setting_at(size_t index);

#endif
