// Each chunk gets a label, and each island of one label leaves as one piece unless it stands. When
// there are more chunks than the pieces that are wanted, they are labelled by the nearest of a few
// seeds. When there are fewer, each has its own label, and is halved by planes until there are
// enough.
#include "structure/rubble.h"

#include "fracture/launch.h"
#include "mesh/hulls.h"
#include "structure/report.h"
#include "structure/support.h"

// The label of the chunks that are left as they are.
#define RUBBLE_INTACT POOL_NONE
// How far a plane that halves a piece may lean, and be off its centre in standard deviations.
#define RUBBLE_LEAN 0.6f
#define RUBBLE_OFF_CENTRE 0.35f
// Pieces leave by the hole's mouth, or they would jam in it. An opening shorter than this is no
// guide, and each piece then leaves the way that its old surface looks.
#define RUBBLE_CLEAR_OPENING 0.25
// How much of its flight from the hit a piece keeps beside that, and a crumb.
#define RUBBLE_PIECE_SPREAD 0.3
#define RUBBLE_CRUMB_SPREAD 0.7
// For the same reason their colliders are a little small: by this share, and by at most this in m.
#define RUBBLE_SLACK 0.15
#define RUBBLE_MOST_SLACK 0.05
// A large hit is a strong one: its `launch_mass` is at least this share of its mean piece's mass.
#define RUBBLE_LEAST_LAUNCH_MASS 0.6
// Pieces fly as they would from a prop this many radii long.
#define RUBBLE_LAUNCH_LENGTH 4.0
#define RUBBLE_BURST_RADIUS 1.0f // m that stands in when there is no hole
// For each of the many pieces that one blow throws: fitting hulls is most of its cost.
#define RUBBLE_MOST_HULLS 2u
#define RUBBLE_MOST_HALVINGS 12

// The chunks that a hit frees, or all the others.
typedef struct rubble_heap {
    double volume;
    uint32_t count;
    uint32_t wanted; // pieces; 0 leaves it intact
} rubble_heap;

typedef struct rubble_work {
    heft_edit *edit;
    const heft_structure_hit_input *hit;
    heft_fracture_input blow;
    heft_launcher launcher;
    heft_random random;
    heft_hull_fitter *fitter;
    heft_fracture_def launch;
    dvec opening;
    double crumb_volume;
    rubble_heap heaps[2]; // by `freed`
    uint32_t *labels;
    uint32_t kept; // chunks that the structure has
    bool freed;    // whether the island in hand is
} rubble_work;

static double rubble_volume(const structure_chunk *chunk) {
    return dvec_max(chunk->mass.volume, 0.0);
}

static bool rubble_is_in(const heft_edit *edit, uint32_t slot, bool freed) {
    return edit_concerns(edit, slot) && edit->slots.items[slot].freed == freed;
}

// Takes a seed from each equal share of the volume, and labels each chunk by the nearest.
static bool rubble_cluster(rubble_work *work, bool freed) {
    heft_edit *edit = work->edit;
    const rubble_heap *heap = &work->heaps[freed];
    heft_index_list seeds = {0};
    if (!POOL_RESERVE(&edit->scratch, seeds, heap->count)) {
        return false;
    }
    const double share = heap->volume / heap->wanted;
    double due = share * heft_random_range(&work->random, 0.0f, 1.0f);
    for (uint32_t slot = 0; slot < edit->slots.count; slot++) {
        if (rubble_is_in(edit, slot, freed)) {
            due -= rubble_volume(edit->slots.items[slot].chunk);
            if (due <= 0.0 || heap->count <= heap->wanted) {
                POOL_PUSH(seeds) = slot;
                due += share * heft_random_range(&work->random, 0.5f, 1.5f);
            }
        }
    }
    for (uint32_t slot = 0; slot < edit->slots.count; slot++) {
        if (!rubble_is_in(edit, slot, freed)) {
            continue;
        }
        double nearest = DBL_MAX;
        work->labels[slot] = slot;
        for (uint32_t i = 0; i < seeds.count; i++) {
            const dvec offset = dvec_subtract(edit->slots.items[slot].chunk->mass.centre,
                                              edit->slots.items[seeds.items[i]].chunk->mass.centre);
            if (dvec_dot(offset, offset) < nearest) {
                nearest = dvec_dot(offset, offset);
                work->labels[slot] = seeds.items[i];
            }
        }
    }
    return true;
}

