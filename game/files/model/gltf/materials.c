// Keeps a material's JSON for written pieces, and reads from it what the game draws.
#include "files/model/gltf/document.h"

#include "files/model/gltf/material_json.h"
#include "files/model/picture.h"

#include <string.h>

#define USUAL_CUTOFF 0.5f
#define BRIGHTEST_GLOW 1000.0f
#define DARKEST_DIFFUSE 0.05f // the sum of the channels, below which a surface is a metal
#define MAPPED_ROUGHNESS 0.7f // stands in for a map of glossiness

typedef struct material_reader {
    importer *im;
    const json_t *root;
    gltf_image *images;
    gltf_material result;
} material_reader;

static const json_t *item_of(const json_t *root, const char *list, const json_t *index) {
    const json_t *items = json_object_get(root, list);
    return json_is_integer(index) ? json_array_get(items, (size_t)json_integer_value(index)) : NULL;
}

static float number_or(const json_t *value, float otherwise) {
    const float number = (float)json_number_value(value);
    return json_is_number(value) && isfinite(number) ? number : otherwise;
}

static float member_or(const json_t *object, const char *key, float otherwise) {
    return number_or(json_object_get(object, key), otherwise);
}

static float element_or(const json_t *object, const char *key, size_t index, float otherwise) {
    return number_or(json_array_get(json_object_get(object, key), index), otherwise);
}

static uint32_t add_image(importer *im, const gltf_image *image, bool ktx2) {
    const model_texture carried = {.encoded = (uint8_t *)image->file.bytes,
                                   .encoded_size = image->file.size};
    if (!ktx2 || picture_format_of(&carried) != PICTURE_KTX2) {
        return import_add_texture(im, image->name, image->file);
    }
    *LIST_APPEND(im->model->textures) = carried;
    return im->model->textures.count - 1;
}

// Turns the "source" of a texture, or of its extension, into one of the model's textures, or takes
// it out. Gives the image.
static gltf_image *use_source(material_reader *r, json_t *holder, bool ktx2) {
    const json_t *source = json_object_get(holder, "source");
    gltf_image *image =
        item_of(r->root, "images", source) ? &r->images[json_integer_value(source)] : NULL;
    if (image && !image->added) {
        image->added = true;
        image->texture = add_image(r->im, image, ktx2);
    } else if (source && !image) {
        import_warn(r->im, "a texture uses an image that the file does not have");
    }
    json_object_del(holder, "source");
    if (!image || image->texture == MODEL_NONE) {
        return NULL;
    }
    json_object_set_new(holder, "source", json_integer(image->texture));
    return image;
}

// The model's texture that can be drawn for a reference, or MODEL_NONE.
static uint32_t drawn_texture(const model *m, const json_t *reference) {
    const json_t *texture = json_object_get(reference, "index");
    const json_t *const holders[] = {gltf_extension(texture, GLTF_WEBP), texture};
    for (size_t i = 0; i < COUNT_OF(holders); i++) {
        const json_t *source = json_object_get(holders[i], "source");
        if (source && m->textures.items[json_integer_value(source)].pixels) {
            return (uint32_t)json_integer_value(source);
        }
    }
    return MODEL_NONE;
}

// Puts the texture and its sampler in the place of their numbers.
static bool inline_texture(void *user, json_t *reference) {
    material_reader *r = user;
    json_t *texture =
        json_deep_copy(item_of(r->root, "textures", json_object_get(reference, "index")));
    if (!json_is_object(texture)) {
        import_warn(r->im, "a material uses a texture that the file does not have");
        return false;
    }
    const json_t *sampler = item_of(r->root, "samplers", json_object_get(texture, "sampler"));
    json_object_del(texture, "sampler");
    json_object_set_new(texture, "sampler", json_deep_copy(sampler));
    json_object_set_new(reference, "index", texture);

    const bool has_picture = use_source(r, texture, false) != NULL;
    gltf_image *carried = NULL;
    json_t *extensions = json_object_get(texture, "extensions");
    const char *name;
    json_t *extension;
    void *next;
    json_object_foreach_safe(extensions, next, name, extension) {
        const bool ktx2 = strcmp(name, GLTF_KTX2) == 0;
        gltf_image *image =
            ktx2 || strcmp(name, GLTF_WEBP) == 0 ? use_source(r, extension, ktx2) : NULL;
        if (!image) {
            json_object_del(extensions, name);
        }
        if (image) {
            carried = image;
        }
    }
    if (carried && drawn_texture(r->im->model, reference) == MODEL_NONE && !carried->warned) {
        import_warn(r->im,
                    "its texture \"%.200s\" is KTX2, which pieces keep but the game cannot draw",
                    carried->name);
        carried->warned = true;
    }
    const uint64_t set = gltf_uv_set(reference);
    r->result.used_sets |= set < MESH_UV_SETS ? 1u << set : 0;
    return has_picture || carried;
}

