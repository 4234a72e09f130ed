#include "tracking.h"

#include "bodies.h"
#include "colliders.h"
#include "flags.h"
#include "grids.h"
#include "shapes.h"
#include "sources.h"
#include "watcher.h"

#define PATROL_EACH_TICK 1000 // colliders, up to which one is read on every tick
#define RETIRED_TICKS 2       // by when every state has noticed that a body is gone

static gd_id tree;
static gd_value unwatched; // ids of nodes that need a watcher, each with its collider's node

static bool may_collide(gd_value node) {
    return gd_is(node, "CollisionShape3D") || gd_is(node, "PhysicsBody3D") ||
           gd_is(node, "CollisionPolygon3D") || gd_is(node, "CSGShape3D") || gd_is(node, "GridMap");
}

static void add_collider(mirror *m, mirror_kind kind, gd_value node, gd_value body) {
    gd_id id = gd_to_id(node);
    mirror_collider *collider = mirror_find(m->colliders_by_node, id);
    if (collider == NULL) {
        collider = colliders_add(m, kind, id, bodies_of_node(m, body));
        GD_SET(unwatched, id, id);
    }
    colliders_read(m, collider);
    mirror_wake(m, collider);
}

static bool is_solid(gd_value body) {
    return gd_is(body, "PhysicsBody3D") ||
           (gd_is(body, "Area3D") && (flags_read(body).set & HEFT_BODY_HITBOX) != 0);
}

static void admit_csg(mirror *m, gd_value node) {
    gd_value root = node;
    while (gd_is(GD_CALL(root, "get_parent"), "CSGShape3D")) {
        root = GD_CALL(root, "get_parent");
    }
    GD_SET(unwatched, gd_to_id(node), gd_to_id(root));
    add_collider(m, MIRROR_CSG, root, root);
}

static void admit(mirror *m, gd_value node) {
    if (!GD_ASK(node, "is_inside_tree") || gd_to_id(GD_CALL(node, "get_world_3d")) != m->world) {
        return;
    }
    if (gd_is(node, "PhysicsBody3D")) {
        bodies_of_node(m, node);
        if (sources_are_scripted(node)) {
            add_collider(m, MIRROR_OWNERS, node, node);
        }
    } else if (gd_is(node, "CSGShape3D")) {
        admit_csg(m, node);
    } else if (gd_is(node, "GridMap")) {
        grids_read(m, bodies_of_node(m, node));
    } else if (is_solid(GD_CALL(node, "get_parent"))) {
        add_collider(m, gd_is(node, "CollisionShape3D") ? MIRROR_SHAPE : MIRROR_OWNERS, node,
                     GD_CALL(node, "get_parent"));
    }
}

static void announce(mirror *m, gd_value node) {
    gd_scope scope = gd_scope_open();
    if (may_collide(node)) {
        GD_SET(m->arrivals, gd_to_id(node), true);
        mirror_collider *collider = mirror_find(m->colliders_by_node, gd_to_id(node));
        if (collider != NULL) {
            collider->thorough = true;
        }
    }
    gd_value children = GD_CALL(node, "get_children", true);
    for (uint32_t i = 0, count = gd_size(children); i < count; i++) {
        announce(m, GD_GET(children, i));
    }
    gd_scope_close(scope);
}

static void remove_body(mirror *m, mirror_body *body) {
    while (body->colliders.count > 0) {
        colliders_remove(m, body->colliders.items[body->colliders.count - 1]);
    }
    grids_remove(m, body);
    bodies_remove(m, body);
}

// Makes each of a mirror's dictionaries afresh, or lets them all go.
static void hold_tables(mirror *m, bool fresh) {
    gd_value *tables[] = {&m->bodies_by_node,
                          &m->bodies_by_id,
                          &m->colliders_by_node,
                          &m->colliders_by_part,
                          &m->shapes,
                          &m->arrivals,
                          &m->retired};
    for (size_t i = 0; i < sizeof tables / sizeof tables[0]; i++) {
        gd_hold(tables[i], fresh ? gd_dictionary() : GD_NIL);
    }
}

static void destroy(mirror *m) {
    gd_value bodies = GD_CALL(m->bodies_by_id, "keys");
    for (uint32_t i = gd_size(bodies); i-- > 0;) {
        remove_body(m, mirror_find(m->bodies_by_id, (uint64_t)gd_to_int(GD_GET(bodies, i))));
    }
    gd_list_remove(&mirrors, m);
    hold_tables(m, false);
    gd_list *lists[] = {&m->colliders, &m->opaque, &m->grids, &m->awake, &m->fresh};
    for (size_t i = 0; i < sizeof lists / sizeof lists[0]; i++) {
        gd_list_release(lists[i]);
    }
    heft_simple_destroy(m->simple);
    gd_free(m);
}

static void on_node_added(gd_id data, const gd_value *arguments) {
    (void)data;
    for (uint32_t i = 0; i < mirrors.count && may_collide(arguments[0]); i++) {
        GD_SET(((mirror *)mirrors.items[i])->arrivals, gd_to_id(arguments[0]), true);
    }
}

void tracking_remove(mirror *m, gd_id node) {
    GD_CALL(m->arrivals, "erase", node);
    mirror_collider *collider = mirror_find(m->colliders_by_node, node);
    if (collider != NULL) {
        colliders_remove(m, collider);
    }
    mirror_body *body = mirror_find(m->bodies_by_node, node);
    if (body != NULL) {
        remove_body(m, body);
    }
}

