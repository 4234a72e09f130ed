#include "memory.h"

#include "api.h"

#include <stdlib.h>
#include <string.h>

void *gd_reallocate(void *memory, size_t size) {
    void *moved = gd.mem_realloc(memory, size > 0 ? size : 1);
    if (moved == NULL) {
        gd.print_error("Heft is out of memory", __func__, __FILE__, __LINE__, true);
        abort();
    }
    return moved;
}

void *gd_allocate(size_t size) {
    return memset(gd_reallocate(NULL, size), 0, size);
}

void gd_free(void *memory) {
    if (memory != NULL) {
        gd.mem_free(memory);
    }
}

static void *allocate(void *user, size_t size) {
    (void)user;
    return gd.mem_realloc(NULL, size > 0 ? size : 1);
}

static void release(void *user, void *memory) {
    (void)user;
    gd_free(memory);
}

const heft_allocator gd_allocator = {NULL, allocate, release};

void gd_list_add(gd_list *list, void *item) {
    if (list->count == list->capacity) {
        list->capacity = 2 * list->capacity + 4;
        list->items = gd_reallocate(list->items, list->capacity * sizeof(void *));
    }
    list->items[list->count++] = item;
}

void gd_list_remove_at(gd_list *list, uint32_t index) {
    list->items[index] = list->items[--list->count];
}

void gd_list_remove(gd_list *list, const void *item) {
    for (uint32_t i = list->count; i-- > 0;) {
        if (list->items[i] == item) {
            gd_list_remove_at(list, i);
            return;
        }
    }
}

void gd_list_release(gd_list *list) {
    gd_free(list->items);
    *list = (gd_list){0};
}
