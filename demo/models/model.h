/* The triangles of a model file. Assimp takes longer to load than most runs take, so it is behind a module
 * that is opened on first use. */
#ifndef DEMO_MODEL_H
#define DEMO_MODEL_H

#include "amble/base.h"
#include "demo/base/memory.h"

typedef struct Model {
    amble_vec3 *points; /* with node transforms applied */
    uint32_t *indices;
    size_t point_count, triangle_count;
} Model;

typedef bool ModelLoader(const char *path, Arena *arena, Model *model, Problem *problem);

ModelLoader load_model;

/* The module's one export. */
extern ModelLoader *const amble_model_loader;

#endif
