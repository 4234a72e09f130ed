// A class of the extension, described by tables, and what each of its objects begins with.
#ifndef HEFT_GODOT_INSTANCE_H
#define HEFT_GODOT_INSTANCE_H

#include "call.h"
#include "memory.h"

typedef struct gd_class gd_class;

// The first member of every class's struct.
typedef struct gd_instance {
    const gd_class *of;
    gd_id id;
    uint32_t calls; // under way. Its memory outlives its object until they have returned
    bool freed;
} gd_instance;

typedef struct gd_method {
    const char *declaration;
    // `self` is null in a static method. A method with no body is for scripts to override.
    gd_value (*body)(void *self, const gd_value *arguments);
    const char *help; // in Godot's markup
} gd_method;

typedef enum gd_access {
    GD_EXPORTED = 0, // in the inspector, and saved
    GD_SCRIPTED = 1, // for scripts alone
    GD_READ_ONLY = 2,
    GD_UNSAVED = 3, // in the inspector alone
    GD_GROUP = 4,   // no property: a heading, over those that start with its `hint_text`
} gd_access;

typedef struct gd_property gd_property;

// Without `get`, it is the member at `offset`. A bool or an int is a uint32_t there, a float a
// float, a node a gd_id, a Transform3D a heft_transform, and a vector Heft's. Anything else is a
// held gd_value.
struct gd_property {
    const char *declaration;
    size_t offset;
    const char *help;
    gd_access access;
    gd_hint hint; // a RANGE is enforced
    const char *hint_text;
    void (*changed)(void *self); // after it is set
    gd_value (*get)(void *self, const gd_property *property);
    void (*set)(void *self, const gd_property *property, gd_value value);
    const void *data; // for those two
};

typedef struct gd_constant {
    const char *enumeration; // its name ends in "Flags" if its values are bits
    const char *name;
    int64_t value;
    const char *help;
} gd_constant;

// Each table ends with a row of zeros.
struct gd_class {
    const char *name, *parent;
    const char *brief, *help; // null hides the class from scripts and the editor
    size_t size;              // 0 for a class of static methods
    const gd_method *methods;
    const gd_method *signals;
    const gd_property *properties;

    // Adds the members that are only known at run time, with the calls of class.h.
    void (*extend)(void);

    void (*create)(void *self); // after its properties have their defaults
    void (*destroy)(void *self);
    void (*notify)(void *self, int32_t what);
    void (*warn)(void *self, gd_value warnings); // appends its configuration warnings
    void (*input)(void *self, gd_value event, bool unhandled);
};

// The object of an instance; nil once it is freed.
gd_value gd_self(const void *instance);

// The struct of an object of this class, or null.
void *gd_instance_of(gd_value object, const gd_class *of);

// The same by the name of the class, for a file that is below the class's own.
void *gd_instance_named(gd_value object, const char *class_name);

void gd_instance_bind(gd_instance *instance, GDExtensionObjectPtr object);

// Scripts may do anything, and so they never run in the middle of the extension's work. These wait
// until the engine's call is about to return. In a notification they wait for the engine's deferred
// calls, since the engine itself cannot survive a node's being freed there.
void gd_later(gd_value target, const char *method, const gd_value *arguments, uint32_t count);
void gd_emit(gd_value object, const char *signal, const gd_value *arguments, uint32_t count);

// Whether a script on the object has this method.
bool gd_scripted(gd_value object, const char *method);

// Brackets a call from the engine. `instance` may be null.
typedef struct gd_entry {
    gd_instance *instance;
    gd_scope scope;
    uint32_t waiting;
} gd_entry;

gd_entry gd_enter(gd_instance *instance);
void gd_leave(gd_entry entry, bool defer);

#endif
