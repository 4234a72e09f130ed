// The order is by minimum degree, on sets of bits. The factoring looks left: a column gathers the
// products of the earlier columns that have a block in its row, and takes the forward substitution
// along.
#include "structure/cholesky.h"

#include <math.h>
#include <string.h>

// A pivot that cancels to less than this share of what it was is a joint that is free to turn.
#define CHOLESKY_LEAST_PIVOT 1e-14
// Words of a set, and blocks times a vector, that cost as much as a product of two blocks.
#define CHOLESKY_WORDS_A_PRODUCT 40u
#define CHOLESKY_VECTORS_A_PRODUCT 2u

// The lowest set bit, by de Bruijn's sequence.
static inline uint32_t cholesky_lowest_bit(uint64_t bits) {
    static const uint8_t places[64] = {
        0,  1,  48, 2,  57, 49, 28, 3,  61, 58, 50, 42, 38, 29, 17, 4,  62, 55, 59, 36, 53, 51,
        43, 22, 45, 39, 33, 30, 24, 18, 12, 5,  63, 47, 56, 27, 60, 41, 37, 16, 54, 35, 52, 21,
        44, 32, 23, 11, 46, 26, 40, 15, 34, 20, 31, 10, 25, 14, 19, 9,  13, 8,  7,  6};
    return places[((bits & (0 - bits)) * 0x03f79d71b4cb0a89u) >> 58];
}

static inline uint64_t *cholesky_set(const heft_cholesky *solver, uint32_t node) {
    return solver->adjacent + (size_t)node * solver->words;
}

static inline uint64_t cholesky_bit(uint32_t node) {
    return (uint64_t)1 << node % 64;
}

// A node is in its own set, which spares the elimination a test.
bool heft_cholesky_begin(heft_cholesky *solver, heft_pool *pool, uint32_t count) {
    *solver = (heft_cholesky){.count = count, .words = (count + 63) / 64};
    solver->adjacent = POOL_TAKE_ZEROED(pool, uint64_t, ((size_t)count + 1) * solver->words);
    solver->degrees = POOL_TAKE_ZEROED(pool, uint32_t, 6 * (size_t)count + 1);
    if (!solver->adjacent || !solver->degrees) {
        return false;
    }
    solver->remaining = cholesky_set(solver, count);
    solver->nodes = solver->degrees + count;
    solver->columns = solver->nodes + count;
    solver->cursors = solver->columns + count;
    solver->places = solver->cursors + count;
    solver->starts = solver->places + count;
    for (uint32_t node = 0; node < count; node++) {
        solver->nodes[node] = node;
        solver->remaining[node / 64] |= cholesky_bit(node);
        cholesky_set(solver, node)[node / 64] = cholesky_bit(node);
    }
    return true;
}

void heft_cholesky_connect(heft_cholesky *solver, uint32_t a, uint32_t b) {
    if (!(cholesky_set(solver, a)[b / 64] & cholesky_bit(b))) {
        cholesky_set(solver, a)[b / 64] |= cholesky_bit(b);
        cholesky_set(solver, b)[a / 64] |= cholesky_bit(a);
        solver->degrees[a]++;
        solver->degrees[b]++;
    }
}

// Connects a node to all the remaining neighbours of the pivot, which it loses.
static void cholesky_fill(heft_cholesky *solver, uint32_t node, const uint64_t *pivot) {
    uint64_t *set = cholesky_set(solver, node);
    uint32_t degree = solver->degrees[node] - 1;
    for (uint32_t word = 0; word < solver->words; word++) {
        uint64_t added = pivot[word] & solver->remaining[word] & ~set[word];
        set[word] |= added;
        for (; added; added &= added - 1) {
            degree++;
        }
    }
    solver->degrees[node] = degree;
}

uint32_t heft_cholesky_order(heft_cholesky *solver) {
    const uint32_t column = solver->ordered++;
    uint32_t best = column;
    uint32_t degree = solver->degrees[solver->nodes[column]];
    for (uint32_t i = column + 1; i < solver->count; i++) {
        if (solver->degrees[solver->nodes[i]] < degree) {
            degree = solver->degrees[solver->nodes[i]];
            best = i;
        }
    }
    const uint32_t pivot = solver->nodes[best];
    solver->nodes[best] = solver->nodes[column];
    solver->nodes[column] = pivot;
    solver->columns[pivot] = column;
    solver->remaining[pivot / 64] &= ~cholesky_bit(pivot);
    const uint64_t *set = cholesky_set(solver, pivot);
    for (uint32_t word = 0; word < solver->words; word++) {
        for (uint64_t bits = set[word] & solver->remaining[word]; bits; bits &= bits - 1) {
            cholesky_fill(solver, 64 * word + cholesky_lowest_bit(bits), set);
        }
    }
    solver->products += (uint64_t)degree * (degree + 3) / 2;
    return 1 + (solver->count - column + degree * solver->words) / CHOLESKY_WORDS_A_PRODUCT;
}

bool heft_cholesky_plan(heft_cholesky *solver, heft_pool *pool) {
    for (uint32_t column = 0; column < solver->count; column++) {
        solver->cursors[column] = solver->starts[column];
        solver->starts[column + 1] =
            solver->starts[column] + 1 + solver->degrees[solver->nodes[column]];
    }
    solver->rows = POOL_TAKE(pool, uint32_t, solver->starts[solver->count]);
    solver->blocks = POOL_TAKE(pool, cholesky_block, solver->starts[solver->count]);
    solver->values = POOL_TAKE(pool, cholesky_vector, solver->count);
    if (!solver->rows || !solver->blocks || !solver->values) {
        return false;
    }
    for (uint32_t row = 0; row < solver->count; row++) {
        const uint64_t *set = cholesky_set(solver, solver->nodes[row]);
        for (uint32_t word = 0; word < solver->words; word++) {
            for (uint64_t bits = set[word]; bits; bits &= bits - 1) {
                const uint32_t column = solver->columns[64 * word + cholesky_lowest_bit(bits)];
                if (column <= row) {
                    solver->rows[solver->cursors[column]++] = row;
                }
            }
        }
    }
    return true;
}

