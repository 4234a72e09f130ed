// Makes glTF files for tests. JSON is given with ' in place of ".
#ifndef TESTS_FILES_GLTF_MAKER_H
#define TESTS_FILES_GLTF_MAKER_H

#include "files/input.h"
#include "files/mesh.h"

#include <jansson.h>

// A cube from 0 to 1. Corner i has the bits of i as its x, y and z.
extern const float cube_positions[8][3];
extern const uint32_t cube_indices[36];

typedef struct gltf_maker {
    json_t *root;
    input bytes;
    FILE *stream;
} gltf_maker;

json_t *quoted_json(const char *format, ...) __attribute__((format(printf, 1, 2)));

// One node with the cube: accessor and view 0 are its positions, and 1 its indices.
void maker_start(gltf_maker *m);

// Replaces keys of the root.
#define maker_set(m, ...) json_object_update_new((m)->root, quoted_json(__VA_ARGS__))

// Gives the cube's primitive more attributes, and material 0 if there is one by then.
void maker_add_attributes(gltf_maker *m, const char *attributes);

// Each is numbered in its turn.
void maker_add_view(gltf_maker *m, const void *bytes, size_t size);
void maker_add_accessor(gltf_maker *m, const void *bytes, size_t size, const char *keys);
#define maker_add_floats(m, type, count, ...)                                                 \
    maker_add_accessor(m, (const float[]){__VA_ARGS__}, sizeof((const float[]){__VA_ARGS__}), \
                       "'componentType':5126,'type':'" type "','count':" #count)

// These replace the cube's data by the same, compressed.
void maker_pack_with_meshopt(gltf_maker *m);
void maker_pack_with_draco(gltf_maker *m);

// Writes a .glb file, and releases the maker.
void maker_save(gltf_maker *m, const char *path);

// Draco's encoder, which is C++. To be freed.
input encode_cube_with_draco(void);

#endif
