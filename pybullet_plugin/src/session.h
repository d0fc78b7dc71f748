/* All that the plugin knows about one physics server, and the backend functions that work on it. */
#ifndef AMBLE_PLUGIN_SESSION_H
#define AMBLE_PLUGIN_SESSION_H

#include "amble/navigation/navigator.h"
#include "controller/memory.h"
#include "controller/result.h"
#include "frames.h"
#include "robotics.h"

#include <stdlib.h>

/* Makes room in a list for `wanted` items. On failure the list is as it was. */
#define RESERVE(list, wanted)                                                                                \
    reserve_items((void *)&(list).items, &(list).capacity, wanted, sizeof *(list).items)
bool reserve_items(void *items_pointer, size_t *capacity, size_t wanted, size_t item_size);

/* A box, or with no extents a sphere, in its link's frame. */
typedef struct piece {
    amb_pose frame;
    amble_vec3 half_extents;
    double margin;
} piece;

/* An impulse at a point and a turning one; or, with a unit `along` and no `couple`, a line to measure speed
 * on. */
typedef struct wrench {
    amble_vec3 point, along, couple;
} wrench;

/* A body's base, or one of its links: one of the controller's objects. */
typedef struct part {
    amb_object object;
    int parent, joint;
    amble_vec3 joint_axis; /* in the part's frame */
    amble_vec3 joint_position;
    double mass;
    amble_vec3 inertia;
    piece *pieces; /* null where Bullet's queries answer instead */
    int piece_count;
    bool bounded; /* `bounds` is that of the present pose */
    amb_aabb bounds;
    uint64_t moved_in;  /* the last epoch in which its pose had changed */
    uint64_t solid_in;  /* and in which a trial found that a character meets it */
    uint64_t pushed_in; /* and in which it was pushed */
    wrench pushed;      /* the sum of those pushes */
    double rays_see_it; /* until this time, Bullet's rays are trusted not to pass through it */
} part;

/* The motion of a body that the host drives by placing it, for which Bullet reports no velocity. */
typedef struct track {
    amble_vec3 position, velocity;
    double fresh_for; /* seconds within which the next placing counts as the same motion */
    double period;    /* seconds between the last two */
} track;

/* What stands behind one body id. */
typedef struct scenery {
    amb_body *character; /* if so, there are no parts */
    amb_body *wearer;    /* the character that it is attached to, or null */
    uint32_t serial;
    uint64_t read_in; /* the epoch in which the poses were read */
    bool multibody;
    bool avoided; /* by walkers, and left out of surveys */
    bool still;   /* nothing but the host can move it */
    track track;  /* while it is avoided */
    part *parts;  /* the base, then the links; null until the body is met */
    int part_count;
} scenery;

/* One of Bullet's rules about whether the solver sees a character and an object meet. */
typedef struct rule {
    amble_object object;
    bool ignored; /* by the user */
    bool meets;   /* as Bullet was last told */
} rule;

/* What a character has found out about whether the host's filters let it meet an object. */
typedef struct verdict {
    amble_object object;
    uint32_t serial;
    bool known, passes;
    bool overlapped;            /* when last looked at */
    amble_vec3 clear_at;        /* while it is not known: where the body last was well clear of the object */
    double reached_at, used_at; /* times */
} verdict;

typedef enum filter { FILTER_UNSET, FILTER_NOTHING, FILTER_MOVERS, FILTER_EVERYTHING, FILTER_TRIAL } filter;

/* The collision shape that a character's body was made with. Bullet can scale it, but not replace it. */
typedef struct body_shape {
    int type;
    bool lies;       /* a capsule along the body's x */
    amble_vec3 size; /* before scaling; for a capsule, z is the length of its cylinder */
} body_shape;

typedef struct figure {
    int limbs;
    double phase; /* of the stride, 0..1 */
    double reach; /* of the swing, in radians */
} figure;

typedef struct attachment {
    int id;
    amb_pose offset; /* from the feet, with x along the heading */
} attachment;

/* The colour of one of a character's links, kept while that is hidden. */
typedef struct hidden_look {
    int link;
    double rgba[4];
} hidden_look;

typedef struct surface_entry {
    amble_object object;
    bool is_volume;
} surface_entry;

/* A character's own body: a multibody, since only those can be resized and take any joint. */
struct amb_body {
    int id;
    amble_character_id character;
    double handle;
    bool gone; /* Bullet has removed it, and may have reused the id */
    bool enabled, written;
    amble_survey *survey; /* one of the session's, or null */
    amble_trip trip;      /* the last that it was sent on */
    bool routed;          /* the navigator has its survey */
    bool teleported;      /* since it was last steered */

