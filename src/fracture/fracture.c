#include "core/check.h"
#include "fracture/chunk.h"
#include "fracture/def.h"
#include "fracture/launch.h"
#include "mesh/hulls.h"

#include <heft/slice.h>

#define FRACTURE_LARGEST_SLAB (16u << 20) // bytes

typedef struct fracture_result {
    heft_debris debris; // first, so that the caller's pointer is also one to this
    heft_pool pool;     // holds this too
} fracture_result;

typedef struct fracture_work {
    const heft_solid *solid;
    const heft_fracture_def *def;
    const heft_fracture_input *input;
    dvec normal; // of a slice's plane, of length 1; zero in a fracture
    heft_pool scratch, lasting;
    heft_layout layout;
    heft_cut cut;
    heft_assembly assembly;
    fracture_result *result;
} fracture_work;

static heft_status fracture_check(const heft_fracture_def *def, const heft_fracture_input *input) {
    heft_status status = heft_section_check(&heft_fracture_section, def, NULL);
    if (status != HEFT_OK) {
        return status;
    }
    if (input->site_count > HEFT_MAX_FRACTURE_PIECES) {
        return HEFT_ERROR_LIMIT;
    }
    if (input->site_count > 0 && !input->sites) {
        return HEFT_ERROR_NULL;
    }
    const float values[] = {
        input->point.x,     input->point.y, input->point.z, input->direction.x, input->direction.y,
        input->direction.z, input->grain.x, input->grain.y, input->grain.z,     input->strength};
    status = heft_check_floats(values, sizeof values / sizeof *values);
    if (status == HEFT_OK) {
        status = heft_check_points(input->sites, input->site_count);
    }
    return status == HEFT_OK && input->strength < 0.0f ? HEFT_ERROR_RANGE : status;
}

// A cut is a band round the surface, about this many triangles long, plus the inner faces.
static size_t fracture_band(const heft_solid *solid, uint32_t cells) {
    return (size_t)(4.0 * sqrt((double)solid->triangle_count * cells));
}

// The bytes of scratch that a cut usually takes. More is taken when it is needed.
static size_t fracture_expected_scratch(const heft_solid *solid, uint32_t cells) {
    const uint64_t bytes = 32768 + 6000 * (uint64_t)cells +
                           680 * (uint64_t)fracture_band(solid, cells) +
                           10 * (uint64_t)solid->triangle_count +
                           36 * (uint64_t)solid->point_count + 4 * (uint64_t)solid->vertex_count;
    return (size_t)(bytes < FRACTURE_LARGEST_SLAB ? bytes : FRACTURE_LARGEST_SLAB);
}

// A guess that spares most of the growing.
static bool fracture_reserve(heft_cut *cut) {
    const size_t faces = cut->diagram.face_count;
    const size_t band = fracture_band(cut->solid, cut->diagram.site_count);
    return POOL_RESERVE(cut->pool, cut->points, 2 * band + faces) &&
           POOL_RESERVE(cut->pool, cut->nodes, 4 * (band + faces)) &&
           POOL_RESERVE(cut->pool, cut->fragments, 3 * band + faces) &&
           POOL_RESERVE(cut->pool, cut->corners, 12 * band + 2 * faces) &&
           POOL_RESERVE(cut->pool, cut->segments, 2 * band + faces) &&
           POOL_RESERVE(cut->pool, cut->caps, faces) &&
           POOL_RESERVE(cut->pool, cut->cap_points, 2 * band + 6 * faces) &&
           POOL_RESERVE(cut->pool, cut->cap_indices, 6 * band + 12 * faces);
}

static bool fracture_cut(fracture_work *work) {
    const heft_solid *solid = work->solid;
    heft_cut *cut = &work->cut;
    *cut = (heft_cut){.solid = solid, .pool = &work->scratch};
    if (!heft_grid_build(&cut->grid, &cut->diagram, cut->pool, solid->bounds, &work->layout) ||
        !fracture_reserve(cut)) {
        return false;
    }
    heft_clipper *clipper = heft_clipper_make(cut);
    heft_capper *capper = heft_capper_make(cut);
    bool fine = clipper && capper;
    for (uint32_t body = 0; fine && body < solid->body_count; body++) {
        const uint32_t first = body > 0 ? solid->body_ends[body - 1] : 0;
        fine = heft_clip_body(clipper, first, solid->body_ends[body]) && heft_cap_body(capper);
    }
    return fine;
}

static bool fracture_is_slice(const fracture_work *work) {
    return dvec_largest(work->normal) > 0.0;
}

