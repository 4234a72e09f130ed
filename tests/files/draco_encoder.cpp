#include <heft/math.h>

#include <draco/compression/encode.h>
#include <draco/mesh/triangle_soup_mesh_builder.h>
#include <jansson.h>

extern "C" {
#include "files/gltf_maker.h"
}

input encode_cube_with_draco(void) {
    draco::TriangleSoupMeshBuilder builder;
    builder.Start(12);
    const int positions =
        builder.AddAttribute(draco::GeometryAttribute::POSITION, 3, draco::DT_FLOAT32);
    for (uint32_t face = 0; face < 12; face++) {
        const uint32_t *corners = &cube_indices[size_t{3} * face];
        builder.SetAttributeValuesForFace(positions, draco::FaceIndex(face),
                                          cube_positions[corners[0]], cube_positions[corners[1]],
                                          cube_positions[corners[2]]);
    }
    draco::Encoder encoder;
    encoder.SetAttributeQuantization(draco::GeometryAttribute::POSITION, 14);
    draco::EncoderBuffer packed;
    encoder.EncodeMeshToBuffer(*builder.Finalize(), &packed);
    return input_copy(packed.data(), packed.size());
}
