// Measures the chunks, from their rounded positions: the figures are those of the mesh that the
// caller gets.
#include "fracture/chunk.h"

// A chunk whose volume is less than its area times this many gaps between floats is a sliver.
#define MEASURE_THINNEST 0.5

static bool measure_is_collapsed(const heft_vertex *vertices, const uint32_t corners[3]) {
    bool collapsed = false;
    for (int i = 0; i < 3; i++) {
        const heft_vec3 a = vertices[corners[i]].position;
        const heft_vec3 b = vertices[corners[(i + 1) % 3]].position;
        collapsed |= a.x == b.x && a.y == b.y && a.z == b.z;
    }
    return collapsed;
}

// A triangle with two equal corners has edges that cancel, so the mesh is as closed without it.
static heft_mass_sums measure_sum(const heft_assembly *assembly, heft_chunk *chunk, dvec origin) {
    const heft_vertex *vertices = assembly->vertices + chunk->first_vertex;
    uint32_t *indices = assembly->indices + 3 * (size_t)chunk->first_triangle;
    uint32_t *materials = assembly->materials + chunk->first_triangle;
    heft_mass_sums sums = {0};
    uint32_t count = chunk->triangle_count;
    for (uint32_t i = 0; i < count;) {
        const dvec a = dvec_subtract(dvec_from(vertices[indices[3 * i]].position), origin);
        const dvec b = dvec_subtract(dvec_from(vertices[indices[3 * i + 1]].position), origin);
        const dvec c = dvec_subtract(dvec_from(vertices[indices[3 * i + 2]].position), origin);
        const double volume = mass_volume6(a, b, c);
        if (volume == 0.0 && measure_is_collapsed(vertices, indices + 3 * i)) {
            count--;
            materials[i] = materials[count];
            for (uint32_t k = 0; k < 3; k++) {
                indices[3 * i + k] = indices[3 * count + k];
            }
        } else {
            mass_add(&sums, a, b, c, volume);
            i++;
        }
    }
    chunk->triangle_count = count;
    return sums;
}

static bool measure_is_sliver(const heft_assembly *assembly, const heft_chunk *chunk,
                              double volume) {
    const double gap = dvec_max(bounds_precision(chunk->bounds), assembly->cut->grid.step);
    const double size = bounds_size(chunk->bounds);
    // No triangle has more area than the square of the size, which settles nearly every chunk.
    if (volume > MEASURE_THINNEST * gap * size * size * chunk->triangle_count) {
        return false;
    }
    const heft_surface surface = chunk_surface(assembly, chunk);
    double area = 0.0;
    for (uint32_t i = 0; i < chunk->triangle_count; i++) {
        area += 0.5 * dvec_length(dvec_triangle_normal(surface_corner(&surface, i, 0),
                                                       surface_corner(&surface, i, 1),
                                                       surface_corner(&surface, i, 2)));
    }
    return volume <= MEASURE_THINNEST * gap * area;
}

void heft_chunk_measure(const heft_assembly *assembly, heft_chunk *chunk) {
    heft_bounds bounds = bounds_empty();
    for (uint32_t i = 0; i < chunk->place_count; i++) {
        bounds = bounds_add(bounds, assembly->places[chunk->first_place + i]);
    }
    chunk->bounds = bounds;
    const dvec origin = bounds_centre(bounds);
    const heft_mass_sums sums = measure_sum(assembly, chunk, origin);
    if (sums.volume == 0.0 || measure_is_sliver(assembly, chunk, fabs(sums.volume) / 6.0)) {
        return;
    }
    chunk->mass = heft_mass_finish(&sums, origin);
}
