// The weight that a structure carries: that of the objects which the level says rest on it. It
// counts from the first damage, so that nothing which a level puts up falls by itself.
#include "sim/inner.h"
#include "sim/structures.h"

#define BEARING_DEPTH 0.1f // m of a support's surface that share a load
#define HEAVIEST_LOAD 1e7f // kg

// The share of an object's weight that is on one support: those that are left bear it equally.
static float share_on(const sim *s, const sim_object *object, const sim_object *support) {
    const level_group supports = object->spec->rests_on;
    uint32_t bearing = 0;
    bool bears = false;
    for (uint32_t i = 0; object->present && !object->loose && i < supports.count; i++) {
        const sim_object *other = &s->objects[supports.items[i]];
        if (sections_hold_up(s, other, object)) {
            bearing++;
            bears |= other == support;
        }
    }
    return bears ? 1.0f / (float)bearing : 0.0f;
}

static heft_load load_of(const sim *s, uint32_t index, const sim_object *support, float share) {
    const sim_object *object = &s->objects[index];
    const mesh_bounds place =
        form_place_bounds(object->bounds, heft_transform_relative(support->pose, object->pose));
    const heft_vec3 margin = {BEARING_DEPTH, BEARING_DEPTH, BEARING_DEPTH};
    const float density = form_fracture_def(&s->inner->forms, object->spec).density;
    return (heft_load){heft_subtract(place.low, margin), heft_add(place.high, margin),
                       heft_min(share * density * sim_object_volume(s, index), HEAVIEST_LOAD)};
}

void loads_update(sim *s, sim_object *support) {
    heft_load loads[HEFT_MAX_STRUCTURE_LOADS] = {0};
    uint32_t count = 0;
    for (uint32_t i = 0; i < s->inner->changing.count && count < COUNT_OF(loads); i++) {
        const uint32_t index = s->inner->changing.items[i];
        const float share = share_on(s, &s->objects[index], support);
        if (share > 0.0f && !s->objects[index].spec->enemy) {
            loads[count++] = load_of(s, index, support, share);
        }
    }
    heft_structure_set_loads(support->structure->library, loads, count);
}
