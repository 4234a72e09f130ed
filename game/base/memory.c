#include "base/memory.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

void memory_exhausted(void) {
    fputs("heft: out of memory\n", stderr);
    exit(1);
}

static void *require(void *memory) {
    if (!memory) {
        memory_exhausted();
    }
    return memory;
}

void *memory_take(size_t count, size_t size) {
    return require(calloc(count ? count : 1, size));
}

static void *take(void *user, size_t size) {
    (void)user;
    return memory_take(1, size);
}

static void give_back(void *user, void *memory) {
    (void)user;
    free(memory);
}

const heft_allocator memory_allocator = {NULL, take, give_back};

void *memory_copy(const void *source, size_t count, size_t size) {
    void *copy = memory_take(count, size);
    return count ? memcpy(copy, source, count * size) : copy;
}

char *memory_copy_text(const char *text) {
    return memory_copy(text, strlen(text) + 1, 1);
}

void *memory_grow(void *items, uint32_t *capacity, size_t needed, size_t size) {
    if (items && needed <= *capacity) {
        return items;
    }
    const size_t doubled = *capacity ? 2 * (size_t)*capacity : 8;
    const size_t room = needed > doubled ? needed : doubled;
    *capacity = (uint32_t)room;
    return require(room <= UINT32_MAX ? realloc(items, room * size) : NULL);
}

memory_use memory_in_use(void) {
    char line[128] = "";
    FILE *file = fopen("/proc/self/statm", "r");
    if (file) {
        line[fread(line, 1, sizeof line - 1, file)] = '\0';
        fclose(file);
    }
    const uint64_t page = (uint64_t)sysconf(_SC_PAGESIZE);
    char *rest;
    const uint64_t mapped = strtoull(line, &rest, 10);
    return (memory_use){mapped * page, strtoull(rest, NULL, 10) * page};
}
