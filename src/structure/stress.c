// A rigid-body-spring model, after Kawai: the chunks are rigid, and each bond is a bed of springs
// over its face, as stiff as the material that it spans. It carries bending and twisting as well as
// force, so the stress is highest at a corner of a face, as it is in a beam's outer fibre.
//
// The equations are solved directly, a few nodes a step. Iterating would be simpler, but it takes
// longest on just what is about to fall: thin plates, long overhangs and narrow necks. A bulky
// structure, whose factor would be too dense, has its chunks glued into fewer nodes along their
// stiffest bonds.
//
// A node's unknowns are a shift and a small turn about one origin for all, so a bond adds the same
// block to both its nodes. Young's modulus cancels out, and is taken as 1.
#include "structure/stress.h"

#include "structure/cholesky.h"

#define STRESS_GRAVITY 9.81 // m/s^2
#define STRESS_PASCALS 1e6  // in a MPa
#define STRESS_FRICTION 0.6
// The least width of a bond in any direction, as a share of its span.
#define STRESS_LEAST_WIDTH 1e-3
// Past either of these, nodes are glued.
#define STRESS_MOST_NODES 1536u
#define STRESS_MOST_PRODUCTS 400000u
// Glued nodes are too stiff, and overstate the highest stress by up to about this much.
#define STRESS_GLUED_EXCESS 2.0f
// The cost of listing, adding or measuring one bond.
#define STRESS_BOND_COST 3u

#define STRESS_GROUND POOL_NONE

typedef enum stress_phase {
    STRESS_CONNECT,
    STRESS_ORDER,
    STRESS_PLAN,
    STRESS_FACTOR,
    STRESS_SUBSTITUTE,
    STRESS_MEASURE,
    STRESS_DONE,
} stress_phase;

// Sums over springs, each weighted by its stiffness.
typedef struct stress_springs {
    double stiffness;
    dvec moment;
    heft_covariance spread;
} stress_springs;

struct heft_stress {
    heft_pool pool; // holds this too
    const heft_structure *structure;
    stress_phase phase;
    uint32_t next; // the column or slot that the phase has reached
    uint64_t spent;
    dvec origin;
    uint32_t bond_count, node_count;
    bool glued_enough; // the last gluing did little
    uint32_t *nodes;   // by slot
    uint32_t *firsts;  // by node: one of its slots
    uint32_t *nexts;   // by slot: another of its node's
    float *loads;      // by slot: its worst bond's share of the limit
    double *carried;   // by slot: kg that lie on it
    heft_cholesky solver;
    stress_answer answer;
};

// m^3 that a chunk's bounds share with a load's box.
static double stress_overlap(const structure_slot *slot, const heft_load *load) {
    const heft_bounds box = {load->low, load->high};
    if (!structure_stands(slot) || !bounds_meet(&slot->chunk->bounds, &box, 0.0f)) {
        return 0.0;
    }
    const dvec sides = dvec_between(bounds_nearest(&box, slot->chunk->bounds.low),
                                    bounds_nearest(&box, slot->chunk->bounds.high));
    return sides.x * sides.y * sides.z;
}

static void stress_share_load(heft_stress *stress, const heft_load *load) {
    const structure_slot *slots = stress->structure->slots.items;
    double total = 0.0;
    for (uint32_t slot = 0; slot < stress->answer.slot_count; slot++) {
        total += stress_overlap(&slots[slot], load);
    }
    for (uint32_t slot = 0; total > 0.0 && slot < stress->answer.slot_count; slot++) {
        stress->carried[slot] += load->mass * stress_overlap(&slots[slot], load) / total;
    }
}

