#include "simple/mesh.h"

#include <stdlib.h>
#include <string.h>

#define SIMPLE_LEEWAY 0.25f  // m that a moving body may travel before the tree is changed
#define SIMPLE_ROUNDING 1e-6 // of a coordinate: several steps of a float
#define SIMPLE_FIRST_CAPACITY 16
#define SIMPLE_MOST_BODIES (1u << 24)

typedef struct simple_entry {
    heft_body_tag tag;
    heft_transform pose;
    heft_place place;
    heft_simple_mesh *mesh; // or null
    heft_vec3 half;         // of a box, or of a capsule's axis
    float radius;           // above 0 in a capsule
    uint32_t leaf;          // HEFT_TREE_NONE once removed
    bool hidden;
} simple_entry;

struct heft_simple {
    heft_world world;
    heft_allocator allocator;
    heft_tree tree;        // its nodes lie behind the entries, in the same allocation
    simple_entry *entries; // by id; removed ones stay until the array is full
    uint32_t count, capacity;
    heft_body_id last_id;
    heft_simple_mesh *meshes;
};

static simple_entry *simple_find(const heft_simple *simple, heft_body_id id) {
    uint32_t low = 0, high = simple->count;
    while (low < high) {
        const uint32_t middle = low + (high - low) / 2;
        if (simple->entries[middle].tag.body < id) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    simple_entry *entry = low < simple->count ? &simple->entries[low] : NULL;
    return entry && entry->tag.body == id && entry->leaf != HEFT_TREE_NONE ? entry : NULL;
}

static void simple_visit(const void *items, uint32_t first, uint32_t count, heft_search *search) {
    (void)count;
    const simple_entry *entry = (const simple_entry *)items + first;
    if (entry->hidden || !heft_search_admit(search, entry->tag)) {
        return;
    }
    heft_search_enter(search, &entry->place);
    if (entry->mesh) {
        heft_simple_mesh_search(entry->mesh, search);
    } else if (entry->radius > 0.0f) {
        heft_search_capsule(search, exact_from(entry->half), entry->radius);
    } else {
        heft_search_box(search, exact_from(entry->half));
    }
}

static void simple_walk(const void *user, heft_search *search) {
    const heft_simple *simple = user;
    heft_tree_walk(&simple->tree, search->reach, simple_visit, simple->entries, search);
}

HEFT_SEARCH_CALLBACKS(simple, simple_walk)

static bool simple_body_pose(void *user, heft_body_id body, heft_transform *pose) {
    const simple_entry *entry = simple_find(user, body);
    if (!entry || entry->hidden) {
        return false;
    }
    *pose = entry->pose;
    return true;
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
    *made =
        (heft_simple){.world = {made, simple_ray, simple_sweep, simple_contacts, simple_body_pose},
                      .allocator = source,
                      .tree = {.root = HEFT_TREE_NONE, .spare = HEFT_TREE_NONE}};
    *simple = made;
    return HEFT_OK;
}

static void simple_free(const heft_simple *simple, void *memory) {
    if (memory) {
        simple->allocator.release(simple->allocator.user, memory);
    }
}

void heft_simple_destroy(heft_simple *simple) {
    if (!simple) {
        return;
    }
    while (simple->meshes) {
        heft_simple_mesh *mesh = simple->meshes;
        simple->meshes = mesh->next;
        simple_free(simple, mesh);
    }
    simple_free(simple, simple->entries);
    simple_free(simple, simple);
}

const heft_world *heft_simple_world(const heft_simple *simple) {
    return simple ? &simple->world : NULL;
}

heft_status heft_simple_mesh_create(heft_simple *simple, const heft_mesh *source,
                                    heft_simple_mesh **mesh) {
    if (mesh) {
        *mesh = NULL;
    }
    if (!simple || !source || !mesh) {
        return HEFT_ERROR_NULL;
    }
    const heft_status status = heft_simple_mesh_build(&simple->allocator, source, mesh);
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

void heft_simple_mesh_release(heft_simple *simple, heft_simple_mesh *mesh) {
    if (!simple || !mesh || mesh->owner != simple || --mesh->users > 0) {
        return;
    }
    *(mesh->previous ? &mesh->previous->next : &simple->meshes) = mesh->next;
    if (mesh->next) {
        mesh->next->previous = mesh->previous;
    }
    simple_free(simple, mesh);
}

static heft_tree_bounds simple_bounds(const simple_entry *entry, float leeway) {
    const heft_tree_bounds local =
        entry->mesh ? entry->mesh->tree.nodes[0].bounds
                    : (heft_tree_bounds){heft_scale(entry->half, -1.0f), entry->half};
    const heft_vec3 middle = heft_lerp(local.low, local.high, 0.5f);
    const heft_vec3 half = heft_subtract(local.high, middle);
    const double middles[] = {middle.x, middle.y, middle.z}, halves[] = {half.x, half.y, half.z};
    const heft_exact ones = {1, 1, 1};
    heft_exact centre = entry->place.origin, extent = {0, 0, 0};
    for (int axis = 0; axis < 3; axis++) {
        centre = exact_add_scaled(centre, entry->place.axes[axis], middles[axis]);
        extent = exact_add_scaled(extent, exact_abs(entry->place.axes[axis]), halves[axis]);
    }
    const double size = exact_dot(exact_abs(centre), ones) + exact_dot(extent, ones);
    extent = exact_add_scaled(extent, ones, SIMPLE_ROUNDING * size + entry->radius + leeway);
    return (heft_tree_bounds){exact_round(exact_subtract(centre, extent)),
                              exact_round(exact_add_scaled(centre, extent, 1.0))};
}

static heft_status simple_set_pose(simple_entry *entry, heft_transform pose) {
    const heft_quat q = pose.rotation;
    const float squared = q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w;
    const heft_status status =
        isfinite(squared) ? heft_simple_check_point(pose.position) : HEFT_ERROR_NOT_FINITE;
    if (status != HEFT_OK || (squared != 0.0f && fabsf(squared - 1.0f) > 0.01f)) {
        return status != HEFT_OK ? status : HEFT_ERROR_RANGE;
    }
    entry->pose = squared == 0.0f ? heft_transform_at(pose.position) : pose;
    entry->place = heft_place_make(exact_from(pose.position), entry->pose.rotation);
    return HEFT_OK;
}

static void simple_drop_removed(heft_simple *simple) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < simple->count; i++) {
        if (simple->entries[i].leaf != HEFT_TREE_NONE) {
            simple->tree.nodes[simple->entries[i].leaf].children[0] = kept;
            simple->entries[kept++] = simple->entries[i];
        }
    }
    simple->count = kept;
}

