// From a polyhedron to chunks. Each face's edges are chained into loops and triangulated. The
// triangles tell which loops make one region, and the regions which edges make one surface.
#include "structure/chunks.h"

#include "mesh/surface.h"

#include <string.h>

// Surfaces this close, as a share of their size, touch.
#define CHUNKS_TOUCHING 1e-5
// Gaps between floats that rounding may move a point of an outline by.
#define CHUNKS_ROUNDING 2.0

// A half-edge is 2 * edge for the left face, and one more for the right.
typedef struct chunks_work {
    heft_chunk_builder *builder;
    const cutter_edge *edges;
    uint32_t edge_count;
    double tolerance;
    uint32_t *next;       // by half-edge: in its face's list, then among those that leave its point
    uint32_t *listed;     // the half-edges of the current face
    uint32_t *walked;     // the same, by corner of the polygon
    uint32_t *sets;       // of the polygon's corners
    uint32_t *places;     // by corner of the polygon: its number in its region
    uint32_t *regions;    // by half-edge
    uint32_t *components; // by region
    uint32_t *numbers;    // by region: its number in its chunk
} chunks_work;

#define CHUNKS_WORK_ARRAYS 8

static inline uint32_t chunks_start(const chunks_work *work, uint32_t half) {
    return half % 2 ? work->edges[half / 2].to : work->edges[half / 2].from;
}

// Lists each face's half-edges from its mark, and the faces in the cutter's `marked`.
static void chunks_gather_faces(chunks_work *work) {
    heft_cutter *cutter = work->builder->cutter;
    heft_bounds bounds = bounds_empty();
    cutter->marked.count = 0;
    for (uint32_t half = 0; half < 2 * work->edge_count; half++) {
        const uint32_t face = half % 2 ? work->edges[half / 2].right : work->edges[half / 2].left;
        uint32_t *head = &cutter->faces.items[face].mark;
        if (*head == POOL_NONE) {
            POOL_PUSH(cutter->marked) = face;
            bounds = bounds_add(bounds, dvec_round(cutter->points.items[chunks_start(work, half)]));
        }
        work->next[half] = *head;
        *head = half;
    }
    work->tolerance = CHUNKS_ROUNDING * bounds_precision(bounds);
}

// Walks the listed half-edges into the polygon's loops, and puts each loop's corners in one set.
static void chunks_chain_loops(chunks_work *work, uint32_t count) {
    heft_polygon *polygon = &work->builder->polygon;
    const dvec *points = work->builder->cutter->points.items;
    uint32_t *leaving = work->builder->point_marks.items;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t start = chunks_start(work, work->listed[i]);
        work->next[work->listed[i]] = leaving[start];
        leaving[start] = work->listed[i];
    }
    for (uint32_t i = 0; i < count && polygon->corners.count < count; i++) {
        const uint32_t start = chunks_start(work, work->listed[i]);
        while (leaving[start] != POOL_NONE) {
            const uint32_t first = polygon->corners.count;
            uint32_t at = start;
            do {
                const uint32_t half = leaving[at];
                leaving[at] = work->next[half];
                work->sets[polygon->corners.count] = first;
                work->walked[polygon->corners.count] = half;
                polygon_add(polygon, points[at]);
                at = chunks_start(work, half ^ 1);
            } while (at != start && leaving[at] != POOL_NONE);
            polygon_close_loop(polygon);
        }
    }
}

// Two hashes of a position. The cross product of two such pairs changes sign with their order.
static inline void chunks_hash_point(dvec point, uint64_t hashes[2]) {
    const float values[3] = {(float)point.x + 0.0f, (float)point.y + 0.0f, (float)point.z + 0.0f};
    uint32_t bits[3];
    memcpy(bits, values, sizeof bits);
    hashes[0] = order_hash(bits[0], bits[1], bits[2]);
    hashes[1] = order_hash(bits[2], ~bits[0], bits[1]);
}

static void chunks_add_keys(const chunks_work *work, uint32_t count) {
    const heft_chunk_builder *builder = work->builder;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t half = work->walked[i];
        uint64_t from[2], to[2];
        chunks_hash_point(builder->cutter->points.items[chunks_start(work, half)], from);
        chunks_hash_point(builder->cutter->points.items[chunks_start(work, half ^ 1)], to);
        builder->regions.items[work->regions[half]].key += from[0] * to[1] - from[1] * to[0];
    }
}

