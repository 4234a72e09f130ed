// A sparse Cholesky solver, for matrices of 6 by 6 blocks, that works one node at a time so that it
// can be stopped anywhere. Each step returns its cost, in products of two blocks.
//
//     begin, and connect each pair of nodes with a block
//     order, once for each node; then plan
//     open, fill in and factor each column in turn
//     substitute each column, from the last to the first
#ifndef HEFT_STRUCTURE_CHOLESKY_H
#define HEFT_STRUCTURE_CHOLESKY_H

#include "mesh/pool.h"

#define CHOLESKY_SIDE 6

typedef struct cholesky_vector {
    double at[CHOLESKY_SIDE];
} cholesky_vector;

typedef struct cholesky_block {
    double at[CHOLESKY_SIDE][CHOLESKY_SIDE];
} cholesky_block;

// Rows and columns are numbered in the order of elimination.
typedef struct heft_cholesky {
    uint32_t count, ordered;
    uint32_t words;      // in a set of nodes
    uint64_t *adjacent;  // a set for each node, fill included
    uint64_t *remaining; // the set that is not ordered yet
    uint32_t *degrees;   // by node: its neighbours that remained when it was ordered
    uint32_t *nodes;     // by column
    uint32_t *columns;   // by node
    uint64_t products;   // that factoring the ordered nodes will take

    uint32_t *starts;  // by column, and one more: its blocks, the diagonal one first
    uint32_t *cursors; // by column: its block in the next row that has one
    uint32_t *places;  // by row: its block in the open column
    uint32_t *rows;    // by block
    cholesky_block *blocks;
    cholesky_vector *values; // by row: the right-hand side, and in the end the solution
} heft_cholesky;

bool heft_cholesky_begin(heft_cholesky *solver, heft_pool *pool, uint32_t count);
void heft_cholesky_connect(heft_cholesky *solver, uint32_t a, uint32_t b);
uint32_t heft_cholesky_order(heft_cholesky *solver);
bool heft_cholesky_plan(heft_cholesky *solver, heft_pool *pool);

// Zeroes a column, for the caller to add its blocks to, and to set its row of `values`.
void heft_cholesky_open(heft_cholesky *solver, uint32_t column);
uint32_t heft_cholesky_factor(heft_cholesky *solver, uint32_t column);
uint32_t heft_cholesky_substitute(heft_cholesky *solver, uint32_t column);

// `row` is the open column's own, or a later one that it is connected to.
static inline cholesky_block *cholesky_entry(const heft_cholesky *solver, uint32_t row) {
    return &solver->blocks[solver->places[row]];
}

#endif
