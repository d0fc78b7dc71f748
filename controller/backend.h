/* What the controller needs from a physics engine, and what it offers one. No Bullet types cross here.
 * The controller calls a backend on the stepping thread, except where a function says otherwise.
 * tests/analytic/engine.c is a whole backend on one page. */
#ifndef AMBLE_BACKEND_H
#define AMBLE_BACKEND_H

#include "amble/amble.h"
#include "controller/memory.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The origin of a frame, and its x, y and z axes in the world. */
typedef struct amb_pose {
    amble_vec3 origin, x, y, z;
} amb_pose;

typedef struct amb_aabb {
    amble_vec3 low, high;
} amb_aabb;

/* The points within `radius` of the segment from `low` to `high`. */
typedef struct amb_capsule {
    amble_vec3 low, high;
    double radius;
} amb_capsule;

enum {
    AMB_OBJECT_MOVABLE = 1,   /* not static */
    AMB_OBJECT_LOOSE = 2,     /* impulses move it */
    AMB_OBJECT_SENSOR = 4,    /* never blocks */
    AMB_OBJECT_CHARACTER = 8, /* some other controller's: blocks, but is not ground */
    /* The controller sets these on a loose object that cannot carry the character. */
    AMB_OBJECT_LIGHT = 16,
    AMB_OBJECT_SMALL = 32,
    AMB_OBJECT_HEAVY = 64,     /* and this on one that the character hardly moves */
    AMB_OBJECT_STANDABLE = 128 /* and this on one of its own characters that is ground after all */
};

/* One of the host's objects, as it is in this tick. */
typedef struct amb_object {
    amble_object id;
    uint32_t serial; /* tells a new object from an old one with the same id */
    uint32_t rank;   /* the same in any process that builds the same world; stands for the id in blobs */
    uint32_t flags;
    /* If it is loose: its mass with all that is linked to it, and the side of a square as large as its
     * broadest face. A standable character's width is the most that it can measure, which is its full height.
     */
    double mass, width;
    /* A host's frames are no whole number of ticks. By its own clock, this tick was longer by so much. */
    double clock_drift;
    amb_pose pose;             /* of the centre of mass */
    amble_vec3 velocity, spin; /* spin is in radians a second */
} amb_object;

#define AMB_WHOLE_OBJECT ((amble_sub_shape){-1, -1, -1})

/* A contact or the end of a ray. */
typedef struct amb_hit {
    amble_vec3 point;  /* on the object */
    amble_vec3 normal; /* unit, out of the object */
    double distance;   /* from the capsule's surface, negative in overlap; or along the ray or sweep */
    amble_sub_shape sub_shape;
} amb_hit;

/* A convex polyhedron in its own frame. Faces are planes: normal . p = offset. */
typedef struct amb_plane {
    amble_vec3 normal;
    double offset;
} amb_plane;

typedef struct amb_edge {
    uint8_t vertex[2], face[2];
} amb_edge;

enum { AMB_MAX_HULL_FEATURES = 255 }; /* vertices, or faces */

typedef struct amb_hull {
    const amble_vec3 *vertices;
    const amb_plane *faces;
    const amb_edge *edges;
    int vertex_count, face_count, edge_count;
} amb_hull;

/* A cylinder or a cone. Its top is `height` from the centre of its base, along a unit axis. */
typedef struct amb_frustum {
    amble_vec3 base, axis;
    double height, base_radius, top_radius;
} amb_frustum;

/* Any convex shape: the points within `margin` of a core. In the frame of `pose`, `support` gives a point of
 * the core that is furthest along a unit direction. Single precision is enough. */
typedef struct amb_convex {
    amble_vec3 (*support)(const void *shape, amble_vec3 direction);
    const void *shape;
    amb_pose pose;
    double margin;
} amb_convex;

/* A convex shape that the host has lent to a character, in the character's axes: ahead, left and up. */
typedef struct amb_lent_shape {
    amb_convex convex;    /* from the middle of its bounds. Its `support` is null where none was lent */
    amble_vec3 core_half; /* of those bounds, without the margin */
    amble_vec3 half;      /* of the bounds that it is moved with; the core is stretched to fit */
    double radius;        /* no more than its thickness, so that no stride passes through a surface */
} amb_lent_shape;

