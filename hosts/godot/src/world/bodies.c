#include "bodies.h"

#include "flags.h"

#include <string.h>

// Positive, and far above the numbers of the mirror's parts.
static heft_body_id as_id(uint64_t hash) {
    return hash >> 2 | (uint64_t)1 << 62;
}

// A state that still names a body which has just gone must not take a new one for it.
static mirror_body *add(mirror *m, gd_id node, uint64_t hash) {
    while (GD_ASK(m->bodies_by_id, "has", as_id(hash)) || GD_ASK(m->retired, "has", as_id(hash))) {
        hash = heft_hash(hash, &hash, sizeof hash);
    }
    mirror_body *body = gd_allocate(sizeof *body);
    body->id = as_id(hash);
    body->node = node;
    mirror_put(m->bodies_by_id, body->id, body);
    return body;
}

mirror_body *bodies_of_node(mirror *m, gd_value node) {
    gd_id id = gd_to_id(node);
    mirror_body *body = mirror_find(m->bodies_by_node, id);
    if (body == NULL) {
        const char *path = gd_to_text(GD_CALL(node, "get_path"));
        body = add(m, id, heft_hash(0, path, strlen(path)));
        mirror_put(m->bodies_by_node, id, body);
    }
    return body;
}

mirror_body *bodies_add_part(mirror *m, const mirror_body *whole, uint32_t number) {
    mirror_body *body = add(m, whole->node, heft_hash(whole->id, &number, sizeof number));
    body->owner = whole->id;
    return body;
}

void bodies_remove(mirror *m, mirror_body *body) {
    if (mirror_find(m->bodies_by_node, body->node) == body) {
        GD_CALL(m->bodies_by_node, "erase", body->node);
    }
    if (body->is_capsule) {
        heft_simple_remove(m->simple, body->id);
    }
    GD_CALL(m->bodies_by_id, "erase", body->id);
    if (m->users > 0) {
        GD_SET(m->retired, body->id, m->tick);
    }
    gd_list_release(&body->colliders);
    gd_free(body);
}

// A body inside a character, such as a hitbox or a shield, is a part of that character.
static heft_body_id find_owner(mirror *m, gd_value node) {
    gd_value named = GD_CALL(node, "get_meta", "heft_owner", false);
    if (gd_type_of(named) == GD_TYPE(NODE_PATH)) {
        named = GD_CALL(node, "get_node_or_null", named);
    }
    if (gd_is(named, "Node3D") && GD_ASK(named, "is_inside_tree")) {
        return bodies_of_node(m, named)->id;
    }
    for (gd_value above = GD_CALL(node, "get_parent"); !gd_is_nil(above);
         above = GD_CALL(above, "get_parent")) {
        if (gd_is(above, "CharacterBody3D") || GD_ASK(above, "is_class", "HeftPlayer")) {
            return bodies_of_node(m, above)->id;
        }
    }
    return 0;
}

static bool is_in_space(gd_value node) {
    if (!gd_is(node, "PhysicsBody3D")) {
        return true;
    }
    return GD_ASK(gd_singleton("PhysicsServer3D"), "body_get_space", GD_CALL(node, "get_rid"));
}

bool bodies_read(mirror *m, mirror_body *body, bool thorough) {
    if (body->read_step == m->step && !thorough) {
        return false;
    }
    mirror_body was = *body;
    gd_value node = gd_object(body->node);
    body->read_step = m->step;
    if (thorough) {
        body->inherited = flags_inherited(node);
        body->in_space = is_in_space(node);
        body->owner = find_owner(m, node);
    }
    flag_marks marks = flags_read(node);
    uint32_t flags = marks.set | body->inherited;
    if ((flags & (HEFT_BODY_DEBRIS | HEFT_BODY_PUSHABLE)) == 0) {
        flags |= flags_of_class(node, body->size);
    }
    if ((flags & HEFT_BODY_HITBOX) && body->owner != 0) {
        flags |= HEFT_BODY_CHARACTER | HEFT_BODY_SOFT;
    }
    body->flags = flags & ~marks.cleared & (MIRROR_FRESH - 1);
    body->layers = body->in_space ? gd_to_count(GD_CALL(node, "get_collision_layer")) : 0;
    body->material = marks.material;
    body->part = marks.part;
    return body->flags != was.flags || body->layers != was.layers || body->owner != was.owner ||
           body->material != was.material || body->part != was.part;
}

// A body's own id stands in for its owner, so that ignoring it ignores all its shapes.
heft_simple_body bodies_describe(const mirror_body *body, bool enabled) {
    return (heft_simple_body){.material = body->material,
                              .flags =
                                  body->flags | (enabled && body->layers != 0 ? 0 : MIRROR_DORMANT),
                              .owner = body->owner != 0 ? body->owner : body->id,
                              .part = body->part,
                              .layers = body->layers};
}
