// Registers a method, and checks and converts what scripts pass to it.
#ifndef HEFT_GODOT_METHOD_H
#define HEFT_GODOT_METHOD_H

#include "property.h"

// A method's body, or else a property's getter or setter. The engine keeps its address.
typedef struct gd_binding {
    gd_declaration declared;
    gd_value (*body)(void *self, const gd_value *arguments);
    const gd_member *member;
} gd_binding;

void gd_binding_register(const char *class_name, gd_binding *binding);

// Declares a method that scripts override.
void gd_virtual_register(const char *class_name, const gd_declaration *declared);

#endif
