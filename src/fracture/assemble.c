// Writes the chunks' meshes: one pass counts what each chunk gets, and one hands it out.
#include "fracture/chunk.h"
#include "mesh/wide.h"

// A cut face's u runs along the solid's length, unless the face is an end: unless the sine between
// its normal and that length is under this.
#define ASSEMBLE_LEAST_SLANT 0.4

static inline heft_chunk *assemble_chunk_of(const heft_assembly *assembly, uint32_t node) {
    return &assembly->chunks[assembly->node_chunks[node]];
}

static heft_chunk *assemble_cap_chunk(const heft_assembly *assembly, const cut_cap *cap, int side) {
    const heft_cut *cut = assembly->cut;
    const uint32_t point = cut->cap_points.items[cap->first_point];
    return assemble_chunk_of(assembly,
                             cut_node(cut, point, cut->diagram.faces[cap->face].cells[side]));
}

// The solid's points, vertices and triangles are in order along its surface, so long stretches of
// them go to one chunk. The loops over them take a stretch at a time, which keeps the chunk's count
// in a register.

static inline uint32_t assemble_triangle_owner(const heft_assembly *assembly, uint32_t whole) {
    const heft_cut *cut = assembly->cut;
    return assembly->node_chunks[cut->solid->triangles[cut->whole.items[whole]].points[0]];
}

// Numbers the solid's vertices within their chunks. The end of each stretch is kept at its start in
// `stretch_ends`.
static void assemble_number_vertices(const heft_assembly *assembly) {
    const uint32_t *points = assembly->cut->solid->vertex_points;
    const uint32_t *node_chunks = assembly->node_chunks;
    const uint32_t count = assembly->cut->solid->vertex_count;
    uint32_t *numbers = assembly->new_vertices;
    for (uint32_t i = 0; i < count;) {
        const uint32_t first = i, owner = node_chunks[points[i]];
        uint32_t number = assembly->chunks[owner].vertex_count;
        do {
            numbers[i++] = number++;
        } while (i < count && node_chunks[points[i]] == owner);
        assembly->chunks[owner].vertex_count = number;
        assembly->stretch_ends[first] = i;
    }
}

// Until the runs are shared out, `first_vertex` counts the new vertices, after the solid's own.
static void assemble_count(const heft_assembly *assembly) {
    const heft_cut *cut = assembly->cut;
    const uint32_t node_count = cut_node_count(cut);
    const uint32_t whole_count = cut->whole.count;
    for (uint32_t node = 0; node < node_count;) {
        const uint32_t first = node, owner = assembly->node_chunks[node];
        do {
            node++;
        } while (node < node_count && assembly->node_chunks[node] == owner);
        assembly->chunks[owner].place_count += node - first;
    }
    assemble_number_vertices(assembly);
    for (uint32_t i = 0; i < whole_count;) {
        const uint32_t first = i, owner = assemble_triangle_owner(assembly, i);
        do {
            i++;
        } while (i < whole_count && assemble_triangle_owner(assembly, i) == owner);
        assembly->chunks[owner].triangle_count += i - first;
    }
    for (uint32_t i = 0; i < cut->fragments.count; i++) {
        const cut_fragment *fragment = &cut->fragments.items[i];
        heft_chunk *chunk =
            assemble_chunk_of(assembly, cut->corners.items[fragment->first_corner].node);
        chunk->triangle_count += fragment->corner_count - 2;
        chunk->first_vertex += fragment->new_corner_count;
    }
    for (uint32_t i = 0; i < 2 * cut->caps.count; i++) {
        const cut_cap *cap = &cut->caps.items[i / 2];
        heft_chunk *chunk = assemble_cap_chunk(assembly, cap, i % 2 != 0);
        chunk->first_vertex += cap->point_count;
        chunk->triangle_count += cap->index_count / 3;
    }
}

// Gives each chunk its runs, and empties them, apart from the places kept for the solid's vertices.
static void assemble_share_out(const heft_assembly *assembly) {
    uint32_t vertices = 0;
    uint32_t triangles = 0;
    uint32_t places = 0;
    for (uint32_t i = 0; i < assembly->chunk_count; i++) {
        const heft_chunk sizes = assembly->chunks[i];
        assembly->chunks[i] = (heft_chunk){.cell = sizes.cell,
                                           .first_vertex = vertices,
                                           .vertex_count = sizes.vertex_count,
                                           .first_triangle = triangles,
                                           .first_place = places};
        vertices += sizes.vertex_count + sizes.first_vertex;
        triangles += sizes.triangle_count;
        places += sizes.place_count;
    }
}

