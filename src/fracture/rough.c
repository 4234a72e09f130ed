// Bisects the cut faces until their edges are short, and moves the new points by a field of noise.
//
// A triangle is always split across its longest edge, and what happens to an edge depends on that
// edge alone. So neighbours agree without knowing of each other, and so do the two sides of a cut.
// The mesh's own points stay, and a new one moves only so far from the middle of its edge, which
// fades the bumps out toward the points that stay.
#include "fracture/def.h"
#include "mesh/dvec.h"
#include "mesh/order.h"
#include "mesh/view.h"

#include <heft/rough.h>

// These lengths are in depths of the bumps.
#define ROUGH_LONGEST_EDGE 4.0
#define ROUGH_WAVELENGTH 6.5
#define ROUGH_FINE_WAVELENGTH 3.1
#define ROUGH_HEIGHT 1.3 // noise seldom nears its peaks, and those are cut off at 1
#define ROUGH_FINE_HEIGHT 0.5
// A new point moves at most this share of its edge's length from the edge's middle.
#define ROUGH_STEEPEST 0.25
// An edge of fewer gaps between floats than this is not worth splitting.
#define ROUGH_LEAST_GAPS 64.0
// Each split halves an edge, and floats have 24 bits. This is more than can be waiting.
#define ROUGH_STACK 128

// How an edge's new points may move.
typedef enum rough_freedom {
    ROUGH_WHOLE,  // it is not split: no cut face has it
    ROUGH_FIXED,  // not at all: it is on the rim of an open mesh
    ROUGH_NORMAL, // along the normal: it is within a cut face
    ROUGH_ANY,    // any way: two cut faces meet there
    ROUGH_SKIN,   // along the outer surface: a cut face meets that there
} rough_freedom;

typedef struct rough_edge {
    rough_freedom freedom;
    heft_vec3 axis; // that it moves along, where there is only one
} rough_edge;

typedef struct rough_triangle {
    uint32_t corners[3];
    rough_edge edges[3]; // from each corner to the next
} rough_triangle;

typedef struct rough_result {
    heft_rough_mesh mesh; // first, so that the caller's pointer is also one to this
    heft_pool pool;       // holds this too
} rough_result;

// The vertex halfway between two others.
typedef struct rough_split {
    uint32_t low, high, middle;
} rough_split;

typedef struct rough_work {
    const heft_mesh *mesh;
    heft_pool scratch, lasting;
    double depth, longest;
    POOL_LIST(heft_vertex) vertices; // where they would be on the flat faces, until the end
    POOL_LIST(heft_colour) colours;
    POOL_LIST(dvec) shifts;
    heft_index_list indices, materials;
    uint32_t *halves; // a hash table of 3 * triangle + corner, by the positions of the edge's ends
    uint32_t half_table_size;
    rough_split *splits; // a hash table
    uint32_t split_table_size, split_count;
} rough_work;

// Value noise: a random vector at each whole point, blended smoothly. `slopes` get its derivatives
// along x, y and z added.
static dvec rough_noise(dvec at, double wavelength, double size, dvec slopes[3]) {
    const double place[3] = {at.x / wavelength, at.y / wavelength, at.z / wavelength};
    uint32_t cell[3];
    double blend[3][2];
    double rate[3][2];
    for (int i = 0; i < 3; i++) {
        const double whole = floor(place[i]);
        const double t = place[i] - whole;
        cell[i] = (uint32_t)(int64_t)whole;
        blend[i][1] = t * t * (3.0 - 2.0 * t);
        blend[i][0] = 1.0 - blend[i][1];
        rate[i][1] = 6.0 * t * (1.0 - t) / wavelength;
        rate[i][0] = -rate[i][1];
    }
    dvec sum = {0, 0, 0};
    for (uint32_t corner = 0; corner < 8; corner++) {
        const uint32_t x = corner & 1;
        const uint32_t y = corner >> 1 & 1;
        const uint32_t z = corner >> 2;
        const uint32_t bits = order_hash(cell[0] + x, cell[1] + y, cell[2] + z);
        const dvec tenths = {bits & 1023, bits >> 10 & 1023, bits >> 20 & 1023};
        const dvec value =
            dvec_scale(dvec_add_scaled((dvec){-1, -1, -1}, tenths, 2.0 / 1023), size);
        sum = dvec_add_scaled(sum, value, blend[0][x] * blend[1][y] * blend[2][z]);
        slopes[0] = dvec_add_scaled(slopes[0], value, rate[0][x] * blend[1][y] * blend[2][z]);
        slopes[1] = dvec_add_scaled(slopes[1], value, blend[0][x] * rate[1][y] * blend[2][z]);
        slopes[2] = dvec_add_scaled(slopes[2], value, blend[0][x] * blend[1][y] * rate[2][z]);
    }
    return sum;
}

