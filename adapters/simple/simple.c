// The world's life, its queries, and its list of meshes.
#include "simple/store.h"

#include <stdlib.h>

static void simple_visit_shape(const void *user, uint32_t first, uint32_t count,
                               heft_search *search) {
    (void)count;
    const heft_simple_entry *entry = user;
    heft_simple_shape_search(&entry->shapes.many[first], &entry->place, entry->scale, search);
}

static void simple_visit_body(const void *user, uint32_t first, uint32_t count,
                              heft_search *search) {
    (void)count;
    const heft_simple_filter *filter = user;
    const heft_simple_entry *entry = &filter->simple->entries[first];
    const heft_simple_shapes *shapes = &entry->shapes;
    const uint32_t purpose = search->query->purpose;
    if (entry->hidden ||
        !(entry->layers & filter->masks[purpose < HEFT_PURPOSE_COUNT ? purpose : 0]) ||
        !heft_search_admit(search, entry->tag)) {
        return;
    }
    if (shapes->count == 1) {
        heft_simple_shape_search(&shapes->one, &entry->place, entry->scale, search);
    } else if (shapes->many) {
        const heft_tree tree = {.nodes = (heft_tree_node *)(shapes->many + shapes->count),
                                .root = shapes->root};
        const heft_exact unscale[] = {{1.0 / entry->scale.x, 0, 0},
                                      {0, 1.0 / entry->scale.y, 0},
                                      {0, 0, 1.0 / entry->scale.z}};
        heft_search_enter(search, &entry->place);
        heft_tree_walk(&tree, heft_tree_reach_map(search->local_reach, unscale), simple_visit_shape,
                       entry, search);
    }
}

static void simple_walk(const void *user, heft_search *search) {
    const heft_simple_filter *filter = user;
    for (int i = 0; i < 2; i++) {
        heft_tree_walk(&filter->simple->trees[1 - i], search->reach, simple_visit_body, filter,
                       search);
    }
}

HEFT_SEARCH_CALLBACKS(simple, simple_walk)

static bool simple_body_pose(void *user, heft_body_id body, heft_transform *pose) {
    const heft_simple_entry *entry = heft_simple_find(((heft_simple_filter *)user)->simple, body);
    if (!entry || entry->hidden) {
        return false;
    }
    *pose = entry->pose;
    return true;
}

heft_status heft_simple_filter_init(heft_simple_filter *filter, const heft_simple *simple,
                                    uint32_t mask) {
    if (!filter || !simple) {
        return HEFT_ERROR_NULL;
    }
    filter->world =
        (heft_world){filter, simple_ray, simple_sweep, simple_contacts, simple_body_pose};
    filter->simple = simple;
    for (int i = 0; i < HEFT_PURPOSE_COUNT; i++) {
        filter->masks[i] = mask;
    }
    return HEFT_OK;
}

static void *simple_allocate(void *user, size_t size) {
    (void)user;
    return malloc(size);
}

static void simple_release(void *user, void *memory) {
    (void)user;
    free(memory);
}

heft_status heft_simple_create(const heft_allocator *allocator, heft_simple **simple) {
    const heft_allocator source =
        allocator ? *allocator : (heft_allocator){NULL, simple_allocate, simple_release};
    if (simple) {
        *simple = NULL;
    }
    if (!simple || !source.allocate || !source.release) {
        return HEFT_ERROR_NULL;
    }
    heft_simple *made = source.allocate(source.user, sizeof *made);
    if (!made) {
        return HEFT_ERROR_MEMORY;
    }
    const heft_tree empty = {.root = HEFT_TREE_NONE, .spare = HEFT_TREE_NONE};
    *made = (heft_simple){.allocator = source, .trees = {empty, empty}, .spare = HEFT_TREE_NONE};
    *simple = made;
    return heft_simple_filter_init(&made->all, made, UINT32_MAX);
}

void heft_simple_destroy(heft_simple *simple) {
    if (!simple) {
        return;
    }
    while (simple->meshes) {
        heft_simple_mesh *mesh = simple->meshes;
        simple->meshes = mesh->next;
        heft_simple_free(simple, mesh);
    }
    for (uint32_t i = 0; i < simple->capacity; i++) {
        heft_simple_free(simple, simple->entries[i].shapes.many);
    }
    heft_simple_free(simple, simple->entries);
    heft_simple_free(simple, simple);
}

const heft_world *heft_simple_world(const heft_simple *simple) {
    return simple ? &simple->all.world : NULL;
}

// Clears `*mesh`, so that it is null after any failure.
static bool simple_can_build(const heft_simple *simple, const void *source,
                             heft_simple_mesh **mesh) {
    if (mesh) {
        *mesh = NULL;
    }
    return simple && source && mesh;
}

// Lists a mesh whose building ended with `status`.
static heft_status simple_adopt(heft_simple *simple, heft_status status, heft_simple_mesh **mesh) {
    if (status == HEFT_OK) {
        (*mesh)->owner = simple;
        (*mesh)->next = simple->meshes;
        if (simple->meshes) {
            simple->meshes->previous = *mesh;
        }
        simple->meshes = *mesh;
    }
    return status;
}

heft_status heft_simple_mesh_create(heft_simple *simple, const heft_mesh *source,
                                    heft_simple_mesh **mesh) {
    if (!simple_can_build(simple, source, mesh)) {
        return HEFT_ERROR_NULL;
    }
    return simple_adopt(simple, heft_simple_mesh_build(&simple->allocator, source, mesh), mesh);
}

heft_status heft_simple_hull_create(heft_simple *simple, const heft_vec3 *points,
                                    uint32_t point_count, heft_simple_mesh **mesh) {
    if (!simple_can_build(simple, points, mesh)) {
        return HEFT_ERROR_NULL;
    }
    return simple_adopt(
        simple, heft_simple_hull_build(&simple->allocator, points, point_count, mesh), mesh);
}

heft_status heft_simple_height_field_create(heft_simple *simple, const float *heights,
                                            uint32_t columns, uint32_t rows,
                                            heft_simple_mesh **mesh) {
    if (!simple_can_build(simple, heights, mesh)) {
        return HEFT_ERROR_NULL;
    }
    return simple_adopt(
        simple, heft_simple_field_build(&simple->allocator, heights, columns, rows, mesh), mesh);
}

void heft_simple_mesh_release(heft_simple *simple, heft_simple_mesh *mesh) {
    if (!simple || !mesh || mesh->owner != simple || --mesh->users > 0) {
        return;
    }
    *(mesh->previous ? &mesh->previous->next : &simple->meshes) = mesh->next;
    if (mesh->next) {
        mesh->next->previous = mesh->previous;
    }
    heft_simple_free(simple, mesh);
}