heft_stress *heft_stress_begin(const heft_structure *structure) {
    heft_pool pool;
    heft_pool_open(&pool, &structure->pool.allocator);
    const uint32_t count = structure->slots.count;
    heft_stress *stress = POOL_TAKE(&pool, heft_stress, 1);
    uint32_t *words = POOL_TAKE_NONE(&pool, uint32_t, 3 * (size_t)count);
    float *loads = POOL_TAKE_ZEROED(&pool, float, count);
    double *carried = POOL_TAKE_ZEROED(&pool, double, count);
    if (!stress || !words || !loads || !carried) {
        heft_pool_close(&pool);
        return NULL;
    }
    *stress = (heft_stress){.pool = pool,
                            .structure = structure,
                            .nodes = words,
                            .firsts = words + count,
                            .nexts = words + 2 * (size_t)count,
                            .loads = loads,
                            .carried = carried,
                            .answer = {.loads = loads, .slot_count = count, .bearable = 1.0f}};
    heft_bounds bounds = bounds_empty();
    for (uint32_t slot = 0; slot < count; slot++) {
        if (structure_stands(&structure->slots.items[slot])) {
            const structure_chunk *chunk = structure->slots.items[slot].chunk;
            stress->nodes[slot] = stress->node_count++;
            stress->bond_count += chunk->bond_count;
            bounds = bounds_join(bounds, chunk->bounds);
        }
    }
    stress->origin = bounds_centre(bounds);
    for (uint32_t i = 0; i < HEFT_MAX_STRUCTURE_LOADS; i++) {
        if (structure->facts.loads[i].mass > 0.0f) {
            stress_share_load(stress, &structure->facts.loads[i]);
        }
    }
    return stress;
}

void heft_stress_release(heft_stress *stress) {
    if (stress) {
        heft_pool_close(&stress->pool);
    }
}

static const structure_chunk *stress_chunk(const heft_stress *stress, uint32_t slot) {
    return stress->structure->slots.items[slot].chunk;
}

// Both chunks have a bond, alike but for rounding. That of the lower slot is the one that counts.
static bool stress_counts(const heft_stress *stress, uint32_t slot, const chunk_bond *bond) {
    return bond->neighbour > slot && chunks_holds(bond) &&
           (bond->neighbour == BOND_GROUND ||
            stress->nodes[bond->neighbour] != stress->nodes[slot]);
}

static uint32_t stress_far_node(const heft_stress *stress, const chunk_bond *bond) {
    return bond->neighbour == BOND_GROUND ? STRESS_GROUND : stress->nodes[bond->neighbour];
}

// Pairs nodes up, the stiffest bonds first, so that the weak places stay between nodes.
static bool stress_glue(heft_stress *stress) {
    const uint32_t slots = stress->answer.slot_count;
    heft_keyed *order = POOL_TAKE(&stress->pool, heft_keyed, 2 * (size_t)stress->bond_count);
    uint32_t *ends = POOL_TAKE(&stress->pool, uint32_t, 2 * (size_t)stress->bond_count);
    uint32_t *sets = POOL_TAKE(&stress->pool, uint32_t, stress->node_count);
    bool *paired = POOL_TAKE_ZEROED(&stress->pool, bool, stress->node_count);
    if (!order || !ends || !sets || !paired) {
        return false;
    }
    uint32_t count = 0;
    for (uint32_t slot = 0; slot < slots; slot++) {
        const structure_chunk *chunk = stress_chunk(stress, slot);
        for (uint32_t i = 0; stress->nodes[slot] != POOL_NONE && i < chunk->bond_count; i++) {
            const chunk_bond *bond = &chunks_bonds(chunk)[i];
            if (chunks_is_linked(bond) && stress_counts(stress, slot, bond)) {
                ends[2 * count] = stress->nodes[slot];
                ends[2 * count + 1] = stress->nodes[bond->neighbour];
                order[count] = (heft_keyed){-bond->shape.area, count};
                count++;
            }
        }
    }
    heft_sort_keyed(order, count);
    heft_sets_reset(sets, stress->node_count);
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t *pair = ends + 2 * (size_t)order[i].index;
        if (!paired[pair[0]] && !paired[pair[1]]) {
            paired[pair[0]] = paired[pair[1]] = true;
            sets_join(sets, pair[0], pair[1]);
        }
    }
    const uint32_t left = heft_sets_number(sets, stress->node_count);
    for (uint32_t slot = 0; slot < slots; slot++) {
        stress->nodes[slot] =
            stress->nodes[slot] == POOL_NONE ? POOL_NONE : sets[stress->nodes[slot]];
    }
    stress->glued_enough = 10 * (uint64_t)left > 9 * (uint64_t)stress->node_count;
    stress->node_count = left;
    stress->answer.bearable = STRESS_GLUED_EXCESS;
    stress->spent += 2 * STRESS_BOND_COST * (uint64_t)count;
    stress->phase = STRESS_CONNECT;
    return true;
}