static bool rubble_label(rubble_work *work) {
    heft_edit *edit = work->edit;
    work->labels = POOL_TAKE_NONE(&edit->scratch, uint32_t, edit->slots.count);
    for (uint32_t slot = 0; slot < edit->slots.count; slot++) {
        const edit_slot *item = &edit->slots.items[slot];
        work->kept += item->chunk != NULL;
        if (edit_concerns(edit, slot)) {
            work->heaps[item->freed].count++;
            work->heaps[item->freed].volume += rubble_volume(item->chunk);
        }
    }
    work->heaps[true].wanted =
        work->hit->pieces > 0 ? work->hit->pieces : edit->facts.def.hit_pieces;
    work->heaps[false].wanted =
        edit->owner != OWNER_STANDING && work->hit->split > 1 ? work->hit->split : 0;
    return work->labels && rubble_cluster(work, true) &&
           (work->heaps[false].wanted == 0 || rubble_cluster(work, false));
}

static dvec rubble_way_out(const rubble_work *work, const heft_piece *piece) {
    dvec out = work->opening;
    if (dvec_length(out) < RUBBLE_CLEAR_OPENING) {
        out = (dvec){0};
        for (uint32_t i = 0; i < piece->triangle_count; i++) {
            const uint32_t *corners = piece->indices + 3 * (size_t)i;
            if (piece->materials[i] != HEFT_CUT_MATERIAL) {
                out = dvec_add(out, dvec_triangle_normal(piece->vertices[corners[0]].position,
                                                         piece->vertices[corners[1]].position,
                                                         piece->vertices[corners[2]].position));
            }
        }
    }
    const dvec away = dvec_unit(dvec_between(work->hit->point, piece->centre));
    const double spread = piece->triangle_count > 0 ? RUBBLE_PIECE_SPREAD : RUBBLE_CRUMB_SPREAD;
    return dvec_unit(dvec_add_scaled(dvec_unit(out), away, spread));
}

// Draws the points of each hull in toward the piece's centre. They are the report's own.
static void rubble_loosen(const heft_piece *piece) {
    for (uint32_t i = 0; i < piece->collider_count; i++) {
        heft_vec3 *points = (heft_vec3 *)piece->colliders[i].points;
        for (uint32_t k = 0; k < piece->colliders[i].point_count; k++) {
            const dvec inward = dvec_between(points[k], piece->centre);
            const double slack = dvec_min(RUBBLE_SLACK * dvec_length(inward), RUBBLE_MOST_SLACK);
            points[k] = dvec_round(dvec_add_scaled(dvec_from(points[k]), dvec_unit(inward), slack));
        }
    }
}

// Gives a piece its mass, and its launch if the hit freed or split it.
static void rubble_weigh(rubble_work *work, const heft_mass *mass, heft_piece *piece) {
    heft_edit *edit = work->edit;
    const double kilograms = mass->volume * edit->facts.fracture.density;
    piece->volume = (float)mass->volume;
    piece->mass = (float)kilograms;
    piece->centre = dvec_round(mass->centre);
    piece->inertia = heft_mass_inertia(mass, kilograms);
    const rubble_heap *heap = &work->heaps[work->freed];
    if (heap->wanted > 0) {
        const float usual = edit->facts.fracture.launch_mass;
        const double mean = work->launch.density * heap->volume / heap->wanted;
        work->launch.launch_mass =
            usual > 0.0f ? (float)dvec_max(RUBBLE_LEAST_LAUNCH_MASS * mean, usual) : 0.0f;
        heft_launcher_send(&work->launcher, rubble_way_out(work, piece), piece);
    }
    if (work->freed) {
        edit->freed_volume += mass->volume;
    } else if (edit->owner == OWNER_STANDING) {
        edit->collapsed_volume += mass->volume;
    }
}