static dvec rough_field(const rough_work *work, heft_vec3 position, dvec slopes[3]) {
    slopes[0] = slopes[1] = slopes[2] = (dvec){0, 0, 0};
    const dvec at = dvec_from(position);
    const dvec broad =
        rough_noise(at, ROUGH_WAVELENGTH * work->depth, ROUGH_HEIGHT * work->depth, slopes);
    // Along other axes, so that the two lattices do not line up.
    dvec fine_slopes[3] = {{0, 0, 0}, {0, 0, 0}, {0, 0, 0}};
    const dvec fine = rough_noise((dvec){at.y, at.z, at.x}, ROUGH_FINE_WAVELENGTH * work->depth,
                                  ROUGH_FINE_HEIGHT * work->depth, fine_slopes);
    for (int i = 0; i < 3; i++) {
        slopes[(i + 1) % 3] = dvec_add(slopes[(i + 1) % 3], fine_slopes[i]);
    }
    return dvec_add(broad, fine);
}

static dvec rough_within(dvec v, double length) {
    return dvec_scale(v, length / dvec_max(dvec_length(v), length));
}

static bool rough_is_cut(const heft_mesh *mesh, uint32_t triangle) {
    return mesh->materials && mesh->materials[triangle] == HEFT_CUT_MATERIAL;
}

static uint32_t rough_next(uint32_t half) {
    return half % 3 == 2 ? half - 2 : half + 1;
}

static const heft_vertex *rough_vertex(const rough_work *work, uint32_t half) {
    return &work->vertices.items[view_index(work->mesh, half)];
}

// The entry of the half-edge between two positions, or the free one where it belongs.
static uint32_t *rough_find_half(const rough_work *work, heft_vec3 from, heft_vec3 to) {
    const uint32_t mask = work->half_table_size - 1;
    uint32_t place = order_hash(order_hash_position(from), order_hash_position(to), 0) & mask;
    for (; work->halves[place] != POOL_NONE; place = (place + 1) & mask) {
        const uint32_t half = work->halves[place];
        if (order_same_position(rough_vertex(work, half)->position, from) &&
            order_same_position(rough_vertex(work, rough_next(half))->position, to)) {
            break;
        }
    }
    return &work->halves[place];
}

// Lists the half-edges that are long enough to split, of which there are few on a dense surface.
// Where more than two triangles share an edge, one of a cut face speaks for each direction.
static void rough_index_edges(rough_work *work) {
    for (uint32_t half = 0; half < 3 * work->mesh->triangle_count; half++) {
        const heft_vec3 from = rough_vertex(work, half)->position;
        const heft_vec3 to = rough_vertex(work, rough_next(half))->position;
        if (dvec_length(dvec_between(from, to)) > work->longest) {
            uint32_t *entry = rough_find_half(work, from, to);
            if (*entry == POOL_NONE || !rough_is_cut(work->mesh, *entry / 3)) {
                *entry = half;
            }
        }
    }
}

// Every triangle on an edge gets the same answer, since it comes from the table's two entries.
static rough_edge rough_classify(const rough_work *work, uint32_t half) {
    const heft_vec3 from = rough_vertex(work, half)->position;
    const heft_vec3 to = rough_vertex(work, rough_next(half))->position;
    if (dvec_length(dvec_between(from, to)) <= work->longest) {
        return (rough_edge){.freedom = ROUGH_WHOLE};
    }
    const uint32_t pair[2] = {*rough_find_half(work, from, to), *rough_find_half(work, to, from)};
    const bool cut = rough_is_cut(work->mesh, pair[0] / 3);
    if (pair[1] == POOL_NONE) {
        return (rough_edge){.freedom = cut ? ROUGH_FIXED : ROUGH_WHOLE};
    }
    if (cut != rough_is_cut(work->mesh, pair[1] / 3)) {
        const uint32_t outer = pair[cut];
        const dvec normal = dvec_add(dvec_from(rough_vertex(work, outer)->normal),
                                     dvec_from(rough_vertex(work, rough_next(outer))->normal));
        return (rough_edge){ROUGH_SKIN,
                            dvec_round(dvec_unit(dvec_cross(dvec_between(from, to), normal)))};
    }
    if (!cut) {
        return (rough_edge){.freedom = ROUGH_WHOLE};
    }
    const heft_vec3 normal = rough_vertex(work, pair[0])->normal;
    const bool one_face = order_same_position(normal, rough_vertex(work, pair[1])->normal);
    return (rough_edge){one_face ? ROUGH_NORMAL : ROUGH_ANY, normal};
}