static bool stress_connect(heft_stress *stress) {
    if (stress->node_count > STRESS_MOST_NODES && !stress->glued_enough) {
        return stress_glue(stress);
    }
    if (!heft_cholesky_begin(&stress->solver, &stress->pool, stress->node_count)) {
        return false;
    }
    memset(stress->firsts, POOL_NONE_BYTE, stress->node_count * sizeof *stress->firsts);
    for (uint32_t slot = 0; slot < stress->answer.slot_count; slot++) {
        const uint32_t node = stress->nodes[slot];
        if (node == POOL_NONE) {
            continue;
        }
        stress->nexts[slot] = stress->firsts[node];
        stress->firsts[node] = slot;
        const structure_chunk *chunk = stress_chunk(stress, slot);
        for (uint32_t i = 0; i < chunk->bond_count; i++) {
            const chunk_bond *bond = &chunks_bonds(chunk)[i];
            if (chunks_is_linked(bond) && stress_counts(stress, slot, bond)) {
                heft_cholesky_connect(&stress->solver, node, stress->nodes[bond->neighbour]);
            }
        }
    }
    stress->spent += stress->bond_count;
    stress->phase = STRESS_ORDER;
    return true;
}

static stress_springs stress_springs_of(const heft_stress *stress, const bond_shape *shape) {
    const double stiffness = (double)shape->area / shape->span;
    const double least = STRESS_LEAST_WIDTH * STRESS_LEAST_WIDTH * shape->span * shape->span;
    const heft_covariance own = {shape->xx + least, shape->yy + least, shape->zz + least,
                                 shape->xy,         shape->xz,         shape->yz};
    const dvec arm = dvec_subtract(dvec_from(shape->centre), stress->origin);
    stress_springs springs = {.stiffness = stiffness, .moment = dvec_scale(arm, stiffness)};
    covariance_add_scaled(&springs.spread, &own, stiffness);
    covariance_add(&springs.spread, arm, stiffness);
    return springs;
}

static void stress_add_block(cholesky_block *block, const stress_springs *springs, double sign) {
    const double k = springs->stiffness;
    const dvec m = springs->moment;
    const heft_covariance s = springs->spread;
    const cholesky_block added = {{{k, 0, 0, 0, m.z, -m.y},
                                   {0, k, 0, -m.z, 0, m.x},
                                   {0, 0, k, m.y, -m.x, 0},
                                   {0, -m.z, m.y, s.yy + s.zz, -s.xy, -s.xz},
                                   {m.z, 0, -m.x, -s.xy, s.xx + s.zz, -s.yz},
                                   {-m.y, m.x, 0, -s.xz, -s.yz, s.xx + s.yy}}};
    for (int r = 0; r < CHOLESKY_SIDE; r++) {
        for (int c = 0; c < CHOLESKY_SIDE; c++) {
            block->at[r][c] += sign * added.at[r][c];
        }
    }
}

