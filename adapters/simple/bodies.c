// Adding, changing and removing bodies. Each call checks and allocates before it changes anything.
#include "simple/store.h"

#define BODIES_LEEWAY 0.25f // m that a moving body may travel before the tree is changed
#define BODIES_LARGE 20.0f  // m along its diagonal, from which a body goes in the second tree

static void bodies_drop_shapes(heft_simple *simple, heft_simple_shapes *shapes) {
    const heft_simple_shape *list = shapes->many ? shapes->many : &shapes->one;
    for (uint32_t i = 0; i < shapes->count; i++) {
        heft_simple_mesh_release(simple, list[i].mesh);
    }
    heft_simple_free(simple, shapes->many);
}

static heft_status bodies_copy_shapes(heft_simple *simple, const heft_simple_shape *given,
                                      uint32_t count, heft_simple_shapes *shapes) {
    *shapes = (heft_simple_shapes){0};
    if (count > HEFT_SIMPLE_MAX_SHAPES || (count > 0 && !given)) {
        return given ? HEFT_ERROR_LIMIT : HEFT_ERROR_NULL;
    }
    heft_simple_shape *list = &shapes->one;
    if (count > 1) {
        list = shapes->many = simple->allocator.allocate(
            simple->allocator.user, count * (sizeof *list + 2 * sizeof(heft_tree_node)));
        if (!list) {
            return HEFT_ERROR_MEMORY;
        }
    }
    heft_tree_node alone;
    heft_tree tree = {count > 1 ? (heft_tree_node *)(list + count) : &alone, HEFT_TREE_NONE,
                      HEFT_TREE_NONE, 0};
    for (uint32_t i = 0; i < count; i++) {
        const heft_status status = heft_simple_read_shape(simple, &given[i], &list[i]);
        if (status != HEFT_OK) {
            bodies_drop_shapes(simple, shapes);
            return status;
        }
        if (list[i].mesh) {
            list[i].mesh->users++;
        }
        heft_tree_insert(&tree, heft_simple_shape_bounds(&list[i]), i);
        shapes->count++;
        shapes->root = tree.root;
        shapes->bounds = tree.nodes[tree.root].bounds;
    }
    return HEFT_OK;
}

static heft_tree_bounds bodies_bounds(const heft_simple_entry *entry, float leeway) {
    const heft_exact *axes = entry->place.axes;
    const heft_exact scaled[] = {exact_scale(axes[0], entry->scale.x),
                                 exact_scale(axes[1], entry->scale.y),
                                 exact_scale(axes[2], entry->scale.z)};
    return heft_tree_bounds_map(entry->shapes.bounds, entry->place.origin, scaled, leeway);
}

static void bodies_insert(heft_simple *simple, heft_simple_entry *entry, float leeway) {
    const heft_tree_bounds bounds = bodies_bounds(entry, leeway);
    entry->large = heft_distance(bounds.low, bounds.high) > BODIES_LARGE;
    entry->leaf =
        heft_tree_insert(&simple->trees[entry->large], bounds, (uint32_t)(entry - simple->entries));
}

// Puts a body that has changed back in a tree, unless its leaf still fits it.
static void bodies_refit(heft_simple *simple, heft_simple_entry *entry) {
    heft_tree *tree = &simple->trees[entry->large];
    const heft_tree_bounds leaf = tree->nodes[entry->leaf].bounds, own = bodies_bounds(entry, 0.0f);
    const heft_vec3 below = heft_subtract(own.low, leaf.low);
    const heft_vec3 above = heft_subtract(leaf.high, own.high);
    const float room[] = {below.x, below.y, below.z, above.x, above.y, above.z};
    for (int i = 0; i < 6; i++) {
        if (room[i] < 0.0f || room[i] > 4.0f * BODIES_LEEWAY) {
            heft_tree_remove(tree, entry->leaf);
            bodies_insert(simple, entry, BODIES_LEEWAY);
            return;
        }
    }
}

static heft_status bodies_set_pose(heft_simple_entry *entry, heft_transform pose) {
    const heft_status status = heft_simple_read_pose(pose, &entry->pose);
    if (status == HEFT_OK) {
        entry->place = heft_place_make(exact_from(pose.position), entry->pose.rotation);
    }
    return status;
}

static heft_status bodies_describe(heft_simple_entry *entry, const heft_simple_body *body) {
    heft_vec3 scale;
    heft_status status = body ? heft_simple_read_scale(body->scale, &scale) : HEFT_ERROR_NULL;
    if (status == HEFT_OK) {
        status = bodies_set_pose(entry, body->pose);
    }
    if (status == HEFT_OK) {
        entry->tag =
            (heft_body_tag){entry->tag.body, body->material, body->flags, body->owner, body->part};
        entry->scale = scale;
        entry->layers = body->layers ? body->layers : 1;
    }
    return status;
}

