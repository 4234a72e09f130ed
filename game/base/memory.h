// Allocation for the game. Running out ends the program with a message and status 1, which loses
// nothing because files are only ever replaced whole.
#ifndef GAME_BASE_MEMORY_H
#define GAME_BASE_MEMORY_H

#include <heft/base.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

// Zeroed, never null, and released with free.
void *memory_take(size_t count, size_t size) __attribute__((returns_nonnull));
void *memory_copy(const void *source, size_t count, size_t size) __attribute__((returns_nonnull));
char *memory_copy_text(const char *text) __attribute__((returns_nonnull));

// Makes room for `needed` items, doubling so that appending stays linear.
void *memory_grow(void *items, uint32_t *capacity, size_t needed, size_t size)
    __attribute__((returns_nonnull));

void memory_exhausted(void) __attribute__((noreturn));

// The same for libheft, whose calls then never fail for memory.
extern const heft_allocator memory_allocator;

// Bytes of this process, or 0 where the system does not say.
typedef struct memory_use {
    uint64_t mapped, resident;
} memory_use;

memory_use memory_in_use(void);

// A growing array. Zero is empty; `free(list.items)` releases it.
// NOLINTBEGIN(bugprone-macro-parentheses): `type` is a type
#define LIST(type)                \
    struct {                      \
        type *items;              \
        uint32_t count, capacity; \
    }
// NOLINTEND(bugprone-macro-parentheses)

// Appends an item and gives its address, to be filled in: `*LIST_APPEND(list) = value`.
#define LIST_APPEND(list)                                                                 \
    ((list).items = memory_grow((list).items, &(list).capacity, (size_t)(list).count + 1, \
                                sizeof *(list).items),                                    \
     &(list).items[(list).count++])

#endif