static dvec rough_shift(const rough_work *work, uint32_t a, uint32_t b, heft_vec3 middle,
                        const rough_edge *edge) {
    const dvec mean = dvec_scale(dvec_add(work->shifts.items[a], work->shifts.items[b]), 0.5);
    if (edge->freedom == ROUGH_FIXED) {
        return mean;
    }
    dvec slopes[3];
    dvec change = dvec_subtract(rough_within(rough_field(work, middle, slopes), work->depth), mean);
    if (edge->freedom != ROUGH_ANY) {
        change = dvec_scale(dvec_from(edge->axis), dvec_dot(change, dvec_from(edge->axis)));
    }
    const double length = dvec_length(
        dvec_between(work->vertices.items[a].position, work->vertices.items[b].position));
    return rough_within(dvec_add(mean, rough_within(change, ROUGH_STEEPEST * length)), work->depth);
}

static float rough_mean(float a, float b) {
    return 0.5f * (a + b);
}

static heft_vec3 rough_middle(heft_vec3 a, heft_vec3 b) {
    return heft_scale(heft_add(a, b), 0.5f);
}

static bool rough_add_middle(rough_work *work, uint32_t a, uint32_t b, const rough_edge *edge) {
    if (!POOL_RESERVE(&work->lasting, work->vertices, 1) ||
        !POOL_RESERVE(&work->scratch, work->shifts, 1) ||
        (work->colours.items && !POOL_RESERVE(&work->lasting, work->colours, 1))) {
        return false;
    }
    const heft_vertex p = work->vertices.items[a];
    const heft_vertex q = work->vertices.items[b];
    const heft_vertex middle = {rough_middle(p.position, q.position),
                                rough_middle(p.normal, q.normal),
                                {rough_mean(p.uv.x, q.uv.x), rough_mean(p.uv.y, q.uv.y)}};
    const dvec shift = rough_shift(work, a, b, middle.position, edge);
    POOL_PUSH(work->shifts) = shift;
    POOL_PUSH(work->vertices) = middle;
    if (work->colours.items) {
        const heft_colour c = work->colours.items[a];
        const heft_colour d = work->colours.items[b];
        POOL_PUSH(work->colours) =
            (heft_colour){rough_mean(c.red, d.red), rough_mean(c.green, d.green),
                          rough_mean(c.blue, d.blue), rough_mean(c.alpha, d.alpha)};
    }
    return true;
}

static rough_split *rough_find_split(const rough_work *work, uint32_t low, uint32_t high) {
    const uint32_t mask = work->split_table_size - 1;
    uint32_t place = order_hash(low, high, 0) & mask;
    while (work->splits[place].middle != POOL_NONE &&
           (work->splits[place].low != low || work->splits[place].high != high)) {
        place = (place + 1) & mask;
    }
    return &work->splits[place];
}

static bool rough_grow_splits(rough_work *work) {
    rough_split *old = work->splits;
    const uint32_t old_size = work->split_table_size;
    work->split_table_size = order_table_size(2 * work->split_count + 256);
    work->splits = POOL_TAKE_NONE(&work->scratch, rough_split, work->split_table_size);
    for (uint32_t i = 0; work->splits && i < old_size; i++) {
        if (old[i].middle != POOL_NONE) {
            *rough_find_split(work, old[i].low, old[i].high) = old[i];
        }
    }
    heft_pool_drop(&work->scratch, old);
    return work->splits != NULL;
}

// The vertex halfway along an edge, which is made once. POOL_NONE when memory runs out.
static uint32_t rough_split_edge(rough_work *work, uint32_t a, uint32_t b, const rough_edge *edge) {
    if (2 * work->split_count >= work->split_table_size && !rough_grow_splits(work)) {
        return POOL_NONE;
    }
    const uint32_t low = a < b ? a : b;
    rough_split *split = rough_find_split(work, low, a ^ b ^ low);
    if (split->middle == POOL_NONE && rough_add_middle(work, a, b, edge)) {
        *split = (rough_split){low, a ^ b ^ low, work->vertices.count - 1};
        work->split_count++;
    }
    return split->middle;
}