// Grows unless half the array comes free, so that adding stays cheap on average.
static heft_status simple_make_room(heft_simple *simple) {
    simple_drop_removed(simple);
    if (simple->count < simple->capacity / 2) {
        return HEFT_OK;
    }
    const uint32_t capacity = simple->capacity ? 2 * simple->capacity : SIMPLE_FIRST_CAPACITY;
    if (capacity > SIMPLE_MOST_BODIES) {
        return simple->count < simple->capacity ? HEFT_OK : HEFT_ERROR_LIMIT;
    }
    simple_entry *entries = simple->allocator.allocate(
        simple->allocator.user, capacity * (sizeof *entries + 2 * sizeof(heft_tree_node)));
    if (!entries) {
        return HEFT_ERROR_MEMORY;
    }
    heft_tree_node *nodes = (heft_tree_node *)(entries + capacity);
    if (simple->entries) {
        memcpy(entries, simple->entries, simple->count * sizeof *entries);
        memcpy(nodes, simple->tree.nodes, simple->tree.count * sizeof *nodes);
    }
    simple_free(simple, simple->entries);
    simple->entries = entries;
    simple->tree.nodes = nodes;
    simple->capacity = capacity;
    return HEFT_OK;
}

static heft_status simple_add(heft_simple *simple, const heft_simple_body *body, simple_entry entry,
                              heft_body_id *id) {
    heft_status status = simple && body ? simple_set_pose(&entry, body->pose) : HEFT_ERROR_NULL;
    if (status == HEFT_OK && simple->count == simple->capacity) {
        status = simple_make_room(simple);
    }
    if (status != HEFT_OK) {
        return status;
    }
    entry.tag =
        (heft_body_tag){++simple->last_id, body->material, body->flags, body->owner, body->part};
    entry.leaf = heft_tree_insert(&simple->tree, simple_bounds(&entry, 0.0f), simple->count);
    simple->entries[simple->count++] = entry;
    if (id) {
        *id = entry.tag.body;
    }
    return HEFT_OK;
}

