/* Reads the formats that Assimp knows. */
#include "demo/models/modules.h"

#include "demo/base/files.h"
#include "demo/base/vector.h"
#include "demo/models/assimp_files.h"

#include <assimp/cimport.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>

static const double FBX_CENTIMETRE = 0.01;

typedef struct Import {
    const struct aiScene *scene;
    Model *model;
    bool has_linear_colours;
    Problem *problem;
} Import;

static const struct aiScene *import_scene(const char *path, struct aiFileIO *files, bool by_collada_names) {
    struct aiPropertyStore *properties = aiCreatePropertyStore();
    aiSetImportPropertyInteger(properties, AI_CONFIG_IMPORT_NO_SKELETON_MESHES, 1);
    aiSetImportPropertyInteger(properties, AI_CONFIG_IMPORT_COLLADA_USE_COLLADA_NAMES, by_collada_names);
    const unsigned steps = aiProcess_ValidateDataStructure | aiProcess_Triangulate;
    const struct aiScene *scene = aiImportFileExWithProperties(path, steps, files, properties);
    aiReleasePropertyStore(properties);
    return scene;
}

static const void *metadata(const struct aiScene *scene, const char *key, aiMetadataType type) {
    const struct aiMetadata *all = scene->mMetaData;
    for (unsigned i = 0; all && i < all->mNumProperties; i++) {
        if (all->mValues[i].mType == type && strcmp(all->mKeys[i].data, key) == 0)
            return all->mValues[i].mData;
    }
    return NULL;
}

/* By a word in the name of the importer that read it. */
static bool is_format(const struct aiScene *scene, const char *word) {
    const struct aiString *name = metadata(scene, "SourceAsset_Format", AI_AISTRING);
    return name && strstr(name->data, word);
}

static Affine to_affine(const struct aiMatrix4x4 *m) {
    return (Affine){
        {{m->a1, m->a2, m->a3, m->a4}, {m->b1, m->b2, m->b3, m->b4}, {m->c1, m->c2, m->c3, m->c4}}};
}

/* Assimp tells Collada's unit and up only by scaling and turning the root. The turn is taken off again, since
 * a scene's mesh keeps its own axes. */
static void read_collada_axes(Model *model, Affine *root) {
    const amble_vec3 to_y = vec(root->m[1][0], root->m[1][1], root->m[1][2]);
    const double unit = vec_length(to_y);
    *root = (Affine){{{unit, 0, 0, 0}, {0, unit, 0, 0}, {0, 0, unit, 0}}};
    model->up = vec_unit_or(to_y, model->up);
    model->unit = 1;
    model->declares_up = true;
}

static void read_fbx_axes(const struct aiScene *scene, Model *model) {
    const int32_t *axis = metadata(scene, "UpAxis", AI_INT32);
    const int32_t *sign = metadata(scene, "UpAxisSign", AI_INT32);
    const float *centimetres = metadata(scene, "UnitScaleFactor", AI_FLOAT);
    if (centimetres && *centimetres > 0) model->unit = *centimetres * FBX_CENTIMETRE;
    model->declares_up = axis && sign && *axis >= 0 && *axis <= 2;
    if (model->declares_up)
        model->up = vec_scale(vec(*axis == 0, *axis == 1, *axis == 2), *sign < 0 ? -1 : 1);
}

static void read_axes(const struct aiScene *scene, Model *model, Affine *root) {
    static const char *const z_up_formats[] = {"Stereolithography", "3mf", "Additive", "Blender"};
    model->up = vec(0, 1, 0);
    for (size_t i = 0; i < COUNT_OF(z_up_formats); i++) {
        if (is_format(scene, z_up_formats[i])) model->up = vec(0, 0, 1);
    }
    if (is_format(scene, "Collada")) read_collada_axes(model, root);
    if (is_format(scene, "FBX")) read_fbx_axes(scene, model);
}

static uint32_t read_colour(const Import *import, const struct aiMaterial *material, const char *name) {
    struct aiColor4D colour;
    if (strcmp(name, AI_DEFAULT_MATERIAL_NAME) == 0 ||
        aiGetMaterialTextureCount(material, aiTextureType_DIFFUSE) ||
        aiGetMaterialColor(material, AI_MATKEY_COLOR_DIFFUSE, &colour) != aiReturn_SUCCESS) {
        return NO_COLOUR;
    }
    return pack_colour(colour.r, colour.g, colour.b, import->has_linear_colours);
}

static void add_mesh(const Import *import, const struct aiMesh *mesh, size_t node) {
    const struct aiMaterial *material = import->scene->mMaterials[mesh->mMaterialIndex];
    struct aiString name = {0};
    aiGetMaterialString(material, AI_MATKEY_NAME, &name);
    ModelPiece piece = {.node = node,
                        .mesh = mesh->mName.data,
                        .material = name.data,
                        .colour = read_colour(import, material, name.data),
                        .point_count = mesh->mNumVertices};
    Arena arena = {0};
    amble_vec3 *points = ARENA_ARRAY(&arena, amble_vec3, mesh->mNumVertices);
    for (unsigned i = 0; i < mesh->mNumVertices; i++)
        points[i] = vec(mesh->mVertices[i].x, mesh->mVertices[i].y, mesh->mVertices[i].z);
    uint32_t *indices = ARENA_ARRAY(&arena, uint32_t, 3 * (size_t)mesh->mNumFaces);
    for (unsigned i = 0; i < mesh->mNumFaces; i++) {
        if (mesh->mFaces[i].mNumIndices != 3) continue; /* a point or a line */
        memcpy(indices + 3 * piece.triangle_count++, mesh->mFaces[i].mIndices, 3 * sizeof *indices);
    }
    model_add_piece(import->model, piece, &import->model->nodes.items[node].placement, points, indices,
                    import->problem);
    arena_free(&arena);
}

static void add_node(const Import *import, const struct aiNode *node, size_t parent, Affine local) {
    const size_t index = model_add_node(import->model, node->mName.data, parent, &local);
    for (unsigned i = 0; i < node->mNumMeshes && !import->problem->found; i++)
        add_mesh(import, import->scene->mMeshes[node->mMeshes[i]], index);
    for (unsigned i = 0; i < node->mNumChildren; i++)
        add_node(import, node->mChildren[i], index, to_affine(&node->mChildren[i]->mTransformation));
}

static bool read_model(const char *path, Model *model, Problem *problem) {
    struct aiFileIO files = assimp_files();
    const struct aiScene *scene = import_scene(path, &files, true);
    /* Assimp refuses a camera or a bone that shares its name. Collada's ids are never shared. */
    if (!scene && has_extension(path, ".dae")) scene = import_scene(path, &files, false);
    if (!scene) return fail(problem, "cannot read it: %s", aiGetErrorString());
    Affine root = to_affine(&scene->mRootNode->mTransformation);
    read_axes(scene, model, &root);
    add_node(&(Import){scene, model, is_format(scene, "glTF"), problem}, scene->mRootNode, NO_NODE, root);
    aiReleaseImport(scene);
    return !problem->found;
}

ModelLoader *const amble_assimp_reader = read_model;
