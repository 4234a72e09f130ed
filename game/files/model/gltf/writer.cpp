#include <heft/math.h>

#include <cstddef>
#include <cstdio>
#include <ostream>
#include <tiny_gltf.h>

extern "C" {
#include "base/memory.h"
#include "files/model/gltf/writer.h"
}

struct glb_writer {
    tinygltf::Model file;
    uint32_t uv_sets;
    bool coloured;
};

namespace {

constexpr int floats = TINYGLTF_COMPONENT_TYPE_FLOAT;
constexpr int shorts = TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT;

// Running out of memory ends the program, as it does in C.
template <typename Work> auto or_exhausted(Work work) {
    try {
        return work();
    } catch (const std::bad_alloc &) {
        memory_exhausted();
    }
}

template <typename Item> int append(std::vector<Item> &list, Item item) {
    list.push_back(std::move(item));
    return static_cast<int>(list.size() - 1);
}

// Packs `count` items of `size` bytes, which lie `stride` apart, into the one buffer.
int add_view(tinygltf::Model &file, const void *first, size_t size, size_t stride, size_t count) {
    std::vector<unsigned char> &bytes = file.buffers[0].data;
    tinygltf::BufferView view;
    view.buffer = 0;
    view.byteOffset = bytes.size();
    view.byteLength = size * count;
    bytes.resize((view.byteOffset + view.byteLength + 3) / 4 * 4);
    for (size_t i = 0; i < count; i++) {
        memcpy(&bytes[view.byteOffset + i * size], static_cast<const char *>(first) + i * stride,
               size);
    }
    return append(file.bufferViews, view);
}

int add_accessor(tinygltf::Model &file, const void *first, size_t stride, size_t count,
                 int component, int type, int target) {
    const int size = tinygltf::GetComponentSizeInBytes(static_cast<uint32_t>(component)) *
                     tinygltf::GetNumComponentsInType(static_cast<uint32_t>(type));
    tinygltf::Accessor accessor;
    accessor.bufferView = add_view(file, first, static_cast<size_t>(size), stride, count);
    accessor.componentType = component;
    accessor.type = type;
    accessor.count = count;
    file.bufferViews.back().target = target;
    return append(file.accessors, accessor);
}

tinygltf::Primitive make_primitive(glb_writer &w, const mesh &m) {
    tinygltf::Primitive primitive;
    const auto add = [&](const std::string &name, const void *first, size_t stride, int component,
                         int type) -> tinygltf::Accessor & {
        primitive.attributes[name] = add_accessor(w.file, first, stride, m.vertex_count, component,
                                                  type, TINYGLTF_TARGET_ARRAY_BUFFER);
        return w.file.accessors.back();
    };
    const mesh_vertex &v = m.vertices[0];
    const mesh_bounds bounds = mesh_measure(&m);
    tinygltf::Accessor &positions =
        add("POSITION", &v.position, sizeof v, floats, TINYGLTF_TYPE_VEC3);
    positions.minValues = {bounds.low.x, bounds.low.y, bounds.low.z};
    positions.maxValues = {bounds.high.x, bounds.high.y, bounds.high.z};
    add("NORMAL", &v.normal, sizeof v, floats, TINYGLTF_TYPE_VEC3);
    for (uint32_t set = 0; set < w.uv_sets; set++) {
        add("TEXCOORD_" + std::to_string(set), set ? &v.more_uvs[set - 1] : &v.uv, sizeof v, floats,
            TINYGLTF_TYPE_VEC2);
    }
    if (w.coloured) {
        add("COLOR_0", v.colour, sizeof v, TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE,
            TINYGLTF_TYPE_VEC4)
            .normalized = true;
    }
    if (m.skin) {
        add("JOINTS_0", m.skin->joints, sizeof *m.skin, shorts, TINYGLTF_TYPE_VEC4);
        add("WEIGHTS_0", m.skin->weights, sizeof *m.skin, floats, TINYGLTF_TYPE_VEC4);
    }
    // The low half of an index comes first, in memory as in glTF.
    const int width = m.vertex_count < UINT16_MAX ? shorts : TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT;
    primitive.indices =
        add_accessor(w.file, m.indices, sizeof *m.indices, 3 * size_t{m.triangle_count}, width,
                     TINYGLTF_TYPE_SCALAR, TINYGLTF_TARGET_ELEMENT_ARRAY_BUFFER);
    primitive.mode = TINYGLTF_MODE_TRIANGLES;
    primitive.material = static_cast<int>(m.materials[0]);
    return primitive;
}

// Errors stay on the FILE, for its owner to find.
struct file_buffer : std::streambuf {
    FILE *out = nullptr;
    uint64_t size = 0;

    std::streamsize xsputn(const char *bytes, std::streamsize count) override {
        fwrite(bytes, 1, static_cast<size_t>(count), out);
        size += static_cast<uint64_t>(count);
        return count;
    }
};

bool finish(tinygltf::Model &geometry, const char *json, FILE *out, failure *error) {
    tinygltf::TinyGLTF library;
    tinygltf::Model file;
    std::string cause;
    std::string ignored;
    if (!library.LoadASCIIFromString(&file, &cause, &ignored, json,
                                     static_cast<unsigned>(strlen(json)), "")) {
        return FAIL(error, "it cannot be written as glTF: %.200s", cause.c_str());
    }
    if (!geometry.buffers[0].data.empty()) {
        file.buffers = std::move(geometry.buffers);
    }
    file.bufferViews = std::move(geometry.bufferViews);
    file.accessors = std::move(geometry.accessors);
    file.meshes = std::move(geometry.meshes);
    file.images = std::move(geometry.images);
    file_buffer buffer;
    buffer.out = out;
    std::ostream stream(&buffer);
    library.WriteGltfSceneToStream(&file, stream, false, true);
    return buffer.size <= UINT32_MAX ||
           FAIL(error, "the model is larger than the 4 GiB that a GLB file holds");
}

} // namespace

glb_writer *glb_create(uint32_t uv_sets, bool coloured) {
    return or_exhausted([&] {
        auto *w = new glb_writer{{}, uv_sets, coloured};
        w->file.buffers.resize(1);
        return w;
    });
}

void glb_free(glb_writer *w) {
    delete w;
}

void glb_add_image(glb_writer *w, const void *bytes, size_t size, const char *media_type) {
    or_exhausted([&] {
        tinygltf::Image image;
        image.bufferView = add_view(w->file, bytes, size, size, 1);
        image.mimeType = media_type;
        append(w->file.images, image);
    });
}

void glb_add_primitive(glb_writer *w, uint32_t number, const char *name, const mesh *triangles) {
    or_exhausted([&] {
        w->file.meshes.resize(size_t{number} + 1);
        w->file.meshes.back().name = name;
        w->file.meshes.back().primitives.push_back(make_primitive(*w, *triangles));
    });
}

int glb_add_matrices(glb_writer *w, const float *first, size_t stride, size_t count) {
    return or_exhausted(
        [&] { return add_accessor(w->file, first, stride, count, floats, TINYGLTF_TYPE_MAT4, 0); });
}

bool glb_finish(glb_writer *w, const char *json, FILE *out, failure *error) {
    return or_exhausted([&] { return finish(w->file, json, out, error); });
}
