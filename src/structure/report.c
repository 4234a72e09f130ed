#include "structure/report.h"

// The sine of the angle within which a cut face is square to the grain, and takes its uv from the
// other axis.
#define REPORT_LEAST_SLANT 0.3

typedef struct report_mesh {
    heft_vertex *vertices;
    heft_colour *colours;
    uint32_t *indices, *materials;
    uint32_t vertex_count, triangle_count;
} report_mesh;

// As in a fracture, u runs along the grain.
static void report_cut_corners(const structure_facts *facts, const chunk_arrays *arrays,
                               const chunk_face *face, const report_mesh *mesh) {
    const dvec normal = dvec_from(face->kind.normal);
    dvec across = dvec_cross(normal, dvec_from(facts->grain[0]));
    if (dvec_dot(across, across) < REPORT_LEAST_SLANT * REPORT_LEAST_SLANT) {
        across = dvec_cross(normal, dvec_from(facts->grain[1]));
    }
    across = dvec_scale(dvec_unit(across), facts->fracture.cut_uv_scale);
    const heft_vec3 u = dvec_round(dvec_cross(across, normal));
    const heft_vec3 v = dvec_round(across);
    for (uint32_t i = 0; i < face->corner_count; i++) {
        const heft_vec3 position = arrays->points[arrays->corners[face->first_corner + i]];
        mesh->vertices[mesh->vertex_count + i] = (heft_vertex){
            position, face->kind.normal, {heft_dot(position, u), heft_dot(position, v)}};
        if (mesh->colours) {
            mesh->colours[mesh->vertex_count + i] = (heft_colour){1.0f, 1.0f, 1.0f, 1.0f};
        }
    }
}

static void report_skin_corners(const heft_skins *skins, const chunk_arrays *arrays,
                                const chunk_face *face, const report_mesh *mesh) {
    const skin_frame frame = heft_skins_frame(skins, &skins->items[face->kind.skin]);
    for (uint32_t i = 0; i < face->corner_count; i++) {
        const heft_vec3 position = arrays->points[arrays->corners[face->first_corner + i]];
        heft_colour colour = {0};
        mesh->vertices[mesh->vertex_count + i] =
            heft_skins_vertex_at(skins, &frame, position, &colour);
        if (mesh->colours) {
            mesh->colours[mesh->vertex_count + i] = colour;
        }
    }
}

static void report_face(const heft_edit *edit, const chunk_arrays *arrays, const chunk_face *face,
                        report_mesh *mesh) {
    const heft_skins *skins = &edit->structure->skins;
    uint32_t material = HEFT_CUT_MATERIAL;
    if (face->kind.skin == FACE_CUT) {
        report_cut_corners(&edit->facts, arrays, face, mesh);
    } else {
        report_skin_corners(skins, arrays, face, mesh);
        material = skins->items[face->kind.skin].material;
    }
    const uint32_t first_vertex = mesh->vertex_count;
    const uint32_t *from = arrays->triangles + 3 * (size_t)face->first_triangle;
    uint32_t *indices = mesh->indices + 3 * (size_t)mesh->triangle_count;
    uint32_t *materials = mesh->materials + mesh->triangle_count;
    for (uint32_t left = face->triangle_count; left > 0; left--, from += 3, indices += 3) {
        indices[0] = first_vertex + from[0];
        indices[1] = first_vertex + from[1];
        indices[2] = first_vertex + from[2];
        *materials++ = material;
    }
    mesh->triangle_count += face->triangle_count;
    mesh->vertex_count += face->corner_count;
}

static bool report_take(heft_edit *edit, const chunks_entry *chunks, uint32_t count,
                        report_mesh *mesh) {
    size_t vertices = 0;
    size_t triangles = 0;
    for (uint32_t i = 0; i < count; i++) {
        const structure_chunk *chunk = chunks[i].chunk;
        const chunk_arrays arrays = chunks_arrays(chunk);
        vertices += chunk->corner_count;
        triangles += chunk->triangle_count;
        for (uint32_t k = 0; k < chunk->bond_count; k++) {
            if (chunks_is_linked(&arrays.bonds[k])) {
                vertices -= arrays.faces[arrays.bonds[k].face].corner_count;
                triangles -= arrays.faces[arrays.bonds[k].face].triangle_count;
            }
        }
    }
    *mesh = (report_mesh){0};
    mesh->vertices = POOL_TAKE(&edit->report, heft_vertex, vertices);
    mesh->indices = heft_pool_take(&edit->report, triangles, 4 * sizeof(uint32_t));
    if (edit->structure->skins.colours) {
        mesh->colours = POOL_TAKE(&edit->report, heft_colour, vertices);
    }
    if (!mesh->vertices || !mesh->indices || edit->report.status != HEFT_OK) {
        return false;
    }
    mesh->materials = mesh->indices + 3 * triangles;
    return true;
}

bool heft_report_mesh(heft_edit *edit, const chunks_entry *chunks, uint32_t count,
                      heft_piece *piece) {
    report_mesh mesh;
    if (!report_take(edit, chunks, count, &mesh)) {
        return false;
    }
    heft_bounds bounds = bounds_empty();
    for (uint32_t i = 0; i < count; i++) {
        const chunk_arrays arrays = chunks_arrays(chunks[i].chunk);
        for (uint32_t k = 0; k < chunks[i].chunk->face_count; k++) {
            if (chunks_is_exposed(&arrays, &arrays.faces[k])) {
                report_face(edit, &arrays, &arrays.faces[k], &mesh);
            }
        }
        bounds = bounds_join(bounds, chunks[i].chunk->bounds);
    }
    *piece = (heft_piece){.vertices = mesh.vertices,
                          .colours = mesh.colours,
                          .indices = mesh.indices,
                          .materials = mesh.materials,
                          .vertex_count = mesh.vertex_count,
                          .triangle_count = mesh.triangle_count,
                          .low = bounds.low,
                          .high = bounds.high};
    return true;
}

// The section of a slot, if it stands and is dirty; otherwise the count of sections.
static uint32_t report_section_of(const heft_edit *edit, const edit_slot *slot) {
    const bool shown =
        slot->chunk && slot->owner == OWNER_STANDING && edit->dirty[slot->chunk->lineage.section];
    return shown ? slot->chunk->lineage.section : edit->facts.section_count;
}

bool heft_report_sections(heft_edit *edit) {
    const uint32_t count = edit->facts.section_count;
    uint32_t *ends = POOL_TAKE_ZEROED(&edit->scratch, uint32_t, count + 1);
    chunks_entry *sorted = POOL_TAKE(&edit->scratch, chunks_entry, edit->slots.count);
    if (!ends || !sorted) {
        return false;
    }
    for (uint32_t i = 0; i < edit->slots.count; i++) {
        ends[report_section_of(edit, &edit->slots.items[i])]++;
    }
    heft_sizes_to_starts(ends, count + 1);
    for (uint32_t i = 0; i < edit->slots.count; i++) {
        const edit_slot *slot = &edit->slots.items[i];
        sorted[ends[report_section_of(edit, slot)]++].chunk = slot->chunk;
    }
    for (uint32_t i = 0, first = 0; i < count; first = ends[i++]) {
        heft_piece faces;
        if (!edit->dirty[i]) {
            continue;
        }
        if (!POOL_RESERVE(&edit->report, edit->sections, 1) ||
            !heft_report_mesh(edit, sorted + first, ends[i] - first, &faces)) {
            return false;
        }
        POOL_PUSH(edit->sections) = (heft_section_mesh){heft_piece_mesh(&faces), i};
    }
    return true;
}
