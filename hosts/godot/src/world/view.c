#include "view.h"

#include "bodies.h"
#include "colliders.h"
#include "grids.h"
#include "tracking.h"

#define LOOK_PAST 1e-3f // of a motion, so that what ties with the hit is read too
#define CONTACT_BATCH 16

// Each query runs on the mirror as it is. Then all that lies in its way is read again, whether or
// not the query would meet it, and if any of that had changed the query runs again.
// A search for bodies with some flag may be wide, and so it reads only those that had the flag.
static heft_query stale_for(const heft_query *query) {
    return (heft_query){.skip_flags = MIRROR_FRESH, .need_flags = query->need_flags};
}

static bool freshen(mirror *m, heft_body_id part) {
    mirror_collider *collider = mirror_find(m->colliders_by_part, part);
    return collider != NULL && colliders_freshen(m, collider);
}

static bool cast(const heft_world *world, const heft_capsule *capsule, bool is_ray,
                 heft_vec3 motion, const heft_query *query, heft_hit *hit) {
    *hit = (heft_hit){0};
    return is_ray ? world->ray(world->user, capsule->a, motion, query, hit)
                  : world->sweep(world->user, capsule, motion, query, hit);
}

static void translate(const mirror *m, heft_hit *hit) {
    const mirror_collider *collider = mirror_find(m->colliders_by_part, hit->body);
    if (collider != NULL) {
        hit->body = collider->body->id;
    }
    hit->owner = hit->owner != hit->body ? hit->owner : 0;
    hit->flags &= MIRROR_FRESH - 1;
}

static heft_query awake_only(const heft_query *query) {
    heft_query awake = *query;
    awake.skip_flags |= MIRROR_DORMANT;
    return awake;
}

static bool cast_fresh(world_view *view, const heft_capsule *capsule, bool is_ray, heft_vec3 motion,
                       const heft_query *query, heft_hit *hit) {
    mirror *m = view->mirror;
    heft_query asked = awake_only(query);
    heft_query stale = stale_for(query);
    if (query->need_flags == 0) {
        grids_look_along(m, capsule, motion);
    }
    for (;;) {
        bool found = cast(&view->filter.world, capsule, is_ray, motion, &asked, hit);
        bool changed = found && !(hit->flags & MIRROR_FRESH) && freshen(m, hit->body);
        heft_vec3 way = heft_scale(motion, found ? hit->fraction + LOOK_PAST : 1);
        heft_hit other;
        while (!changed &&
               cast(heft_simple_world(m->simple), capsule, is_ray, way, &stale, &other)) {
            changed = freshen(m, other.body);
        }
        if (!changed) {
            if (found) {
                translate(m, hit);
            }
            return found;
        }
    }
}

static bool ray(void *user, heft_vec3 from, heft_vec3 motion, const heft_query *query,
                heft_hit *hit) {
    return cast_fresh(user, &(heft_capsule){from, from, 0}, true, motion, query, hit);
}

static bool sweep(void *user, const heft_capsule *capsule, heft_vec3 motion,
                  const heft_query *query, heft_hit *hit) {
    return cast_fresh(user, capsule, false, motion, query, hit);
}

static uint32_t contacts(void *user, const heft_capsule *capsule, const heft_query *query,
                         heft_hit *found, uint32_t capacity) {
    world_view *view = user;
    mirror *m = view->mirror;
    const heft_world *all = heft_simple_world(m->simple);
    heft_hit others[CONTACT_BATCH];
    heft_query stale = stale_for(query);
    if (query->need_flags == 0) {
        grids_look_along(m, capsule, heft_v3(0, 0, 0));
    }
    for (uint32_t count;
         (count = all->contacts(all->user, capsule, &stale, others, CONTACT_BATCH));) {
        for (uint32_t i = 0; i < count; i++) {
            freshen(m, others[i].body);
        }
    }
    heft_query asked = awake_only(query);
    const heft_world *filtered = &view->filter.world;
    uint32_t count = filtered->contacts(filtered->user, capsule, &asked, found, capacity);
    for (uint32_t i = 0; i < count; i++) {
        translate(m, &found[i]);
    }
    return count;
}

static bool body_pose(void *user, heft_body_id id, heft_transform *pose) {
    const mirror_body *body = mirror_find(((world_view *)user)->mirror->bodies_by_id, id);
    if (body == NULL) {
        return false;
    }
    gd_scope scope = gd_scope_open();
    *pose =
        body->is_capsule
            ? body->pose
            : gd_affine_pose(gd_to_affine(GD_CALL(gd_object(body->node), "get_global_transform")));
    gd_scope_close(scope);
    return true;
}

