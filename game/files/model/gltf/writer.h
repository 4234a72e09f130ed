// tinygltf's writer, for C. Geometry and pictures are added one by one, and are numbered in that
// order. The rest of the file is given at the end, as JSON that uses those numbers.
#ifndef GAME_FILES_MODEL_GLTF_WRITER_H
#define GAME_FILES_MODEL_GLTF_WRITER_H

#include "base/failure.h"
#include "files/mesh.h"

#include <stdio.h>

typedef struct glb_writer glb_writer;

// Each primitive gets this many sets of UVs, and colours if `coloured`.
glb_writer *glb_create(uint32_t uv_sets, bool coloured);
void glb_free(glb_writer *w);

void glb_add_image(glb_writer *w, const void *bytes, size_t size, const char *media_type);

// Adds triangles of one material to a mesh, which is the last or the next one.
void glb_add_primitive(glb_writer *w, uint32_t number, const char *name, const mesh *triangles);

// Returns their accessor's number.
int glb_add_matrices(glb_writer *w, const float *first, size_t stride, size_t count);

bool glb_finish(glb_writer *w, const char *json, FILE *out, failure *error);

#endif
