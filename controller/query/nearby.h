/* A copy of what lies in a region, kept while nothing there changes.
 * No answer depends on the region's bounds, so a replay that gathers at other times gives the same bits. */
#ifndef AMBLE_QUERY_NEARBY_H
#define AMBLE_QUERY_NEARBY_H

#include "controller/geometry/form.h"
#include "controller/pool.h"
#include "controller/query/triangles.h"

typedef struct amb_source {
    amble_character_id character; /* whose body it is, or 0 */
    bool has_surfaces;
    amb_object object;
} amb_source;

/* What the world's filter said of an object in the region. */
typedef struct amb_filter_answer {
    amble_object object;
    uint32_t rank;
    bool meets;
} amb_filter_answer;

/* A triangle is a solid only if it is too large to pack. */
typedef enum amb_solid_kind {
    AMB_TRIANGLE,
    AMB_BOX,
    AMB_CAPSULE,
    AMB_PLANE,
    AMB_HULL,
    AMB_FRUSTUM,
    AMB_LENT, /* another character's lent shape */
    AMB_QUERIED
} amb_solid_kind;

typedef struct amb_hull_slice {
    int first_vertex, first_face, first_edge, vertex_count, face_count, edge_count;
} amb_hull_slice;

typedef struct amb_lent_solid {
    const amb_lent_shape *shape;
    amb_pose pose;
    double height;
} amb_lent_solid;

typedef struct amb_solid {
    amb_aabb bounds;
    amb_solid_kind kind;
    int32_t source, child;
    bool is_aligned; /* for a box: its axes are the world's */
    double margin;
    union {
        amb_triangle triangle;
        amb_oriented_box box;
        amb_segment core;
        amb_plane plane;
        amb_hull_slice hull;
        amb_frustum frustum;
        amb_lent_solid lent;
    } shape;
} amb_solid;

typedef struct amb_nearby {
    amb_aabb region;
    bool valid;
    bool has_queried; /* so only the stepping thread may ask */
    uint32_t flags;   /* of all the sources together */

    AMB_ARRAY(amb_solid) solids;
    AMB_ARRAY(amb_source) sources;
    amb_triangles triangles;
    AMB_ARRAY(vec) hull_vertices;
    AMB_ARRAY(amb_plane) hull_faces;
    AMB_ARRAY(amb_edge) hull_edges;
    AMB_ARRAY(amb_filter_answer) answers;
    amb_block packed; /* holds all those arrays, in a character's own copy */
} amb_nearby;

typedef struct amb_environment amb_environment;
typedef AMB_ARRAY(amble_object) amb_object_list;

/* The count, if it is not there. */
static inline size_t amb_place_in_list(const amb_object_list *list, amble_object object) {
    size_t place = 0;
    while (place < list->count && list->items[place] != object) place++;
    return place;
}

static inline bool amb_is_listed(const amb_object_list *list, amble_object object) {
    return amb_place_in_list(list, object) < list->count;
}

/* Whose surroundings are copied, and where. */
typedef struct amb_gather_request {
    amble_character_id character;
    amb_body *body;
    const amb_object_list *ignored;
    double least_mass, least_width; /* of a loose object that can carry it */
    double heavy_mass;
    amb_aabb region;
    double ahead; /* objects are copied where they will be after this many seconds */
    vec up;
    double base_speed; /* of the character's base */
} amb_gather_request;

/* Copies into a character's own `nearby`, or into the environment's scratch. Returns false, leaving it
 * invalid, for want of memory. */
bool amb_nearby_gather(amb_nearby *nearby, amb_environment *environment, const amb_gather_request *request);

/* For the environment's `gather_characters`. */
void amb_gather_character(amb_gather *gather, amble_character_id id, const amb_object *body,
                          const amb_form *form, vec position);

/* Asks the world's filter again, and says whether a character's valid copy still follows its answers. */
bool amb_filter_agrees(const amb_nearby *nearby, const amb_environment *environment,
                       amble_character_id character);

void amb_nearby_free(amb_nearby *nearby, amb_environment *environment);

/* The index of an object among the sources, or -1. */
int amb_nearby_find(const amb_nearby *nearby, amble_object id, uint32_t serial);

#endif