// The corner at which the edge to split starts, or 3 for none. Equal lengths are told apart by
// where they are, since the far side of the cut lists them in another order.
static uint32_t rough_longest_edge(const rough_work *work, const rough_triangle *triangle) {
    uint32_t longest = 3;
    double length = work->longest;
    uint32_t rank = UINT32_MAX;
    for (uint32_t k = 0; k < 3; k++) {
        const heft_vec3 from = work->vertices.items[triangle->corners[k]].position;
        const heft_vec3 to = work->vertices.items[triangle->corners[(k + 1) % 3]].position;
        const double other = dvec_length(dvec_between(from, to));
        if (triangle->edges[k].freedom == ROUGH_WHOLE || other < length) {
            continue;
        }
        const uint32_t other_rank = order_hash_position(rough_middle(from, to));
        if (other > length || other_rank > rank) {
            longest = k;
            length = other;
            rank = other_rank;
        }
    }
    return longest;
}

static bool rough_emit(rough_work *work, const rough_triangle *triangle, uint32_t material) {
    if (work->materials.count == HEFT_MAX_FRACTURE_TRIANGLES) {
        work->lasting.status = HEFT_ERROR_LIMIT;
        return false;
    }
    if (!POOL_RESERVE(&work->lasting, work->indices, 3) ||
        !POOL_RESERVE(&work->lasting, work->materials, 1)) {
        return false;
    }
    for (int k = 0; k < 3; k++) {
        POOL_PUSH(work->indices) = triangle->corners[k];
    }
    POOL_PUSH(work->materials) = material;
    return true;
}

static bool rough_divide(rough_work *work, uint32_t index) {
    const heft_mesh *mesh = work->mesh;
    const rough_edge inner = {rough_is_cut(mesh, index) ? ROUGH_NORMAL : ROUGH_WHOLE,
                              rough_vertex(work, 3 * index)->normal};
    rough_triangle stack[ROUGH_STACK];
    for (uint32_t k = 0; k < 3; k++) {
        stack[0].corners[k] = view_index(mesh, 3 * index + k);
        stack[0].edges[k] = rough_classify(work, 3 * index + k);
    }
    for (uint32_t count = 1; count > 0;) {
        const rough_triangle triangle = stack[--count];
        const uint32_t k = rough_longest_edge(work, &triangle);
        if (k == 3 || count + 2 > ROUGH_STACK) {
            if (!rough_emit(work, &triangle, mesh->materials ? mesh->materials[index] : 0)) {
                return false;
            }
            continue;
        }
        const uint32_t *c = triangle.corners;
        const rough_edge *e = triangle.edges;
        const uint32_t next = (k + 1) % 3;
        const uint32_t apex = (k + 2) % 3;
        const uint32_t middle = rough_split_edge(work, c[k], c[next], &e[k]);
        if (middle == POOL_NONE) {
            return false;
        }
        stack[count++] = (rough_triangle){{c[k], middle, c[apex]}, {e[k], inner, e[apex]}};
        stack[count++] = (rough_triangle){{middle, c[next], c[apex]}, {e[k], e[next], inner}};
    }
    return true;
}

// Tilts the cut faces' normals by the field's slope, which shades alike however the triangles lie,
// and then moves the vertices.
static bool rough_finish(rough_work *work) {
    bool *on_cut = POOL_TAKE_ZEROED(&work->scratch, bool, work->vertices.count);
    if (!on_cut) {
        return false;
    }
    for (uint32_t i = 0; work->depth > 0.0 && i < work->indices.count; i++) {
        on_cut[work->indices.items[i]] |= work->materials.items[i / 3] == HEFT_CUT_MATERIAL;
    }
    for (uint32_t i = 0; i < work->vertices.count; i++) {
        heft_vertex *vertex = &work->vertices.items[i];
        dvec normal = dvec_unit(dvec_from(vertex->normal));
        if (on_cut[i]) {
            dvec slopes[3];
            rough_field(work, vertex->position, slopes);
            const dvec rise = {dvec_dot(slopes[0], normal), dvec_dot(slopes[1], normal),
                               dvec_dot(slopes[2], normal)};
            normal = dvec_subtract(dvec_scale(normal, 1.0 + dvec_dot(rise, normal)), rise);
        }
        vertex->normal = dvec_round(dvec_unit(normal));
        vertex->position = dvec_round(dvec_add(dvec_from(vertex->position), work->shifts.items[i]));
    }
    return true;
}

