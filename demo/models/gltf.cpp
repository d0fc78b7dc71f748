// Reads the glTF files that Assimp misreads: those with quantized points or with instances.
#include <jansson.h>
#include <tiny_gltf.h>

#include "amble/sim.h"
extern "C" {
#include "demo/base/vector.h"
#include "demo/models/modules.h"
}

#include <algorithm>
#include <fstream>
#include <limits>
#include <numeric>
#include <stdexcept>

namespace {

using Numbers = std::vector<double>;

void require(bool holds, const std::string &otherwise) {
    if (!holds) throw std::runtime_error(otherwise);
}

template <class Item> const Item &item(const std::vector<Item> &list, int index, const char *kind) {
    require(index >= 0 && size_t(index) < list.size(),
            std::string("it has no ") + kind + " " + std::to_string(index));
    return list[size_t(index)];
}

template <class Stored> double read_as(const unsigned char *bytes, bool normalized) {
    Stored value;
    memcpy(&value, bytes, sizeof value);
    return normalized ? std::max(value / double(std::numeric_limits<Stored>::max()), -1.0) : value;
}

double read_component(const unsigned char *bytes, int type, bool normalized) {
    switch (type) {
    case TINYGLTF_COMPONENT_TYPE_BYTE: return read_as<int8_t>(bytes, normalized);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE: return read_as<uint8_t>(bytes, normalized);
    case TINYGLTF_COMPONENT_TYPE_SHORT: return read_as<int16_t>(bytes, normalized);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT: return read_as<uint16_t>(bytes, normalized);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT: return read_as<uint32_t>(bytes, false);
    case TINYGLTF_COMPONENT_TYPE_FLOAT: return read_as<float>(bytes, false);
    default: throw std::runtime_error("it has numbers of the unknown type " + std::to_string(type));
    }
}

struct Layout {
    size_t count, width;
    int type;
    bool normalized;
};

Numbers read_view(const tinygltf::Model &file, int index, size_t offset, const Layout &layout) {
    const tinygltf::BufferView &view = item(file.bufferViews, index, "buffer view");
    const std::vector<unsigned char> &data = item(file.buffers, view.buffer, "buffer").data;
    const auto size = size_t(std::max(tinygltf::GetComponentSizeInBytes(uint32_t(layout.type)), 1));
    const size_t stride = view.byteStride ? view.byteStride : size * layout.width;
    const size_t length = layout.count ? stride * (layout.count - 1) + size * layout.width : 0;
    require(layout.count <= 3 * size_t{AMBLE_MAX_SHAPE_ITEMS} && view.byteOffset <= data.size() &&
                view.byteLength <= data.size() - view.byteOffset && offset <= view.byteLength &&
                length <= view.byteLength - offset,
            "buffer view " + std::to_string(index) + " is too short for what it should hold");
    Numbers numbers(layout.count * layout.width);
    for (size_t i = 0; i < numbers.size(); i++) {
        const size_t at = view.byteOffset + offset + i / layout.width * stride + i % layout.width * size;
        numbers[i] = read_component(&data[at], layout.type, layout.normalized);
    }
    return numbers;
}

Numbers read_accessor(const tinygltf::Model &file, int index, size_t width) {
    const tinygltf::Accessor &accessor = item(file.accessors, index, "accessor");
    const std::string name = "accessor " + std::to_string(index);
    require(tinygltf::GetNumComponentsInType(uint32_t(accessor.type)) == int(width),
            name + " has the wrong type");
    require(accessor.count <= 3 * size_t{AMBLE_MAX_SHAPE_ITEMS} / width, name + " is too long");
    Layout layout = {accessor.count, width, accessor.componentType, accessor.normalized};
    Numbers numbers = accessor.bufferView < 0
                          ? Numbers(accessor.count * width)
                          : read_view(file, accessor.bufferView, accessor.byteOffset, layout);
    const auto &sparse = accessor.sparse;
    if (!sparse.isSparse) return numbers;
    layout.count = size_t(sparse.count);
    const Numbers places = read_view(file, sparse.indices.bufferView, size_t(sparse.indices.byteOffset),
                                     {layout.count, 1, sparse.indices.componentType, false});
    const Numbers values =
        read_view(file, sparse.values.bufferView, size_t(sparse.values.byteOffset), layout);
    for (size_t i = 0; i < places.size(); i++) {
        require(places[i] >= 0 && places[i] < double(accessor.count),
                name + " replaces an item that it lacks");
        std::copy_n(&values[i * width], width, &numbers[size_t(places[i]) * width]);
    }
    return numbers;
}

Affine from_columns(const double *matrix) {
    Affine affine;
    for (size_t i = 0; i < 12; i++) affine.m[i % 3][i / 3] = matrix[i / 3 * 4 + i % 3];
    return affine;
}

// The nth of a list of translations, rotations and scales. Any of the lists may be empty.
Affine compose(const Numbers &translations, const Numbers &rotations, const Numbers &scales, size_t n) {
    const auto part = [n](const Numbers &list, size_t width, size_t i, double usual) {
        require(list.empty() || n * width + i < list.size(), "a translation, rotation or scale is too short");
        return list.empty() ? usual : list[n * width + i];
    };
    const amble_vec3 axis = {part(rotations, 4, 0, 0), part(rotations, 4, 1, 0), part(rotations, 4, 2, 0)};
    const double w = part(rotations, 4, 3, 1);
    const double length = std::hypot(vec_length(axis), w); // quantized, it is not quite 1
    const amble_quat rotation = {axis.x / length, axis.y / length, axis.z / length, w / length};
    Affine affine;
    for (size_t i = 0; i < 3; i++) {
        const amble_vec3 column =
            vec_rotate(rotation, vec_scale(vec(i == 0, i == 1, i == 2), part(scales, 3, i, 1)));
        affine.m[0][i] = column.x;
        affine.m[1][i] = column.y;
        affine.m[2][i] = column.z;
        affine.m[i][3] = part(translations, 3, i, 0);
    }
    return affine;
}

// Where the node's mesh goes within it, once for each instance.
std::vector<Affine> read_instances(const tinygltf::Model &file, const tinygltf::Node &node) {
    const auto extension = node.extensions.find("EXT_mesh_gpu_instancing");
    if (extension == node.extensions.end() || !extension->second.Has("attributes")) return {IDENTITY};
    const tinygltf::Value &attributes = extension->second.Get("attributes");
    const auto read = [&](const char *key, size_t width) {
        return attributes.Has(key) ? read_accessor(file, attributes.Get(key).GetNumberAsInt(), width)
                                   : Numbers();
    };
    const Numbers translations = read("TRANSLATION", 3), rotations = read("ROTATION", 4),
                  scales = read("SCALE", 3);
    std::vector<Affine> instances(
        std::max({translations.size() / 3, rotations.size() / 4, scales.size() / 3, size_t{1}}));
    for (size_t i = 0; i < instances.size(); i++) instances[i] = compose(translations, rotations, scales, i);
    return instances;
}

std::vector<uint32_t> read_triangles(const tinygltf::Model &file, const tinygltf::Primitive &primitive,
                                     size_t point_count) {
    Numbers order(primitive.indices < 0 ? point_count : 0);
    std::iota(order.begin(), order.end(), 0);
    if (primitive.indices >= 0) order = read_accessor(file, primitive.indices, 1);
    std::vector<uint32_t> corners;
    const auto add = [&](size_t a, size_t b, size_t c) {
        for (const size_t i : {a, b, c}) corners.push_back(uint32_t(fmin(fabs(order[i]), UINT32_MAX)));
    };
    for (size_t i = 0; i + 2 < order.size(); i++) {
        if (primitive.mode == TINYGLTF_MODE_TRIANGLES && i % 3 == 0) add(i, i + 1, i + 2);
        if (primitive.mode == TINYGLTF_MODE_TRIANGLE_STRIP) add(i, i + 1 + i % 2, i + 2 - i % 2);
        if (primitive.mode == TINYGLTF_MODE_TRIANGLE_FAN) add(0, i + 1, i + 2);
    }
    return corners;
}

ModelPiece name_piece(const tinygltf::Model &file, const tinygltf::Mesh &mesh, int material_index) {
    ModelPiece piece = {NO_NODE, mesh.name.c_str(), "", NO_COLOUR, 0, 0, 0, 0};
    if (material_index < 0) return piece;
    const tinygltf::Material &material = item(file.materials, material_index, "material");
    const Numbers &colour = material.pbrMetallicRoughness.baseColorFactor;
    piece.material = material.name.c_str();
    if (material.pbrMetallicRoughness.baseColorTexture.index < 0 && colour.size() >= 3)
        piece.colour = pack_colour(colour[0], colour[1], colour[2], true);
    return piece;
}

class Reader {
  public:
    Reader(const tinygltf::Model &file, Model *model, Problem *problem)
        : file(file), model(model), problem(problem), places(file.nodes.size(), NO_NODE) {}

