// The chunks are the pieces of one fracture, with its sites on an uneven grid, as stones are laid.
// Each piece's triangles are then joined into faces again: by skin, and by cap.
#include "structure/divide.h"

#include <heft/random.h>

// A dense mesh gets a chunk for about this many triangles, so that a hit has few to cut.
#define DIVIDE_TRIANGLES_A_CHUNK 64u
#define DIVIDE_SIZE_STEP 1.05
// As a share of the spacing. More would look rougher, but slanted bonds overstate the stress.
#define DIVIDE_JITTER 0.12f
// The least span of a bond, as a share of the width of its chunk.
#define DIVIDE_LEAST_SPAN 0.05
// Edges that hits may add to a chunk: a small hit adds some 40.
#define DIVIDE_PITTING 1000u

typedef struct divide_grid {
    uint32_t sides[3];
    uint32_t count;
} divide_grid;

// A half-edge is 3 * triangle + corner.
typedef struct divide_work {
    heft_edit *edit;
    const heft_piece *piece;
    heft_vec3 site;
    uint32_t *points;     // by vertex: the cutter's
    uint32_t *caps;       // by vertex: the set of those in one cap, then that set's face
    uint32_t *faces;      // by triangle: the cutter's
    uint32_t *skin_faces; // by skin: the cutter's, if it is not below `first_face`
    uint32_t *part_faces; // by part, likewise
    uint32_t *table;
    uint32_t mask, first_face;
} divide_work;

static divide_grid divide_grid_for(const heft_oriented_box *box, double size) {
    divide_grid grid;
    uint64_t count = 1;
    for (int axis = 0; axis < 3; axis++) {
        const double wanted = dvec_min(2.0 * box->halves[axis] / size, HEFT_MAX_STRUCTURE_CHUNKS);
        grid.sides[axis] = (uint32_t)dvec_max(wanted + 0.5, 1.0);
        count *= grid.sides[axis];
    }
    grid.count = count < UINT32_MAX ? (uint32_t)count : UINT32_MAX;
    return grid;
}

static divide_grid divide_choose_grid(const heft_solid *solid, double size, uint32_t most) {
    const uint32_t least = solid->triangle_count / DIVIDE_TRIANGLES_A_CHUNK;
    while (divide_grid_for(&solid->box, size).count < (least < most ? least : most)) {
        size /= DIVIDE_SIZE_STEP;
    }
    while (divide_grid_for(&solid->box, size).count > most) {
        size *= DIVIDE_SIZE_STEP;
    }
    return divide_grid_for(&solid->box, size);
}

static void divide_place(const divide_grid *grid, uint32_t cell, uint32_t place[3]) {
    place[0] = cell % grid->sides[0];
    place[1] = cell / grid->sides[0] % grid->sides[1];
    place[2] = cell / grid->sides[0] / grid->sides[1];
}

static void divide_lay_sites(const heft_oriented_box *box, const divide_grid *grid,
                             heft_vec3 *sites) {
    heft_random random = heft_random_seed(grid->count);
    for (uint32_t cell = 0; cell < grid->count; cell++) {
        uint32_t place[3];
        double local[3];
        divide_place(grid, cell, place);
        for (int axis = 0; axis < 3; axis++) {
            double along = place[axis] + 0.5;
            along += heft_random_range(&random, -DIVIDE_JITTER, DIVIDE_JITTER);
            local[axis] = (2.0 * along / grid->sides[axis] - 1.0) * box->halves[axis];
        }
        sites[cell] = dvec_round(solid_box_point(box, (dvec){local[0], local[1], local[2]}));
    }
}

static void divide_weld(divide_work *work) {
    heft_cutter *cutter = &work->edit->cutter;
    memset(work->table, POOL_NONE_BYTE, (work->mask + 1) * sizeof *work->table);
    for (uint32_t i = 0; i < work->piece->vertex_count; i++) {
        const heft_vec3 position = work->piece->vertices[i].position;
        uint32_t place = order_hash_position(position) & work->mask;
        while (
            work->table[place] != POOL_NONE &&
            !order_same_position(dvec_round(cutter->points.items[work->table[place]]), position)) {
            place = (place + 1) & work->mask;
        }
        if (work->table[place] == POOL_NONE) {
            work->table[place] = cutter->points.count;
            POOL_PUSH(cutter->points) = dvec_from(position);
        }
        work->points[i] = work->table[place];
    }
}

// A cap lies halfway between two sites.
static face_kind divide_cap_kind(const divide_work *work, const heft_vertex *corner) {
    const heft_bounds bounds = {work->piece->low, work->piece->high};
    const double height =
        dvec_dot(dvec_from(corner->normal), dvec_between(work->site, corner->position));
    const double span = dvec_max(2.0 * fabs(height), DIVIDE_LEAST_SPAN * bounds_size(bounds));
    return (face_kind){corner->normal, FACE_CUT, (float)span, 0};
}