static bool rubble_is_crumb(const rubble_work *work, const heft_mass *mass) {
    return mass->volume < work->crumb_volume || (float)mass->volume <= 0.0f;
}

// What rounding, or a surface that crosses itself, has left with no volume is dropped.
static bool rubble_add_crumb(rubble_work *work, const heft_mass *mass) {
    heft_edit *edit = work->edit;
    if ((float)mass->volume <= 0.0f) {
        return true;
    }
    if (!POOL_RESERVE(&edit->report, edit->crumbs, 1)) {
        return false;
    }
    heft_piece piece = {0};
    rubble_weigh(work, mass, &piece);
    POOL_PUSH(edit->crumbs) = (heft_crumb){piece.centre, piece.velocity, piece.volume};
    return true;
}

static heft_mass rubble_sum_mass(const chunks_entry *chunks, uint32_t count) {
    heft_mass total = {0};
    heft_bounds bounds = bounds_empty();
    for (uint32_t i = 0; i < count; i++) {
        const heft_mass *mass = &chunks[i].chunk->mass;
        total.volume += mass->volume;
        total.centre = dvec_add_scaled(total.centre, mass->centre, mass->volume);
        bounds = bounds_join(bounds, chunks[i].chunk->bounds);
    }
    if (count == 1 || total.volume <= 0.0) {
        return count == 1 ? chunks[0].chunk->mass : (heft_mass){0};
    }
    total.centre = dvec_scale(total.centre, 1.0 / total.volume);
    for (uint32_t i = 0; i < count; i++) {
        const heft_mass *mass = &chunks[i].chunk->mass;
        const double share = mass->volume / total.volume;
        covariance_add_scaled(&total.covariance, &mass->covariance, share);
        covariance_add(&total.covariance, dvec_subtract(mass->centre, total.centre), share);
    }
    heft_mass_make_physical(&total, bounds);
    return total;
}

// Reports some chunks as one piece or crumb.
static bool rubble_add(rubble_work *work, const chunks_entry *chunks, uint32_t count) {
    heft_edit *edit = work->edit;
    const heft_mass mass = rubble_sum_mass(chunks, count);
    if (rubble_is_crumb(work, &mass)) {
        return rubble_add_crumb(work, &mass);
    }
    if (!work->fitter) {
        work->fitter = heft_hull_fitter_make(&edit->scratch);
    }
    heft_piece piece;
    if (!work->fitter || !POOL_RESERVE(&edit->report, edit->pieces, 1) ||
        !POOL_RESERVE(&edit->report, edit->fallen, 1) ||
        !heft_report_mesh(edit, chunks, count, &piece)) {
        return false;
    }
    if (piece.triangle_count == 0) {
        return rubble_add_crumb(work, &mass);
    }
    rubble_weigh(work, &mass, &piece);
    const bool thrown = work->heaps[work->freed].wanted > 0;
    const uint32_t hulls = edit->facts.fracture.hulls;
    if (!heft_hulls_fit(work->fitter, &piece,
                        thrown && hulls > RUBBLE_MOST_HULLS ? RUBBLE_MOST_HULLS : hulls,
                        &edit->report)) {
        return false;
    }
    if (thrown) {
        rubble_loosen(&piece);
    }
    POOL_PUSH(edit->pieces) = piece;
    POOL_PUSH(edit->fallen) = 0;
    return true;
}