static bool fracture_assemble(fracture_work *work) {
    work->assembly = (heft_assembly){.cut = &work->cut,
                                     .cut_uv_scale = work->def->cut_uv_scale,
                                     .with_sources = fracture_is_slice(work)};
    if (!heft_chunks_find(&work->assembly, &work->lasting)) {
        return false;
    }
    heft_chunks_write(&work->assembly);
    return heft_chunks_join(&work->assembly);
}

// A lobe that a self-crossing surface turns inside out is matter all the same.
static void fracture_turn_outward(const heft_assembly *assembly, heft_chunk *chunk) {
    uint32_t *indices = assembly->indices + 3 * (size_t)chunk->first_triangle;
    for (uint32_t i = 0; i < 3 * chunk->triangle_count; i += 3) {
        const uint32_t second = indices[i + 1];
        indices[i + 1] = indices[i + 2];
        indices[i + 2] = second;
    }
    heft_vertex *vertices = assembly->vertices + chunk->first_vertex;
    for (uint32_t i = 0; i < chunk->vertex_count; i++) {
        vertices[i].normal = heft_scale(vertices[i].normal, -1.0f);
    }
    chunk->mass.volume = -chunk->mass.volume;
}

static heft_piece fracture_piece(const fracture_work *work, heft_chunk *chunk) {
    const heft_assembly *assembly = &work->assembly;
    if (chunk->mass.volume < 0.0) {
        fracture_turn_outward(assembly, chunk);
    }
    heft_mass_make_physical(&chunk->mass, chunk->bounds);
    const double mass = chunk->mass.volume * work->def->density;
    return (heft_piece){
        .vertices = assembly->vertices + chunk->first_vertex,
        .colours = assembly->colours ? assembly->colours + chunk->first_vertex : NULL,
        .indices = assembly->indices + 3 * (size_t)chunk->first_triangle,
        .materials = assembly->materials + chunk->first_triangle,
        .vertex_count = chunk->vertex_count,
        .triangle_count = chunk->triangle_count,
        .cell = chunk->cell,
        .volume = (float)chunk->mass.volume,
        .mass = (float)mass,
        .centre = dvec_round(chunk->mass.centre),
        .inertia = heft_mass_inertia(&chunk->mass, mass),
        .low = chunk->bounds.low,
        .high = chunk->bounds.high,
        .sources = assembly->sources ? assembly->sources + chunk->first_vertex : NULL};
}

// The halves of a slice part along its normal; other pieces fly from the hit.
static dvec fracture_way_out(const fracture_work *work, const heft_piece *piece) {
    if (fracture_is_slice(work)) {
        return dvec_scale(work->normal, piece->cell == 0 ? -1.0 : 1.0);
    }
    return dvec_unit(dvec_between(work->input->point, piece->centre));
}

// One hull is found quickly from the chunk's points; several take a search.
static bool fracture_fit_colliders(fracture_work *work, heft_piece *pieces, const uint32_t *order,
                                   uint32_t count) {
    if (work->def->hulls > 1) {
        heft_hull_fitter *fitter = heft_hull_fitter_make(&work->scratch);
        bool fine = fitter != NULL;
        for (uint32_t i = 0; fine && i < count; i++) {
            fine = heft_hulls_fit(fitter, &pieces[i], work->def->hulls, &work->lasting);
        }
        return fine;
    }
    heft_convex *colliders = POOL_TAKE(&work->lasting, heft_convex, count);
    heft_vec3 *points =
        heft_pool_take(&work->lasting, count, HEFT_MAX_HULL_POINTS * sizeof *points);
    if (!colliders || !points) {
        return false;
    }
    for (uint32_t i = 0; i < count; i++) {
        const heft_chunk *chunk = &work->assembly.chunks[order[i]];
        colliders[i] = (heft_convex){points, heft_chunk_hull(&work->assembly, chunk, points)};
        pieces[i].hull = points;
        pieces[i].hull_count = colliders[i].point_count;
        pieces[i].colliders = &colliders[i];
        pieces[i].collider_count = 1;
        points += colliders[i].point_count;
    }
    return true;
}

static bool fracture_make_pieces(fracture_work *work) {
    const heft_assembly *assembly = &work->assembly;
    const uint32_t *order = heft_chunks_order(assembly);
    uint32_t count = 0;
    while (order && assembly->chunks[order[count]].cell != DIAGRAM_NO_CELL) {
        count++;
    }
    heft_piece *pieces = POOL_TAKE(&work->lasting, heft_piece, count);
    work->result = POOL_TAKE(&work->lasting, fracture_result, 1);
    if (!order || work->lasting.status != HEFT_OK) {
        return false;
    }
    heft_launcher launcher =
        heft_launcher_make(work->def, work->input, 2.0 * work->solid->box.halves[0]);
    for (uint32_t i = 0; i < count; i++) {
        pieces[i] = fracture_piece(work, &assembly->chunks[order[i]]);
        heft_launcher_send(&launcher, fracture_way_out(work, &pieces[i]), &pieces[i]);
    }
    if (!fracture_fit_colliders(work, pieces, order, count)) {
        return false;
    }
    *work->result = (fracture_result){{.pieces = pieces, .piece_count = count}, work->lasting};
    return true;
}

