/* The local-geometry provider: a copy of what lies in a region, kept while nothing there changes.
 * No answer depends on the region's bounds, so a replay that gathers at other times gives the same bits. */
#ifndef AMBLE_NEARBY_H
#define AMBLE_NEARBY_H

#include "controller/pool.h"
#include "controller/query/triangles.h"

typedef struct amb_source {
    amble_character_id character; /* whose body it is, or 0 */
    bool has_surfaces;
    amb_object object;
} amb_source;

/* A triangle is a solid only if it is too large to pack. */
typedef enum amb_solid_kind {
    AMB_TRIANGLE,
    AMB_BOX,
    AMB_CAPSULE,
    AMB_PLANE,
    AMB_HULL,
    AMB_QUERIED
} amb_solid_kind;

typedef struct amb_hull_slice {
    int first_vertex, first_face, first_edge, vertex_count, face_count, edge_count;
} amb_hull_slice;

typedef struct amb_solid {
    amb_aabb bounds;
    amb_solid_kind kind;
    int32_t source, child;
    double margin;
    union {
        amb_triangle triangle;
        amb_oriented_box box;
        amb_segment core;
        amb_plane plane;
        amb_hull_slice hull;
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
    amb_block packed; /* holds all those arrays, in a character's own copy */
} amb_nearby;

struct amb_character;

/* Copies what the character may meet in `region`, into its own copy or into the world's scratch, which gets
 * the other characters too, as standing capsules. Returns false, leaving it invalid, for want of memory. */
bool amb_nearby_gather(amb_nearby *nearby, amble_world *world, const struct amb_character *character,
                       amb_aabb region);

void amb_nearby_prefetch(const amb_nearby *nearby);

void amb_nearby_free(amb_nearby *nearby, amble_world *world);

/* The index of an object among the sources, or -1. */
int amb_nearby_find(const amb_nearby *nearby, amble_object id, uint32_t serial);

#endif
