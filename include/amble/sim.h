/* Builds and steps a whole Bullet world from C. A host with a world of its own needs none of this: it has its
 * own target, amble::sim.
 *
 * The conventions of amble/base.h hold. An id that was destroyed gives AMBLE_STALE_ID, and a call that would
 * change the world from inside one of its callbacks gives AMBLE_BUSY. */
#ifndef AMBLE_SIM_H
#define AMBLE_SIM_H

#include "amble/amble.h"

typedef struct amble_sim amble_sim;

/* Never 0, and never reused by their sim. */
typedef uint64_t amble_shape_id;
typedef uint64_t amble_joint_id;

/* Makes a Bullet world with gravity 9.81 m/s^2 along -z, and adopts it. A null `def` gives the defaults.
 * Shapes, bodies and joints come from its allocator; Bullet's inner arrays come from Bullet's. */
AMBLE_API amble_result amble_sim_create(const amble_world_def *def, amble_sim **sim);

/* Destroys everything in it, characters too. Null is ignored. */
AMBLE_API amble_result amble_sim_destroy(amble_sim *sim);

/* Where its characters live. Null once that has been destroyed, which leaves the bodies working. */
AMBLE_API amble_world *amble_sim_world(const amble_sim *sim);

/* Its btDynamicsWorld, or null for a null sim. A joint that is added to this stays its maker's: it is taken
 * out of the world when one of its bodies is destroyed, and until then makes destroying the sim AMBLE_BUSY.
 */
AMBLE_API void *amble_sim_bullet_world(amble_sim *sim);

AMBLE_API amble_result amble_sim_set_gravity(amble_sim *sim, amble_vec3 gravity);

#define AMBLE_MAX_SUBSTEPS 10000

/* Moves the kinematic bodies, then covers `seconds` in exactly `substeps` ticks. */
AMBLE_API amble_result amble_sim_step(amble_sim *sim, double seconds, uint32_t substeps);

/* For a frame of any length: runs the ticks that are due, dropping those past `max_ticks`, and keeps the rest
 * of the time for the next call. `blend`, if not null, receives the value for amble_character_get_view. */
AMBLE_API amble_result amble_sim_advance(amble_sim *sim, double frame_seconds, double tick_seconds,
                                         uint32_t max_ticks, double *blend);

/* ---- Shapes. They are centred on their body, and their axis is its z. Bodies may share one. ---- */

typedef enum amble_shape_type {
    AMBLE_SHAPE_BOX = 0,         /* extents */
    AMBLE_SHAPE_SPHERE = 1,      /* radius */
    AMBLE_SHAPE_CAPSULE = 2,     /* radius, height */
    AMBLE_SHAPE_CYLINDER = 3,    /* radius, height */
    AMBLE_SHAPE_CONE = 4,        /* radius, height; its tip is toward +z */
    AMBLE_SHAPE_HULL = 5,        /* points */
    AMBLE_SHAPE_PLANE = 6,       /* normal. This and the next two cannot be dynamic */
    AMBLE_SHAPE_MESH = 7,        /* points, indices */
    AMBLE_SHAPE_HEIGHTFIELD = 8, /* heights, columns, rows, spacing; centred in x and y only */
    AMBLE_SHAPE_COMPOUND = 9     /* children */
} amble_shape_type;

/* Of points, triangles, heights or children in one shape. */
#define AMBLE_MAX_SHAPE_ITEMS 20000000

/* Of compounds within compounds. */
#define AMBLE_MAX_SHAPE_DEPTH 16

typedef struct amble_shape_child {
    amble_shape_id shape;
    amble_vec3 position;
    amble_quat rotation;
} amble_shape_child;

