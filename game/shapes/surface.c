#include "shapes/surface.h"

#include <string.h>

static const struct {
    const char *name;
    float roughness, metallic, emission;
} surfaces[SURFACE_COUNT] = {
    [SURFACE_PLAIN] = {"heft.plain", 0.75f, 0.0f, 0.0f},
    [SURFACE_ROCK] = {"heft.rock", 0.95f, 0.0f, 0.0f},
    [SURFACE_GRAIN] = {"heft.grain", 0.7f, 0.0f, 0.0f},
    [SURFACE_METAL] = {"heft.metal", 0.42f, 0.75f, 0.0f},
    [SURFACE_LEAVES] = {"heft.leaves", 1.0f, 0.0f, 0.0f},
    [SURFACE_EMBER] = {"heft.ember", 1.0f, 0.0f, 3.0f},
    [SURFACE_MASONRY] = {"heft.masonry", 0.85f, 0.0f, 0.0f},
    [SURFACE_TURF] = {"heft.turf", 0.95f, 0.0f, 0.0f},
    [SURFACE_PLANKS] = {"heft.planks", 0.7f, 0.0f, 0.0f},
    [SURFACE_PLATES] = {"heft.plates", 0.4f, 0.8f, 0.0f},
    [SURFACE_GLASS] = {"heft.glass", 0.1f, 0.4f, 0.0f},
};

uint32_t surface_material(model *m, surface kind) {
    for (uint32_t i = 0; i < m->materials.count; i++) {
        if (strcmp(m->materials.items[i].name, surfaces[kind].name) == 0) {
            return i;
        }
    }
    model_material *material = model_add_material(m, surfaces[kind].name, 1.0f, 1.0f, 1.0f);
    material->roughness = surfaces[kind].roughness;
    material->metallic = surfaces[kind].metallic;
    material->blended = kind == SURFACE_GLASS;
    material->double_sided = kind == SURFACE_LEAVES;
    for (int i = 0; i < 3; i++) {
        material->emissive[i] = surfaces[kind].emission;
    }
    return m->materials.count - 1;
}

surface surface_of(const model_material *material) {
    for (int kind = 0; material->name && kind < SURFACE_COUNT; kind++) {
        if (strcmp(material->name, surfaces[kind].name) == 0) {
            return (surface)kind;
        }
    }
    return SURFACE_PLAIN;
}

float colour_to_linear(float channel) {
    return channel <= 0.04045f ? channel / 12.92f
                               : heft_exp(2.4f * heft_log((channel + 0.055f) / 1.055f));
}

heft_vec3 colour_of(uint32_t rgb) {
    return heft_v3(colour_to_linear((float)(rgb >> 16 & 255) / 255.0f),
                   colour_to_linear((float)(rgb >> 8 & 255) / 255.0f),
                   colour_to_linear((float)(rgb & 255) / 255.0f));
}