static inline void assemble_triangle(const heft_assembly *assembly, size_t place, uint32_t a,
                                     uint32_t b, uint32_t c, uint32_t material) {
    assembly->indices[3 * place] = a;
    assembly->indices[3 * place + 1] = b;
    assembly->indices[3 * place + 2] = c;
    assembly->materials[place] = material;
}

static void assemble_places(const heft_assembly *assembly) {
    const heft_cut *cut = assembly->cut;
    const uint32_t own_count = cut->solid->point_count;
    const uint32_t node_count = cut_node_count(cut);
    for (uint32_t node = 0; node < own_count;) {
        const uint32_t first = node, owner = assembly->node_chunks[node];
        heft_chunk *chunk = &assembly->chunks[owner];
        cut_place *place = assembly->places + chunk->first_place + chunk->place_count;
        do {
            *place++ = (cut_place){cut->solid->points[node++], 0.0f};
        } while (node < own_count && assembly->node_chunks[node] == owner);
        chunk->place_count += node - first;
    }
    for (uint32_t node = own_count; node < node_count; node++) {
        heft_chunk *chunk = assemble_chunk_of(assembly, node);
        assembly->places[chunk->first_place + chunk->place_count++] =
            cut->nodes.items[node - own_count];
    }
}

static void assemble_old_vertices(const heft_assembly *assembly) {
    const heft_solid *solid = assembly->cut->solid;
    for (uint32_t first = 0, end = 0; first < solid->vertex_count; first = end) {
        const size_t place =
            assemble_chunk_of(assembly, solid->vertex_points[first])->first_vertex +
            assembly->new_vertices[first];
        end = assembly->stretch_ends[first];
        const uint32_t count = end - first;
        memcpy(assembly->vertices + place, solid->vertices + first, count * sizeof(heft_vertex));
        if (solid->colours) {
            memcpy(assembly->colours + place, solid->colours + first, count * sizeof(heft_colour));
        }
        for (uint32_t i = 0; assembly->sources && i < count; i++) {
            const uint32_t source = solid->sources[first + i];
            assembly->sources[place + i] =
                (heft_vertex_source){{source, source, source}, {1, 0, 0}};
        }
    }
}

static void assemble_uncut(const heft_assembly *assembly) {
    const heft_cut *cut = assembly->cut;
    const heft_solid *solid = cut->solid;
    const uint32_t *numbers = assembly->new_vertices;
    const uint32_t whole_count = cut->whole.count;
    for (uint32_t i = 0; i < whole_count;) {
        const uint32_t first = i, owner = assemble_triangle_owner(assembly, i);
        heft_chunk *chunk = &assembly->chunks[owner];
        size_t place = chunk->first_triangle + chunk->triangle_count;
        do {
            const heft_triangle *triangle = &solid->triangles[cut->whole.items[i++]];
            const uint32_t *vertices = triangle->vertices;
            assemble_triangle(assembly, place++, numbers[vertices[0]], numbers[vertices[1]],
                              numbers[vertices[2]], triangle->material);
        } while (i < whole_count && assemble_triangle_owner(assembly, i) == owner);
        chunk->triangle_count += i - first;
    }
}

// Four floats that vary across a triangle.
typedef struct assemble_slope {
    wide_float first, along_u, along_v;
} assemble_slope;

static inline assemble_slope assemble_slope_of(const void *a, const void *b, const void *c) {
    const wide_float first = wide_load(a);
    return (assemble_slope){first, wide_subtract(wide_load(b), first),
                            wide_subtract(wide_load(c), first)};
}

static inline wide_float assemble_mix(const assemble_slope *slope, const cut_corner *corner) {
    return wide_add_product(wide_add_product(slope->first, slope->along_u, wide_all(corner->u)),
                            slope->along_v, wide_all(corner->v));
}

