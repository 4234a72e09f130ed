// Prepares a solid: repairs a draft of the mesh, then packs what is left of it.
#include "mesh/draft.h"

// In gaps between floats: more than a sliver's volume over its area, and less than a shell's.
#define SOLID_THINNEST 0.6

// Copies the triangles body by body, leaving out those of dropped shells.
static bool solid_pack_triangles(heft_solid *solid, heft_draft *draft) {
    const draft_shell *shells = draft->shells.items;
    uint32_t *starts = POOL_TAKE_ZEROED(draft->pool, uint32_t, draft->shells.count);
    if (!starts) {
        return false;
    }
    for (uint32_t i = 0; i < draft->triangles.count; i++) {
        const draft_shell *shell = &shells[draft->links.items[i].shell];
        starts[shell->body] += shell->kind != DRAFT_DROPPED;
    }
    solid->triangle_count = heft_sizes_to_starts(starts, draft->shells.count);
    solid->triangles = POOL_TAKE(&solid->pool, heft_triangle, solid->triangle_count);
    solid->body_ends = POOL_TAKE(&solid->pool, uint32_t, draft->shells.count);
    if (!solid->triangles || !solid->body_ends) {
        return false;
    }
    for (uint32_t i = 0; i < draft->triangles.count; i++) {
        const draft_shell *shell = &shells[draft->links.items[i].shell];
        if (shell->kind != DRAFT_DROPPED) {
            solid->triangles[starts[shell->body]++] = draft->triangles.items[i];
        }
    }
    for (uint32_t i = 0; i < draft->shells.count; i++) {
        draft->repairs.parts += shells[i].kind != DRAFT_DROPPED;
        if (shells[i].kind != DRAFT_DROPPED && shells[i].body == i) {
            solid->body_ends[solid->body_count++] = starts[i];
        }
    }
    draft->repairs.removed_triangles += draft->triangles.count - solid->triangle_count;
    solid->edge_count = draft->edge_count;
    // What comes next can have their memory.
    heft_pool_drop(draft->pool, draft->triangles.items);
    heft_pool_drop(draft->pool, draft->links.items);
    return true;
}

// What a vertex of the solid is made from.
typedef struct solid_source {
    uint32_t vertex, point;
} solid_source;

typedef struct solid_packer {
    uint32_t *new_points, *new_vertices; // by the draft's numbers
    POOL_LIST(solid_source) sources;
} solid_packer;

// Numbers the points and vertices in the order of their first use. Thickening may have left one
// vertex of the draft at several points, and it then becomes several.
static bool solid_renumber(heft_solid *solid, const heft_draft *draft, solid_packer *packer) {
    for (uint32_t i = 0; i < solid->triangle_count; i++) {
        if (!POOL_RESERVE(draft->pool, packer->sources, 3)) {
            return false;
        }
        heft_triangle *triangle = &solid->triangles[i];
        for (uint32_t k = 0; k < 3; k++) {
            const solid_source source = {triangle->vertices[k], triangle->points[k]};
            uint32_t *point = &packer->new_points[source.point];
            uint32_t *vertex = &packer->new_vertices[source.vertex];
            *point = *point == POOL_NONE ? solid->point_count++ : *point;
            if (*vertex == POOL_NONE || packer->sources.items[*vertex].point != source.point) {
                *vertex = packer->sources.count;
                POOL_PUSH(packer->sources) = source;
            }
            triangle->points[k] = *point;
            triangle->vertices[k] = *vertex;
        }
    }
    solid->vertex_count = packer->sources.count;
    return true;
}