static void on_node_removed(gd_id data, const gd_value *arguments) {
    (void)data;
    for (uint32_t i = 0; i < mirrors.count; i++) {
        tracking_remove(mirrors.items[i], gd_to_id(arguments[0]));
    }
}

static void forget_retired(mirror *m) {
    gd_value ids = GD_CALL(m->retired, "keys");
    for (uint32_t i = gd_size(ids); i-- > 0;) {
        gd_value id = GD_GET(ids, i);
        if ((uint64_t)gd_to_int(gd_get(m->retired, id)) + RETIRED_TICKS < m->tick) {
            GD_CALL(m->retired, "erase", id);
        }
    }
}

// No node is busy adding children at the start of a tick.
static void on_tick(gd_id data, const gd_value *arguments) {
    (void)data;
    (void)arguments;
    if (gd_size(unwatched) > 0) {
        gd_value batch = gd_copy(unwatched);
        gd_hold(&unwatched, gd_dictionary());
        gd_value nodes = GD_CALL(batch, "keys");
        for (uint32_t i = 0, count = gd_size(nodes); i < count; i++) {
            gd_scope scope = gd_scope_open();
            gd_value node = gd_object((gd_id)gd_to_int(GD_GET(nodes, i)));
            if (!gd_is_nil(node)) {
                watcher_attach(node, (gd_id)gd_to_int(GD_GET(batch, gd_to_id(node))));
            }
            gd_scope_close(scope);
        }
    }
    for (uint32_t i = mirrors.count; i-- > 0;) {
        mirror *m = mirrors.items[i];
        m->tick++;
        if (m->users == 0 && gd_is_nil(gd_object(m->world))) {
            destroy(m);
        } else if (gd_size(m->retired) > 0) {
            forget_retired(m);
        }
    }
}

static void connect_tree(const char *verb) {
    GD_CALL(gd_object(tree), verb, gd_name("node_added"), gd_callable(tree, on_node_added, 0));
    GD_CALL(gd_object(tree), verb, gd_name("node_removed"), gd_callable(tree, on_node_removed, 0));
    GD_CALL(gd_object(tree), verb, gd_name("physics_frame"), gd_callable(tree, on_tick, 0));
}

mirror *tracking_mirror(gd_value node) {
    gd_id world = gd_to_id(GD_CALL(node, "get_world_3d"));
    for (uint32_t i = 0; i < mirrors.count; i++) {
        if (((mirror *)mirrors.items[i])->world == world) {
            return mirrors.items[i];
        }
    }
    if (tree == 0) {
        tree = gd_to_id(GD_CALL(node, "get_tree"));
        gd_hold(&unwatched, gd_dictionary());
        connect_tree("connect");
    }
    mirror *m = gd_allocate(sizeof *m);
    *m = (mirror){.world = world, .step = 1, .tick = 1};
    heft_simple_create(&gd_allocator, &m->simple);
    hold_tables(m, true);
    gd_list_add(&mirrors, m);
    return m;
}

static void admit_arrivals(mirror *m) {
    gd_value nodes = GD_CALL(m->arrivals, "keys");
    GD_CALL(m->arrivals, "clear");
    for (uint32_t i = 0, count = gd_size(nodes); i < count; i++) {
        gd_scope scope = gd_scope_open();
        admit(m, gd_object((gd_id)gd_to_int(GD_GET(nodes, i))));
        gd_scope_close(scope);
    }
}

// What moved in the last tick is likely to move in this one, before its watcher is told.
static void poll_awake(mirror *m) {
    for (uint32_t i = m->awake.count; i-- > 0;) {
        mirror_collider *collider = m->awake.items[i];
        if (colliders_read(m, collider)) {
            mirror_wake(m, collider);
        } else if (--collider->awake == 0) {
            gd_list_remove_at(&m->awake, i);
        }
    }
}

// Reads one collider after another, to find changes that nothing announces. Those of a large scene
// are out of the processor's cache, and each costs several microseconds, so it reads them less
// often.
static void patrol(mirror *m, const gd_list *colliders) {
    uint32_t period = 1 + colliders->count / PATROL_EACH_TICK;
    if (colliders->count > 0 && m->patrol % period == 0) {
        colliders_read(m, colliders->items[m->patrol / period % colliders->count]);
    }
}

void tracking_begin_step(mirror *m) {
    colliders_begin_step(m);
    if (!m->scanned) {
        m->scanned = true;
        announce(m, GD_CALL(gd_object(tree), "get_root"));
    }
    if (m->polled_tick != m->tick) {
        m->polled_tick = m->tick;
        poll_awake(m);
        grids_poll(m);
        m->patrol++;
        patrol(m, &m->colliders);
        patrol(m, &m->opaque);
    }
    if (gd_size(m->arrivals) > 0) {
        admit_arrivals(m);
    }
}

void tracking_refresh(gd_value node) {
    for (uint32_t i = 0; i < mirrors.count; i++) {
        announce(mirrors.items[i], node);
    }
}

void tracking_stop(void) {
    while (mirrors.count > 0) {
        destroy(mirrors.items[0]);
    }
    gd_list_release(&mirrors);
    connect_tree("disconnect");
    gd_hold(&unwatched, GD_NIL);
    tree = 0;
}