static bool fracture_break(fracture_work *work) {
    if (!work->scratch.slab) {
        heft_pool_expect(&work->scratch,
                         fracture_expected_scratch(work->solid, work->layout.count));
    }
    return fracture_cut(work) && fracture_assemble(work) && fracture_make_pieces(work);
}

// When every chunk is too thin for floats, the solid stays in one piece, in the first cell.
// Preparing has made sure that it is thick enough as a whole.
static bool fracture_keep_whole(fracture_work *work) {
    const heft_layout asked = work->layout;
    heft_vec3 centre = dvec_round(bounds_centre(work->solid->bounds));
    work->layout = (heft_layout){.sites = &centre, .count = 1, .stretch = 1.0};
    const bool fine = fracture_break(work);
    work->layout = asked;
    return fine;
}

heft_status heft_solid_prepare(const heft_mesh *mesh, const heft_fracture_def *def,
                               const heft_allocator *allocator, heft_solid **solid,
                               heft_repairs *repairs) {
    if (!solid) {
        return HEFT_ERROR_NULL;
    }
    *solid = NULL;
    const heft_status status =
        mesh ? heft_section_check(&heft_fracture_section, def, NULL) : HEFT_ERROR_NULL;
    return status == HEFT_OK ? heft_solid_make(mesh, def, allocator, solid, repairs) : status;
}

static bool fracture_lay_out(fracture_work *work) {
    if (fracture_is_slice(work)) {
        return heft_layout_halves(&work->layout, &work->lasting, work->solid, work->input->point,
                                  work->normal);
    }
    return heft_layout_make(&work->layout, &work->lasting, work->solid, work->def, work->input);
}

static heft_status fracture_run(fracture_work *work, const heft_allocator *allocator,
                                heft_debris **debris) {
    if (!work->solid || !work->input || !heft_pool_open(&work->scratch, allocator)) {
        return HEFT_ERROR_NULL;
    }
    work->lasting = work->scratch;
    heft_status status = fracture_check(work->def, work->input);
    if (status != HEFT_OK) {
        return status;
    }
    if (fracture_lay_out(work) && fracture_break(work) &&
        (work->result->debris.piece_count > 0 || fracture_keep_whole(work))) {
        work->result->debris.sites = work->layout.sites;
        work->result->debris.site_count = work->layout.count;
        *debris = &work->result->debris;
    } else {
        status = work->scratch.status != HEFT_OK ? work->scratch.status : work->lasting.status;
        heft_pool_close(&work->lasting);
    }
    heft_pool_close(&work->scratch);
    return status;
}

heft_status heft_fracture(const heft_solid *solid, const heft_fracture_def *def,
                          const heft_fracture_input *input, const heft_allocator *allocator,
                          heft_debris **debris) {
    if (!debris) {
        return HEFT_ERROR_NULL;
    }
    *debris = NULL;
    fracture_work work = {.solid = solid, .def = def, .input = input};
    return fracture_run(&work, allocator, debris);
}

heft_status heft_slice(const heft_solid *solid, const heft_fracture_def *def,
                       const heft_fracture_input *blow, heft_vec3 normal,
                       const heft_allocator *allocator, heft_debris **debris) {
    if (!debris) {
        return HEFT_ERROR_NULL;
    }
    *debris = NULL;
    const heft_status status = heft_check_points(&normal, 1);
    if (status != HEFT_OK) {
        return status;
    }
    fracture_work work = {
        .solid = solid, .def = def, .input = blow, .normal = dvec_unit(dvec_from(normal))};
    return fracture_is_slice(&work) ? fracture_run(&work, allocator, debris) : HEFT_ERROR_RANGE;
}

void heft_debris_release(heft_debris *debris) {
    if (debris) {
        heft_pool_close(&((fracture_result *)debris)->pool);
    }
}

heft_mesh heft_piece_mesh(const heft_piece *piece) {
    if (!piece || !piece->vertices) {
        return (heft_mesh){0};
    }
    return (heft_mesh){.positions = {&piece->vertices->position, sizeof *piece->vertices},
                       .normals = {&piece->vertices->normal, sizeof *piece->vertices},
                       .uvs = {&piece->vertices->uv, sizeof *piece->vertices},
                       .colours = {piece->colours, sizeof *piece->colours},
                       .indices = piece->indices,
                       .materials = piece->materials,
                       .index_size = sizeof *piece->indices,
                       .vertex_count = piece->vertex_count,
                       .triangle_count = piece->triangle_count};
}