static bool solid_pack_vertices(heft_solid *solid, const heft_draft *draft) {
    solid_packer packer = {0};
    packer.new_points = POOL_TAKE_NONE(draft->pool, uint32_t, draft->points.count);
    packer.new_vertices = POOL_TAKE_NONE(draft->pool, uint32_t, draft->vertices.count);
    if (!packer.new_points || !packer.new_vertices ||
        !POOL_RESERVE(draft->pool, packer.sources, draft->vertices.count + 3) ||
        !solid_renumber(solid, draft, &packer)) {
        return false;
    }
    solid->points = POOL_TAKE(&solid->pool, heft_vec3, solid->point_count);
    solid->vertices = POOL_TAKE(&solid->pool, heft_vertex, solid->vertex_count);
    solid->vertex_points = POOL_TAKE(&solid->pool, uint32_t, solid->vertex_count);
    solid->sources = POOL_TAKE(&solid->pool, uint32_t, solid->vertex_count);
    solid->colours =
        draft->has_colours ? POOL_TAKE(&solid->pool, heft_colour, solid->vertex_count) : NULL;
    if (solid->pool.status != HEFT_OK) {
        return false;
    }
    solid->bounds = bounds_empty();
    for (uint32_t i = 0; i < solid->vertex_count; i++) {
        if (i + DRAFT_AHEAD < solid->vertex_count) {
            const heft_vertex *coming =
                &draft->vertices.items[packer.sources.items[i + DRAFT_AHEAD].vertex];
            PREFETCH(coming);
            PREFETCH(&coming->uv);
        }
        const solid_source source = packer.sources.items[i];
        const heft_vec3 position = draft->points.items[source.point];
        solid->vertex_points[i] = packer.new_points[source.point];
        solid->points[solid->vertex_points[i]] = position;
        solid->vertices[i] = draft->vertices.items[source.vertex];
        solid->vertices[i].position = position;
        solid->sources[i] = draft->sources.items[source.vertex];
        solid->bounds = bounds_add(solid->bounds, position);
        if (solid->colours) {
            solid->colours[i] = draft->colours.items[source.vertex];
        }
    }
    return true;
}

// Whether floats can hold its volume. If so, they can hold that of some piece of it.
static bool solid_has_volume(const heft_solid *solid) {
    const dvec origin = bounds_centre(solid->bounds);
    double volume = 0.0;
    double area = 0.0;
    for (uint32_t i = 0; i < solid->triangle_count; i++) {
        const uint32_t *corners = solid->triangles[i].points;
        const heft_vec3 first = solid->points[corners[0]];
        const dvec normal =
            dvec_triangle_normal(first, solid->points[corners[1]], solid->points[corners[2]]);
        volume += dvec_dot(normal, dvec_subtract(dvec_from(first), origin));
        area += dvec_length(normal);
    }
    return fabs(volume) / 6.0 > SOLID_THINNEST * bounds_precision(solid->bounds) * area / 2.0;
}

static bool solid_repair(heft_draft *draft, const heft_fracture_def *def) {
    return heft_draft_clean(draft) && heft_draft_pair(draft) && heft_draft_find_shells(draft) &&
           heft_draft_classify(draft) && heft_draft_mend_normals(draft) &&
           heft_draft_fill_holes(draft) && heft_draft_thicken_sheets(draft, def->sheet_thickness) &&
           (def->wall_thickness == 0.0f || heft_draft_hollow(draft, def->wall_thickness)) &&
           (draft->edges_numbered || heft_draft_number_edges(draft));
}

static heft_status solid_build(heft_solid *solid, heft_draft *draft, const heft_mesh *mesh,
                               const heft_fracture_def *def) {
    const heft_status status = heft_draft_read(draft, mesh);
    if (status != HEFT_OK) {
        return status;
    }
    if (solid_repair(draft, def) && solid_pack_triangles(solid, draft) &&
        solid->triangle_count > 0 && solid_pack_vertices(solid, draft) && solid_has_volume(solid) &&
        heft_solid_survey(solid)) {
        return HEFT_OK;
    }
    const heft_status cause =
        draft->pool->status != HEFT_OK ? draft->pool->status : solid->pool.status;
    return cause != HEFT_OK ? cause : HEFT_ERROR_EMPTY_MESH;
}

heft_status heft_solid_make(const heft_mesh *mesh, const heft_fracture_def *def,
                            const heft_allocator *allocator, heft_solid **solid,
                            heft_repairs *repairs) {
    heft_pool scratch;
    if (!heft_pool_open(&scratch, allocator)) {
        return HEFT_ERROR_NULL;
    }
    heft_pool lasting = scratch;
    heft_solid *made = POOL_TAKE(&lasting, heft_solid, 1);
    if (!made) {
        return lasting.status;
    }
    *made = (heft_solid){.pool = lasting};
    heft_draft draft = {.pool = &scratch};
    const heft_status status = solid_build(made, &draft, mesh, def);
    heft_pool_close(&scratch);
    if (status != HEFT_OK) {
        heft_solid_release(made);
        return status;
    }
    made->hollowed = draft.repairs.hollowed_parts > 0;
    *solid = made;
    if (repairs) {
        *repairs = draft.repairs;
    }
    return HEFT_OK;
}

void heft_solid_release(heft_solid *solid) {
    if (solid) {
        heft_pool_close(&solid->pool);
    }
}
