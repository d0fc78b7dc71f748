/* The characters of one physics world: events, surfaces, filtering and debug drawing.
 * amble/bullet.hpp (C++) or amble/sim.h (C) makes one. */
#ifndef AMBLE_WORLD_H
#define AMBLE_WORLD_H

#include "amble/base.h"

/* Must call work(job, begin, end) on ranges that cover 0..count once, on any threads, and wait for them.
 * It is fastest when the calling thread takes part, and ranges go to threads as they come free. */
typedef void amble_parallel_for(void *user, size_t count, void (*work)(void *job, size_t begin, size_t end),
                                void *job);

typedef struct amble_world_def {
    size_t size;
    double units_per_metre; /* scales every default and tolerance; 1 */
    amble_allocator allocator;
    amble_parallel_for *parallel_for; /* null: one thread. Results are the same either way */
    void *parallel_user;
    bool bullet_queries;   /* send every shape through Bullet's own queries, which is slower; false */
    bool portable_kernels; /* do not use AVX2. Results are the same either way; false */
    bool manual_step;      /* register no action: the host calls amble_world_step; false */
    /* Events kept until drained, besides 16 for each character. Past that the oldest go; 1024 */
    uint64_t event_capacity;
    /* Keep characters' bodies awake, with tight bounds and all their pairs, which is slower. Results are the
     * same, except that Bullet may wake loose bodies on other ticks and solve them in another order; false */
    bool portable_broadphase;
} amble_world_def;

AMBLE_API amble_result amble_world_def_init(amble_world_def *def);

static inline amble_world_def amble_default_world_def(void) {
    AMBLE_SIZED(amble_world_def, def);
    amble_world_def_init(&def);
    return def;
}

/* Removes every character and the action. Call it before the Bullet world goes. Null is ignored. Returns
 * AMBLE_BUSY, and destroys nothing, while a joint holds a body that Amble made. */
AMBLE_API amble_result amble_world_destroy(amble_world *world);

/* Runs one tick of `seconds`, for a bare btCollisionWorld or with `manual_step`. */
AMBLE_API amble_result amble_world_step(amble_world *world, double seconds);

/* Replaces the physics world's gravity for all characters; null follows it again. A bare btCollisionWorld
 * has none until this is called. */
AMBLE_API amble_result amble_world_set_gravity(amble_world *world, const amble_vec3 *gravity);

/* Says that an object's vertices, heights or compound children were edited in place; 0 means any object.
 * Moves, additions, removals, scaling and replaced shapes are noticed without it. */
AMBLE_API amble_result amble_world_invalidate(amble_world *world, amble_object object);

/* Says that an object's next change of pose is a teleport. Its riders gain no speed, and either go with it
 * or stay behind. */
AMBLE_API amble_result amble_world_object_teleported(amble_world *world, amble_object object,
                                                     bool bring_riders);

/* Adds `offset` to every character's position, once the host has done the same to its own objects. */
AMBLE_API amble_result amble_world_shift_origin(amble_world *world, amble_vec3 offset);

/* Returns false to let the character pass through the object, which may be another character's body. It is
 * asked on every tick, on the stepping thread. It may read state, give input, and create or destroy
 * characters; other calls return AMBLE_BUSY. It must not remove the host's own objects. */
typedef bool amble_filter(void *user, amble_character_id character, amble_object object);

AMBLE_API amble_result amble_world_set_filter(amble_world *world, amble_filter *filter, void *user);

typedef enum amble_medium {
    AMBLE_SOLID = 0,   /* blocks, unless it is a ghost or has no contact response: then it is a trigger */
    AMBLE_TRIGGER = 1, /* this and those below never block, and report being entered and left */
    AMBLE_WATER = 2,   /* a convex volume to swim in */
    AMBLE_LADDER = 3   /* a convex volume to climb in, placed against a wall */
} amble_medium;

/* Between characters and a loose object. Either way it blocks them, and bears their weight. */
typedef enum amble_pushing {
    AMBLE_PUSHING_BOTH_WAYS = 0,
    AMBLE_PUSHES_ONLY = 1, /* it knocks them back, and they cannot push it */
    AMBLE_PUSHED_ONLY = 2, /* they push it, and it never knocks them back */
    AMBLE_NO_PUSHING = 3
} amble_pushing;