// A plane across a piece's length, as the pattern has it: splinters are parted along the grain
// until they are thin enough, and glass along lines from the hit.
static cutter_plane rubble_choose_plane(rubble_work *work, const heft_mass *mass) {
    const structure_facts *facts = &work->edit->facts;
    dvec lean;
    lean.x = heft_random_range(&work->random, -RUBBLE_LEAN, RUBBLE_LEAN);
    lean.y = heft_random_range(&work->random, -RUBBLE_LEAN, RUBBLE_LEAN);
    lean.z = heft_random_range(&work->random, -RUBBLE_LEAN, RUBBLE_LEAN);
    dvec along = {0};
    if (facts->fracture.pattern == HEFT_PATTERN_SPLINTER) {
        along = dvec_from(facts->grain[0]);
    } else if (facts->fracture.pattern == HEFT_PATTERN_RADIAL) {
        along = dvec_unit(dvec_subtract(mass->centre, dvec_from(work->hit->point)));
    }
    // Power iteration finds the longest axis, with lengths `along` counted short.
    const double shrink = 1.0 / facts->fracture.splinter_length - 1.0;
    dvec normal = lean;
    for (int i = 0; i < 3; i++) {
        normal = dvec_add_scaled(normal, along, shrink * dvec_dot(normal, along));
        normal = covariance_apply(&mass->covariance, normal);
        normal = dvec_unit(dvec_add_scaled(normal, along, shrink * dvec_dot(normal, along)));
    }
    normal = dvec_add_scaled(normal, lean, 0.5);
    normal = dvec_unit(dvec_add_scaled(normal, along, shrink * dvec_dot(normal, along)));
    const double spread = sqrt(fabs(dvec_dot(normal, covariance_apply(&mass->covariance, normal))));
    const double off = heft_random_range(&work->random, -RUBBLE_OFF_CENTRE, RUBBLE_OFF_CENTRE);
    return (cutter_plane){normal, dvec_dot(normal, mass->centre) + off * spread};
}

// Halves a polyhedron until its parts have about `size` m^3 each.
static bool rubble_halve(rubble_work *work, polyhedron shape, const heft_mass *mass, double size,
                         int depth) {
    heft_edit *edit = work->edit;
    heft_cutter *cutter = &edit->cutter;
    if (rubble_is_crumb(work, mass)) {
        return rubble_add_crumb(work, mass);
    }
    if (mass->volume < sqrt(2.0) * size || depth == RUBBLE_MOST_HALVINGS) {
        bool fine = heft_chunks_build(&edit->builder, shape, (chunk_lineage){0}, true);
        for (uint32_t i = 0; fine && i < edit->builder.built.count; i++) {
            fine = rubble_add(work, &edit->builder.built.items[i], 1);
        }
        return fine;
    }
    const cutter_plane plane = rubble_choose_plane(work, mass);
    const uint32_t first_cap = cutter->faces.count;
    polyhedron halves[2];
    bool fine = heft_cutter_intersect(cutter, shape, &plane, 1, &halves[0]) &&
                heft_cutter_subtract(cutter, shape, halves[0], first_cap, &halves[1]);
    for (int i = 0; fine && i < 2; i++) {
        if (halves[i].count > 0) {
            const heft_mass half = heft_cutter_measure(cutter, halves[i]);
            fine = rubble_halve(work, halves[i], &half, size, depth + 1);
        }
    }
    return fine;
}

// Reports an island whose bonds to the others are broken. One of several chunks is kept, with an
// id, while there is room.
static bool rubble_drop_island(rubble_work *work, const uint32_t *slots, chunks_entry *chunks,
                               uint32_t count) {
    heft_edit *edit = work->edit;
    for (uint32_t i = 0; i < count; i++) {
        chunks[i].chunk = edit->slots.items[slots[i]].chunk;
    }
    work->freed = edit->slots.items[slots[0]].freed;
    const rubble_heap *heap = &work->heaps[work->freed];
    const uint32_t index = edit->pieces.count;
    if (count == 1 && heap->wanted > 0) {
        polyhedron shape;
        if (!heft_chunks_load(&edit->builder, chunks[0].chunk, &shape) ||
            !rubble_halve(work, shape, &chunks[0].chunk->mass, heap->volume / heap->wanted, 0)) {
            return false;
        }
    } else if (!rubble_add(work, chunks, count)) {
        return false;
    }
    const bool keep = count > 1 && edit->pieces.count > index &&
                      work->kept <= HEFT_MAX_STRUCTURE_CHUNKS &&
                      edit->facts.last_fallen < UINT32_MAX;
    if (keep) {
        edit->fallen.items[index] = ++edit->facts.last_fallen;
    }
    for (uint32_t i = 0; i < count; i++) {
        edit_slot *item = &edit->slots.items[slots[i]];
        edit_touch(edit, slots[i]);
        item->owner = edit->facts.last_fallen;
        item->chunk = keep ? item->chunk : NULL;
    }
    work->kept -= keep ? 0 : count;
    return true;
}

