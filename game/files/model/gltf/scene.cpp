// Hands a glTF file's nodes, instances, primitives and skins to the importer.
#include "files/model/gltf/source.hpp"

#include <algorithm>
#include <array>
#include <numeric>

extern "C" {
#include "files/model/subprocess.h"
}

namespace gltf {
namespace {

constexpr size_t most_nodes = 1000000; // each instance is one
constexpr size_t bytes_a_node = 8;     // of a file, which cost as much as one node does

using columns = std::array<float, 16>;
constexpr columns identity = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};

// One of the model's nodes.
struct placed_node {
    int node = -1; // the file's, for its children
    int mesh = -1, skin = -1;
    size_t depth = 0;
};

// A primitive with only the vertices that it uses.
struct surface {
    std::vector<mesh_vertex> vertices;
    std::vector<uint32_t> corners;
    std::vector<mesh_skin> skins; // with the joints of the node's skin; empty if it has no weights
    uint32_t material = 0;
};

struct scene_reader {
    source &from;
    std::vector<gltf_image> images;
    std::vector<placed_node> nodes;
    std::vector<uint32_t> numbers; // the model's node for each of the file's
    std::map<int, gltf_material> materials;
};

// The importer has filled in its error.
struct refused {};

void check_node_count(size_t count) {
    if (count > most_nodes) {
        throw std::runtime_error("it has more nodes and instances than the limit of 1 million");
    }
}

uint32_t add_node(scene_reader &r, const std::string &name, uint32_t parent, const columns &matrix,
                  placed_node placed) {
    placed.depth = parent == MODEL_NONE ? 0 : r.nodes[parent].depth + 1;
    if (placed.depth > r.from.file.nodes.size() + 1) {
        throw std::runtime_error("the file is damaged: a node is its own ancestor");
    }
    check_node_count(r.nodes.size() + 1);
    r.nodes.push_back(placed);
    return import_add_node(r.from.im, name.c_str(), parent, matrix.data());
}

uint32_t add_node(scene_reader &r, const std::string &name, uint32_t parent, heft_transform pose,
                  heft_vec3 s, placed_node placed) {
    const heft_vec3 p = pose.position;
    const auto [x, y, z, w] = pose.rotation;
    // clang-format off
    const columns matrix = {
        (1 - 2 * (y * y + z * z)) * s.x, 2 * (x * y + z * w) * s.x, 2 * (x * z - y * w) * s.x, 0,
        2 * (x * y - z * w) * s.y, (1 - 2 * (x * x + z * z)) * s.y, 2 * (y * z + x * w) * s.y, 0,
        2 * (x * z + y * w) * s.z, 2 * (y * z - x * w) * s.z, (1 - 2 * (x * x + y * y)) * s.z, 0,
        p.x, p.y, p.z, 1};
    // clang-format on
    const uint32_t number = add_node(r, name, parent, matrix, placed);
    // A clip may replace one of the three, so a mirror stays on the axis that the file gave it.
    model_node &added = r.from.im->model->nodes.items[number];
    added.rest = {p, heft_quat_normalize(pose.rotation)};
    added.scale = s;
    return number;
}

template <size_t count>
std::array<float, count> numbers_or(const std::vector<double> &given, std::array<float, count> v) {
    if (!given.empty() && given.size() != count) {
        throw std::runtime_error("the file is damaged: a node's transform has the wrong length");
    }
    std::copy(given.begin(), given.end(), v.begin());
    return v;
}

void add_instances(scene_reader &r, const std::string &name, uint32_t parent,
                   const tinygltf::Value &attributes, int mesh) {
    std::map<std::string, accessor> found;
    size_t count = SIZE_MAX;
    for (const std::string &key : attributes.Keys()) {
        found[key] = r.from.read(member(attributes, key));
        count = std::min(count, found[key].count);
    }
    check_node_count(count);
    const accessor &turns = found["ROTATION"];
    const accessor &scales = found["SCALE"];
    for (size_t i = 0; i < count; i++) {
        const heft_vec3 axis = turns.vector(i);
        const heft_quat turn =
            heft_quat_normalize({axis.x, axis.y, axis.z, turns.count ? turns.real(i, 3) : 1});
        add_node(r, name + "_" + to_string(i), parent, {found["TRANSLATION"].vector(i), turn},
                 scales.count ? scales.vector(i) : heft_v3(1, 1, 1), {-1, mesh});
    }
}

void add_file_node(scene_reader &r, int index, uint32_t parent) {
    const tinygltf::Node &node = item(r.from.file.nodes, index, "node");
    const std::string name = node.name.empty() ? "nodes[" + to_string(index) + "]" : node.name;
    const tinygltf::Value &instancing = extension(node.extensions, GLTF_INSTANCING);
    const bool instanced = instancing.Has("attributes") && instancing.Get("attributes").IsObject();
    const placed_node placed = {index, instanced ? -1 : node.mesh, node.skin};
    const auto p = numbers_or<3>(node.translation, {0, 0, 0});
    const auto q = numbers_or<4>(node.rotation, {0, 0, 0, 1});
    const auto s = numbers_or<3>(node.scale, {1, 1, 1});
    const uint32_t number =
        node.matrix.empty()
            ? add_node(r, name, parent, {{p[0], p[1], p[2]}, {q[0], q[1], q[2], q[3]}},
                       {s[0], s[1], s[2]}, placed)
            : add_node(r, name, parent, numbers_or(node.matrix, identity), placed);
    uint32_t &first = item(r.numbers, index, "node");
    first = std::min(first, number);
    if (instanced) {
        add_instances(r, name, number, instancing.Get("attributes"), node.mesh);
    }
}

// The default scene's, or in a file with no scene, every node that has no parent.
std::vector<int> find_roots(const tinygltf::Model &file) {
    if (!file.scenes.empty()) {
        return item(file.scenes, std::max(file.defaultScene, 0), "scene").nodes;
    }
    std::vector<int> roots(file.nodes.size());
    std::iota(roots.begin(), roots.end(), 0);
    for (const tinygltf::Node &node : file.nodes) {
        for (const int child : node.children) {
            item(roots, child, "node") = -1;
        }
    }
    roots.erase(std::remove(roots.begin(), roots.end(), -1), roots.end());
    return roots;
}

void add_nodes(scene_reader &r) {
    const tinygltf::Model &file = r.from.file;
    const std::vector<int> roots = find_roots(file);
    r.numbers.assign(file.nodes.size(), MODEL_NONE);
    const uint32_t top =
        roots.size() == 1 ? MODEL_NONE : add_node(r, "ROOT", MODEL_NONE, identity, {});
    for (const int root : roots) {
        add_file_node(r, root, top);
    }
    for (uint32_t i = 0; i < r.nodes.size(); i++) {
        if (r.nodes[i].node >= 0) {
            for (const int child : item(file.nodes, r.nodes[i].node, "node").children) {
                add_file_node(r, child, i);
            }
        }
    }
    subprocess_allow(r.nodes.size() * bytes_a_node);
}

const gltf_material &use_material(scene_reader &r, int index) {
    if (!r.materials.count(index)) {
        const json_t *root = r.from.document.root;
        const json_t *material =
            json_array_get(json_object_get(root, "materials"), static_cast<size_t>(index));
        if (index >= 0 && !material) {
            throw std::runtime_error("the file is damaged: it has no material " + to_string(index));
        }
        r.materials[index] = gltf_add_material(r.from.im, root, material, r.images.data());
    }
    return r.materials[index];
}

void read_vertices(geometry &g, const gltf_material &material, const std::vector<uint32_t> &used,
                   surface &result) {
    accessor colours = g.attributes["COLOR_0"];
    colours.normalized = true; // some exporters forget to say so
    std::array<accessor, MESH_UV_SETS> uvs;
    for (size_t set = 0; set < uvs.size(); set++) {
        uvs[set] = g.attributes["TEXCOORD_" + to_string(material.uv_sets[set])];
        uvs[set] = !uvs[set].count && material.used_sets >> set & 1 ? g.attributes["TEXCOORD_0"]
                                                                    : uvs[set];
    }
    const accessor &positions = g.attributes["POSITION"];
    const accessor &normals = g.attributes["NORMAL"];
    result.vertices.reserve(used.size());
    for (const uint32_t i : used) {
        mesh_vertex v = {};
        v.position = positions.vector(i);
        v.normal = normals.vector(i);
        for (size_t set = 0; set < uvs.size(); set++) {
            (set ? v.more_uvs[set - 1] : v.uv) = {uvs[set].real(i, 0), uvs[set].real(i, 1)};
        }
        for (size_t k = 0; k < 4; k++) {
            v.colour[k] = k < colours.width ? mesh_colour_byte(colours.real(i, k)) : UINT8_MAX;
        }
        result.vertices.push_back(v);
    }
}

void read_skins(geometry &g, const std::vector<uint32_t> &used, surface &result) {
    for (int set = 0; g.attributes.count("WEIGHTS_" + to_string(set)); set++) {
        const accessor &joints = g.attributes["JOINTS_" + to_string(set)];
        const accessor &weights = g.attributes["WEIGHTS_" + to_string(set)];
        result.skins.resize(used.size());
        for (size_t i = 0; i < 4 * used.size(); i++) {
            const double joint = std::fmin(std::fabs(joints.get(used[i / 4], i % 4)), UINT16_MAX);
            import_add_weight(&result.skins[i / 4], static_cast<uint16_t>(joint),
                              weights.real(used[i / 4], i % 4));
        }
    }
}

surface read_surface(scene_reader &r, const tinygltf::Primitive &primitive) {
    geometry g = r.from.read(primitive);
    surface result;
    if (g.corners.empty()) {
        return result;
    }
    std::vector<uint32_t> numbers(g.attributes["POSITION"].count, MODEL_NONE);
    std::vector<uint32_t> used;
    for (size_t first = 0; first < g.corners.size(); first += 3) {
        const uint32_t *corners = &g.corners[first];
        for (size_t k = 0; k < 3 && *std::max_element(corners, corners + 3) < numbers.size(); k++) {
            if (numbers[corners[k]] == MODEL_NONE) {
                numbers[corners[k]] = static_cast<uint32_t>(used.size());
                used.push_back(corners[k]);
            }
            result.corners.push_back(numbers[corners[k]]);
        }
    }
    if (result.corners.size() < g.corners.size()) {
        import_warn(r.from.im,
                    "%zu triangles are left out: they use vertices that their mesh lacks",
                    (g.corners.size() - result.corners.size()) / 3);
    }
    const gltf_material &material = use_material(r, primitive.material);
    result.material = material.index;
    read_vertices(g, material, used, result);
    read_skins(g, used, result);
    return result;
}

// The model's joint for each of a skin's.
std::vector<uint16_t> use_skin(scene_reader &r, const tinygltf::Skin &skin, uint32_t node) {
    const bool bound = skin.inverseBindMatrices >= 0;
    const accessor binds = bound ? r.from.read(skin.inverseBindMatrices) : accessor();
    if (bound && (binds.count < skin.joints.size() || binds.width != identity.size())) {
        throw std::runtime_error("the file is damaged: a skin has fewer matrices than joints");
    }
    std::vector<uint16_t> joints;
    for (const int joint : skin.joints) {
        columns bind = identity;
        for (size_t k = 0; bound && k < bind.size(); k++) {
            bind[k] = binds.real(joints.size(), k);
        }
        const uint32_t own = item(r.numbers, joint, "node");
        joints.push_back(own == MODEL_NONE ? import_use_joint(r.from.im, node, nullptr)
                                           : import_use_joint(r.from.im, own, bind.data()));
    }
    return joints;
}

void add_surface(scene_reader &r, const surface &s, uint32_t node) {
    std::vector<mesh_skin> skins;
    if (r.nodes[node].skin >= 0 && !s.skins.empty()) {
        const std::vector<uint16_t> joints =
            use_skin(r, item(r.from.file.skins, r.nodes[node].skin, "skin"), node);
        skins = s.skins;
        for (mesh_skin &skin : skins) {
            for (size_t k = 0; k < 4; k++) {
                skin.joints[k] = skin.weights[k] > 0 ? item(joints, skin.joints[k], "joint") : 0;
            }
        }
    }
    const import_primitive primitive = {s.vertices.data(),
                                        skins.empty() ? nullptr : skins.data(),
                                        static_cast<uint32_t>(s.vertices.size()),
                                        s.corners.data(),
                                        static_cast<uint32_t>(s.corners.size() / 3),
                                        s.material};
    if (!import_add_primitive(r.from.im, node, &primitive)) {
        throw refused();
    }
}

// A mesh is unpacked once, and kept until the last node that has it.
void add_meshes(scene_reader &r) {
    const std::vector<tinygltf::Mesh> &meshes = r.from.file.meshes;
    std::map<int, uint64_t> users;
    for (const placed_node &node : r.nodes) {
        users[node.mesh]++;
    }
    users.erase(users.begin(), users.lower_bound(0));
    uint64_t triangles = 0;
    for (const auto &[mesh, count] : users) {
        for (const tinygltf::Primitive &primitive : item(meshes, mesh, "mesh").primitives) {
            triangles += count * std::min<uint64_t>(r.from.count_triangles(primitive), UINT32_MAX);
        }
    }
    if (!import_expect_triangles(r.from.im, triangles)) {
        throw refused();
    }
    r.images = r.from.read_images();
    std::map<int, std::vector<surface>> unpacked;
    for (uint32_t node = 0; node < r.nodes.size(); node++) {
        const int mesh = r.nodes[node].mesh;
        if (mesh < 0) {
            continue;
        }
        const std::vector<tinygltf::Primitive> &primitives = item(meshes, mesh, "mesh").primitives;
        std::vector<surface> &surfaces = unpacked[mesh];
        for (size_t i = 0; i < primitives.size(); i++) {
            if (i == surfaces.size()) {
                surfaces.push_back(read_surface(r, primitives[i]));
            }
            add_surface(r, surfaces[i], node);
        }
        import_end_part(r.from.im, node);
        if (--users[mesh] == 0) {
            unpacked.erase(mesh);
        }
    }
}

} // namespace
} // namespace gltf

bool import_gltf(importer *im, input *file) {
    gltf_document document;
    if (!gltf_open(&document, file, im->path, im->error)) {
        return false;
    }
    try {
        gltf::source from(im, document);
        gltf::scene_reader r = {from, {}, {}, {}, {}};
        gltf::add_nodes(r);
        gltf::add_meshes(r);
        if (im->rigged) {
            gltf::add_clips(from, r.numbers);
            gltf_read_humanoid(im->model, document.root, r.numbers.data(), r.numbers.size());
        }
        return true;
    } catch (const gltf::refused &) {
        return false;
    } catch (const std::runtime_error &fault) {
        return FAIL(im->error, "%s: %s", im->path, fault.what());
    } catch (const std::bad_alloc &) {
        return FAIL(im->error, "%s: the file is damaged, or there is too little memory for it",
                    im->path);
    }
}
