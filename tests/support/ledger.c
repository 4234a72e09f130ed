#include "ledger.h"

#include <stdlib.h>

typedef union entry {
    size_t size;
    max_align_t alignment;
} entry;

static void *allocate(void *user, size_t size) {
    ledger *accounts = user;
    entry *block = ++accounts->requests == accounts->failing ? NULL : malloc(sizeof *block + size);
    if (!block) {
        return NULL;
    }
    block->size = size;
    accounts->blocks++;
    accounts->bytes += size;
    if (accounts->bytes > accounts->most_bytes) {
        accounts->most_bytes = accounts->bytes;
    }
    return block + 1;
}

static void release(void *user, void *memory) {
    ledger *accounts = user;
    entry *block = (entry *)memory - 1;
    accounts->blocks--;
    accounts->bytes -= block->size;
    free(block);
}

heft_allocator ledger_allocator(ledger *accounts) {
    return (heft_allocator){accounts, allocate, release};
}
