/* Where a picture is taken from. */
#ifndef DEMO_VIEW_H
#define DEMO_VIEW_H

#include "amble/base.h"

#include <cglm/struct.h>

/* Bullet's filter group for characters, which neither block a camera nor hide a sign. */
enum { BULLET_CHARACTER_GROUP = 32 };

typedef struct View {
    amble_vec3 eye, forward, up;
    double field_of_view; /* vertical, in degrees */
    double near, far;
    int width, height;
    amble_vec3 focus; /* shadows are drawn within `reach` of here */
    double reach;
    bool has_cut;
    double cut_height; /* the level is left out above this */
} View;

vec3s to_floats(amble_vec3 v);
versors to_versor(amble_quat q);

/* From a body's own axes to the world. */
mat4s placed(amble_vec3 position, versors rotation);

/* From the world to clip space. */
mat4s view_matrix(const View *view);

/* In pixels from the top left. False if the point is out of sight. */
bool view_project(const View *view, amble_vec3 point, float *x, float *y);

#endif
