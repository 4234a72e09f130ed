#include "mesh/pool.h"

#include <stdlib.h>
#include <string.h>

// Four times this still fits an index, and slots are numbered as 4 * item + slot.
#define POOL_MOST_ITEMS ((size_t)1 << 29)
#define POOL_LEAST_CAPACITY 32
// The address sanitizer can only guard the ends of separate blocks.
#ifdef __SANITIZE_ADDRESS__
#define POOL_USES_SLABS 0
#else
#define POOL_USES_SLABS 1
#endif

// Its size is a multiple of 8, so what follows it is aligned for doubles.
typedef struct pool_block {
    struct pool_block *previous, *next;
} pool_block;

static void *pool_malloc(void *user, size_t size) {
    (void)user;
    return malloc(size);
}

static void pool_free(void *user, void *memory) {
    (void)user;
    free(memory);
}

bool heft_pool_open(heft_pool *pool, const heft_allocator *allocator) {
    const heft_allocator standard = {NULL, pool_malloc, pool_free};
    *pool = (heft_pool){allocator ? *allocator : standard, NULL, HEFT_OK};
    return pool->allocator.allocate && pool->allocator.release;
}

void heft_pool_close(heft_pool *pool) {
    const heft_allocator allocator = pool->allocator;
    pool_block *block = pool->blocks;
    pool->blocks = NULL;
    pool->slab_size = pool->slab_used = 0;
    while (block) {
        pool_block *next = block->next;
        allocator.release(allocator.user, block);
        block = next;
    }
}

void heft_pool_expect(heft_pool *pool, size_t bytes) {
    pool->slab = heft_pool_take(pool, 1, bytes);
    pool->slab_size = pool->slab && POOL_USES_SLABS ? bytes : 0;
}

void *heft_pool_take(heft_pool *pool, size_t count, size_t size) {
    if (pool->status != HEFT_OK) {
        return NULL;
    }
    if (count > POOL_MOST_ITEMS || (uint64_t)count * size > SIZE_MAX / 2) {
        pool->status = HEFT_ERROR_LIMIT;
        return NULL;
    }
    const size_t padded = (count * size + sizeof(double)) & ~(sizeof(double) - 1);
    if (padded <= pool->slab_size - pool->slab_used) {
        pool->slab_used += padded;
        return pool->slab + (pool->slab_used - padded);
    }
    pool_block *block =
        pool->allocator.allocate(pool->allocator.user, sizeof *block + count * size);
    if (!block) {
        pool->status = HEFT_ERROR_MEMORY;
        return NULL;
    }
    *block = (pool_block){NULL, pool->blocks};
    if (block->next) {
        block->next->previous = block;
    }
    pool->blocks = block;
    return block + 1;
}

void *heft_pool_take_filled(heft_pool *pool, size_t count, size_t size, int byte) {
    void *memory = heft_pool_take(pool, count, size);
    return memory ? memset(memory, byte, count * size) : NULL;
}

void heft_pool_drop(heft_pool *pool, void *memory) {
    if (!memory || (uintptr_t)memory - (uintptr_t)pool->slab < pool->slab_size) {
        return;
    }
    pool_block *block = (pool_block *)memory - 1;
    *(block->previous ? &block->previous->next : &pool->blocks) = block->next;
    if (block->next) {
        block->next->previous = block->previous;
    }
    pool->allocator.release(pool->allocator.user, block);
}

bool heft_pool_grow(heft_pool *pool, void *items, uint32_t *capacity, size_t needed, size_t size) {
    const size_t doubled = 2 * (size_t)*capacity + POOL_LEAST_CAPACITY;
    const size_t count = needed > doubled ? needed : doubled;
    void *larger = heft_pool_take(pool, count, size);
    if (!larger) {
        return false;
    }
    void *smaller;
    memcpy(&smaller, items, sizeof smaller);
    if (smaller) {
        memcpy(larger, smaller, *capacity * size);
        heft_pool_drop(pool, smaller);
    }
    memcpy(items, &larger, sizeof larger);
    *capacity = (uint32_t)count;
    return true;
}
