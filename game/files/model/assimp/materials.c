#include "files/model/assimp/assimp.h"

#include "files/paths.h"

#include <assimp/material.h>
#include <string.h>

static float number_or(const struct aiMaterial *source, const char *key, unsigned type,
                       unsigned index, float otherwise) {
    float value = 0;
    const bool found =
        aiGetMaterialFloatArray(source, key, type, index, &value, NULL) == AI_SUCCESS;
    return found && isfinite(value) ? value : otherwise;
}

static float fraction(float value) {
    return isfinite(value) ? heft_clamp(value, 0, 1) : 1;
}

// "*3" is an index. Otherwise a texture is known by its file's name.
static const struct aiTexture *find_embedded(const struct aiScene *scene, const char *name) {
    if (*name == '*') {
        const unsigned long index = strtoul(name + 1, NULL, 10);
        return index < scene->mNumTextures ? scene->mTextures[index] : NULL;
    }
    for (unsigned i = 0; i < scene->mNumTextures; i++) {
        if (strcmp(path_name(scene->mTextures[i]->mFilename.data), path_name(name)) == 0) {
            return scene->mTextures[i];
        }
    }
    return NULL;
}

static input find_picture(const assimp_reader *r, const char *name) {
    const struct aiTexture *embedded = find_embedded(r->scene, name);
    if (embedded && embedded->mHeight == 0 && embedded->mWidth > 0) {
        return input_copy(embedded->pcData, embedded->mWidth);
    }
    input picture;
    import_read_companion(r->im->path, name, &picture);
    return picture;
}

// The material's texture of the first of two types that it has.
static uint32_t use_texture(assimp_reader *r, const struct aiMaterial *source,
                            enum aiTextureType type, enum aiTextureType otherwise) {
    struct aiString name;
    if (aiGetMaterialString(source, AI_MATKEY_TEXTURE(type, 0), &name) != AI_SUCCESS &&
        aiGetMaterialString(source, AI_MATKEY_TEXTURE(otherwise, 0), &name) != AI_SUCCESS) {
        return MODEL_NONE;
    }
    if (!json_object_get(r->texture_numbers, name.data)) {
        const uint32_t added = import_add_texture(r->im, name.data, find_picture(r, name.data));
        json_object_set_new_nocheck(r->texture_numbers, name.data, json_integer(added));
    }
    return (uint32_t)json_integer_value(json_object_get(r->texture_numbers, name.data));
}

static void read_textures(assimp_reader *r, const struct aiMaterial *source,
                          model_material *material) {
    static const enum aiTextureType types[MODEL_MAP_COUNT] = {
        [MODEL_MAP_COLOUR] = aiTextureType_DIFFUSE,
        [MODEL_MAP_NORMAL] = aiTextureType_NORMALS,
        [MODEL_MAP_OCCLUSION] = aiTextureType_LIGHTMAP,
        [MODEL_MAP_EMISSIVE] = aiTextureType_EMISSIVE};
    for (size_t k = 0; k < MODEL_MAP_COUNT; k++) {
        const uint32_t texture = use_texture(
            r, source, types[k], k == MODEL_MAP_COLOUR ? aiTextureType_BASE_COLOR : types[k]);
        material->maps[k] = (model_map){texture != MODEL_NONE, texture == MODEL_NONE ? 0 : texture};
    }
}

static void read_colours(const importer *im, const struct aiMaterial *source, model_material *m) {
    struct aiColor4D c = {m->colour[0], m->colour[1], m->colour[2], 1};
    const bool physical = aiGetMaterialColor(source, AI_MATKEY_BASE_COLOR, &c) == AI_SUCCESS &&
                          !path_has_extension(im->path, "fbx");
    if (!physical) {
        aiGetMaterialColor(source, AI_MATKEY_COLOR_DIFFUSE, &c);
        c.a = number_or(source, AI_MATKEY_OPACITY, 1);
        // In FBX a texture takes the colour's place, and some exporters mean the same by black.
        const bool replaced = path_has_extension(im->path, "fbx") || c.r + c.g + c.b == 0;
        c = replaced && m->maps[MODEL_MAP_COLOUR].used ? (struct aiColor4D){1, 1, 1, c.a} : c;
        c.a = c.a > 0 ? c.a : 1;
        m->blended = c.a < 1;
    }
    struct aiColor4D glow = {0};
    aiGetMaterialColor(source, AI_MATKEY_COLOR_EMISSIVE, &glow);
    memcpy(m->colour, (float[]){fraction(c.r), fraction(c.g), fraction(c.b), fraction(c.a)},
           sizeof m->colour);
    memcpy(m->emissive, (float[]){fraction(glow.r), fraction(glow.g), fraction(glow.b)},
           sizeof m->emissive);
}

static void read_finish(const struct aiMaterial *source, model_material *m) {
    const float shininess = number_or(source, AI_MATKEY_SHININESS, 0);
    const float rough =
        shininess > 0 ? 1 - sqrtf(shininess / MODEL_SHARPEST_SHININESS) : m->roughness;
    m->roughness = fraction(number_or(source, AI_MATKEY_ROUGHNESS_FACTOR, rough));
    m->metallic = fraction(number_or(source, AI_MATKEY_METALLIC_FACTOR, 0));
    int two_sided = 0;
    aiGetMaterialIntegerArray(source, AI_MATKEY_TWOSIDED, &two_sided, NULL);
    m->double_sided = two_sided != 0;
}

// Assimp restates a transform for a flipped v and a turn about the centre. This undoes that.
static void read_mapping(const struct aiMaterial *source, assimp_material *use) {
    int set = 0;
    aiGetMaterialIntegerArray(source, AI_MATKEY_UVWSRC(aiTextureType_DIFFUSE, 0), &set, NULL);
    use->uv_set = set > 0 && set < AI_MAX_NUMBER_OF_TEXTURECOORDS ? (unsigned)set : 0;
    float t[5] = {0, 0, 1, 1, 0}; // offset, scale, turn
    unsigned count = COUNT_OF(t);
    aiGetMaterialFloatArray(source, AI_MATKEY_UVTRANSFORM(aiTextureType_DIFFUSE, 0), t, &count);
    const float cosine = heft_cos(-t[4]);
    const float sine = heft_sin(-t[4]);
    const float across = t[0] - 0.5f * t[2] * (sine - cosine + 1);
    const float down = 0.5f * t[3] * (sine + cosine - 1) + 1 - t[3] - t[1];
    const float uv[2][3] = {{cosine * t[2], sine * t[3], across},
                            {-sine * t[2], cosine * t[3], down}};
    memcpy(use->uv, uv, sizeof uv);
}

const assimp_material *assimp_use_material(assimp_reader *r, unsigned index) {
    assimp_material *use = &r->materials[index];
    if (use->read) {
        return use;
    }
    const struct aiMaterial *source = r->scene->mMaterials[index];
    struct aiString name = {0};
    aiGetMaterialString(source, AI_MATKEY_NAME, &name);
    use->read = true;
    use->index = r->im->model->materials.count;
    model_material *material = model_add_material(r->im->model, name.data, 0.6f, 0.6f, 0.6f);
    read_textures(r, source, material);
    read_colours(r->im, source, material);
    read_finish(source, material);
    read_mapping(source, use);
    return use;
}
