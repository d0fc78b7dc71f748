#include "demo/models/model.h"

#include "amble/sim.h"

#include <assimp/cimport.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>

#include <errno.h>
#include <sys/stat.h>

static const struct aiScene *import(const char *path) {
    struct aiPropertyStore *properties = aiCreatePropertyStore();
    aiSetImportPropertyInteger(properties, AI_CONFIG_IMPORT_COLLADA_IGNORE_UP_DIRECTION, 1);
    aiSetImportPropertyInteger(properties, AI_CONFIG_IMPORT_NO_SKELETON_MESHES, 1);
    const unsigned steps =
        aiProcess_ValidateDataStructure | aiProcess_Triangulate | aiProcess_PreTransformVertices;
    const struct aiScene *scene = aiImportFileExWithProperties(path, steps, NULL, properties);
    aiReleasePropertyStore(properties);
    return scene;
}

static void add_mesh(Model *model, const struct aiMesh *mesh) {
    for (unsigned i = 0; i < mesh->mNumFaces; i++) {
        if (mesh->mFaces[i].mNumIndices != 3) continue; /* a point or a line */
        uint32_t *corners = model->indices + 3 * model->triangle_count++;
        for (int c = 0; c < 3; c++) corners[c] = (uint32_t)model->point_count + mesh->mFaces[i].mIndices[c];
    }
    for (unsigned i = 0; i < mesh->mNumVertices; i++) {
        const struct aiVector3D *v = &mesh->mVertices[i];
        model->points[model->point_count++] = (amble_vec3){v->x, v->y, v->z};
    }
}

static bool copy_triangles(const struct aiScene *scene, const char *path, Arena *arena, Model *model,
                           Problem *problem) {
    size_t points = 0;
    size_t faces = 0;
    for (unsigned i = 0; i < scene->mNumMeshes; i++) {
        points += scene->mMeshes[i]->mNumVertices;
        faces += scene->mMeshes[i]->mNumFaces;
    }
    if (points > AMBLE_MAX_SHAPE_ITEMS || faces > AMBLE_MAX_SHAPE_ITEMS) {
        return fail(problem, "%s has over %d points or triangles", path, AMBLE_MAX_SHAPE_ITEMS);
    }
    *model = (Model){.points = ARENA_ARRAY(arena, amble_vec3, points),
                     .indices = ARENA_ARRAY(arena, uint32_t, 3 * faces)};
    for (unsigned i = 0; i < scene->mNumMeshes; i++) add_mesh(model, scene->mMeshes[i]);
    return model->triangle_count > 0 || fail(problem, "%s has no triangles", path);
}

static bool load(const char *path, Arena *arena, Model *model, Problem *problem) {
    struct stat status;
    if (stat(path, &status) != 0) return fail(problem, "cannot read %s: %s", path, strerror(errno));
    if (!S_ISREG(status.st_mode)) return fail(problem, "%s is not a file", path);
    const struct aiScene *scene = import(path);
    if (!scene) return fail(problem, "cannot read %s: %s", path, aiGetErrorString());
    const bool copied = copy_triangles(scene, path, arena, model, problem);
    aiReleaseImport(scene);
    return copied;
}

ModelLoader *const amble_model_loader = load;