// The colours and sources of a fragment's new vertices, which start at `place`.
static void assemble_extras(const heft_assembly *assembly, const cut_fragment *fragment,
                            uint32_t place) {
    const heft_solid *solid = assembly->cut->solid;
    const uint32_t *vertices = solid->triangles[fragment->triangle].vertices;
    const cut_corner *corners = assembly->cut->corners.items + fragment->first_corner;
    for (const cut_corner *corner = corners; corner < corners + fragment->corner_count; corner++) {
        if (corner->node < solid->point_count) {
            continue;
        }
        if (assembly->colours) {
            const heft_colour *colours = solid->colours;
            const assemble_slope slope = assemble_slope_of(
                &colours[vertices[0]], &colours[vertices[1]], &colours[vertices[2]]);
            wide_store((float *)&assembly->colours[place], assemble_mix(&slope, corner));
        }
        if (assembly->sources) {
            const uint32_t *sources = solid->sources;
            assembly->sources[place] = (heft_vertex_source){
                {sources[vertices[0]], sources[vertices[1]], sources[vertices[2]]},
                {heft_max(1.0f - corner->u - corner->v, 0.0f), corner->u, corner->v}};
            assembly->point_vertices[corner->node - solid->point_count] = place;
        }
        place++;
    }
}

// The last four floats of a vertex: all that it has but its position and its normal's x.
static inline const float *assemble_tail(const heft_vertex *vertex) {
    return (const float *)vertex + 4;
}

// Makes a vertex for each corner that is a new point, and a fan of triangles.
static void assemble_fragment(const heft_assembly *assembly, const cut_fragment *fragment) {
    const heft_cut *cut = assembly->cut;
    const uint32_t own_count = cut->solid->point_count;
    const heft_triangle *triangle = &cut->solid->triangles[fragment->triangle];
    const heft_vertex *a = &cut->solid->vertices[triangle->vertices[0]];
    const heft_vertex *b = &cut->solid->vertices[triangle->vertices[1]];
    const heft_vertex *c = &cut->solid->vertices[triangle->vertices[2]];
    const assemble_slope tail =
        assemble_slope_of(assemble_tail(a), assemble_tail(b), assemble_tail(c));
    const heft_vec3 x = {a->normal.x, b->normal.x - a->normal.x, c->normal.x - a->normal.x};
    const cut_corner *corners = cut->corners.items + fragment->first_corner;
    const uint32_t count = fragment->corner_count;
    const uint32_t material = triangle->material;
    heft_chunk *chunk = assemble_chunk_of(assembly, corners[0].node);
    heft_vertex *vertices = assembly->vertices + chunk->first_vertex;
    const size_t first_triangle = chunk->first_triangle + chunk->triangle_count;
    uint32_t made = chunk->vertex_count;
    if (assembly->colours || assembly->sources) {
        assemble_extras(assembly, fragment, chunk->first_vertex + made);
    }
    chunk->triangle_count += count - 2;
    chunk->vertex_count += fragment->new_corner_count;
    uint32_t first = 0;
    uint32_t previous = 0;
    for (uint32_t i = 0; i < count; i++) {
        const cut_corner corner = corners[i];
        uint32_t next = made;
        if (corner.node < own_count) {
            next = assembly->new_vertices[triangle->vertices[(int)(corner.u + 2.0f * corner.v)]];
        } else {
            float rest[4];
            wide_store(rest, assemble_mix(&tail, &corner));
            const heft_vec3 normal = {x.x + x.y * corner.u + x.z * corner.v, rest[0], rest[1]};
            const float square = heft_dot(normal, normal);
            vertices[made++] = (heft_vertex){
                cut->nodes.items[corner.node - own_count].position,
                square > FLT_EPSILON ? heft_scale(normal, 1.0f / sqrtf(square)) : a->normal,
                {rest[2], rest[3]}};
        }
        if (i >= 2) {
            assemble_triangle(assembly, first_triangle + i - 2, first, previous, next, material);
        }
        first = i == 0 ? next : first;
        previous = next;
    }
}

// The directions of a cut face: its normal, and those of its texture.
typedef struct assemble_frame {
    heft_vec3 normal, u, v;
} assemble_frame;

