/* The mover, which serves both modes. It tries where a short stride would end, and when that overlaps
 * something, adds a plane and tries again. Most strides so cost one contact query and no sweep. */
#ifndef AMBLE_MOVE_MOVER_H
#define AMBLE_MOVE_MOVER_H

#include "controller/geometry/planes.h"
#include "controller/invariant.h"
#include "controller/query/probe.h"

/* What the capsule stands on. */
typedef struct amb_ground {
    vec point, normal; /* of the contact; in a crevice, the normal of the whole support */
    vec tread, face;   /* a point on the real surface that is walked, and its normal */
    vec near_normal, far_normal;
    double slope_cosine;
    amble_sub_shape sub_shape;
    int32_t source;
    bool on_edge;
} amb_ground;

/* The blockers of a whole move, each once. A `gap` is how far the capsule had come. */
typedef struct amb_hits {
    int count;
    amb_contact items[AMBLE_MAX_SLIDE_HITS];
} amb_hits;

typedef struct amb_mover {
    amb_probe probe;
    const amble_settings *settings;
    double height;
    amb_figure figure;
    const amb_lent_shape *lent;
    double slope_tangent; /* the tangent of the slope limit */

    bool stays_on_ledges, flat_foot;
    const vec *plane_normal; /* of the plane that it keeps to, or null */

    vec centre;  /* of the lower sphere */
    vec steered; /* the velocity that the input gives */
    bool grounded;
    amb_ground ground;

    vec pace;             /* the last stride over the ground, for each unit of the time asked */
    double risen;         /* by steps, beyond what the slope explains */
    double stair;         /* the height of the steps that were taken */
    double since_ceiling; /* the share of the last move in the air that came after it met one */
    bool probed;          /* for a step, along the ray below */
    vec probe_from, probe_to;

    bool around_known;
    amb_contacts around;   /* at `centre` */
    amb_contacts blockers; /* of the last stride that was blocked */
    amb_planes ledges;     /* in the horizontal plane, that held back a walker who stays on them */
    amb_hits *hits;        /* where every blocker is listed, or null */
} amb_mover;

/* No tick takes more strides than this. A longer move is cut short, and so cannot tunnel. */
enum { AMB_MAX_STRIDES = 2048 };

static inline double amb_along_up(const amb_mover *mover, vec point) { return dot(mover->probe.up, point); }

static inline bool amb_in_zone(const amb_mover *mover, const amb_contact *contact) {
    return amb_along_up(mover, contact->normal) >= contact->slope_cosine;
}

/* The rise over a level move, on the plane with this normal. */
static inline double amb_rise(const amb_mover *mover, vec normal, vec move) {
    if (same(normal, mover->probe.up)) return 0;
    vec tilt = flatten(normal, mover->probe.up);
    return dot(tilt, tilt) < square(AMB_POSE_ROUNDING)
               ? 0
               : -dot(tilt, move) / greater(amb_along_up(mover, normal), AMB_WALL_TILT);
}

/* The level at `point` of the face that a ray hit. A contact on a rounded edge would read low. */
static inline double amb_level_on(const amb_mover *mover, const amb_contact *hit, vec point) {
    return amb_along_up(mover, hit->point) + amb_rise(mover, hit->normal, sub(point, hit->point));
}

static inline vec amb_on_plane(const amb_mover *mover, vec move) {
    return mover->plane_normal ? flatten(move, *mover->plane_normal) : move;
}

/* ---- stride.c ---- */

/* As amb_slide and amb_project, but keeping to the mover's plane. */
vec amb_slide_mover(const amb_mover *mover, const amb_planes *planes, vec wanted, double allowance);
bool amb_project_mover(const amb_mover *mover, const amb_planes *planes, vec wanted, vec *nearest);

/* A stride's first blocker replaces those of earlier strides. Its gap is that at `centre`. */
void amb_note_blocker(amb_mover *mover, const amb_contact *blocker, bool is_first);

/* The longest stride whose end still shows everything that lay on its way. */
static inline double amb_longest_stride(const amb_mover *mover) { return mover->probe.radius / 2; }

/* The share of a stride that comes before it meets a plane. */
static inline double amb_share_before(const amb_contact *plane, vec stride) {
    return clamp(plane->gap / greater(-dot(plane->normal, stride), AMB_TINY), 0, 1);
}

/* How far to look around the end of a stride. */
double amb_stride_range(const amb_mover *mover, vec stride);

/* Where a stride from `centre` to `end` first meets the object of a contact that was found there. */
bool amb_first_touch(amb_mover *mover, vec end, const amb_contact *contact, amb_contact *hit);

/* The plane that stops a stride from `centre` to `end`, where `contact` was found, with its gap at `centre`.
 */
amb_contact amb_stopping_plane(amb_mover *mover, vec end, const amb_contact *contact);

/* Whether the stride cut through something that its end is clear of. A walker's foot may do that. */
bool amb_grazes(amb_mover *mover, vec end, bool walking, amb_contact *plane);

/* How far the capsule can go along up, or down, of `distance`. */
double amb_room_along_up(amb_mover *mover, double distance);

/* Goes that far, as it does on a step, and returns it. */
double amb_shift_along_up(amb_mover *mover, double distance);

/* Makes `around` true of `centre`. */
void amb_look_around(amb_mover *mover);

/* ---- ground.c ---- */

/* Whether a contact is too high to be a step for a walker. */
bool amb_is_tall(const amb_mover *mover, const amb_contact *contact);

/* Whether steep faces hold the walker up. */
bool amb_is_in_crevice(const amb_mover *mover);

/* Whether a contact, found at `position` while heading that way, is ground. */
bool amb_is_ground(amb_mover *mover, const amb_contact *contact, vec position, vec heading,
                   amb_ground *ground);

