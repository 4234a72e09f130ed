// Memory comes from Godot, so that its monitors count it. As in the engine, running out is fatal.
#ifndef HEFT_GODOT_MEMORY_H
#define HEFT_GODOT_MEMORY_H

#include <heft/base.h>

// Zeroed.
void *gd_allocate(size_t size);
void *gd_reallocate(void *memory, size_t size);
void gd_free(void *memory); // null is fine

// For Heft, which reports running out as a status.
extern const heft_allocator gd_allocator;

// A list of pointers in no lasting order. Zero is empty.
typedef struct gd_list {
    void **items;
    uint32_t count, capacity;
} gd_list;

void gd_list_add(gd_list *list, void *item);
// The last item takes its place.
void gd_list_remove_at(gd_list *list, uint32_t index);
void gd_list_remove(gd_list *list, const void *item);
void gd_list_release(gd_list *list);

#endif
