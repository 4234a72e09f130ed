#include "shapes/shapes.h"

#include "shapes/makers.h"

#include <stdio.h>
#include <string.h>

static const struct shape {
    const char *name;
    shape_maker *make;
} shapes[] = {
    {"arch", make_arch},       {"banner", make_banner},
    {"barrel", make_barrel},   {"battlement", make_battlement},
    {"brazier", make_brazier}, {"bunting", make_bunting},
    {"bush", make_bush},       {"buttress", make_buttress},
    {"crag", make_crag},       {"crate", make_crate},
    {"fence", make_fence},     {"gate", make_gate},
    {"grass", make_grass},     {"ivy", make_ivy},
    {"ladder", make_ladder},   {"pillar", make_pillar},
    {"pine", make_pine},       {"rock", make_rock},
    {"roof", make_roof},       {"ruin", make_ruin},
    {"target", make_target},   {"tower", make_tower},
    {"tree", make_tree},       {"turf", make_turf},
    {"urn", make_urn},         {"window", make_window},
};

static const struct {
    surface boxed, shaped;
    uint32_t rgb; // of the shaped one
} materials[LEVEL_MATERIAL_COUNT] = {
    [LEVEL_STONE] = {SURFACE_MASONRY, SURFACE_ROCK, PALETTE_SANDSTONE},
    [LEVEL_WOOD] = {SURFACE_PLANKS, SURFACE_GRAIN, PALETTE_WOOD},
    [LEVEL_METAL] = {SURFACE_PLATES, SURFACE_METAL, PALETTE_IRON},
    [LEVEL_GLASS] = {SURFACE_GLASS, SURFACE_GLASS, PALETTE_WHITE},
    [LEVEL_FLESH] = {SURFACE_PLAIN, SURFACE_PLAIN, PALETTE_STRAW},
};

static const struct shape *find_shape(const char *name) {
    for (size_t i = 0; i < COUNT_OF(shapes); i++) {
        if (strcmp(shapes[i].name, name) == 0) {
            return &shapes[i];
        }
    }
    return NULL;
}

static bool refuse_name(const char *name, failure *error) {
    char known[512] = "";
    for (size_t i = 0; i < COUNT_OF(shapes); i++) {
        const size_t used = strlen(known);
        snprintf(known + used, sizeof known - used, "%s%s", i > 0 ? ", " : "", shapes[i].name);
    }
    return FAIL(error, "unknown shape '%.80s'; the shapes are %s", name, known);
}

static void stretch_to_fill(mesh *m, heft_vec3 size) {
    const mesh_bounds bounds = mesh_measure(m);
    const heft_vec3 span = heft_subtract(bounds.high, bounds.low);
    const heft_vec3 middle = heft_lerp(bounds.low, bounds.high, 0.5f);
    const heft_vec3 scale = heft_v3(size.x / span.x, size.y / span.y, size.z / span.z);
    mesh_transform(
        m, scale,
        heft_transform_at(heft_v3(-middle.x * scale.x, -middle.y * scale.y, -middle.z * scale.z)));
}

bool shape_build(model *m, const char *name, heft_vec3 size, level_material material,
                 failure *error) {
    *m = (model){0};
    const struct shape *shape = find_shape(name);
    if (!shape) {
        return refuse_name(name, error);
    }
    kit k = kit_start(m);
    kit_use(&k, materials[material].shaped, materials[material].rgb);
    shape->make(&k, size);
    stretch_to_fill(&m->mesh, size);
    model_end_part(m, name);
    return true;
}

uint32_t shape_count_triangles(const char *name, heft_vec3 size, level_material material) {
    const struct shape *shape = find_shape(name);
    uint32_t triangles = 0;
    if (shape) {
        model empty = {0};
        kit k = kit_start(&empty);
        k.tally = &triangles;
        kit_use(&k, materials[material].shaped, materials[material].rgb);
        shape->make(&k, size);
    }
    return triangles;
}

float shape_wall_thickness(const char *name, heft_vec3 size) {
    static const struct {
        const char *name;
        float share; // of its least side
    } containers[] = {{"barrel", 0.045f}, {"crate", 0.035f}, {"urn", 0.035f}};
    const float thickest = 10.0f; // m, that a def may have
    for (size_t i = 0; i < COUNT_OF(containers); i++) {
        if (strcmp(containers[i].name, name) == 0) {
            const float side = heft_min(size.x, heft_min(size.y, size.z));
            return heft_min(containers[i].share * side, thickest);
        }
    }
    return 0.0f;
}

const char *shape_name(uint32_t index) {
    return index < COUNT_OF(shapes) ? shapes[index].name : NULL;
}

surface shape_box_surface(level_material material) {
    return materials[material].boxed;
}