// The triangles of a cap share vertices with each other, and with no others.
static void divide_find_faces(divide_work *work) {
    heft_cutter *cutter = &work->edit->cutter;
    const heft_skins *skins = &work->edit->structure->skins;
    const heft_piece *piece = work->piece;
    heft_sets_reset(work->caps, piece->vertex_count);
    for (uint32_t i = 0; i < piece->triangle_count; i++) {
        if (piece->materials[i] == HEFT_CUT_MATERIAL) {
            sets_join(work->caps, piece->indices[3 * i], piece->indices[3 * i + 1]);
            sets_join(work->caps, piece->indices[3 * i], piece->indices[3 * i + 2]);
        }
    }
    uint32_t *cap_faces =
        memset(work->table, POOL_NONE_BYTE, piece->vertex_count * sizeof(uint32_t));
    for (uint32_t i = 0; i < piece->triangle_count; i++) {
        const uint32_t skin = piece->materials[i];
        const uint32_t corner = piece->indices[3 * i];
        uint32_t *face = skin == HEFT_CUT_MATERIAL ? &cap_faces[sets_root(work->caps, corner)]
                                                   : &work->skin_faces[skin];
        if (*face == POOL_NONE || *face < work->first_face) {
            *face = cutter->faces.count;
            face_kind kind = {.skin = skin};
            if (skin == HEFT_CUT_MATERIAL) {
                kind = divide_cap_kind(work, &piece->vertices[corner]);
            } else {
                kind.normal = dvec_round(heft_skins_normal(skins, &skins->items[skin]));
            }
            POOL_PUSH(cutter->faces) = (cutter_face){kind, POOL_NONE, false};
        }
        work->faces[i] = *face;
    }
}

static uint32_t divide_point(const divide_work *work, uint32_t half, uint32_t ahead) {
    return work->points[work->piece->indices[half - half % 3 + (half + ahead) % 3]];
}

// Finds a waiting half-edge that runs the other way, or else leaves this one to wait.
static uint32_t divide_find_twin(divide_work *work, uint32_t half, bool within_face,
                                 const bool *paired) {
    const uint32_t from = divide_point(work, half, 0);
    const uint32_t to = divide_point(work, half, 1);
    uint32_t place = order_hash(from < to ? from : to, from < to ? to : from, 0) & work->mask;
    for (; work->table[place] != POOL_NONE; place = (place + 1) & work->mask) {
        const uint32_t other = work->table[place];
        if (!paired[other] && divide_point(work, other, 0) == to &&
            divide_point(work, other, 1) == from &&
            (!within_face || work->faces[other / 3] == work->faces[half / 3])) {
            return other;
        }
    }
    work->table[place] = half;
    return POOL_NONE;
}

// The first pass cancels the edges inside faces, and the second pairs those that are left.
static void divide_find_edges(divide_work *work, bool *paired) {
    for (int pass = 0; pass < 2; pass++) {
        memset(work->table, POOL_NONE_BYTE, (work->mask + 1) * sizeof *work->table);
        for (uint32_t half = 0; half < 3 * work->piece->triangle_count; half++) {
            const uint32_t from = divide_point(work, half, 0);
            const uint32_t to = divide_point(work, half, 1);
            const uint32_t twin = paired[half] || from == to
                                      ? POOL_NONE
                                      : divide_find_twin(work, half, pass == 0, paired);
            if (twin == POOL_NONE) {
                continue;
            }
            paired[half] = paired[twin] = true;
            if (pass == 1) {
                POOL_PUSH(work->edit->cutter.edges) =
                    (cutter_edge){from, to, work->faces[half / 3], work->faces[twin / 3], 0};
            }
        }
    }
}

// Faces are of one part when edges join them, or when they are a body's outside and its cavity.
static void divide_find_parts(divide_work *work, polyhedron shape) {
    heft_cutter *cutter = &work->edit->cutter;
    const uint32_t first = work->first_face;
    const uint32_t count = cutter->faces.count - first;
    uint32_t *sets = work->table;
    heft_sets_reset(sets, count);
    for (uint32_t i = 0; i < shape.count; i++) {
        const cutter_edge *edge = &cutter->edges.items[shape.first + i];
        sets_join(sets, edge->left - first, edge->right - first);
    }
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t skin = cutter->faces.items[first + i].kind.skin;
        if (skin != FACE_CUT) {
            uint32_t *face = &work->part_faces[work->edit->structure->skins.items[skin].part];
            *face = *face == POOL_NONE || *face < first ? first + i : *face;
            sets_join(sets, *face - first, i);
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        cutter->faces.items[first + i].kind.part = sets_root(sets, i);
    }
}

