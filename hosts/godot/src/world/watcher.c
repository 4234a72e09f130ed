#include "watcher.h"

#include "engine/class.h"
#include "shapes.h"

#define NOTIFICATION_DISABLED 28
#define NOTIFICATION_ENABLED 29

typedef struct watcher {
    gd_instance base;
    gd_id collider_node;
} watcher;

static void notify(void *self, int32_t what) {
    bool switched = what == NOTIFICATION_DISABLED || what == NOTIFICATION_ENABLED;
    if (what != GD_TRANSFORM_CHANGED && what != GD_EXIT_TREE && !switched) {
        return;
    }
    for (uint32_t i = 0; i < mirrors.count; i++) {
        mirror *m = mirrors.items[i];
        mirror_collider *collider =
            mirror_find(m->colliders_by_node, ((watcher *)self)->collider_node);
        if (collider != NULL) {
            collider->thorough |= switched;
            mirror_wake(m, collider);
        }
    }
}

const gd_class watcher_class = {
    .name = "HeftWatcher", .parent = "Node3D", .size = sizeof(watcher), .notify = notify};

void watcher_attach(gd_value parent, gd_id collider_node) {
    gd_value node = GD_CALL(parent, "get_node_or_null", "HeftWatcher");
    if (gd_is_nil(node)) {
        node = gd_class_new(&watcher_class);
        GD_CALL(node, "set_name", "HeftWatcher");
        GD_CALL(node, "set_notify_transform", true);
        GD_CALL(parent, "add_child", node, false, GD_INTERNAL_BACK);
    }
    watcher *self = gd_instance_of(node, &watcher_class);
    if (self != NULL) {
        self->collider_node = collider_node;
    }
}