// Rounding may have made two corners of a triangle one. Its edges then cancel, and it is left out.
static inline bool chunks_is_collapsed(const chunks_work *work, const uint32_t corners[3]) {
    heft_vec3 at[3];
    for (int i = 0; i < 3; i++) {
        at[i] = dvec_round(
            work->builder->cutter->points.items[chunks_start(work, work->walked[corners[i]])]);
    }
    return order_same_position(at[0], at[1]) || order_same_position(at[1], at[2]) ||
           order_same_position(at[2], at[0]);
}

// Most faces of a pitted chunk are far from the cut, and keep the triangles and key that they had.
static void chunks_copy_region(chunks_work *work, uint32_t index, uint32_t first_half) {
    heft_chunk_builder *builder = work->builder;
    const chunk_arrays from = chunks_arrays(builder->loaded);
    const chunk_face *old = &from.faces[index];
    for (uint32_t half = first_half; half != POOL_NONE; half = work->next[half]) {
        work->regions[half] = builder->regions.count;
    }
    POOL_PUSH(builder->regions) = (chunks_region){
        {builder->cutter->faces.items[index].kind, POOL_NONE, builder->corners.count,
         old->corner_count, builder->triangles.count / 3, old->triangle_count},
        old->bond == POOL_NONE ? 0 : from.bonds[old->bond].key};
    memcpy(builder->corners.items + builder->corners.count, from.corners + old->first_corner,
           old->corner_count * sizeof *from.corners);
    memcpy(builder->triangles.items + builder->triangles.count,
           from.triangles + 3 * (size_t)old->first_triangle,
           3 * sizeof *from.triangles * old->triangle_count);
    builder->corners.count += old->corner_count;
    builder->triangles.count += 3 * old->triangle_count;
}

// Adds a region for each connected part of the triangulated polygon.
static void chunks_add_regions(chunks_work *work, face_kind kind, uint32_t count) {
    heft_chunk_builder *builder = work->builder;
    const heft_index_list *triangles = &builder->polygon.triangles;
    uint32_t *sets = work->sets;
    for (uint32_t i = 0; builder->polygon.loop_count > 1 && i < triangles->count; i += 3) {
        sets_join(sets, triangles->items[i], triangles->items[i + 1]);
        sets_join(sets, triangles->items[i], triangles->items[i + 2]);
    }
    const uint32_t part_count = builder->polygon.loop_count > 1 ? heft_sets_number(sets, count) : 1;
    for (uint32_t part = 0; part < part_count; part++) {
        chunk_face face = {kind, POOL_NONE, builder->corners.count, 0, builder->triangles.count / 3,
                           0};
        for (uint32_t i = 0; i < count; i++) {
            if (sets[i] == part) {
                work->places[i] = face.corner_count++;
                work->regions[work->walked[i]] = builder->regions.count;
                POOL_PUSH(builder->corners) = chunks_start(work, work->walked[i]);
            }
        }
        for (const uint32_t *t = triangles->items; t < triangles->items + triangles->count;
             t += 3) {
            if (sets[t[0]] == part && !chunks_is_collapsed(work, t)) {
                POOL_PUSH(builder->triangles) = work->places[t[0]];
                POOL_PUSH(builder->triangles) = work->places[t[1]];
                POOL_PUSH(builder->triangles) = work->places[t[2]];
            }
        }
        face.triangle_count = builder->triangles.count / 3 - face.first_triangle;
        POOL_PUSH(builder->regions) = (chunks_region){face, 0};
    }
    if (kind.span > 0.0f) {
        chunks_add_keys(work, count);
    }
}

static bool chunks_triangulate(chunks_work *work) {
    heft_chunk_builder *builder = work->builder;
    heft_cutter *cutter = builder->cutter;
    chunks_gather_faces(work);
    for (uint32_t i = 0; i < cutter->marked.count; i++) {
        cutter_face *face = &cutter->faces.items[cutter->marked.items[i]];
        if (face->intact) {
            chunks_copy_region(work, cutter->marked.items[i], face->mark);
            face->mark = POOL_NONE;
            continue;
        }
        uint32_t count = 0;
        for (uint32_t half = face->mark; half != POOL_NONE; half = work->next[half]) {
            work->listed[count++] = half;
        }
        face->mark = POOL_NONE;
        if (!heft_polygon_begin(&builder->polygon, cutter->pool, count,
                                dvec_from(face->kind.normal), work->tolerance)) {
            return false;
        }
        chunks_chain_loops(work, count);
        heft_polygon_triangulate(&builder->polygon);
        chunks_add_regions(work, face->kind, count);
    }
    return true;
}

