/* Shapes as triangles. */
#ifndef DEMO_GEOMETRY_H
#define DEMO_GEOMETRY_H

#include "demo/scene/scene.h"

typedef struct Vertex {
    float position[3], normal[3], colour[3];
} Vertex;

/* Three to a triangle, or two to a line. */
typedef LIST(Vertex) Vertices;

typedef struct Pose {
    amble_vec3 position;
    amble_quat rotation;
} Pose;

typedef struct Bounds {
    amble_vec3 min, max;
    bool any;
} Bounds;

void add_vertex(Vertices *vertices, amble_vec3 position, amble_vec3 normal, Colour colour);
amble_vec3 vertex_position(const Vertex *vertex);
amble_vec3 vertex_normal(const Vertex *vertex);

/* A plane becomes a square that reaches `plane_reach` each way. */
void add_shape(Vertices *vertices, const SceneShape *shape, Pose pose, Colour colour, double plane_reach);

/* At the origin, with few triangles, for what is small on the screen. */
void add_coarse_capsule(Vertices *vertices, double radius, double height, Colour colour);

/* Of the bodies where they start, with each plane as a point. */
Bounds scene_bounds(const Scene *scene);

void bounds_add(Bounds *bounds, amble_vec3 point);
amble_vec3 bounds_centre(const Bounds *bounds);
double bounds_radius(const Bounds *bounds);

#endif
