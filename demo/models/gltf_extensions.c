#include "demo/models/gltf_extensions.h"

#include "demo/base/files.h"
#include "demo/models/load.h"

enum { GLB_JSON_OFFSET = 20 };

static const char QUANTIZATION[] = "KHR_mesh_quantization";
static const char INSTANCING[] = "EXT_mesh_gpu_instancing";
static const char DRACO[] = "KHR_draco_mesh_compression";

/* Null for any other format. Broken JSON is left for Assimp to describe. */
static json_t *read_json(const char *path) {
    FILE *file = fopen(path, "rb");
    if (!file) return NULL;
    char head[5] = "";
    const bool is_binary = fread(head, 1, 4, file) == 4 && strcmp(head, "glTF") == 0;
    fseek(file, is_binary ? GLB_JSON_OFFSET : (long)strspn(head, "\xEF\xBB\xBF"), SEEK_SET);
    json_t *document =
        json_loadf(file, JSON_DISABLE_EOF_CHECK | JSON_DECODE_INT_AS_REAL | JSON_ALLOW_NUL, NULL);
    fclose(file);
    return document;
}

static bool lists(const json_t *names, const char *extension) {
    for (size_t i = 0; i < json_array_size(names); i++) {
        const char *name = json_string_value(json_array_get(names, i));
        if (name && strcmp(name, extension) == 0) return true;
    }
    return false;
}

/* An extension's name is its vendor, then what it is about. */
static bool is_about_looks(const char *extension) {
    static const char *const subjects[] = {"_materials_", "_texture_", "_lights_", "_technique"};
    for (size_t i = 0; i < COUNT_OF(subjects); i++) {
        if (strstr(extension, subjects[i])) return true;
    }
    return false;
}

static void check_buffers(const char *path, const json_t *buffers, Problem *problem) {
    Arena arena = {0};
    for (size_t i = 0; i < json_array_size(buffers); i++) {
        const char *uri = json_string_value(json_object_get(json_array_get(buffers, i), "uri"));
        if (uri && strncmp(uri, "data:", strlen("data:")) != 0)
            check_not_lfs_pointer(path_beside(&arena, path, uri), problem);
    }
    arena_free(&arena);
}

bool gltf_is_beyond_assimp(const char *path, Problem *problem) {
    json_t *document = read_json(path);
    const json_t *used = json_object_get(document, "extensionsUsed");
    const json_t *required = json_object_get(document, "extensionsRequired");
    const bool is_instanced = lists(used, INSTANCING) || lists(required, INSTANCING);
    const bool is_quantized = lists(used, QUANTIZATION) || lists(required, QUANTIZATION);
    for (size_t i = 0; i < json_array_size(required); i++) {
        const char *name = json_string_value(json_array_get(required, i));
        if (!name || is_about_looks(name) || strcmp(name, INSTANCING) == 0 || strcmp(name, QUANTIZATION) == 0)
            continue;
        if (strcmp(name, DRACO) != 0) {
            fail(problem, "requires the glTF extension %s, which amble does not read; export it without that",
                 name);
        } else if (is_instanced || is_quantized) {
            fail(problem, "has both %s and %s, which amble reads only apart; export it without one", DRACO,
                 is_instanced ? INSTANCING : QUANTIZATION);
        }
    }
    check_buffers(path, json_object_get(document, "buffers"), problem);
    json_decref(document);
    return is_instanced || is_quantized;
}
