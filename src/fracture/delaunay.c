// Bowyer and Watson's insertion: a new site removes the junctions that it is nearer to than their
// own cells are, and makes one on each edge that led away from them.
#include "fracture/diagram.h"
#include "mesh/order.h"

#include <heft/random.h>

// Sites on two skew lines have junctions by the square of their count; random ones have 7 each.
#define DELAUNAY_MOST_JUNCTIONS (1u << 21)
// Up to this many sites, a table of all their pairs is small, and needs no hashing.
#define DELAUNAY_FEW_SITES 64u
// Bounds the relative rounding of the short sums of products below, with room to spare.
#define DELAUNAY_ROUNDING 0x1p-49
// A centre less sure than this, relative to its distance, is worked out exactly.
#define DELAUNAY_LOOSEST 0x1p-33

// The other three slots, in the order that keeps the orientation when the slot itself goes first.
static const uint8_t delaunay_others[4][3] = {{1, 2, 3}, {0, 3, 2}, {0, 1, 3}, {0, 2, 1}};

// An edge that leaves the removed junctions.
typedef struct delaunay_stub {
    uint16_t cells[3];
    uint32_t far_edge; // POOL_NONE when it runs to infinity
    uint32_t junction; // the new one
} delaunay_stub;

typedef struct delaunay_entry {
    uint32_t cells, visit, edge;
} delaunay_entry;

typedef struct delaunay {
    heft_diagram *diagram;
    heft_pool *pool;
    heft_index_list removed; // they stay listed until they are used again
    POOL_LIST(delaunay_stub) stubs;
    delaunay_entry *table; // the new junctions' edges, by the two old cells beside each
    uint32_t table_size;
    uint32_t row;    // when every pair has an entry of its own: the number of cells; otherwise 0
    uint32_t visit;  // even; a junction has it when it was kept, and one more when it was removed
    uint32_t newest; // junction
} delaunay;

static void delaunay_place(const heft_site *sites, heft_junction *junction) {
    const heft_site *origin = &sites[junction->cells[0]];
    const heft_site *sa = &sites[junction->cells[1]];
    const heft_site *sb = &sites[junction->cells[2]];
    const heft_site *sc = &sites[junction->cells[3]];
    const dvec a = dvec_subtract(sa->at, origin->at);
    const dvec b = dvec_subtract(sb->at, origin->at);
    const dvec c = dvec_subtract(sc->at, origin->at);
    const double lift_a = dvec_dot(a, a) + (sa->weight - origin->weight);
    const double lift_b = dvec_dot(b, b) + (sb->weight - origin->weight);
    const double lift_c = dvec_dot(c, c) + (sc->weight - origin->weight);
    const dvec bc = dvec_cross(b, c);
    const dvec ca = dvec_cross(c, a);
    const dvec ab = dvec_cross(a, b);
    // The first cell is real, so the products in those are below 2^53, and each part rounds once.
    const dvec sum =
        dvec_add_scaled(dvec_add_scaled(dvec_scale(bc, lift_a), ca, lift_b), ab, lift_c);
    const double volume = dvec_dot(a, bc);
    const double volume_error = DELAUNAY_ROUNDING * dvec_taxicab(a) * dvec_taxicab(bc);
    const double sum_error =
        DELAUNAY_ROUNDING * (fabs(lift_a) * dvec_taxicab(bc) + fabs(lift_b) * dvec_taxicab(ca) +
                             fabs(lift_c) * dvec_taxicab(ab));
    const double inverse = 0.5 / dvec_max(volume, 1.0);
    dvec offset = dvec_scale(sum, inverse);
    double size = dvec_taxicab(offset);
    double error = 4.0 * (sum_error + size * volume_error) * inverse;
    if (volume < 4.0 * volume_error || error > DELAUNAY_LOOSEST * (size + EXACT_REACH)) {
        offset = heft_exact_centre(sites, junction->cells);
        size = dvec_taxicab(offset);
        error = 0.0;
    }
    junction->centre = dvec_add(origin->at, offset);
    // The second term also covers the rounding of whatever is computed from the centre.
    junction->error = error + 2.0 * DELAUNAY_ROUNDING * (size + 8.0 * EXACT_REACH);
}

