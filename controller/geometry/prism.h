/* A box or a cylinder is an outline drawn out along up. Its nearest point to any other is found by clamping,
 * so it needs no general search against an edge. */
#ifndef AMBLE_GEOMETRY_PRISM_H
#define AMBLE_GEOMETRY_PRISM_H

#include "controller/geometry/form.h"

static inline bool amb_is_prism(const amb_form *form) {
    return form->shape == AMBLE_BOX || form->shape == AMBLE_CYLINDER;
}

/* On the way in, `nearest` is against the plane of the hull's `face`, and `is_over` says whether its point is
 * within that face. Only that face and its edges are tried. Returns false, with `nearest` unchanged, where
 * they do not settle it. A distance beyond `reach` may be too short. */
bool amb_prism_to_face(const amb_form *form, vec position, const amb_hull *hull, int face, bool is_over,
                       double reach, amb_nearest *nearest);

/* Both have the same up. */
void amb_cylinder_to_cylinder(const amb_form *form, vec position, const amb_form *other, vec other_position,
                              amb_nearest *nearest);

#endif
