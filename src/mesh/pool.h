// Memory that is released all at once, so that no failure can leak.
#ifndef HEFT_MESH_POOL_H
#define HEFT_MESH_POOL_H

#include <heft/base.h>

// No index. Memory filled with POOL_NONE_BYTE reads as this.
#define POOL_NONE 0xffffffffu
#define POOL_NONE_BYTE 0xff

typedef struct heft_pool {
    heft_allocator allocator;
    struct pool_block *blocks;
    heft_status status;          // why the first failed request failed; later ones then fail too
    char *slab;                  // from heft_pool_expect
    size_t slab_size, slab_used; // bytes
} heft_pool;

// False when the allocator lacks a callback.
bool heft_pool_open(heft_pool *pool, const heft_allocator *allocator);

// The pool may itself lie in one of its blocks.
void heft_pool_close(heft_pool *pool);

// Takes one slab for about this many bytes of later requests, which then cost no call each. A
// standard allocator also keeps one large block for the next time, where it would hand many smaller
// ones back to the system. Call it once; a failure shows in the next request.
void heft_pool_expect(heft_pool *pool, size_t bytes);

// Null on failure.
void *heft_pool_take(heft_pool *pool, size_t count, size_t size);
void *heft_pool_take_filled(heft_pool *pool, size_t count, size_t size, int byte);

// Releases a block early. Null is allowed.
void heft_pool_drop(heft_pool *pool, void *memory);

// `items` is the address of a list's pointer.
bool heft_pool_grow(heft_pool *pool, void *items, uint32_t *capacity, size_t needed, size_t size);

// NOLINTBEGIN(bugprone-macro-parentheses): `type` is a type
#define POOL_TAKE(pool, type, count) ((type *)heft_pool_take(pool, count, sizeof(type)))
#define POOL_TAKE_ZEROED(pool, type, count) \
    ((type *)heft_pool_take_filled(pool, count, sizeof(type), 0))
#define POOL_TAKE_NONE(pool, type, count) \
    ((type *)heft_pool_take_filled(pool, count, sizeof(type), POOL_NONE_BYTE))

// A growing array. Zero is empty.
#define POOL_LIST(type)           \
    struct {                      \
        type *items;              \
        uint32_t count, capacity; \
    }
// NOLINTEND(bugprone-macro-parentheses)

// Makes room for `more` items, which POOL_PUSH then appends unchecked.
#define POOL_RESERVE(pool, list, more)                                                     \
    (((list).items && (size_t)(more) <= (list).capacity - (list).count) ||                 \
     (heft_pool_grow(pool, &(list).items, &(list).capacity, (size_t)(list).count + (more), \
                     sizeof *(list).items) &&                                              \
      (list).items))
#define POOL_PUSH(list) ((list).items[(list).count++])

typedef POOL_LIST(uint32_t) heft_index_list;

#endif
