// Builds a model from what a format's reader finds: nodes first, then each node's primitives, then
// clips. It runs in a subprocess, whose end releases all that it takes.
#ifndef GAME_FILES_MODEL_IMPORT_H
#define GAME_FILES_MODEL_IMPORT_H

#include "files/input.h"
#include "files/model.h"
#include "files/model/affine.h"

typedef struct import_node {
    affine world;
    uint32_t last_joint; // of those that follow this node, or MODEL_NONE
} import_node;

typedef struct importer {
    const char *path;
    bool rigged;
    bool peeking; // stops at import_expect_triangles, with the count as the mesh's
    struct model *model;
    failure *error;
    LIST(import_node) nodes;       // beside the model's
    LIST(uint32_t) earlier_joints; // for each joint, the one before it on its node
} importer;

// Triangles of one material, in their node's frame.
typedef struct import_primitive {
    const mesh_vertex *vertices; // a zero normal is one to be made
    const mesh_skin *skins;      // null for a rigid mesh; the weights may have any sum
    uint32_t vertex_count;
    const uint32_t *corners; // three for each triangle, each below vertex_count
    uint32_t triangle_count;
    uint32_t material; // the model's
} import_primitive;

// Each reads a whole file.
bool import_gltf(importer *im, input *file);
bool import_assimp(importer *im, input *file);

// Parents come first. Gives the node's number.
uint32_t import_add_node(importer *im, const char *name, uint32_t parent, const float columns[16]);

// Meshes that share a skin share its joints. A null `inverse_bind` makes a rigid joint.
uint16_t import_use_joint(importer *im, uint32_t node, const float inverse_bind[16]);

// Keeps the four heaviest.
void import_add_weight(mesh_skin *skin, uint16_t joint, float weight);

// Passes over a key that is not finite, or not later than the last. The curve has room.
void import_add_key(model_curve *curve, model_key key);

// Refuses a skeleton with numbers that are not finite.
bool import_check_rig(const importer *im);

// Refuses a model past the limit before any work is done, and makes room for one within it.
bool import_expect_triangles(const importer *im, uint64_t count);

bool import_add_primitive(importer *im, uint32_t node, const import_primitive *primitive);

// Makes a part of the primitives since the last one, if they have any triangles.
void import_end_part(importer *im, uint32_t node);

// Reads a file that the model refers to. Plain files only: a pipe or a device might never end.
bool import_read_companion(const char *model_path, const char *name, input *content);

// Decodes a picture's file, whose bytes are null when it is missing, and takes it over. Gives the
// texture's number, or MODEL_NONE after a warning.
uint32_t import_add_texture(importer *im, const char *name, input picture);

// The model's path is put before it.
void import_warn(importer *im, const char *format, ...) __attribute__((format(printf, 2, 3)));

#endif