void amb_ground_from(const amb_contact *contact, amb_ground *ground);

/* Finds the real faces beside a contact that may be on an edge. */
void amb_find_faces(amb_mover *mover, amb_ground *ground);

/* A base that is wide or long stands level until its far end leaves an edge. This finds that edge as soon as
 * the axis is past it, as a ball would that rolled along `support` under `position`. `reach` is from the
 * ball's centre to the edge. */
bool amb_find_edge_under_axis(amb_mover *mover, const amb_ground *support, vec position, amb_ground *edge,
                              double *reach);

/* Of a conveyor's belt under the capsule, relative to its object. */
vec amb_belt_velocity(const amb_mover *mover);

/* Holds a flat foot up, level with the edge that the round one sinks around or has just left. Returns by how
 * much. */
double amb_lift_flat_foot(amb_mover *mover);

/* ---- crevice.c ---- */

/* Whether the touched contacts in `around`, none of them ground, hold the capsule up together. */
bool amb_is_wedged(const amb_mover *mover, amb_ground *ground);

/* Whether the foot, rolling outward round an edge, wedges before it sinks to `lowest`. It then stays above
 * `level`. */
bool amb_would_wedge(amb_mover *mover, const amb_contact *edge, vec outward, double lowest, double *level);

/* Whether these planes, all through the origin, hold the capsule up together; if so, with this normal. */
bool amb_planes_support(const amb_mover *mover, const amb_planes *planes, vec *normal);

/* ---- step.c ---- */

/* How far from an edge its faces are sampled. */
double amb_edge_inset(const amb_mover *mover);

/* Whether what was met has a top, no higher than `ceiling`, that can be stepped on or over. */
bool amb_find_tread(amb_mover *mover, const amb_contact *contact, vec position, double ceiling,
                    amb_ground *ground);

/* The level, at the edge, of walkable ground outside it and no lower than `lowest`. */
bool amb_find_floor(amb_mover *mover, vec edge, vec outward, double lowest, double *level);

/* ---- snap.c ---- */

typedef enum amb_snap_result { AMB_STANDING, AMB_BLOCKED, AMB_UNSUPPORTED } amb_snap_result;

typedef struct amb_trial {
    vec end;
    vec support; /* the normal of what the end rests on, as far as is known */
    amb_ground ground;
    amb_contact blocker; /* with its gap at `end` */
    bool noisy;          /* the engine's own contacts were among those found */
    bool refuses_steps;  /* in: a step that the end overlaps is a wall */
} amb_trial;

/* Raises or lowers the end of a level stride onto the ground. */
amb_snap_result amb_snap_to_ground(amb_mover *mover, vec stride, amb_trial *trial);

/* ---- doubt.c ---- */

/* Checks the result of a noisy trial that began at `guess`, and may try again. */
amb_snap_result amb_snap_again(amb_mover *mover, vec stride, vec guess, amb_snap_result result,
                               amb_trial *trial);

/* ---- walk.c, air.c. Each returns the share of the move left when the ground was lost, or found. ---- */

double amb_walk(amb_mover *mover, vec move);

/* `input` never climbs what is steep; `passive` may. The capsule lands only if it has a `velocity`. */
double amb_move_in_air(amb_mover *mover, vec passive, vec input, const vec *velocity);

/* Whether a contact is a ceiling that stops a rise without turning it aside. */
bool amb_is_stopping_ceiling(const amb_mover *mover, const amb_contact *contact);

/* Takes to ground that is touched, unless `velocity` is rising from it. */
bool amb_land(amb_mover *mover, vec velocity);

/* ---- overlaps.c ---- */

/* Pushes the capsule out of overlaps, and tolerates those that remain. Returns whether one crushes it.
 */
bool amb_depenetrate(amb_mover *mover, amb_contact *crush);

/* Separation planes bind only the capsule's own move, or a neighbour could hold it while a wall went through.
 * So the probe has none until this gives it `count`, and tolerates those that have been crossed. */
void amb_admit_separations(amb_mover *mover, int count);

/* Moves the capsule as a push would: along the ground if it is on it. A flat foot is held up by `foot_lift`.
 */
void amb_nudge(amb_mover *mover, vec move, double *foot_lift);

/* After the capsule's own move, which may have made room, backs it out of an overlap that it tolerated. */
void amb_back_out(amb_mover *mover, double *foot_lift);

/* ---- reshape.c ---- */

/* Gives the mover a shape, whatever is in the way. */
void amb_set_shape(amb_mover *mover, const amb_figure *figure, double height);

/* The same, only if there is room. Ground may lift it, but nothing moves it aside. */
bool amb_try_shape(amb_mover *mover, const amb_figure *figure, double height);

/* Turns a shape that is not round toward a facing, as far as it has room. */
void amb_turn_shape(amb_mover *mover, vec facing);

/* Pitches a lying capsule along the ground under it, or else level, by at most this much of the sine. */
void amb_pitch_shape(amb_mover *mover, double most, bool is_idle);

/* ---- ride.c ---- */

/* The solver lets a vehicle sink into the road, which then shows through its floor. Static ground that was
 * found `height` under the feet, with the vehicle's floor just under that, is taken to be the vehicle's. */
void amb_stay_aboard(amb_mover *mover, double height);

/* The ground's object or, if that cannot carry the character, the one that it lies on; or null. */
const amb_object *amb_find_carrier(amb_mover *mover);

/* Carries the capsule, sliding along what is static but for the `base` itself. Returns whether nothing was in
 * the way. */
bool amb_ride(amb_mover *mover, vec carry, int32_t base);

/* Lets objects that moved too far in one tick to be found overlapping take the capsule along. */
void amb_yield_to_fast_movers(amb_mover *mover, int32_t base, vec velocity);

#endif