    body_shape shape;
    figure figure;
    AMB_ARRAY(attachment) attachments;
    AMB_ARRAY(hidden_look) hidden;
    amb_body_state state; /* as last written */

    /* What Bullet's body has, as far as we know. */
    amble_vec3 centre, velocity, spin;
    amble_vec3 left_at;    /* where the last step, or leaning, put it */
    bool dynamics_changed; /* by the host or by us */
    filter filter;
    AMB_ARRAY(rule) rules;
    AMB_ARRAY(verdict) verdicts;

    amb_body_changes changes;
};

/* One of Bullet's shapes, kept for asking about closest points. */
typedef struct probe {
    double key[4]; /* its type, then its half extents */
    int shape;
} probe;

/* An impulse that waits for the solver. */
typedef struct push {
    amble_object object;
    amble_vec3 lever, impulse;
    bool wake;
} push;

/* A plane in which a ray has found one of an object's faces. */
typedef struct known_face {
    amble_object object;
    amb_plane plane;
} known_face;

enum { KNOWN_FACES = 1024, MOST_REMEMBERED_HITS = 24 };

/* The answer to a question about a capsule's contacts. */
typedef struct answer {
    amble_object object;
    amb_capsule capsule;
    double range, time;
    uint64_t epoch;
    size_t count;
    amb_hit hits[MOST_REMEMBERED_HITS];
} answer;

typedef struct session {
    robotics api;
    const char *broken; /* why the plugin cannot work here, or null */
    int token;          /* tells this session from an earlier one with the same client id */
    uint64_t process;   /* that loaded the plugin */
    unsigned resets;
    amble_world *world;
    double units_per_metre;
    uint64_t made; /* characters, ever */

    double seconds, step_seconds; /* of the substep, and of the whole step */
    double clock;                 /* at the start of the step */
    double time;                  /* the sum of all substeps */
    amble_vec3 gravity;
    uint64_t epoch; /* changes whenever bodies may have moved */

    uint64_t host_epoch; /* the first since the host last had a chance to move them */
    bool joints_stale;   /* Bullet's client keeps joints by body id, and never hears of removals */
    bool ticking;
    bool new_step; /* this substep is the first */

    AMB_ARRAY(scenery) bodies; /* by id */
    AMB_ARRAY(amble_object) nearby;
    AMB_ARRAY(probe) probes;           /* by key */
    known_face faces[KNOWN_FACES];     /* by a hash */
    AMB_ARRAY(answer) answers;         /* by a hash */
    AMB_ARRAY(amb_hit) hits;           /* of one question */
    AMB_ARRAY(amble_vec3) points;      /* of one simulation or scan */
    AMB_ARRAY(amble_contact) ray_hits; /* of one scan */
    AMB_ARRAY(surface_entry) surfaces;
    AMB_ARRAY(push) pushes;
    AMB_ARRAY(push) pressing; /* those now applied as forces */

    amble_navigator *navigator; /* null until it is needed */
    AMB_ARRAY(void *) surveys;
    AMB_ARRAY(amble_obstacle) obstacles;
    double unsteered; /* seconds until walkers are next steered */
    bool surveying;

    int adopting; /* the body for the character being made */

    const char *names; /* the settings that the running command names */
    AMB_ARRAY(double) request;
    AMB_ARRAY(char) reply;
    rb_data reply_data;
} session;

/* No body is taken to move faster; m/s. */
#define FASTEST_BODY 15.0

/* An object's id is its rank plus one, and its rank counts PARTS_PER_BODY for each body id. */
enum { PARTS_PER_BODY = 4096, MAX_BODY_ID = 1000000 };

static inline amble_object object_of(int body, int link) {
    return (amble_object)body * PARTS_PER_BODY + (amble_object)(link + 1) + 1;
}
static inline int body_of(amble_object object) { return object ? (int)((object - 1) / PARTS_PER_BODY) : -1; }
static inline int link_of(amble_object object) {
    return object ? (int)((object - 1) % PARTS_PER_BODY) - 1 : -1;
}

/* session.c */
amble_result session_start_world(session *s, double units_per_metre);
void session_before_substep(session *s);
void session_after_substep(session *s);
void session_notify(session *s, const rb_notification *notification);
void session_free(session *s);