static assemble_frame assemble_frame_of(const heft_assembly *assembly, uint32_t face) {
    const heft_cut *cut = assembly->cut;
    const uint16_t *cells = cut->diagram.faces[face].cells;
    const dvec across =
        dvec_subtract(cut->diagram.sites[cells[1]].at, cut->diagram.sites[cells[0]].at);
    const dvec normal = grid_squash(&cut->grid, across);
    const double square = dvec_dot(normal, normal);
    const dvec *axes = cut->solid->box.axes;
    const double along = dvec_dot(normal, axes[0]);
    const bool end = along * along > (1.0 - ASSEMBLE_LEAST_SLANT * ASSEMBLE_LEAST_SLANT) * square;
    const dvec side = dvec_cross(normal, axes[end]);
    const heft_vec3 unit = heft_scale(dvec_round(normal), 1.0f / sqrtf((float)square));
    const heft_vec3 v =
        heft_scale(dvec_round(side), assembly->cut_uv_scale / sqrtf((float)dvec_dot(side, side)));
    return (assemble_frame){unit, heft_cross(v, unit), v};
}

static void assemble_cap(const heft_assembly *assembly, const cut_cap *cap) {
    const heft_cut *cut = assembly->cut;
    const assemble_frame frame = assemble_frame_of(assembly, cap->face);
    const heft_vec3 backward = heft_scale(frame.normal, -1.0f);
    heft_chunk *chunks[2];
    uint32_t numbers[2];
    uint32_t triangles[2];
    for (int side = 0; side < 2; side++) {
        heft_chunk *chunk = chunks[side] = assemble_cap_chunk(assembly, cap, side);
        numbers[side] = chunk->vertex_count;
        triangles[side] = chunk->first_triangle + chunk->triangle_count;
        chunk->vertex_count += cap->point_count;
        chunk->triangle_count += cap->index_count / 3;
    }
    const uint32_t inner = chunks[0]->first_vertex + numbers[0];
    const uint32_t outer = chunks[1]->first_vertex + numbers[1];
    const uint32_t *points = cut->cap_points.items + cap->first_point;
    heft_vertex *inners = assembly->vertices + inner;
    heft_vertex *outers = assembly->vertices + outer;
    for (uint32_t i = 0, count = cap->point_count; i < count; i++) {
        const heft_vec3 position = cut->points.items[points[i]].position;
        const heft_vec2 uv = {heft_dot(position, frame.u), heft_dot(position, frame.v)};
        inners[i] = (heft_vertex){position, frame.normal, uv};
        outers[i] = (heft_vertex){position, backward, uv};
    }
    for (uint32_t i = 0; assembly->colours && i < cap->point_count; i++) {
        assembly->colours[inner + i] = assembly->colours[outer + i] = (heft_colour){1, 1, 1, 1};
    }
    for (uint32_t i = 0; assembly->sources && i < cap->point_count; i++) {
        const cut_point *point = &cut->points.items[cut->cap_points.items[cap->first_point + i]];
        const uint32_t rim = assembly->point_vertices[point->first_node - cut->solid->point_count];
        assembly->sources[inner + i] = assembly->sources[outer + i] = assembly->sources[rim];
    }
    const uint32_t *corners = cut->cap_indices.items + cap->first_index;
    for (const uint32_t *end = corners + cap->index_count; corners < end; corners += 3) {
        const uint32_t a = corners[0];
        const uint32_t b = corners[1];
        const uint32_t c = corners[2];
        assemble_triangle(assembly, triangles[0]++, numbers[0] + a, numbers[0] + b, numbers[0] + c,
                          HEFT_CUT_MATERIAL);
        assemble_triangle(assembly, triangles[1]++, numbers[1] + a, numbers[1] + c, numbers[1] + b,
                          HEFT_CUT_MATERIAL);
    }
}

void heft_chunks_write(heft_assembly *assembly) {
    const heft_cut *cut = assembly->cut;
    assemble_count(assembly);
    assemble_share_out(assembly);
    assemble_places(assembly);
    assemble_old_vertices(assembly);
    assemble_uncut(assembly);
    for (uint32_t i = 0; i < cut->fragments.count; i++) {
        assemble_fragment(assembly, &cut->fragments.items[i]);
    }
    for (uint32_t i = 0; i < cut->caps.count; i++) {
        assemble_cap(assembly, &cut->caps.items[i]);
    }
    for (heft_chunk *chunk = assembly->chunks; chunk < assembly->chunks + assembly->chunk_count;
         chunk++) {
        if (chunk->cell != DIAGRAM_NO_CELL) {
            heft_chunk_measure(assembly, chunk);
            chunk->cell = chunk->mass.volume != 0.0 ? chunk->cell : DIAGRAM_NO_CELL;
        }
    }
}
