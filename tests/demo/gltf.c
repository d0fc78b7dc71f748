/* glTF's extensions. Each file is compared with a plain twin, which goes through the other reader. */
#include "tests/demo/levels.h"

#include "demo/base/vector.h"
#include "demo/models/load.h"

#define REQUIRES(names) "'extensionsUsed': [" names "], 'extensionsRequired': [" names "], "
#define QUANTIZED REQUIRES("'KHR_mesh_quantization'")
#define INSTANCED REQUIRES("'EXT_mesh_gpu_instancing'")

/* The accessors, in order. The first four are one square that faces up. */
enum { FLOATS, SHORTS, NORMALIZED_BYTES, SPARSE, INDICES, TRANSLATIONS, ROTATIONS, SCALES, TOO_LONG };

static const struct {
    float floats[12];
    int16_t shorts[16];
    int8_t bytes[16];
    uint8_t indices[8];
    float translations[6];
    int16_t rotations[8];
    float scales[6];
} DATA = {{-1, 0, -1, -1, 0, 1, 1, 0, -1, 1, 0, 1},
          {-1, 0, -1, 0, -1, 0, 1, 0, 1, 0, -1, 0, 1, 0, 1, 0},
          {-128, 0, -127, 0, -127, 0, 127, 0, 127, 0, -127, 0, 127, 0, 127, 0},
          {0, 1, 2, 3, 2, 1},
          {0, 0, 0, 4, 1, 0},
          {0, 0, 0, 32767, 0, 23170, 0, 23170},
          {1, 1, 1, -2, 1, 3}};

static const char *describe(const char *extensions, const char *nodes, int position, const char *primitive) {
    write_bytes("data é.bin", &DATA, sizeof DATA);
    write_file(
        "level.gltf",
        "{'asset': {'version': '2.0'}, %s'scene': 0, 'scenes': [{'nodes': [0]}], 'nodes': [%s], "
        "'meshes': [{'name': 'tile', 'primitives': [{'attributes': {'POSITION': %d}, 'material': 0%s}]}], "
        "'materials': [{'pbrMetallicRoughness': {'baseColorFactor': [1, 0.2, 0, 1]}}], "
        "'buffers': [{'byteLength': %zu, 'uri': 'data%%20%%C3%%A9.bin'}], 'bufferViews': ["
        "{'buffer': 0, 'byteLength': %zu}, {'buffer': 0, 'byteOffset': 48, 'byteLength': 32, 'byteStride': "
        "8}, "
        "{'buffer': 0, 'byteOffset': 80, 'byteLength': 16, 'byteStride': 4}], 'accessors': ["
        "{'bufferView': 0, 'componentType': 5126, 'count': 4, 'type': 'VEC3'}, "
        "{'bufferView': 1, 'componentType': 5122, 'count': 4, 'type': 'VEC3'}, "
        "{'bufferView': 2, 'componentType': 5120, 'normalized': true, 'count': 4, 'type': 'VEC3'}, "
        "{'componentType': 5126, 'count': 4, 'type': 'VEC3', 'sparse': {'count': 4, 'values': {'bufferView': "
        "0}, "
        "'indices': {'bufferView': 0, 'byteOffset': 96, 'componentType': 5121}}}, "
        "{'bufferView': 0, 'byteOffset': 96, 'componentType': 5121, 'count': 6, 'type': 'SCALAR'}, "
        "{'bufferView': 0, 'byteOffset': 104, 'componentType': 5126, 'count': 2, 'type': 'VEC3'}, "
        "{'bufferView': 0, 'byteOffset': 128, 'componentType': 5122, 'normalized': true, 'count': 2, 'type': "
        "'VEC4'}, "
        "{'bufferView': 0, 'byteOffset': 144, 'componentType': 5126, 'count': 2, 'type': 'VEC3'}, "
        "{'bufferView': 1, 'componentType': 5122, 'count': 5, 'type': 'VEC3'}]}",
        extensions, nodes, position, primitive, sizeof DATA, sizeof DATA);
    return "level.gltf";
}

