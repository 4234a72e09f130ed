#include "instance.h"

#include <string.h>

typedef struct waiting_call {
    gd_value arguments[GD_MAX_ARGUMENTS]; // as make_call takes them
    uint32_t count;
} waiting_call;

static _Thread_local gd_list waiting;

gd_value gd_self(const void *instance) {
    return gd_object(((const gd_instance *)instance)->id);
}

void gd_instance_bind(gd_instance *instance, GDExtensionObjectPtr object) {
    static const GDExtensionInstanceBindingCallbacks none = {0};
    instance->id = gd.object_get_instance_id(object);
    gd.object_set_instance(object, gd_intern(instance->of->name), instance);
    gd.object_set_instance_binding(object, gd.library, instance, &none);
}

static gd_instance *find_instance(gd_value object) {
    GDExtensionObjectPtr pointer = gd.object_get_instance_from_id(gd_to_id(object));
    gd_instance *instance =
        pointer != NULL ? gd.object_get_instance_binding(pointer, gd.library, NULL) : NULL;
    return instance != NULL && !instance->freed ? instance : NULL;
}

void *gd_instance_of(gd_value object, const gd_class *of) {
    gd_instance *instance = find_instance(object);
    return instance != NULL && instance->of == of ? instance : NULL;
}

void *gd_instance_named(gd_value object, const char *class_name) {
    gd_instance *instance = find_instance(object);
    return instance != NULL && strcmp(instance->of->name, class_name) == 0 ? instance : NULL;
}

bool gd_scripted(gd_value object, const char *method) {
    GDExtensionObjectPtr pointer = gd.object_get_instance_from_id(gd_to_id(object));
    return pointer != NULL && gd.object_has_script_method(pointer, gd_intern(method));
}

void gd_later(gd_value target, const char *method, const gd_value *arguments, uint32_t count) {
    waiting_call *call = gd_allocate(sizeof *call);
    call->count = 2 + count;
    gd_hold(&call->arguments[0], target);
    gd_hold(&call->arguments[1], gd_name(method));
    for (uint32_t i = 0; i < count; i++) {
        gd_hold(&call->arguments[2 + i], arguments[i]);
    }
    gd_list_add(&waiting, call);
}

void gd_emit(gd_value object, const char *signal, const gd_value *arguments, uint32_t count) {
    gd_value all[GD_MAX_ARGUMENTS] = {gd_name(signal)};
    for (uint32_t i = 0; i < count; i++) {
        all[1 + i] = arguments[i];
    }
    gd_later(object, "emit_signal", all, 1 + count);
}

// The arguments are the target, the method's name, and the method's own arguments. An earlier call
// may have freed the target, or a node that it was to be given; then this one is dropped.
static void make_call(gd_id count, const gd_value *arguments) {
    for (gd_id i = 0; i < count; i++) {
        if (gd_is_nil(arguments[i])) {
            return;
        }
    }
    gd_call(arguments[0], "call", &arguments[1], (uint32_t)count - 1);
}

static void defer_call(const waiting_call *call) {
    gd_value maker = gd_callable(gd_to_id(gd_singleton("Engine")), make_call, call->count);
    gd_call(maker, "call_deferred", call->arguments, call->count);
}

gd_entry gd_enter(gd_instance *instance) {
    if (instance != NULL) {
        instance->calls++;
    }
    return (gd_entry){instance, gd_scope_open(), waiting.count};
}

void gd_leave(gd_entry entry, bool defer) {
    for (uint32_t i = entry.waiting; i < waiting.count; i++) {
        waiting_call *call = waiting.items[i];
        if (defer) {
            defer_call(call);
        } else {
            make_call(call->count, call->arguments);
        }
        for (uint32_t j = 0; j < call->count; j++) {
            gd_hold(&call->arguments[j], GD_NIL);
        }
        gd_free(call);
    }
    waiting.count = entry.waiting;
    if (waiting.count == 0) {
        gd_list_release(&waiting);
    }
    gd_scope_close(entry.scope);
    if (entry.instance != NULL && --entry.instance->calls == 0 && entry.instance->freed) {
        gd_free(entry.instance);
    }
}