static bool divide_add_piece(divide_work *work, uint32_t section) {
    heft_edit *edit = work->edit;
    heft_cutter *cutter = &edit->cutter;
    const uint32_t vertices = work->piece->vertex_count;
    const uint32_t triangles = work->piece->triangle_count;
    work->mask = order_table_size(3 * triangles + vertices) - 1;
    cutter->points.count = cutter->edges.count = 0;
    uint32_t *words =
        POOL_TAKE(&edit->scratch, uint32_t, 2 * (size_t)vertices + triangles + work->mask + 1);
    bool *paired = POOL_TAKE_ZEROED(&edit->scratch, bool, 3 * (size_t)triangles);
    if (!words || !paired || !POOL_RESERVE(&edit->scratch, cutter->points, vertices) ||
        !POOL_RESERVE(&edit->scratch, cutter->faces, triangles) ||
        !POOL_RESERVE(&edit->scratch, cutter->edges, 2 * (size_t)triangles)) {
        return false;
    }
    work->points = words;
    work->caps = work->points + vertices;
    work->faces = work->caps + vertices;
    work->table = work->faces + triangles;
    work->first_face = cutter->faces.count;
    divide_weld(work);
    divide_find_faces(work);
    divide_find_edges(work, paired);
    const polyhedron shape = {0, cutter->edges.count};
    divide_find_parts(work, shape);
    heft_pool_drop(&edit->scratch, words);
    heft_pool_drop(&edit->scratch, paired);
    const chunk_lineage lineage = {section, shape.count + DIVIDE_PITTING, 1.0f, 0};
    return heft_chunks_build(&edit->builder, shape, lineage, false) &&
           (edit->builder.built.count == 0 ||
            heft_edit_add(edit, edit->builder.built.items[0].chunk, POOL_NONE) != POOL_NONE);
}

// The first cell of the block of cells that makes a section.
static uint32_t divide_block(const divide_grid *grid, uint32_t cell, uint32_t width) {
    uint32_t place[3];
    divide_place(grid, cell, place);
    uint32_t block = 0;
    for (int axis = 2; axis >= 0; axis--) {
        block = block * grid->sides[axis] + place[axis] - place[axis] % width;
    }
    return block;
}

static bool divide_add_pieces(heft_edit *edit, const heft_solid *solid, const divide_grid *grid,
                              const heft_debris *debris, heft_vec3 **sites) {
    divide_work work = {.edit = edit};
    work.skin_faces = POOL_TAKE_NONE(&edit->scratch, uint32_t, edit->structure->skins.count);
    work.part_faces = POOL_TAKE_NONE(&edit->scratch, uint32_t, solid->body_count);
    uint32_t *sections = POOL_TAKE_NONE(&edit->scratch, uint32_t, grid->count);
    *sites = POOL_TAKE(&edit->scratch, heft_vec3, debris->piece_count);
    edit->dirty = POOL_TAKE_ZEROED(&edit->scratch, bool, grid->count);
    bool fine = work.skin_faces && work.part_faces && sections && *sites && edit->dirty;
    for (uint32_t i = 0; fine && i < debris->piece_count; i++) {
        work.piece = &debris->pieces[i];
        work.site = (*sites)[edit->slots.count] = debris->sites[work.piece->cell];
        uint32_t *section =
            &sections[divide_block(grid, work.piece->cell, edit->facts.def.section_width)];
        if (*section == POOL_NONE) {
            *section = edit->facts.section_count++;
        }
        fine = divide_add_piece(&work, *section);
    }
    return fine && heft_edit_link(edit);
}

heft_status heft_divide(heft_edit *edit, const heft_solid *solid, heft_vec3 **sites) {
    heft_structure *structure = edit->structure;
    heft_solid skinned = *solid;
    skinned.triangles = heft_skins_make(&structure->skins, solid, &structure->pool, &edit->scratch);
    heft_vec3 *laid = POOL_TAKE(&edit->scratch, heft_vec3, edit->facts.def.most_chunks);
    if (!skinned.triangles || !laid) {
        return HEFT_ERROR_MEMORY;
    }
    edit->facts.grain[0] = dvec_round(solid->box.axes[0]);
    edit->facts.grain[1] = dvec_round(solid->box.axes[1]);
    const heft_fracture_def plain = heft_fracture_default_def();
    // A cell gives a chunk for each separate thing in it, so there may be too many even so.
    for (uint32_t most = edit->facts.def.most_chunks; most > 0;) {
        const divide_grid grid = divide_choose_grid(solid, edit->facts.def.chunk_size, most);
        divide_lay_sites(&solid->box, &grid, laid);
        const heft_fracture_input input = {.sites = laid, .site_count = grid.count};
        heft_debris *debris = NULL;
        heft_status status =
            heft_fracture(&skinned, &plain, &input, &edit->scratch.allocator, &debris);
        if (status != HEFT_OK) {
            return status;
        }
        const bool fits = debris->piece_count <= HEFT_MAX_STRUCTURE_CHUNKS;
        if (fits && !divide_add_pieces(edit, solid, &grid, debris, sites)) {
            status = HEFT_ERROR_MEMORY;
        }
        heft_debris_release(debris);
        if (fits) {
            return status;
        }
        most = (grid.count + 2) / 4;
    }
    return HEFT_ERROR_LIMIT;
}