// One component, as the tests of touching want it.
static bool chunks_make_shell(const chunks_work *work, uint32_t component, heft_surface *shell) {
    const heft_chunk_builder *builder = work->builder;
    const chunks_region *regions = builder->regions.items;
    heft_pool *pool = builder->cutter->pool;
    uint32_t count = 0;
    for (uint32_t i = 0; i < builder->regions.count; i++) {
        count += work->components[i] == component ? regions[i].face.triangle_count : 0;
    }
    heft_vertex *vertices = heft_pool_take(pool, count, 3 * sizeof *vertices);
    uint32_t *indices = heft_pool_take(pool, count, 3 * sizeof *indices);
    if (!vertices || !indices) {
        return false;
    }
    for (uint32_t i = 0, written = 0; i < builder->regions.count; i++) {
        const chunk_face *face = &regions[i].face;
        const uint32_t *local = builder->triangles.items + 3 * (size_t)face->first_triangle;
        for (uint32_t k = 0; work->components[i] == component && k < 3 * face->triangle_count;
             k++) {
            const uint32_t point = builder->corners.items[face->first_corner + local[k]];
            vertices[written].position = dvec_round(builder->cutter->points.items[point]);
            indices[written] = written;
            written++;
        }
    }
    *shell = (heft_surface){.vertices = vertices, .indices = indices, .triangle_count = count};
    return heft_surface_index(shell, pool);
}

static bool chunks_shell_holds(const heft_surface *outer, const heft_surface *inner) {
    return bounds_hold(&outer->boxes[1], &inner->boxes[1]) &&
           heft_surface_winding(outer, inner->vertices[0].position) != 0;
}

// Joins the surfaces that overlap, and each cavity to what is round it. Returns how many are left,
// or 0 when memory runs out.
static uint32_t chunks_join_touching(chunks_work *work, uint32_t count) {
    heft_pool *pool = work->builder->cutter->pool;
    heft_surface *shells = POOL_TAKE(pool, heft_surface, count);
    uint32_t *sets = work->sets;
    for (uint32_t i = 0; i < count; i++) {
        if (!shells || !chunks_make_shell(work, i, &shells[i])) {
            return 0;
        }
    }
    heft_sets_reset(sets, count);
    for (uint32_t i = 1; i < count; i++) {
        const heft_surface *a = &shells[i];
        for (uint32_t k = 0; k < i && a->triangle_count > 0; k++) {
            const heft_surface *b = &shells[k];
            const float gap = (float)(CHUNKS_TOUCHING * bounds_size(a->boxes[1]) + work->tolerance);
            if (b->triangle_count > 0 && bounds_meet(&a->boxes[1], &b->boxes[1], gap) &&
                sets_root(sets, i) != sets_root(sets, k) &&
                (heft_surfaces_touch(a, b, gap) || chunks_shell_holds(a, b) ||
                 chunks_shell_holds(b, a))) {
                sets_join(sets, i, k);
            }
        }
    }
    const uint32_t left = heft_sets_number(sets, count);
    for (uint32_t i = 0; i < work->builder->regions.count; i++) {
        work->components[i] = sets[work->components[i]];
    }
    return left;
}

static uint32_t chunks_find_components(chunks_work *work) {
    heft_sets_reset(work->components, work->builder->regions.count);
    for (uint32_t i = 0; i < work->edge_count; i++) {
        sets_join(work->components, work->regions[2 * i], work->regions[2 * i + 1]);
    }
    const uint32_t count = heft_sets_number(work->components, work->builder->regions.count);
    return count > 1 ? chunks_join_touching(work, count) : count;
}

static bond_shape chunks_measure_bond(const chunk_arrays *arrays, const chunk_face *face) {
    const heft_vec3 origin = arrays->points[arrays->corners[face->first_corner]];
    // A triangle's moments are a tetrahedron's, with other weights.
    heft_mass_sums sums = {0};
    for (uint32_t i = 0; i < face->triangle_count; i++) {
        const dvec a = dvec_between(origin, chunks_corner(arrays, face, i, 0));
        const dvec b = dvec_between(origin, chunks_corner(arrays, face, i, 1));
        const dvec c = dvec_between(origin, chunks_corner(arrays, face, i, 2));
        const dvec twice = dvec_cross(dvec_subtract(b, a), dvec_subtract(c, a));
        mass_add(&sums, a, b, c, 0.5 * dvec_dot(twice, dvec_from(face->kind.normal)));
    }
    bond_shape shape = {.centre = origin, .normal = face->kind.normal, .span = face->kind.span};
    if (sums.volume > 0.0) {
        const dvec c = dvec_scale(sums.moment, 1.0 / (3.0 * sums.volume));
        const double scale = 1.0 / (12.0 * sums.volume);
        shape.centre = dvec_round(dvec_add(dvec_from(origin), c));
        shape.area = (float)sums.volume;
        shape.xx = (float)(sums.covariance.xx * scale - c.x * c.x);
        shape.yy = (float)(sums.covariance.yy * scale - c.y * c.y);
        shape.zz = (float)(sums.covariance.zz * scale - c.z * c.z);
        shape.xy = (float)(sums.covariance.xy * scale - c.x * c.y);
        shape.xz = (float)(sums.covariance.xz * scale - c.x * c.z);
        shape.yz = (float)(sums.covariance.yz * scale - c.y * c.z);
    }
    return shape;
}