// The copy of a bond that counts, if either does.
static const chunk_bond *stress_counted(const heft_stress *stress, uint32_t slot,
                                        const chunk_bond *bond) {
    if (bond->neighbour < slot) {
        const structure_chunk *other = stress_chunk(stress, bond->neighbour);
        for (const chunk_bond *twin = chunks_bonds(other);
             twin < chunks_bonds(other) + other->bond_count; twin++) {
            if (twin->neighbour == slot && twin->key + bond->key == 0) {
                return stress_counts(stress, bond->neighbour, twin) ? twin : NULL;
            }
        }
    }
    return stress_counts(stress, slot, bond) ? bond : NULL;
}

// Adds a chunk's bonds and weight to the open column.
static void stress_add_chunk(heft_stress *stress, uint32_t column, uint32_t slot) {
    const structure_facts *facts = &stress->structure->facts;
    const structure_chunk *chunk = stress_chunk(stress, slot);
    heft_cholesky *solver = &stress->solver;
    stress_springs all = {0};
    for (uint32_t i = 0; i < chunk->bond_count; i++) {
        const chunk_bond *counted = stress_counted(stress, slot, &chunks_bonds(chunk)[i]);
        if (!counted) {
            continue;
        }
        const stress_springs springs = stress_springs_of(stress, &counted->shape);
        const uint32_t far = stress_far_node(stress, &chunks_bonds(chunk)[i]);
        all.stiffness += springs.stiffness;
        all.moment = dvec_add(all.moment, springs.moment);
        covariance_add_scaled(&all.spread, &springs.spread, 1.0);
        if (far != STRESS_GROUND && solver->columns[far] > column) {
            stress_add_block(cholesky_entry(solver, solver->columns[far]), &springs, -1.0);
        }
    }
    stress_add_block(cholesky_entry(solver, column), &all, 1.0);
    const double kilograms =
        dvec_max(chunk->mass.volume, 0.0) * facts->fracture.density + stress->carried[slot];
    const dvec force = dvec_scale(dvec_from(facts->down), STRESS_GRAVITY * kilograms);
    const dvec torque = dvec_cross(dvec_subtract(chunk->mass.centre, stress->origin), force);
    const cholesky_vector load = {{force.x, force.y, force.z, torque.x, torque.y, torque.z}};
    for (int i = 0; i < CHOLESKY_SIDE; i++) {
        solver->values[column].at[i] += load.at[i];
    }
    stress->spent += STRESS_BOND_COST * (uint64_t)chunk->bond_count;
}

static void stress_factor(heft_stress *stress, uint32_t column) {
    heft_cholesky *solver = &stress->solver;
    heft_cholesky_open(solver, column);
    solver->values[column] = (cholesky_vector){{0}};
    for (uint32_t slot = stress->firsts[solver->nodes[column]]; slot != POOL_NONE;
         slot = stress->nexts[slot]) {
        stress_add_chunk(stress, column, slot);
    }
    stress->spent += heft_cholesky_factor(solver, column);
}

static double stress_share(double stress, float limit) {
    return limit > 0.0f ? stress / limit : 0.0;
}