static Model load(const char *path) {
    Model model = {0};
    Problem problem = {0};
    if (!load_model(path, &model, &problem)) fail_msg("%s", problem.text);
    return model;
}

static amble_vec3 corner(const Model *model, const ModelPiece *piece, size_t i) {
    return model->points.items[piece->first_point + model->indices.items[3 * piece->first_triangle + i]];
}

/* By each triangle's centre and its normal, since it may start at any corner. Frees `model`. */
static void check_same(Model model, const Model *twin) {
    if (!CHECK_EQUAL(model.pieces.count, twin->pieces.count) ||
        !CHECK_EQUAL(model.indices.count, twin->indices.count))
        return;
    for (size_t p = 0; p < model.pieces.count; p++) {
        CHECK_EQUAL(model.pieces.items[p].colour, 0xFF7B00);
        CHECK_EQUAL(twin->pieces.items[p].colour, 0xFF7B00);
        for (size_t i = 0; i < 3 * model.pieces.items[p].triangle_count; i += 3) {
            amble_vec3 sums[2];
            for (int m = 0; m < 2; m++) {
                const Model *each = m ? twin : &model;
                const ModelPiece *piece = &each->pieces.items[p];
                const amble_vec3 a = corner(each, piece, i), b = corner(each, piece, i + 1),
                                 c = corner(each, piece, i + 2);
                sums[m] = vec_add(a, vec_add(b, c));
                CHECK(vec_cross(vec_sub(b, a), vec_sub(c, a)).y > 0);
            }
            CHECK_VEC(sums[0], sums[1], 1e-4);
        }
    }
    model_free(&model);
}

static void quantized_points_are_where_plain_ones_are(void) {
    static const char *const placements[] = {
        "{'mesh': 0, 'translation': [1, 2, 3], 'rotation': [0, 0.6, 0, 0.8], 'scale': [2, 1, 3]}",
        "{'scale': [-1, 1, 1], 'children': [1]}, {'mesh': 0, 'translation': [5, 0, 0]}",
        ("{'scale': [-1, 1, 1], 'children': [1]}, {'mesh': 0, 'matrix': [0, 0, 2, 0, 0, 1, 0, 0, 3, 0, 0, 0, "
         "4, 5, 6, 1]}")};
    static const char *const primitives[] = {", 'indices': 4", ", 'mode': 5"};
    for (size_t n = 0; n < COUNT_OF(placements); n++) {
        Model twin = load(describe("", placements[n], FLOATS, primitives[0]));
        for (int position = SHORTS; position <= SPARSE; position++) {
            set_case("placement %zu, accessor %d", n, position);
            check_same(load(describe(QUANTIZED, placements[n], position, primitives[0])), &twin);
            check_same(load(describe(QUANTIZED, placements[n], position, primitives[1])), &twin);
        }
        model_free(&twin);
    }
}

static void instances_are_where_nodes_would_be(void) {
    Model twin = load(describe(
        "",
        "{'translation': [0, 0, 7], 'mesh': 0, 'children': [1]}, {'mesh': 0, 'translation': [4, 1, 0], "
        "'rotation': [0, 0.70710678, 0, 0.70710678], 'scale': [-2, 1, 3]}",
        FLOATS, ", 'indices': 4"));
    static const char node[] =
        "{'translation': [0, 0, 7], 'mesh': 0, 'extensions': {'EXT_mesh_gpu_instancing': "
        "{'attributes': {'TRANSLATION': 5, 'ROTATION': 6, 'SCALE': 7}}}}";
    check_same(load(describe(INSTANCED, node, FLOATS, ", 'indices': 4")), &twin);
    check_same(
        load(describe("'extensionsUsed': ['EXT_mesh_gpu_instancing'], ", node, FLOATS, ", 'indices': 4")),
        &twin);

    /* The same as a binary file, whose buffer stays outside it. */
    const char *text = read_file("level.gltf");
    const uint32_t length = ((uint32_t)strlen(text) + 3) / 4 * 4;
    const uint32_t header[] = {0x46546C67, 2, 20 + length, length, 0x4E4F534A};
    FILE *file = fopen("level.glb", "wb");
    fwrite(header, sizeof header, 1, file);
    fprintf(file, "%-*s", (int)length, text);
    fclose(file);
    check_same(load("level.glb"), &twin);
    model_free(&twin);
}