static inline bool delaunay_conflicts(const heft_site *sites, const heft_junction *junction,
                                      uint32_t site) {
    const heft_site *owner = &sites[junction->cells[0]];
    const dvec offset = dvec_subtract(sites[site].at, owner->at);
    const double lift = dvec_dot(offset, offset) + (sites[site].weight - owner->weight);
    const double lead = lift - 2.0 * dvec_dot(offset, dvec_subtract(junction->centre, owner->at));
    if (fabs(lead) > 2.0 * dvec_taxicab(offset) * junction->error) {
        return lead < 0.0;
    }
    return heft_exact_conflict(sites, junction->cells, site);
}

// The slot whose opposite face has `point` beyond it, or 4 when the tetrahedron holds the point.
static uint32_t delaunay_way_toward(const heft_site *sites, const heft_junction *junction,
                                    dvec point) {
    dvec arms[4];
    for (int i = 0; i < 4; i++) {
        arms[i] = dvec_subtract(sites[junction->cells[i]].at, point);
    }
    const dvec first = dvec_cross(arms[0], arms[1]);
    const dvec last = dvec_cross(arms[2], arms[3]);
    const double volumes[4] = {dvec_dot(arms[1], last), -dvec_dot(arms[0], last),
                               dvec_dot(arms[3], first), -dvec_dot(arms[2], first)};
    uint32_t slot = 0;
    for (uint32_t i = 1; i < 4; i++) {
        slot = volumes[i] < volumes[slot] ? i : slot;
    }
    return volumes[slot] < 0.0 ? slot : 4;
}

// A junction that the site removes, or POOL_NONE. The walk only has to get near, so it may round.
static uint32_t delaunay_locate(const delaunay *work, uint32_t site) {
    const heft_diagram *diagram = work->diagram;
    const heft_junction *junctions = diagram->junctions.items;
    uint32_t at = work->newest;
    for (uint32_t step = 0; step < diagram->junctions.count; step++) {
        if (delaunay_conflicts(diagram->sites, &junctions[at], site)) {
            return at;
        }
        const uint32_t slot =
            delaunay_way_toward(diagram->sites, &junctions[at], diagram->sites[site].at);
        if (slot == 4 || junctions[at].returns[slot] == POOL_NONE) {
            break;
        }
        at = junctions[at].returns[slot] / 4;
    }
    return POOL_NONE;
}

// Whether the site removes the junction at `edge`, which is listed the first time.
static inline bool delaunay_removes(delaunay *work, uint32_t edge, uint32_t site) {
    if (edge == POOL_NONE) {
        return false;
    }
    heft_junction *junction = &work->diagram->junctions.items[edge / 4];
    if (junction->visit < work->visit) {
        const bool conflict = delaunay_conflicts(work->diagram->sites, junction, site);
        junction->visit = work->visit + conflict;
        work->removed.items[work->removed.count] = edge / 4;
        work->removed.count += conflict;
    }
    return junction->visit != work->visit;
}

static bool delaunay_remove(delaunay *work, uint32_t first, uint32_t site) {
    if (!POOL_RESERVE(work->pool, work->removed, 1)) {
        return false;
    }
    work->visit += 2;
    work->stubs.count = 0;
    work->diagram->junctions.items[first].visit = work->visit + 1;
    POOL_PUSH(work->removed) = first;
    for (uint32_t i = work->removed.count - 1; i < work->removed.count; i++) {
        if (!POOL_RESERVE(work->pool, work->removed, 4) ||
            !POOL_RESERVE(work->pool, work->stubs, 4)) {
            return false;
        }
        heft_junction *junction = &work->diagram->junctions.items[work->removed.items[i]];
        for (uint32_t slot = 0; slot < 4; slot++) {
            const uint8_t *others = delaunay_others[slot];
            const uint16_t *cells = junction->cells;
            work->stubs.items[work->stubs.count] = (delaunay_stub){
                {cells[others[0]], cells[others[1]], cells[others[2]]}, junction->returns[slot], 0};
            work->stubs.count += !delaunay_removes(work, junction->returns[slot], site);
        }
        junction->cells[0] = DIAGRAM_NO_CELL;
    }
    return true;
}

// The entry for an ordered pair of cells in this insertion, or the free one where it belongs.
static inline delaunay_entry *delaunay_entry_of(const delaunay *work, uint32_t cells) {
    if (work->row > 0) {
        return &work->table[(cells >> 16) * work->row + (cells & UINT16_MAX)];
    }
    uint32_t place = (uint32_t)((uint64_t)(cells * 0x9e3779b1u) * work->table_size >> 32);
    while (work->table[place].visit == work->visit && work->table[place].cells != cells) {
        place = (place + 1) & (work->table_size - 1);
    }
    return &work->table[place];
}

