#include "colliders.h"

#include "bodies.h"
#include "shapes.h"
#include "sources.h"

mirror_collider *colliders_add(mirror *m, mirror_kind kind, gd_id node, mirror_body *body) {
    mirror_collider *collider = gd_allocate(sizeof *collider);
    *collider = (mirror_collider){.kind = kind,
                                  .node = node,
                                  .body = body,
                                  .index = m->colliders.count,
                                  .index_in_body = body->colliders.count,
                                  .thorough = body->colliders.count == 0};
    gd_list_add(&m->colliders, collider);
    gd_list_add(&body->colliders, collider);
    if (kind == MIRROR_CSG) {
        gd_list_add(&m->opaque, collider);
    }
    if (kind != MIRROR_CELL) {
        mirror_put(m->colliders_by_node, node, collider);
    }
    return collider;
}

static void take_out(mirror *m, mirror_part *part) {
    if (part->id != 0) {
        heft_simple_remove(m->simple, part->id);
        GD_CALL(m->colliders_by_part, "erase", part->id);
        part->id = 0;
    }
}

static void set_part_count(mirror *m, mirror_collider *collider, uint32_t count) {
    for (uint32_t i = count; i < collider->part_count; i++) {
        take_out(m, &collider->parts[i]);
        shapes_release(m, collider->parts[i].shape);
    }
    collider->parts = gd_reallocate(collider->parts, count * sizeof(mirror_part));
    for (uint32_t i = collider->part_count; i < count; i++) {
        collider->parts[i] = (mirror_part){0};
    }
    collider->part_count = count;
}

void colliders_remove(mirror *m, mirror_collider *collider) {
    set_part_count(m, collider, 0);
    gd_list *siblings = &collider->body->colliders;
    ((mirror_collider *)siblings->items[siblings->count - 1])->index_in_body =
        collider->index_in_body;
    gd_list_remove_at(siblings, collider->index_in_body);
    ((mirror_collider *)m->colliders.items[m->colliders.count - 1])->index = collider->index;
    gd_list_remove_at(&m->colliders, collider->index);
    if (collider->awake > 0) {
        gd_list_remove(&m->awake, collider);
    }
    if (collider->fresh) {
        gd_list_remove(&m->fresh, collider);
    }
    if (collider->kind == MIRROR_CSG) {
        gd_list_remove(&m->opaque, collider);
    }
    if (collider->kind != MIRROR_CELL) {
        GD_CALL(m->colliders_by_node, "erase", collider->node);
    }
    gd_hold(&collider->csg_shape, GD_NIL);
    gd_free(collider->parts);
    gd_free(collider);
}

static heft_simple_body describe(const mirror_collider *collider, const mirror_part *part) {
    heft_simple_body body = bodies_describe(collider->body, part->enabled);
    body.flags |= collider->fresh ? MIRROR_FRESH : 0;
    return body;
}

static bool is_flat(heft_vec3 scale) {
    return heft_min(fabsf(scale.x), heft_min(scale.y, scale.z)) < 1 / HEFT_SIMPLE_MAX_SCALE;
}

static void put_in(mirror *m, mirror_collider *collider, mirror_part *part, bool reshaped) {
    gd_affine_parts split = gd_affine_split(part->place);
    bool sheared = split.turn.w != 1;
    // Scaling a node to nothing is a usual way to hide it.
    if (!part->shape->solid || is_flat(split.scale)) {
        take_out(m, part);
        return;
    }
    heft_simple_body body = describe(collider, part);
    body.pose = split.pose;
    body.scale = split.scale;
    heft_status status = HEFT_OK;
    if (part->id != 0 && !reshaped && !sheared && !part->sheared) {
        status = heft_simple_set_body(m->simple, part->id, &body);
    } else {
        heft_simple_shape shape = part->shape->shape;
        shape.pose = heft_transform_multiply((heft_transform){.rotation = split.turn}, shape.pose);
        take_out(m, part);
        body.id = ++m->last_part;
        status = heft_simple_add(m->simple, &body, &shape, 1, NULL);
        part->id = body.id;
        mirror_put(m->colliders_by_part, part->id, collider);
    }
    part->sheared = sheared;
    float stretch = heft_max(fabsf(split.scale.x), heft_max(split.scale.y, split.scale.z));
    collider->body->size = heft_max(collider->body->size, stretch * part->shape->size);
    if (status != HEFT_OK) {
        take_out(m, part);
        if (!collider->refused) {
            gd_error(gd_object(collider->node),
                     gd_format("Heft cannot use its shape or its transform, and passes through "
                               "it. %s",
                               heft_status_text(status)));
        }
    }
    collider->refused = status != HEFT_OK;
}

static bool update_part(mirror *m, mirror_collider *collider, mirror_part *part,
                        const source *wanted) {
    mirror_shape *had = part->shape;
    bool replaced = had == NULL || had->resource != gd_to_id(wanted->shape);
    bool reshaped = replaced || part->version != had->version;
    if (!reshaped && part->enabled == wanted->enabled &&
        gd_affine_equal(part->place, wanted->place)) {
        return false;
    }
    if (replaced) {
        part->shape = shapes_acquire(m, wanted->shape);
        if (had != NULL) {
            shapes_release(m, had);
        }
    }
    part->version = part->shape->version;
    part->place = wanted->place;
    part->enabled = wanted->enabled;
    put_in(m, collider, part, reshaped);
    return true;
}

static void apply_body(mirror *m, const mirror_body *body) {
    for (uint32_t i = 0; i < body->colliders.count; i++) {
        mirror_collider *collider = body->colliders.items[i];
        for (uint32_t j = 0; j < collider->part_count; j++) {
            // One whose shape was edited meanwhile is placed when it is next read.
            if (collider->parts[j].id != 0) {
                put_in(m, collider, &collider->parts[j], false);
            }
        }
    }
}

bool colliders_read(mirror *m, mirror_collider *collider) {
    gd_scope scope = gd_scope_open();
    sources wanted;
    sources_read(collider, &wanted);
    bool changed = wanted.count != collider->part_count;
    if (changed) {
        set_part_count(m, collider, wanted.count);
    }
    for (uint32_t i = 0; i < wanted.count; i++) {
        changed |= update_part(m, collider, &collider->parts[i], &wanted.items[i]);
    }
    if (bodies_read(m, collider->body, collider->thorough)) {
        apply_body(m, collider->body);
        changed = true;
    }
    collider->thorough = false;
    gd_scope_close(scope);
    return changed;
}

static void set_fresh(mirror *m, mirror_collider *collider, bool fresh) {
    collider->fresh = fresh;
    for (uint32_t i = 0; i < collider->part_count; i++) {
        const mirror_part *part = &collider->parts[i];
        heft_simple_set_flags(m->simple, part->id, describe(collider, part).flags);
    }
}

bool colliders_freshen(mirror *m, mirror_collider *collider) {
    if (collider->fresh) {
        return false;
    }
    bool changed = colliders_read(m, collider);
    set_fresh(m, collider, true);
    gd_list_add(&m->fresh, collider);
    return changed;
}

void colliders_begin_step(mirror *m) {
    m->step++;
    for (uint32_t i = 0; i < m->fresh.count; i++) {
        set_fresh(m, m->fresh.items[i], false);
    }
    m->fresh.count = 0;
}
