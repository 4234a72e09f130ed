// How much of an object is left.
#include "sim/structures.h"

// The divergence theorem, about the middle of the bounds so that a small hole costs little.
static float enclosed_volume(const mesh *m, mesh_bounds bounds) {
    const heft_vec3 middle = heft_lerp(bounds.low, bounds.high, 0.5f);
    double volume = 0;
    for (uint32_t i = 0; i < m->triangle_count; i++) {
        heft_vec3 corners[3];
        for (uint32_t k = 0; k < 3; k++) {
            corners[k] = heft_subtract(m->vertices[m->indices[3 * i + k]].position, middle);
        }
        volume += (double)heft_dot(corners[0], heft_cross(corners[1], corners[2])) / 6;
    }
    return (float)fabs(volume);
}

float sim_object_volume(const sim *s, uint32_t index) {
    const sim_object *object = &s->objects[index];
    if (!object->present || object->spec->enemy) {
        return 0;
    }
    if (object->sections) {
        return heft_structure_get_info(object->structure->library).volume;
    }
    const heft_vec3 box = object->spec->box;
    return object->model ? enclosed_volume(&object->model->mesh, object->bounds)
                         : box.x * box.y * box.z;
}
