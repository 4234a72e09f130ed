// Small files of every format, and checks that several suites share.
#ifndef TESTS_FILES_FIXTURES_H
#define TESTS_FILES_FIXTURES_H

#include "files/level.h"
#include "support/scratch.h"

#define SAMPLES HEFT_SOURCE_DIR "/tests/files/samples/"

// A cube from -0.5 to 0.5, of quads.
extern const char cube_obj[];

// Writes the triangle (0 0 0), (1 0 0), (0 2 0) in each format. Gives the files' names, then null.
const char *const *write_triangles(void);

// Writes that triangle as a .gltf file. `rest` has the scenes and nodes, and any other keys.
void write_gltf(const char *path, const char *rest);

// Writes that triangle in a text FBX file. `settings` are lines of its global settings.
void write_text_fbx(const char *path, const char *settings);

// The cube as cube.obj, with the materials "red" and "tiles" and a 2 by 2 texture.
void write_textured_cube(void);

// These fail the test with the error.
model must_load_model(const char *path);
level must_load_level(const char *path);
level must_parse_level(const char *text);
void must_save_level(const level *l, const char *path);

// Positive when the triangles face outward.
double mesh_volume(const mesh *m);

// Welded by exact position, each edge is used equally often in both directions.
bool mesh_is_closed(const mesh *m);

// The same text in UTF-16 with a byte order mark, to be freed. `text` is ASCII.
char *to_utf16(const char *text, bool big_endian, size_t *size);

#endif
