// Measures the chunks, from their rounded positions: the figures are those of the mesh that the
// caller gets.
#include "fracture/chunk.h"
#include "mesh/wide.h"

// A chunk whose volume is less than its area times this many gaps between floats is a sliver.
#define MEASURE_THINNEST 0.5
// Floats measure a chunk to a few parts in a million if it fills this share of the cube round it,
#define MEASURE_LEAST_FILL 0.01
// and if a fifth power of its size is well within their range. The sizes are in m.
#define MEASURE_LEAST_SIZE 1e-3
#define MEASURE_MOST_SIZE 1e5
#define MEASURE_BATCH 256u // triangles that are summed in floats before doubles take over

static bool measure_is_collapsed(const heft_vertex *vertices, const uint32_t corners[3]) {
    bool collapsed = false;
    for (int i = 0; i < 3; i++) {
        collapsed |= order_same_position(vertices[corners[i]].position,
                                         vertices[corners[(i + 1) % 3]].position);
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

// One corner of four triangles. Each load takes a position and the float after it.
static inline wide_vec measure_corners(const heft_vertex *vertices, const uint32_t *indices,
                                       wide_vec origin) {
    return wide_vec_subtract(wide_transpose(wide_load((const float *)&vertices[indices[0]]),
                                            wide_load((const float *)&vertices[indices[3]]),
                                            wide_load((const float *)&vertices[indices[6]]),
                                            wide_load((const float *)&vertices[indices[9]])),
                             origin);
}

// The terms of heft_mass_sums, with a lane for every fourth triangle.
typedef struct measure_lanes {
    wide_float volume, x, y, z, xx, yy, zz, xy, xz, yz;
} measure_lanes;

static inline wide_float measure_products(wide_float a, wide_float b, wide_float c, wide_float sum,
                                          wide_float other_a, wide_float other_b,
                                          wide_float other_c, wide_float other_sum) {
    return wide_add(wide_add_product(wide_multiply(a, other_a), b, other_b),
                    wide_add_product(wide_multiply(c, other_c), sum, other_sum));
}

// As mass_add, for four triangles. Returns a bit for each that has no volume.
static inline uint32_t measure_add_four(measure_lanes *sums, const heft_vertex *vertices,
                                        const uint32_t *indices, wide_vec origin) {
    const wide_vec a = measure_corners(vertices, indices, origin);
    const wide_vec b = measure_corners(vertices, indices + 1, origin);
    const wide_vec c = measure_corners(vertices, indices + 2, origin);
    const wide_float v = wide_dot(a, wide_cross(wide_vec_subtract(b, a), wide_vec_subtract(c, a)));
    const wide_vec s = wide_vec_add(wide_vec_add(a, b), c);
    sums->volume = wide_add(sums->volume, v);
    sums->x = wide_add_product(sums->x, v, s.x);
    sums->y = wide_add_product(sums->y, v, s.y);
    sums->z = wide_add_product(sums->z, v, s.z);
    sums->xx =
        wide_add_product(sums->xx, v, measure_products(a.x, b.x, c.x, s.x, a.x, b.x, c.x, s.x));
    sums->yy =
        wide_add_product(sums->yy, v, measure_products(a.y, b.y, c.y, s.y, a.y, b.y, c.y, s.y));
    sums->zz =
        wide_add_product(sums->zz, v, measure_products(a.z, b.z, c.z, s.z, a.z, b.z, c.z, s.z));
    sums->xy =
        wide_add_product(sums->xy, v, measure_products(a.x, b.x, c.x, s.x, a.y, b.y, c.y, s.y));
    sums->xz =
        wide_add_product(sums->xz, v, measure_products(a.x, b.x, c.x, s.x, a.z, b.z, c.z, s.z));
    sums->yz =
        wide_add_product(sums->yz, v, measure_products(a.y, b.y, c.y, s.y, a.z, b.z, c.z, s.z));
    return wide_at_most(wide_multiply(v, v), wide_all(0.0f));
}

static inline double measure_total(wide_float lanes) {
    float parts[4];
    wide_store(parts, lanes);
    return ((double)parts[0] + parts[1]) + ((double)parts[2] + parts[3]);
}

static inline void measure_flush(heft_mass_sums *sums, const measure_lanes *lanes) {
    heft_covariance *c = &sums->covariance;
    sums->volume += measure_total(lanes->volume);
    sums->moment = dvec_add(sums->moment, (dvec){measure_total(lanes->x), measure_total(lanes->y),
                                                 measure_total(lanes->z)});
    *c = (heft_covariance){c->xx + measure_total(lanes->xx), c->yy + measure_total(lanes->yy),
                           c->zz + measure_total(lanes->zz), c->xy + measure_total(lanes->xy),
                           c->xz + measure_total(lanes->xz), c->yz + measure_total(lanes->yz)};
}

// measure_sum in floats, four triangles at a time. False when one may have collapsed.
static bool measure_sum_quickly(const heft_assembly *assembly, const heft_chunk *chunk,
                                heft_vec3 origin, heft_mass_sums *sums) {
    const heft_vertex *vertices = assembly->vertices + chunk->first_vertex;
    const uint32_t *indices = assembly->indices + 3 * (size_t)chunk->first_triangle;
    const uint32_t count = chunk->triangle_count;
    const wide_vec from = wide_vec_all(origin);
    // The last few are filled up with triangles of one vertex, which add nothing.
    uint32_t last[12] = {0};
    memcpy(last, indices + 3 * (size_t)(count & ~3u), 3 * (count % 4) * sizeof *last);
    uint32_t empty = 0;
    for (uint32_t first = 0; first < count; first += MEASURE_BATCH) {
        const wide_float zero = wide_all(0.0f);
        measure_lanes lanes = {zero, zero, zero, zero, zero, zero, zero, zero, zero, zero};
        for (uint32_t i = first; i < count && i < first + MEASURE_BATCH; i += 4) {
            const bool full = i + 4 <= count;
            empty |=
                measure_add_four(&lanes, vertices, full ? indices + 3 * (size_t)i : last, from) &
                (full ? 15u : (1u << count % 4) - 1);
        }
        measure_flush(sums, &lanes);
    }
    return empty == 0;
}

static heft_bounds measure_bounds(const cut_place *places, uint32_t count) {
    wide_float low = wide_all(FLT_MAX);
    wide_float high = wide_all(-FLT_MAX);
    for (uint32_t i = 0; i < count; i++) {
        const wide_float place = wide_load((const float *)&places[i]);
        low = wide_min(low, place);
        high = wide_max(high, place);
    }
    cut_place corners[2];
    wide_store((float *)&corners[0], low);
    wide_store((float *)&corners[1], high);
    return (heft_bounds){corners[0].position, corners[1].position};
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
    chunk->bounds = measure_bounds(assembly->places + chunk->first_place, chunk->place_count);
    const double size = bounds_size(chunk->bounds);
    const heft_vec3 middle = dvec_round(bounds_centre(chunk->bounds));
    const dvec origin = dvec_from(middle);
    heft_mass_sums sums = {0};
    if (size < MEASURE_LEAST_SIZE || size > MEASURE_MOST_SIZE ||
        !measure_sum_quickly(assembly, chunk, middle, &sums) ||
        sums.volume < 6.0 * MEASURE_LEAST_FILL * size * size * size) {
        sums = measure_sum(assembly, chunk, origin);
    }
    if (sums.volume == 0.0 || measure_is_sliver(assembly, chunk, fabs(sums.volume) / 6.0)) {
        return;
    }
    chunk->mass = heft_mass_finish(&sums, origin);
}
