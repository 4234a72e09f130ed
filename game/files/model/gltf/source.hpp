// A glTF file as tinygltf has parsed it, with its bytes read and unpacked when they are asked for.
// What finds damage throws std::runtime_error.
#ifndef GAME_FILES_MODEL_GLTF_SOURCE_HPP
#define GAME_FILES_MODEL_GLTF_SOURCE_HPP

#include <heft/pose.h>

#include <cstdio>
#include <cstdlib>
#include <jansson.h>
#include <memory>
#include <stdexcept>
#include <tiny_gltf.h>

extern "C" {
#include "files/model/gltf/document.h"
}

namespace gltf {

using std::to_string;

// The item of a list that the file gives the number of.
template <typename List> auto &item(List &list, int index, const char *what) {
    if (index < 0 || static_cast<size_t>(index) >= list.size()) {
        throw std::runtime_error(std::string("the file is damaged: it has no ") + what + " " +
                                 to_string(index));
    }
    return list[static_cast<size_t>(index)];
}

// An extension's object, or a null value.
const tinygltf::Value &extension(const tinygltf::ExtensionMap &extensions, const char *name);

// A whole number in an extension.
int member(const tinygltf::Value &object, const std::string &key, int otherwise = -1);

// A checked run of elements. With no bytes, they are all zero.
struct accessor {
    const char *bytes = nullptr;
    size_t count = 0, stride = 0;
    size_t width = 0; // components in an element
    int type = TINYGLTF_COMPONENT_TYPE_FLOAT;
    bool normalized = false;
    std::shared_ptr<std::vector<char>> unpacked; // owns the bytes, where no buffer does

    // A component, or 0 past the element's width.
    double get(size_t element, size_t component) const;
    float real(size_t element, size_t component) const;
    heft_vec3 vector(size_t element) const;

    // Gives it bytes of its own, all zero. Returns the size of an element.
    size_t make_room();
};

// A primitive's data, as it is in buffers or comes from Draco.
struct geometry {
    std::map<std::string, accessor> attributes;
    std::vector<uint32_t> corners; // three for each triangle; not yet checked
};

class source {
  public:
    source(importer *owner, const gltf_document &opened);

    accessor read(int index);
    geometry read(const tinygltf::Primitive &primitive);
    uint64_t count_triangles(const tinygltf::Primitive &primitive) const;
    std::vector<gltf_image> read_images();

    importer *im;
    gltf_document document;
    tinygltf::Model file;

  private:
    input buffer(int index);
    input view(int index);
    input unpack_meshopt(const tinygltf::Value &packing);
    void point_at(accessor &a, int view_index, size_t offset, size_t stride);
    void apply_sparse(accessor &a, const tinygltf::Accessor &from);
    void unpack_draco(const tinygltf::Primitive &primitive, geometry &result);

    std::map<int, input> buffers, views;
    uint64_t unpacked_bytes = 0;
};

// `numbers` has the model's node, or MODEL_NONE, for each of the file's.
void add_clips(source &from, const std::vector<uint32_t> &numbers);

} // namespace gltf

#endif