/* Finds the bounds of a shape that is posed in a character's axes, and how thick its core is. */
amb_lent_shape amb_measure_lent_shape(amb_convex convex, double *core_thickness);

/* The support function of its core, for a character of this height. */
amble_vec3 amb_lent_support(const amb_lent_shape *lent, double height, amble_vec3 direction);

/* For a character that keeps its body's shape: moves it as this one from now on, whatever is in the way,
 * or with null as a capsule. The last one is not used again, and may have been deleted. The feet go by
 * `shift`, and keep their ground. */
amble_result amb_lend_shape(amble_world *world, amble_character_id id, const amb_lent_shape *lent,
                            amble_vec3 shift);

/* A box, or a cylinder round z. */
typedef struct amb_flat_shape {
    amb_pose pose; /* of its centre */
    amble_vec3 half_extents;
    bool is_cylinder;
} amb_flat_shape;

/* A backend's `gather` describes what is near a character through these calls: amb_gather_object, and, if
 * that returns true, the object's pieces. `margin` is a radius added all round. */
typedef struct amb_gather amb_gather;
bool amb_gather_object(amb_gather *gather, const amb_object *object);
void amb_gather_triangle(amb_gather *gather, const amble_vec3 corners[3], double margin, amble_sub_shape id);
void amb_gather_box(amb_gather *gather, const amb_pose *pose, amble_vec3 half_extents, double margin,
                    int32_t child);
void amb_gather_capsule(amb_gather *gather, const amb_capsule *capsule, int32_t child);
void amb_gather_frustum(amb_gather *gather, const amb_frustum *frustum, double margin, int32_t child);
void amb_gather_plane(amb_gather *gather, amb_plane plane, int32_t child);
void amb_gather_hull(amb_gather *gather, const amb_pose *pose, const amb_hull *hull, double margin,
                     int32_t child);
/* Instead of pieces: the backend's own queries answer for this object, within `bounds`. */
void amb_gather_queried(amb_gather *gather, amb_aabb bounds);
/* Adds to the margin of the last object's pieces, which must be convex. */
void amb_gather_pad(amb_gather *gather, double padding);

/* Whether the last object that was wanted blocks, by its surface too. */
bool amb_gather_is_solid(const amb_gather *gather);
/* Whether this is for a question between ticks, which may be about anywhere. */
bool amb_gather_is_query(const amb_gather *gather);

/* A backend's `contacts` reports each one through this. */
typedef struct amb_contact_sink amb_contact_sink;
void amb_report_contact(amb_contact_sink *sink, const amb_hit *hit);
/* Or through this, if it knows that the point is within a face. That saves the controller rays. */
void amb_report_face(amb_contact_sink *sink, const amb_hit *hit);
/* A character with a flat base is more than the capsule within it. This gives its core, which has no margin,
 * and the range to measure from that. False for any other character. */
bool amb_sink_flat_shape(const amb_contact_sink *sink, amb_flat_shape *shape, double *range);
/* Or it has the controller measure a convex piece exactly. Nothing refers to `convex` afterwards. */
void amb_report_convex(amb_contact_sink *sink, const amb_convex *convex, int32_t child);
/* Or a triangle. Only for a character with a flat base. */
void amb_report_triangle(amb_contact_sink *sink, const amble_vec3 corners[3], double margin,
                         amble_sub_shape id);
/* The same for `ray`. A hit must be nearer than `share` of the ray, and replaces it. */
bool amb_cast_at_convex(const amb_convex *convex, amble_vec3 from, amble_vec3 to, double *share,
                        amble_vec3 *normal);

/* A character's own body. */
typedef struct amb_body amb_body;

/* What a body is made from. The backend overwrites the fields that the host's own body or shape decides. */
typedef struct amb_body_def {
    const amble_character_def *def;
    amble_vec3 centre, up;
    double radius, height, mass;
    amb_lent_shape lent; /* on the way in, as it was in the world that the character comes from */
    amble_object id;     /* out */
    bool can_be_dynamic; /* out */
    /* Out, and optional: the block that reading and writing the body mostly touch, for a crowd to prefetch.
     */
    const void *memory;
    size_t memory_size;
} amb_body_def;