static void chunks_measure(structure_chunk *chunk) {
    const chunk_arrays arrays = chunks_arrays(chunk);
    chunk->bounds = bounds_empty();
    for (uint32_t i = 0; i < chunk->point_count; i++) {
        chunk->bounds = bounds_add(chunk->bounds, arrays.points[i]);
    }
    const heft_vec3 origin = arrays.points[0];
    heft_mass_sums sums = {0};
    for (const chunk_face *face = arrays.faces; face < arrays.faces + chunk->face_count; face++) {
        for (uint32_t i = 0; i < face->triangle_count; i++) {
            const dvec a = dvec_between(origin, chunks_corner(&arrays, face, i, 0));
            const dvec b = dvec_between(origin, chunks_corner(&arrays, face, i, 1));
            const dvec c = dvec_between(origin, chunks_corner(&arrays, face, i, 2));
            mass_add(&sums, a, b, c, mass_volume6(a, b, c));
        }
        if (face->bond != POOL_NONE) {
            arrays.bonds[face->bond].shape = chunks_measure_bond(&arrays, face);
        }
    }
    chunk->mass = (heft_mass){.centre = dvec_from(origin)};
    if (sums.volume != 0.0) {
        chunk->mass = heft_mass_finish(&sums, dvec_from(origin));
        heft_mass_make_physical(&chunk->mass, chunk->bounds);
    }
}

// Counts what a component has, and numbers its regions and, in the marks, its points.
static structure_chunk chunks_count(chunks_work *work, uint32_t component) {
    const heft_chunk_builder *builder = work->builder;
    uint32_t *marks = builder->point_marks.items;
    structure_chunk sizes = {0};
    for (uint32_t i = 0; i < builder->regions.count; i++) {
        const chunk_face *face = &builder->regions.items[i].face;
        if (work->components[i] != component) {
            continue;
        }
        work->numbers[i] = sizes.face_count++;
        sizes.bond_count += face->kind.span > 0.0f;
        sizes.corner_count += face->corner_count;
        sizes.triangle_count += face->triangle_count;
        for (uint32_t k = 0; k < face->corner_count; k++) {
            const uint32_t point = builder->corners.items[face->first_corner + k];
            if (marks[point] == POOL_NONE) {
                work->listed[sizes.point_count] = point;
                marks[point] = sizes.point_count++;
            }
        }
    }
    sizes.edge_count = sizes.corner_count / 2;
    return sizes;
}

static void chunks_fill(const chunks_work *work, uint32_t component, structure_chunk *chunk) {
    const heft_chunk_builder *builder = work->builder;
    uint32_t *marks = builder->point_marks.items;
    chunk_arrays out = chunks_arrays(chunk);
    uint32_t bonds = 0, corners = 0, triangles = 0;
    for (uint32_t i = 0; i < builder->regions.count; i++) {
        if (work->components[i] != component) {
            continue;
        }
        chunk_face face = builder->regions.items[i].face;
        for (uint32_t k = 0; k < face.corner_count; k++) {
            out.corners[corners + k] = marks[builder->corners.items[face.first_corner + k]];
        }
        memcpy(out.triangles + 3 * (size_t)triangles,
               builder->triangles.items + 3 * (size_t)face.first_triangle,
               3 * sizeof(uint32_t) * face.triangle_count);
        face.first_corner = corners;
        face.first_triangle = triangles;
        corners += face.corner_count;
        triangles += face.triangle_count;
        if (face.kind.span > 0.0f) {
            face.bond = bonds++;
            out.bonds[face.bond] =
                (chunk_bond){.key = builder->regions.items[i].key,
                             .face = work->numbers[i],
                             .neighbour = face.kind.skin == FACE_CUT ? POOL_NONE : BOND_GROUND};
        }
        out.faces[work->numbers[i]] = face;
    }
    for (uint32_t i = 0; i < work->edge_count; i++) {
        const uint32_t *sides = work->regions + 2 * (size_t)i;
        if (work->components[sides[0]] == component) {
            *out.edges++ = (chunk_edge){marks[work->edges[i].from], marks[work->edges[i].to],
                                        work->numbers[sides[0]], work->numbers[sides[1]]};
        }
    }
    for (uint32_t i = 0; i < chunk->point_count; i++) {
        out.points[i] = dvec_round(builder->cutter->points.items[work->listed[i]]);
        marks[work->listed[i]] = POOL_NONE;
    }
}