// A UV set past those that a vertex has room for takes the place of one that the material spares.
static bool fit_uv_set(void *user, json_t *reference) {
    gltf_material *m = &((material_reader *)user)->result;
    const uint64_t set = gltf_uv_set(reference);
    if (set < MESH_UV_SETS) {
        return true;
    }
    uint32_t place = MESH_UV_SETS - 1;
    while (place > 0 && m->uv_sets[place] != set && (m->used_sets & 1u << place)) {
        place--;
    }
    m->uv_sets[place] = m->used_sets & 1u << place ? m->uv_sets[place] : (uint32_t)set;
    m->used_sets |= 1u << place;
    json_object_set_new(gltf_uv_chooser(reference), "texCoord", json_integer(place));
    return true;
}

static model_map read_map(const model *m, json_t *reference) {
    const uint32_t texture = drawn_texture(m, reference);
    if (texture == MODEL_NONE) {
        return (model_map){0};
    }
    const json_t *transform = gltf_extension(reference, "KHR_texture_transform");
    const float cosine = heft_cos(member_or(transform, "rotation", 0));
    const float sine = heft_sin(member_or(transform, "rotation", 0));
    const float across = element_or(transform, "scale", 0, 1);
    const float down = element_or(transform, "scale", 1, 1);
    const json_t *sampler = json_object_get(json_object_get(reference, "index"), "sampler");
    return (model_map){
        .used = true,
        .texture = texture,
        .uv_set = (uint32_t)gltf_uv_set(reference),
        .uv_matrix = {{cosine * across, sine * down, element_or(transform, "offset", 0, 0)},
                      {-sine * across, cosine * down, element_or(transform, "offset", 1, 0)}},
        .transformed = transform != NULL,
        .weakening = 1 - member_or(reference, "scale", member_or(reference, "strength", 1)),
        .sampler = {(uint16_t)json_integer_value(json_object_get(sampler, "wrapS")),
                    (uint16_t)json_integer_value(json_object_get(sampler, "wrapT")),
                    (uint16_t)json_integer_value(json_object_get(sampler, "magFilter")),
                    (uint16_t)json_integer_value(json_object_get(sampler, "minFilter"))}};
}

static void read_colour(const json_t *holder, const char *key, float colour[4]) {
    for (size_t k = 0; k < 4; k++) {
        colour[k] = heft_clamp(element_or(holder, key, k, 1), 0, 1);
    }
}

// The older way to describe a surface, in which a metal has a black diffuse colour.
static void read_specular_glossiness(const model *m, const json_t *older, model_material *to) {
    read_colour(older, "diffuseFactor", to->colour);
    to->maps[MODEL_MAP_COLOUR] = read_map(m, json_object_get(older, "diffuseTexture"));
    to->maps[MODEL_MAP_METALLIC_ROUGHNESS] = (model_map){0};
    to->roughness = 1 - heft_clamp(member_or(older, "glossinessFactor", 1), 0, 1);
    to->metallic = 0;
    if (json_object_get(older, "specularGlossinessTexture")) {
        to->roughness = heft_max(to->roughness, MAPPED_ROUGHNESS);
    } else if (to->colour[0] + to->colour[1] + to->colour[2] < DARKEST_DIFFUSE) {
        const float alpha = to->colour[3];
        read_colour(older, "specularFactor", to->colour);
        to->colour[3] = alpha;
        to->metallic = 1;
    }
}