enum { AMB_MAX_SUPPORT_CONSTRAINTS = 4 };

/* A fixed surface that a dynamic body leans on: the solver must keep normal . velocity >= speed. */
typedef struct amb_support_constraint {
    amble_vec3 normal;
    double speed;
} amb_support_constraint;

typedef struct amb_body_state {
    amble_vec3 centre, up, facing;
    amble_vec3 velocity; /* mean, over the coming tick */
    double seconds;      /* the last tick's length */
    double radius, height, mass;
    double length; /* as in amb_figure */
    double pitch;
    const amb_lent_shape *lent;
    amble_character_shape shape;
    double compliant_mass; /* a kinematic body's, for a solver that cannot bear an infinite one; or 0 */
    bool dynamic;
    bool no_clip;              /* other bodies pass through it */
    bool keep_static_contacts; /* as in the settings */
    bool near_loose_body;
    bool near_sensor;
    amb_aabb gathered;         /* the two above are about this region */
    amble_object loose_ground; /* loose ground, which the controller alone couples to the body; or 0 */
    int support_count;
    amb_support_constraint supports[AMB_MAX_SUPPORT_CONSTRAINTS];
} amb_body_state;

/* What happened to a body since it was last written. */
typedef struct amb_body_changes {
    amble_vec3 velocity_change; /* change of a dynamic body's velocity, by the solver or the host */
    bool moved_by_host;         /* to `centre` */
    bool filter_changed;
    amble_vec3 centre;
} amb_body_changes;

/* Functions marked optional may be null. */
typedef struct amb_backend {
    /* Starts a tick, and returns gravity. Calls amb_world_changed for wherever objects changed. Where
     * `seconds` is 0, the controller is about to ask outside a step. */
    amble_vec3 (*begin)(void *self, amble_world *world, double seconds);
    /* Describes, in order of rank, what `body` may meet in `region`, but for this world's characters.
     * Returns false for want of memory. */
    bool (*gather)(void *self, amb_body *body, amb_aabb region, amb_gather *gather);
    /* Optional. The object with this id, which may have left the world, and last had this rank. With an id of
     * 0, the one that has that rank. */
    bool (*find_object)(void *self, amble_object id, uint32_t rank, amb_object *object);
    /* Optional. The object's next change of pose is a jump, with no velocity. With 0: every object has
     * jumped to where it is now. */
    void (*object_teleported)(void *self, amble_object object);
    /* Optional. Whether the host's filters let two characters meet. */
    bool (*bodies_meet)(void *self, amb_body *a, amb_body *b);

    /* For objects given to amb_gather_queried. One contact for each convex piece within `range`. */
    void (*contacts)(void *self, const amb_object *object, const amb_capsule *capsule, double range,
                     amb_contact_sink *sink);
    bool (*ray)(void *self, const amb_object *object, amble_vec3 from, amble_vec3 to, amb_hit *hit);
    /* Optional. The share of `move` that is free; contacts refine it. */
    double (*sweep)(void *self, const amb_object *object, const amb_capsule *capsule, amble_vec3 move);

    /* These three are for loose objects gathered in this tick. The speed of `point` along `direction`, with
     * this tick's pushes. */
    double (*speed_at)(void *self, amble_object object, amble_vec3 point, amble_vec3 direction);
    /* What a unit impulse along `direction` would add to that. */
    double (*inverse_effective_mass)(void *self, amble_object object, amble_vec3 point, amble_vec3 direction);
    /* With `wake` false, it leaves a sleeping object alone. */
    void (*push)(void *self, amble_object object, amble_vec3 point, amble_vec3 impulse, bool wake);

    /* Optional. The loose objects that one is pressed against along `direction`. Returns how many, up to
     * `most`. */
    int (*objects_ahead)(void *self, amble_object object, amble_vec3 direction, amb_object *found, int most);

    /* The new body is not in the world until `enable_body`. */
    amble_result (*create_body)(void *self, amb_body_def *def, amb_body **body);
    /* Optional. The same, taking the host's body out of another world of this backend, where `from` has it.
     * After that, `from` is only destroyed. */
    amble_result (*inherit_body)(void *self, amb_body *from, amb_body_def *def, amb_body **body);
    /* Optional. */
    void (*enable_body)(void *self, amb_body *body, bool enabled);
    /* Optional. Keeps the engine's own contacts from one object, from now on. False for want of memory. */
    bool (*ignore_object)(void *self, amb_body *body, amble_object object, bool ignore);
    /* Optional. */
    void (*set_body_groups)(void *self, amb_body *body, int32_t group, int32_t mask);
    /* Optional. Whether one of the host's joints holds a body that `destroy_body` would free. */
    bool (*body_is_held)(void *self, amb_body *body);
    /* Optional. Whether a joint holds it that the engine cannot solve against a kinematic body. */
    bool (*body_must_stay_dynamic)(void *self, amb_body *body);
    void (*destroy_body)(void *self, amb_body *body);
    /* Optional. Takes what has happened to the body. `stepped` says that the engine has integrated the body
     * since it was written. */
    void (*read_body)(void *self, amb_body *body, bool stepped, amb_body_changes *changes);
    /* Optional. The `velocity_change` that `read_body` would give now, without taking it. */
    amble_vec3 (*peek_body)(void *self, amb_body *body);
    void (*write_body)(void *self, amb_body *body, const amb_body_state *state);
    /* Optional. The same where that changes nothing that is shared; otherwise it returns false. A backend
     * that has this lets any thread call it and `read_body`, for different bodies. */
    bool (*write_body_alone)(void *self, amb_body *body, const amb_body_state *state);

    /* Optional. */
    void (*destroy)(void *self);

    bool is_action;        /* the engine runs the ticks, and so bodies can be dynamic */
    bool single_precision; /* of the engine */
} amb_backend;