heft_status heft_simple_add_box(heft_simple *simple, const heft_simple_body *body, heft_vec3 size,
                                heft_body_id *id) {
    const heft_status status = heft_simple_check_point(size);
    if (status != HEFT_OK || size.x < 0.0f || size.y < 0.0f || size.z < 0.0f) {
        return status != HEFT_OK ? status : HEFT_ERROR_RANGE;
    }
    return simple_add(simple, body, (simple_entry){.half = heft_scale(size, 0.5f)}, id);
}

heft_status heft_simple_add_capsule(heft_simple *simple, const heft_simple_body *body, float radius,
                                    float height, heft_body_id *id) {
    const heft_status status = heft_simple_check_point(heft_v3(radius, height, 0.0f));
    if (status != HEFT_OK || radius <= 0.0f || height < 2.0f * radius) {
        return status != HEFT_OK ? status : HEFT_ERROR_RANGE;
    }
    const simple_entry entry = {.half = {0.0f, 0.5f * height - radius, 0.0f}, .radius = radius};
    return simple_add(simple, body, entry, id);
}

heft_status heft_simple_add_mesh(heft_simple *simple, const heft_simple_body *body,
                                 heft_simple_mesh *mesh, heft_body_id *id) {
    if (!simple || !mesh || mesh->owner != simple) {
        return simple && mesh ? HEFT_ERROR_RANGE : HEFT_ERROR_NULL;
    }
    const heft_status status = simple_add(simple, body, (simple_entry){.mesh = mesh}, id);
    mesh->users += status == HEFT_OK;
    return status;
}

static bool simple_holds(heft_tree_bounds outer, heft_tree_bounds inner) {
    return outer.low.x <= inner.low.x && outer.low.y <= inner.low.y && outer.low.z <= inner.low.z &&
           outer.high.x >= inner.high.x && outer.high.y >= inner.high.y &&
           outer.high.z >= inner.high.z;
}

static heft_status simple_look_up(const heft_simple *simple, heft_body_id id,
                                  simple_entry **entry) {
    *entry = simple ? simple_find(simple, id) : NULL;
    return *entry ? HEFT_OK : (simple ? HEFT_ERROR_INDEX : HEFT_ERROR_NULL);
}

heft_status heft_simple_move(heft_simple *simple, heft_body_id id, heft_transform pose) {
    simple_entry *entry;
    heft_status status = simple_look_up(simple, id, &entry);
    if (status == HEFT_OK) {
        status = simple_set_pose(entry, pose);
    }
    if (status == HEFT_OK &&
        !simple_holds(simple->tree.nodes[entry->leaf].bounds, simple_bounds(entry, 0.0f))) {
        heft_tree_remove(&simple->tree, entry->leaf);
        entry->leaf = heft_tree_insert(&simple->tree, simple_bounds(entry, SIMPLE_LEEWAY),
                                       (uint32_t)(entry - simple->entries));
    }
    return status;
}

heft_status heft_simple_set_flags(heft_simple *simple, heft_body_id id, uint32_t flags) {
    simple_entry *entry;
    const heft_status status = simple_look_up(simple, id, &entry);
    if (status == HEFT_OK) {
        entry->tag.flags = flags;
    }
    return status;
}

heft_status heft_simple_set_hidden(heft_simple *simple, heft_body_id id, bool hidden) {
    simple_entry *entry;
    const heft_status status = simple_look_up(simple, id, &entry);
    if (status == HEFT_OK) {
        entry->hidden = hidden;
    }
    return status;
}

heft_status heft_simple_remove(heft_simple *simple, heft_body_id id) {
    simple_entry *entry;
    const heft_status status = simple_look_up(simple, id, &entry);
    if (status == HEFT_OK) {
        heft_tree_remove(&simple->tree, entry->leaf);
        entry->leaf = HEFT_TREE_NONE;
        heft_simple_mesh_release(simple, entry->mesh);
    }
    return status;
}