/* Arrays are copied. */
typedef struct amble_shape_def {
    size_t size;
    amble_shape_type type;
    amble_vec3 extents;    /* full, not half */
    double radius, height; /* the height is overall */
    amble_vec3 normal;     /* +z */
    const amble_vec3 *points;
    size_t point_count;
    const uint32_t *indices; /* three for each triangle */
    size_t triangle_count;
    const double *heights; /* row by row, with columns along x */
    uint32_t columns, rows;
    double spacing; /* 1 */
    const amble_shape_child *children;
    size_t child_count;
    double margin; /* negative keeps Bullet's, which grows a hull or a cone by 0.04; -1 */
} amble_shape_def;

AMBLE_API amble_result amble_shape_def_init(amble_shape_def *def, amble_shape_type type);

static inline amble_shape_def amble_default_shape_def(amble_shape_type type) {
    AMBLE_SIZED(amble_shape_def, def);
    amble_shape_def_init(&def, type);
    return def;
}

AMBLE_API amble_result amble_sim_create_shape(amble_sim *sim, const amble_shape_def *def,
                                              amble_shape_id *shape);

/* Returns AMBLE_BUSY while a body or a compound uses it. */
AMBLE_API amble_result amble_sim_destroy_shape(amble_sim *sim, amble_shape_id shape);

/* ---- Bodies. An id is an address, so a later body may get a destroyed one's id. ---- */

typedef enum amble_body_type {
    AMBLE_BODY_STATIC = 0,
    AMBLE_BODY_KINEMATIC = 1, /* keeps its velocity and spin, whatever it meets */
    AMBLE_BODY_DYNAMIC = 2
} amble_body_type;

typedef struct amble_body_def {
    size_t size;
    amble_body_type type; /* AMBLE_BODY_STATIC */
    amble_shape_id shape;
    amble_vec3 position;
    amble_quat rotation; /* need not have unit length; none */
    amble_vec3 velocity;
    amble_vec3 spin;     /* degrees a second about the world's axes */
    double mass;         /* of a dynamic body; 1 kg */
    double friction;     /* 0.5 */
    double restitution;  /* 0 */
    double damping;      /* share of velocity lost in a second, 0..1; 0 */
    double spin_damping; /* the same for spin; 0 */
    bool sensor;         /* has no contact response, so it is a trigger to characters; false */
    bool can_sleep;      /* true */
    int32_t group, mask; /* Bullet's filter. Group 0 takes Bullet's group for the type; 0, all */
    void *user;          /* handed back in the state */
} amble_body_def;

AMBLE_API amble_result amble_body_def_init(amble_body_def *def);

static inline amble_body_def amble_default_body_def(void) {
    AMBLE_SIZED(amble_body_def, def);
    amble_body_def_init(&def);
    return def;
}

AMBLE_API amble_result amble_sim_create_body(amble_sim *sim, const amble_body_def *def, amble_object *body);

/* Its joints and surfaces go with it. */
AMBLE_API amble_result amble_sim_destroy_body(amble_sim *sim, amble_object body);

/* A kinematic body carries its riders there, unless amble_world_object_teleported says otherwise. */
AMBLE_API amble_result amble_sim_set_pose(amble_sim *sim, amble_object body, amble_vec3 position,
                                          amble_quat rotation);

/* Of a kinematic or dynamic body. Null leaves that part as it is. */
AMBLE_API amble_result amble_sim_set_velocity(amble_sim *sim, amble_object body, const amble_vec3 *velocity,
                                              const amble_vec3 *spin);

/* Gives a dynamic body a gravity of its own; null follows the world's again. */
AMBLE_API amble_result amble_sim_set_body_gravity(amble_sim *sim, amble_object body,
                                                  const amble_vec3 *gravity);

/* ---- From here on, a body may also be an enabled character's: `body` in its amble_state. ---- */

typedef struct amble_body_state {
    size_t size;
    amble_body_type type;
    bool asleep;
    amble_vec3 position;
    amble_quat rotation;
    amble_vec3 velocity, spin;
    double mass; /* 0 unless dynamic */
    void *user;
} amble_body_state;