void heft_cholesky_open(heft_cholesky *solver, uint32_t column) {
    const uint32_t first = solver->starts[column];
    const uint32_t end = solver->starts[column + 1];
    for (uint32_t i = first; i < end; i++) {
        solver->places[solver->rows[i]] = i;
    }
    memset(&solver->blocks[first], 0, (end - first) * sizeof *solver->blocks);
    solver->cursors[column] = first + 1;
}

// out -= a * b. Each entry's sum has a fixed order, and a row's six are alike, so that compilers
// use vector instructions without changing the result.
static inline void cholesky_subtract(cholesky_block *restrict out, const cholesky_block *restrict a,
                                     const cholesky_block *restrict b) {
    for (int r = 0; r < CHOLESKY_SIDE; r++) {
        const double *row = a->at[r];
        for (int c = 0; c < CHOLESKY_SIDE; c++) {
            out->at[r][c] -= (row[0] * b->at[0][c] + row[1] * b->at[1][c] + row[2] * b->at[2][c]) +
                             (row[3] * b->at[3][c] + row[4] * b->at[4][c] + row[5] * b->at[5][c]);
        }
    }
}

// Takes an earlier column's share out of the open one, and of its value.
static uint32_t cholesky_gather(heft_cholesky *solver, uint32_t column, uint32_t earlier) {
    const uint32_t first = solver->cursors[earlier]++;
    cholesky_block transposed;
    for (int r = 0; r < CHOLESKY_SIDE; r++) {
        double sum = 0.0;
        for (int c = 0; c < CHOLESKY_SIDE; c++) {
            transposed.at[c][r] = solver->blocks[first].at[r][c];
            sum += transposed.at[c][r] * solver->values[earlier].at[c];
        }
        solver->values[column].at[r] -= sum;
    }
    for (uint32_t i = first; i < solver->starts[earlier + 1]; i++) {
        cholesky_subtract(cholesky_entry(solver, solver->rows[i]), &solver->blocks[i], &transposed);
    }
    return 1 + solver->starts[earlier + 1] - first;
}

// Solves `lower` * x = `values` in place. The factor's diagonal holds reciprocals.
static inline void cholesky_forward(const cholesky_block *lower, double *values, int count) {
    for (int r = 0; r < count; r++) {
        double value = values[r];
        for (int c = 0; c < r; c++) {
            value -= lower->at[r][c] * values[c];
        }
        values[r] = value * lower->at[r][r];
    }
}

uint32_t heft_cholesky_factor(heft_cholesky *solver, uint32_t column) {
    cholesky_block *diagonal = &solver->blocks[solver->starts[column]];
    double least[CHOLESKY_SIDE];
    for (int r = 0; r < CHOLESKY_SIDE; r++) {
        least[r] = CHOLESKY_LEAST_PIVOT * diagonal->at[r][r];
    }
    uint32_t cost = 1;
    const uint64_t *set = cholesky_set(solver, solver->nodes[column]);
    for (uint32_t word = 0; word < solver->words; word++) {
        for (uint64_t bits = set[word]; bits; bits &= bits - 1) {
            const uint32_t earlier = solver->columns[64 * word + cholesky_lowest_bit(bits)];
            cost += earlier < column ? cholesky_gather(solver, column, earlier) : 0;
        }
    }
    for (int r = 0; r < CHOLESKY_SIDE; r++) {
        cholesky_forward(diagonal, diagonal->at[r], r);
        double pivot = diagonal->at[r][r];
        for (int c = 0; c < r; c++) {
            pivot -= diagonal->at[r][c] * diagonal->at[r][c];
        }
        pivot = pivot > least[r] ? pivot : least[r];
        diagonal->at[r][r] = pivot > 0.0 ? 1.0 / sqrt(pivot) : 0.0;
    }
    cholesky_forward(diagonal, solver->values[column].at, CHOLESKY_SIDE);
    for (uint32_t i = solver->starts[column] + 1; i < solver->starts[column + 1]; i++, cost++) {
        for (int r = 0; r < CHOLESKY_SIDE; r++) {
            cholesky_forward(diagonal, solver->blocks[i].at[r], CHOLESKY_SIDE);
        }
    }
    return cost;
}

uint32_t heft_cholesky_substitute(heft_cholesky *solver, uint32_t column) {
    const uint32_t first = solver->starts[column];
    cholesky_vector value = solver->values[column];
    for (uint32_t i = first + 1; i < solver->starts[column + 1]; i++) {
        for (int r = 0; r < CHOLESKY_SIDE; r++) {
            const double known = solver->values[solver->rows[i]].at[r];
            for (int c = 0; c < CHOLESKY_SIDE; c++) {
                value.at[c] -= solver->blocks[i].at[r][c] * known;
            }
        }
    }
    const cholesky_block *lower = &solver->blocks[first];
    for (int r = CHOLESKY_SIDE - 1; r >= 0; r--) {
        value.at[r] *= lower->at[r][r];
        for (int c = 0; c < r; c++) {
            value.at[c] -= lower->at[r][c] * value.at[r];
        }
    }
    solver->values[column] = value;
    return 1 + (solver->starts[column + 1] - first) / CHOLESKY_VECTORS_A_PRODUCT;
}