static void read_drawn(const model *m, const json_t *from, model_material *to) {
    for (model_map_kind k = 0; k < MODEL_MAP_COUNT; k++) {
        to->maps[k] = read_map(m, json_object_get(gltf_map_holder(from, k), gltf_map_key(k)));
    }
    const json_t *physical = gltf_map_holder(from, MODEL_MAP_COLOUR);
    read_colour(physical, "baseColorFactor", to->colour);
    to->roughness = heft_clamp(member_or(physical, "roughnessFactor", 1), 0, 1);
    to->metallic = heft_clamp(member_or(physical, "metallicFactor", 1), 0, 1);
    const json_t *older = gltf_extension(from, "KHR_materials_pbrSpecularGlossiness");
    if (older) {
        read_specular_glossiness(m, older, to);
    }
    // Without its map, a factor would make all of it glow or turn to metal.
    const bool undrawn_glow =
        json_object_get(from, "emissiveTexture") && !to->maps[MODEL_MAP_EMISSIVE].used;
    if (json_object_get(physical, "metallicRoughnessTexture") &&
        !to->maps[MODEL_MAP_METALLIC_ROUGHNESS].used) {
        to->metallic = 0;
    }
    const float strength =
        member_or(gltf_extension(from, "KHR_materials_emissive_strength"), "emissiveStrength", 1);
    for (size_t k = 0; k < 3 && !undrawn_glow; k++) {
        to->emissive[k] =
            heft_clamp(strength * element_or(from, "emissiveFactor", k, 0), 0, BRIGHTEST_GLOW);
    }
    const char *mode = json_string_value(json_object_get(from, "alphaMode"));
    to->double_sided = json_is_true(json_object_get(from, "doubleSided"));
    to->blended = mode && strcmp(mode, "BLEND") == 0;
    if (mode && strcmp(mode, "MASK") == 0) {
        to->alpha_cutoff = heft_clamp(member_or(from, "alphaCutoff", USUAL_CUTOFF), 0, 1);
    }
}

static bool has_lost(const json_t *given, const json_t *own, model_map_kind kind) {
    return json_object_get(gltf_map_holder(given, kind), gltf_map_key(kind)) &&
           !json_object_get(gltf_map_holder(own, kind), gltf_map_key(kind));
}

// Makes the colour map's UV set the first, which is the one that every piece keeps.
static void put_colour_set_first(gltf_material *use, model_material *material) {
    const uint32_t colour = material->swapped_uv_set = material->maps[MODEL_MAP_COLOUR].uv_set;
    for (size_t k = 0; k < MODEL_MAP_COUNT; k++) {
        material->maps[k].uv_set = model_swap_uv_set(material, material->maps[k].uv_set);
    }
    const uint32_t first = use->uv_sets[0];
    use->uv_sets[0] = use->uv_sets[colour];
    use->uv_sets[colour] = first;
    use->used_sets |= colour ? 1u | 1u << colour : 0;
}

gltf_material gltf_add_material(importer *im, const json_t *root, const json_t *material,
                                gltf_image *images) {
    material_reader r = {im, root, images, {im->model->materials.count}};
    for (uint32_t set = 0; set < MESH_UV_SETS; set++) {
        r.result.uv_sets[set] = set;
    }
    json_t *own = json_is_object(material) ? json_deep_copy(material) : json_object();
    gltf_visit_textures(own, inline_texture, &r);
    gltf_visit_textures(own, fit_uv_set, &r);
    // A missing picture takes with it the factor that it scaled.
    if (has_lost(material, own, MODEL_MAP_EMISSIVE)) {
        json_object_del(own, "emissiveFactor");
    }
    if (has_lost(material, own, MODEL_MAP_METALLIC_ROUGHNESS)) {
        json_object_set_new(gltf_map_holder(own, MODEL_MAP_METALLIC_ROUGHNESS), "metallicFactor",
                            json_integer(0));
    }
    const char *name = json_string_value(json_object_get(own, "name"));
    model_material *added = model_add_material(im->model, name ? name : "", 1, 1, 1);
    read_drawn(im->model, own, added);
    put_colour_set_first(&r.result, added);
    added->gltf = json_dumps(own, JSON_COMPACT);
    json_decref(own);
    return r.result;
}