    void read() {
        if (file.scenes.empty()) return;
        const std::vector<int> &roots = item(file.scenes, std::max(file.defaultScene, 0), "scene").nodes;
        std::vector<int> order;
        for (const int root : roots) add_node(root, NO_NODE, order);
        for (size_t i = 0; i < order.size(); i++) {
            for (const int child : file.nodes[size_t(order[i])].children) add_node(child, i, order);
        }
        for (size_t i = 0; i < order.size(); i++) add_mesh(file.nodes[size_t(order[i])], i);
    }

  private:
    void add_node(int index, size_t parent, std::vector<int> &order) {
        const tinygltf::Node &node = item(file.nodes, index, "node");
        require(places[size_t(index)] == NO_NODE, "node " + std::to_string(index) + " is in the scene twice");
        const Affine local = node.matrix.size() == 16
                                 ? from_columns(node.matrix.data())
                                 : compose(node.translation, node.rotation, node.scale, 0);
        places[size_t(index)] = model_add_node(model, node.name.c_str(), parent, &local);
        order.push_back(index);
    }

    // A skin takes the place of its node's transform, and holds the scale of quantized points. The whole mesh
    // follows the first joint, which gives the pose in which it was bound.
    Affine placement_of(const tinygltf::Node &node, size_t place) const {
        if (node.skin < 0) return model->nodes.items[place].placement;
        const tinygltf::Skin &skin = item(file.skins, node.skin, "skin");
        const size_t joint = item(places, item(skin.joints, 0, "joint"), "node");
        const Affine posed = joint == NO_NODE ? IDENTITY : model->nodes.items[joint].placement;
        const Numbers bound =
            skin.inverseBindMatrices < 0 ? Numbers() : read_accessor(file, skin.inverseBindMatrices, 16);
        const Affine unbind = bound.empty() ? IDENTITY : from_columns(bound.data());
        return affine_after(&posed, &unbind);
    }