// Checks the indices, and refuses at once what is sure to pass the limit.
static heft_status rough_measure(rough_work *work) {
    const heft_mesh *mesh = work->mesh;
    heft_bounds bounds = bounds_empty();
    for (uint32_t i = 0; i < 3 * mesh->triangle_count; i++) {
        if (view_index(mesh, i) >= mesh->vertex_count) {
            return HEFT_ERROR_INDEX;
        }
        bounds = bounds_add(bounds, rough_vertex(work, i)->position);
    }
    double area = 0.0;
    for (uint32_t i = 0; i < 3 * mesh->triangle_count; i += 3) {
        if (rough_is_cut(mesh, i / 3)) {
            area += 0.5 * dvec_length(dvec_triangle_normal(rough_vertex(work, i)->position,
                                                           rough_vertex(work, i + 1)->position,
                                                           rough_vertex(work, i + 2)->position));
        }
    }
    work->longest = ROUGH_LONGEST_EDGE * work->depth;
    if (work->longest <= ROUGH_LEAST_GAPS * bounds_precision(bounds)) {
        work->depth = 0.0;
        work->longest = FLT_MAX;
    }
    // No triangle has more than half the square of its longest edge.
    const double fewest = 2.0 * area / (work->longest * work->longest);
    return fewest > HEFT_MAX_FRACTURE_TRIANGLES ? HEFT_ERROR_LIMIT : HEFT_OK;
}

static heft_status rough_pool_status(const rough_work *work) {
    return work->scratch.status != HEFT_OK ? work->scratch.status : work->lasting.status;
}

static heft_status rough_build(rough_work *work) {
    const heft_mesh *mesh = work->mesh;
    const uint32_t count = mesh->vertex_count;
    work->half_table_size = order_table_size(3 * mesh->triangle_count);
    work->halves = POOL_TAKE_NONE(&work->scratch, uint32_t, work->half_table_size);
    if (!work->halves || !POOL_RESERVE(&work->lasting, work->vertices, count) ||
        !POOL_RESERVE(&work->scratch, work->shifts, count) ||
        (mesh->colours.data && !POOL_RESERVE(&work->lasting, work->colours, count))) {
        return rough_pool_status(work);
    }
    work->vertices.count = work->shifts.count = count;
    work->colours.count = work->colours.items ? count : 0;
    memset(work->shifts.items, 0, count * sizeof *work->shifts.items);
    heft_status status = heft_view_read(mesh, work->vertices.items, work->colours.items);
    status = status == HEFT_OK ? rough_measure(work) : status;
    if (status != HEFT_OK) {
        return status;
    }
    rough_index_edges(work);
    bool fine = true;
    for (uint32_t i = 0; fine && i < mesh->triangle_count; i++) {
        fine = rough_divide(work, i);
    }
    return fine && rough_finish(work) ? HEFT_OK : rough_pool_status(work);
}

heft_status heft_roughen(const heft_mesh *mesh, const heft_fracture_def *def,
                         const heft_allocator *allocator, heft_rough_mesh **rough) {
    if (!rough) {
        return HEFT_ERROR_NULL;
    }
    *rough = NULL;
    rough_work work = {.mesh = mesh};
    if (!mesh || !heft_pool_open(&work.scratch, allocator)) {
        return HEFT_ERROR_NULL;
    }
    heft_status status = heft_section_check(&heft_fracture_section, def, NULL);
    status = status == HEFT_OK ? heft_view_check(mesh) : status;
    if (status != HEFT_OK || !mesh->normals.data) {
        return status != HEFT_OK ? status : HEFT_ERROR_NULL;
    }
    work.lasting = work.scratch;
    work.depth = def->rough_depth;
    rough_result *result = POOL_TAKE(&work.lasting, rough_result, 1);
    status = result ? rough_build(&work) : work.lasting.status;
    heft_pool_close(&work.scratch);
    if (status != HEFT_OK || !result) {
        heft_pool_close(&work.lasting);
        return status;
    }
    *result = (rough_result){{work.vertices.items, work.colours.items, work.indices.items,
                              work.materials.items, work.vertices.count, work.materials.count},
                             work.lasting};
    *rough = &result->mesh;
    return HEFT_OK;
}

void heft_rough_mesh_release(heft_rough_mesh *rough) {
    if (rough) {
        heft_pool_close(&((rough_result *)rough)->pool);
    }
}