static bool chunks_reserve(heft_chunk_builder *builder, size_t halves) {
    heft_cutter *cutter = builder->cutter;
    heft_pool *pool = cutter->pool;
    const uint32_t marked = builder->point_marks.count;
    const uint32_t unmarked = cutter->points.count > marked ? cutter->points.count - marked : 0;
    builder->corners.count = builder->triangles.count = builder->regions.count = 0;
    cutter->marked.count = 0;
    if (!POOL_RESERVE(pool, builder->point_marks, unmarked) ||
        !POOL_RESERVE(pool, builder->words, CHUNKS_WORK_ARRAYS * halves) ||
        !POOL_RESERVE(pool, builder->corners, halves) ||
        !POOL_RESERVE(pool, builder->triangles, 6 * halves) ||
        !POOL_RESERVE(pool, builder->regions, halves) ||
        !POOL_RESERVE(pool, cutter->marked, halves)) {
        return false;
    }
    memset(builder->point_marks.items + builder->point_marks.count, POOL_NONE_BYTE,
           unmarked * sizeof(uint32_t));
    builder->point_marks.count += unmarked;
    return true;
}

bool heft_chunks_build(heft_chunk_builder *builder, polyhedron shape, chunk_lineage lineage,
                       bool separate) {
    heft_pool *pool = builder->cutter->pool;
    const size_t halves = 2 * (size_t)shape.count;
    builder->built.count = 0;
    if (shape.count == 0 || !chunks_reserve(builder, halves)) {
        return shape.count == 0;
    }
    uint32_t *words = builder->words.items;
    chunks_work work = {.builder = builder,
                        .edges = builder->cutter->edges.items + shape.first,
                        .edge_count = shape.count,
                        .next = words,
                        .listed = words + halves,
                        .walked = words + 2 * halves,
                        .sets = words + 3 * halves,
                        .places = words + 4 * halves,
                        .regions = words + 5 * halves,
                        .components = words + 6 * halves,
                        .numbers = words + 7 * halves};
    if (!chunks_triangulate(&work)) {
        return false;
    }
    memset(work.components, 0, builder->regions.count * sizeof *work.components);
    const uint32_t count = separate ? chunks_find_components(&work) : 1;
    if (count == 0 || !POOL_RESERVE(pool, builder->built, count)) {
        return false;
    }
    for (uint32_t i = 0; i < count; i++) {
        const structure_chunk sizes = chunks_count(&work, i);
        structure_chunk *chunk = heft_pool_take(pool, 1, (size_t)chunks_size(&sizes));
        if (!chunk) {
            return false;
        }
        *chunk = sizes;
        chunk->lineage = lineage;
        chunks_fill(&work, i, chunk);
        chunks_measure(chunk);
        POOL_PUSH(builder->built).chunk = chunk;
    }
    return true;
}

bool heft_chunks_load(heft_chunk_builder *builder, const structure_chunk *chunk,
                      polyhedron *shape) {
    heft_cutter *cutter = builder->cutter;
    cutter->points.count = cutter->faces.count = cutter->edges.count = 0;
    builder->loaded = chunk;
    if (!POOL_RESERVE(cutter->pool, cutter->points, chunk->point_count) ||
        !POOL_RESERVE(cutter->pool, cutter->faces, chunk->face_count) ||
        !POOL_RESERVE(cutter->pool, cutter->edges, chunk->edge_count)) {
        return false;
    }
    const chunk_arrays arrays = chunks_arrays(chunk);
    *shape = (polyhedron){0, chunk->edge_count};
    for (uint32_t i = 0; i < chunk->point_count; i++) {
        POOL_PUSH(cutter->points) = dvec_from(arrays.points[i]);
    }
    for (uint32_t i = 0; i < chunk->face_count; i++) {
        const chunk_face *face = &arrays.faces[i];
        cutter_face loaded = {face->kind, POOL_NONE, true};
        if (face->bond != POOL_NONE && arrays.bonds[face->bond].neighbour == POOL_NONE) {
            loaded.kind.span = 0.0f;
        }
        POOL_PUSH(cutter->faces) = loaded;
    }
    for (const chunk_edge *edge = arrays.edges; edge < arrays.edges + chunk->edge_count; edge++) {
        POOL_PUSH(cutter->edges) = (cutter_edge){edge->from, edge->to, edge->left, edge->right, 0};
    }
    return true;
}