void view_join(world_view *view, gd_value node) {
    view->mirror = tracking_mirror(node);
    view->mirror->users++;
    view->world = (heft_world){view, ray, sweep, contacts, body_pose};
    heft_simple_filter_init(&view->filter, view->mirror->simple, UINT32_MAX);
}

void view_leave(world_view *view) {
    // With no state left to mislead, a scene that is loaded again gets the ids that it had.
    if (view->mirror != NULL && --view->mirror->users == 0) {
        GD_CALL(view->mirror->retired, "clear");
    }
    view->mirror = NULL;
}

const heft_world *view_begin(world_view *view, uint32_t mask) {
    if (view->mirror == NULL) {
        return NULL;
    }
    for (int i = 0; i < HEFT_PURPOSE_COUNT; i++) {
        view->filter.masks[i] = mask;
    }
    tracking_begin_step(view->mirror);
    return &view->world;
}

gd_value view_node(const world_view *view, heft_body_id body) {
    const mirror_body *found =
        view->mirror != NULL ? mirror_find(view->mirror->bodies_by_id, body) : NULL;
    return found != NULL ? gd_object(found->node) : GD_NIL;
}

const mirror_body *view_body(const world_view *view, gd_value node) {
    return view->mirror != NULL ? mirror_find(view->mirror->bodies_by_node, gd_to_id(node)) : NULL;
}

float view_depth(const world_view *view, gd_value node) {
    const mirror_body *body = view_body(view, node);
    float depth = 0;
    for (uint32_t i = 0; body != NULL && i < body->colliders.count; i++) {
        const mirror_collider *collider = body->colliders.items[i];
        if (collider->kind == MIRROR_SHAPE && collider->part_count > 0) {
            const heft_simple_shape *shape = &collider->parts[0].shape->shape;
            float height = heft_max(shape->size.y, heft_max(shape->height, 2 * shape->radius));
            gd_affine local = gd_to_affine(GD_CALL(gd_object(collider->node), "get_transform"));
            depth = heft_max(depth, -gd_affine_point(local, heft_v3(0, -height / 2, 0)).y);
        }
    }
    return depth;
}

void view_dismiss(world_view *view, gd_value node) {
    tracking_remove(view->mirror, gd_to_id(node));
}

gd_value view_nodes_within(world_view *view, heft_vec3 centre, float radius) {
    mirror *m = view->mirror;
    heft_hit none;
    view_begin(view, 0);
    contacts(view, &(heft_capsule){centre, centre, radius}, &(heft_query){0}, &none, 1);
    gd_value nodes = gd_dictionary();
    for (uint32_t i = 0; i < m->fresh.count; i++) {
        GD_SET(nodes, gd_object(((mirror_collider *)m->fresh.items[i])->body->node), true);
    }
    return GD_CALL(nodes, "keys");
}

heft_body_id view_add_capsule(world_view *view, gd_value node, uint32_t number) {
    mirror_body *body = bodies_of_node(view->mirror, node);
    if (number != 0) {
        body = bodies_add_part(view->mirror, body, number);
    }
    body->is_capsule = true;
    heft_simple_add(view->mirror->simple, &(heft_simple_body){.id = body->id}, NULL, 0, NULL);
    return body->id;
}

void view_set_capsule(world_view *view, heft_body_id id, const view_capsule *capsule) {
    heft_simple *simple = view->mirror->simple;
    mirror_body *body = mirror_find(view->mirror->bodies_by_id, id);
    body->pose = capsule->pose;
    body->layers = capsule->layers;
    body->flags = capsule->flags;
    body->part = capsule->part;
    heft_simple_body described = bodies_describe(body, true);
    described.pose = capsule->pose;
    described.flags |= MIRROR_FRESH;
    heft_simple_set_body(simple, id, &described);
    if (body->radius != capsule->radius || body->height != capsule->height) {
        body->radius = capsule->radius;
        body->height = capsule->height;
        heft_simple_shape shape = {
            .kind = HEFT_SIMPLE_CAPSULE, .radius = body->radius, .height = body->height};
        heft_simple_set_shapes(simple, id, &shape, 1);
    }
}

void view_remove_capsule(world_view *view, heft_body_id id) {
    bodies_remove(view->mirror, mirror_find(view->mirror->bodies_by_id, id));
}