/* scenery.c */
scenery *scenery_slot(session *s, int body); /* null for want of memory */
/* The part as it is in this epoch, or null if it does not exist or is a character. */
part *scenery_part(session *s, amble_object object);
amb_aabb scenery_bounds(session *s, part *p);
int scenery_link_count(session *s, int body); /* of a body that exists */
void scenery_forget(scenery *body);
/* Gives it the group and mask that Bullet would, or none, so that no body or ray meets it. */
void scenery_set_solid(session *s, amble_object object, bool solid);
/* False for a trigger, water, a ladder or an attached body. */
bool scenery_is_solid(const session *s, amble_object object);
/* Takes the filters from such parts again, as changeDynamics may have given them Bullet's defaults. */
void scenery_keep_unsolid(session *s, int body);

/* trips.c */
amble_result trips_open(session *s);
void trips_steer(session *s);
/* Hands the character back to the host's input. */
void trips_stop(session *s, const amb_body *body);
void trips_forget(session *s, const amb_body *body);

/* surveys.c */
void surveys_free_unused(session *s);

/* obstacles.c */
void obstacles_track(session *s); /* once for each step */
void obstacles_update(session *s);

/* surfaces.c */
void surfaces_forget(session *s, int body);

/* attachments.c */
void attachments_follow(session *s, const amb_body *body);
/* With `show`, a wearer that is left with none gets its own look back. */
void attachments_forget(session *s, int id, bool show);
/* With `restore`, they become solid again. */
void attachments_release(session *s, amb_body *body, bool restore);

/* figure.c */
amble_result figure_read(session *s, int body, figure *made);
void figure_update(session *s, amb_body *body);
void figure_pose(const robotics *api, const figure *f, rb_command command);

/* probes.c. Points last until the next such question, and a probe's distances are from its surface. */
rb_points probe_segment(session *s, amble_object object, amble_vec3 from, amble_vec3 to, double range);
rb_points probe_flat(session *s, amble_object object, const amb_flat_shape *shape, double range);
/* Of the capsule that stands for a segment, as only its axis decides its closest points. */
static inline double probe_radius(const session *s) { return s->units_per_metre / 64; }

/* answers.c. Each takes or gives the session's `hits`. */
bool answers_recall(session *s, amble_object object, const amb_capsule *capsule, double range);
void answers_keep(session *s, amble_object object, const amb_capsule *capsule, double range);

/* contacts.c */
void query_contacts(void *self, const amb_object *object, const amb_capsule *capsule, double range,
                    amb_contact_sink *sink);

/* rays.c */
bool query_ray(void *self, const amb_object *object, amble_vec3 from, amble_vec3 to, amb_hit *hit);

/* gather.c */
bool query_gather(void *self, amb_body *body, amb_aabb region, amb_gather *gather);
bool query_object(void *self, amble_object id, uint32_t rank, amb_object *object);

/* pushes.c */
double pushes_inverse_effective_mass(void *self, amble_object object, amble_vec3 point, amble_vec3 direction);
double pushes_speed_at(void *self, amble_object object, amble_vec3 point, amble_vec3 direction);
int pushes_objects_ahead(void *self, amble_object object, amble_vec3 direction, amb_object *found, int most);
void pushes_add(void *self, amble_object object, amble_vec3 point, amble_vec3 impulse, bool wake);
void pushes_apply(session *s, bool new_step);
void pushes_forget(session *s, int body);

/* body_shape.c */
amble_result body_shape_read(session *s, int body, const rb_dynamics *dynamics, body_shape *shape);
/* The scaling and rotation that make it the character's shape, or the largest of its kind within that. */
amble_vec3 body_shape_scaling(const body_shape *shape, const amb_body_state *state);
amble_quat body_shape_rotation(const body_shape *shape, const amb_body_state *state);

/* body.c */
amble_result body_create(void *self, amb_body_def *plan, amb_body **made);
void body_enable(void *self, amb_body *body, bool enabled);
void body_destroy(void *self, amb_body *body);
void body_read(void *self, amb_body *body, bool stepped, amb_body_changes *changes);
void body_write(void *self, amb_body *body, const amb_body_state *state);
void body_before_substep(session *s, amb_body *body, bool new_step);
void body_after_substep(session *s, amb_body *body);
/* Moves Bullet's body, and not the character. */
void body_place(session *s, const amb_body *body, amble_vec3 centre, amble_vec3 velocity);

/* trials.c */
bool trials_let_pass(session *s, amb_body *body, part *p);

/* filters.c */
void filters_set(session *s, amb_body *body, filter wanted);
/* Whether the plugin itself keeps the two apart in the solver. */
bool filters_keep_apart(const amb_body *body, amble_object object);
void filters_update(session *s, amb_body *body);
amble_result filters_ignore(session *s, amb_body *body, amble_object object, bool ignore);
/* Undoes the rules about a body that has gone, or with -1, all of them: Bullet would reuse them. */
void filters_forget(session *s, amb_body *body, int other);

#endif
