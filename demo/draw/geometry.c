#include "demo/draw/geometry.h"

#include "demo/base/vector.h"
#include "demo/draw/hull.h"

#include <stdlib.h>

enum { FINE_RINGS = 8, COARSE_RINGS = 3 };

typedef struct Pen {
    Vertices *vertices;
    Pose pose;
    Colour colour;
    int quarter_rings; /* of a ball. A circle has four times as many slices */
} Pen;

/* A point of an outline that is spun about z, and the outline's normal there. */
typedef struct Ring {
    double radius, z, outward, upward;
} Ring;

void add_vertex(Vertices *vertices, amble_vec3 position, amble_vec3 normal, Colour colour) {
    const Vertex vertex = {{(float)position.x, (float)position.y, (float)position.z},
                           {(float)normal.x, (float)normal.y, (float)normal.z},
                           {colour.red, colour.green, colour.blue}};
    LIST_ADD(*vertices, vertex);
}

amble_vec3 vertex_position(const Vertex *v) { return vec(v->position[0], v->position[1], v->position[2]); }
amble_vec3 vertex_normal(const Vertex *v) { return vec(v->normal[0], v->normal[1], v->normal[2]); }

static void put(const Pen *pen, amble_vec3 position, amble_vec3 normal) {
    add_vertex(pen->vertices, vec_add(pen->pose.position, vec_rotate(pen->pose.rotation, position)),
               vec_rotate(pen->pose.rotation, normal), pen->colour);
}

static void put_triangle(void *pen, amble_vec3 a, amble_vec3 b, amble_vec3 c) {
    const amble_vec3 normal = vec_unit_or(vec_cross(vec_sub(b, a), vec_sub(c, a)), vec(0, 0, 1));
    put(pen, a, normal);
    put(pen, b, normal);
    put(pen, c, normal);
}

static void put_rectangle(Pen *pen, amble_vec3 centre, amble_vec3 u, amble_vec3 v) {
    const amble_vec3 low = vec_sub(centre, vec_add(u, v));
    const amble_vec3 high = vec_add(centre, vec_add(u, v));
    put_triangle(pen, low, vec_along(low, u, 2), high);
    put_triangle(pen, low, high, vec_along(low, v, 2));
}

static void put_box(Pen *pen, amble_vec3 extents) {
    const amble_vec3 half[3] = {{extents.x / 2, 0, 0}, {0, extents.y / 2, 0}, {0, 0, extents.z / 2}};
    for (int i = 0; i < 3; i++) {
        put_rectangle(pen, half[i], half[(i + 1) % 3], half[(i + 2) % 3]);
        put_rectangle(pen, vec_scale(half[i], -1), half[(i + 2) % 3], half[(i + 1) % 3]);
    }
}

static void put_band(const Pen *pen, Ring lower, Ring upper) {
    static const int corners[6][2] = {{0, 0}, {1, 0}, {1, 1}, {0, 0}, {1, 1}, {0, 1}};
    const int slices = 4 * pen->quarter_rings;
    for (int slice = 0; slice < slices; slice++) {
        for (int i = 0; i < 6; i++) {
            const double angle = 2 * M_PI * (slice + corners[i][0]) / slices;
            const Ring ring = corners[i][1] ? upper : lower;
            put(pen, vec(ring.radius * cos(angle), ring.radius * sin(angle), ring.z),
                vec(ring.outward * cos(angle), ring.outward * sin(angle), ring.upward));
        }
    }
}

static Ring ring_of_ball(const Pen *pen, double radius, double centre, int ring) {
    const double latitude = M_PI / 2 * ring / pen->quarter_rings;
    return (Ring){radius * cos(latitude), centre + radius * sin(latitude), cos(latitude), sin(latitude)};
}

static void put_capsule(const Pen *pen, double radius, double height) {
    const double half = height / 2 - radius;
    for (int ring = -pen->quarter_rings; ring < pen->quarter_rings; ring++) {
        const double centre = ring < 0 ? -half : half;
        put_band(pen, ring_of_ball(pen, radius, centre, ring), ring_of_ball(pen, radius, centre, ring + 1));
    }
    if (half > 0) put_band(pen, ring_of_ball(pen, radius, -half, 0), ring_of_ball(pen, radius, half, 0));
}

static void put_frustum(const Pen *pen, double base, double top, double height) {
    const double half = height / 2;
    const amble_vec3 side = vec_unit_or(vec(height, 0, base - top), vec(1, 0, 0));
    put_band(pen, (Ring){0, -half, 0, -1}, (Ring){base, -half, 0, -1});
    put_band(pen, (Ring){base, -half, side.x, side.z}, (Ring){top, half, side.x, side.z});
    if (top > 0) put_band(pen, (Ring){top, half, 0, 1}, (Ring){0, half, 0, 1});
}

