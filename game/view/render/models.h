// Models on the GPU.
#ifndef GAME_VIEW_RENDER_MODELS_H
#define GAME_VIEW_RENDER_MODELS_H

#include "view/render/programs.h"

// A material, ready to draw with.
typedef struct look {
    program_kind program;
    GLuint textures[MODEL_MAP_COUNT];
    float map_weights[MODEL_MAP_COUNT];    // how much each counts; 0 where there is none
    float uv_rows[2 * MODEL_MAP_COUNT][4]; // two for each map: a row of its transform, then its set
    float colour[4];
    float finish[2]; // roughness and metallic
    float emission[3];
    float cutoff; // a texel with less alpha is a hole; with 0, its alpha is opacity
    bool two_sided, see_through;
} look;

typedef struct model_run {
    look look;
    uint32_t first_index, index_count;
} model_run;

// Copies of a model share their pixels, and so share a texture that they read alike.
typedef struct shared_texture {
    const uint8_t *pixels;
    model_sampler sampler;
    bool srgb;
    GLuint name;
    uint32_t users;
    size_t bytes;
} shared_texture;

// Zero is empty.
typedef struct model_store {
    LIST(shared_texture) textures;
    uint32_t uploads;
    size_t bytes;
} model_store;

struct render_model {
    uint32_t serial;
    GLuint layout, vertices, indices;
    LIST(look) looks;     // by material number
    LIST(model_run) runs; // of triangles with one material
    LIST(GLuint) textures;
    heft_vec3 centre, half_size;
    size_t bytes;

    // Of a skinned model, for posing it.
    mesh_vertex *bound;
    mesh_skin *skin;
    uint32_t vertex_count;
};

render_model *model_upload(model_store *store, const model *source);
render_model *model_upload_piece(model_store *store, const mesh *source, const render_model *like,
                                 const model_material *beyond);
void model_release(model_store *store, render_model *uploaded);

// Points a vertex attribute at floats in the bound buffer.
void point_attribute(GLuint location, GLint floats, size_t stride, size_t offset);

#endif
