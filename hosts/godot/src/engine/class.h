// Registers classes with Godot, and passes the engine's calls on to their instances.
#ifndef HEFT_GODOT_CLASS_H
#define HEFT_GODOT_CLASS_H

#include "instance.h"

// A class that another names in a declaration goes first.
void gd_class_register(const gd_class *of);

// For a class's `extend`. The rows and their texts need last only for the call.
void gd_class_add_methods(const gd_method *rows);
void gd_class_add_signals(const gd_method *rows);
void gd_class_add_properties(const gd_property *rows);
void gd_class_add_property(const gd_property *row);
void gd_class_add_constant(const gd_constant *row);

// An object of a class that is hidden, which the engine will not make by name.
gd_value gd_class_new(const gd_class *of);

// Gives each class's help page to the editor.
void gd_classes_show_help(GDExtensionsInterfaceEditorHelpLoadXmlFromUtf8Chars load);

void gd_classes_unregister(void);

#endif