AMBLE_API amble_result amble_sim_get_body(const amble_sim *sim, amble_object body, amble_body_state *state);

/* At `point` in the world or, if that is null, at the centre. Only a dynamic body is moved. */
AMBLE_API amble_result amble_sim_apply_impulse(amble_sim *sim, amble_object body, amble_vec3 impulse,
                                               const amble_vec3 *point);

/* The same. A force lasts for the next call of amble_sim_step or amble_sim_advance. */
AMBLE_API amble_result amble_sim_apply_force(amble_sim *sim, amble_object body, amble_vec3 force,
                                             const amble_vec3 *point);

/* ---- Joints. One ends with either body. While it holds a character, that cannot be removed. ---- */

typedef enum amble_joint_type { AMBLE_JOINT_POINT = 0, AMBLE_JOINT_HINGE = 1 } amble_joint_type;

typedef struct amble_joint_def {
    size_t size;
    amble_joint_type type; /* AMBLE_JOINT_POINT */
    amble_object a, b;     /* a `b` of 0 is the world */
    amble_vec3 pivot;      /* in the world, as the bodies are now */
    amble_vec3 axis;       /* of a hinge, in the world; +z */
    double low, high;      /* how far `a` may turn about a hinge, in degrees; -180 and 180, which is freely */
    bool collide;          /* the two bodies still meet; false */
} amble_joint_def;

AMBLE_API amble_result amble_joint_def_init(amble_joint_def *def);

static inline amble_joint_def amble_default_joint_def(void) {
    AMBLE_SIZED(amble_joint_def, def);
    amble_joint_def_init(&def);
    return def;
}

AMBLE_API amble_result amble_sim_create_joint(amble_sim *sim, const amble_joint_def *def,
                                              amble_joint_id *joint);
AMBLE_API amble_result amble_sim_destroy_joint(amble_sim *sim, amble_joint_id joint);

/* ---- Queries. A null `filter` gives the defaults. ---- */

typedef struct amble_query_filter {
    size_t size;
    int32_t group, mask; /* as a body's; 1, all */
    amble_object ignore; /* 0 */
    bool sensors;        /* report them too; false */
} amble_query_filter;

AMBLE_API amble_result amble_query_filter_init(amble_query_filter *filter);

static inline amble_query_filter amble_default_query_filter(void) {
    AMBLE_SIZED(amble_query_filter, filter);
    amble_query_filter_init(&filter);
    return filter;
}

typedef struct amble_hit {
    size_t size;
    amble_object object;
    amble_vec3 point;  /* on the object */
    amble_vec3 normal; /* out of the object */
    double distance;   /* along a ray or a sweep; for a contact, minus the depth */
} amble_hit;

/* The first hit, or AMBLE_NOT_FOUND. */
AMBLE_API amble_result amble_sim_ray(amble_sim *sim, amble_vec3 from, amble_vec3 to,
                                     const amble_query_filter *filter, amble_hit *hit);

/* The same for a moving convex shape. It does not report what the shape starts in and moves out of. */
AMBLE_API amble_result amble_sim_sweep(amble_sim *sim, amble_shape_id shape, amble_quat rotation,
                                       amble_vec3 from, amble_vec3 to, const amble_query_filter *filter,
                                       amble_hit *hit);

/* `hit` has the library's `size`, which may be more than yours: set it again if you keep a copy. */
typedef void amble_on_hit(void *user, const amble_hit *hit);

/* Reports each point at which a shape, placed there, would touch or overlap a body. */
AMBLE_API amble_result amble_sim_contact_test(amble_sim *sim, amble_shape_id shape, amble_vec3 position,
                                              amble_quat rotation, const amble_query_filter *filter,
                                              amble_on_hit *on_hit, void *user);

/* Draws shapes, joints and contacts as Bullet does, and characters as amble_world_debug_draw does. */
AMBLE_API amble_result amble_sim_debug_draw(amble_sim *sim, amble_draw_line *draw, void *user);

#endif