    void add_mesh(const tinygltf::Node &node, size_t place) {
        if (node.mesh < 0 || problem->found) return;
        const tinygltf::Mesh &mesh = item(file.meshes, node.mesh, "mesh");
        const Affine outer = placement_of(node, place);
        const std::vector<Affine> instances = read_instances(file, node);
        for (const tinygltf::Primitive &primitive : mesh.primitives) {
            const auto position = primitive.attributes.find("POSITION");
            if (position == primitive.attributes.end()) continue;
            const Numbers numbers = read_accessor(file, position->second, 3);
            std::vector<amble_vec3> points;
            for (size_t i = 0; i < numbers.size(); i += 3)
                points.push_back({numbers[i], numbers[i + 1], numbers[i + 2]});
            const std::vector<uint32_t> corners = read_triangles(file, primitive, points.size());
            ModelPiece piece = name_piece(file, mesh, primitive.material);
            piece.node = place;
            piece.point_count = points.size();
            piece.triangle_count = corners.size() / 3;
            for (const Affine &instance : instances) {
                const Affine placement = affine_after(&outer, &instance);
                if (!model_add_piece(model, piece, &placement, points.data(), corners.data(), problem))
                    return;
            }
        }
    }

    const tinygltf::Model &file;
    Model *model;
    Problem *problem;
    std::vector<size_t> places; // of the file's nodes among the model's
};

bool skip_image(tinygltf::Image *, int, std::string *, std::string *, int, int, const unsigned char *, int,
                void *) {
    return true;
}

tinygltf::Model parse(const char *path) {
    tinygltf::TinyGLTF parser;
    parser.SetImageLoader(skip_image, nullptr);
    tinygltf::Model file;
    std::string error, warning;
    const bool is_binary = std::ifstream(path, std::ios::binary).get() == 'g';
    const bool parsed = is_binary ? parser.LoadBinaryFromFile(&file, &error, &warning, path)
                                  : parser.LoadASCIIFromFile(&file, &error, &warning, path);
    require(parsed, error.substr(0, error.find('\n')));
    return file;
}

bool read_model(const char *path, Model *model, Problem *problem) {
    model->up = {0, 1, 0};
    try {
        Reader(parse(path), model, problem).read();
    } catch (const std::exception &error) {
        fail(problem, "cannot read it: %s", error.what());
    }
    return !problem->found;
}

} // namespace

ModelLoader *const amble_gltf_reader = read_model;
