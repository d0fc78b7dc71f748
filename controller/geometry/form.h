/* A character's shape, where that is not the upright capsule, which is only a segment and a radius. A form is
 * a core with a margin all round, and is placed by the same point as the capsule: one radius above the feet.
 */
#ifndef AMBLE_GEOMETRY_FORM_H
#define AMBLE_GEOMETRY_FORM_H

#include "controller/geometry/convex.h"

typedef struct amb_form {
    amble_character_shape shape;
    amb_pose pose; /* of the core's centre, from the position. x is along the heading, and z is up */
    vec half;      /* of the core */
    double margin;
    const amb_lent_shape *lent; /* where that is the shape */
} amb_form;

/* What a character's form is made from, with its radius, height and up. */
typedef struct amb_figure {
    amble_character_shape shape;
    bool is_square; /* to the world */
    double length;  /* of a box or a lying capsule, or from corner to corner of a lent shape's bounds; or 0 */
    double pitch;   /* the sine of a lying capsule's */
    vec facing;     /* of one that turns, as far as it has had room to */
} amb_figure;

static inline bool amb_turns(const amb_figure *figure) {
    return figure->shape >= AMBLE_BOX && !figure->is_square;
}

static inline bool amb_same_shape(const amb_figure *a, const amb_figure *b) {
    return a->shape == b->shape && a->is_square == b->is_square && a->length == b->length;
}

/* A lent shape may have one, and so is walked as if it had. */
static inline bool amb_has_flat_base(uint32_t shape) {
    return shape != AMBLE_CAPSULE && shape != AMBLE_LYING_CAPSULE;
}

/* A flat shape reaches its own position, and is thick enough that no stride passes through a surface. */
static inline double amb_least_height(uint32_t shape, double radius) {
    return amb_has_flat_base(shape) ? radius : 2 * radius;
}

/* The height nearest to `wanted` that a lent shape can be squashed or stretched to. */
double amb_lent_height(const amb_lent_shape *lent, double wanted);

/* It may refer to `lent`. */
amb_form amb_make_form(const amb_figure *figure, const amb_lent_shape *lent, double radius, double height,
                       vec up);

amb_form amb_lent_form(const amb_lent_shape *lent, const amb_pose *pose, double height);

/* Its core, which refers to the form. */
amb_convex amb_form_as_convex(const amb_form *form, vec position);

/* How far it reaches from its position along a unit direction. */
double amb_form_extent(const amb_form *form, vec direction);

amb_aabb amb_form_bounds(const amb_form *form, vec position, double range);

/* The longest segment through its middle. All of the form is within `amb_form_girth` of it. */
amb_segment amb_form_axis(const amb_form *form, vec position);
double amb_form_girth(const amb_form *form);

/* These are as in shapes.h, from the core of a form with a flat base. Of equally near points they give the
 * highest. */
bool amb_form_to_box(const amb_form *form, vec position, const amb_oriented_box *box, double reach,
                     amb_nearest *nearest);
bool amb_form_to_hull(const amb_form *form, vec position, const amb_hull *hull, double reach,
                      amb_nearest *nearest);
bool amb_form_to_triangle(const amb_form *form, vec position, const vec corners[3], double reach,
                          amb_nearest *nearest);
bool amb_form_to_convex(const amb_form *form, vec position, const amb_convex *convex, double reach,
                        amb_nearest *nearest);
void amb_form_to_plane(const amb_form *form, vec position, amb_plane plane, amb_nearest *nearest);

/* Between the cores of any two. */
void amb_form_to_form(const amb_form *form, vec position, const amb_form *other, vec other_position,
                      amb_nearest *nearest);

#endif