// The stress at the corners of a bond's face, from how far its two sides have moved apart.
static void stress_measure_bond(heft_stress *stress, uint32_t slot, const chunk_bond *bond) {
    const heft_cholesky *solver = &stress->solver;
    const structure_chunk *chunk = stress_chunk(stress, slot);
    const uint32_t far = stress_far_node(stress, bond);
    const cholesky_vector rest = {{0}};
    const double *a = solver->values[solver->columns[stress->nodes[slot]]].at;
    const double *b = far == STRESS_GROUND ? rest.at : solver->values[solver->columns[far]].at;
    const double scale = 1.0 / (STRESS_PASCALS * bond->shape.span);
    const dvec shift = dvec_scale((dvec){b[0] - a[0], b[1] - a[1], b[2] - a[2]}, scale);
    const dvec turn = dvec_scale((dvec){b[3] - a[3], b[4] - a[4], b[5] - a[5]}, scale);
    const chunk_arrays arrays = chunks_arrays(chunk);
    const chunk_face *face = &arrays.faces[bond->face];
    double tension = 0.0, compression = 0.0, shear = 0.0, slip = 0.0;
    for (uint32_t i = 0; i < face->corner_count; i++) {
        const heft_vec3 corner = arrays.points[arrays.corners[face->first_corner + i]];
        const dvec arm = dvec_subtract(dvec_from(corner), stress->origin);
        const dvec traction = dvec_add(shift, dvec_cross(turn, arm));
        const double pull = dvec_dot(traction, dvec_from(bond->shape.normal));
        const double along = sqrt(dvec_max(dvec_dot(traction, traction) - pull * pull, 0.0));
        tension = dvec_max(pull, tension);
        compression = dvec_max(-pull, compression);
        shear = dvec_max(along, shear);
        slip = dvec_max(along + STRESS_FRICTION * dvec_min(pull, 0.0), slip);
    }
    stress_answer *answer = &stress->answer;
    answer->tension = (float)dvec_min(dvec_max(tension, answer->tension), FLT_MAX);
    answer->compression = (float)dvec_min(dvec_max(compression, answer->compression), FLT_MAX);
    answer->shear = (float)dvec_min(dvec_max(shear, answer->shear), FLT_MAX);

    const heft_structure_def *def = &stress->structure->facts.def;
    const structure_chunk *other =
        far == STRESS_GROUND ? chunk : stress_chunk(stress, bond->neighbour);
    const double load = dvec_max(dvec_max(stress_share(tension, def->tension),
                                          stress_share(compression, def->compression)),
                                 stress_share(slip, def->shear)) /
                        heft_max(chunk->lineage.strength, other->lineage.strength);
    float *worst = &stress->loads[other->mass.volume < chunk->mass.volume ? bond->neighbour : slot];
    *worst = (float)dvec_min(dvec_max(load, *worst), FLT_MAX);
}

static void stress_measure(heft_stress *stress, uint32_t slot) {
    const structure_chunk *chunk = stress_chunk(stress, slot);
    for (uint32_t i = 0; stress->nodes[slot] != POOL_NONE && i < chunk->bond_count; i++) {
        if (stress_counts(stress, slot, &chunks_bonds(chunk)[i])) {
            stress_measure_bond(stress, slot, &chunks_bonds(chunk)[i]);
            stress->spent += STRESS_BOND_COST;
        }
    }
}

// One node or chunk of the current phase, or else the move to the next.
static bool stress_advance(heft_stress *stress) {
    heft_cholesky *solver = &stress->solver;
    if (stress->phase == STRESS_CONNECT) {
        return stress_connect(stress);
    }
    if (stress->phase == STRESS_ORDER && solver->ordered < solver->count) {
        stress->spent += heft_cholesky_order(solver);
        return solver->products <= STRESS_MOST_PRODUCTS || stress->glued_enough ||
               stress_glue(stress);
    }
    if (stress->phase == STRESS_FACTOR && stress->next < solver->count) {
        stress_factor(stress, stress->next++);
    } else if (stress->phase == STRESS_SUBSTITUTE && stress->next > 0) {
        stress->spent += heft_cholesky_substitute(solver, --stress->next);
    } else if (stress->phase == STRESS_MEASURE && stress->next < stress->answer.slot_count) {
        stress_measure(stress, stress->next++);
    } else if (stress->phase++ == STRESS_PLAN) {
        stress->spent += STRESS_BOND_COST * (uint64_t)stress->bond_count / 2;
        return heft_cholesky_plan(solver, &stress->pool);
    }
    return true;
}

bool heft_stress_work(heft_stress *stress, uint32_t granted, const stress_answer **answer) {
    *answer = NULL;
    while (stress->phase != STRESS_DONE && (stress->spent < granted || granted == UINT32_MAX)) {
        if (!stress_advance(stress)) {
            return false;
        }
    }
    *answer = stress->phase == STRESS_DONE ? &stress->answer : NULL;
    return true;
}