static void a_node_is_left_out_with_all_that_is_under_it(void) {
    static const char nodes[] =
        "{'mesh': 0, 'scale': [4, 1, 4], 'children': [1, 3]}, {'name': 'Props', 'children': [2]}, "
        "{'mesh': 0, 'translation': [0, 5, 0]}, {'name': 'PlayerStart', 'translation': [0.5, 0, 0.25]}";
    for (int quantized = 0; quantized < 2; quantized++) {
        Opened opened;
        open_level(&opened, describe(quantized ? QUANTIZED : "", nodes, quantized, ", 'mode': 5"),
                   (Arguments){.without = {"Props"}, .without_count = 1});
        CHECK_NEAR(floor_at(&opened, 1, 0), 0, 1e-4);
        CHECK_VEC(player_feet(&opened), xyz(2, -1, 0), 1e-3);
        close_level(&opened);
    }
}

static void what_cannot_be_read_is_refused_with_its_cause(void) {
    static const struct {
        const char *extensions, *nodes;
        int position;
        const char *message;
    } cases[] = {
        {REQUIRES("'EXT_meshopt_compression'"), "{'mesh': 0}", FLOATS,
         "requires the glTF extension EXT_meshopt_compression"},
        {REQUIRES("'KHR_mesh_quantization', 'ACME_folds'"), "{'mesh': 0}", FLOATS, "ACME_folds"},
        {REQUIRES("'KHR_draco_mesh_compression', 'EXT_mesh_gpu_instancing'"), "{'mesh': 0}", FLOATS,
         "only apart"},
        {"'extensionsUsed': ['ACME_folds'], ", "{'mesh': 0}", FLOATS, "(it was opened)"},
        {REQUIRES("'KHR_texture_basisu', 'KHR_materials_unlit'"), "{'mesh': 0}", FLOATS, "(it was opened)"},
        {QUANTIZED, "{'mesh': 0}", TOO_LONG, "buffer view 1 is too short"},
        {QUANTIZED, "{'mesh': 0}", ROTATIONS, "accessor 6 has the wrong type"},
        {QUANTIZED, "{'mesh': 0}", 99, "accessor"},
        {QUANTIZED, "{'mesh': 0}", TRANSLATIONS, "the mesh \"tile\" uses a point that it does not have"},
        {QUANTIZED, "{'mesh': 0, 'children': [0]}", SHORTS, "node 0 is in the scene twice"},
        {QUANTIZED, "{'mesh': 0, 'scale': [1e30, 1, 1]}", SHORTS, "infinite"},
        {"", "{'mesh': 0, 'translation': [1, null, 0]}", FLOATS, "nodes[0].translation must be 3 numbers"},
        {"", "{'mesh': 0,}", FLOATS, "level.gltf: is not valid JSON at line 1, column"},
        {QUANTIZED, "{'name': 'empty'}", SHORTS, "has no triangles"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        describe(cases[i].extensions, cases[i].nodes, cases[i].position, ", 'indices': 4");
        CHECK_HOLDS(refusal_of("level.gltf", (Arguments){0}), cases[i].message);
    }
    write_file("data é.bin", "version https://git-lfs.github.com/spec/v1\n");
    CHECK_HOLDS(refusal_of("level.gltf", (Arguments){0}), "data é.bin: is a Git LFS pointer");
}

const test_case gltf_tests[] = {ONCE(quantized_points_are_where_plain_ones_are),
                                ONCE(instances_are_where_nodes_would_be),
                                ONCE(a_node_is_left_out_with_all_that_is_under_it),
                                ONCE(what_cannot_be_read_is_refused_with_its_cause), END_OF_TESTS};