/* A world is usable once a backend is attached, and then destroys that backend with itself. */
amble_result amb_world_create(const amble_world_def *def, amble_world **world);
void amb_world_attach(amble_world *world, const amb_backend *backend, void *self);
const amble_world_def *amb_world_def(const amble_world *world);

/* The `self` that was attached. */
void *amb_world_engine(const amble_world *world);

/* Whether a tick or a query is under way. */
bool amb_world_is_busy(const amble_world *world);

/* Whether the tick that is beginning is one character's alone. That one gathers afresh, so `begin` may leave
 * changes to be reported in the next tick of all. */
bool amb_world_is_stepping_one(const amble_world *world);

/* Runs a tick. `stepped` says that the engine has just integrated its bodies over `seconds`. */
void amb_world_tick(amble_world *world, double seconds, bool stepped);

/* Something appeared, moved or went within `bounds`; null means anywhere. */
void amb_world_changed(amble_world *world, const amb_aabb *bounds);

/* Visits the bodies of the characters in `bounds`, and some that are near, in no set order. */
typedef void amb_body_visit(void *context, amble_object body);
void amb_world_visit_bodies(amble_world *world, const amb_aabb *bounds, amb_body_visit *visit, void *context);

/* The world's allocator, counted in its stats. */
amb_memory *amb_world_memory(amble_world *world);

/* For a world of one character, to prefetch: lists the memory that a tick mostly touches, and returns how
 * many spans that took. */
enum { AMB_TICK_SPANS = 12 };
size_t amb_list_tick_memory(const amble_world *world, amb_memory_span spans[AMB_TICK_SPANS]);

/* Whether a query is being answered, which must leave nothing behind that a tick could tell. */
bool amb_world_is_answering(const amble_world *world);

/* The box round a body of a built-in shape: its axes, which are forward, left and up, and its overall size.
 */
amble_vec3 amb_body_box(const amb_body_state *state, amb_pose *axes);

/* For an engine that cannot give its solver the supports: what they would have left of a change of velocity.
 */
amble_vec3 amb_apply_supports(const amb_body_state *state, amble_vec3 velocity_change);

#ifdef __cplusplus
}
#endif

#endif
