/* All that the mover may ask about the world. A position is the centre of the lower sphere. */
#ifndef AMBLE_QUERY_PROBE_H
#define AMBLE_QUERY_PROBE_H

#include "controller/geometry/form.h"
#include "controller/query/contacts.h"
#include "controller/query/environment.h"

/* Stands for another character during one tick: a plane that neither of the two crosses. */
typedef struct amb_separation_plane {
    amb_plane plane;    /* on positions */
    vec point;          /* on the other, before its own move */
    double most_extent; /* that a turn or a change of shape may give it toward the other; 0 for any */
    bool close;         /* the other really was at hand, so reaching the plane is touching it */
    bool yields;        /* the other would step back for this character */
    bool insists;       /* the other steps back for nobody */
    bool bears;  /* the other may be ground, so it is gathered as a solid, and the plane is infinitely far */
    int urgency; /* with which the other asks this character to step back, or 0 */
    amble_object object;
    amble_character_id character;
} amb_separation_plane;

enum { AMB_MAX_TOLERATED = 8, AMB_NO_SOURCE = INT32_MAX };

/* An overlap that could not be resolved. Until the tick ends it is taken as touching. */
typedef struct amb_tolerated_overlap {
    int32_t source;
    vec normal;
    double depth;
} amb_tolerated_overlap;

typedef struct amb_probe {
    const amb_environment *environment;
    const amb_nearby *nearby;
    amb_tolerances tolerance;
    vec up;
    vec span;            /* of the axis */
    double radius;       /* with the skin */
    double rounding;     /* of the foot, with the skin: the radius, or for a flat base its margin */
    double slope_cosine; /* the cosine of the character's slope limit */
    bool has_form;       /* other than the upright capsule */
    bool dynamic;
    const amb_separation_plane *separations;
    int separation_count;

    int32_t only_source, skipped_source; /* or AMB_NO_SOURCE. Sensors are met only as the only source */
    uint32_t skipped_flags;              /* objects with any of these are not met either */
    amble_object vehicle; /* a loose object that the character is aboard, and meets as a platform; or 0 */
    const vec *came_from; /* the last tick's position, if the character moved here from it */
    bool pivoted; /* otherwise, whether it only turned about `start`, which is then on its own side of all */
    double seconds; /* since then */
    vec start;      /* one-way surfaces hold only what began above them */
    int tolerated_count;
    amb_tolerated_overlap tolerated[AMB_MAX_TOLERATED];

    bool out_of_region; /* a question went outside the gathered region, so the answers are void */
    amb_aabb needed;    /* then, a region that would have held it */

    amb_form form; /* only with has_form */
} amb_probe;

/* Returns false, and marks the probe as out of its region, where the gathered region does not hold the
 * bounds. */
static inline bool amb_probe_covers(amb_probe *probe, const amb_aabb *bounds) {
    if (probe->out_of_region) return false;
    if (box_holds(&probe->nearby->region, bounds)) return true;
    probe->needed = *bounds;
    probe->out_of_region = true;
    return false;
}

static inline bool amb_is_flat(const amb_probe *probe) {
    return probe->has_form && amb_has_flat_base(probe->form.shape);
}

/* How far the shape and its skin reach from its position, along a unit direction. */
static inline double amb_extent(const amb_probe *probe, vec direction) {
    return probe->has_form ? amb_form_extent(&probe->form, direction) + probe->tolerance.skin
                           : greater(dot(direction, probe->span), 0) + probe->radius;
}

/* Returns whether the engine was asked, whose answers may be noisy. */
bool amb_probe_contacts(amb_probe *probe, vec position, double range, amb_contacts *contacts);

/* The same for a ball of the character's radius, whatever its shape. */
void amb_probe_ball(amb_probe *probe, vec centre, double range, amb_contacts *contacts);

/* The first face along a ray. Other characters are not seen. */
bool amb_probe_ray(amb_probe *probe, vec from, vec span, amb_contact *hit);

/* The share of `move` that is free, and, where that is under 1, the contact that ends it, with its gap at
 * `position`. With `only`, nothing but that side of that contact's object is met, or any side if its normal
 * is zero. */
double amb_probe_sweep(amb_probe *probe, vec position, vec move, const amb_contact *only, amb_contact *hit);

static inline const amb_separation_plane *amb_separation_of(const amb_probe *probe,
                                                            const amb_contact *contact) {
    return &probe->separations[-1 - contact->source];
}

static inline const amb_object *amb_object_of(const amb_probe *probe, const amb_contact *contact) {
    return &probe->nearby->sources.items[contact->source].object;
}

/* From aboard, a vehicle is not loose. */
static inline uint32_t amb_flags_met(const amb_probe *probe, const amb_object *object) {
    const bool aboard = (object->flags & AMB_OBJECT_HEAVY) && object->id == probe->vehicle;
    return aboard ? object->flags & ~(uint32_t)AMB_OBJECT_LOOSE : object->flags;
}

static inline amble_object amb_object_met(const amb_probe *probe, const amb_contact *contact) {
    return amb_is_separation(contact) ? amb_separation_of(probe, contact)->object
                                      : amb_object_of(probe, contact)->id;
}

/* Of the object at the contact; a separation plane has none. */
static inline vec amb_contact_velocity(const amb_probe *probe, const amb_contact *contact) {
    return contact->flags & AMB_OBJECT_MOVABLE ? velocity_at(amb_object_of(probe, contact), contact->point)
                                               : AMB_ZERO;
}

#endif