// Breaks the bonds between islands, and the anchors of those that leave. What stays has the root
// POOL_NONE.
static bool rubble_break_bonds(heft_edit *edit, const uint32_t *roots) {
    for (uint32_t slot = 0; slot < edit->slots.count; slot++) {
        const structure_chunk *chunk = edit->slots.items[slot].chunk;
        for (uint32_t i = 0; roots[slot] != POOL_NONE && i < chunk->bond_count; i++) {
            const uint32_t other = chunks_bonds(chunk)[i].neighbour;
            if (other < BOND_GROUND && roots[other] == roots[slot]) {
                continue;
            }
            bool fine = heft_edit_set_neighbour(edit, slot, i, POOL_NONE);
            const structure_chunk *beside =
                other < BOND_GROUND ? edit->slots.items[other].chunk : NULL;
            for (uint32_t k = 0; fine && beside && k < beside->bond_count; k++) {
                fine = chunks_bonds(beside)[k].neighbour != slot ||
                       heft_edit_set_neighbour(edit, other, k, POOL_NONE);
            }
            if (!fine) {
                return false;
            }
        }
    }
    return true;
}

static bool rubble_drop_islands(rubble_work *work, const support_islands *islands) {
    heft_edit *edit = work->edit;
    const uint32_t count = edit->slots.count;
    uint32_t *roots = islands->roots;
    uint32_t *ends = POOL_TAKE_ZEROED(&edit->scratch, uint32_t, count);
    uint32_t *sorted = POOL_TAKE(&edit->scratch, uint32_t, count);
    chunks_entry *chunks = POOL_TAKE(&edit->scratch, chunks_entry, count);
    if (!ends || !sorted || !chunks) {
        return false;
    }
    for (uint32_t slot = 0; slot < count; slot++) {
        if (!edit_concerns(edit, slot) ||
            (work->labels[slot] == RUBBLE_INTACT && islands->anchored[roots[slot]])) {
            roots[slot] = POOL_NONE;
        } else {
            ends[roots[slot]]++;
        }
    }
    heft_sizes_to_starts(ends, count);
    for (uint32_t slot = 0; slot < count; slot++) {
        if (roots[slot] != POOL_NONE) {
            sorted[ends[roots[slot]]++] = slot;
        }
    }
    bool fine = rubble_break_bonds(edit, roots);
    for (uint32_t root = 0, first = 0; fine && root < count; first = ends[root++]) {
        fine = ends[root] == first ||
               rubble_drop_island(work, sorted + first, chunks, ends[root] - first);
    }
    return fine;
}

bool heft_rubble_drop(heft_edit *edit, const heft_structure_hit_input *hit, dvec opening) {
    const double crumb_size = edit->facts.def.crumb_size;
    rubble_work work = {.edit = edit,
                        .hit = hit,
                        .blow = {.point = hit->point,
                                 .direction = hit->direction,
                                 .strength = hit->strength,
                                 .seed = hit->seed},
                        .random = heft_random_seed(hit->seed + 1),
                        .launch = edit->facts.fracture,
                        .opening = opening,
                        .crumb_volume = crumb_size * crumb_size * crumb_size};
    work.launcher = heft_launcher_make(
        &work.launch, &work.blow,
        RUBBLE_LAUNCH_LENGTH * (hit->radius > 0.0f ? hit->radius : RUBBLE_BURST_RADIUS));
    support_islands islands;
    return rubble_label(&work) && heft_support_islands(edit, work.labels, &islands) &&
           rubble_drop_islands(&work, &islands);
}
