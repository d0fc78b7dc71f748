/* The host's surface properties, by object and sub-shape. */
#ifndef AMBLE_QUERY_SURFACES_H
#define AMBLE_QUERY_SURFACES_H

#include "controller/vec.h"

typedef struct amb_surface_entry {
    amble_object object;
    amble_sub_shape sub_shape; /* -1 matches any */
    amble_surface surface;
} amb_surface_entry;

/* Sorted by object. */
typedef AMB_ARRAY(amb_surface_entry) amb_surfaces;

extern const amble_surface amb_plain_surface;

bool amb_has_surfaces(const amb_surfaces *surfaces, amble_object object);

/* The most specific entry that matches, or the plain surface. */
const amble_surface *amb_surface_of(const amb_surfaces *surfaces, amble_object object,
                                    amble_sub_shape sub_shape);

/* A null `surface` removes the entry. Returns false, having changed nothing, for want of memory. */
bool amb_set_surface(amb_surfaces *surfaces, amb_memory *memory, amble_object object, amble_sub_shape pattern,
                     const amble_surface *surface);

void amb_remove_surfaces(amb_surfaces *surfaces, amble_object object);

static inline bool amb_is_pushable(const amble_surface *surface) {
    return surface->pushing == AMBLE_PUSHING_BOTH_WAYS || surface->pushing == AMBLE_PUSHED_ONLY;
}
static inline bool amb_knocks_back(const amble_surface *surface) {
    return surface->pushing == AMBLE_PUSHING_BOTH_WAYS || surface->pushing == AMBLE_PUSHES_ONLY;
}

/* The least part along up that the normal of walkable ground has. */
static inline double amb_slope_cosine(double limit_degrees) {
    return amble_cos(limit_degrees * AMB_RADIANS_PER_DEGREE) - AMB_SLOPE_ROUNDING;
}

#endif