typedef struct amble_surface {
    size_t size;
    amble_medium medium; /* AMBLE_SOLID. Applies to whole objects only */
    bool standable;      /* false: solid, but never ground; true */
    double slope_limit;  /* degrees, replacing the character's; negative keeps the character's; -1 */
    /* 0..1. Above 0, walking speed changes by at most 10 m/s^2 * (1 - s) / s, and slopes pull; 0 */
    double slipperiness;
    amble_vec3 velocity; /* of a conveyor's belt or of a current, in the object's axes; 0 */
    amble_vec3 one_way;  /* in the object's axes: characters pass this way and are stopped coming back; 0 */
    double buoyancy;     /* of water: lift when fully under, as a share of weight; 1.3 */
    double drag;         /* of water: how fast speed fades when fully under, 1/s; 3 */
    uint64_t tag; /* the host's own, such as a material. The ground, contacts, hits and events report it; 0 */
    amble_pushing pushing; /* AMBLE_PUSHING_BOTH_WAYS */
} amble_surface;

AMBLE_API amble_result amble_surface_init(amble_surface *surface);

static inline amble_surface amble_default_surface(void) {
    AMBLE_SIZED(amble_surface, surface);
    amble_surface_init(&surface);
    return surface;
}

/* Sets the surface of an object, or of the sub-shapes that match `sub_shape` (-1 matches any). The most
 * specific entry wins. A null `surface` removes the entry. */
AMBLE_API amble_result amble_world_set_surface(amble_world *world, amble_object object,
                                               const amble_sub_shape *sub_shape,
                                               const amble_surface *surface);

/* Drops an object's surfaces and ignore-list entries. Call it when deleting an object that has any, or a new
 * object at the same address inherits them. With btAxisSweep3, call it for every object that is deleted, or
 * riders may take the new one for the old. */
AMBLE_API amble_result amble_world_forget_object(amble_world *world, amble_object object);

typedef enum amble_event_type {
    AMBLE_EVENT_LANDED = 0,      /* value: impact speed */
    AMBLE_EVENT_LEFT_GROUND = 1, /* by a jump too */
    AMBLE_EVENT_JUMPED = 2,      /* value: launch speed */
    AMBLE_EVENT_STEPPED = 3,     /* value: the step's height, negative going down */
    AMBLE_EVENT_HIT_HEAD = 4,    /* value: impact speed */
    AMBLE_EVENT_CONTACT_BEGAN = 5,
    AMBLE_EVENT_CONTACT_ENDED = 6, /* the object may have been deleted */
    AMBLE_EVENT_TRIGGER_ENTERED = 7,
    AMBLE_EVENT_TRIGGER_LEFT = 8, /* the object may have been deleted */
    AMBLE_EVENT_CRUSHED = 9,      /* when a squeeze begins; value: its depth */
    AMBLE_EVENT_MODE_CHANGED = 10 /* value: the new amble_mode */
} amble_event_type;

typedef struct amble_event {
    size_t size;
    amble_event_type type;
    amble_character_id character;
    uint64_t tick;       /* the world's count of ticks when it happened */
    amble_object object; /* what was met, or 0 */
    amble_vec3 point;    /* where, or the feet if nothing was met */
    amble_vec3 normal;
    double value;
    uint64_t tag; /* of the ground's surface, on landing, leaving it, jumping from it and stepping; or 0 */
} amble_event;

/* Takes the oldest event. Returns AMBLE_NOT_FOUND when there is none. */
AMBLE_API amble_result amble_world_next_event(amble_world *world, amble_event *event);

typedef struct amble_world_stats {
    size_t size;
    uint64_t ticks;
    uint64_t characters;
    uint64_t resting_characters; /* skipped in the last tick, as nothing had changed for them */
    uint64_t events_queued;
    uint64_t events_dropped; /* because the queue was full */
    uint64_t starved_moves;  /* times that a character stood still for want of memory */
    uint64_t bytes;          /* held from the allocator */
    uint64_t vector_kernels; /* 1 where AVX2 is in use */
} amble_world_stats;

AMBLE_API amble_result amble_world_get_stats(const amble_world *world, amble_world_stats *stats);

/* `colour` is red, green and blue, 0..1. */
typedef void amble_draw_line(void *user, amble_vec3 from, amble_vec3 to, amble_vec3 colour);

/* Draws each capsule, its ground zone, contacts, normals and step probe. Bullet's debugDrawWorld does the
 * same through the action. */
AMBLE_API amble_result amble_world_debug_draw(const amble_world *world, amble_draw_line *draw, void *user);

#endif
