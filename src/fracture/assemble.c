// Writes the chunks' meshes: one pass counts what each chunk gets, and one hands it out.
#include "fracture/chunk.h"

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

// Until the runs are shared out, `first_vertex` counts the new vertices, after the solid's own.
static void assemble_count(const heft_assembly *assembly) {
    const heft_cut *cut = assembly->cut;
    const heft_solid *solid = cut->solid;
    for (uint32_t node = 0; node < cut_node_count(cut); node++) {
        assemble_chunk_of(assembly, node)->place_count++;
    }
    for (uint32_t i = 0; i < solid->vertex_count; i++) {
        assembly->new_vertices[i] =
            assemble_chunk_of(assembly, solid->vertex_points[i])->vertex_count++;
    }
    for (uint32_t i = 0; i < cut->whole.count; i++) {
        assemble_chunk_of(assembly, solid->triangles[cut->whole.items[i]].points[0])
            ->triangle_count++;
    }
    for (uint32_t i = 0; i < cut->fragments.count; i++) {
        const cut_fragment *fragment = &cut->fragments.items[i];
        const cut_corner *corners = cut->corners.items + fragment->first_corner;
        heft_chunk *chunk = assemble_chunk_of(assembly, corners[0].node);
        chunk->triangle_count += fragment->corner_count - 2;
        for (uint32_t k = 0; k < fragment->corner_count; k++) {
            chunk->first_vertex += corners[k].node >= solid->point_count;
        }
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

static void assemble_uncut(const heft_assembly *assembly) {
    const heft_cut *cut = assembly->cut;
    const heft_solid *solid = cut->solid;
    const uint32_t *numbers = assembly->new_vertices;
    for (uint32_t node = 0; node < cut_node_count(cut); node++) {
        heft_chunk *chunk = assemble_chunk_of(assembly, node);
        assembly->places[chunk->first_place + chunk->place_count++] = cut_node_position(cut, node);
    }
    for (uint32_t i = 0; i < solid->vertex_count; i++) {
        const uint32_t place =
            assemble_chunk_of(assembly, solid->vertex_points[i])->first_vertex + numbers[i];
        assembly->vertices[place] = solid->vertices[i];
        if (solid->colours) {
            assembly->colours[place] = solid->colours[i];
        }
        if (assembly->sources) {
            const uint32_t source = solid->sources[i];
            assembly->sources[place] = (heft_vertex_source){{source, source, source}, {1, 0, 0}};
        }
    }
    for (uint32_t i = 0; i < cut->whole.count; i++) {
        const heft_triangle *triangle = &solid->triangles[cut->whole.items[i]];
        const uint32_t *vertices = triangle->vertices;
        heft_chunk *chunk = assemble_chunk_of(assembly, triangle->points[0]);
        assemble_triangle(assembly, chunk->first_triangle + chunk->triangle_count++,
                          numbers[vertices[0]], numbers[vertices[1]], numbers[vertices[2]],
                          triangle->material);
    }
}

static inline float assemble_mix(float a, float b, float c, const cut_corner *corner) {
    return a + (b - a) * corner->u + (c - a) * corner->v;
}

static heft_colour assemble_mix_colours(const heft_colour *colours, const uint32_t vertices[3],
                                        const cut_corner *corner) {
    const heft_colour *a = &colours[vertices[0]];
    const heft_colour *b = &colours[vertices[1]];
    const heft_colour *c = &colours[vertices[2]];
    return (heft_colour){assemble_mix(a->red, b->red, c->red, corner),
                         assemble_mix(a->green, b->green, c->green, corner),
                         assemble_mix(a->blue, b->blue, c->blue, corner),
                         assemble_mix(a->alpha, b->alpha, c->alpha, corner)};
}

// The number in `chunk` of the vertex at a fragment's corner, which is made if it is a new point.
static inline uint32_t assemble_corner(const heft_assembly *assembly, heft_chunk *chunk,
                                       const uint32_t vertices[3], const cut_corner *corner) {
    const heft_solid *solid = assembly->cut->solid;
    if (corner->node < solid->point_count) {
        return assembly->new_vertices[vertices[(int)(corner->u + 2.0f * corner->v)]];
    }
    const heft_vertex *a = &solid->vertices[vertices[0]];
    const heft_vertex *b = &solid->vertices[vertices[1]];
    const heft_vertex *c = &solid->vertices[vertices[2]];
    const heft_vec3 normal = {assemble_mix(a->normal.x, b->normal.x, c->normal.x, corner),
                              assemble_mix(a->normal.y, b->normal.y, c->normal.y, corner),
                              assemble_mix(a->normal.z, b->normal.z, c->normal.z, corner)};
    const float square = heft_dot(normal, normal);
    const uint32_t place = chunk->first_vertex + chunk->vertex_count;
    assembly->vertices[place] =
        (heft_vertex){cut_node_position(assembly->cut, corner->node),
                      square > FLT_EPSILON ? heft_scale(normal, 1.0f / sqrtf(square)) : a->normal,
                      {assemble_mix(a->uv.x, b->uv.x, c->uv.x, corner),
                       assemble_mix(a->uv.y, b->uv.y, c->uv.y, corner)}};
    if (solid->colours) {
        assembly->colours[place] = assemble_mix_colours(solid->colours, vertices, corner);
    }
    if (assembly->sources) {
        const uint32_t *sources = solid->sources;
        assembly->sources[place] = (heft_vertex_source){
            {sources[vertices[0]], sources[vertices[1]], sources[vertices[2]]},
            {heft_max(1.0f - corner->u - corner->v, 0.0f), corner->u, corner->v}};
        assembly->point_vertices[(corner->node - solid->point_count) / 4] = place;
    }
    return chunk->vertex_count++;
}

static void assemble_fragment(const heft_assembly *assembly, const cut_fragment *fragment) {
    const heft_triangle *triangle = &assembly->cut->solid->triangles[fragment->triangle];
    const cut_corner *corners = assembly->cut->corners.items + fragment->first_corner;
    heft_chunk *chunk = assemble_chunk_of(assembly, corners[0].node);
    const uint32_t first = assemble_corner(assembly, chunk, triangle->vertices, &corners[0]);
    uint32_t previous = assemble_corner(assembly, chunk, triangle->vertices, &corners[1]);
    for (uint32_t i = 2; i < fragment->corner_count; i++) {
        const uint32_t next = assemble_corner(assembly, chunk, triangle->vertices, &corners[i]);
        assemble_triangle(assembly, chunk->first_triangle + chunk->triangle_count++, first,
                          previous, next, triangle->material);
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
    const dvec normal = dvec_unit(grid_squash(&cut->grid, across));
    dvec v = dvec_cross(normal, cut->solid->box.axes[0]);
    if (dvec_dot(v, v) < ASSEMBLE_LEAST_SLANT * ASSEMBLE_LEAST_SLANT) {
        v = dvec_cross(normal, cut->solid->box.axes[1]);
    }
    v = dvec_scale(dvec_unit(v), assembly->cut_uv_scale);
    return (assemble_frame){dvec_round(normal), dvec_round(dvec_cross(v, normal)), dvec_round(v)};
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
    for (uint32_t i = 0; i < cap->point_count; i++) {
        const heft_vec3 position =
            cut->points.items[cut->cap_points.items[cap->first_point + i]].position;
        const heft_vec2 uv = {heft_dot(position, frame.u), heft_dot(position, frame.v)};
        assembly->vertices[inner + i] = (heft_vertex){position, frame.normal, uv};
        assembly->vertices[outer + i] = (heft_vertex){position, backward, uv};
    }
    for (uint32_t i = 0; assembly->colours && i < cap->point_count; i++) {
        assembly->colours[inner + i] = assembly->colours[outer + i] = (heft_colour){1, 1, 1, 1};
    }
    for (uint32_t i = 0; assembly->sources && i < cap->point_count; i++) {
        const uint32_t rim = assembly->point_vertices[cut->cap_points.items[cap->first_point + i]];
        assembly->sources[inner + i] = assembly->sources[outer + i] = assembly->sources[rim];
    }
    for (uint32_t i = 0; i < cap->index_count; i += 3) {
        const uint32_t a = cut->cap_indices.items[cap->first_index + i];
        const uint32_t b = cut->cap_indices.items[cap->first_index + i + 1];
        const uint32_t c = cut->cap_indices.items[cap->first_index + i + 2];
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