heft_status heft_simple_add(heft_simple *simple, const heft_simple_body *body,
                            const heft_simple_shape *shapes, uint32_t shape_count,
                            heft_body_id *id) {
    if (!simple || !body) {
        return HEFT_ERROR_NULL;
    }
    heft_simple_entry entry = {.tag.body = body->id ? body->id : simple->last_id + 1}, *kept;
    if (entry.tag.body == 0 || heft_simple_find(simple, entry.tag.body)) {
        return body->id ? HEFT_ERROR_RANGE : HEFT_ERROR_LIMIT;
    }
    heft_status status = bodies_describe(&entry, body);
    if (status == HEFT_OK) {
        status = bodies_copy_shapes(simple, shapes, shape_count, &entry.shapes);
    }
    if (status != HEFT_OK) {
        return status;
    }
    status = heft_simple_keep(simple, &entry, &kept);
    if (status != HEFT_OK) {
        bodies_drop_shapes(simple, &entry.shapes);
        return status;
    }
    bodies_insert(simple, kept, 0.0f);
    simple->last_id = entry.tag.body > simple->last_id ? entry.tag.body : simple->last_id;
    if (id) {
        *id = entry.tag.body;
    }
    return HEFT_OK;
}

heft_status heft_simple_add_box(heft_simple *simple, const heft_simple_body *body, heft_vec3 size,
                                heft_body_id *id) {
    const heft_simple_shape shape = {.kind = HEFT_SIMPLE_BOX, .size = size};
    return heft_simple_add(simple, body, &shape, 1, id);
}

heft_status heft_simple_add_capsule(heft_simple *simple, const heft_simple_body *body, float radius,
                                    float height, heft_body_id *id) {
    const heft_simple_shape shape = {
        .kind = HEFT_SIMPLE_CAPSULE, .radius = radius, .height = height};
    return heft_simple_add(simple, body, &shape, 1, id);
}

heft_status heft_simple_add_mesh(heft_simple *simple, const heft_simple_body *body,
                                 heft_simple_mesh *mesh, heft_body_id *id) {
    const heft_simple_shape shape = {.kind = HEFT_SIMPLE_MESH, .mesh = mesh};
    return heft_simple_add(simple, body, &shape, 1, id);
}

static heft_status bodies_look_up(const heft_simple *simple, heft_body_id id,
                                  heft_simple_entry **entry) {
    if (!simple) {
        return HEFT_ERROR_NULL;
    }
    *entry = heft_simple_find(simple, id);
    return *entry ? HEFT_OK : HEFT_ERROR_INDEX;
}

heft_status heft_simple_move(heft_simple *simple, heft_body_id id, heft_transform pose) {
    heft_simple_entry *entry;
    heft_status status = bodies_look_up(simple, id, &entry);
    if (status == HEFT_OK) {
        status = bodies_set_pose(entry, pose);
    }
    if (status == HEFT_OK) {
        bodies_refit(simple, entry);
    }
    return status;
}

heft_status heft_simple_set_body(heft_simple *simple, heft_body_id id,
                                 const heft_simple_body *body) {
    heft_simple_entry *entry;
    heft_status status = bodies_look_up(simple, id, &entry);
    if (status == HEFT_OK) {
        status = bodies_describe(entry, body);
    }
    if (status == HEFT_OK) {
        bodies_refit(simple, entry);
    }
    return status;
}

heft_status heft_simple_set_shapes(heft_simple *simple, heft_body_id id,
                                   const heft_simple_shape *shapes, uint32_t shape_count) {
    heft_simple_entry *entry;
    heft_simple_shapes copy;
    heft_status status = bodies_look_up(simple, id, &entry);
    if (status == HEFT_OK) {
        status = bodies_copy_shapes(simple, shapes, shape_count, &copy);
    }
    if (status == HEFT_OK) {
        bodies_drop_shapes(simple, &entry->shapes);
        entry->shapes = copy;
        bodies_refit(simple, entry);
    }
    return status;
}

heft_status heft_simple_set_flags(heft_simple *simple, heft_body_id id, uint32_t flags) {
    heft_simple_entry *entry;
    const heft_status status = bodies_look_up(simple, id, &entry);
    if (status == HEFT_OK) {
        entry->tag.flags = flags;
    }
    return status;
}

heft_status heft_simple_set_hidden(heft_simple *simple, heft_body_id id, bool hidden) {
    heft_simple_entry *entry;
    const heft_status status = bodies_look_up(simple, id, &entry);
    if (status == HEFT_OK) {
        entry->hidden = hidden;
    }
    return status;
}

heft_status heft_simple_remove(heft_simple *simple, heft_body_id id) {
    heft_simple_entry *entry;
    const heft_status status = bodies_look_up(simple, id, &entry);
    if (status == HEFT_OK) {
        heft_tree_remove(&simple->trees[entry->large], entry->leaf);
        bodies_drop_shapes(simple, &entry->shapes);
        heft_simple_forget(simple, entry);
    }
    return status;
}
