/* The triangles of a model file, and the names by which its author knows them. */
#ifndef DEMO_MODEL_H
#define DEMO_MODEL_H

#include "amble/base.h"
#include "demo/base/memory.h"

#define NO_NODE SIZE_MAX

/* A colour is 0xRRGGBB in sRGB, or this. White stands for none, as it is what textured materials have. */
enum { NO_COLOUR = 0xFFFFFF };

/* Rows of a rotation and scale, each followed by a part of the translation. */
typedef struct Affine {
    double m[3][4];
} Affine;

typedef struct ModelNode {
    const char *name;
    size_t parent;    /* an earlier node, or NO_NODE */
    Affine placement; /* in the model */
} ModelNode;

/* One mesh with one material, where one node puts it. */
typedef struct ModelPiece {
    size_t node;
    const char *mesh, *material;
    uint32_t colour;
    size_t first_point, point_count, first_triangle, triangle_count;
} ModelPiece;

typedef struct Model {
    Arena arena;
    LIST(amble_vec3) points; /* with node transforms applied, in the file's own axes */
    LIST(uint32_t) indices;  /* three for each triangle, counted from its piece's first point */
    LIST(ModelNode) nodes;
    LIST(ModelPiece) pieces;
    amble_vec3 up; /* as the file declares it, or as is usual for its format */
    double unit;   /* of `points`, in metres; 0 if the file does not say */
    bool declares_up;
    bool is_borrowed; /* another Model owns the memory */
} Model;

/* `model` starts zeroed. Free it even on failure. */
typedef bool ModelLoader(const char *path, Model *model, Problem *problem);

void model_free(Model *model);

/* ---- For readers ---- */

extern const Affine IDENTITY;

/* `first`, then `second`. */
Affine affine_after(const Affine *second, const Affine *first);

/* `local` places it in its parent. Returns its index. */
size_t model_add_node(Model *model, const char *name, size_t parent, const Affine *local);

/* Takes the node, names, colour and counts from `piece`, and copies the rest as `placement` puts it. A mirror
 * leaves each triangle's front where it was. */
bool model_add_piece(Model *model, ModelPiece piece, const Affine *placement, const amble_vec3 *points,
                     const uint32_t *indices, Problem *problem);

/* Each part is from 0 to 1. */
uint32_t pack_colour(double red, double green, double blue, bool is_linear);

#endif
