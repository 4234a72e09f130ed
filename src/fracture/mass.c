// Volume, centre and spread, summed over the tetrahedra from one point to each triangle. They come
// from the rounded positions, so they are those of the mesh that the caller gets.
#include "fracture/chunk.h"

// A chunk whose volume is less than its area times this many gaps between floats is a sliver.
#define MASS_THINNEST 0.5

typedef struct mass_sums {
    double volume;      // times 6
    dvec moment;        // times 24
    heft_spread spread; // times 120
} mass_sums;

static inline void mass_add_tetrahedron(mass_sums *sums, dvec a, dvec b, dvec c, double volume) {
    const dvec s = dvec_add(dvec_add(a, b), c);
    sums->volume += volume;
    sums->moment = dvec_add_scaled(sums->moment, s, volume);
    sums->spread.xx += volume * (a.x * a.x + b.x * b.x + c.x * c.x + s.x * s.x);
    sums->spread.yy += volume * (a.y * a.y + b.y * b.y + c.y * c.y + s.y * s.y);
    sums->spread.zz += volume * (a.z * a.z + b.z * b.z + c.z * c.z + s.z * s.z);
    sums->spread.xy += volume * (a.x * a.y + b.x * b.y + c.x * c.y + s.x * s.y);
    sums->spread.xz += volume * (a.x * a.z + b.x * b.z + c.x * c.z + s.x * s.z);
    sums->spread.yz += volume * (a.y * a.z + b.y * b.z + c.y * c.z + s.y * s.z);
}

static bool mass_is_collapsed(const heft_vertex *vertices, const uint32_t corners[3]) {
    bool collapsed = false;
    for (int i = 0; i < 3; i++) {
        const heft_vec3 a = vertices[corners[i]].position;
        const heft_vec3 b = vertices[corners[(i + 1) % 3]].position;
        collapsed |= a.x == b.x && a.y == b.y && a.z == b.z;
    }
    return collapsed;
}

// A triangle with two equal corners has edges that cancel, so the mesh is as closed without it.
static mass_sums mass_sum(const heft_assembly *assembly, heft_chunk *chunk, dvec origin) {
    const heft_vertex *vertices = assembly->vertices + chunk->first_vertex;
    uint32_t *indices = assembly->indices + 3 * (size_t)chunk->first_triangle;
    uint32_t *materials = assembly->materials + chunk->first_triangle;
    mass_sums sums = {0};
    uint32_t count = chunk->triangle_count;
    for (uint32_t i = 0; i < count;) {
        const dvec a = dvec_subtract(dvec_from(vertices[indices[3 * i]].position), origin);
        const dvec b = dvec_subtract(dvec_from(vertices[indices[3 * i + 1]].position), origin);
        const dvec c = dvec_subtract(dvec_from(vertices[indices[3 * i + 2]].position), origin);
        const double volume = dvec_dot(a, dvec_cross(dvec_subtract(b, a), dvec_subtract(c, a)));
        if (volume == 0.0 && mass_is_collapsed(vertices, indices + 3 * i)) {
            count--;
            materials[i] = materials[count];
            for (uint32_t k = 0; k < 3; k++) {
                indices[3 * i + k] = indices[3 * count + k];
            }
        } else {
            mass_add_tetrahedron(&sums, a, b, c, volume);
            i++;
        }
    }
    chunk->triangle_count = count;
    return sums;
}

static bool mass_is_sliver(const heft_assembly *assembly, const heft_chunk *chunk, double volume) {
    const double gap = dvec_max(bounds_precision(chunk->bounds), assembly->cut->grid.step);
    const double size = bounds_size(chunk->bounds);
    // No triangle has more area than the square of the size, which settles nearly every chunk.
    if (volume > MASS_THINNEST * gap * size * size * chunk->triangle_count) {
        return false;
    }
    const heft_surface surface = chunk_surface(assembly, chunk);
    double area = 0.0;
    for (uint32_t i = 0; i < chunk->triangle_count; i++) {
        area += 0.5 * dvec_length(dvec_triangle_normal(surface_corner(&surface, i, 0),
                                                       surface_corner(&surface, i, 1),
                                                       surface_corner(&surface, i, 2)));
    }
    return volume <= MASS_THINNEST * gap * area;
}

void heft_chunk_measure(const heft_assembly *assembly, heft_chunk *chunk) {
    heft_bounds bounds = bounds_empty();
    for (uint32_t i = 0; i < chunk->place_count; i++) {
        bounds = bounds_add(bounds, assembly->places[chunk->first_place + i]);
    }
    chunk->bounds = bounds;
    const dvec origin = bounds_centre(bounds);
    const mass_sums sums = mass_sum(assembly, chunk, origin);
    if (sums.volume == 0.0 || mass_is_sliver(assembly, chunk, fabs(sums.volume) / 6.0)) {
        return;
    }
    const dvec c = dvec_scale(sums.moment, 0.25 / sums.volume);
    const double scale = 0.05 / sums.volume;
    const heft_spread *s = &sums.spread;
    chunk->volume = sums.volume / 6.0;
    chunk->centre = dvec_add(origin, c);
    chunk->spread = (heft_spread){s->xx * scale - c.x * c.x, s->yy * scale - c.y * c.y,
                                  s->zz * scale - c.z * c.z, s->xy * scale - c.x * c.y,
                                  s->xz * scale - c.x * c.z, s->yz * scale - c.y * c.z};
}
