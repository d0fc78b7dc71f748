#include "demo/models/gltf_extensions.h"

#include "demo/base/files.h"
#include "demo/models/load.h"

enum { GLB_JSON_OFFSET = 20 };

static const char QUANTIZATION[] = "KHR_mesh_quantization";
static const char INSTANCING[] = "EXT_mesh_gpu_instancing";
static const char DRACO[] = "KHR_draco_mesh_compression";

/* Null for any other format, and for text that only jansson objects to. */
static json_t *read_json(const char *path, Problem *problem) {
    FILE *file = fopen(path, "rb");
    if (!file) return NULL;
    char head[5] = "";
    const bool is_binary = fread(head, 1, 4, file) == 4 && strcmp(head, "glTF") == 0;
    if (!is_binary && !has_extension(path, ".gltf")) {
        fclose(file);
        return NULL;
    }
    fseek(file, is_binary ? GLB_JSON_OFFSET : (long)strspn(head, "\xEF\xBB\xBF"), SEEK_SET);
    json_error_t error;
    json_t *document =
        json_loadf(file, JSON_DISABLE_EOF_CHECK | JSON_DECODE_INT_AS_REAL | JSON_ALLOW_NUL, &error);
    fclose(file);
    if (document) return document;
    if (json_error_code(&error) == json_error_premature_end_of_input) fail(problem, "is cut short");
    if (json_error_code(&error) == json_error_invalid_syntax)
        fail(problem, "is not valid JSON at line %d, column %d: %s", error.line, error.column, error.text);
    return NULL;
}

/* Both readers would take a faulty one as none. An exporter in JavaScript writes null for NaN. */
static void check_transforms(const json_t *nodes, Problem *problem) {
    static const struct {
        const char *key;
        size_t count;
    } parts[] = {{"translation", 3}, {"rotation", 4}, {"scale", 3}, {"matrix", 16}};
    for (size_t n = 0; n < json_array_size(nodes); n++) {
        for (size_t p = 0; p < COUNT_OF(parts); p++) {
            const json_t *list = json_object_get(json_array_get(nodes, n), parts[p].key);
            size_t numbers = 0;
            while (json_is_number(json_array_get(list, numbers))) numbers++;
            if (json_array_size(list) && numbers != parts[p].count)
                fail(problem, "nodes[%zu].%s must be %zu numbers", n, parts[p].key, parts[p].count);
        }
    }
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
            check_not_lfs_pointer(path_beside(&arena, path, path_of_uri(&arena, uri)), problem);
    }
    arena_free(&arena);
}

bool gltf_is_beyond_assimp(const char *path, Problem *problem) {
    json_t *document = read_json(path, problem);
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
    check_transforms(json_object_get(document, "nodes"), problem);
    check_buffers(path, json_object_get(document, "buffers"), problem);
    json_decref(document);
    return is_instanced || is_quantized;
}
