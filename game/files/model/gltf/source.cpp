#include "files/model/gltf/source.hpp"

#include <draco/compression/decode.h>
#include <meshoptimizer.h>

extern "C" {
#include "files/model/picture.h"
#include "files/model/subprocess.h"
}

namespace gltf {
namespace {

constexpr uint64_t most_unpacked_bytes = 1024 * MEBIBYTE;
constexpr uint64_t most_pixels = uint64_t{1} << 30;
constexpr size_t most_elements = size_t{3} * MODEL_MOST_TRIANGLES;
constexpr size_t unpacked_bytes_a_byte = 16; // using this many costs no more than a byte of a file
constexpr size_t widest_meshopt_element = 256;

[[noreturn]] void damaged(const std::string &what) {
    throw std::runtime_error("the file is damaged or cut short: " + what);
}

template <typename Number> double load(const char *at, bool normalized) {
    Number value;
    memcpy(&value, at, sizeof value);
    const auto largest = static_cast<double>(std::numeric_limits<Number>::max());
    return normalized ? std::max(value / largest, -1.0) : value;
}

size_t component_size(int type) {
    const int size = tinygltf::GetComponentSizeInBytes(static_cast<uint32_t>(type));
    if (size <= 0) {
        damaged("an accessor has the component type " + to_string(type));
    }
    return static_cast<size_t>(size);
}

input slice(input whole, size_t offset, size_t size, const std::string &what) {
    if (offset > whole.size || size > whole.size - offset) {
        damaged(what + " runs past the end of its data");
    }
    return {whole.bytes + offset, size};
}

// A data URI, or a file beside the model. The bytes are null when there is no such thing.
input read_uri(const char *model_path, const char *uri) {
    input content = {};
    if (strncmp(uri, "data:", 5) != 0) {
        import_read_companion(model_path, uri, &content);
        return content;
    }
    // tinygltf knows only a few media types, and the bytes say more than the type does.
    const char *encoded = strstr(uri, ";base64,");
    std::vector<unsigned char> bytes;
    std::string ignored;
    if (encoded &&
        tinygltf::DecodeDataURI(&bytes, ignored,
                                std::string("data:application/octet-stream") + encoded, 0, false)) {
        content = input_copy(bytes.data(), bytes.size());
    }
    return content;
}

bool has_faces(const tinygltf::Primitive &primitive) {
    return primitive.mode >= TINYGLTF_MODE_TRIANGLES && primitive.attributes.count("POSITION");
}

// Which element of a list, a strip or a fan is a triangle's corner.
size_t corner_element(int mode, size_t triangle, size_t corner) {
    if (mode == TINYGLTF_MODE_TRIANGLE_STRIP) {
        return triangle + (triangle % 2 && corner < 2 ? 1 - corner : corner);
    }
    if (mode == TINYGLTF_MODE_TRIANGLE_FAN) {
        return corner ? triangle + corner : 0;
    }
    return 3 * triangle + corner;
}

int gltf_type(draco::DataType type) {
    static const std::map<draco::DataType, int> types = {
        {draco::DT_INT8, TINYGLTF_COMPONENT_TYPE_BYTE},
        {draco::DT_UINT8, TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE},
        {draco::DT_INT16, TINYGLTF_COMPONENT_TYPE_SHORT},
        {draco::DT_UINT16, TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT},
        {draco::DT_INT32, TINYGLTF_COMPONENT_TYPE_INT},
        {draco::DT_UINT32, TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT},
        {draco::DT_FLOAT32, TINYGLTF_COMPONENT_TYPE_FLOAT}};
    return types.count(type) ? types.at(type) : 0;
}

} // namespace

const tinygltf::Value &extension(const tinygltf::ExtensionMap &extensions, const char *name) {
    static const tinygltf::Value none;
    const auto found = extensions.find(name);
    return found != extensions.end() && found->second.IsObject() ? found->second : none;
}

int member(const tinygltf::Value &object, const std::string &key, int otherwise) {
    return object.Has(key) && object.Get(key).IsInt() ? object.Get(key).Get<int>() : otherwise;
}

double accessor::get(size_t element, size_t component) const {
    if (!bytes || component >= width) {
        return 0;
    }
    const char *at = bytes + element * stride + component * component_size(type);
    switch (type) {
    case TINYGLTF_COMPONENT_TYPE_BYTE:
        return load<int8_t>(at, normalized);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE:
        return load<uint8_t>(at, normalized);
    case TINYGLTF_COMPONENT_TYPE_SHORT:
        return load<int16_t>(at, normalized);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT:
        return load<uint16_t>(at, normalized);
    case TINYGLTF_COMPONENT_TYPE_INT:
        return load<int32_t>(at, normalized);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT:
        return load<uint32_t>(at, normalized);
    case TINYGLTF_COMPONENT_TYPE_FLOAT:
        return load<float>(at, false);
    default:
        return load<double>(at, false);
    }
}

float accessor::real(size_t element, size_t component) const {
    return static_cast<float>(get(element, component));
}

heft_vec3 accessor::vector(size_t element) const {
    return heft_v3(real(element, 0), real(element, 1), real(element, 2));
}

size_t accessor::make_room() {
    stride = width * component_size(type);
    unpacked = std::make_shared<std::vector<char>>(count * stride);
    bytes = unpacked->data();
    return stride;
}

source::source(importer *owner, const gltf_document &opened) : im(owner), document(opened) {
    const std::unique_ptr<char, decltype(&free)> text(gltf_geometry_text(&document, im->rigged),
                                                      free);
    std::string cause;
    std::string ignored;
    if (!tinygltf::TinyGLTF().LoadASCIIFromString(&file, &cause, &ignored, text.get(),
                                                  static_cast<unsigned>(strlen(text.get())), "")) {
        throw std::runtime_error("cannot be read as glTF: " + cause.substr(0, cause.find('\n')));
    }
}

input source::buffer(int index) {
    if (buffers.count(index)) {
        return buffers[index];
    }
    const json_t *described =
        json_array_get(json_object_get(document.root, "buffers"), static_cast<size_t>(index));
    const char *uri = json_string_value(json_object_get(described, "uri"));
    const input content = uri ? read_uri(im->path, uri) : document.binary;
    if (uri && !content.bytes && strncmp(uri, "data:", 5) != 0) {
        throw std::runtime_error("it needs the file \"" + std::string(uri).substr(0, 200) +
                                 "\", which cannot be read");
    }
    if (!described || !content.bytes) {
        damaged("buffer " + to_string(index) + " has no data");
    }
    const json_int_t size = json_integer_value(json_object_get(described, "byteLength"));
    slice(content, 0, static_cast<size_t>(size), "buffer " + to_string(index));
    return buffers[index] = content;
}

input source::unpack_meshopt(const tinygltf::Value &packing) {
    const auto size = [&](const char *key) { return static_cast<size_t>(member(packing, key, 0)); };
    const auto is = [&](const char *key, const char *word) {
        return packing.Has(key) && packing.Get(key).Get<std::string>() == word;
    };
    const size_t count = size("count");
    const size_t stride = size("byteStride");
    const bool vertices = is("mode", "ATTRIBUTES");
    const bool triangles = is("mode", "TRIANGLES");
    const bool octahedral = is("filter", "OCTAHEDRAL");
    const bool quaternion = is("filter", "QUATERNION");
    const bool exponential = is("filter", "EXPONENTIAL");
    // The decoders only assert these.
    const bool fits = vertices ? stride > 0 && stride % 4 == 0 && stride <= widest_meshopt_element
                               : (stride == 2 || stride == 4) && !(triangles && count % 3);
    if (!fits || (octahedral && stride != 4 && stride != 8) || (quaternion && stride != 8) ||
        (exponential && !vertices)) {
        damaged("its meshopt data has the wrong stride");
    }
    if (count > most_unpacked_bytes || (unpacked_bytes += count * stride) > most_unpacked_bytes) {
        throw std::runtime_error("it unpacks to more than the limit of 1024 MiB");
    }
    const input packed = slice(buffer(member(packing, "buffer")), size("byteOffset"),
                               size("byteLength"), "meshopt data");
    subprocess_allow(count * stride / unpacked_bytes_a_byte);
    const input plain = {static_cast<char *>(memory_take(count, stride)), count * stride};
    auto *decode = meshopt_decodeVertexBuffer;
    if (triangles) {
        decode = meshopt_decodeIndexBuffer;
    } else if (!vertices) {
        decode = meshopt_decodeIndexSequence;
    }
    if (decode(plain.bytes, count, stride, reinterpret_cast<const unsigned char *>(packed.bytes),
               packed.size) != 0) {
        damaged("its meshopt data does not unpack");
    }
    if (octahedral) {
        meshopt_decodeFilterOct(plain.bytes, count, stride);
    } else if (quaternion) {
        meshopt_decodeFilterQuat(plain.bytes, count, stride);
    } else if (exponential) {
        meshopt_decodeFilterExp(plain.bytes, count, stride);
    }
    return plain;
}

input source::view(int index) {
    if (!views.count(index)) {
        const tinygltf::BufferView &v = item(file.bufferViews, index, "buffer view");
        const tinygltf::Value &packing = extension(v.extensions, GLTF_MESHOPT);
        views[index] = packing.IsObject() ? unpack_meshopt(packing)
                                          : slice(buffer(v.buffer), v.byteOffset, v.byteLength,
                                                  "buffer view " + to_string(index));
    }
    return views[index];
}

void source::point_at(accessor &a, int view_index, size_t offset, size_t stride) {
    const size_t size = a.width * component_size(a.type);
    a.stride = stride ? stride : size;
    const size_t span = a.count ? (a.count - 1) * a.stride + size : 0;
    a.bytes = slice(view(view_index), offset, span, "an accessor").bytes;
}

void source::apply_sparse(accessor &a, const tinygltf::Accessor &from) {
    const accessor base = a;
    accessor values = a;
    accessor places;
    places.width = 1;
    places.type = from.sparse.indices.componentType;
    places.count = values.count = static_cast<uint32_t>(from.sparse.count);
    point_at(places, from.sparse.indices.bufferView,
             static_cast<size_t>(from.sparse.indices.byteOffset), 0);
    point_at(values, from.sparse.values.bufferView,
             static_cast<size_t>(from.sparse.values.byteOffset), 0);
    const size_t size = a.make_room();
    for (size_t i = 0; base.bytes && i < a.count; i++) {
        memcpy(&(*a.unpacked)[i * size], base.bytes + i * base.stride, size);
    }
    for (size_t i = 0; i < places.count; i++) {
        const double place = places.get(i, 0);
        if (!(place >= 0 && place < static_cast<double>(a.count))) {
            damaged("a sparse accessor changes an element that it does not have");
        }
        memcpy(&(*a.unpacked)[static_cast<size_t>(place) * size], values.bytes + i * size, size);
    }
}

accessor source::read(int index) {
    const tinygltf::Accessor &from = item(file.accessors, index, "accessor");
    if (from.count > most_elements) {
        throw std::runtime_error("an accessor has more elements than the limit of " +
                                 to_string(most_elements / 1000000) + " million");
    }
    accessor a;
    a.count = from.count;
    a.width =
        static_cast<size_t>(tinygltf::GetNumComponentsInType(static_cast<uint32_t>(from.type)));
    a.type = from.componentType;
    a.normalized = from.normalized;
    if (from.bufferView >= 0) {
        // The stride: see gltf_geometry_text.
        const tinygltf::Value &stride =
            item(file.bufferViews, from.bufferView, "buffer view").extras;
        point_at(a, from.bufferView, from.byteOffset,
                 stride.IsInt() ? static_cast<uint32_t>(stride.Get<int>()) : 0);
    }
    if (from.sparse.isSparse) {
        apply_sparse(a, from);
    }
    return a;
}

uint64_t source::count_triangles(const tinygltf::Primitive &primitive) const {
    if (!has_faces(primitive)) {
        return 0;
    }
    const int indices =
        member(extension(primitive.extensions, GLTF_DRACO), "indices", primitive.indices);
    const size_t count =
        item(file.accessors, indices >= 0 ? indices : primitive.attributes.at("POSITION"),
             "accessor")
            .count;
    return primitive.mode == TINYGLTF_MODE_TRIANGLES ? count / 3 : std::max<size_t>(count, 2) - 2;
}

void source::unpack_draco(const tinygltf::Primitive &primitive, geometry &result) {
    const tinygltf::Value &packing = extension(primitive.extensions, GLTF_DRACO);
    const input packed = view(member(packing, "bufferView"));
    draco::DecoderBuffer stream;
    stream.Init(packed.bytes, packed.size);
    const auto decoded = draco::Decoder().DecodeMeshFromBuffer(&stream);
    if (!decoded.ok()) {
        damaged("its Draco data does not unpack: " + decoded.status().error_msg_string());
    }
    const draco::Mesh &m = *decoded.value();
    for (const auto &[name, index] : primitive.attributes) {
        const int id = member(packing.Get("attributes"), name);
        const draco::PointAttribute *from = m.GetAttributeByUniqueId(static_cast<uint32_t>(id));
        if (id < 0) {
            continue;
        }
        if (!from) {
            damaged("its Draco data has no " + name);
        }
        accessor &a = result.attributes[name];
        a.count = m.num_points();
        a.width = static_cast<size_t>(from->num_components());
        a.type = gltf_type(from->data_type());
        a.normalized = item(file.accessors, index, "accessor").normalized;
        const size_t size = a.make_room();
        for (uint32_t i = 0; i < a.count; i++) {
            memcpy(&(*a.unpacked)[i * size], from->GetAddressOfMappedIndex(draco::PointIndex(i)),
                   size);
        }
    }
    for (uint32_t i = 0; i < m.num_faces(); i++) {
        for (const draco::PointIndex &corner : m.face(draco::FaceIndex(i))) {
            result.corners.push_back(corner.value());
        }
    }
}

geometry source::read(const tinygltf::Primitive &primitive) {
    geometry result;
    if (!has_faces(primitive)) {
        return result;
    }
    const bool packed = extension(primitive.extensions, GLTF_DRACO).IsObject();
    if (packed) {
        unpack_draco(primitive, result);
    }
    for (const auto &[name, index] : primitive.attributes) {
        if (!result.attributes.count(name)) {
            result.attributes[name] = read(index);
        }
    }
    const accessor &positions = result.attributes["POSITION"];
    for (const auto &[name, a] : result.attributes) {
        if (a.count < positions.count) {
            damaged("a mesh has fewer " + name + " than positions");
        }
    }
    const accessor indices = primitive.indices >= 0 ? read(primitive.indices) : accessor();
    const size_t count = packed || !positions.bytes ? 0 : 3 * count_triangles(primitive);
    for (size_t i = 0; i < count; i++) {
        const size_t element = corner_element(primitive.mode, i / 3, i % 3);
        const double index =
            primitive.indices >= 0 ? indices.get(element, 0) : static_cast<double>(element);
        result.corners.push_back(index >= 0 && index < UINT32_MAX ? static_cast<uint32_t>(index)
                                                                  : UINT32_MAX);
    }
    return result;
}

std::vector<gltf_image> source::read_images() {
    const json_t *list = json_object_get(document.root, "images");
    std::vector<gltf_image> images(json_array_size(list));
    uint64_t pixels = 0;
    for (size_t i = 0; i < images.size(); i++) {
        const json_t *described = json_array_get(list, i);
        const json_t *held_in = json_object_get(described, "bufferView");
        const char *uri = json_string_value(json_object_get(described, "uri"));
        const char *name = json_string_value(json_object_get(described, "name"));
        gltf_image &image = images[i];
        image.name = uri && strncmp(uri, "data:", 5) != 0
                         ? uri
                         : memory_copy_text(name ? name : ("images[" + to_string(i) + "]").c_str());
        if (held_in) {
            image.file = view(static_cast<int>(json_integer_value(held_in)));
        } else if (uri) {
            image.file = read_uri(im->path, uri);
        }
        model_texture header = {};
        header.encoded = reinterpret_cast<uint8_t *>(image.file.bytes);
        header.encoded_size = image.file.size;
        if (header.encoded && picture_measure(&header) &&
            std::max(header.width, header.height) <= PICTURE_LONGEST_SIDE &&
            (pixels += uint64_t{header.width} * header.height) > most_pixels) {
            throw std::runtime_error(
                "its pictures have more pixels than the limit of 64 pictures of 4096 by 4096");
        }
    }
    return images;
}

} // namespace gltf