static void put_plane(Pen *pen, amble_vec3 normal, double reach) {
    const amble_vec3 up = vec_unit_or(normal, vec(0, 0, 1));
    const amble_vec3 u = vec_scale(vec_level(vec(1, 0, 0), up), reach);
    put_rectangle(pen, vec(0, 0, 0), u, vec_cross(up, u));
}

static Colour unpack_colour(uint32_t rgb) {
    return (Colour){(float)(rgb >> 16) / 255, (float)(rgb >> 8 & 255) / 255, (float)(rgb & 255) / 255, true};
}

static void put_mesh(Pen *pen, const amble_shape_def *def, const uint32_t *colours) {
    const Colour plain = pen->colour;
    for (size_t t = 0; t < def->triangle_count; t++) {
        const uint32_t *i = def->indices + 3 * t;
        pen->colour = colours && colours[t] != NO_COLOUR ? unpack_colour(colours[t]) : plain;
        put_triangle(pen, def->points[i[0]], def->points[i[1]], def->points[i[2]]);
    }
}

static amble_vec3 field_point(const amble_shape_def *def, uint32_t column, uint32_t row) {
    return vec((column - (def->columns - 1) / 2.0) * def->spacing,
               (row - (def->rows - 1) / 2.0) * def->spacing,
               def->heights[(size_t)row * def->columns + column]);
}

/* With each cell cut along the same diagonal as Bullet cuts it. */
static void put_heightfield(Pen *pen, const amble_shape_def *def) {
    for (uint32_t y = 0; y + 1 < def->rows; y++) {
        for (uint32_t x = 0; x + 1 < def->columns; x++) {
            put_triangle(pen, field_point(def, x, y), field_point(def, x + 1, y), field_point(def, x, y + 1));
            put_triangle(pen, field_point(def, x + 1, y), field_point(def, x + 1, y + 1),
                         field_point(def, x, y + 1));
        }
    }
}

void add_shape(Vertices *vertices, const SceneShape *shape, Pose pose, Colour colour, double plane_reach) {
    Pen pen = {vertices, pose, colour, FINE_RINGS};
    const amble_shape_def *def = &shape->def;
    switch (def->type) {
    case AMBLE_SHAPE_BOX: put_box(&pen, def->extents); break;
    case AMBLE_SHAPE_SPHERE: put_capsule(&pen, def->radius, 2 * def->radius); break;
    case AMBLE_SHAPE_CAPSULE: put_capsule(&pen, def->radius, def->height); break;
    case AMBLE_SHAPE_CYLINDER: put_frustum(&pen, def->radius, def->radius, def->height); break;
    case AMBLE_SHAPE_CONE: put_frustum(&pen, def->radius, 0, def->height); break;
    case AMBLE_SHAPE_HULL: hull_triangles(def->points, def->point_count, put_triangle, &pen); break;
    case AMBLE_SHAPE_PLANE: put_plane(&pen, def->normal, plane_reach); break;
    case AMBLE_SHAPE_MESH: put_mesh(&pen, def, shape->colours); break;
    case AMBLE_SHAPE_HEIGHTFIELD: put_heightfield(&pen, def); break;
    case AMBLE_SHAPE_COMPOUND:
        for (const ScenePart *part = shape->parts; part < shape->parts + shape->part_count; part++) {
            const Pose placed = {vec_add(pose.position, vec_rotate(pose.rotation, part->position)),
                                 quat_after(pose.rotation, part->rotation)};
            add_shape(vertices, &part->shape, placed, colour, plane_reach);
        }
        break;
    }
}

void add_coarse_capsule(Vertices *vertices, double radius, double height, Colour colour) {
    put_capsule(&(Pen){vertices, {.rotation.w = 1}, colour, COARSE_RINGS}, radius, height);
}

Bounds scene_bounds(const Scene *scene) {
    Bounds bounds = {0};
    Vertices vertices = {0};
    for (size_t i = 0; i < scene->bodies.count; i++) {
        const SceneBody *body = &scene->bodies.items[i];
        vertices.count = 0;
        add_shape(&vertices, &body->shape, (Pose){body->def.position, body->def.rotation}, body->colour, 0);
        for (size_t v = 0; v < vertices.count; v++) bounds_add(&bounds, vertex_position(&vertices.items[v]));
    }
    free(vertices.items);
    return bounds;
}

void bounds_add(Bounds *bounds, amble_vec3 p) {
    if (!bounds->any) *bounds = (Bounds){p, p, true};
    bounds->min = vec(fmin(bounds->min.x, p.x), fmin(bounds->min.y, p.y), fmin(bounds->min.z, p.z));
    bounds->max = vec(fmax(bounds->max.x, p.x), fmax(bounds->max.y, p.y), fmax(bounds->max.z, p.z));
}

amble_vec3 bounds_centre(const Bounds *bounds) { return vec_mix(bounds->min, bounds->max, 0.5); }
double bounds_radius(const Bounds *bounds) { return vec_distance(bounds->min, bounds->max) / 2; }