static bool delaunay_make_room(delaunay *work) {
    const uint32_t count = work->stubs.count;
    if (work->diagram->junctions.count + count > DELAUNAY_MOST_JUNCTIONS) {
        work->pool->status = HEFT_ERROR_LIMIT;
        return false;
    }
    if (work->row == 0 && (work->table_size < 16 * count || !work->table)) {
        heft_pool_drop(work->pool, work->table);
        work->table_size = order_table_size(8 * count + 256);
        work->table = POOL_TAKE_ZEROED(work->pool, delaunay_entry, work->table_size);
    }
    return work->table && POOL_RESERVE(work->pool, work->diagram->junctions, count);
}

static void delaunay_add_junction(delaunay *work, delaunay_stub *stub, uint32_t site) {
    heft_diagram *diagram = work->diagram;
    stub->junction = work->removed.count > 0 ? work->removed.items[--work->removed.count]
                                             : diagram->junctions.count++;
    heft_junction *junction = &diagram->junctions.items[stub->junction];
    junction->visit = 0;
    junction->cells[0] = (uint16_t)site;
    junction->returns[0] = stub->far_edge;
    if (stub->far_edge != POOL_NONE) {
        diagram->junctions.items[stub->far_edge / 4].returns[stub->far_edge % 4] =
            4 * stub->junction;
    }
    for (uint32_t i = 0; i < 3; i++) {
        junction->cells[i + 1] = stub->cells[i];
        const uint32_t pair = (uint32_t)stub->cells[(i + 1) % 3] << 16 | stub->cells[(i + 2) % 3];
        *delaunay_entry_of(work, pair) =
            (delaunay_entry){pair, work->visit, 4 * stub->junction + i + 1};
    }
}

static bool delaunay_insert(delaunay *work, uint32_t site) {
    const uint32_t first = delaunay_locate(work, site);
    if (first == POOL_NONE) {
        return true;
    }
    if (!delaunay_remove(work, first, site) || !delaunay_make_room(work)) {
        return false;
    }
    for (uint32_t i = 0; i < work->stubs.count; i++) {
        delaunay_add_junction(work, &work->stubs.items[i], site);
    }
    for (uint32_t s = 0; s < work->stubs.count; s++) {
        const delaunay_stub *stub = &work->stubs.items[s];
        heft_junction *junction = &work->diagram->junctions.items[stub->junction];
        for (uint32_t i = 0; i < 3; i++) {
            const uint32_t pair =
                (uint32_t)stub->cells[(i + 2) % 3] << 16 | stub->cells[(i + 1) % 3];
            junction->returns[i + 1] = delaunay_entry_of(work, pair)->edge;
        }
        delaunay_place(work->diagram->sites, junction);
        work->newest = stub->junction;
    }
    return true;
}

static void delaunay_enclose(heft_diagram *diagram) {
    static const dvec corners[DIAGRAM_OUTER_SITES] = {
        {1, 1, 1}, {-1, 1, -1}, {1, -1, -1}, {-1, -1, 1}};
    heft_junction *junction = &POOL_PUSH(diagram->junctions);
    *junction = (heft_junction){.error = 1.0};
    for (uint32_t i = 0; i < DIAGRAM_OUTER_SITES; i++) {
        diagram->sites[diagram->site_count + i] =
            (heft_site){dvec_scale(corners[i], 4.0 * EXACT_REACH), 0.0};
        junction->cells[i] = (uint16_t)(diagram->site_count + i);
        junction->returns[i] = POOL_NONE;
    }
}

bool heft_diagram_tessellate(heft_diagram *diagram, heft_pool *pool, uint32_t *members,
                             uint32_t count) {
    delaunay work = {.diagram = diagram, .pool = pool};
    if (diagram->site_count <= DELAUNAY_FEW_SITES) {
        work.row = diagram->site_count + DIAGRAM_OUTER_SITES;
        work.table = POOL_TAKE(pool, delaunay_entry, work.row * work.row);
    }
    if (!POOL_RESERVE(pool, diagram->junctions, 7 * count + 64)) {
        return false;
    }
    delaunay_enclose(diagram);
    // In a random order, no layout of the sites makes the insertions slow.
    heft_random random = heft_random_seed(count);
    for (uint32_t left = count; left > 0; left--) {
        const uint32_t pick = heft_random_next(&random) % left;
        const uint32_t site = members[pick];
        members[pick] = members[left - 1];
        members[left - 1] = site;
        if (!delaunay_insert(&work, site)) {
            return false;
        }
    }
    return true;
}
