// Reads the declarations of methods, signals and properties, which are written as in GDScript:
//
//     "hurt(health: float, direction: Vector3 = Vector3(0, 0, 0)) -> bool"
//
// The same text registers a member and heads its help, so the two cannot disagree.
#ifndef HEFT_GODOT_DECLARATION_H
#define HEFT_GODOT_DECLARATION_H

#include "call.h"

#define GD_NAME_SIZE 64

typedef struct gd_parameter {
    char name[GD_NAME_SIZE];
    char type_name[GD_NAME_SIZE]; // of the items, in a typed array; empty for void
    char initial[GD_NAME_SIZE];   // empty when it has no default
    gd_type type;                 // NIL for Variant and void
    bool typed_array;
} gd_parameter;

typedef struct gd_declaration {
    gd_parameter result; // with the member's name
    gd_parameter parameters[GD_MAX_ARGUMENTS];
    uint32_t count;
    bool is_static;
} gd_declaration;

gd_declaration gd_declaration_read(const char *text);

// The type of this name: OBJECT for a class.
gd_type gd_type_named(const char *name);

// Its strings belong to the scope.
GDExtensionPropertyInfo gd_parameter_info(const gd_parameter *parameter);

// A String or StringName for the engine's structs, which belongs to the scope.
void *gd_string_pointer(const char *text);
void *gd_name_pointer(const char *text);

#endif
